//! Berthier's controlled-bias generator.
//!
//! An attempt puts the cells of a full grid in random order, and succeeds if some first few of them
//! are a minimal puzzle. Each set of n cells comes first with the chance 1 / C(cells, n), so the bias
//! is known exactly. Nearly all attempts fail, and nearly all of those are seen to without a search:
//! the cells miss an unavoidable set until one of them already follows from the others.

use std::sync::Arc;

use itertools::Itertools;
use rand::Rng;
use unica_model::puzzle::{Cell, Grid, Puzzle, Shape, Stop};
use unica_solve::engine::Witnesses;

use super::dig::are_minimal;
use super::oracle::Oracle;
use super::shortcuts::{Cells, Masks, Shortcuts, members, only};

/// This many attempts pay for the grid, yet are so few that one in a hundred 9x9 grids gives a puzzle.
const ATTEMPTS_ON_A_CLASSIC_GRID: u64 = 2048;
/// The limit is that of the published generator. Fewer than one minimal 9x9 puzzle in a million has more givens.
pub(super) const MOST_CLASSIC_GIVENS: usize = 32;
/// The product of this many numbers up to 128 fits 64 bits.
const DRAWS_IN_A_WORD: usize = 8;

/// On small shapes attempts often succeed, and taking a grid's first success would favour poor grids.
pub fn attempts_on_a_grid(shape: &Shape) -> u64 {
    if shape.cell_count() >= 81 { ATTEMPTS_ON_A_CLASSIC_GRID } else { 1 }
}

/// Counts the sets of `givens` cells that the shape has.
pub fn sets_of(givens: usize, shape: &Shape) -> f64 {
    (0..givens).map(|taken| (shape.cell_count() - taken) as f64 / (taken + 1) as f64).product()
}

/// Gives the weight that makes up for the bias. It is 1 for 26 givens of 81, and for that share of other shapes.
pub fn weight(givens: usize, shape: &Shape) -> f64 {
    sets_of(givens, shape) / sets_of(shape.cell_count() * 26 / 81, shape)
}

/// Puts random cells in the first `count` places, each choice exactly uniform. One random word serves
/// for several, as in Brackett-Rozinsky and Lemire's batched shuffle.
#[inline]
fn shuffle_first(count: usize, cells: &mut [Cell], rng: &mut impl Rng) {
    for start in (0..count).step_by(DRAWS_IN_A_WORD) {
        let places = start..count.min(start + DRAWS_IN_A_WORD);
        loop {
            let (mut word, mut outcomes) = (rng.next_u64(), 1_u64);
            for place in places.clone() {
                let choices = (cells.len() - place) as u64;
                let product = u128::from(word) * u128::from(choices);
                cells.swap(place, place + (product >> 64) as usize);
                (word, outcomes) = (product as u64, outcomes * choices);
            }
            if word >= outcomes || word >= outcomes.wrapping_neg() % outcomes {
                break;
            }
        }
    }
}

/// Makes all of a grid's attempts. Returns the successes, each with its attempt's number from 1.
pub(super) fn successes(
    board: &Puzzle,
    solution: &Grid,
    masks: Option<&Arc<Masks>>,
    oracle: &Oracle,
    rng: &mut impl Rng,
) -> Result<Vec<(u64, Puzzle)>, Stop> {
    let shape = board.shape();
    let shortcuts =
        Shortcuts::new(board, solution, masks).ok_or(Stop::Unsupported)?.with_sets(board, solution);
    let keeping = |cells: &[Cell]| {
        let mut givens = Grid::empty(shape);
        cells.iter().for_each(|&cell| givens[cell] = solution[cell]);
        board.with_givens(givens)
    };
    let hopefuls = hopefuls(shape, solution, &shortcuts, rng);
    let longest: Vec<Puzzle> = hopefuls.iter().map(|(_, cells)| keeping(cells)).collect();
    let mut successes = Vec::new();
    for ((attempt, mut cells), answer) in
        hopefuls.into_iter().zip(oracle.answers(&longest, 2, Witnesses::None)?)
    {
        if answer.is_unique() {
            while let Some((_, fewer)) = cells.split_last()
                && oracle.answer(&keeping(fewer), 2, Witnesses::None)?.is_unique()
            {
                cells.pop();
            }
            successes.push((attempt, keeping(&cells)));
        }
    }
    let mut verdicts =
        are_minimal(successes.iter().map(|(_, puzzle)| (puzzle, solution)), masks, oracle)?.into_iter();
    successes.retain(|_| verdicts.next() == Some(Some(true)));
    Ok(successes)
}

/// The attempts that the shortcuts do not rule out, each with the most cells that it could keep.
fn hopefuls(
    shape: &Shape,
    solution: &Grid,
    shortcuts: &Shortcuts,
    rng: &mut impl Rng,
) -> Vec<(u64, Vec<Cell>)> {
    // Each cell gets a bit for each of the smallest unavoidable sets that it is in.
    let (mut hits, mut all) = ([0_u128; Cells::BITS as usize], 0);
    let smallest = shortcuts.unavoidable.iter().sorted_by_key(|set| set.count_ones());
    for (bit, &set) in (0..u128::BITS).zip(smallest) {
        members(set).for_each(|cell| hits[cell.index()] |= 1 << bit);
        all |= 1 << bit;
    }
    let hit = |sets: u128, cell: &Cell| sets | hits[cell.index() % hits.len()];
    let has_spare = |cells: &[Cell]| {
        let givens = cells.iter().fold(0, |set, &cell| set | only(cell));
        cells.iter().any(|&cell| solution[cell].is_some_and(|value| shortcuts.follows(cell, value, givens)))
    };
    let most = if shape.is_classic() { MOST_CLASSIC_GIVENS } else { shape.cell_count() };
    let (mut order, mut hopefuls) = (shape.cells().collect_vec(), Vec::new());
    for attempt in 1..=attempts_on_a_grid(shape) {
        shuffle_first(most, &mut order, rng);
        if order[..most].iter().fold(0, hit) != all {
            continue;
        }
        let (mut fewest, mut sets) = (0, 0);
        while sets != all {
            (sets, fewest) = (hit(sets, &order[fewest]), fewest + 1);
        }
        let longest = (fewest..=most).take_while(|&count| !has_spare(&order[..count])).last();
        hopefuls.extend(longest.map(|count| (attempt, order[..count].to_vec())));
    }
    hopefuls
}
