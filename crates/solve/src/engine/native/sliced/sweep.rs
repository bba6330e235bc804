//! Propagation, box by box.
//!
//! Within a box a digit's cells are all those where one of its rows meets one of its columns. A visit applies
//! three rules, and closes the ways through the triads that a digit has lost:
//!
//! - a digit with one cell takes it from the others (hidden single);
//! - the only digit of a cell leaves its other cells (naked single);
//! - a triad to which three digits are confined holds no other.

use super::super::vector::{Plane, in_order, nine, outlined, three};
use super::ways::{BANDS, Ways, lines, pass_box};

/// What pencil marks allow, by a box's turn, then digit, then the cell's place in the box.
pub(super) type Marks<V> = [BoxMarks<V>; 9];
type BoxMarks<V> = [[V; 9]; 9];

/// A round has two sweeps. With one, the guessing would take too much of it; with three, lanes would wait too long.
const SWEEPS: usize = 2;
/// A lane has stalled if nothing changes in so many of the last visits. Waiting for all nine would save a few
/// guesses, and cost more sweeps than they do.
const WATCHED_VISITS: usize = 4;

/// What a round of sweeps has seen in each lane.
#[derive(Clone, Copy)]
pub(super) struct Signs<V> {
    /// The node has no solution. The converse does not hold.
    pub dead: V,
    /// In the last sweep, some digit had several cells in some box. If none had, that sweep changed nothing and
    /// looked at every cell, so the node is either dead or a solution.
    pub open: V,
    /// A way was closed in one of the visits that are watched.
    pub changed: V,
}

/// Where a digit may be in the box.
#[derive(Clone, Copy)]
struct Places<V> {
    rows: [V; 3],
    columns: [V; 3],
    many_rows: V,
    many_columns: V,
    /// The digit has at most one cell.
    is_placed: V,
}

impl<V: Plane> Places<V> {
    #[inline(always)]
    fn of(ways: &Ways<V>, [horizontal, vertical]: [usize; 2], digit: usize) -> Places<V> {
        let (rows, columns) = (lines(&ways[horizontal][digit], 0), lines(&ways[vertical][digit], 0));
        let many_rows = V::majority(rows[0], rows[1], rows[2]);
        let many_columns = V::majority(columns[0], columns[1], columns[2]);
        Places { rows, columns, many_rows, many_columns, is_placed: !(many_rows | many_columns) }
    }
}

/// What is known of the box in hand. Cells are by their place in it.
pub(super) struct Survey<V> {
    digits: [Places<V>; 9],
    /// The cell is not the only one of any digit.
    free: [V; 9],
    /// The cell has no second candidate.
    lone: [V; 9],
    /// Three digits have no other row.
    full_rows: [V; 3],
    full_columns: [V; 3],
    signs: Signs<V>,
}

impl<V: Plane> Survey<V> {
    #[inline(always)]
    pub fn new() -> Survey<V> {
        let (none, three) = (V::none(), [V::none(); 3]);
        Survey {
            digits: [Places {
                rows: three,
                columns: three,
                many_rows: none,
                many_columns: none,
                is_placed: none,
            }; 9],
            free: [none; 9],
            lone: [none; 9],
            full_rows: three,
            full_columns: three,
            signs: Signs { dead: none, open: none, changed: none },
        }
    }

    /// Does the sweeps of one round.
    #[inline(always)]
    pub fn propagate(&mut self, ways: &mut Ways<V>, marks: Option<&Marks<V>>) -> Signs<V> {
        self.signs = Signs { dead: V::none(), open: V::none(), changed: V::none() };
        outlined!(V, self.look_up_first_box(ways));
        for sweep in 0..SWEEPS {
            self.signs.open = V::none();
            for turn in 0..9 {
                let is_watched = sweep == SWEEPS - 1 && turn >= 9 - WATCHED_VISITS;
                // Each arm is compiled for its own case.
                match marks {
                    None => outlined!(V, self.visit(ways, turn, None, is_watched)),
                    Some(marks) => outlined!(V, self.visit(ways, turn, Some(&marks[turn]), is_watched)),
                }
            }
        }
        self.signs
    }

    #[inline(always)]
    fn look_up_first_box(&mut self, ways: &Ways<V>) {
        for (digit, places) in self.digits.iter_mut().enumerate() {
            *places = Places::of(ways, BANDS[0], digit);
        }
    }

    #[inline(always)]
    fn visit(&mut self, ways: &mut Ways<V>, turn: usize, marks: Option<&BoxMarks<V>>, is_watched: bool) {
        self.count(marks);
        if is_watched {
            self.narrow(ways, turn, marks, true);
        } else {
            self.narrow(ways, turn, marks, false);
        }
    }

