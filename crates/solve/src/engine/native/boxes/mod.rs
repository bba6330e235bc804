//! One 9x9 puzzle at a time, with its nine boxes side by side in a vector.
//!
//! ```text
//!                     box 1    box 2    box 3  ...        each entry is a set of digits
//!   top left cell  [ {2,7}  | {4}    | {1,3,9} ... ]      in the low nine bits of a u16
//!   top middle     [ {5}    | {1,8}  | {3,9}   ... ]
//!     ...
//!   bottom right   [ {1}    | {6}    | {2,4}   ... ]
//! ```
//!
//! A [`sweep`] has no branch and no loop over cells or digits. The search needs no start-up, and meets the
//! solutions in the same order on every path, so everything that has an order comes from here.

mod branch;
mod sweep;

use unica_model::puzzle::{ClassicCells, Value, classic_cells};

use self::branch::Fork;
use self::sweep::{Cells, Outcome, propagate};
use super::Question;
use super::vector::{Boxes, Path, Task, nine};
use crate::engine::Searched;

/// This many pending nodes are enough for nearly all puzzles.
const USUAL_DEPTH: usize = 16;

/// For each cell of the grid, its place in its box and the word of that box.
const SEATS: [(usize, usize); 81] = {
    let (mut seats, mut cell) = ([(0, 0); 81], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        seats[cell] = (row % 3 * 3 + column % 3, row / 3 * 4 + column / 3);
        cell += 1;
    }
    seats
};

/// What the search tells its caller, who may end it.
pub(super) enum Event<'a> {
    /// A guess is about to be made, while so many nodes are pending.
    Guess(usize),
    Solution(&'a Solution),
}

/// A solution, which is turned into cells only if they are wanted.
pub(super) struct Solution([[u16; 16]; 9]);

impl Solution {
    pub fn cells(&self) -> ClassicCells {
        let mut numbers = [0; 81];
        for (number, &(place, word)) in numbers.iter_mut().zip(&SEATS) {
            *number = self.0[place][word].trailing_zeros() as u8 + 1;
        }
        classic_cells(&numbers)
    }
}

pub(super) struct Search<'a> {
    pub question: Question<'a>,
    pub observe: &'a mut dyn FnMut(Event) -> Searched,
    /// The nodes that are propagated are added to this.
    pub nodes: &'a mut u64,
}

impl Task for Search<'_> {
    type Output = Searched;

    #[inline(always)]
    fn run<P: Path>(self) -> Searched {
        let (mut cells, mut pending) = (root::<P::Boxes>(self.question), Vec::new());
        loop {
            *self.nodes += 1;
            match propagate(&mut cells) {
                Outcome::Dead => {}
                Outcome::Solved => {
                    (self.observe)(Event::Solution(&Solution(nine!(|place| cells[place].words()))))?
                }
                Outcome::Stalled => {
                    (self.observe)(Event::Guess(pending.len()))?;
                    pending.reserve(USUAL_DEPTH.saturating_sub(pending.len()));
                    let mut fork = Fork::of(&cells);
                    while fork.ways.count_ones() > 1 {
                        let last = fork.ways.ilog2();
                        pending.push(fork.child(&cells, last));
                        fork.ways ^= 1 << last;
                    }
                    cells = fork.child(&cells, fork.ways.ilog2());
                    continue;
                }
            }
            let Some(next) = pending.pop() else { return Ok(()) };
            cells = next;
        }
    }
}

#[inline(always)]
fn root<B: Boxes>(Question { givens, allowed, denied }: Question) -> Cells<B> {
    const CANDIDATES: [u16; 16] = [0x1FF, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    let mut words = [[0; 16]; 9];
    for (&given, &(place, word)) in givens.iter().zip(&SEATS) {
        words[place][word] = CANDIDATES[usize::from(Value::number_or_zero(given)) % CANDIDATES.len()];
    }
    if let Some(allowed) = allowed {
        for (values, &(place, word)) in allowed.iter().zip(&SEATS) {
            words[place][word] &= values.bits() as u16;
        }
    }
    if let Some(denied) = denied {
        let (place, word) = SEATS[denied.cell.index()];
        words[place][word] &= !(1 << denied.value.index());
    }
    nine!(|place| B::new(words[place]))
}
