//! The native engine: [`lanes`] for batches of 9x9 puzzles, and a general [`search`] for the rest.
//!
//! Which solution the lanes meet first depends on the batch and on the processor. So they supply
//! only counts and unique solutions, and anything that has an order comes from the general search.

mod lanes;
mod propagation;
mod search;

pub(crate) use lanes::Simd;

use self::search::Search;
use super::{Answer, End, Engine, Goal, Visitor, Witnesses, visit_each};
use crate::puzzle::{Budget, Effort, Puzzle};

pub(crate) struct Native(pub Simd);

impl Engine for Native {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        let mut search = Search::new(puzzle, &effort.clock);
        visit_each(|| search.next_solution(), visit)
    }

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        self.answer(&[puzzle], goal, &effort.clock.remainder()).swap_remove(0)
    }

    fn answer(&self, puzzles: &[&Puzzle], goal: Goal, budget: &Budget) -> Vec<Answer> {
        let sequential = |puzzle: &Puzzle, goal| {
            Answer::gather(goal, |visit| self.enumerate(puzzle, &mut Effort::within(budget.start()), visit))
        };
        let classic: Vec<&Puzzle> =
            puzzles.iter().copied().filter(|puzzle| puzzle.shape().is_classic()).collect();
        let mut from_lanes = lanes::answer(self.0, &classic, goal, budget).into_iter();
        let answer = |&puzzle: &&Puzzle| {
            let Some(counted) = puzzle.shape().is_classic().then(|| from_lanes.next()).flatten() else {
                return sequential(puzzle, goal);
            };
            if goal.witnesses != Witnesses::First || counted.is_unique() || counted.found == 0 {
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
