//! Plain backtracking: the first empty cell, its values ascending, and back at a clash.

use unica_model::puzzle::{Cell, Counter, Effort, Puzzle};

use super::board::Board;
use super::{End, Engine, Searched, Visitor, end_of, show};

pub(super) struct Backtrack;

impl Engine for Backtrack {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        let Some(mut board) = Board::new(puzzle) else { return End::Exhausted };
        let empty: Vec<Cell> = board.empty_cells().collect();
        end_of(fill(&mut board, &empty, effort, visit))
    }
}

fn fill(board: &mut Board, empty: &[Cell], effort: &mut Effort, visit: Visitor) -> Searched {
    effort.visit_node()?;
    let Some((&cell, rest)) = empty.split_first() else { return show(visit, board.grid.clone()) };
    let candidates = board.candidates(cell);
    for value in candidates.iter() {
        *effort.of(Counter::Guesses) += u64::from(candidates.has_several());
        board.place(cell.holding(value));
        fill(board, rest, effort, visit)?;
        board.take_back(cell.holding(value));
    }
    Ok(())
}
