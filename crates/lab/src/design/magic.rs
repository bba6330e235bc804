//! A magic square of any order but 2, by the classic construction for each kind of order.

use super::Square;

pub(super) fn square(order: usize) -> Square {
    Square::new(order, |row, column| match order % 4 {
        0 => reflected(order, row, column),
        2 => lux(order, row, column),
        _ => siamese(order, row, column),
    })
}

/// De la Loubère's staircase, for odd orders, in closed form.
fn siamese(order: usize, row: usize, column: usize) -> usize {
    order * ((row + column + 1 + order / 2) % order) + (row + 2 * column + 1) % order
}

/// Counts forwards, but backwards on the diagonals of each 4x4 block.
fn reflected(order: usize, row: usize, column: usize) -> usize {
    let forwards = row * order + column;
    if row % 4 == column % 4 || (row + column) % 4 == 3 { order * order - 1 - forwards } else { forwards }
}

/// Conway's method: each cell of an odd square becomes four, filled in the shape of an L, a U or an X.
fn lux(order: usize, row: usize, column: usize) -> usize {
    const L: [[usize; 2]; 2] = [[3, 0], [1, 2]];
    const U: [[usize; 2]; 2] = [[0, 3], [1, 2]];
    const X: [[usize; 2]; 2] = [[0, 3], [2, 1]];
    let (down, across, middle) = (row / 2, column / 2, order / 4);
    // Rows of L down to the middle, a row of U, then X; the central L and the U below it change places.
    let letter = match (down.checked_sub(middle), across == middle) {
        (None, _) | (Some(0), false) | (Some(1), true) => L,
        (Some(0 | 1), _) => U,
        _ => X,
    };
    4 * siamese(order / 2, down, across) + letter[row % 2][column % 2]
}
