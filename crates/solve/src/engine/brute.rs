//! Brute force: every filling of the empty cells, each tested only when it is finished.

use unica_model::puzzle::{Cell, Effort, Grid, Puzzle};

use super::{End, Engine, Searched, Visitor, end_of, show};

pub(super) struct Brute;

impl Engine for Brute {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        let empty: Vec<Cell> =
            puzzle.shape().cells().filter(|&cell| puzzle.givens()[cell].is_none()).collect();
        end_of(fill(puzzle, &mut puzzle.givens().clone(), &empty, effort, visit))
    }
}

fn fill(puzzle: &Puzzle, grid: &mut Grid, empty: &[Cell], effort: &mut Effort, visit: Visitor) -> Searched {
    let Some((&cell, rest)) = empty.split_first() else {
        effort.visit_node()?;
        return if puzzle.is_solved_by(grid) { show(visit, grid.clone()) } else { Ok(()) };
    };
    puzzle.shape().values().iter().try_for_each(|value| {
        grid[cell] = Some(value);
        fill(puzzle, grid, rest, effort, visit)
    })
}
