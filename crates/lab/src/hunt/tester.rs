//! Questions about many sets of givens on one board, all within one budget.

use std::ops::ControlFlow;

use unica_model::puzzle::{Clock, Counter, Effort, Grid, Puzzle, Stop};
use unica_solve::engine::{End, Engine, Goal, NATIVE, Witnesses};

use super::cells::{Cells, filled, members, only, without};

pub struct Tester {
    /// The board gives the shape and the rules. Its own givens do not count.
    pub board: Puzzle,
    pub clock: Clock,
    engine: Box<dyn Engine>,
}

impl Tester {
    pub fn new(board: &Puzzle, clock: &Clock) -> Tester {
        Tester { board: board.clone(), clock: clock.clone(), engine: NATIVE.by_default() }
    }

    /// Tests all the grids in one batch, which for 9x9 is the bit-sliced search.
    pub fn are_unique(&self, grids: impl IntoIterator<Item = Grid>) -> Result<Vec<bool>, Stop> {
        let puzzles = Vec::from_iter(grids.into_iter().map(|grid| self.board.with_givens(grid)));
        let goal = Goal { limit: 2, witnesses: Witnesses::None };
        let answers = self.engine.answer(&Vec::from_iter(&puzzles), goal, &self.clock.remainder());
        answers.iter().map(|answer| stop_of(answer.end).map(|()| answer.is_unique())).collect()
    }

    /// Gives the first solutions, up to `limit`.
    pub fn solutions(&self, grid: &Grid, limit: usize) -> Result<Vec<Grid>, Stop> {
        Ok(self.search(grid, limit)?.0)
    }

    /// Counts the guesses that it takes to show that a puzzle is unique.
    pub fn guesses(&self, grid: &Grid) -> Result<u64, Stop> {
        Ok(self.search(grid, 2)?.1)
    }

    fn search(&self, grid: &Grid, limit: usize) -> Result<(Vec<Grid>, u64), Stop> {
        let (mut solutions, mut effort) = (Vec::with_capacity(limit), Effort::within(self.clock.clone()));
        let end =
            self.engine.enumerate(&self.board.with_givens(grid.clone()), &mut effort, &mut |solution| {
                solutions.push(solution);
                if solutions.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        stop_of(end).map(|()| (solutions, *effort.of(Counter::Nodes)))
    }

    /// Gives for each unique puzzle the givens that it can spare, one at a time.
    pub fn redundant(&self, grids: &[Grid]) -> Result<Vec<Cells>, Stop> {
        let mut all = Vec::with_capacity(grids.len());
        for some in grids.chunks(256) {
            let less_one =
                some.iter().flat_map(|grid| members(filled(grid)).map(|cell| without(grid, only(cell))));
            let mut answers = self.are_unique(less_one)?.into_iter();
            for grid in some {
                all.push(members(filled(grid)).filter(|_| answers.next() == Some(true)).map(only).sum());
            }
        }
        Ok(all)
    }

    /// Replaces each puzzle that is not minimal by minimal ones: one for each given that it can spare.
    pub fn minimised(&self, mut grids: Vec<Grid>) -> Result<Vec<Grid>, Stop> {
        let (mut minimal, mut width) = (Vec::new(), usize::MAX);
        while !grids.is_empty() {
            let (redundant, mut smaller) = (self.redundant(&grids)?, Vec::new());
            for (grid, spare) in grids.into_iter().zip(redundant) {
                smaller.extend(members(spare).take(width).map(|cell| without(&grid, only(cell))));
                minimal.extend((spare == 0).then_some(grid));
            }
            // All the ways down would be too many for a grid that is nearly full.
            (grids, width) = (smaller, 1);
        }
        Ok(minimal)
    }
}

fn stop_of(end: End) -> Result<(), Stop> {
    if let End::Stopped(stop) = end { Err(stop) } else { Ok(()) }
}
