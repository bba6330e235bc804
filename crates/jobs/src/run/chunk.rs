//! What a command makes of one batch: data, counts for the summary, and messages.

use unica_model::Refusal;
use unica_model::puzzle::{Puzzle, Record, Status};

use super::{Exit, Summary};

/// A record that is a puzzle.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub record: &'a Record,
    pub puzzle: &'a Puzzle,
    /// The number counts all records of the run, from 1.
    pub number: u64,
}

impl<'a> Item<'a> {
    pub fn puzzles(items: &[Item<'a>]) -> Vec<&'a Puzzle> {
        items.iter().map(|item| item.puzzle).collect()
    }
}

#[derive(Default)]
pub struct Chunk {
    pub data: Vec<u8>,
    pub summary: Summary,
    pub notes: Vec<Note>,
    /// A failure ends the run, once the data is written.
    pub failure: Option<Refusal>,
}

/// A message for the user.
pub enum Note {
    Warning(String),
    /// Only the first message for each cause is shown.
    FirstOfItsKind {
        cause: String,
        message: String,
    },
    Unreadable(String),
    Error(Exit, String),
}

impl Chunk {
    /// Enters each record into the summary, with the status that `examine` gives for those that are puzzles.
    /// The others are reported here. `before` records came before these.
    #[inline]
    pub fn survey<'a>(
        &mut self,
        records: &'a [Record],
        before: u64,
        mut examine: impl FnMut(&mut Chunk, Item<'a>) -> Option<Status>,
    ) {
        for (number, record) in (before + 1..).zip(records) {
            let status = match &record.puzzle {
                Ok(puzzle) => examine(self, Item { record, puzzle, number }),
                Err(cause) => {
                    self.notes.push(Note::Unreadable(record.locate(cause)));
                    Some(Status::Unreadable)
                }
            };
            self.summary.add(record, status);
        }
    }

    pub fn fail(&mut self, refusal: Refusal) {
        self.failure.get_or_insert(refusal);
    }

    pub fn warn(&mut self, record: &Record, message: &str) {
        self.notes.push(Note::Warning(record.locate(message)));
    }

    pub fn warn_once(&mut self, record: &Record, cause: &str) {
        if !self
            .notes
            .iter()
            .any(|note| matches!(note, Note::FirstOfItsKind { cause: known, .. } if known == cause))
        {
            let message = record.locate(&format!("{cause} (said only once)"));
            self.notes.push(Note::FirstOfItsKind { cause: cause.to_owned(), message });
        }
    }

    pub fn report_error(&mut self, exit: Exit, record: &Record, message: &str) {
        self.notes.push(Note::Error(exit, record.locate(message)));
    }
}
