//! An outside Sudoku solver. It gets a grid on one line, and prints solutions in any layout of text.

use std::collections::HashSet;
use std::io::Cursor;

use unica_model::format::read::{InputFormat, Options, Reader};
use unica_model::puzzle::{Effort, Grid, Puzzle, Stop};

use super::{Answer, End, Engine, Goal, Searched, Visitor, end_of, show};
use crate::program::Program;

pub struct OutsideSolver {
    /// The solver's command, in which `{puzzle}` stands for the grid and `{limit}` for the number of
    /// solutions wanted.
    pub program: Program,
    /// Whether the solver prints all solutions up to the limit, and not only the first.
    pub lists_all: bool,
}

impl OutsideSolver {
    fn list(&self, puzzle: &Puzzle, limit: u64, effort: &mut Effort, visit: Visitor) -> Searched {
        if !puzzle.is_bare() {
            return Err(Stop::Unsupported.into());
        }
        let line = puzzle.givens().to_string();
        let values = [("{puzzle}", &*line), ("{limit}", &*limit.min(i32::MAX as u64).to_string())];
        let finished = self.program.run(format!("{line}\n").as_bytes(), &values, effort)?;
        if !finished.status.success() {
            return Err(effort
                .fail(
                    format!("{} ended with {} {}", self.program.name(), finished.status, finished.complaint)
                        .trim_end(),
                )
                .into());
        }
        let mut seen = HashSet::new();
        for solution in full_grids(finished.output().to_vec(), puzzle) {
            if !puzzle.is_solved_by(&solution) {
                return Err(Stop::Faulty.into());
            } else if seen.insert(solution.clone()) {
                show(visit, solution)?;
            }
        }
        if self.lists_all || seen.is_empty() { Ok(()) } else { Err(Stop::Stalled.into()) }
    }
}

/// Picks the full grids out of `output`, since many solvers print the puzzle and some remarks as well.
fn full_grids(output: Vec<u8>, puzzle: &Puzzle) -> Vec<Grid> {
    let options =
        Options { format: Some(InputFormat::Text), boxes: puzzle.shape().boxes(), ..Options::default() };
    let (mut records, mut grids) = (Vec::new(), Vec::new());
    if let Ok(mut reader) = Reader::open("", Box::new(Cursor::new(output)), &options.into()) {
        while reader.read_into(&mut records, 1024).unwrap_or(false) {}
    }
    for record in &records {
        grids.extend(record.puzzle.iter().map(|puzzle| puzzle.givens().clone()));
        if let Some(unica_model::puzzle::Claim::Grid(beside)) = &record.details().claim {
            grids.push(beside.clone());
        }
    }
    grids.retain(|grid| grid.filled() == puzzle.shape().cell_count());
    grids
}

impl Engine for OutsideSolver {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        end_of(self.list(puzzle, u64::MAX, effort, visit))
    }

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        Answer::gather(goal, |visit| end_of(self.list(puzzle, goal.limit, effort, visit)))
            .explained_by(effort)
    }
}
