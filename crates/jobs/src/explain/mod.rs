//! The path that a player could take through a puzzle, one step at a time.
//!
//! The steps come from logic alone. The engines add what a player cannot see: whether the solution
//! is unique, whether a move was wrong, and when there is nothing left to deduce.

pub mod job;
mod moves;
pub mod path;
pub(crate) mod trace;

use std::num::NonZeroU64;

use unica_model::puzzle::{Budget, Puzzle, Status, Stop, Verdict};
use unica_model::words::counted;
use unica_solve::logic::human::{End, Hint, Knowledge, Repertoire, Stage, Technique, Walk};

pub(crate) use self::moves::Move;
use self::moves::Review;
use crate::check::Checker;
use crate::diagnose::{Aspect, Diagnoser};

/// Yields the steps in turn, each found only when it is asked for.
pub struct Explanation<'a> {
    /// The puzzle with the moves that were right.
    played: Puzzle,
    /// The verdict on the puzzle or, if that has several solutions, on `played`.
    pub verdict: Verdict,
    repertoire: &'a Repertoire,
    budget: Budget,
    walk: Walk<'a>,
    /// The step that takes the wrong moves back, until it has been yielded.
    correction: Option<Stage>,
    /// Whether the possible values are still to be worked out.
    may_learn: bool,
    end: Option<End>,
}

impl<'a> Explanation<'a> {
    /// Starts the path from where `moves` have led. `budget` holds for the verdict and the path together.
    pub fn new(
        puzzle: &'a Puzzle,
        moves: &[Move],
        repertoire: &'a Repertoire,
        budget: Budget,
    ) -> Explanation<'a> {
        // Two engines search, and they must leave time for the path.
        let checker = Checker::default().with_budget(budget.divided_by(3));
        let budget = budget.start().remainder();
        let mut report = checker.reports(&[puzzle]).swap_remove(0);
        let review = Review::of(puzzle, &report.verdict, moves, &budget);
        let end = review.as_ref().err().map(|&stop| End::Stopped(stop));
        let review = review.unwrap_or_else(|_| Review::none(puzzle));
        // Moves that choose among several solutions are as good as givens.
        let has_chosen = report.verdict.status == Status::Multiple && review.played != *puzzle;
        if has_chosen {
            report = checker.reports(&[&review.played]).swap_remove(0);
        }
        let knowledge = Knowledge::of(&report.verdict, if has_chosen { &review.played } else { puzzle });
        let mut walk = Walk::new(puzzle, knowledge, budget.start());
        walk.take(&review.right);
        Explanation {
            correction: review.correction(walk.candidates()),
            played: review.played,
            may_learn: report.verdict.status == Status::Multiple,
            verdict: report.verdict,
            repertoire,
            budget,
            walk,
            end,
        }
    }

    pub fn status(&self) -> Status {
        self.verdict.status
    }

    pub fn has_no_solution(&self) -> bool {
        matches!(self.status(), Status::Contradictory | Status::Inconsistent)
    }

    /// Says how the path ended, or gives `None` while there may be more steps.
    pub fn end(&self) -> Option<&End> {
        self.end.as_ref()
    }

    /// The grid as it stands before the next step.
    pub(crate) fn walk(&self) -> &Walk<'a> {
        &self.walk
    }

    fn look(&mut self) -> Result<(Technique, Hint), End> {
        // The possible values may take many solves, and the basic techniques do as well without.
        if self.may_learn {
            match self.walk.look(&self.repertoire.basics()) {
                Err(End::Stuck) => self.may_learn = false,
                other => return other,
            }
            let diagnoser = Diagnoser::new(&[Aspect::Possible], NonZeroU64::MIN, self.budget.clone());
            self.walk.knowledge.possible = diagnoser.diagnose(&self.played).possible;
        }
        self.walk.look(self.repertoire)
    }

    /// The grid as it stands, and what there is to say about it. Its `technique` is `solved`,
    /// `contradiction`, `ambiguous`, `stuck`, `stopped` or, before the end, `unfinished`.
    pub fn closing(&self) -> Stage {
        let candidates = self.walk.candidates();
        let open = counted((candidates.shape().cell_count() - candidates.placed().filled()) as u64, "cell");
        let solutions = match self.status() {
            Status::Unique => "The puzzle has one solution",
            Status::Multiple => "The puzzle has several solutions",
            Status::Contradictory | Status::Inconsistent => "The puzzle has no solution",
            _ => "It is not known whether the puzzle has a solution",
        };
        let (name, text) = match &self.end {
            Some(End::Broken(hint)) => return Stage::new("contradiction", (**hint).clone(), candidates),
            Some(End::Solved) => ("solved", "The puzzle is solved.".to_owned()),
            Some(End::Ambiguous) => (
                "ambiguous",
                format!(
                    "{solutions}, and each candidate that is left is in one of them. So logic ends here, with {open} open."
                ),
            ),
            Some(End::Stuck) if !self.repertoire.has_singles() => (
                "stuck",
                format!(
                    "{solutions}, but these techniques find nothing more. They do not include `singles`."
                ),
            ),
            Some(End::Stuck) => {
                ("stuck", format!("{solutions}, but these techniques find nothing more, with {open} open."))
            }
            Some(End::Stopped(stop)) => ("stopped", format!("The search {stop}, with {open} open.")),
            None if self.has_no_solution() => {
                let text = format!("{solutions}, so a value in it is wrong, and no hint would help.");
                return Stage::new("contradiction", Hint { text, ..Hint::default() }, candidates);
            }
            None => ("unfinished", format!("{solutions}. That leaves {open} open.")),
        };
        Stage::new(name, Hint { text, ..Hint::default() }, candidates)
    }

    /// The one step that a player should take now. A grid without a solution has none.
    pub fn hint(&mut self) -> Option<Stage> {
        if self.has_no_solution() {
            self.end = self.walk.end();
            return None;
        }
        self.next()
    }
}

impl Iterator for Explanation<'_> {
    type Item = Stage;

    fn next(&mut self) -> Option<Stage> {
        if self.correction.is_some() || self.end.is_some() {
            return self.correction.take();
        }
        let (technique, hint) = self.look().map_err(|end| self.end = Some(end)).ok()?;
        let stage = Stage::new(technique.name, hint, self.walk.candidates());
        self.walk.take(&stage.hint);
        Some(stage)
    }
}

/// Whether the puzzle is solved by `technique` and the simpler ones, and not by those alone. Its
/// solution is then unique.
pub fn needs(puzzle: &Puzzle, technique: Technique, budget: &Budget) -> Result<bool, Stop> {
    let checker = Checker::native();
    let (repertoire, clock) = (Repertoire::up_to(technique), budget.start());
    let verdict = checker.with_budget(clock.remainder()).check(puzzle);
    match verdict.status {
        Status::Unique => {}
        Status::Unknown => return clock.check().and(Err(Stop::Failed)),
        _ => return Ok(false),
    }
    let (mut walk, mut was_used) = (Walk::new(puzzle, Knowledge::of(&verdict, puzzle), clock), false);
    loop {
        match walk.look(&repertoire) {
            Ok((used, hint)) => {
                was_used |= used == technique;
                walk.take(&hint);
            }
            Err(End::Stopped(stop)) => return Err(stop),
            Err(end) => return Ok(was_used && end == End::Solved),
        }
    }
}

#[cfg(test)]
mod tests;
