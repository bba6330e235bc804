//! File to file: each contestant is a process, timed by the wall clock from its start to its end.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::race::{Contestant, Corpus, best_times, print_header, print_row};
use crate::{AS_CRATE, AS_TDOKU, AS_UNICA, Outcome};

#[derive(Clone)]
enum Solver {
    Crate,
    /// The path is that of its shared library.
    Tdoku(PathBuf),
    Peer(PathBuf),
    Unica {
        engines: &'static str,
        threads: &'static str,
        simd: &'static str,
    },
}

type Named = (String, Solver);

fn unica(name: &str, engines: &'static str, threads: &'static str, simd: &'static str) -> Named {
    (name.to_owned(), Solver::Unica { engines, threads, simd })
}

fn peers(given: &[String]) -> Outcome<Vec<Named>> {
    let peer =
        |text: &String| text.split_once('=').map(|(name, path)| (name.to_owned(), Solver::Peer(path.into())));
    Ok(given.iter().map(peer).collect::<Option<_>>().ok_or("write a peer as NAME=PATH")?)
}

pub fn native(corpora: &[Corpus], tdoku: Option<&Path>, given: &[String], rounds: usize) -> Outcome<()> {
    let mut solvers = vec![("`sudoku`".to_owned(), Solver::Crate)];
    solvers.extend(tdoku.map(|library| ("tdoku".to_owned(), Solver::Tdoku(library.into()))));
    solvers.extend(peers(given)?);
    for simd in ["avx512", "avx2", "portable"] {
        if has_path(simd)? {
            solvers.push(unica(simd, "native", "1", simd));
        }
    }
    solvers.push(unica("two threads", "native", "2", "avx512"));
    let rows = race("File to file", &solvers, &corpora.iter().collect::<Vec<_>>(), 1.5, usize::MAX, rounds)?;
    if tdoku.is_some() {
        print_header("The same runs against tdoku", &columns(&solvers[1..]));
        for (corpus, (grids, times)) in corpora.iter().zip(rows) {
            print_row(corpus, grids, &times[1..]);
        }
    }
    Ok(())
}

/// A path that the processor lacks would fall back to the next, and be timed under the wrong name.
fn has_path(simd: &str) -> Outcome<bool> {
    let mut command = Command::new(std::env::current_exe()?);
    let version = command.arg("--version").envs([(AS_UNICA, "1"), ("UNICA_SIMD", simd)]).output()?;
    Ok(String::from_utf8(version.stdout)?.contains(simd))
}

fn columns(solvers: &[Named]) -> Vec<String> {
    let mut columns: Vec<String> = solvers.iter().map(|(name, _)| name.clone()).collect();
    columns[0] += ", µs";
    columns
}

pub fn sat(corpora: &[Corpus], given: &[String], rounds: usize) -> Outcome<()> {
    let mut solvers = vec![
        unica("`sat`", "sat", "1", "avx512"),
        unica("default `check`", "sat,native,rules", "1", "avx512"),
    ];
    solvers.extend(peers(given)?);
    let checked: Vec<&Corpus> = corpora.iter().filter(|corpus| !corpus.is_counted()).collect();
    race("The SAT engine", &solvers, &checked, 0.05, 2000, rounds).map(drop)
}

/// Prints a table, and returns the number of grids and the solvers' times for each corpus.
fn race(
    title: &str,
    solvers: &[Named],
    corpora: &[&Corpus],
    seconds: f64,
    most: usize,
    rounds: usize,
) -> Outcome<Vec<(usize, Vec<f64>)>> {
    print_header(title, &columns(solvers));
    let mut rows = Vec::new();
    for corpus in corpora {
        let mut grids = corpus.lasting(seconds)?;
        grids.truncate(most);
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, grids.join("\n") + "\n")?;
        let path = file.path().to_string_lossy();
        let contestants: Vec<Contestant<Answers>> =
            solvers.iter().map(|(_, solver)| Box::new(|| solver.run(corpus, &path)) as _).collect();
        let times = best_times(corpus, &contestants, rounds)?;
        print_row(corpus, grids.len(), &times);
        rows.push((grids.len(), times));
    }
    Ok(rows)
}

/// A solver's output. Other solvers do not tell a clash from any other way to have no solution.
struct Answers(String);

impl PartialEq for Answers {
    fn eq(&self, other: &Answers) -> bool {
        self.0.replace("contradictory", "inconsistent") == other.0.replace("contradictory", "inconsistent")
    }
}

impl Solver {
    fn run(&self, corpus: &Corpus, file: &str) -> Outcome<Answers> {
        let (task, option, column) = if corpus.is_counted() {
            ("count", "--engine", "solutions")
        } else {
            ("check", "--engines", "status")
        };
        let mut command =
            Command::new(if let Solver::Peer(path) = self { path.clone() } else { std::env::current_exe()? });
        match self {
            Solver::Crate => command.args([AS_CRATE, task, file]),
            Solver::Tdoku(library) => command.arg(AS_TDOKU).arg(library).args([task, file]),
            Solver::Peer(_) => command.args([task, file]),
            Solver::Unica { engines, threads, simd } => command
                .args([task, file, option, engines, "--columns", column, "--threads", threads, "--quiet"])
                .envs([(AS_UNICA, "1"), ("UNICA_SIMD", simd)]),
        };
        let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
        if !output.status.success() {
            return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
        }
        Ok(Answers(String::from_utf8(output.stdout)?))
    }
}
