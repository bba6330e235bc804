//! JSON and JSON Lines. [`frame`] cuts the stream into values small enough to parse, and [`walk`]
//! finds the records in each.

mod columns;
mod frame;
mod walk;

use std::io;
use std::sync::Arc;

use serde_json::Value;

use self::frame::{Frame, Framer, Piece};
use self::walk::Walk;
use super::entry::Entry;
use super::fault::Fault;
use super::input::{Bytes, json};
use super::options::Options;
use super::record::content::{Content, Field};
use super::record::names::{Name, Role};
use super::record::terms::Terms;
use super::sink::{Decoder, Sink};
use crate::puzzle::Puzzle;

pub(super) struct Json {
    framer: Framer,
    options: Arc<Options>,
    /// What the comments have said, and the fields of an object that is too large to hold.
    terms: Terms,
    /// The last puzzle, to which a field that comes after it is held.
    latest: Option<Puzzle>,
    has_skipped_solutions: bool,
}

impl Json {
    pub fn new(text: Bytes, options: Arc<Options>) -> Json {
        Json {
            framer: Framer::new(text),
            options,
            terms: Terms::default(),
            latest: None,
            has_skipped_solutions: false,
        }
    }

    fn take(&mut self, Piece { line, keys, is_field, is_nested, .. }: Piece, value: Value, sink: &mut Sink) {
        let (options, walk) = (&*self.options, Walk { line, options: &self.options });
        let names: Vec<Name> = keys.iter().map(|key| Name::new(key, options)).collect();
        if names.iter().any(|name| matches!(name.role, Role::Solution | Role::OtherSolution | Role::Harmless))
        {
            if names.iter().any(|name| name.role == Role::Solution)
                && !std::mem::replace(&mut self.has_skipped_solutions, true)
            {
                let cause = "its solutions cannot be matched with its puzzles in an object of over 8 MB; write JSON \
                    Lines, or leave them out with --ignore";
                sink.push_fault(line, Fault::Other(cause.to_owned()));
            }
            return;
        }
        let entries = match names.last() {
            Some(name) if is_field => walk.field(name, &value),
            Some(name) if name.role != Role::Puzzle && self.latest.is_none() => walk.search(&value, "", true),
            Some(name) if name.role != Role::Puzzle && value.is_number() => return,
            _ => walk.item(&value, "", is_nested),
        };
        let mut own = Terms::default();
        match names.last() {
            Some(name) if entries.is_empty() => {
                own.add_field(Field { name, content: (&value).into() }, options);
                self.add_terms(own, line, sink);
            }
            _ => {
                names.iter().for_each(|name| own.add_name(name, options));
                for entry in entries {
                    let entry = self.terms.applied_to(own.applied_to(entry, options), options);
                    self.latest = entry.puzzle.as_ref().ok().cloned().or(self.latest.take());
                    sink.push(entry);
                }
            }
        }
    }

    /// The records above have left, so terms that would have changed the last become a record of their own.
    fn add_terms(&mut self, terms: Terms, line: u64, sink: &mut Sink) {
        if let Some(latest) = self.latest.take_if(|latest| {
            !terms.is_empty() && terms.hold(latest.clone(), &self.options).ok().as_ref() != Some(latest)
        }) {
            let late = Fault::Other("a field here changes the puzzles above it; write JSON Lines".to_owned());
            sink.push_fault(line, terms.hold(latest, &self.options).err().unwrap_or(late));
        }
        self.terms.append(terms);
    }
}

fn is_a_plain_grid(text: &str) -> bool {
    text.starts_with(|c: char| c == '.' || c.is_ascii_digit()) && Content::Text(text.trim_end()).is_grid()
}

/// Reads a line of JSON Lines that stands among plain grids. It gives nothing for a line that holds no record.
pub(super) fn read_line(line: u64, text: &str, options: &Options) -> Vec<Entry> {
    match json::parse(text) {
        Ok(value) => Walk { line, options }.search(&value, "", false),
        Err((_, cause)) if text.contains("\"givens\"") => vec![Entry::new(line, Err(Fault::Syntax(cause)))],
        Err(_) => Vec::new(),
    }
}

impl Decoder for Json {
    fn advance(&mut self, sink: &mut Sink) -> io::Result<bool> {
        match self.framer.next(walk::is_one_record)? {
            None => return Ok(false),
            Some(Frame::Comment(line, text)) => {
                let mut terms = Terms::default();
                terms.add_text(&text, false, || format!("line {line}"), &self.options);
                self.terms.append(terms);
            }
            Some(Frame::Value(piece)) if !piece.is_nested && is_a_plain_grid(&piece.text) => {
                let line = Value::String(piece.text.clone());
                self.take(piece, line, sink);
            }
            Some(Frame::Value(piece)) => match json::parse(&piece.text) {
                Ok(value) => self.take(piece, value, sink),
                Err((line, cause)) => sink.push_fault(piece.line + line - 1, Fault::Syntax(cause)),
            },
        }
        Ok(true)
    }

    fn is_drained(&self) -> bool {
        self.framer.is_drained()
    }
}

#[cfg(test)]
mod tests;
