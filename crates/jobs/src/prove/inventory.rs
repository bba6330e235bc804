//! What a folder of certificates must hold, as `inventory.json` says, and what it does hold.
//!
//! The numbers alone cannot show that the last certificates are missing, or that `prove` never reached them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use unica_model::Refusal;
use unica_model::puzzle::{Puzzle, Spec};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::writing::UNFINISHED;
use crate::run::write_whole;

pub const INVENTORY_FILE: &str = "inventory.json";

const FORMAT: &str = "unica-inventory";
const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inventory {
    /// The folder must have a certificate for each number from 1 to this one.
    pub records: u64,
    /// The sum of the puzzles' digests. It is there only once `prove` has certified the whole of its input.
    pub digest: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: String,
    version: u32,
    records: u64,
    /// The digest is in hexadecimal, since many readers of JSON would round the number.
    digest: Option<String>,
}

/// Identifies a puzzle at its place in the folder. This is part of the stored format.
pub fn digest_of(number: u64, puzzle: &Puzzle) -> u64 {
    xxh3_64_with_seed(Spec::of(puzzle).to_json().to_string().as_bytes(), number)
}

impl Inventory {
    /// Gives `None` if the folder has no such file.
    pub fn read(folder: &Path) -> Result<Option<Inventory>, String> {
        let path = folder.join(INVENTORY_FILE);
        match path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            // A pipe or a device could block.
            Ok(_) if !path.is_file() => return Err("it is not a regular file".to_owned()),
            _ => {}
        }
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes));
        read.map_err(|error| error.to_string())?;
        let json: serde_json::Value = serde_json::from_slice(&bytes).map_err(|error| error.to_string())?;
        if json["format"] != FORMAT || json["version"] != VERSION {
            return Err(format!("it is not version {VERSION} of the format {FORMAT}"));
        }
        let Stored { records, digest, .. } =
            serde_json::from_value(json).map_err(|error| error.to_string())?;
        let digest = digest.map(|digest| u64::from_str_radix(&digest, 16)).transpose();
        Ok(Some(Inventory { records, digest: digest.map_err(|_| "its digest is not hexadecimal")? }))
    }

    pub fn write(&self, folder: &Path) -> Result<(), Refusal> {
        let digest = self.digest.map(|digest| format!("{digest:016x}"));
        let stored = Stored { format: FORMAT.to_owned(), version: VERSION, records: self.records, digest };
        write_whole(&folder.join(INVENTORY_FILE), format!("{:#}\n", serde_json::json!(stored)).as_bytes())
    }
}

/// Something in a folder of certificates.
pub struct Entry {
    pub path: PathBuf,
    /// The number of the record, if the name is one that `prove` gives.
    pub number: Option<u64>,
    pub is_draft: bool,
}

/// Lists a folder in the order of the numbers.
pub fn entries(folder: &Path) -> Result<Vec<Entry>, Refusal> {
    let describe = |path: PathBuf| {
        let is_draft = path.extension().is_some_and(|extension| extension == UNFINISHED) && path.is_dir();
        let name = if is_draft { path.file_stem() } else { path.file_name() }.and_then(|name| name.to_str());
        let number = name.filter(|name| !name.starts_with(['0', '+'])).and_then(|name| name.parse().ok());
        Entry { path, number, is_draft }
    };
    let listed = folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(describe(entry?.path()))).collect::<io::Result<Vec<_>>>());
    let mut entries = listed.map_err(|error| Refusal::unreadable(folder.display(), error))?;
    entries.sort_by(|a, b| (a.number, &a.path).cmp(&(b.number, &b.path)));
    Ok(entries)
}
