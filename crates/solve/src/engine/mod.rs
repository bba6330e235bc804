//! Engines: independent ways to find out how many solutions a puzzle has.
//!
//! An engine works from the givens alone. To add one, implement [`Engine`] and list it in
//! [`ENGINES`]; the conformance suite then tests it.

mod answer;
mod auto;
mod backtrack;
pub mod bdd;
mod board;
mod brute;
mod colouring;
mod dlx;
mod houses_only;
mod inference;
mod listing;
mod mrv;
pub mod native;
mod origin;
pub mod outside;
pub mod prime;
mod rules;
mod safe_cells;
mod sat;

use std::ops::ControlFlow;

use unica_model::puzzle::{Budget, Effort, Grid, Puzzle, Stop};

pub use self::answer::{Answer, End, Goal, Remark, Witnesses};
pub use self::listing::{
    AUTO, DEFAULT_ENGINES, DIMACS, ENGINES, Family, Listing, NATIVE, RULES, SAT, Settings, Strategy,
};
use self::native::{Answers, Question, Simd};
pub use self::origin::Origin;

/// Takes solutions one at a time, and says whether to go on.
pub type Visitor<'a> = &'a mut dyn FnMut(Grid) -> ControlFlow<()>;

pub trait Engine: Send + Sync {
    /// Shows `visit` each solution once, in an order that depends on the puzzle alone.
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End;

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        Answer::gather(goal, |visit| self.enumerate(puzzle, effort, visit)).explained_by(effort)
    }

    /// The path of an engine whose answer to any [`Question`] is that of the native engine.
    fn vector_path(&self) -> Option<Simd> {
        None
    }

    /// Answers each puzzle. An answer is the same whatever else is in the batch.
    fn answer(&self, puzzles: &[&Puzzle], goal: Goal, budget: &Budget) -> Vec<Answer> {
        let alone = |puzzle: &Puzzle| self.decide(puzzle, goal, &mut Effort::within(budget.start()));
        let Some(simd) = self.vector_path() else { return puzzles.iter().copied().map(alone).collect() };
        let mut questions = Vec::with_capacity(puzzles.len());
        questions.extend(puzzles.iter().copied().filter_map(Question::of));
        let (answers, mut answered) = (Answers::to(simd, questions.iter().copied(), goal, budget), 0);
        let answer = |puzzle| match Question::of(puzzle) {
            Some(question) => {
                answered += 1;
                answers.get(answered - 1, question)
            }
            None => alone(puzzle),
        };
        puzzles.iter().copied().map(answer).collect()
    }
}

/// Feeds `visit` from `next`, which gives `None` when there are no more solutions.
fn visit_each(mut next: impl FnMut() -> Result<Option<Grid>, Stop>, visit: Visitor) -> End {
    loop {
        match next().map(|solution| solution.map(&mut *visit)) {
            Ok(Some(ControlFlow::Continue(()))) => {}
            Ok(Some(ControlFlow::Break(()))) => return End::Limit,
            Ok(None) => return End::Exhausted,
            Err(stop) => return End::Stopped(stop),
        }
    }
}

/// What a recursive search returns: it goes on unless it has ended early.
type Searched = Result<(), End>;

fn show(visit: Visitor, solution: Grid) -> Searched {
    visit(solution).continue_value().ok_or(End::Limit)
}

fn end_of(searched: Searched) -> End {
    searched.err().unwrap_or(End::Exhausted)
}

/// Implements [`Engine::enumerate`] for an engine that finds at most one solution, in [`Engine::decide`].
fn enumerate_by_deciding(engine: &impl Engine, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
    let answer = engine.decide(puzzle, Goal { limit: u64::MAX, witnesses: Witnesses::First }, effort);
    if answer.witnesses.into_iter().try_for_each(visit).is_break() { End::Limit } else { answer.end }
}

#[cfg(test)]
mod tests;
