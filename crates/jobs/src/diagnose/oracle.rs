//! Questions about the puzzles near one, all within one budget.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use unica_model::puzzle::{Budget, Clock, Edit, Effort, Grid, Puzzle, Stop, Values};
use unica_solve::engine::{Answer, End, Engine, Goal, Witnesses};

use crate::count::Count;

/// Why a diagnosis is not complete.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Incomplete {
    #[error("the diagnosis {0}")]
    Stopped(#[from] Stop),
    #[error("{0}")]
    Dispute(String),
}

pub(super) struct Oracle<'a> {
    searcher: &'a dyn Engine,
    confirmer: &'a dyn Engine,
    pub clock: Clock,
}

impl<'a> Oracle<'a> {
    pub fn new(searcher: &'a dyn Engine, confirmer: &'a dyn Engine, budget: &Budget) -> Oracle<'a> {
        Oracle { searcher, confirmer, clock: budget.start() }
    }

    fn ask(&self, engine: &dyn Engine, puzzles: &[Puzzle], goal: Goal) -> Result<Vec<Answer>, Stop> {
        let answers = engine.answer(&puzzles.iter().collect::<Vec<_>>(), goal, &self.clock.remainder());
        let complete =
            |answer: Answer| if let End::Stopped(stop) = answer.end { Err(stop) } else { Ok(answer) };
        answers.into_iter().map(complete).collect()
    }

    pub fn count(&self, puzzle: &Puzzle, limit: NonZeroU64) -> Count {
        let goal = Goal { limit: limit.get(), witnesses: Witnesses::None };
        let answer = self.searcher.answer(&[puzzle], goal, &self.clock.remainder()).swap_remove(0);
        Count::new(answer.found, answer.end)
    }

    /// Each puzzle's number of solutions, up to `limit`.
    pub fn counts(&self, puzzles: &[Puzzle], limit: u64) -> Result<Vec<u64>, Stop> {
        let answers = self.ask(self.searcher, puzzles, Goal { limit, witnesses: Witnesses::None })?;
        Ok(answers.iter().map(|answer| answer.found).collect())
    }

    /// The first solutions, up to `limit`.
    pub fn solutions(&self, puzzle: &Puzzle, limit: usize) -> Result<Vec<Grid>, Stop> {
        let mut solutions = Vec::new();
        let end = self.searcher.enumerate(puzzle, &mut Effort::within(self.clock.clone()), &mut |solution| {
            solutions.push(solution);
            if solutions.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if let End::Stopped(stop) = end { Err(stop) } else { Ok(solutions) }
    }

    /// Keeps those of `trials` that make `puzzle` unique.
    pub fn mending<T: AsRef<[Edit]>>(
        &self,
        puzzle: &Puzzle,
        trials: impl Iterator<Item = T>,
    ) -> Result<Vec<T>, Incomplete> {
        let (trials, edited): (Vec<T>, Vec<Puzzle>) = trials
            .map(|trial| (puzzle.edited(trial.as_ref()), trial))
            .filter_map(|(edited, trial)| may_be_unique(&edited).then_some((trial, edited)))
            .unzip();
        let counted = trials.into_iter().zip(self.counts(&edited, 2)?);
        let mending: Vec<T> = counted.filter(|&(_, count)| count == 1).map(|(trial, _)| trial).collect();
        mending.iter().try_for_each(|trial| self.confirm_unique(puzzle.edited(trial.as_ref())))?;
        Ok(mending)
    }

    /// Confirms that `core` has no solution, and that each of the `smaller` puzzles has one.
    pub fn confirm_minimal(
        &self,
        core: &Puzzle,
        smaller: impl Iterator<Item = Puzzle>,
    ) -> Result<(), Incomplete> {
        match self.counts(&[core.clone()].into_iter().chain(smaller).collect::<Vec<_>>(), 1)?[..] {
            [0, ref smaller @ ..] if !smaller.contains(&0) => Ok(()),
            _ => Err(Incomplete::Dispute(format!(
                "the engines disagree on whether {} is a minimal core",
                core.givens()
            ))),
        }
    }

    pub fn confirm_unique(&self, puzzle: Puzzle) -> Result<(), Incomplete> {
        let puzzles = [puzzle];
        match self.ask(self.confirmer, &puzzles, Goal { limit: 2, witnesses: Witnesses::None })?[0].found {
            1 => Ok(()),
            _ => Err(Incomplete::Dispute(format!(
                "the engines disagree on whether {} is unique",
                puzzles[0].givens()
            ))),
        }
    }
}

/// Two values that are never given can change places in any solution.
fn may_be_unique(puzzle: &Puzzle) -> bool {
    let given: Values = puzzle.givens().placements().map(|given| given.value).collect();
    !puzzle.is_plain() || given.len() + 1 >= puzzle.shape().size()
}
