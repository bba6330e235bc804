//! Sweeps the grid, filling each cell that has one candidate, until a sweep fills nothing.

use unica_model::puzzle::{Counter, Effort, Puzzle, Stop};

use super::board::Board;
use super::{Answer, End, Engine, Goal, Remark, Visitor, enumerate_by_deciding};

pub(super) struct SafeCells;

impl Engine for SafeCells {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        enumerate_by_deciding(self, puzzle, effort, visit)
    }

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        let Some(mut board) = Board::new(puzzle) else { return Answer::new(0, End::Exhausted) };
        while board.empty_cells().next().is_some() {
            *effort.of(Counter::Passes) += 1;
            match effort.clock.check().map(|()| board.sweep()) {
                Ok(Ok(true)) => {}
                Ok(Ok(false)) => {
                    return Answer::new(0, Stop::Stalled.into()).with(Remark::Partial(board.grid));
                }
                Ok(Err(cell)) => {
                    let cause = format!("no value is left for {}", puzzle.shape().cell_name(cell));
                    return Answer::new(0, End::Exhausted).with(Remark::Cause(cause));
                }
                Err(stop) => return Answer::new(0, stop.into()),
            }
        }
        Answer::deduced(&board.grid, goal)
    }
}
