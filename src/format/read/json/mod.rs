//! JSON and JSON Lines. [`scan`] cuts the stream into values small enough to parse, and [`walk`]
//! finds the puzzles in each.

mod scan;
mod walk;

use std::io;
use std::sync::Arc;

use self::scan::{Piece, Scanner};
use self::walk::Walk;
use super::fault::Fault;
use super::lines::decode;
use super::options::Options;
use super::sink::{Reading, Sink};
use super::{Bytes, Decoder, names};

pub(super) struct Json {
    scanner: Scanner,
    options: Arc<Options>,
}

impl Json {
    pub fn new(bytes: Bytes, options: Arc<Options>) -> Json {
        Json { scanner: Scanner::new(bytes), options }
    }
}

impl Decoder for Json {
    fn advance(&mut self, sink: &mut Sink) -> io::Result<bool> {
        let Some(Piece { line, text, keys, is_field }) = self.scanner.next()? else { return Ok(false) };
        if keys.iter().any(|key| names::rank_as_solution(key).is_some()) {
            return Ok(true);
        }
        match serde_json::from_str(&decode(&text)) {
            Ok(value) => {
                let mut walk = Walk { line, options: &self.options, entries: Vec::new() };
                match keys.last().filter(|_| is_field) {
                    Some(key) => walk.field(key, &value, ""),
                    None => walk.item(&value, ""),
                }
                walk.entries.into_iter().for_each(|entry| sink.push(entry));
            }
            Err(error) => {
                let message = error.to_string();
                let cause = message.split(" at line ").next().unwrap_or_default();
                sink.push_fault(
                    line + error.line().max(1) as u64 - 1,
                    Fault::Other(format!("the JSON is not valid: {cause}")),
                );
            }
        }
        Ok(true)
    }

    fn is_drained(&self) -> bool {
        self.scanner.is_drained()
    }
}

/// The puzzle that a field of a table gives as a JSON object.
pub(super) fn read_embedded(text: &str, options: &Options) -> Reading {
    let object = serde_json::from_str(text)
        .map_err(|error| Fault::Other(format!("the JSON is not valid: {error}")))?;
    walk::described_puzzle(&object, options).unwrap_or_else(|| Err(Fault::NotAGrid(text.into())))
}

#[cfg(test)]
mod tests;
