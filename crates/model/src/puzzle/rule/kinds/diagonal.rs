//! The long diagonals of each square are houses.

use super::*;
use crate::puzzle::Position;

pub const DIAGONAL: Kind = Kind {
    name: "diagonal",
    noun: "diagonals",
    meaning: "Both long diagonals hold each digit once.",
    holds: houses_hold,
    constraints: |_, shape| Ok([falling(shape), rising(shape)].concat()),
    sign: Sign::Diagonals,
    words: "diagonal",
    fpuzzles: &[Item::Switch.under("diagonal-"), Item::Switch.under("diagonal+")],
    iss: Iss::Flags(&["Diagonal~-1", "Diagonal~1"]),
    ..DEFAULTS
};

pub const FALLING_DIAGONAL: Kind = Kind {
    name: "falling-diagonal",
    noun: "falling diagonal",
    meaning: "The diagonal from the top left holds each digit once.",
    constraints: |_, shape| Ok(falling(shape)),
    fpuzzles: &[Item::Switch.under("diagonal-")],
    iss: Iss::Flags(&["Diagonal~-1"]),
    ..DIAGONAL
};

pub const RISING_DIAGONAL: Kind = Kind {
    name: "rising-diagonal",
    noun: "rising diagonal",
    meaning: "The diagonal from the bottom left holds each digit once.",
    constraints: |_, shape| Ok(rising(shape)),
    fpuzzles: &[Item::Switch.under("diagonal+")],
    iss: Iss::Flags(&["Diagonal~1"]),
    ..DIAGONAL
};

/// The meaning of a rule that only adds houses. The tests pin which cells they have by the numbers of grids.
pub(super) fn houses_hold(rule: &Filled) -> bool {
    rule.constraints.iter().all(|house| house.cells().iter().map(|&cell| rule.at(cell)).all_unique())
}

fn falling(shape: &Shape) -> Vec<Constraint> {
    in_each_square(shape, "the falling diagonal", (0..shape.size()).map(|place| (place, place)))
}

fn rising(shape: &Shape) -> Vec<Constraint> {
    in_each_square(shape, "the rising diagonal", (0..shape.size()).zip((0..shape.size()).rev()))
}

pub(super) fn in_each_square(
    shape: &Shape,
    name: &str,
    positions: impl Iterator<Item = Position> + Clone,
) -> Vec<Constraint> {
    let house = |(square, (top, left)): (usize, Position)| Constraint::House {
        name: format!("{name}{}", shape.plan().square_suffix(square)),
        cells: positions.clone().filter_map(|(row, column)| shape.cell_at(top + row, left + column)).collect(),
    };
    shape.plan().corners().into_iter().enumerate().map(house).collect()
}