    /// Counts over the digits. A lane is dead if a cell has no candidate, or if the placed digits and the cells that
    /// they take differ by an odd number: then two digits took one cell, or one has none.
    #[inline(always)]
    fn count(&mut self, marks: Option<&BoxMarks<V>>) {
        let (mut is_odd, mut is_filled, mut are_placed) = (V::none(), V::all(), V::all());
        for digit in &self.digits {
            (is_odd, are_placed) = (is_odd ^ digit.is_placed, are_placed & digit.is_placed);
        }
        self.signs.open = self.signs.open | !are_placed;
        // Unrolled, this loop would spill.
        for i in 0..std::hint::black_box(3).min(3) {
            in_order();
            let row = nine!(|digit| self.digits[digit].rows[i]);
            for j in 0..3 {
                let (mut once, mut twice, mut taken) = (V::none(), V::none(), V::none());
                for first in [0, 3, 6] {
                    in_order();
                    let here = three!(|k| match marks {
                        Some(marks) =>
                            row[first + k] & self.digits[first + k].columns[j] & marks[first + k][3 * i + j],
                        None => row[first + k] & self.digits[first + k].columns[j],
                    });
                    for (&is_here, digit) in here.iter().zip(&self.digits[first..]) {
                        taken = taken | is_here & digit.is_placed;
                    }
                    let some = here[0] | here[1] | here[2];
                    twice = twice | V::majority(here[0], here[1], here[2]) | once & some;
                    once = once | some;
                }
                (self.free[3 * i + j], self.lone[3 * i + j]) = (!taken, !twice);
                (is_odd, is_filled) = (is_odd ^ taken, is_filled & once);
            }
            in_order();
            self.full_rows[i] = at_least_three(nine!(|digit| row[digit] & !self.digits[digit].many_rows));
            in_order();
            self.full_columns[i] = at_least_three(nine!(
                |digit| self.digits[digit].columns[i] & !self.digits[digit].many_columns
            ));
        }
        self.signs.dead = self.signs.dead | is_odd | !is_filled;
    }

    /// Applies the rules to each digit that has many cells, and looks up its places in the next box.
    #[inline(always)]
    fn narrow(&mut self, ways: &mut Ways<V>, turn: usize, marks: Option<&BoxMarks<V>>, is_watched: bool) {
        let ([horizontal, vertical], next) = (BANDS[turn], BANDS[if turn == 8 { 0 } else { turn + 1 }]);
        let mut changed = self.signs.changed;
        for (digit, was) in self.digits.iter_mut().enumerate() {
            in_order();
            let columns = three!(|j| was.columns[j] & !(was.many_columns & self.full_columns[j]));
            let (mut in_row, mut naked_in_row) = ([V::none(); 3], [V::none(); 3]);
            let (mut in_column, mut naked_in_column) = ([V::none(); 3], [V::none(); 3]);
            for i in 0..3 {
                in_order();
                let row = was.rows[i] & !(was.many_rows & self.full_rows[i]);
                for j in 0..3 {
                    let mut cell = row & columns[j] & self.free[3 * i + j];
                    if let Some(marks) = marks {
                        cell = cell & marks[digit][3 * i + j];
                    }
                    let naked = cell & self.lone[3 * i + j];
                    (in_row[i], naked_in_row[i]) = (in_row[i] | cell, naked_in_row[i] | naked);
                    (in_column[j], naked_in_column[j]) = (in_column[j] | cell, naked_in_column[j] | naked);
                }
            }
            for (band, before, has_cell, naked) in [
                (horizontal, &was.rows, in_row, naked_in_row),
                (vertical, &was.columns, in_column, naked_in_column),
            ] {
                in_order();
                let kept =
                    three!(|i| has_cell[i] & !(naked[(i + 1) % 3] | naked[(i + 2) % 3]) | was.is_placed);
                pass_box(&mut ways[band][digit], kept);
                if is_watched {
                    changed = changed | before[0] & !kept[0] | before[1] & !kept[1] | before[2] & !kept[2];
                }
            }
            in_order();
            *was = Places::of(ways, next, digit);
        }
        self.signs.changed = changed;
    }
}

#[inline(always)]
fn at_least_three<V: Plane>(of: [V; 9]) -> V {
    let sums = three!(|k| V::add(of[3 * k], of[3 * k + 1], of[3 * k + 2]));
    let (odd, carry) = V::add(sums[0].0, sums[1].0, sums[2].0);
    let twos = three!(|k| sums[k].1);
    V::majority(twos[0], twos[1], twos[2]) | V::majority(twos[0] | twos[1] | twos[2], odd, carry)
}
