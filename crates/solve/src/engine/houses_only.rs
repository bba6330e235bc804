//! Keeps a method that knows only houses and candidates away from puzzles with other rules.

use unica_model::puzzle::{Effort, Puzzle, Stop};

use super::{Answer, End, Engine, Goal, Visitor};

pub(super) struct HousesOnly<E>(pub E);

impl<E: Engine> Engine for HousesOnly<E> {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        if puzzle.has_rules() { Stop::Unsupported.into() } else { self.0.enumerate(puzzle, effort, visit) }
    }

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        if puzzle.has_rules() {
            Answer::new(0, Stop::Unsupported.into())
        } else {
            self.0.decide(puzzle, goal, effort)
        }
    }
}
