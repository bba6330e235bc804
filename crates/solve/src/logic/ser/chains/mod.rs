//! Chains. Each family finds all of its deductions and plays the best; as an inner rule of a nested
//! chain it gives them all.

mod family;
mod forcing;
mod graph;
mod inner;
mod linear;
mod memo;
mod propagation;
mod shortlist;
mod trace;

use unica_model::puzzle::{Clock, Stop};

use super::board::Board;
use super::geometry::{CANDIDATES, Candidate};
use super::step::Step;
pub(super) use family::Forcing;
pub(super) use linear::refuted;
pub(super) use memo::Memo;
use shortlist::Shortlist;

const NODES: usize = 2 * CANDIDATES;

/// The statement that a candidate is true (on) or false (off).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Node(u16);

impl Node {
    fn on(candidate: Candidate) -> Node {
        Node(2 * candidate.0 + 1)
    }

    fn off(candidate: Candidate) -> Node {
        Node(2 * candidate.0)
    }

    fn is_on(self) -> bool {
        self.0 & 1 == 1
    }

    fn opposite(self) -> Node {
        Node(self.0 ^ 1)
    }

    fn candidate(self) -> Candidate {
        Candidate(self.0 / 2)
    }

    fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The best cycle or chain without branches.
pub(super) fn best_linear(board: &Board) -> Option<Step> {
    let mut shortlist = Shortlist::of_the_best(board);
    linear::search(board, &mut shortlist);
    shortlist.into_step()
}

pub(super) fn best_forcing(
    board: &Board,
    family: Forcing,
    memo: &mut Memo,
    clock: &Clock,
) -> Result<Option<Step>, Stop> {
    let mut shortlist = Shortlist::of_the_best(board);
    inner::search(board, family, memo, clock, &mut shortlist)?;
    Ok(shortlist.into_step())
}
