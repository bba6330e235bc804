//! Pictures of grids.

pub(crate) mod terminal;

use crate::puzzle::{Cell, Grid, Puzzle};

/// What to show: a puzzle, the values to put in its cells, and the cells to point out.
pub(crate) struct Picture<'a> {
    pub puzzle: &'a Puzzle,
    /// The givens, or more.
    pub grid: &'a Grid,
    pub marked: &'a [Cell],
    pub mark: Mark,
}

/// Why cells are pointed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// They are to blame.
    Fault,
    /// They are worth a look.
    Note,
}

impl<'a> Picture<'a> {
    pub fn unmarked(puzzle: &'a Puzzle, grid: &'a Grid) -> Picture<'a> {
        Picture { puzzle, grid, marked: &[], mark: Mark::Note }
    }
}
