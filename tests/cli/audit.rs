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

/// Cleans `text`, and gives the copy, or else the message of a refusal that has left no file.
fn cleaned(text: &str, from: &str, to: &str, more: &[&str]) -> Result<String, String> {
    let scratch = Scratch::new();
    let (input, copy) = (scratch.write(&format!("in.{from}"), text), format!("out.{to}"));
    let done = unica(&[&["audit", &input, "--sample=0", "--clean", &scratch.path(&copy)], more].concat());
    if scratch.0.path().read_dir().unwrap().count() > 1 {
        return Ok(scratch.read(&copy));
    }
    assert_eq!(done.exit, 2);
    Err(done.stderr)
}

#[test]
fn an_undecided_puzzle_is_dropped_only_by_name() {
    let killer = unica(&["generate", "--killer", "--size=6", "--givens=0", "--seed=1"]).stdout;
    let clean =
        |more: &[&str]| cleaned(&killer, "jsonl", "jsonl", &[&["--timeout=0.000000001"], more].concat());
    assert_eq!(clean(&[]).as_ref(), Ok(&killer));
    assert_eq!(clean(&["--drop=broken"]).as_ref(), Ok(&killer));
    assert_eq!(clean(&["--drop=unknown"]).unwrap().trim(), "");
}

#[test]
fn a_json_document_keeps_all_but_the_records_that_go() {
    let cases = [
        (
            r#"{"licence": "x", "train": [{"puzzle": "A", "n": 123456789012345678901234}, {"puzzle": "M"}], "test": [{"puzzle": "R"}, {"puzzle": "B"}]}"#,
            r#"{"licence": "x", "train": [{"puzzle": "A", "n": 123456789012345678901234}], "test": [{"puzzle": "B"}]}"#,
        ),
        (
            r#"{"train": ["M", "A"], "test": ["R"], "more": ["B"]}"#,
            r#"{"train": ["A"], "test": [], "more": ["B"]}"#,
        ),
        (r#"{"one": "A", "two": "M", "three": "B"}"#, r#"{"one": "A", "three": "B"}"#),
        ("[\n  \"A\",\n  \"oops\",\n  \"M\"\n]\n", "[\n  \"A\"\n]\n"),
        (
            r#"{"puzzle": {"0": "M", "1": "A", "2": "B"}, "score": {"0": 5, "1": 6, "2": 7}}"#,
            r#"{"puzzle": {"1": "A", "2": "B"}, "score": {"1": 6, "2": 7}}"#,
        ),
        (
            r#"{"columns": ["puzzle", "score"], "index": [0, 1], "data": [["A", 5], ["M", 6]]}"#,
            r#"{"columns": ["puzzle", "score"], "index": [0], "data": [["A", 5]]}"#,
        ),
    ];
    let grids = [("A", SMALL), ("B", EASTER_MONSTER), ("M", SKY_ONE), ("R", RELABELLED)];
    let filled =
        |text: &str| grids.iter().fold(text.to_owned(), |text, (mark, grid)| text.replace(mark, grid));
    for (text, expected) in cases {
        assert_eq!(cleaned(&filled(text), "json", "json", &[]), Ok(filled(expected)));
    }
    for to in ["csv", "jsonl", "xlsx"] {
        assert!(cleaned(&filled(cases[0].0), "json", to, &[]).unwrap_err().contains("more than a list"));
    }
    let parallel = filled(r#"{"train": ["M", "A", "B"], "author": ["x", "y", "z"]}"#);
    assert!(cleaned(&parallel, "json", "json", &[]).unwrap_err().contains("without harm"));
    let wrapped = filled("{\"by\": 1, \"data\": {\"puzzle\": \"A\"}}\n{\"puzzle\": \"B\"}\n");
    assert!(cleaned(&wrapped, "jsonl", "csv", &[]).unwrap_err().contains("more than a list"));
}

#[test]
fn a_change_of_format_keeps_remarks_and_long_numbers_or_is_refused() {
    let copy = cleaned(&format!("{SMALL} ED=1.2/1.2/1.2\n"), "txt", "csv", &[]);
    assert_eq!(copy, Ok(format!("puzzle,remark\n{SMALL},ED=1.2/1.2/1.2\n")));
    let copy =
        cleaned(&format!(r#"{{"id": 123456789012345678901234, "puzzle": "{SMALL}"}}"#), "jsonl", "csv", &[]);
    assert_eq!(copy, Ok(format!("id,puzzle\n123456789012345678901234,{SMALL}\n")));
    let copy =
        cleaned(&format!("# All are anti-knight.\n{SMALL}\nnone\n"), "txt", "csv", &["--drop=overlap"]);
    assert!(copy.is_err());
    assert!(cleaned(SMALL, "txt", "txt", &[EASTER_MONSTER]).unwrap_err().contains("takes one input"));
}

#[test]
fn rules_and_boxes_come_back_from_the_clean_copy_and_from_the_offenders() {
    let scratch = Scratch::new();
    let made = |kind: &[&str]| unica(&[&["generate", "--seed=1", "--size=6"], kind].concat()).stdout;
    let tall = format!("{{\"version\":1,\"size\":6,\"box\":[3,2],\"givens\":\"1{}\"}}\n", ".".repeat(35));
    let plain = format!("{{\"puzzle\":\"{SMALL}\",\"tags\":[\"a\",\"b\"]}}\n");
    let text = [plain, made(&["--killer"]), made(&["--jigsaw"]), made(&["--variant=latin"]), tall].concat();
    let specs = |file: &str| unica(&["check", file, "--columns=spec", "--format=csv"]).column("spec");
    let input = scratch.write("in.jsonl", &text);
    assert_eq!(specs(&input).len(), 5);
    for extension in ["csv", "xlsx", "jsonl"] {
        let [clean, faults] = ["clean", "faults"].map(|name| scratch.path(&format!("{name}.{extension}")));
        let done = unica(&["audit", &input, "--drop=unreadable", "--clean", &clean]);
        assert_eq!((done.exit, specs(&clean)), (0, specs(&input)), "{}", done.stderr);
        unica(&["audit", &input, "--against", &input, "--offenders", &faults]);
        assert_eq!(specs(&faults), specs(&input));
    }
}

#[test]
fn an_input_or_another_collection_without_a_puzzle_is_refused() {
    let scratch = Scratch::new();
    let (kept, other) = (scratch.write("kept.txt", SMALL), scratch.write("other.txt", SMALL));
    for text in ["", "nothing here\n", &SKY_ONE[1..]] {
        let none = scratch.write("none.txt", text);
        for option in ["--clean", "--offenders", "--report", "-o"] {
            unica(&["audit", &none, option, &kept]).assert_fails(2, "none.txt");
        }
        unica(&["audit", SMALL, "--against", &none, "-o", &kept]).assert_fails(2, "none.txt");
        unica(&["audit", SMALL, "--against", &other, "--against", &none, "-o", &kept])
            .assert_fails(2, "none.txt");
        assert_eq!(scratch.read("kept.txt"), SMALL);
    }
}

#[test]
fn a_closed_pipe_cancels_no_file() {
    for option in ["--offenders", "--report", "--clean"] {
        let scratch = Scratch::new();
        let input = scratch.write("in.txt", format!("{SMALL}\n{SMALL}\n"));
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut audit = std::process::Command::new(env!("CARGO_BIN_EXE_unica"));
        audit.args(["audit", &input, option, "-", "-o", &scratch.path("summary.txt")]);
        assert!(audit.stdout(writer).output().unwrap().status.success());
        assert!(scratch.read("summary.txt").starts_with("2 puzzles"));
    }
}

#[test]
fn a_shuffled_large_puzzle_is_a_leak_and_so_is_its_solution() {
    let made = unica(&["generate", "--size=12", "-n2", "--seed=1"]).stdout;
    let [first, second] = [0, 1].map(|place| made.lines().nth(place).unwrap());
    let shuffled = |grid: &str| unica(&["shuffle", grid, "--seed=1"]).stdout;
    let other = shuffled(first) + &shuffled(unica(&["solve", second]).stdout.trim());
    let scratch = Scratch::new();
    let json = summary(&[first, second, "--against", &scratch.write("other.txt", other), "--sample=0"]);
    let keys = ["overlap", "exact_overlap", "solution_overlap", "compared_exactly"];
    assert_eq!(keys.map(|key| json[key].clone()), [1, 0, 1, 0]);
}

#[test]
fn a_search_that_rules_prevent_does_not_pass_for_one_that_found_nothing() {
    let scratch = Scratch::new();
    let made = |seed| unica(&["generate", "--size=6", "--jigsaw", "-n2", "--seed", seed]).stdout;
    let (input, other) = (scratch.write("in.jsonl", made("1")), scratch.write("other.jsonl", made("2")));
    let bounds = ["duplicates", "overlap", "solution_overlap", "equivalent_solutions"];
    assert_eq!(summary(&[&input, "--against", &other])["lower_bounds"], Json::from(&bounds[..]));
    for format in ["text", "html"] {
        let report = unica(&["audit", &input, "--against", &other, "--format", format]).stdout;
        assert!(report.contains("prevent a full search") && report.contains("not known"), "{report}");
        assert!(!report.contains("none with"));
    }
}

#[test]
fn a_summary_names_no_folder() {
    let scratch = Scratch::new();
    let input = scratch.write("in.txt", SMALL);
    assert_eq!(summary(&[&input])["sources"], Json::from(&["in.txt"][..]));
    assert!(unica(&["audit", &input, "--format=html"]).stdout.contains("Audit of in.txt"));
}

#[test]
fn no_input_is_overwritten_and_a_failed_run_leaves_nothing() {
    let scratch = Scratch::new();
    let (input, out) = (scratch.write("in.csv", table()), scratch.path("out.csv"));
    unica(&["audit", &input, "--offenders", &out, "--clean", &input]).assert_fails(2, "is also the input");
    unica(&["audit", SMALL, "--against", &input, "--clean", &input]).assert_fails(2, "is also the input");
    unica(&["audit", &input, &scratch.path("missing"), "--offenders", &out]).assert_fails(2, "missing");
    unica(&["audit", &input, "--offenders", &out, "--clean", &out]).assert_fails(2, "two outputs");
    assert!(scratch.read("in.csv") == table() && scratch.0.path().read_dir().unwrap().count() == 1);
}

#[test]
fn a_pipe_is_cleaned_as_a_file_is() {
    let scratch = Scratch::new();
    let input = format!("# mine\n{SMALL}\n{SKY_ONE}\n{SMALL}\n");
    unica_reading(&input, &["audit", "--clean", &scratch.path("out.txt")]).assert_fails(0, "Kept 1 of 3");
    assert_eq!(scratch.read("out.txt"), format!("# mine\n{SMALL}\n"));
}
