//! The SAT engine: find a model, block it, solve again.
//!
//! Each puzzle gets a fresh solver. One that is kept across puzzles grows slower as it learns.

use super::{End, Engine, Visitor, visit_each};
use crate::puzzle::{Clock, Puzzle};
use crate::sat::{Encoding, Session};

pub(super) struct Sat(pub Encoding);

impl Engine for Sat {
    fn enumerate(&self, puzzle: &Puzzle, clock: &Clock, visit: Visitor) -> End {
        let mut session = Session::new(puzzle, &self.0, clock);
        visit_each(|| session.next_solution(), visit)
    }
}
