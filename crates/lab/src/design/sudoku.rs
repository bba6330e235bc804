//! Random Sudoku squares, by a walk of exchanges that each keep the square valid.
//!
//! Each exchange undoes itself and is as likely to be chosen again, so in the long run the walk
//! visits all the squares that it can reach equally often. That it reaches all is not proved.

use rand::{Rng, RngExt};
use unica_model::puzzle::{BoxSize, Clock, Stop};

use super::square::{Square, shuffled_lines};

const ROUNDS_PER_CELL: usize = 10;

pub(super) fn random(boxes: BoxSize, rng: &mut impl Rng, clock: &Clock) -> Result<Square, Stop> {
    let (order, height, width) = (boxes.size(), boxes.height(), boxes.width());
    let mut square = Square::new(order, |row, column| (row % height * width + row / height + column) % order);
    for _ in 0..ROUNDS_PER_CELL * order * order {
        clock.check()?;
        exchange_lines(&mut square, height, |row, at| (row, at), rng);
        exchange_lines(&mut square, width, |column, at| (at, column), rng);
        exchange_symbols(&mut square, boxes, rng);
    }
    Ok(square.rearranged(&shuffled_lines(height, width, rng), &shuffled_lines(width, height, rng), rng))
}

/// Two lines of one group of `length` exchange their symbols at a random place, and then wherever
/// that makes a symbol repeat. `cell` is that of a line and a place in it.
fn exchange_lines(
    square: &mut Square,
    length: usize,
    cell: impl Fn(usize, usize) -> (usize, usize),
    rng: &mut impl Rng,
) {
    let order = square.order();
    let first = rng.random_range(0..order);
    let second = first - first % length + rng.random_range(0..length);
    let mut next = Some(rng.random_range(0..order));
    while let Some(at) = next {
        let (a, b) = (cell(first, at), cell(second, at));
        (square[a], square[b]) = (square[b], square[a]);
        next = (0..order).find(|&other| other != at && square[cell(first, other)] == square[a]);
    }
}

/// Two symbols change places at a random cell, and then wherever that makes one of them repeat.
fn exchange_symbols(square: &mut Square, boxes: BoxSize, rng: &mut impl Rng) {
    let [row, column, other] = [(); 3].map(|()| rng.random_range(0..square.order()));
    let pair = [square[(row, column)], other];
    let is_unchanged = |&cell: &(usize, usize)| cell != (row, column) && pair.contains(&square[cell]);
    let (mut unchanged, mut changing): (Vec<_>, _) =
        (square.cells().filter(is_unchanged).collect(), vec![(row, column)]);
    while let Some(cell) = changing.pop() {
        square[cell] = pair[usize::from(square[cell] == pair[0])];
        changing.extend(unchanged.extract_if(.., |&mut peer| {
            peer.0 == cell.0 || peer.1 == cell.1 || boxes.number_at(peer) == boxes.number_at(cell)
        }));
    }
}
