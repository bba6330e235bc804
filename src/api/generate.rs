//! Random puzzles.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use super::{Refusal, named};
use crate::analysis::generate::{self, Method, Request, Shortfall, Symmetry};
use crate::logic::Level;
use crate::puzzle::{Budget, Grid, Puzzle, Stop};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// Makes random puzzles with exactly one solution: the same that `unica generate` makes from the same
/// seed and options. Without options they are minimal 9x9 puzzles, made top down.
///
/// ```
/// let generator = unica::Generator::new(1).with_symmetry("central")?.with_givens(28..=30);
/// let made = generator.generate(3)?;
/// assert!(made.iter().all(|one| one.puzzle.is_solved_by(&one.solution)));
/// assert!(generator.with_givens(16..=16).generate(1).is_err());
/// # Ok::<(), unica::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    request: Request,
    budget: Budget,
    threads: NonZeroUsize,
}

/// A puzzle that was made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// It is unique.
    pub puzzle: Puzzle,
    /// Its one solution.
    pub solution: Grid,
    /// The tries that it took.
    pub attempts: u64,
    /// Under `controlled-bias`, the weight that takes the bias out of a mean.
    pub weight: Option<f64>,
}

impl Generator {
    /// The same seed gives the same puzzles, on any machine and any number of threads.
    pub fn new(seed: u64) -> Generator {
        let budget = Budget::default().with_timeout(DEFAULT_TIMEOUT);
        Generator { request: Request { seed, ..Request::default() }, budget, threads: NonZeroUsize::MIN }
    }

    fn asking(mut self, change: impl FnOnce(&mut Request)) -> Generator {
        change(&mut self.request);
        self
    }

    /// Takes the shape and the rules of `board`, without its givens.
    pub fn like(self, board: &Puzzle) -> Generator {
        self.asking(|request| request.board = board.clone())
    }

    /// Gives each puzzle random killer cages of up to so many cells.
    pub fn with_cages(self, largest: usize) -> Generator {
        self.asking(|request| request.cages = Some(largest))
    }

    /// Gives each puzzle random regions in place of the boxes.
    pub fn jigsaw(self) -> Generator {
        self.asking(|request| request.is_jigsaw = true)
    }

    /// Sets the method: `top-down`, `bottom-up` or `controlled-bias`.
    pub fn with_method(self, name: &str) -> Result<Generator, Refusal> {
        let method = named("method", name, &Method::ALL, Method::name)?;
        Ok(self.asking(|request| request.method = method))
    }

    /// Sets the symmetry of the givens: `none`, `central`, `mirror`, `diagonal` or `quarter-turn`.
    pub fn with_symmetry(self, name: &str) -> Result<Generator, Refusal> {
        let symmetry = named("symmetry", name, &Symmetry::ALL, Symmetry::name)?;
        Ok(self.asking(|request| request.symmetry = symmetry))
    }

    /// Keeps the number of givens within `range`.
    pub fn with_givens(self, range: RangeInclusive<usize>) -> Generator {
        self.asking(|request| request.givens = Some(range))
    }

    /// Whether every single given must be needed, or one must not be.
    pub fn minimal(self, is_minimal: bool) -> Generator {
        self.asking(|request| request.is_minimal = Some(is_minimal))
    }

    /// The Sudoku Explainer rating, with at most one decimal at either end.
    pub fn with_ser(self, range: RangeInclusive<f64>) -> Result<Generator, Refusal> {
        let [low, high] = [range.start(), range.end()].map(|end| end.to_string().parse().map_err(Refusal));
        let range = low?..=high?;
        Ok(self.asking(|request| request.difficulty.ser = Some(range)))
    }

    /// The weakest level of rules that solves it: `naked-singles`, `singles`, `virtual` or `basic`.
    pub fn with_level(self, name: &str) -> Result<Generator, Refusal> {
        let level = named("level", name, &Level::ALL, Level::name)?;
        Ok(self.asking(|request| request.difficulty.level = Some(level)))
    }

    /// A technique that must be needed, by its name in an [`Explanation`](crate::Explanation).
    pub fn needing(self, technique: &str) -> Result<Generator, Refusal> {
        let technique = technique.parse().map_err(Refusal)?;
        Ok(self.asking(|request| request.difficulty.technique = Some(technique)))
    }

    /// Limits the wait for each puzzle, in place of a minute. Without a limit, a request that nothing
    /// meets may never end.
    pub fn with_budget(self, budget: Budget) -> Generator {
        Generator { budget, ..self }
    }

    /// Sets the number of threads; the default is one.
    pub fn with_threads(self, threads: NonZeroUsize) -> Generator {
        Generator { threads, ..self }
    }

    /// So many different puzzles.
    pub fn generate(&self, count: usize) -> Result<Vec<Generated>, Refusal> {
        let mut made = Vec::new();
        let keep = |some| {
            made.extend(some);
            Ok::<(), Infallible>(())
        };
        let Ok(tally) = self.prepared()?.run(count as u64, self.threads, |one| self.described(one), keep);
        match tally.shortfall {
            None => Ok(made),
            Some(Shortfall::Stopped(stop)) => Err(stopped(stop)),
            Some(Shortfall::OnlyRepeats(_)) => {
                Err(Refusal(format!("only {} different puzzles came, and then only repeats", made.len())))
            }
        }
    }

    /// A stretch of the endless series that [`Generator::generate`] goes through from 0, dropping
    /// repeats. Each puzzle depends on its number alone, so machines can share the work.
    pub fn numbered(&self, numbers: Range<u64>) -> Result<Vec<Generated>, Refusal> {
        let made = self.prepared()?.puzzles(numbers).into_iter();
        made.map(|one| one.map(|one| self.described(one)).map_err(stopped)).collect()
    }

    fn prepared(&self) -> Result<generate::Generator, Refusal> {
        let Request { givens, difficulty, .. } = &self.request;
        if givens.iter().any(|range| range.is_empty()) || difficulty.ser.iter().any(|range| range.is_empty())
        {
            return Err(Refusal::new("the lower end of a range comes first"));
        }
        generate::Generator::new(self.request.clone(), self.budget.clone()).map_err(Refusal::new)
    }

    fn described(
        &self,
        generate::Generated { puzzle, solution, attempts, .. }: generate::Generated,
    ) -> Generated {
        let is_weighted = self.request.method == Method::ControlledBias;
        let weight = is_weighted.then(|| generate::weight(puzzle.givens().filled(), puzzle.shape()));
        Generated { puzzle, solution, attempts, weight }
    }
}

fn stopped(stop: Stop) -> Refusal {
    Refusal(format!("the search for a puzzle {stop}; the request may be impossible"))
}
