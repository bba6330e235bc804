//! How hard the puzzles are to be.

use std::ops::RangeInclusive;

use unica_model::Refusal;
use unica_model::puzzle::{Clock, Puzzle, Stop};
use unica_solve::logic::human::Technique;
use unica_solve::logic::ser::Ser;
use unica_solve::logic::{Level, Outcome, deduce};

use super::request::refuse_if;
use crate::explain::needs;
use crate::rate::ser_up_to;

/// The default admits every puzzle.
#[derive(Clone, Debug, Default)]
pub struct Difficulty {
    pub ser: Option<RangeInclusive<Ser>>,
    /// The weakest level of rules that solves the puzzle.
    pub level: Option<Level>,
    /// This technique and the simpler ones solve the puzzle, and the simpler ones alone do not.
    pub technique: Option<Technique>,
}

impl Difficulty {
    pub(super) fn validate(&self, is_classic: bool) -> Result<(), Refusal> {
        refuse_if(self.ser.is_some() && !is_classic, "SER is a scale for the classic 9x9 grid only")
    }

    /// `puzzle` must be unique.
    pub(super) fn admits(&self, puzzle: &Puzzle, clock: &Clock) -> Result<bool, Stop> {
        if let Some(level) = self.level
            && deduce(puzzle, clock)?.outcome != Outcome::Solved(level)
        {
            return Ok(false);
        } else if let Some(range) = &self.ser
            && !ser_up_to(puzzle, *range.end(), clock)?.is_some_and(|ser| range.contains(&ser))
        {
            return Ok(false);
        }
        self.technique.map_or(Ok(true), |technique| needs(puzzle, technique, &clock.remainder()))
    }
}
