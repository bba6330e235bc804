//! How long a person waits for `unica diagnose` on one grid, beside `unica check` on the same grid.

use std::process::Command;
use std::time::{Duration, Instant};

const RUNS: usize = 21;
const GRIDS: [(&str, &str); 5] = [
    (
        "one digit miscopied",
        ".4....5...31.2...8....476...5.38...1.8..9..6.3...76.2...671....9...3.15...3....7.",
    ),
    ("Easter Monster", "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"),
    ("Sky One", "5.6.2.9.3..8...5...........6..285..9...9.3...8..761..4...........4...3..2.1.5.6.7"),
    (
        "Norvig's impossible grid",
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    ),
    ("empty grid", "................................................................................."),
];

/// From the start of the process to its end.
fn wait_for(command: &str, grid: &str) -> Duration {
    let started = Instant::now();
    let run = Command::new(env!("CARGO_BIN_EXE_unica")).args([command, grid]).output().expect("unica runs");
    assert!(run.status.success(), "{run:?}");
    started.elapsed()
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn main() {
    println!("| grid | `diagnose`, ms | times `check` |\n|---|---:|---:|");
    for (name, grid) in GRIDS {
        let (diagnose, check) =
            (0..RUNS).map(|_| (wait_for("diagnose", grid), wait_for("check", grid))).unzip();
        let (diagnose, check) = (median_ms(diagnose), median_ms(check));
        println!("| {name} | {diagnose:.0} | {:.1} |", diagnose / check);
    }
}
