//! Pasted text and dropped files, through the readers that `check` uses.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::Json;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;
use unica_jobs::options::{Reading, Settings};
use unica_model::format::read::{Bytes, Reader, unpacked};
use unica_model::puzzle::{Budget, Clock, Record, Spec, Value};
use unica_model::words::counted;

use super::Answer;
use crate::error::HttpError;
use crate::lane::Admitted;

const MOST_RECORDS: usize = 100;

/// What the page says about the bytes that it sends: a name for messages, and the options of `check`.
#[derive(Default, Deserialize)]
pub(super) struct Upload {
    name: Option<String>,
    #[serde(flatten)]
    options: Settings,
}

impl Upload {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("the text")
    }

    pub fn options_in_force(&self) -> Vec<String> {
        Reading::in_force(&self.options)
    }

    /// `taken` counts the bytes that have been read.
    pub fn open(
        &self,
        bytes: Vec<u8>,
        taken: Arc<AtomicUsize>,
        budget: &Budget,
    ) -> Result<Reader, HttpError> {
        let options = Reading::of(&self.options)?;
        let watch = |bytes, taken| -> Bytes { Box::new(Watched { bytes, taken, clock: budget.start() }) };
        // A small archive can unpack to endless text without a record, so that is watched too.
        unpacked(watch(Box::new(Cursor::new(bytes)), taken))
            .and_then(|(bytes, _)| Reader::open(self.name(), watch(bytes, Arc::default()), &options.into()))
            .map_err(|error| self.unreadable(&error))
    }

    pub fn unreadable(&self, error: &io::Error) -> HttpError {
        HttpError::failed(format!("cannot read {}: {error}", self.name()))
    }
}

/// Bytes that are counted, and that end with the job's time.
struct Watched {
    bytes: Bytes,
    taken: Arc<AtomicUsize>,
    clock: Clock,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.clock.check().map_err(|stop| io::Error::other(format!("reading {stop}")))?;
        self.bytes.read(buffer).inspect(|&length| _ = self.taken.fetch_add(length, Ordering::Relaxed))
    }
}

pub(super) async fn first_records(job: Admitted, upload: Upload) -> Answer {
    job.run(move |bytes, budget| list(&upload, bytes, &budget)).await
}

fn list(upload: &Upload, bytes: Vec<u8>, budget: &Budget) -> Answer {
    let (mut reader, mut records) = (upload.open(bytes, Arc::default(), budget)?, Vec::new());
    while records.len() <= MOST_RECORDS
        && reader.read_into(&mut records, MOST_RECORDS).map_err(|error| upload.unreadable(&error))?
    {}
    let entry = |record: &Record| match &record.puzzle {
        Ok(puzzle) => json!({
            "id": record.id(),
            "line": record.line,
            "puzzle": Spec::of(puzzle),
            "summary": format!("{}, {}", puzzle.shape(), counted(puzzle.givens().filled() as u64, "given")),
            "note": renaming(record),
        }),
        Err(cause) => json!({"id": record.id(), "line": record.line, "error": cause}),
    };
    Ok(Json(json!({
        "records": records.iter().take(MOST_RECORDS).map(entry).collect_vec(),
        "hasMore": records.len() > MOST_RECORDS,
        "warnings": reader.take_warnings(),
    })))
}

/// The page shows the standard symbols, and says so if the record has others.
fn renaming(record: &Record) -> Option<String> {
    let own = record.details().symbols.alphabet.as_ref()?;
    let size = record.puzzle.as_ref().ok()?.shape().size();
    let standard = (1..=size as u8).filter_map(Value::new).take(own.len()).join("");
    Some(format!("The symbols {} are shown as {standard}.", own.iter().join("")))
}
