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
    halfway_through(&CHECK, scratch, name, rows)
}

fn halfway_through(args: &[&str], scratch: &Scratch, name: &str, rows: usize) -> Child {
    let mut child = command(&[args, &[&scratch.path(name)]].concat())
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
    for (name, rows, how) in
        [("out.csv", 4, "INT"), ("out.jsonl", 3, "KILL"), ("out.xlsx", 3, "INT"), ("out.csv.gz", 4, "TERM")]
    {
        let scratch = Scratch::new();
        let bytes = || std::fs::read(scratch.path(name)).unwrap();
        let uninterrupted = resume(&whole(), &scratch, name);
        let expected = bytes();
        scratch.write(name, "earlier");

        let stopped = signal(halfway(&scratch, name, rows), how);
        if how == "INT" {
            Finished::from(stopped).assert_fails(130, "holds 3 finished records; the same command goes on");
        }
        assert_eq!(scratch.read(name), "earlier");
        let resumed = unica_reading(&whole(), &[&CHECK[..], &[&scratch.path(name), "--threads=3"]].concat());
        assert_eq!((bytes(), resumed.exit), (expected, uninterrupted.exit));
        resumed.assert_fails(2, "8 puzzles: 6 unique, 1 multiple, 1 unreadable");
        resumed.assert_fails(2, "expected unique or unreadable, but found 1 multiple");
        // A run that is killed within a second may have no checkpoint yet.
        if how != "KILL" {
            resumed.assert_fails(2, "goes on after 3 finished records");
        }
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
fn another_run_sets_the_finished_rows_aside_where_they_can_go_on() {
    let (scratch, other_input) = (Scratch::new(), format!("{SMALL}\n"));
    let out = scratch.path("out.csv");
    for (number, command) in [(1, &["count", "-o"][..]), (2, &CHECK)] {
        signal(halfway(&scratch, "out.csv", 4), "INT");
        let (rows, aside) = (scratch.read("out.csv.partial"), format!("unfinished-{number}-out.csv.partial"));
        unica(&[command, &[&out, &scratch.write("in.txt", &other_input)]].concat()).assert_fails(0, &aside);
        assert_eq!((scratch.read(&aside), scratch.read("out.csv").lines().count()), (rows, 2));
    }
    resume(&whole(), &scratch, "unfinished-1-out.csv").assert_fails(2, "goes on after 3 finished records");
    assert_eq!(scratch.read("unfinished-1-out.csv").lines().count(), 9);
}

#[test]
fn the_same_command_starts_anew_on_a_changed_file_and_refuses_a_changed_pipe() {
    let scratch = Scratch::new();
    let (out, broken_off) = (scratch.path("out.csv"), format!("[{0:?},\n{0:?}", EASTER_MONSTER));
    let args = ["count", &scratch.write("in.json", &broken_off), "-o", &out, "--columns=puzzle"];
    unica(&args).assert_fails(2, "out.csv.partial holds");
    scratch.write("in.json", format!("[{SMALL:?}, {SMALL:?}, {SMALL:?}]"));
    unica(&args).assert_fails(0, "unfinished-1-out.csv.partial");
    assert_eq!(scratch.read("out.csv"), format!("puzzle\n{SMALL}\n{SMALL}\n{SMALL}\n"));

    unica_reading(&broken_off, &["count", "-o", &out]).assert_fails(2, "out.csv.partial holds");
    let rows = scratch.read("out.csv.partial");
    unica_reading(SMALL, &["count", "-o", &out]).assert_fails(2, "the input has changed");
    assert_eq!(scratch.read("out.csv.partial"), rows);
}

#[test]
fn a_run_that_drew_its_seed_goes_on_with_it() {
    let scratch = Scratch::new();
    let (args, list) =
        (["shuffle", "-o", &scratch.path("out.txt")], format!("[{0:?},\n{0:?}", EASTER_MONSTER));
    let first = unica_reading(&list, &args);
    let second = unica_reading(&format!("{list},{SKY_ONE:?}]"), &args);
    second.assert_fails(0, "goes on after");
    assert!(first.stderr.starts_with("The seed is"), "{}", first.stderr);
    assert_eq!(first.stderr.lines().next(), second.stderr.lines().next());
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
    // Version 2 has each default as it was when the run began.
    for (version, options) in [(1, &[][..]), (2, &["--strategy", "fresh-reduced"])] {
        let scratch = Scratch::new();
        for name in ["out.csv.partial", "out.csv.resume"] {
            scratch.write(name, std::fs::read(format!("tests/stored/resume-{version}/{name}")).unwrap());
        }
        let run =
            unica_reading(&whole(), &[&CHECK[..], &[&scratch.path("out.csv"), "--resume"], options].concat());
        assert!(
            !run.stderr.contains("line 2") && scratch.read("out.csv").lines().count() == 9,
            "{}",
            run.stderr
        );
    }
}

#[test]
fn an_interrupted_bundle_goes_on_to_the_same_bytes() {
    let (scratch, prove) = (Scratch::new(), ["prove", "--bundle", "-o"]);
    signal(halfway_through(&prove, &scratch, "resumed", 4), "INT");
    unica(&["verify", &scratch.path("resumed.partial")]).assert_fails(1, "lacks its last line");
    let run = |name| unica_reading(&whole(), &[&prove[..], &[&scratch.path(name)]].concat());
    run("resumed").assert_fails(2, "goes on after 3 finished records");
    run("whole");
    assert_eq!(scratch.read("resumed"), scratch.read("whole"));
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

#[test]
fn prove_goes_on_by_itself_only_in_its_own_unfinished_folder() {
    let scratch = Scratch::new();
    let args = ["prove", "-o", &scratch.path("out")];
    unica_reading(&format!("[{SMALL:?},\n{SMALL:?}"), &args).assert_fails(2, "cannot read the rest");
    unica_reading(SKY_ONE, &args).assert_fails(2, "is already there");
    let whole = format!("[{SMALL:?}, {SMALL:?}, {SKY_ONE:?}]");
    unica_reading(&whole, &args).assert_fails(0, "2 unique, 1 multiple");
    assert_eq!(unica(&["verify", args[2]]).exit, 0);
    unica_reading(&whole, &args).assert_fails(2, "is already there");
}
