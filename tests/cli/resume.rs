#![cfg(unix)]

use std::io::Write;
use std::process::{Child, Stdio};

use super::*;

const CHECK: [&str; 4] = ["check", "--expect", "unique,unreadable", "-o"];

fn first_half() -> String {
    format!("{SKY_ONE}\nbad\n{EASTER_MONSTER}\n")
}

fn whole() -> String {
    first_half() + &format!("{EASTER_MONSTER}\n").repeat(5)
}

/// A run that has written the rows of the first half, and waits for more input.
fn halfway(scratch: &Scratch, name: &str, rows: usize) -> Child {
    let mut child = command(&[&CHECK[..], &[&scratch.path(name)]].concat())
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(first_half().as_bytes()).unwrap();
    let partial = format!("{name}.partial");
    while !scratch.has(&partial) || scratch.read(&partial).lines().count() < rows {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child
}

fn signal(mut child: Child, name: &str) -> Output {
    let _keeps_the_input_open = child.stdin.take();
    std::process::Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
    child.wait_with_output().unwrap()
}

fn resume(input: &str, scratch: &Scratch, name: &str) -> Finished {
    unica_reading(input, &[&CHECK[..], &[&scratch.path(name), "--resume", "--threads", "3"]].concat())
}

#[test]
fn an_interrupted_or_killed_run_goes_on_to_the_same_bytes() {
    for (name, rows, how) in [("out.csv", 4, "INT"), ("out.jsonl", 3, "KILL"), ("out.xlsx", 3, "INT")] {
        let scratch = Scratch::new();
        let bytes = || std::fs::read(scratch.path(name)).unwrap();
        let uninterrupted = resume(&whole(), &scratch, name);
        let expected = bytes();
        scratch.write(name, "earlier");

        let stopped = signal(halfway(&scratch, name, rows), how);
        if how == "INT" {
            Finished::from(stopped).assert_fails(130, "holds 3 finished records; add --resume");
        }
        assert_eq!(scratch.read(name), "earlier");
        let resumed = resume(&whole(), &scratch, name);
        assert_eq!((bytes(), resumed.exit), (expected, uninterrupted.exit));
        resumed.assert_fails(2, "8 puzzles: 6 unique, 1 multiple, 1 unreadable");
        resumed.assert_fails(2, "expected unique or unreadable, but found 1 multiple");
        assert_eq!(scratch.0.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn only_the_same_run_is_resumed_and_a_refusal_loses_nothing() {
    let scratch = Scratch::new();
    let running = halfway(&scratch, "out.csv", 4);
    resume(&whole(), &scratch, "out.csv").assert_fails(2, "another run is writing it");
    signal(running, "INT");
    let partial = scratch.read("out.csv.partial");

    resume(&whole().replacen('5', "7", 1), &scratch, "out.csv").assert_fails(2, "the input has changed");
    resume(SKY_ONE, &scratch, "out.csv").assert_fails(2, "the input has changed");
    unica_reading(&whole(), &["check", "--resume", "-o", &scratch.path("out.csv")])
        .assert_fails(2, "other arguments");
    assert_eq!(scratch.read("out.csv.partial"), partial);
    scratch.write("out.csv.partial", partial.replace("multiple", "unique!!"));
    resume(&whole(), &scratch, "out.csv").assert_fails(2, "the partial file has changed");
}

#[test]
fn a_source_that_breaks_off_leaves_only_a_partial_file() {
    let scratch = Scratch::new();
    let (report, list) = (scratch.write("out.csv", "earlier"), format!("[{0:?},\n{0:?}", EASTER_MONSTER));
    unica_reading(&list, &["count", "-o", &report]).assert_fails(2, "cannot read the rest of stdin");
    unica_reading("%PDF", &["count", "-o", &scratch.write("other.csv", "earlier")]).assert_fails(2, "PDF");
    assert_eq!([scratch.read("out.csv"), scratch.read("other.csv")], ["earlier"; 2]);
    assert_eq!(unica_reading(&format!("{list},{SKY_ONE:?}]"), &["count", "-o", &report, "--resume"]).exit, 0);
    assert_eq!(scratch.read("out.csv").lines().count(), 4);
}

#[test]
fn a_stored_partial_run_of_each_version_is_resumed() {
    for version in [1, 2] {
        let scratch = Scratch::new();
        for name in ["out.csv.partial", "out.csv.resume"] {
            scratch.write(name, std::fs::read(format!("tests/stored/resume-{version}/{name}")).unwrap());
        }
        let run = resume(&whole(), &scratch, "out.csv");
        assert!(
            !run.stderr.contains("line 2") && scratch.read("out.csv").lines().count() == 9,
            "{}",
            run.stderr
        );
    }
}

#[test]
fn prove_keeps_the_certificates_of_the_same_puzzles() {
    let scratch = Scratch::new();
    let folder = scratch.path("out");
    unica(&["prove", SMALL, "-o", &folder]);
    std::fs::create_dir(scratch.path("out/2.partial")).unwrap();
    unica(&["prove", SMALL, SKY_ONE, "-o", &folder, "--resume"]).assert_fails(0, "1 unique, 1 multiple");
    unica(&["prove", SKY_ONE, "-o", &folder, "--resume"]).assert_fails(2, "no certificate of this puzzle");
    assert_eq!(unica(&["verify", &folder]).column("status"), ["unique", "multiple"]);
}
