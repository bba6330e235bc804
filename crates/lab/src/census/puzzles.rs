//! Every 4x4 puzzle: each set of cells of each full grid.

use std::ops::ControlFlow;

use unica_jobs::count::Solver;
use unica_model::puzzle::{BoxSize, Clock, Grid, Puzzle, Shape};

use super::{CensusError, factorial};

/// The puzzles with one number of givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PuzzleCount {
    pub unique: u64,
    /// The puzzles from which no given can be taken.
    pub minimal: u64,
}

pub(crate) fn check_reach_of_puzzles(boxes: BoxSize) -> Result<(), CensusError> {
    if boxes.size() != 4 {
        let (asked, limit) = (format!("puzzles with {boxes} boxes"), "those with 2x2".to_owned());
        return Err(CensusError::OutOfReach { asked, limit });
    }
    Ok(())
}

/// Counts the puzzles with no givens, with one, and so on.
pub fn puzzles(boxes: BoxSize, clock: &Clock) -> Result<Vec<PuzzleCount>, CensusError> {
    check_reach_of_puzzles(boxes)?;
    let (shape, mut grids) = (Shape::with_boxes(boxes), Vec::<Grid>::new());
    let listed = Solver::default().enumerate(&Puzzle::empty(&shape), |grid| {
        grids.push(grid.clone());
        ControlFlow::Continue(())
    });
    listed.stopped.map_or(Ok(()), Err)?;

    let (cells, relabellings) = (shape.cell_count(), factorial(shape.size()));
    let mut counts = vec![PuzzleCount::default(); cells + 1];
    // A grid whose first row is in order stands for all its relabellings.
    for grid in grids.iter().filter(|grid| grid.contents()[..shape.size()].is_sorted()) {
        clock.check()?;
        // Givens are ambiguous just when they lie within the cells that some other grid has alike.
        let mut is_ambiguous = vec![false; 1 << cells];
        for other in grids.iter().filter(|&other| other != grid) {
            let differing: usize = grid.differences(other).map(|cell| 1 << cell.index()).sum();
            is_ambiguous[(1 << cells) - 1 - differing] = true;
        }
        let less_one = |givens: usize| {
            (0..cells).map(move |cell| givens & !(1 << cell)).filter(move |&less| less != givens)
        };
        for givens in (0..1 << cells).rev() {
            if is_ambiguous[givens] {
                less_one(givens).for_each(|less| is_ambiguous[less] = true);
            }
        }
        for givens in (0..1_usize << cells).filter(|&givens| !is_ambiguous[givens]) {
            let count = &mut counts[givens.count_ones() as usize];
            count.unique += relabellings;
            count.minimal += if less_one(givens).all(|less| is_ambiguous[less]) { relabellings } else { 0 };
        }
    }
    Ok(counts)
}
