//! Minimum remaining values: fill the safe cells, then branch on a cell with the fewest candidates.

use unica_model::puzzle::{Counter, Effort, Puzzle};

use super::board::Board;
use super::{End, Engine, Searched, Visitor, end_of, show};

pub(super) struct FewestCandidates;

impl Engine for FewestCandidates {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        Board::new(puzzle).map_or(End::Exhausted, |board| end_of(search(board, effort, visit)))
    }
}

fn search(mut board: Board, effort: &mut Effort, visit: Visitor) -> Searched {
    effort.visit_node()?;
    loop {
        *effort.of(Counter::Passes) += 1;
        match board.sweep() {
            Ok(true) => {}
            Ok(false) => break,
            Err(_) => return Ok(()),
        }
    }
    let Some(cell) = board.empty_cells().min_by_key(|&cell| board.candidates(cell).len()) else {
        return show(visit, board.grid);
    };
    board.candidates(cell).iter().try_for_each(|value| {
        *effort.of(Counter::Guesses) += 1;
        let mut branch = board.clone();
        branch.place(cell.holding(value));
        search(branch, effort, visit)
    })
}
