//! Rules for all cells that lie a certain step apart.

use super::{Kind, NO_CELLS, relate};
use crate::puzzle::{Cell, Shape};

/// A step counts rows down and columns across. The opposite steps would give the same pairs.
pub(super) const SIDE_BY_SIDE: [(isize, isize); 2] = [(0, 1), (1, 0)];
const KNIGHT: [(isize, isize); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];
const KING: [(isize, isize); 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

pub(super) fn pairs_apart(shape: &Shape, steps: &[(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
    itertools::iproduct!(shape.cells(), steps)
        .filter_map(|(cell, &step)| Some([cell, shape.step(cell, step)?]))
}

pub(crate) const ANTI_KNIGHT: Kind = Kind {
    name: "anti-knight",
    noun: "anti-knight rule",
    parameter: None,
    cell_counts: NO_CELLS,
    constraints: |_, shape| relate(shape, pairs_apart(shape, &KNIGHT), |a, b| a != b),
};

pub(crate) const ANTI_KING: Kind = Kind {
    name: "anti-king",
    noun: "anti-king rule",
    parameter: None,
    cell_counts: NO_CELLS,
    constraints: |_, shape| relate(shape, pairs_apart(shape, &KING), |a, b| a != b),
};

pub(crate) const NON_CONSECUTIVE: Kind = Kind {
    name: "non-consecutive",
    noun: "non-consecutive rule",
    parameter: None,
    cell_counts: NO_CELLS,
    constraints: |_, shape| relate(shape, pairs_apart(shape, &SIDE_BY_SIDE), |a, b| a.abs_diff(b) != 1),
};
