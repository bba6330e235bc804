//! Counting and listing solutions with one engine.

pub mod estimate;
pub mod job;
mod split;

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use unica_model::Refusal;
use unica_model::puzzle::{Budget, Effort, Grid, Puzzle, Status, Stop};
use unica_model::words::counted;
use unica_solve::engine::{AUTO, Answer, End, Engine, Family, Goal, Listing, Settings, Witnesses};

use crate::engines::{UnknownEngine, build, engine_named};
use crate::job::ShortWay;
use crate::options::OneEngine;
use crate::reconcile::status_of;

/// Counts and lists solutions. The default uses native search, or SAT where that is lost.
///
/// ```
/// let empty_4x4 = "................".parse()?;
/// let count = unica::Solver::default().count(&empty_4x4, None);
/// assert_eq!((count.solutions, count.exact), (288, true));
/// # Ok::<(), unica::ParseError>(())
/// ```
pub struct Solver {
    engine: Box<dyn Engine>,
    budget: Budget,
    /// Other engines are left to count a whole puzzle by their own method.
    can_split: bool,
}

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number found.
    pub solutions: u64,
    /// Whether there are no more solutions. If not, the count reached its limit or was stopped.
    pub exact: bool,
    /// Why the engine gave up, if it did.
    pub stopped: Option<Stop>,
}

impl Count {
    pub(crate) fn exactly(solutions: u64) -> Count {
        Count::new(solutions, End::Exhausted)
    }

    pub(crate) fn new(solutions: u64, end: End) -> Count {
        let stopped = if let End::Stopped(stop) = end { Some(stop) } else { None };
        Count { solutions, exact: end == End::Exhausted, stopped }
    }

    #[doc(hidden)]
    pub fn status(&self, puzzle: &Puzzle) -> Status {
        status_of(puzzle, self.solutions, self.exact)
    }

    pub(crate) fn in_words(&self, engine: &str) -> String {
        let solutions = counted(self.solutions, "solution");
        match self.stopped {
            Some(stop) => format!("at least {solutions}; {engine} {stop}"),
            None if self.exact => solutions,
            None => format!("at least {solutions}; the limit was reached"),
        }
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver { engine: AUTO.by_default(), budget: Budget::default(), can_split: true }
    }
}

impl Solver {
    #[doc(hidden)]
    pub fn new(engine: Listing, settings: &Settings) -> Result<Solver, UnknownEngine> {
        Ok(Solver {
            engine: build(engine, settings)?,
            budget: Budget::default(),
            can_split: engine.family == Family::Batch,
        })
    }

    #[doc(hidden)]
    pub fn of(options: &OneEngine) -> Result<Solver, Refusal> {
        Ok(Solver::new(options.engine, &options.tuning.settings()?)?)
    }

    /// A solver with the engine of this name, such as `sat`, `dlx` or `bdd`.
    pub fn with_engine(name: &str) -> Result<Solver, UnknownEngine> {
        Solver::new(engine_named(name)?, &Settings::default())
    }

    /// Limits the work on each puzzle.
    pub fn with_budget(self, budget: Budget) -> Solver {
        Solver { budget, ..self }
    }

    /// Counts the solutions of one puzzle, up to `limit` if there is one. Called within a rayon pool,
    /// the native engine shares a large count among its threads.
    pub fn count(&self, puzzle: &Puzzle, limit: Option<NonZeroU64>) -> Count {
        let counted = |goal| self.engine.decide(puzzle, goal, &mut Effort::within(self.budget.start()));
        self.complete(puzzle, counted(self.first_goal(limit)), limit)
    }

    /// Counts the solutions of each puzzle, in order.
    pub fn count_all<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        limit: Option<NonZeroU64>,
    ) -> Vec<Count> {
        let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
        let answers = self.engine.answer(&puzzles, self.first_goal(limit), &self.budget);
        puzzles
            .into_iter()
            .zip(answers)
            .map(|(puzzle, answer)| self.complete(puzzle, answer, limit))
            .collect()
    }

    pub(crate) fn short_way(
        &self,
        limit: Option<NonZeroU64>,
    ) -> Option<ShortWay<impl Fn(&Puzzle, Answer) -> Count>> {
        let conclude = move |puzzle: &Puzzle, answer| self.complete(puzzle, answer, limit);
        let (simd, goal) = (self.engine.vector_path()?, self.first_goal(limit));
        Some(ShortWay { simd, goal, budget: self.budget.clone(), conclude })
    }

    /// Gives the goal of the first count. Where a large count would be split, that only finds it to be large.
    fn first_goal(&self, limit: Option<NonZeroU64>) -> Goal {
        let limit = limit.map_or(u64::MAX, NonZeroU64::get);
        let is_split = self.can_split && limit > 10 * split::LARGE && split::has_helpers();
        Goal { limit: if is_split { split::LARGE } else { limit }, witnesses: Witnesses::None }
    }

    fn complete(&self, puzzle: &Puzzle, mut answer: Answer, limit: Option<NonZeroU64>) -> Count {
        let limit = limit.map_or(u64::MAX, NonZeroU64::get);
        if answer.end == End::Limit && answer.found < limit {
            answer = split::count(&*self.engine, puzzle, limit, &self.budget.start());
        }
        Count::new(answer.found, answer.end)
    }

    /// Shows `visit` each solution once, in a fixed order, until it breaks off.
    /// Each is checked against the rules first.
    pub fn enumerate(&self, puzzle: &Puzzle, mut visit: impl FnMut(&Grid) -> ControlFlow<()>) -> Count {
        let (mut found, mut is_faulty) = (0, false);
        let end = self.engine.enumerate(puzzle, &mut Effort::within(self.budget.start()), &mut |solution| {
            is_faulty = !puzzle.is_solved_by(&solution);
            if is_faulty {
                return ControlFlow::Break(());
            }
            found += 1;
            visit(&solution)
        });
        Count::new(found, if is_faulty { End::Stopped(Stop::Faulty) } else { end })
    }
}
