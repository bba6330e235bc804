//! What a reader makes of one record.

use super::fault::Fault;
use crate::puzzle::{Claim, Details, Puzzle, Symbols};

/// A puzzle and the way in which it was written, or why there is none.
pub(super) type Reading = Result<(Puzzle, Symbols), Fault>;

/// A record that does not yet know its source and index.
pub(super) struct Entry {
    pub line: u64,
    pub puzzle: Result<Puzzle, Fault>,
    pub details: Details,
}

impl Entry {
    pub fn new(line: u64, reading: Reading) -> Entry {
        match reading {
            Ok((puzzle, symbols)) => {
                Entry { line, puzzle: Ok(puzzle), details: Details { symbols, ..Details::default() } }
            }
            Err(fault) => Entry { line, puzzle: Err(fault), details: Details::default() },
        }
    }

    /// Gives it this id, unless that is empty.
    pub fn named(mut self, id: &str) -> Entry {
        if !id.trim().is_empty() {
            self.details.id = Some(id.trim().into());
        }
        self
    }

    pub fn with_claim(mut self, claim: Claim) -> Entry {
        self.details.claim = Some(claim);
        self
    }

    /// Whether it is a puzzle with an empty cell.
    pub fn is_open(&self) -> bool {
        self.puzzle.as_ref().is_ok_and(|puzzle| puzzle.givens().filled() < puzzle.shape().cell_count())
    }

    /// Whether it is a grid with no empty cell.
    pub fn is_full(&self) -> bool {
        self.puzzle.is_ok() && !self.is_open()
    }
}
