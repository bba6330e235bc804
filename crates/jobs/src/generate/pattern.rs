//! Puzzles whose givens are exactly some chosen cells.
//!
//! Those cells of a random grid are seldom a unique puzzle. So one given at a time is redrawn, the
//! more likely to a value the fewer solutions that leaves.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use unica_model::puzzle::{Cell, Edit, Grid, Puzzle, Stop};
use unica_solve::engine::native::suits_vectors;
use unica_solve::engine::{End, Witnesses};

use super::oracle::Oracle;

const REDRAWS_FOR_EACH_GIVEN: usize = 200;
/// Counts stop at the first limit on vectors, and at the second elsewhere.
const LIMITS: [u64; 2] = [50_000, 500];
/// A value that leaves so many times the solutions is too unlikely to count them out.
const WORST_RATIO: u64 = 8;

/// Finds a unique puzzle with its solution, unless this search fails.
pub(super) fn search(
    board: &Puzzle,
    grid: &Grid,
    pattern: &[Cell],
    oracle: &Oracle,
    rng: &mut impl Rng,
) -> Result<Option<(Puzzle, Grid)>, Stop> {
    let mut puzzle =
        board.edited(&pattern.iter().map(|&cell| Edit { cell, content: grid[cell] }).collect::<Vec<_>>());
    let most = LIMITS[usize::from(!suits_vectors(board))];
    let mut solutions = if oracle.answer(&puzzle, 2, Witnesses::None)?.is_unique() { 1 } else { most };
    for _ in 0..REDRAWS_FOR_EACH_GIVEN * pattern.len() {
        let Some(&cell) = pattern.choose(rng).filter(|_| solutions > 1) else { break };
        let values = puzzle.edited(&[Edit { cell, content: None }]).unseen(cell);
        let trials: Vec<Puzzle> =
            values.iter().map(|value| puzzle.edited(&[cell.holding(value).into()])).collect();
        let limit = most.min(WORST_RATIO * solutions);
        let mut total = 0.0;
        for (answer, trial) in oracle.answers(&trials, limit, Witnesses::None)?.into_iter().zip(trials) {
            let count = if answer.end == End::Exhausted { answer.found } else { limit };
            let chance = 1.0 / (count * count * count) as f64;
            if answer.found > 0 {
                total += chance;
                if solutions > 1 && (count == 1 || rng.random::<f64>() * total < chance) {
                    (puzzle, solutions) = (trial, count);
                }
            }
        }
    }
    let mut answer = oracle.answer(&puzzle, 2, Witnesses::Any)?;
    Ok(answer.is_unique().then(|| answer.witnesses.pop()).flatten().map(|solution| (puzzle, solution)))
}
