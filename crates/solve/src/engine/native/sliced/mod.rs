//! Many 9x9 puzzles at once, with one depth-first search in each *bit* of a vector.
//!
//! ```text
//!                          lane 0  1  2  3 ...  255        each row is one vector, a plane;
//!   band 1, digit 1, way 0  [    1  0  1  1 ...  0 ]       each column is a search node,
//!   band 1, digit 1, way 1  [    0  0  1  0 ...  1 ]       which is the set of ways
//!     ...                                                  that are still open
//!   band 6, digit 9, way 5  [    1  1  0  0 ...  1 ]
//!   owner                       17 23  5 17 ... 90         the node's puzzle
//! ```
//!
//! All lanes run the same logic, without a branch. In each round of [`lanes`], they [`sweep`] over the [`ways`];
//! those that have stalled [`choose`] a guess; and the [`trail`] takes them down, and the dead and solved ones
//! back. Idle lanes get new puzzles through [`transfer`] or, once there are none, a [`share`] of another search.
//!
//! Counts are exact. Which solution of several comes first depends on the other lanes and on their number.

mod choose;
mod lanes;
mod share;
mod sweep;
mod trail;
mod transfer;
mod ways;

use unica_model::puzzle::{Budget, ClassicCells, Stop};

use self::lanes::Lanes;
use super::Question;
use super::vector::{Path, Task};

/// Counts the solutions of each question, up to a limit.
pub(super) struct Search<'a, 'b> {
    pub questions: &'b mut dyn ExactSizeIterator<Item = Question<'a>>,
    pub limit: u64,
    pub keeps_solutions: bool,
    /// The timeout starts anew whenever a puzzle is started.
    pub budget: &'b Budget,
}

/// What was found for the questions that were started. That is all of them, unless the search was stopped.
#[derive(Default)]
pub(super) struct Counts {
    pub found: Vec<u64>,
    /// If they are kept, there is one at the place of each question that has any. The rest mean nothing.
    pub solutions: Vec<ClassicCells>,
    /// Why the search was stopped, with the places of the questions that it left open, in order.
    pub stopped: Option<(Stop, Vec<usize>)>,
    /// The nodes of all the searches whose propagation came to an end.
    pub nodes: u64,
}

impl Task for Search<'_, '_> {
    type Output = Counts;

    #[inline(always)]
    fn run<P: Path>(self) -> Counts {
        let mut lanes = Lanes::<P::Plane>::new(self);
        lanes.run();
        lanes.counts
    }
}
