//! Which placements are in no solution, in exactly one, or in more.
//!
//! Each is tried as a given. The solutions that turn up vouch for all their other placements too,
//! so most are never tried, and the number of solutions does not matter.

use std::collections::HashSet;

use unica_model::puzzle::{Grid, PerCell, Placement, Puzzle, Stop, Values};

use super::oracle::Oracle;

pub(super) struct PossibleValues {
    once: PerCell<Values>,
    twice: PerCell<Values>,
}

impl PossibleValues {
    pub fn of(puzzle: &Puzzle, oracle: &Oracle) -> Result<PossibleValues, Stop> {
        let none = PerCell::new(puzzle.shape(), |_| Values::NONE);
        let (mut tally, mut seen) = (PossibleValues { once: none.clone(), twice: none }, HashSet::new());
        // What has been ruled out need not be refuted again within later trials.
        let mut narrowed = puzzle.clone();
        for cell in puzzle.shape().cells() {
            for value in puzzle.unseen(cell).iter() {
                if tally.twice[cell].contains(value) {
                    continue;
                }
                for solution in oracle.solutions(&narrowed.edited(&[cell.holding(value).into()]), 2)? {
                    if seen.insert(solution.clone()) {
                        tally.add(&solution);
                    }
                }
            }
            narrowed.restrict(cell, tally.once[cell].iter());
        }
        Ok(tally)
    }

    fn add(&mut self, solution: &Grid) {
        for Placement { cell, value } in solution.placements() {
            self.twice[cell] |= self.once[cell] & Values::only(value);
            self.once[cell] |= Values::only(value);
        }
    }

    pub fn possible(&self) -> PerCell<Values> {
        self.once.clone()
    }

    /// The placements that are in exactly one solution.
    pub fn decisive(&self, puzzle: &Puzzle) -> impl Iterator<Item = Placement> {
        puzzle
            .shape()
            .placements()
            .filter(|&Placement { cell, value }| (self.once[cell] - self.twice[cell]).contains(value))
    }
}
