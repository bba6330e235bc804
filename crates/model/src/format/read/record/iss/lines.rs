//! Which lines of a file make one ISS text.
//!
//! ISS itself ignores line breaks, but a file may as well have a puzzle on each line. A second `.Shape` starts another
//! puzzle. Otherwise a line goes on with the puzzle if it is indented, or if the text has an item on each line and no
//! gap. Anything else could be either, and is refused.

use super::{is_one, read};
use crate::format::read::entry::Entry;
use crate::format::read::fault::Fault;
use crate::format::read::grid::scan::{Piece, Style};
use crate::format::read::input::lines::LONGEST_LINE;
use crate::format::read::options::{InputFormat, Options};

#[derive(Default)]
pub(in crate::format::read) struct IssLines {
    /// The number of the first line, if a text is under way.
    start: Option<u64>,
    text: String,
    has_shape: bool,
    /// Whether a line so far has several items.
    is_packed: bool,
    is_ambiguous: bool,
    /// The comments and the empty lines since the last item. They may belong to what follows.
    after: Vec<Piece>,
}

impl IssLines {
    pub fn is_empty(&self) -> bool {
        self.start.is_none()
    }

    /// Takes the line if it belongs to an ISS text. Otherwise it ends the one that is under way.
    pub fn take(&mut self, number: u64, line: &str, options: &Options, pieces: &mut Vec<Piece>) -> bool {
        let (trimmed, is_declared) = (line.trim(), options.format == Some(InputFormat::Iss));
        let has_gap = self.after.iter().any(|piece| matches!(piece, Piece::Gap));
        if self.is_empty() {
            if !is_one(line) {
                return false;
            }
        } else if trimmed.starts_with('#') {
            self.after.push(Piece::Comment(number, line.to_owned()));
            return true;
        } else if trimmed.is_empty() && (is_declared || !matches!(self.after.last(), Some(Piece::Gap))) {
            self.after.push(Piece::Gap);
            return true;
        } else if !(is_declared || is_one(line) || trimmed == "." || is_broken_off(trimmed)) {
            self.close(options, pieces);
            return false;
        } else if self.has_shape && line.contains(".Shape~") {
            self.close(options, pieces);
        }
        self.is_packed |= trimmed.split('.').filter(|item| !item.is_empty()).nth(1).is_some();
        self.is_ambiguous |=
            !self.is_empty() && !is_declared && line.starts_with('.') && (self.is_packed || has_gap);
        self.has_shape |= line.contains(".Shape~");
        self.start.get_or_insert(number);
        pieces.extend(self.after.drain(..).filter(|piece| !matches!(piece, Piece::Gap)));
        if self.text.len() <= LONGEST_LINE {
            self.text.extend([line, "\n"]);
        }
        true
    }

    pub fn close(&mut self, options: &Options, pieces: &mut Vec<Piece>) {
        let Some(start) = self.start else { return };
        let IssLines { text, is_ambiguous, after, .. } = std::mem::take(self);
        let reading = if text.len() > LONGEST_LINE {
            Err(Fault::Other("the ISS text is over 1 MB long".to_owned()))
        } else if is_ambiguous {
            Err(Fault::IssLines)
        } else {
            read(&text, options.format != Some(InputFormat::Iss), options)
        };
        pieces.push(Piece::Grid(Style::Listed, Entry::new(start, reading)));
        pieces.extend(after);
    }
}

/// Whether a line is the rest of an item that was wrapped.
fn is_broken_off(line: &str) -> bool {
    line.contains('~') && line.contains(char::is_alphanumeric) && !line.contains([' ', ':'])
}
