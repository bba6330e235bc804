//! Random Latin squares, by the walk of Jacobson and Matthews (1996).
//!
//! A square is a cube of 0s and 1s, by row, column and symbol, in which every line sums to 1. A move
//! adds 1 and -1 to alternate corners of a block, which keeps the sums but may leave one entry at -1.
//! The walk reaches every square, and in the long run visits all the proper ones equally often.

use rand::{Rng, RngExt};
use unica_model::puzzle::{Clock, Stop};

use super::square::{Square, shuffled_lines};

type Point = [usize; 3];

struct Cube {
    order: usize,
    entries: Vec<i8>,
}

pub(super) fn random(order: usize, rng: &mut impl Rng, clock: &Clock) -> Result<Square, Stop> {
    let mut cube = Cube { order, entries: vec![0; order.pow(3)] };
    for cell in 0..order * order {
        cube.entries[cell * order + (cell / order + cell) % order] = 1;
    }
    // Proper squares are counted, not moves: the first proper square after a fixed number of moves
    // would favour those that end long improper stretches. A stretch is about `order` moves long.
    for _ in 0..if order > 1 { 2 * order * order + 50 } else { 0 } {
        clock.check()?;
        let mut point = loop {
            let point = [(); 3].map(|()| rng.random_range(0..order));
            if *cube.at(point) == 0 {
                break point;
            }
        };
        while let Some(improper) = cube.raise(point, rng) {
            point = improper;
        }
    }
    let square = Square::new(order, |row, column| cube.one_along(2, [row, column, 0], 0));
    Ok(square.rearranged(&shuffled_lines(order, 1, rng), &shuffled_lines(order, 1, rng), rng))
}

impl Cube {
    fn at(&mut self, [row, column, symbol]: Point) -> &mut i8 {
        &mut self.entries[(row * self.order + column) * self.order + symbol]
    }

    /// The place of a 1 on a line through `point`, after `skipped` others.
    fn one_along(&mut self, axis: usize, mut point: Point, skipped: usize) -> usize {
        let mut ones = (0..self.order).filter(|&place| {
            point[axis] = place;
            *self.at(point) == 1
        });
        ones.nth(skipped).expect("every line sums to 1")
    }

    /// Adds 1 at `point`, and gives the point that is left at -1, if one is.
    fn raise(&mut self, point: Point, rng: &mut impl Rng) -> Option<Point> {
        // Each line through a -1 has two 1s to choose from.
        let is_improper = *self.at(point) < 0;
        let far = [0, 1, 2].map(|axis| self.one_along(axis, point, usize::from(is_improper && rng.random())));
        for corner in 0..8_u32 {
            let at = [0, 1, 2].map(|axis| if corner >> axis & 1 == 0 { point[axis] } else { far[axis] });
            *self.at(at) += if corner.count_ones() % 2 == 0 { 1 } else { -1 };
        }
        (*self.at(far) < 0).then_some(far)
    }
}
