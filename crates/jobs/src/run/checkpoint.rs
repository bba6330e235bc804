//! `NAME.resume`: how far a run got, and enough to know it again.
//!
//! The input is known by the records that it gave and not by its files, so a run that read a pipe
//! can be resumed too.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use unica_model::puzzle::{Claim, Record, Spec};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Exit;
use super::identity::{Identity, VERSION, read_versioned};
use super::input::{Batch, Input};
use super::summary::Summary;

const FORMAT: &str = "unica-resume";
const LARGEST: u64 = 16 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    format: String,
    version: u32,
    #[serde(flatten)]
    pub(super) identity: Identity,
    /// The input is counted in records.
    pub input: Extent,
    /// The output is counted in bytes.
    pub output: Extent,
    /// The exit status that the records so far have earned.
    pub exit: Exit,
    pub summary: Summary,
}

/// How much there was of something, and a hash of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extent {
    pub count: u64,
    pub digest: u64,
}

impl Checkpoint {
    pub(super) fn new(identity: Identity, input: Extent, exit: Exit, summary: Summary) -> Checkpoint {
        let (format, output) = (FORMAT.to_owned(), Extent::default());
        Checkpoint { format, version: VERSION, identity, input, output, exit, summary }
    }

    pub fn to_json(&self) -> String {
        format!("{}\n", serde_json::json!(self))
    }

    /// Gives `None` if there is no such file, or an empty one.
    pub fn read(path: &Path) -> Result<Option<Checkpoint>, String> {
        let mut json = Vec::new();
        let read = match File::open(path).and_then(|file| file.take(LARGEST).read_to_end(&mut json)) {
            Ok(0) => Ok(None),
            Ok(_) => Checkpoint::from_json(&json).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.to_string()),
        };
        read.map_err(|cause| format!("{}: {cause}", path.display()))
    }

    fn from_json(json: &[u8]) -> Result<Checkpoint, String> {
        let stored =
            serde_json::from_value(read_versioned(json, FORMAT)?).map_err(|error| error.to_string())?;
        Ok(Checkpoint { version: VERSION, ..stored })
    }
}

impl Extent {
    /// Reads past as many records as this counts, and says whether they are these.
    pub(super) fn is_next_in(self, input: &mut Input) -> bool {
        let mut seen = Extent::default();
        while seen.count < self.count
            && let Some(batch) = input.next_batch((self.count - seen.count).min(1024) as usize)
        {
            let is_empty = batch.records.is_empty();
            seen.add(Extent::of(&batch));
            input.pass_over(batch);
            if is_empty {
                break;
            }
        }
        seen == self
    }

    /// The digests are added up, so it does not matter how the records fall into batches.
    pub fn of(batch: &Batch) -> Extent {
        let (mut extent, mut bytes) = (Extent::default(), Vec::new());
        let mut add = |record: &Record| {
            bytes.clear();
            describe(record, &mut bytes);
            let number = batch.records_before + extent.count;
            extent.add(Extent { count: 1, digest: xxh3_64_with_seed(&bytes, number) });
        };
        match &batch.plain {
            Some(plain) => {
                let mut cursor = plain.cursor();
                for place in 0..plain.grids.len() {
                    add(cursor.at(place).0);
                }
            }
            None => batch.records.iter().for_each(add),
        }
        extent
    }

    pub fn add(&mut self, other: Extent) {
        (self.count, self.digest) = (self.count + other.count, self.digest.wrapping_add(other.digest));
    }
}

/// Appends the bytes that identify a record. They are part of the stored format.
fn describe(record: &Record, bytes: &mut Vec<u8>) {
    bytes.extend(record.index.to_le_bytes());
    match &record.puzzle {
        Ok(puzzle) if puzzle.is_plain() && puzzle.shape().is_classic() => puzzle.givens().write_line(bytes),
        Ok(puzzle) => bytes.extend(Spec::of(puzzle).to_json().to_string().bytes()),
        Err(_) => bytes.extend(record.line.to_le_bytes()),
    }
    let details = record.details();
    if let Some(Claim::Grid(grid)) = &details.claim {
        grid.write_line(bytes);
    }
    for text in [&details.id].into_iter().chain(&details.kept) {
        bytes.push(0xFF);
        bytes.extend(text.as_deref().unwrap_or_default().bytes());
    }
}
