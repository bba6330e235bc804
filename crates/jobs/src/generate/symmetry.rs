//! Symmetries of the pattern of givens.

use std::ops::Deref;

use unica_model::puzzle::{Cell, Layout, Shape};

/// Cells that a symmetry maps to each other, and that are therefore given together or not at all.
#[derive(Clone, Copy)]
pub(super) struct Orbit {
    cells: [Cell; 4],
    length: u8,
}

impl Orbit {
    pub fn of(cell: Cell) -> Orbit {
        Orbit { cells: [cell; 4], length: 1 }
    }

    pub fn pop(&mut self) {
        self.length = self.length.saturating_sub(1);
    }
}

impl Default for Orbit {
    fn default() -> Orbit {
        Orbit { cells: [Cell::at(0); 4], length: 0 }
    }
}

impl Deref for Orbit {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        &self.cells[..self.length.into()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    /// The givens are symmetric under a half turn.
    Central,
    /// The left half mirrors the right.
    Mirror,
    /// The givens are mirrored in the diagonal from the first cell.
    Diagonal,
    QuarterTurn,
}

impl Symmetry {
    pub const ALL: [Symmetry; 5] =
        [Symmetry::None, Symmetry::Central, Symmetry::Mirror, Symmetry::Diagonal, Symmetry::QuarterTurn];

    pub fn name(self) -> &'static str {
        match self {
            Symmetry::None => "none",
            Symmetry::Central => "central",
            Symmetry::Mirror => "mirror",
            Symmetry::Diagonal => "diagonal",
            Symmetry::QuarterTurn => "quarter-turn",
        }
    }

    /// Each layer of a cube is mapped to itself.
    fn image(self, shape: &Shape, cell: Cell) -> Option<Cell> {
        let (height, width) =
            if shape.plan().layout == Layout::Cube { (shape.size(), shape.size()) } else { shape.extent() };
        let (on_canvas, column) = shape.position(cell);
        let row = on_canvas % height;
        let (new_row, new_column) = match self {
            Symmetry::None => (row, column),
            Symmetry::Central => (height - 1 - row, width - 1 - column),
            Symmetry::Mirror => (row, width - 1 - column),
            Symmetry::Diagonal => (column, row),
            Symmetry::QuarterTurn => (column, height - 1 - row),
        };
        shape.cell_at(on_canvas - row + new_row, new_column)
    }

    /// Gives `None` if the outline of the shape lacks the symmetry.
    pub(super) fn orbits(self, shape: &Shape) -> Option<Vec<Orbit>> {
        let mut orbits = Vec::new();
        for cell in shape.cells() {
            let (mut orbit, mut next) = (Orbit::of(cell), self.image(shape, cell)?);
            while next != cell {
                orbit.cells[usize::from(orbit.length)] = next;
                orbit.length += 1;
                next = self.image(shape, next)?;
            }
            orbits.extend(orbit.iter().all(|&other| other >= cell).then_some(orbit));
        }
        Some(orbits)
    }
}
