//! The rule solver as an engine. It can show that a puzzle has one solution or none, never more.

use super::{Answer, End, Engine, Goal, Visitor};
use crate::logic::{Outcome, deduce};
use crate::puzzle::{Budget, Clock, Puzzle, Stop};

pub(super) struct Rules;

impl Engine for Rules {
    fn enumerate(&self, puzzle: &Puzzle, clock: &Clock, visit: Visitor) -> End {
        let answer = by_rules(puzzle, Goal { limit: u64::MAX, witnesses: true }, clock);
        if answer.witnesses.into_iter().try_for_each(visit).is_break() { End::Limit } else { answer.end }
    }

    fn answer(&self, puzzles: &[&Puzzle], goal: Goal, budget: &Budget) -> Vec<Answer> {
        puzzles.iter().map(|puzzle| by_rules(puzzle, goal, &budget.start())).collect()
    }
}

fn by_rules(puzzle: &Puzzle, goal: Goal, clock: &Clock) -> Answer {
    let deduction = match deduce(puzzle, clock) {
        Ok(deduction) => deduction,
        Err(stop) => return Answer::new(0, End::Stopped(stop)),
    };
    let mut answer = match deduction.outcome {
        Outcome::Solved(_) if goal.limit == 1 => Answer::new(1, End::Limit),
        Outcome::Solved(_) => Answer::new(1, End::Exhausted),
        Outcome::Refuted(_) => Answer::new(0, End::Exhausted),
        Outcome::Stuck => Answer::new(0, End::Stopped(Stop::Stalled)),
    };
    if goal.witnesses && answer.found == 1 {
        answer.witnesses.push(deduction.partial.clone());
    }
    Answer { deduction: Some(Box::new(deduction)), ..answer }
}
