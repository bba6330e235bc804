//! The rule solver as an engine. It can show that a puzzle has one solution or none, never more.

use unica_model::puzzle::{Effort, Puzzle, Stop};

use super::{Answer, End, Engine, Goal, Remark, Visitor, enumerate_by_deciding};
use crate::logic::{Outcome, deduce};

pub(super) struct Rules;

impl Engine for Rules {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        enumerate_by_deciding(self, puzzle, effort, visit)
    }

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        let deduction = match deduce(puzzle, &effort.clock) {
            Ok(deduction) => deduction,
            Err(stop) => return Answer::new(0, stop.into()),
        };
        let answer = match deduction.outcome {
            Outcome::Solved(_) => Answer::deduced(&deduction.partial, goal),
            Outcome::Refuted(_) => Answer::new(0, End::Exhausted),
            Outcome::Stuck => Answer::new(0, Stop::Stalled.into()),
        };
        answer.with(Remark::ByTheRules(deduction))
    }
}
