//! The engine that suits a puzzle: native search, unless a short trial shows that it is lost.
//!
//! Search without learning is the faster by far on 9x9 grids and on most with sums, and can be a
//! hundred times slower on large grids. The trial counts nodes, so the choice is the same everywhere.

use std::time::Duration;

use unica_model::puzzle::{Counter, Effort, Puzzle, Stop};

use super::native::{Simd, suits_vectors};
use super::{Answer, End, Engine, Goal, Visitor, Witnesses};

pub(super) struct Auto {
    pub native: Box<dyn Engine>,
    pub sat: Box<dyn Engine>,
}

/// Returns the node limit of a trial, which is at least enough to fill an empty grid. Rules get far more, since the
/// search applies them faster than the SAT solver does, and knows sums that the solver must learn.
fn trial_nodes(puzzle: &Puzzle) -> u64 {
    let has_sums = puzzle.constraints().any(|rule| rule.equation().is_some());
    if has_sums || puzzle.has_rules() && puzzle.shape().size() <= 9 {
        1_000_000
    } else {
        2 * puzzle.shape().cell_count().max(1000) as u64
    }
}

impl Auto {
    /// Searches for up to two solutions. Returns `None` if the search reaches the trial's node limit.
    fn trial(&self, puzzle: &Puzzle, witnesses: Witnesses, effort: &mut Effort) -> Option<Answer> {
        let own =
            &mut Effort { most_nodes: Some(trial_nodes(puzzle)), ..Effort::within(effort.clock.clone()) };
        let answer = self.native.decide(puzzle, Goal { limit: 2, witnesses }, own);
        // SAT may never be needed.
        effort.add_encoding_time(Duration::ZERO);
        for counter in [Counter::Nodes, Counter::Guesses] {
            *effort.of(counter) += *own.of(counter);
        }
        Some(answer).filter(|answer| answer.end != Stop::NodeLimit.into())
    }
}

impl Engine for Auto {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        let is_searched = suits_vectors(puzzle) || self.trial(puzzle, Witnesses::None, effort).is_some();
        if is_searched { &self.native } else { &self.sat }.enumerate(puzzle, effort, visit)
    }

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        if suits_vectors(puzzle) {
            return self.native.decide(puzzle, goal, effort);
        }
        match self.trial(puzzle, goal.witnesses, effort) {
            Some(answer) if goal.limit == 2 || answer.found < goal.limit.min(2) => answer,
            Some(_) => self.native.decide(puzzle, goal, effort),
            None => self.sat.decide(puzzle, goal, effort),
        }
    }

    fn vector_path(&self) -> Option<Simd> {
        self.native.vector_path()
    }
}
