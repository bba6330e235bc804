//! The relatives of Sudoku: Latin, Sudoku, Graeco-Latin and magic squares.
//!
//! Each square is checked against its definition here, whatever made it.

pub mod command;
mod graeco;
mod group;
mod latin;
mod magic;
mod mate;
mod plan;
mod quasi_difference;
mod read;
mod square;
mod sudoku;

use rand::Rng;
use unica_model::puzzle::{BoxSize, Clock, Stop};

use super::census::{Census, CensusError};
pub(crate) use mate::SearchCounts;
pub(crate) use plan::{Labelled, Plan};
pub(crate) use square::Square;

const LARGEST_LATIN: usize = 100;
const LARGEST_MAGIC: usize = 1000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DesignError {
    #[error("the order must be from 1 to {0}")]
    Order(usize),
    #[error(
        "above order {}, a mate is found only for a group's table with a transversal in easy reach; \
         this square may or may not have one",
        mate::LARGEST_SEARCHED
    )]
    TooLargeToSearch,
    #[error("the search {0}")]
    Stopped(#[from] Stop),
    #[error(transparent)]
    Census(#[from] CensusError),
    #[error("the square that was made fails its check, which is a bug")]
    Faulty,
}

pub enum Finding<T> {
    Found(T),
    /// There is no such design, and the counts say what the exhaustive search went through.
    Impossible(SearchCounts),
}

pub(crate) fn latin_square(order: usize, rng: &mut impl Rng, clock: &Clock) -> Result<Square, DesignError> {
    check_order(order, LARGEST_LATIN)?;
    checked(latin::random(order, rng, clock)?, Square::is_latin)
}

pub(crate) fn sudoku_square(
    boxes: BoxSize,
    rng: &mut impl Rng,
    clock: &Clock,
) -> Result<Square, DesignError> {
    checked(sudoku::random(boxes, rng, clock)?, |square| square.is_sudoku(boxes))
}

/// Makes a magic square, or gives `None` if a census of all arrangements finds none. The symbols are the
/// numbers less one.
pub(crate) fn magic_square(order: usize, clock: &Clock) -> Result<Option<Square>, DesignError> {
    check_order(order, LARGEST_MAGIC)?;
    if order == 2 && Census::Magic(order).count(clock, &|_| {})?.bits() == 0 {
        return Ok(None);
    }
    checked(magic::square(order), Square::is_magic).map(Some)
}

/// A Latin square that is orthogonal to the given one.
pub(crate) fn orthogonal_mate(square: &Square, clock: &Clock) -> Result<Finding<Square>, DesignError> {
    let mut tally = SearchCounts::default();
    Ok(match mate::find(square, &mut tally, clock)? {
        Some(mate) => Finding::Found(checked(mate, |mate| mate.is_mate_of(square))?),
        None => Finding::Impossible(tally),
    })
}

/// Two orthogonal Latin squares, with their rows, columns and symbols in random order.
pub(crate) fn graeco_latin_square(
    order: usize,
    rng: &mut impl Rng,
    clock: &Clock,
) -> Result<Finding<[Square; 2]>, DesignError> {
    check_order(order, LARGEST_LATIN)?;
    Ok(match graeco::pair(order, rng, clock)? {
        Finding::Found(pair) => {
            let [rows, columns] = [(); 2].map(|()| square::shuffled_lines(order, 1, rng));
            let pair = pair.map(|square| square.rearranged(&rows, &columns, rng));
            Finding::Found(checked(pair, |[first, second]| first.is_mate_of(second))?)
        }
        impossible => impossible,
    })
}

fn check_order(order: usize, largest: usize) -> Result<(), DesignError> {
    if (1..=largest).contains(&order) { Ok(()) } else { Err(DesignError::Order(largest)) }
}

fn checked<T>(made: T, is_right: impl FnOnce(&T) -> bool) -> Result<T, DesignError> {
    if is_right(&made) { Ok(made) } else { Err(DesignError::Faulty) }
}

#[cfg(test)]
mod tests;
