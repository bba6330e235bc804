//! The state of a search node: the ways in which each digit may still cross each band.
//!
//! A *band* here is three boxes in a line, so three are horizontal and three vertical. A *triad* is the three
//! cells that a box shares with a line. A digit has another line in each box of a band, so it crosses the band
//! in one of six *ways*:
//!
//! ```text
//!     x . .    x . .    . x .    . . x    . x .    . . x      a row for each line,
//!     . x .    . . x    x . .    x . .    . . x    . x .      a column for each box
//!     . . x    . x .    . . x    . x .    x . .    x . .
//!       0        1        2        3        4        5
//! ```
//!
//! Candidates are not stored. A digit may be in a cell if it has a way through both of the cell's triads, so
//! pointing and claiming come free.
//!
//! The boxes are visited by diagonals, and each band counts its boxes in the order of those visits. So a box has
//! the same place in both of its bands, which is the number of its diagonal.

use super::super::vector::{Plane, nine, three};

/// The ways of one digit in one band.
pub(super) type Crossing<V> = [V; 6];
/// They are by band and digit, and the horizontal bands come first.
pub(super) type Ways<V> = [[Crossing<V>; 9]; 6];

/// For each box of a band and each line, the two ways through that triad.
const THROUGH: [[[usize; 2]; 3]; 3] =
    [[[0, 1], [2, 3], [4, 5]], [[2, 4], [0, 5], [1, 3]], [[3, 5], [1, 4], [0, 2]]];

/// The row and the column of the box that has this turn in a sweep.
const fn box_at(turn: usize) -> (usize, usize) {
    (turn % 3, (turn + turn / 3) % 3)
}

/// The cells of the grid, by their box's turn and their place in the box.
pub(super) const CELLS: [[usize; 9]; 9] = nine!(|turn| {
    let (row, column) = box_at(turn);
    nine!(|place| 27 * row + 3 * column + place / 3 * 9 + place % 3)
});

/// For each cell of the grid, its box's turn and its place in the box.
pub(super) const SEATS: [(usize, usize); 81] = {
    let (mut seats, mut seat) = ([(0, 0); 81], 0);
    while seat < 81 {
        seats[CELLS[seat / 9][seat % 9]] = (seat / 9, seat % 9);
        seat += 1;
    }
    seats
};

/// The horizontal and the vertical band of each box, by its turn.
pub(super) const BANDS: [[usize; 2]; 9] = nine!(|turn| [box_at(turn).0, 3 + box_at(turn).1]);

/// The lines that a digit has in the band's box at `place`.
#[inline(always)]
pub(super) fn lines<V: Plane>(ways: &Crossing<V>, place: usize) -> [V; 3] {
    three!(|line| ways[THROUGH[place][line][0]] | ways[THROUGH[place][line][1]])
}

/// Keeps the ways that pass the first box on a `kept` line, and renumbers them so that the second box is the first.
/// After three such steps the numbers are as they were, and so all boxes need only the same code.
#[inline(always)]
pub(super) fn pass_box<V: Plane>(ways: &mut Crossing<V>, kept: [V; 3]) {
    let [a, b, c, d, e, f] = *ways;
    *ways = [e & kept[2], c & kept[1], f & kept[2], a & kept[0], d & kept[1], b & kept[0]];
}
