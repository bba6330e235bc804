use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::*;

#[test]
fn a_missing_file_is_named_and_the_others_are_still_reported() {
    let run = unica(&["check", "puzzles-of-2026-12-25.txt", SMALL, "samples"]);
    run.assert_fails(2, "cannot read puzzles-of-2026-12-25.txt");
    run.assert_fails(2, "cannot read samples");
    assert_eq!(run.column("status"), ["unique"]);
}

#[test]
fn a_mistyped_grid_is_not_taken_for_a_file() {
    assert_eq!(
        unica(&["check", &SKY_ONE[1..], &SKY_ONE.replacen('8', "?", 1)]).column("status"),
        ["unreadable"; 2]
    );
}

#[test]
fn an_empty_input_gives_a_header_and_a_warning() {
    let run = unica(&["count"]);
    assert_eq!(run.stdout, "source,index,id,puzzle,solutions,exact\n");
    run.assert_fails(0, "no puzzle");
}

#[test]
fn the_output_never_replaces_an_input() {
    let scratch = Scratch::new();
    let input = scratch.write("in.txt", SMALL);
    unica(&["solve", &input, "-o", &scratch.path("./in.txt")]).assert_fails(2, "is also the input");
    let redirected = command(&["solve", "-o", &input]).stdin(std::fs::File::open(&input).unwrap()).output();
    Finished::from(redirected.unwrap()).assert_fails(2, "is also the input");
    assert_eq!(scratch.read("in.txt"), SMALL);
}

#[test]
fn an_earlier_report_is_replaced_only_by_a_complete_one() {
    let scratch = Scratch::new();
    let report = scratch.write("report.csv", "earlier");
    unica(&["check", "missing.txt", "-o", &report]).assert_fails(2, "missing.txt");
    assert_eq!(scratch.read("report.csv"), "earlier");
    unica(&["check", SMALL, "--columns", "status", "-o", &report]);
    assert!(scratch.read("report.csv") == "status\nunique\n" && !scratch.has("report.csv.partial"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let scratch = Scratch::new();
    let many = scratch.write("many.txt", format!("{SMALL}\n").repeat(20_000));
    for args in [["enumerate", &".".repeat(81)], ["check", &many]] {
        let mut child = command(&args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let run = Finished::from(child.wait_with_output().unwrap());
        assert_eq!((run.exit, &*run.stderr), (0, ""));
    }
}

#[test]
fn each_line_of_a_slow_pipe_is_answered_before_the_next_arrives() {
    let mut child = command(&["solve", "-q"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..20 {
        questions.write_all(format!("{SKY_ONE}\r\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap().len(), 81);
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for name in ["check", "solve", "count", "enumerate", "encode"] {
        unica(&[name, SMALL, "-o", "/dev/full"]).assert_fails(2, "cannot write to /dev/full");
    }
}

#[test]
fn bad_usage_exits_2() {
    for option in
        ["--timeout=0", "--timeout=nan", "--threads=0", "--box=1x9", "--engines=magic", "--columns=colour"]
    {
        unica(&["check", SMALL, option]).assert_fails(2, option.split('=').next().unwrap());
    }
}
