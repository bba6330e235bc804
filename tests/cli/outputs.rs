//! A file holds what its name says, and a run that has nothing to put there leaves it alone.

use std::io::Read;

use super::*;

#[test]
fn a_name_that_promises_another_format_is_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    let refused: [(&[&str], &[&str]); 8] = [
        (&["check", SMALL, "-o"], &["pdf", "parquet", "npy", "html", "svg", "json", "xlsx.gz", "PDF.gz"]),
        (&["check", SMALL, "--format=csv", "-o"], &["pdf", "zip"]),
        (&["enumerate", SMALL, "-o"], &["xlsx", "json"]),
        (&["encode", SMALL, "-o"], &["csv", "jsonl"]),
        (&["generate", "--size=4", "-o"], &["png", "svg"]),
        (&["stats", "samples/collection.csv", "-o"], &["xlsx", "html", "pdf"]),
        (&["audit", SMALL, "-o"], &["tsv", "svg", "pdf"]),
        (&["audit", SMALL, "--report"], &["csv", "json", "pdf"]),
    ];
    for (command, extensions) in refused {
        for extension in extensions {
            let run = unica(&[command, &[&scratch.path(&format!("out.{extension}"))]].concat());
            assert_eq!(run.exit, 2, "{command:?} {extension}");
            assert_eq!(scratch.0.path().read_dir().unwrap().count(), 0, "{command:?} {extension}");
        }
    }
}

#[test]
fn tabs_and_compression_follow_the_name() {
    let scratch = Scratch::new();
    let written = |command: &[&str], name: &str| {
        assert_eq!(unica(&[command, &["-o", &scratch.path(name)]].concat()).exit, 0);
        std::fs::read(scratch.path(name)).unwrap()
    };
    let count = ["count", SMALL, "--columns=index,solutions"];
    assert_eq!(written(&count, "a.tsv"), b"index\tsolutions\n1\t1\n");
    assert!(written(&["stats", "samples/collection.csv"], "b.tsv").starts_with(b"group\tcolumn\t"));
    assert!(written(&count, "a.csv.zst").starts_with(b"\x28\xb5\x2f\xfd"));
    let mut text = String::new();
    flate2::read::GzDecoder::new(&written(&count, "a.JSONL.GZ")[..]).read_to_string(&mut text).unwrap();
    assert_eq!(text, "{\"index\":1,\"solutions\":1}\n");
}

#[test]
fn a_run_that_reads_no_puzzle_leaves_the_earlier_output() {
    let scratch = Scratch::new();
    let commands =
        ["check", "solve", "count", "rate", "convert", "canon", "minimise", "shuffle", "diagnose", "explain"];
    for input in ["", "nothing here\n", "id,puzzle\n"] {
        for (command, name) in commands.into_iter().flat_map(|it| [(it, "out.txt"), (it, "out.csv")]) {
            let run = unica_reading(input, &[command, "-o", &scratch.write(name, "earlier")]);
            assert_eq!((run.exit, &*scratch.read(name)), (2, "earlier"), "{command} {name} {input:?}");
            assert!(!scratch.has(&format!("{name}.partial")), "{command} {name} {input:?}");
        }
    }
    let earlier = scratch.write("out.txt", "earlier");
    unica(&["convert", "samples/killers.jsonl", "-o", &earlier])
        .assert_fails(2, "no puzzle could be written");
    unica_reading("a,b\n", &["stats", "-o", &earlier]).assert_fails(2, "the table has no row");
    assert_eq!(scratch.read("out.txt"), "earlier");
    assert_eq!(unica(&["count", "-o", &scratch.path("new.csv")]).exit, 0);
    assert!(scratch.read("new.csv").starts_with("source,"));
}

#[test]
fn kept_values_stay_as_they_are_and_formulas_stay_text() {
    let values = [
        "-1.5",
        "123456789012345678901234567890",
        "18446744073709551615",
        "0.18620689655172415",
        "\"=1+1\"",
        "\"-1+2\"",
    ];
    let input = values.map(|value| format!("{{\"puzzle\":\"{SMALL}\",\"x\":{value}}}\n")).concat();
    let kept = unica_reading(&input, &["count", "--keep=x"]).column("x");
    assert_eq!(kept, [&values[..4], &["'=1+1", "'-1+2"]].concat());
}

#[test]
fn a_cell_that_is_too_long_for_a_workbook_is_refused_with_its_row() {
    let scratch = Scratch::new();
    let input = format!("puzzle,note\n{SMALL},short\n{SMALL},{}\n", "x".repeat(40_000));
    unica_reading(&input, &["count", "--keep=note", "-o", &scratch.path("out.xlsx")])
        .assert_fails(2, "in row 2, `note` has 40000 characters");
    assert!(!scratch.has("out.xlsx"));
}
