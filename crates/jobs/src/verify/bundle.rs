//! Opens a bundle, and hands out its entries in batches.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use unica_model::Refusal;
use unica_model::format::read::{Bytes, unpacked};
use unica_proof::bundle::Reader;

use crate::run::shard::is_shard;

/// A batch ends once it has this many bytes, which bounds the memory.
const BYTES_IN_A_BATCH: usize = 1 << 18;

pub(crate) type Entries = Reader<BufReader<Bytes>>;

pub(crate) fn open(path: &Path) -> Result<Entries, Refusal> {
    let unreadable = |cause: &dyn std::fmt::Display| Refusal::unreadable(path.display(), cause);
    // A pipe or a device could block.
    if !path.metadata().map_err(|error| unreadable(&error))?.is_file() {
        return Err(unreadable(&"it is not a regular file"));
    }
    let (bytes, _) =
        File::open(path).and_then(|file| unpacked(Box::new(file))).map_err(|error| unreadable(&error))?;
    Reader::new(BufReader::new(bytes)).map_err(|cause| {
        if is_shard(path) { unreadable(&"it is a shard; merge the shards first") } else { unreadable(&cause) }
    })
}

pub(crate) fn entry_name(bundle: &Path, number: u64) -> String {
    format!("{}#{number}", bundle.display())
}

/// Consecutive entries.
pub(super) struct Stretch {
    /// The number of the first entry.
    pub first: u64,
    pub lines: Vec<Vec<u8>>,
    /// If the bundle ends here, this says whether it is whole.
    pub end: Option<Result<(), String>>,
}

impl Stretch {
    pub fn read(entries: &mut Entries, most: usize) -> Stretch {
        let (mut stretch, mut bytes) =
            (Stretch { first: entries.records + 1, lines: Vec::new(), end: None }, 0);
        while stretch.end.is_none() && stretch.lines.len() < most && bytes < BYTES_IN_A_BATCH {
            match entries.next_entry() {
                Ok(Some(line)) => {
                    bytes += line.len();
                    stretch.lines.push(line);
                }
                end => stretch.end = Some(end.map(drop)),
            }
        }
        stretch
    }
}
