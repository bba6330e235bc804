//! Races `auto` and the default check against the Interactive Sudoku Solver (ISS) on variant puzzles.
//!
//! Each reads the same ISS text and decides it within its own process, so no start-up is timed. In each round the
//! contestants take turns on a puzzle, and each keeps its best time, which lets Node's compiler warm up.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use unica::{Checker, Puzzle};

use crate::{AS_UNICA, Outcome};

/// A puzzle counts as slow if ISS or unica takes this many seconds.
const SLOW: f64 = 0.1;

struct Iss {
    node: Child,
    answers: BufReader<std::process::ChildStdout>,
}

impl Iss {
    fn start(checkout: &Path) -> Outcome<Iss> {
        let mut command = Command::new("node");
        command.args(["--input-type=module", "--eval", include_str!("../iss.js"), "iss.js"]).arg(checkout);
        let mut node = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("node: {error}"))?;
        Ok(Iss { answers: BufReader::new(node.stdout.take().ok_or("node has no output")?), node })
    }

    fn decide(&mut self, text: &str) -> Outcome<(String, f64)> {
        writeln!(self.node.stdin.as_mut().ok_or("node takes no input")?, "{text}")?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        let (status, seconds) =
            line.trim().split_once(' ').ok_or_else(|| format!("ISS gave no answer on {text}"))?;
        Ok((status.to_owned(), seconds.parse()?))
    }
}

pub fn race(puzzles: &Path, checkout: &Path, rounds: usize) -> Outcome<()> {
    let mut convert = Command::new(std::env::current_exe()?);
    let converted = convert
        .env(AS_UNICA, "")
        .args(["convert", "--format=iss"])
        .arg(puzzles)
        .stderr(Stdio::inherit())
        .output()?;
    if !converted.status.success() {
        return Err("not every puzzle can be written as ISS text".into());
    }
    let texts = String::from_utf8(converted.stdout)?;
    let (texts, mut iss) = (Vec::from_iter(texts.lines()), Iss::start(checkout)?);
    let checkers = [Checker::with_engines(&["auto"])?, Checker::default()];
    let mut best = vec![[f64::INFINITY; 3]; texts.len()];
    for round in 0..rounds {
        for (number, (text, best)) in (1..).zip(texts.iter().zip(&mut best)) {
            let (status, seconds) = iss.decide(text)?;
            best[0] = best[0].min(seconds);
            // A run of several seconds varies too little to be worth repeating.
            for (checker, best) in
                checkers.iter().zip(&mut best[1..]).filter(|(_, best)| round == 0 || **best < 3.0)
            {
                let started = Instant::now();
                let own = checker.check(&text.parse::<Puzzle>()?).status;
                *best = best.min(started.elapsed().as_secs_f64());
                if own.to_string().replace("contradictory", "inconsistent") != status {
                    return Err(format!("puzzle {number} is {own}, and {status} by ISS").into());
                }
            }
        }
    }
    drop(iss.node.stdin.take());
    iss.node.wait()?;
    print(&best);
    Ok(())
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

fn print(best: &[[f64; 3]]) {
    println!(
        "\n{} puzzles. A ratio is ISS's time over the contestant's. Slow ones take either over {SLOW} s.\n",
        best.len()
    );
    println!(
        "| | median, ms | total, s | longest, s | median ratio | slow | their median ratio | their worst ratio |"
    );
    println!("|---|{}", "---:|".repeat(7));
    for (place, name) in ["ISS", "`auto`", "default `check`"].into_iter().enumerate() {
        let (times, ratio) = (best.iter().map(|row| row[place]), |row: &[f64; 3]| row[0] / row[place]);
        let slow = (1..).zip(best).filter(|(_, row)| row[0].max(row[place]) > SLOW);
        let (number, worst) = slow
            .clone()
            .map(|(number, row)| (number, ratio(row)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((0, f64::NAN));
        println!(
            "| {name} | {:.2} | {:.1} | {:.1} | {:.1} | {} | {:.2} | {worst:.3} (puzzle {number}) |",
            1e3 * median(times.clone()),
            times.clone().sum::<f64>(),
            times.fold(0.0, f64::max),
            median(best.iter().map(ratio)),
            slow.clone().count(),
            median(slow.map(|(_, row)| ratio(row))),
        );
    }
}
