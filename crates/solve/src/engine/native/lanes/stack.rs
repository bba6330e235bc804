//! The nodes that wait for a lane.
//!
//! They are laid out like the lanes, a row for each cell and a last row for the owners, so that a
//! vector's worth of nodes goes on or off the top with one load or store a row:
//!
//! ```text
//!              0             len          stride
//!   r1c1     [ n0 n1 n2 ...  | at least MOST_LANES free ]
//!    ...
//!   owner    [ n0 n1 n2 ...  |                          ]
//! ```

use unica_model::puzzle::Puzzle;

use super::vector::MOST_LANES;
use super::{ALL_DIGITS, CELLS};

const ROWS: usize = CELLS + 1;

/// A value's number as a set of digits; 0 is an empty cell. Sixteen entries spare a bounds check.
const CANDIDATES: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

pub(super) struct Stack {
    words: Vec<u16>,
    /// The length of a row. It is an odd number of cache lines, so that the rows spread over the cache's sets.
    stride: usize,
    len: usize,
}

impl Stack {
    pub fn new() -> Stack {
        let stride = 3 * MOST_LANES;
        Stack { words: vec![0; ROWS * stride], stride, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The puzzle of each node, from the bottom up.
    pub fn owners(&self) -> &[u16] {
        &self.words[CELLS * self.stride..][..self.len]
    }

    /// Adds the root node of a 9x9 puzzle.
    #[inline(always)]
    pub fn push(&mut self, puzzle: &Puzzle, owner: u16) {
        let (top, stride) = (self.len, self.stride);
        let mut rows = self.words.chunks_exact_mut(stride);
        for (given, row) in puzzle.givens().contents().iter().zip(&mut rows) {
            row[top] = CANDIDATES[usize::from(given.map_or(0, |value| value.number())) % CANDIDATES.len()];
        }
        if !puzzle.is_plain() {
            for cell in puzzle.shape().cells() {
                self.words[cell.index() * stride + top] &= puzzle.allowed(cell).bits() as u16;
            }
        }
        self.words[CELLS * stride + top] = owner;
        self.set_len(top + 1);
    }

    /// Returns each row from the top on, which holds the nodes just popped and the room for those to be pushed.
    #[inline(always)]
    pub fn above_top(&mut self) -> impl Iterator<Item = &mut [u16]> {
        let top = self.len;
        self.words.chunks_exact_mut(self.stride).map(move |row| &mut row[top..])
    }

    /// Pops nodes, or pushes those that were written above the top.
    #[inline(always)]
    pub fn set_len(&mut self, len: usize) {
        self.len = len;
        if len + MOST_LANES > self.stride {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let stride = 2 * self.stride + MOST_LANES;
        let mut words = vec![0; ROWS * stride];
        for (new, old) in words.chunks_exact_mut(stride).zip(self.words.chunks_exact(self.stride)) {
            new[..old.len()].copy_from_slice(old);
        }
        (self.words, self.stride) = (words, stride);
    }
}
