//! Deduction without guessing. It calls no solver.
//!
//! A technique looks at the [`Candidates`] and reports a [`Step`]; [`deduce`] applies it. Every step
//! holds in every solution, so a grid that the rules solve is unique and one that they refute has
//! no solution. The techniques only ever remove candidates and stay true as others do, so where a
//! level ends does not depend on the order of its steps.

pub mod berthier;
mod candidates;
mod contradiction;
mod fitting;
pub mod human;
mod locked;
mod refutation;
pub mod ser;
mod singles;
mod step;
mod subsets;

use unica_model::puzzle::{Clock, Grid, PerCell, Puzzle, Stop, Values};

pub use candidates::Candidates;
pub(crate) use contradiction::Contradiction;
use fitting::{Part, QUICK};
pub use refutation::refute;
pub(crate) use step::Pattern;
pub use step::Step;

/// A set of techniques. Each level contains the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    NakedSingles,
    Singles,
    Virtual,
    Basic,
}

impl Level {
    pub const ALL: [Level; 4] = [Level::NakedSingles, Level::Singles, Level::Virtual, Level::Basic];

    pub fn name(self) -> &'static str {
        match self {
            Level::NakedSingles => "naked-singles",
            Level::Singles => "singles",
            Level::Virtual => "virtual",
            Level::Basic => "basic",
        }
    }
}

type Technique = for<'a> fn(&Candidates<'a>) -> Option<Step<'a>>;

/// The techniques are in order of level, so that a level is reached only when those before it are stuck.
const TECHNIQUES: [(Level, Technique); 10] = [
    (Level::NakedSingles, singles::naked),
    (Level::Singles, singles::hidden),
    (Level::Virtual, locked::claiming),
    (Level::Virtual, subsets::naked::<2, 2>),
    (Level::Virtual, subsets::naked::<3, 2>),
    (Level::Basic, locked::pointing),
    (Level::Basic, subsets::hidden::<2, 4>),
    (Level::Basic, subsets::hidden::<3, 4>),
    (Level::Basic, subsets::naked::<4, 4>),
    (Level::Basic, subsets::hidden::<4, 5>),
];

/// How far the rules got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The rules solve the puzzle, and this is the weakest level that is enough.
    Solved(Level),
    Stuck,
    /// The rules reach a contradiction, which this text describes.
    Refuted(String),
}

impl Outcome {
    pub fn name(&self) -> &'static str {
        match self {
            Outcome::Solved(_) => "solved",
            Outcome::Stuck => "stuck",
            Outcome::Refuted(_) => "refuted",
        }
    }
}

/// All that the rules can tell about a puzzle.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub outcome: Outcome,
    /// The givens and the values placed.
    pub partial: Grid,
    candidates: PerCell<Values>,
}

impl Deduction {
    /// The number of cells left with more than one candidate.
    pub fn open_cells(&self) -> usize {
        self.candidates.iter().filter(|candidates| candidates.has_several()).count()
    }

    /// Whether `solution` uses only candidates that the rules left.
    pub fn admits(&self, solution: &Grid) -> bool {
        solution.placements().all(|placement| self.candidates[placement.cell].contains(placement.value))
    }
}

/// Applies the simplest technique that finds something, until none does. What fits a rule belongs to every level.
pub fn deduce(puzzle: &Puzzle, clock: &Clock) -> Result<Deduction, Stop> {
    let mut candidates = Candidates::new(puzzle);
    let (mut hardest, parts) = (Level::NakedSingles, Part::all(puzzle));
    // A part is looked at again only when the number of its candidates has changed.
    let mut counts = vec![usize::MAX; parts.len()];
    let outcome = 'steps: loop {
        clock.check()?;
        candidates.place_naked_singles();
        if let Some(contradiction) = Contradiction::all(&candidates).next() {
            break Outcome::Refuted(contradiction.describe(puzzle.shape()));
        }
        let mut has_narrowed = false;
        for (part, count) in parts.iter().zip(&mut counts) {
            let now = part.cells.iter().map(|&cell| candidates.of(cell).len()).sum();
            if std::mem::replace(count, now) != now {
                clock.check()?;
                let excluded = part.excluded(puzzle.shape(), |cell| candidates.of(cell), QUICK);
                excluded.iter().for_each(|&gone| candidates.remove(gone));
                has_narrowed |= !excluded.is_empty();
                if part.cells.iter().any(|&cell| candidates.of(cell).is_empty()) {
                    break 'steps Outcome::Refuted(format!(
                        "{} cannot be kept",
                        part.describe(puzzle.shape())
                    ));
                }
            }
        }
        if has_narrowed {
            continue;
        } else if candidates.is_complete() {
            break Outcome::Solved(hardest);
        }
        let Some((level, step)) = simplest_step(&candidates) else {
            break Outcome::Stuck;
        };
        hardest = hardest.max(level);
        candidates.apply(&step);
    };
    let (partial, candidates) = candidates.into_parts();
    Ok(Deduction { outcome, partial, candidates })
}

fn simplest_step<'a>(candidates: &Candidates<'a>) -> Option<(Level, Step<'a>)> {
    TECHNIQUES.iter().find_map(|&(level, technique)| Some((level, technique(candidates)?)))
}

#[cfg(test)]
mod tests;
