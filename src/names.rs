//! Cells, candidates and edits as values that print as the commands write them.

use std::fmt;

use unica_model::puzzle::{self, Cell, Placement, Puzzle, Shape, Value};

/// A cell with its place. It prints as `r3c5`, or as `l2r3c5` in a cube.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The cell, which indexes a [`Grid`](crate::Grid).
    pub cell: Cell,
    /// The row, from 1. The layers of a cube stand one below another.
    pub row: usize,
    /// The column, from 1.
    pub column: usize,
    name: Box<str>,
}

/// The statement x_i_j_k, that a cell holds a value. It prints as `r3c5=7`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Candidate {
    /// The cell that it is about.
    pub location: Location,
    /// The value that the cell holds.
    pub value: Value,
}

/// A new content for a cell. It prints as `r3c5=7`, or as `r3c5=.` if it empties the cell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Edit {
    /// The cell that changes.
    pub location: Location,
    /// The new given, or `None` for an empty cell.
    pub value: Option<Value>,
}

impl Location {
    pub(crate) fn of(cell: Cell, shape: &Shape) -> Location {
        let (row, column) = shape.position(cell);
        Location { cell, row: row + 1, column: column + 1, name: shape.cell_name(cell).into() }
    }
}

impl Candidate {
    pub(crate) fn of(Placement { cell, value }: Placement, shape: &Shape) -> Candidate {
        Candidate { location: Location::of(cell, shape), value }
    }
}

impl Edit {
    pub(crate) fn of(edit: puzzle::Edit, shape: &Shape) -> Edit {
        Edit { location: Location::of(edit.cell, shape), value: edit.content }
    }

    /// Gives the puzzle with this change, or `None` if its shape has no such cell or value.
    pub fn apply(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        let cell = puzzle.shape().cell_named(&self.location.name)?;
        let fits = self.value.is_none_or(|value| puzzle.shape().values().contains(value));
        fits.then(|| puzzle.edited(&[puzzle::Edit { cell, content: self.value }]))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}={}", self.location, self.value))
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}={}", self.location, char::from(Value::symbol(self.value))))
    }
}
