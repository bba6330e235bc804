//! Houses, the groups of cells that hold each value exactly once, and how they overlap.

use std::fmt;

use super::{Cell, Equation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseKind {
    Row,
    Column,
    /// A box, or a region of a jigsaw.
    Box,
    /// A line through the layers of a cube.
    Pillar,
    /// A diagonal, a window, an added region, or a box that stands across the layers of a cube.
    Extra,
}

/// A group of as many cells as there are values, which holds each value exactly once.
#[derive(Debug, PartialEq, Eq)]
pub struct House {
    /// The place in the shape's list of houses.
    pub index: usize,
    pub kind: HouseKind,
    /// Houses are numbered from 1 within their kind and their square, in reading order.
    pub number: usize,
    pub(super) name: String,
    /// The cells are in reading order.
    pub cells: Vec<Cell>,
}

impl House {
    #[inline]
    pub fn is_line(&self) -> bool {
        matches!(self.kind, HouseKind::Row | HouseKind::Column | HouseKind::Pillar)
    }

    /// Says what its cells add up to.
    pub fn equation(&self) -> Equation {
        let size = self.cells.len() as i64;
        Equation { terms: self.cells.iter().map(|&cell| (cell, 1)).collect(), total: size * (size + 1) / 2 }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Two houses that share more than one cell. In a 9x9 grid the shared cells are a triad.
#[derive(Debug)]
pub struct Overlap {
    /// The houses' indexes, the lower first; so a line comes before a box.
    pub houses: [usize; 2],
    pub shared: Vec<Cell>,
    /// The cells of each house that are not shared.
    pub rests: [Vec<Cell>; 2],
}

impl Overlap {
    pub fn between(first: &House, second: &House) -> Option<Overlap> {
        let (shared, first_rest): (Vec<_>, _) = first.cells.iter().partition(|&&cell| second.contains(cell));
        let second_rest = second.cells.iter().copied().filter(|&cell| !first.contains(cell));
        (shared.len() > 1).then(|| Overlap {
            houses: [first.index, second.index],
            shared,
            rests: [first_rest, second_rest.collect()],
        })
    }
}
