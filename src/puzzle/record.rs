//! A puzzle together with where it came from.

use std::sync::Arc;

use super::{Grid, Puzzle};

/// One entry of an input: a puzzle, or the reason why the entry is not one.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// The file's name as the user gave it.
    pub source: Arc<str>,
    /// From 1 in each source.
    pub index: u64,
    /// The line on which the record starts or, if it is unreadable, goes wrong.
    pub line: u64,
    /// The record's own name.
    pub id: Option<Box<str>>,
    pub symbols: Symbols,
    pub puzzle: Result<Puzzle, Box<str>>,
}

impl Record {
    /// A message about this record that says where to find it.
    pub fn locate(&self, message: &str) -> String {
        format!("{}, line {}: {message}", self.source, self.line)
    }
}

/// How a record writes the values above 9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Symbols {
    #[default]
    UpperCase,
    LowerCase,
}

impl Symbols {
    /// Appends the one-line form of `grid` in these symbols.
    pub fn write_line(self, grid: &Grid, text: &mut Vec<u8>) {
        let start = text.len();
        grid.write_line(text);
        if self == Symbols::LowerCase {
            text[start..].make_ascii_lowercase();
        }
    }
}
