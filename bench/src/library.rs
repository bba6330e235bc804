//! One puzzle at a time, through the two libraries.

use std::io::{BufWriter, Write};
use std::num::NonZeroU64;

use sudoku::Sudoku;
use unica::{Puzzle, Solver};

use crate::Outcome;
use crate::race::{Contestant, Corpus, best_times, print_header, print_row};

pub fn parse(grid: &str) -> Outcome<Sudoku> {
    Ok(Sudoku::from_str_line(grid).map_err(|error| format!("{grid}: {error}"))?)
}

pub fn by_crate(sudoku: &Sudoku, is_counted: bool) -> u64 {
    sudoku.solutions_count_up_to(if is_counted { usize::MAX } else { 2 }) as u64
}

pub fn as_peer(is_counted: bool, file: &str) -> Outcome<()> {
    let mut output = BufWriter::new(std::io::stdout().lock());
    writeln!(output, "{}", if is_counted { "solutions" } else { "status" })?;
    for grid in std::fs::read_to_string(file)?.lines() {
        match by_crate(&parse(grid)?, is_counted) {
            count if is_counted => writeln!(output, "{count}")?,
            count => {
                output.write_all(["inconsistent\n", "unique\n", "multiple\n"][count as usize].as_bytes())?
            }
        }
    }
    Ok(output.flush()?)
}

pub fn race(corpora: &[Corpus], rounds: usize) -> Outcome<()> {
    print_header("One puzzle at a time", &["`sudoku`, µs", "`Solver::count`"].map(String::from));
    let solver = Solver::default();
    for corpus in corpora {
        let grids = corpus.lasting(0.1)?;
        let theirs: Vec<Sudoku> = grids.iter().map(|grid| parse(grid)).collect::<Outcome<_>>()?;
        let ours: Vec<Puzzle> = grids.iter().map(|grid| grid.parse()).collect::<Result<_, _>>()?;
        let limit = NonZeroU64::new(2).filter(|_| !corpus.is_counted());
        let contestants: [Contestant<Vec<u64>>; 2] = [
            Box::new(|| Ok(theirs.iter().map(|sudoku| by_crate(sudoku, corpus.is_counted())).collect())),
            Box::new(|| Ok(ours.iter().map(|puzzle| solver.count(puzzle, limit).solutions).collect())),
        ];
        print_row(corpus, grids.len(), &best_times(corpus, &contestants, rounds)?);
    }
    Ok(())
}
