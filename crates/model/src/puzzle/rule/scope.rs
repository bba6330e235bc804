//! Which lists of cells a kind of rule takes.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::puzzle::{Cell, Layout, Shape};
use crate::words::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The rule names no cells, and holds for the whole grid.
    Grid,
    /// The rule names two cells.
    Pair,
    /// The rule names at least so many cells, each once.
    Cells(usize),
    /// The rule names at least so many cells, and may come back to one after leaving it.
    Line(usize),
    /// The rule names cells in any order, each any number of times.
    List,
    /// The cells are a whole row or column, as seen from a clue outside the grid.
    Sightline,
    /// The cells run diagonally from a clue outside the grid to the far edge.
    Diagonal,
    /// The rule has other rules in place of cells.
    Enclosing,
}

impl Scope {
    pub fn names_cells(self) -> bool {
        !matches!(self, Scope::Grid | Scope::Enclosing)
    }

    /// Says what is wrong with the cells, if anything is.
    pub(super) fn admit(self, cells: &[Cell], shape: &Shape) -> Result<(), String> {
        let (least, is_exact) = match self {
            Scope::Grid | Scope::Enclosing => (0, true),
            Scope::Pair => (2, true),
            Scope::Cells(least) | Scope::Line(least) => (least, false),
            Scope::List | Scope::Diagonal => (1, false),
            Scope::Sightline => (shape.size(), true),
        };
        if cells.len() < least || is_exact && cells.len() > least {
            let more = if is_exact { "" } else { " or more" };
            return Err(format!("it names {}, and takes {least}{more}", counted(cells.len() as u64, "cell")));
        }
        let mut seen = FxHashSet::default();
        let repeat = match self {
            Scope::List => None,
            Scope::Line(_) => cells.windows(2).find(|link| link[0] == link[1]).map(|link| &link[0]),
            _ => cells.iter().find(|&cell| !seen.insert(cell)),
        };
        match (self, repeat) {
            (_, Some(&cell)) => Err(format!("it names {} twice", shape.cell_name(cell))),
            (Scope::Sightline, _) if self.direction(cells, shape).is_none() => {
                Err("its cells must be a row or a column of a single grid, in order from the clue".to_owned())
            }
            (Scope::Diagonal, _) if self.direction(cells, shape).is_none() => {
                Err("its cells must be a diagonal of a single grid, in order from edge to edge".to_owned())
            }
            _ => Ok(()),
        }
    }

    /// The step from an outside clue to its first cell, and from each cell to the next.
    pub fn direction(self, cells: &[Cell], shape: &Shape) -> Option<(isize, isize)> {
        let steps = match self {
            _ if shape.plan().layout != Layout::Square => return None,
            Scope::Sightline => [(0, 1), (1, 0), (0, -1), (-1, 0)],
            Scope::Diagonal => [(1, 1), (1, -1), (-1, 1), (-1, -1)],
            _ => return None,
        };
        let first = *cells.first()?;
        steps.into_iter().find(|&(down, across)| {
            shape.step(first, (-down, -across)).is_none()
                && shape.ray(first, (down, across)).collect_vec() == cells
        })
    }
}
