//! Random puzzles.

use std::num::NonZeroUsize;
use std::ops::{Range, RangeInclusive};

use unica_jobs::generate::options::{Cages, Options, patient};
use unica_jobs::generate::{self, job};
use unica_jobs::options::{Common, Options as _, Settings, parse};

use crate::{Budget, Difficulty, Grid, Puzzle, Refusal};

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
    options: Options,
    like: Option<Puzzle>,
    budget: Budget,
    threads: NonZeroUsize,
}

/// A puzzle that was made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle, which is unique.
    pub puzzle: Puzzle,
    /// Its one solution.
    pub solution: Grid,
    /// The tries that it took.
    pub attempts: u64,
    /// Under `controlled-bias`, the weight that takes the bias out of a mean.
    pub weight: Option<f64>,
}

impl Generator {
    /// Makes a generator. The same seed gives the same puzzles, on any machine and any number of threads.
    pub fn new(seed: u64) -> Generator {
        let options = Settings::default().with("seed", seed).read().expect("only the seed is required");
        Generator { options, like: None, budget: patient(Budget::default()), threads: NonZeroUsize::MIN }
    }

    fn asking(mut self, change: impl FnOnce(&mut Options)) -> Generator {
        change(&mut self.options);
        self
    }

    /// Takes the shape and the rules of `board`, without its givens.
    pub fn like(self, board: &Puzzle) -> Generator {
        Generator { like: Some(board.clone()), ..self }
    }

    /// Gives each puzzle random killer cages of up to so many cells.
    pub fn with_cages(self, largest: usize) -> Generator {
        self.asking(|options| options.killer = Some(Cages(Some(largest))))
    }

    /// Gives each puzzle random regions in place of the boxes.
    pub fn jigsaw(self) -> Generator {
        self.asking(|options| options.jigsaw = true)
    }

    /// Sets the method: `top-down`, `bottom-up` or `controlled-bias`.
    pub fn with_method(self, name: &str) -> Result<Generator, Refusal> {
        let method = parse("method", name)?;
        Ok(self.asking(|options| options.method = method))
    }

    /// Sets the symmetry of the givens: `none`, `central`, `mirror`, `diagonal` or `quarter-turn`.
    pub fn with_symmetry(self, name: &str) -> Result<Generator, Refusal> {
        let symmetry = parse("symmetry", name)?;
        Ok(self.asking(|options| options.symmetry = symmetry))
    }

    /// Keeps the number of givens within `range`.
    pub fn with_givens(self, range: RangeInclusive<usize>) -> Generator {
        self.asking(|options| options.givens = Some(range))
    }

    /// Says whether every single given must be needed, or one must not be.
    pub fn minimal(self, is_minimal: bool) -> Generator {
        self.asking(|options| (options.minimal, options.not_minimal) = (is_minimal, !is_minimal))
    }

    /// Sets the difficulty in words, for any shape and rules. Off the classic grid, givens are added to a puzzle that
    /// is too hard, unless it must be [minimal](Generator::minimal).
    pub fn with_difficulty(self, difficulty: Difficulty) -> Generator {
        self.asking(|options| options.difficulty = Some(difficulty))
    }

    /// Keeps the Sudoku Explainer rating within `range`, which has at most one decimal at either end.
    pub fn with_ser(self, range: RangeInclusive<f64>) -> Result<Generator, Refusal> {
        let range = parse("ser", &format!("{}..{}", range.start(), range.end()))?;
        Ok(self.asking(|options| options.ser = Some(range)))
    }

    /// Sets the weakest level of rules that solves a puzzle: `naked-singles`, `singles`, `virtual` or `basic`.
    pub fn with_level(self, name: &str) -> Result<Generator, Refusal> {
        let level = parse("level", name)?;
        Ok(self.asking(|options| options.level = Some(level)))
    }

    /// Names a technique that must be needed, by its name in an [`Explanation`](crate::Explanation).
    pub fn needing(self, technique: &str) -> Result<Generator, Refusal> {
        let technique = parse("technique", technique)?;
        Ok(self.asking(|options| options.technique = Some(technique)))
    }

    /// Limits the wait for each puzzle; the default is a minute. Without a limit, a request that nothing meets
    /// may never end.
    pub fn with_budget(self, budget: Budget) -> Generator {
        Generator { budget, ..self }
    }

    /// Sets the number of threads; the default is one.
    pub fn with_threads(self, threads: NonZeroUsize) -> Generator {
        Generator { threads, ..self }
    }

    /// Makes this many different puzzles.
    pub fn generate(&self, count: usize) -> Result<Vec<Generated>, Refusal> {
        job::different(&self.prepared()?, count as u64, self.threads, |one| self.described(one))
    }

    /// Makes a stretch of the endless series that [`Generator::generate`] goes through from 0, dropping
    /// repeats. Each puzzle depends on its number alone, so machines can share the work.
    pub fn numbered(&self, numbers: Range<u64>) -> Result<Vec<Generated>, Refusal> {
        Ok(job::numbered(&self.prepared()?, numbers)?.into_iter().map(|one| self.described(one)).collect())
    }

    fn prepared(&self) -> Result<generate::Generator, Refusal> {
        generate::Generator::new(
            self.options.request(self.like.clone(), &Common::defaults())?,
            self.budget.clone(),
        )
    }

    fn described(&self, one: generate::Generated) -> Generated {
        let weight = self.options.method.weight_of(&one.puzzle);
        Generated { puzzle: one.puzzle, solution: one.solution, attempts: one.attempts, weight }
    }
}
