//! Rules that add houses to each square: diagonals and windows.

use itertools::iproduct;

use super::{Kind, NO_CELLS};
use crate::puzzle::{Constraint, Position, Shape};

pub(crate) const DIAGONAL: Kind = Kind {
    name: "diagonal",
    noun: "diagonals",
    parameter: None,
    cell_counts: NO_CELLS,
    constraints: |_, shape| Ok([falling(shape), rising(shape)].concat()),
};

pub(crate) const FALLING_DIAGONAL: Kind = Kind {
    name: "falling-diagonal",
    noun: "falling diagonal",
    constraints: |_, shape| Ok(falling(shape)),
    ..DIAGONAL
};

pub(crate) const RISING_DIAGONAL: Kind = Kind {
    name: "rising-diagonal",
    noun: "rising diagonal",
    constraints: |_, shape| Ok(rising(shape)),
    ..DIAGONAL
};

pub(crate) const WINDOKU: Kind = Kind {
    name: "windoku",
    noun: "windows",
    parameter: None,
    cell_counts: NO_CELLS,
    constraints: |_, shape| windows(shape),
};

fn falling(shape: &Shape) -> Vec<Constraint> {
    in_each_square(shape, "the falling diagonal", (0..shape.size()).map(|place| (place, place)))
}

fn rising(shape: &Shape) -> Vec<Constraint> {
    in_each_square(shape, "the rising diagonal", (0..shape.size()).zip((0..shape.size()).rev()))
}

/// Makes the windows, which have the size of a box, with one line between them and around them.
fn windows(shape: &Shape) -> Result<Vec<Constraint>, String> {
    let side = shape.size().isqrt();
    if side < 2 || side * side != shape.size() {
        return Err(format!("windows need a size of 4, 9, 16 or 25, and this is {}", shape.size()));
    }
    let starts = (0..side - 1).map(|place| 1 + place * (side + 1));
    let window = |(number, (top, left)): (usize, Position)| {
        in_each_square(shape, &format!("window {number}"), iproduct!(top..top + side, left..left + side))
    };
    Ok((1..).zip(iproduct!(starts.clone(), starts)).flat_map(window).collect())
}

fn in_each_square(
    shape: &Shape,
    name: &str,
    positions: impl Iterator<Item = Position> + Clone,
) -> Vec<Constraint> {
    let house = |(square, (top, left)): (usize, Position)| Constraint::House {
        name: format!("{name}{}", shape.plan().square_suffix(square)),
        cells: positions
            .clone()
            .filter_map(|(row, column)| shape.cell_at(top + row, left + column))
            .collect(),
    };
    shape.plan().corners().into_iter().enumerate().map(house).collect()
}
