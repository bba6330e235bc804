//! Puzzles in memory, through the two libraries.

use std::io::{BufWriter, Write};
use std::num::NonZeroU64;

use sudoku::Sudoku;
use unica::{Puzzle, Solver};

use crate::Outcome;
use crate::race::{Contestant, Corpus, best_times, print_header, print_row};

const BATCH_SIZES: [usize; 3] = [16, 256, 4096];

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
        write_count(&mut output, by_crate(&parse(grid)?, is_counted), is_counted)?;
    }
    Ok(output.flush()?)
}

/// Writes a count, or the status that it means.
pub fn write_count(output: &mut impl Write, count: u64, is_counted: bool) -> std::io::Result<()> {
    if is_counted {
        writeln!(output, "{count}")
    } else {
        output.write_all(["inconsistent\n", "unique\n", "multiple\n"][count as usize].as_bytes())
    }
}

pub fn race(corpora: &[Corpus], rounds: usize) -> Outcome<()> {
    let mut columns = vec!["`sudoku`, µs".to_owned(), "one at a time".to_owned()];
    columns.extend(BATCH_SIZES.map(|size| format!("{size} at a time")));
    print_header("Through the library", &columns);
    let solver = Solver::default();
    for corpus in corpora {
        let grids = corpus.lasting(0.4)?;
        let theirs: Vec<Sudoku> = grids.iter().map(|grid| parse(grid)).collect::<Outcome<_>>()?;
        let ours: Vec<Puzzle> = grids.iter().map(|grid| grid.parse()).collect::<Result<_, _>>()?;
        let limit = NonZeroU64::new(2).filter(|_| !corpus.is_counted());
        let mut contestants: Vec<Contestant<Vec<u64>>> = vec![
            Box::new(|| Ok(theirs.iter().map(|sudoku| by_crate(sudoku, corpus.is_counted())).collect())),
            Box::new(|| Ok(ours.iter().map(|puzzle| solver.count(puzzle, limit).solutions).collect())),
        ];
        for size in BATCH_SIZES {
            let (ours, solver) = (&ours, &solver);
            let counts = move || ours.chunks(size).flat_map(move |some| solver.count_all(some, limit));
            contestants.push(Box::new(move || Ok(counts().map(|count| count.solutions).collect())));
        }
        print_row(corpus, grids.len(), &best_times(corpus, &contestants, rounds)?);
    }
    Ok(())
}
