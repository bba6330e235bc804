//! Random full grids: exactly uniform for the 9x9 grid and for small ones, and else by search.

use std::ops::ControlFlow;

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use unica_model::puzzle::{Edit, Effort, Grid, Puzzle, Stop, Value};
use unica_model::symmetry::Transformation;
use unica_solve::engine::{End, Witnesses};

use super::bands::uniform_grid;
use super::oracle::Oracle;

const MOST_CELLS_LISTED: usize = 36;
/// A 6x6 grid has 39,168 solutions with its first row in order.
const MOST_LISTED: usize = 40_000;

pub(super) enum Grids {
    Classic,
    /// All the grids are listed or, for a plain puzzle, those whose first house is in order.
    Listed(Vec<Grid>),
    Searched,
}

impl Grids {
    /// `board` has no givens.
    pub fn of(board: &Puzzle, oracle: &Oracle) -> Result<Grids, Stop> {
        let shape = board.shape();
        if shape.is_classic() && board.is_plain() {
            return Ok(Grids::Classic);
        } else if shape.cell_count() > MOST_CELLS_LISTED {
            return Ok(Grids::Searched);
        }
        let in_order = shape.houses()[0].cells.iter().zip(shape.values().iter());
        let start: Vec<Edit> =
            in_order.filter(|_| board.is_plain()).map(|(cell, value)| cell.holding(value).into()).collect();
        let mut all = Vec::new();
        let end = oracle.engine.enumerate(
            &board.edited(&start),
            &mut Effort::within(oracle.clock.clone()),
            &mut |grid| {
                all.push(grid);
                if all.len() > MOST_LISTED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        // The grids are sorted, so that a seed gives the same one whichever order the engine finds them in.
        all.sort_unstable();
        match end {
            End::Exhausted => Ok(Grids::Listed(all)),
            End::Limit => Ok(Grids::Searched),
            End::Stopped(stop) => Err(stop),
        }
    }

    /// Draws a full grid. Returns `None` if there is none, or if the oracle finds the search for one too long.
    pub fn draw(&self, board: &Puzzle, oracle: &Oracle, rng: &mut impl Rng) -> Result<Option<Grid>, Stop> {
        let grid = match self {
            Grids::Classic => return Ok(Some(uniform_grid(rng))),
            Grids::Listed(all) => all.choose(rng).cloned(),
            Grids::Searched => searched(board, oracle, rng)?,
        };
        Ok(grid.map(|grid| shuffled(board, grid, rng)))
    }
}

/// Has the engine complete a few random givens. Where that fails, it tries again with half as many.
fn searched(board: &Puzzle, oracle: &Oracle, rng: &mut impl Rng) -> Result<Option<Grid>, Stop> {
    let shape = board.shape();
    let halving = std::iter::successors(Some(2 * shape.cell_count() / shape.size()), |&count| {
        (count > 0).then_some(count / 2)
    });
    for count in halving {
        let mut start = board.clone();
        for cell in shape.cells().sample(rng, count) {
            start = start.edited(&[Edit { cell, content: start.unseen(cell).iter().choose(rng) }]);
        }
        if let Some(grid) = oracle.patient().answer(&start, 1, Witnesses::First)?.witnesses.pop() {
            return Ok(Some(grid));
        }
    }
    Ok(None)
}

/// Shuffles the grid by as much of the symmetry as the board is known to have.
fn shuffled(board: &Puzzle, grid: Grid, rng: &mut impl Rng) -> Grid {
    if board.is_bare() {
        return Transformation::random(board.shape(), rng).of_grid(&grid);
    } else if !board.is_plain() {
        return grid;
    }
    let mut labels: Vec<Value> = board.shape().values().iter().collect();
    labels.shuffle(rng);
    grid.contents().iter().map(|content| content.map(|value| labels[value.index()])).collect()
}
