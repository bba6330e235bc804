//! The famous counts, each computed afresh. What would take too long is refused before any work.

mod bands;
mod classes;
pub mod command;
mod covers;
mod latin;
mod magic;
mod puzzles;

use num_bigint::BigUint;
use unica_model::puzzle::{BoxSize, Clock, Stop};

pub(crate) use puzzles::check_reach_of_puzzles;
pub use puzzles::puzzles;

const LARGEST_GRID: usize = 9;
const LARGEST_SEARCHED_GRID: usize = 6;
const LARGEST_LATIN: usize = 7;
const LARGEST_MAGIC: usize = 4;

/// What is to be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Census {
    Grids(BoxSize),
    /// Counts the grids that differ by more than a symmetry and a relabelling.
    Classes(BoxSize),
    /// Finds the fewest givens of a unique puzzle.
    FewestGivens(BoxSize),
    Latin(usize),
    /// Counts magic squares, with all their rotations and reflections.
    Magic(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CensusError {
    #[error("{asked} are beyond this census, which counts {limit}")]
    OutOfReach { asked: String, limit: String },
    #[error("the census {0}")]
    Stopped(#[from] Stop),
    #[error("Burnside's sum is not a multiple of the order of the group, which is a bug")]
    Indivisible,
}

/// A callback that any thread calls as each part of the work ends, with the number of parts.
pub type Progress<'a> = &'a (dyn Fn(usize) + Sync);

impl Census {
    pub fn check_reach(self) -> Result<(), CensusError> {
        let (asked, limit) = match self {
            Census::Grids(boxes) | Census::Classes(boxes) if boxes.size() > LARGEST_GRID => {
                (format!("grids with {boxes} boxes"), "those with 2x2, 2x3, 2x4 or 3x3".to_owned())
            }
            Census::FewestGivens(boxes) if boxes.size() > LARGEST_SEARCHED_GRID => {
                let limit = "those with 2x2 or 2x3; it searches a grid of each class, and 2x4 has 1,673,187";
                (format!("the fewest givens with {boxes} boxes"), limit.to_owned())
            }
            Census::Latin(order) if !(1..=LARGEST_LATIN).contains(&order) => {
                (format!("Latin squares of order {order}"), format!("orders 1 to {LARGEST_LATIN}"))
            }
            Census::Magic(order) if !(1..=LARGEST_MAGIC).contains(&order) => {
                (format!("magic squares of order {order}"), format!("orders 1 to {LARGEST_MAGIC}"))
            }
            _ => return Ok(()),
        };
        Err(CensusError::OutOfReach { asked, limit })
    }

    /// Called within a rayon pool, a count of classes shares its work among the threads.
    pub fn count(self, clock: &Clock, progress: Progress) -> Result<BigUint, CensusError> {
        self.check_reach()?;
        Ok(match self {
            Census::Grids(boxes) => bands::grids(boxes, clock)?,
            Census::Classes(boxes) => classes::count(boxes, clock, progress)?,
            Census::FewestGivens(boxes) => crate::hunt::fewest_givens(boxes, clock)?.into(),
            Census::Latin(order) => latin::squares(order, clock)?.into(),
            Census::Magic(order) => magic::squares(order, clock)?.into(),
        })
    }
}

fn factorial(number: usize) -> u64 {
    (1..=number as u64).product()
}

/// The bits that are set, each as a word of its own.
fn bits(mut word: u16) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let lowest = word & word.wrapping_neg();
        word ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[cfg(test)]
mod tests;
