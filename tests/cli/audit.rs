//! `audit`

use serde_json::Value as Json;

use super::*;

/// Equivalent to [`SMALL`], with 1 and 2 exchanged.
const RELABELLED: &str = "2.....2..3.....1";

fn summary(args: &[&str]) -> Json {
    serde_json::from_str(&unica(&[&["audit", "--format", "json"], args].concat()).stdout).unwrap()
}

fn table() -> String {
    format!(
        "puzzle,score,note\n{SMALL},-1,a\n{SKY_ONE},2,b\n{RELABELLED},3,c\n{SMALL},4,d\n{EASTER_MONSTER},5,=e\n"
    )
}

#[test]
fn the_statuses_are_those_of_check_and_an_unreadable_record_is_told() {
    let (json, statuses) = (summary(&[SAMPLE]), unica(&["check", SAMPLE]).column("status"));
    for status in ["unique", "multiple", "contradictory", "inconsistent", "unknown", "unreadable"] {
        assert_eq!(json[status], statuses.iter().filter(|own| *own == status).count(), "{status}");
    }
    unica(&["audit", SAMPLE]).assert_fails(2, "line 13");
}

#[test]
fn one_run_writes_the_summary_the_page_the_offenders_and_the_clean_file() {
    let scratch = Scratch::new();
    let (input, other) = (scratch.write("a&b.csv", table()), scratch.write("other.txt", EASTER_MONSTER));
    let [report, offenders, clean] = ["page.html", "faults.csv", "clean.csv"].map(|name| scratch.path(name));
    let json = summary(&[
        &input,
        "--column",
        "puzzle",
        "--against",
        &other,
        "--report",
        &report,
        "--offenders",
        &offenders,
        "--clean",
        &clean,
    ]);
    assert_eq!(
        ["puzzles", "duplicates", "exact_duplicates", "overlap"].map(|key| json[key].clone()),
        [5, 2, 1, 1]
    );
    assert_eq!(scratch.read("clean.csv"), format!("puzzle,score,note\n{SMALL},-1,a\n"));
    let faults = Finished { exit: 0, stdout: scratch.read("faults.csv"), stderr: String::new() };
    assert_eq!(faults.column("faults"), ["multiple", "equivalent", "exact-duplicate", "overlap"]);
    assert_eq!(faults.column("duplicate_of")[1], format!("{input}:1"));
    let page = scratch.read("page.html");
    assert!(page.contains("a&amp;b.csv") && page.contains("<svg"));
}

#[test]
fn a_puzzle_with_a_solution_of_the_other_collection_is_dropped_only_on_request() {
    let scratch = Scratch::new();
    let text = format!("{EASTER_MONSTER}\n14....1..3.....2\n");
    let (input, clean) = (scratch.write("test.txt", &text), scratch.path("clean.txt"));
    let args = [&input, "--against", SMALL, "--sample=0", "--clean", &clean];
    assert_eq!(summary(&args)["solution_overlap"], 1);
    assert_eq!(scratch.read("clean.txt"), text);
    summary(&[&args[..], &["--drop", "overlap,solution-overlap"]].concat());
    assert_eq!(scratch.read("clean.txt"), format!("{EASTER_MONSTER}\n"));
}

#[test]
fn other_columns_survive_a_change_of_format() {
    let scratch = Scratch::new();
    let mut input = scratch.write("in.csv", table());
    for name in ["a.xlsx", "b.json", "c.json", "d.jsonl", "e.csv"] {
        let done =
            unica(&["audit", &input, "--clean", &scratch.path(name), "--drop", "broken,exact-duplicates"]);
        assert_eq!(done.exit, 0, "{}", done.stderr);
        input = scratch.path(name);
    }
    assert_eq!(
        scratch.read("e.csv"),
        format!("puzzle,score,note\n{SMALL},-1,a\n{RELABELLED},3,c\n{EASTER_MONSTER},5,'=e\n")
    );
}

#[test]
fn no_input_is_overwritten_and_a_failed_run_leaves_nothing() {
    let scratch = Scratch::new();
    let (input, out) = (scratch.write("in.csv", table()), scratch.path("out.csv"));
    unica(&["audit", &input, "--offenders", &out, "--clean", &input]).assert_fails(2, "is also the input");
    unica(&["audit", SMALL, "--against", &input, "--clean", &input]).assert_fails(2, "is also the input");
    unica(&["audit", &input, &scratch.path("missing"), "--clean", &out]).assert_fails(2, "missing");
    unica(&["audit", &input, "--offenders", &out, "--clean", &out]).assert_fails(2, "two outputs");
    unica_reading(SMALL, &["audit", "--clean", &out]).assert_fails(2, "twice");
    assert!(scratch.read("in.csv") == table() && scratch.0.path().read_dir().unwrap().count() == 1);
}
