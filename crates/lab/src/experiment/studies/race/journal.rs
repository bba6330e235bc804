//! The rows of a run that is not finished. Each is written as soon as it is known, so a kill loses none.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::row::{Row, to_csv};
use crate::experiment::{ExperimentError, at};

pub(super) struct Journal {
    file: File,
    /// The files of the rows, and of the provenance of the run that they belong to.
    paths: [PathBuf; 2],
    pub rows: Vec<Row>,
}

/// Rows from another release of the program are still rows of this experiment.
fn identity(provenance: &str) -> Option<serde_json::Value> {
    let mut json: serde_json::Value = serde_json::from_str(provenance).ok()?;
    json.as_object_mut()?.remove("unica");
    Some(json)
}

impl Journal {
    pub fn open(folder: &Path, provenance: &str, restart: bool) -> Result<Journal, ExperimentError> {
        let paths = ["rows.csv.partial", "run.json.partial"].map(|name| folder.join(name));
        let mut file =
            File::options().read(true).append(true).create(true).open(&paths[0]).map_err(at(&paths[0]))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(at(folder)(io::Error::other("another run is writing there")));
        }
        let mut text = Vec::new();
        file.read_to_end(&mut text).map_err(at(&paths[0]))?;
        // The last line may have been cut off.
        text.truncate(
            text.iter().rposition(|&byte| byte == b'\n').filter(|_| !restart).map_or(0, |end| end + 1),
        );
        let rows: Result<Vec<Row>, _> = csv::Reader::from_reader(&text[..]).deserialize().collect();
        let rows =
            rows.map_err(|error| at(&paths[0])(io::Error::other(format!("{error}; --restart discards it"))))?;
        if !rows.is_empty()
            && fs::read_to_string(&paths[1]).ok().and_then(|earlier| identity(&earlier))
                != identity(provenance)
        {
            return Err(ExperimentError::OtherRun(folder.to_owned()));
        }
        file.set_len(if rows.is_empty() { 0 } else { text.len() as u64 }).map_err(at(&paths[0]))?;
        if rows.is_empty() {
            fs::write(&paths[1], provenance).map_err(at(&paths[1]))?;
        }
        Ok(Journal { file, paths, rows })
    }

    pub fn append(&mut self, rows: Vec<Row>) -> Result<(), ExperimentError> {
        self.file.write_all(to_csv(&rows, self.rows.is_empty()).as_bytes()).map_err(at(&self.paths[0]))?;
        self.rows.extend(rows);
        Ok(())
    }

    pub fn remove(self) -> Result<(), ExperimentError> {
        self.paths.iter().try_for_each(|path| fs::remove_file(path).map_err(at(path)))
    }
}
