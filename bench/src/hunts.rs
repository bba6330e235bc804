//! The hunts against their targets. Each is a process on one thread, and all that it prints must be unique.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::library::parse;
use crate::race::Corpus;
use crate::{AS_UNICA, Outcome};

/// No other grid is known to have as many puzzles with 17 givens. The forums call it "strangely familiar".
const RICHEST_GRID: &str =
    "639241785284765193517983624123857946796432851458619237342178569861594372975326418";
const ITS_PUZZLES: usize = 29;

/// Gives the seconds and the number of puzzles. The `sudoku` crate confirms each.
fn hunt(args: &[&str]) -> Outcome<(f64, usize)> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("hunt").args(args).args(["--threads", "1", "--quiet"]).env(AS_UNICA, "1");
    let started = Instant::now();
    let output = command.output()?;
    let seconds = started.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let text = String::from_utf8(output.stdout)?;
    let grids = Vec::from_iter(text.lines().filter_map(|line| line.get(..81)));
    for grid in &grids {
        if !parse(grid)?.is_uniquely_solvable() {
            return Err(format!("{command:?} printed {grid}, which is not unique").into());
        }
    }
    Ok((seconds, grids.len()))
}

fn print_row(task: &str, mut times: Vec<f64>, target: f64) {
    times.sort_by(f64::total_cmp);
    let (median, most) = (times[times.len() / 2], times[times.len() - 1]);
    println!("| {task} | {} | {median:.4} | {most:.4} | {target} | {:.1} |", times.len(), target / median);
}

/// Each round has its own `count` puzzles, spread over the corpus, and gives the mean time for one.
fn neighbours(corpus: &Corpus, distance: &str, count: usize, rounds: usize) -> Outcome<Vec<f64>> {
    let time = |round: usize| {
        let grids = corpus.grids.iter().step_by((corpus.grids.len() / (count * rounds)).max(1));
        let grids = Vec::from_iter(grids.skip(round).step_by(rounds).take(count).map(String::as_str));
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, grids.join("\n"))?;
        let name = file.path().to_string_lossy();
        Ok(hunt(&["neighbours", &name, "--off", distance, "--on", distance])?.0 / grids.len() as f64)
    };
    (0..rounds).map(time).collect()
}

pub fn measure(folder: &Path, rounds: usize) -> Outcome<()> {
    let corpora = Corpus::all(folder)?;
    let sparse =
        corpora.iter().find(|corpus| corpus.name == "17clue").ok_or("the folder has no 17clue.txt")?;
    println!(
        "| hunt | runs | median, s | slowest, s | target, s | times as fast |\n|---|--:|--:|--:|--:|--:|"
    );
    print_row("{-1+1} of a puzzle with 17 givens", neighbours(sparse, "1", 200, rounds)?, 0.01);
    print_row("{-2+2} of one", neighbours(sparse, "2", 1, rounds)?, 10.0);
    for (task, goal) in [
        ("from random puzzles to 18 givens", ["sparse", "--givens", "18"]),
        ("to 17 givens", ["sparse", "--givens", "17"]),
        ("to SER 10", ["hard", "--ser", "10"]),
    ] {
        let time = |seed: usize| {
            Ok(hunt(&[&goal[..], &["--time-limit", "600", "--seed", &seed.to_string()]].concat())?.0)
        };
        print_row(task, (1..=rounds).map(time).collect::<Outcome<_>>()?, 600.0);
    }
    let (seconds, found) = hunt(&["fewest", RICHEST_GRID, "--givens", "17"])?;
    if found != ITS_PUZZLES {
        return Err(
            format!("the grid has {ITS_PUZZLES} puzzles with 17 givens, and {found} were found").into()
        );
    }
    print_row("all 29 puzzles with 17 givens of one grid", vec![seconds], 3600.0);
    Ok(())
}
