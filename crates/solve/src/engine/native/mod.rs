//! The native engine: vectors for [`classic`] puzzles, and a general [`search`] for the rest.

mod boxes;
mod classic;
mod domains;
mod filters;
mod impacts;
mod network;
mod propagation;
mod sampling;
mod search;
mod sliced;
mod vector;
mod weights;

use unica_model::puzzle::{Effort, Puzzle};

pub use self::classic::{Answers, Question};
pub use self::sampling::Sampler;
use self::search::Search;
pub use self::vector::Simd;
use super::{Answer, End, Engine, Goal, Visitor, visit_each};

pub struct Native(pub Simd);

/// Whether the puzzle is searched on vectors. Those decide it in microseconds, and gain much from batches.
#[inline]
pub fn suits_vectors(puzzle: &Puzzle) -> bool {
    Question::of(puzzle).is_some()
}

impl Engine for Native {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        if let Some(question) = Question::of(puzzle) {
            return question.enumerate(self.0, effort, visit);
        }
        let network = network::Network::of(puzzle);
        let mut search = Search::new(puzzle, &network);
        visit_each(|| search.next_solution(effort), visit)
    }

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        match Question::of(puzzle) {
            Some(question) => question.decide(self.0, goal, effort),
            None => Answer::gather(goal, |visit| self.enumerate(puzzle, effort, visit)),
        }
    }

    fn vector_path(&self) -> Option<Simd> {
        Some(self.0)
    }
}
