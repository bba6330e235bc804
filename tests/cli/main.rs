//! The command-line contract, tested on the binary.

mod audit;
mod bundles;
mod canon;
mod census;
mod check;
mod claims;
mod describe;
mod design;
mod diagnose;
mod engines;
mod exchange;
mod experiment_folders;
mod experiments;
mod explain;
mod faults;
mod formats;
mod front_ends;
mod generate;
mod help;
mod hint;
mod hunts;
mod outputs;
mod proofs;
mod races;
mod rate;
mod redraw;
mod resume;
mod round_trips;
mod score;
#[cfg(feature = "web")]
mod serve;
mod shards;
mod sheets;
mod short_way;
mod signals;
mod solving;
mod typed_rows;
mod variants;

use std::collections::HashMap;
use std::path::Path;
use std::process::Output;

use assert_cmd::Command;

const EASTER_MONSTER: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
const SKY_ONE: &str = "5.6.2.9.3..8...5...........6..285..9...9.3...8..761..4...........4...3..2.1.5.6.7";
const SMALL: &str = "1.....1..3.....2";
const SMALL_SOLVED: &str = "1423321423414132";
const SAMPLE: &str = "samples/puzzles.txt";

type Row = HashMap<String, String>;

struct Finished {
    exit: i32,
    stdout: String,
    stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Finished {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let finished = Finished {
            exit: as_a_shell_reports(output.status),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert!(!finished.stderr.contains("panicked"), "{}", finished.stderr);
        finished
    }
}

fn as_a_shell_reports(status: std::process::ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap()
}

impl Finished {
    fn rows(&self) -> Vec<Row> {
        csv::Reader::from_reader(self.stdout.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    fn column(&self, name: &str) -> Vec<String> {
        self.rows().iter().map(|row| row[name].clone()).collect()
    }

    /// The output with its lines joined, so that a sentence is found wherever it was wrapped.
    fn prose(&self) -> String {
        Vec::from_iter(self.stdout.split_whitespace()).join(" ")
    }

    #[track_caller]
    fn assert_says(&self, sentence: &str) {
        assert!(self.prose().contains(sentence), "{}{}", self.stdout, self.stderr);
    }

    /// The cells of the drawing of a grid with boxes.
    fn drawn(&self) -> String {
        let rows = self.stdout.lines().filter(|line| line.starts_with('│'));
        rows.flat_map(str::chars).filter(|&own| own == '.' || own.is_ascii_alphanumeric()).collect()
    }

    /// Runs each command that the output suggests, as a shell would.
    fn follow(&self) -> Vec<Finished> {
        let lines = self.stdout.lines().filter_map(|line| line.strip_prefix("  unica "));
        let run = |words: Vec<String>| unica(&Vec::from_iter(words.iter().map(String::as_str)));
        lines.map(|line| run(shell_words::split(line).unwrap())).collect()
    }

    #[track_caller]
    fn assert_fails(&self, exit: i32, message: &str) {
        assert!(self.exit == exit && self.stderr.contains(message), "exit {}: {}", self.exit, self.stderr);
    }
}

fn command(args: &[&str]) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_unica"));
    command.args(args).current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

fn unica(args: &[&str]) -> Finished {
    unica_reading("", args)
}

fn unica_reading(input: &str, args: &[&str]) -> Finished {
    Command::from_std(command(args)).write_stdin(input).output().unwrap().into()
}

/// A temporary folder whose paths are strings, as arguments are.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        Path::new(&self.path(name)).exists()
    }
}
