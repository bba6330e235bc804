//! The native engine: [`lanes`] for batches of 9x9 puzzles, and a general [`search`] for the rest.
//!
//! Which solution the lanes meet first depends on the batch and on the processor. So they supply
//! only counts and unique solutions, and anything that has an order comes from the general search.

mod lanes;
mod propagation;
mod search;

pub(crate) use lanes::Simd;

use self::search::Search;
use super::{Answer, End, Engine, Goal, Visitor, visit_each};
use crate::puzzle::{Budget, Clock, Puzzle};

pub(crate) struct Native(pub Simd);

impl Engine for Native {
    fn enumerate(&self, puzzle: &Puzzle, clock: &Clock, visit: Visitor) -> End {
        let mut search = Search::new(puzzle, clock);
        visit_each(|| search.next_solution(), visit)
    }

    fn answer(&self, puzzles: &[&Puzzle], goal: Goal, budget: &Budget) -> Vec<Answer> {
        let sequential = |puzzle: &Puzzle, goal| Answer::by_enumeration(self, puzzle, goal, &budget.start());
        let classic: Vec<&Puzzle> =
            puzzles.iter().copied().filter(|puzzle| puzzle.shape().is_classic()).collect();
        let mut from_lanes = lanes::answer(self.0, &classic, goal, budget).into_iter();
        let answer = |&puzzle: &&Puzzle| {
            let Some(counted) = puzzle.shape().is_classic().then(|| from_lanes.next()).flatten() else {
                return sequential(puzzle, goal);
            };
            let is_unique = counted.found == 1 && counted.end == End::Exhausted;
            if !goal.witnesses || is_unique || counted.found == 0 {
                return counted;
            }
            let wanted = counted.found.min(2);
            match sequential(puzzle, Goal { limit: wanted, ..goal }) {
                ordered if ordered.found == wanted => Answer { witnesses: ordered.witnesses, ..counted },
                cut_short => cut_short,
            }
        };
        puzzles.iter().map(answer).collect()
    }
}
