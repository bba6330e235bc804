//! Batches of 9x9 puzzles, with one search node in each lane of a vector.
//!
//! Counting solutions visits the whole search tree, so the order of the nodes does not matter and
//! nodes of different puzzles can share a vector. Every lane then runs the same branch-free logic:
//!
//! ```text
//!                 lane 0   lane 1   lane 2  ...        each entry is a set of
//!   cell r1c1   [ {2,7}  | {4}    | {1,3,9} ... ]      digits in the low nine
//!   cell r1c2   [ {5}    | {1,8}  | {3,9}   ... ]      bits of a u16
//!     ...
//!   cell r9c9   [ {1}    | {6}    | {2,4}   ... ]
//!   owner       [ #17    | #17    | #23     ... ]      the node's puzzle
//! ```
//!
//! [`sweep`] propagates, [`branch`] picks a cell to guess, [`stack`] holds the waiting nodes and
//! [`kernel`] drives them. All are written once, over the [`vector`] trait.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod branch;
mod kernel;
mod portable;
mod simd;
mod stack;
mod sweep;
mod vector;

use unica_model::puzzle::{Budget, Puzzle};

use self::kernel::Job;
use crate::engine::{Answer, End, Goal};
pub use simd::Simd;

const CELLS: usize = 81;
const ALL_DIGITS: u16 = 0x1FF;

/// Puzzles that share the lanes may go this fraction of the timeout without one more being started.
const SHARED_PART_OF_TIMEOUT: u32 = 8;

/// Counts each puzzle's solutions up to the goal's limit. A witness, if asked for, is just one
/// solution, and which one is not defined; for `First`, there need be none unless it is the only one.
pub(super) fn answer(simd: Simd, puzzles: &[&Puzzle], goal: Goal, budget: &Budget) -> Vec<Answer> {
    let run = |puzzles, budget: &Budget| simd.run(Job { puzzles, goal, budget });
    if puzzles.len() == 1 {
        return run(puzzles, budget);
    }
    // Shared time cannot be charged to one puzzle, so those cut short run again, each alone.
    let shared = budget.divided_by(SHARED_PART_OF_TIMEOUT);
    let mut answers = Vec::with_capacity(puzzles.len());
    while answers.len() < puzzles.len() {
        for answer in run(&puzzles[answers.len()..], &shared) {
            match answer.end {
                End::Stopped(_) => answers.append(&mut run(&puzzles[answers.len()..][..1], budget)),
                _ => answers.push(answer),
            }
        }
    }
    answers
}
