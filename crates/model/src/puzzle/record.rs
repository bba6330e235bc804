//! A puzzle together with where it came from, and what came with it.

use std::sync::Arc;

use super::{Grid, Puzzle, Symbols};

/// One entry of an input: a puzzle, or the reason why the entry is not one.
#[derive(Clone, Debug)]
pub struct Record {
    /// The file's name as the user gave it.
    pub source: Arc<str>,
    /// The index counts from 1 in each source.
    pub index: u64,
    /// The line or row on which the record starts or, if it is unreadable, goes wrong.
    pub line: u64,
    pub puzzle: Result<Puzzle, Box<str>>,
    /// A bare grid has no details, and so allocates nothing for them.
    pub details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// The record's own name.
    pub id: Option<Box<str>>,
    /// The name of the sheet, if the record is from a workbook.
    pub sheet: Option<Arc<str>>,
    pub symbols: Symbols,
    /// The claimed solution. It is `None` if the input has no place for one.
    pub claim: Option<Claim>,
    /// The other columns that the user asked for, in that order.
    pub kept: Vec<Option<Box<str>>>,
    /// All the fields of the record's row or object, with their names. They are kept only on request.
    pub row: Vec<(String, serde_json::Value)>,
}

/// What the input gives as the solution.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Missing,
    Grid(Grid),
    /// The claim cannot be read as a grid; the text says why.
    NotAGrid(Box<str>),
    /// A spreadsheet has rounded the claim, so nobody can say whether it was right.
    Destroyed,
}

static NO_DETAILS: Details = Details {
    id: None,
    sheet: None,
    symbols: Symbols::STANDARD,
    claim: None,
    kept: Vec::new(),
    row: Vec::new(),
};

impl Record {
    /// Makes a record that is from no source.
    pub fn alone(puzzle: Result<Puzzle, Box<str>>) -> Record {
        Record { source: Arc::default(), index: 1, line: 1, puzzle, details: None }
    }

    #[inline]
    pub fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    pub fn id(&self) -> Option<&str> {
        self.details().id.as_deref()
    }

    /// Puts the place of this record before a message, if it is from a source.
    pub fn locate(&self, message: &str) -> String {
        if self.source.is_empty() {
            return message.to_owned();
        }
        locate(&self.source, self.details().sheet.as_deref(), self.line, message)
    }
}

pub fn locate(source: &str, sheet: Option<&str>, line: u64, message: &str) -> String {
    match sheet {
        Some(sheet) => format!("{source}, sheet {sheet}, row {line}: {message}"),
        None => format!("{source}, line {line}: {message}"),
    }
}
