//! The rows of a run that is not finished. Each is written as soon as it is known, so a kill loses none.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use unica_model::Refusal;
use unica_solve::engine::Strategy;

use super::row::{Row, to_csv};
use crate::experiment::ledger::read_json;
use crate::experiment::provenance::FORMAT;
use crate::experiment::{ExperimentError, at};

pub(super) struct Journal {
    file: File,
    /// The files of the rows, and of the provenance of the run that they belong to.
    paths: [PathBuf; 2],
    pub rows: Vec<Row>,
}

/// Whether the rows of the `earlier` run belong with those of this one. They may come from another release, and
/// from one that did not record its solvers.
fn is_same_run(earlier: &Json, provenance: &str) -> bool {
    let own: Json = serde_json::from_str(provenance).unwrap_or_default();
    let mut recorded = earlier.as_object().into_iter().flatten();
    recorded.all(|(key, value)| key == "unica" || key == "version" || own[key] == *value)
}

impl Journal {
    pub fn open(folder: &Path, provenance: &str, restart: bool) -> Result<Journal, ExperimentError> {
        let paths = ["rows.csv.partial", "run.json.partial"].map(|name| folder.join(name));
        let earlier = read_json(&paths[1]).filter(|earlier| earlier["format"] == FORMAT);
        let has_content = |path: &&PathBuf| path.metadata().is_ok_and(|file| file.len() > 0);
        if earlier.is_none()
            && let Some(path) = paths.iter().find(has_content)
        {
            let cause = "is not from a race; move it away, or name another folder with -o";
            return Err(Refusal::Rejected(format!("{} {cause}", path.display())).into());
        }
        // Windows does not let a file be cut short through a handle that appends.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&paths[0]);
        let mut file = file.map_err(at(&paths[0]))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(at(folder)(io::Error::other("another run is writing there")));
        }
        let mut text = Vec::new();
        file.read_to_end(&mut text).map_err(at(&paths[0]))?;
        // The last line may have been cut off.
        text.truncate(
            text.iter().rposition(|&byte| byte == b'\n').filter(|_| !restart).map_or(0, |end| end + 1),
        );
        // Fields are read by their place, since an earlier release began the file with fewer columns.
        let records = csv::ReaderBuilder::new().flexible(true).from_reader(&text[..]).into_records();
        let rows: Result<Vec<Row>, _> = records.map(|record| record?.deserialize(None)).collect();
        let mut rows =
            rows.map_err(|error| at(&paths[0])(io::Error::other(format!("{error}; --restart discards it"))))?;
        let is_version_1 = earlier.as_ref().is_some_and(|earlier| earlier["version"] == 1);
        if !rows.is_empty() && !earlier.is_some_and(|earlier| is_same_run(&earlier, provenance)) {
            return Err(ExperimentError::OtherRun(folder.to_owned()));
        }
        file.set_len(if rows.is_empty() { 0 } else { text.len() as u64 }).map_err(at(&paths[0]))?;
        file.seek(SeekFrom::End(0)).map_err(at(&paths[0]))?;
        if rows.is_empty() {
            fs::write(&paths[1], provenance).map_err(at(&paths[1]))?;
        } else if is_version_1 {
            // Its long-lived solvers had met these puzzles before, so the runs are done again.
            rows.retain(|row| row.repeat == 1 || row.strategy.as_deref() != Some(Strategy::LongLived.name()));
        }
        Ok(Journal { file, paths, rows })
    }

    pub fn append(&mut self, rows: Vec<Row>) -> Result<(), ExperimentError> {
        let is_empty = self.file.stream_position().map_err(at(&self.paths[0]))? == 0;
        self.file.write_all(to_csv(&rows, is_empty).as_bytes()).map_err(at(&self.paths[0]))?;
        self.rows.extend(rows);
        Ok(())
    }

    /// Refuses to go on from these rows.
    pub fn of_another_run(&self) -> ExperimentError {
        ExperimentError::OtherRun(self.paths[0].with_file_name(""))
    }

    pub fn remove(self) -> Result<(), ExperimentError> {
        self.paths.iter().try_for_each(|path| fs::remove_file(path).map_err(at(path)))
    }
}
