//! The engines that only propagate on the formula. They show how much an encoding infers.

use unica_model::puzzle::{Effort, Puzzle, Stop};

use super::{Answer, End, Engine, Goal, Remark, Settings, Visitor, enumerate_by_deciding};
use crate::sat::{Encoding, Inference, Inferred, Strength};

pub(super) struct Inferring(Inference, Strength);

impl Inferring {
    pub fn boxed(settings: &Settings, strength: Strength) -> Box<dyn Engine> {
        // Reducing the formula would infer what some encodings cannot.
        let encoding = Encoding { recipe: settings.recipe.clone(), reduce: false };
        Box::new(Inferring(Inference::new(encoding), strength))
    }
}

impl Engine for Inferring {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        enumerate_by_deciding(self, puzzle, effort, visit)
    }

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        match self.0.infer(puzzle, self.1, &effort.clock) {
            Ok(Inferred::Refuted) => Answer::new(0, End::Exhausted),
            Ok(Inferred::Solved(solution)) => Answer::deduced(&solution, goal),
            Ok(Inferred::Narrowed(narrowed)) => {
                Answer::new(0, Stop::Stalled.into()).with(Remark::Partial(narrowed.givens().clone()))
            }
            Err(stop) => Answer::new(0, stop.into()),
        }
    }
}
