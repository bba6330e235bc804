//! The records of an input or of its copy, with all their fields, and hashes by which to compare the two.

use std::hash::{Hash, Hasher};

use serde_json::Value as Json;
use unica_model::Refusal;
use unica_model::format::read::{Bytes, Options, Reader};
use unica_model::puzzle::{Claim, Record};
use unica_model::symmetry::Fingerprint;
use xxhash_rust::xxh3::Xxh3Default;

const AT_A_TIME: usize = 1024;

pub struct Records {
    name: String,
    reader: Reader,
    ready: std::vec::IntoIter<Record>,
}

impl Records {
    pub fn open(name: &str, bytes: Bytes, options: &Options) -> Result<Records, Refusal> {
        let reader = Reader::open(name, bytes, &Options { keeps_row: true, ..options.clone() }.into());
        let reader = reader.map_err(|error| Refusal::unreadable(name, error))?;
        Ok(Records { name: name.to_owned(), reader, ready: Vec::new().into_iter() })
    }
}

impl Iterator for Records {
    type Item = Result<Record, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.len() == 0 {
            let mut records = Vec::new();
            if let Err(error) = self.reader.read_into(&mut records, AT_A_TIME) {
                return Some(Err(Refusal::unreadable(&self.name, error)));
            }
            self.ready = records.into_iter();
        }
        self.ready.next().map(Ok)
    }
}

pub fn digest_of(value: impl Hash) -> u64 {
    let mut digest = Xxh3Default::new();
    value.hash(&mut digest);
    digest.finish()
}

/// Hashes the puzzle, with its shape and its rules, and its claimed solution.
pub fn essence(record: &Record) -> u64 {
    let claim = match &record.details().claim {
        Some(Claim::Grid(grid)) => Some(Some(grid)),
        Some(Claim::NotAGrid(_) | Claim::Destroyed) => Some(None),
        Some(Claim::Missing) | None => None,
    };
    digest_of((record.puzzle.as_ref().ok().map(Fingerprint::of), claim))
}

/// Hashes fields as the cells of a table show them, in any order and without the empty ones.
pub fn fields_digest(fields: &[(String, Json)]) -> u64 {
    let field = |(name, json): &(String, Json)| {
        let text = match json {
            Json::Null => return 0,
            Json::String(text) if text.trim().is_empty() => return 0,
            Json::String(text) => text.trim().to_owned(),
            other => other.to_string(),
        };
        // A workbook does not tell 2.0 from 2.
        let real = text.parse::<f64>().ok().filter(|_| text.contains(['.', 'e']) && text.len() <= 24);
        digest_of((name.trim(), real.map_or(text, |real| real.to_string())))
    };
    fields.iter().map(field).fold(0, u64::wrapping_add)
}
