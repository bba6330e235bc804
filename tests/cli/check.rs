use super::*;

#[test]
fn the_sample_gets_its_verdicts_and_a_summary() {
    let run = unica(&["check", SAMPLE]);
    let header = "source,index,id,puzzle,clues,status,solution,other_solution,reason,rules_outcome,rules_level,rules_open,agree";
    assert_eq!(run.stdout.lines().next(), Some(header));
    let brief = |row: &Row| {
        ["index", "id", "status", "rules_outcome", "rules_level", "agree"]
            .map(|name| row[name].clone())
            .join(",")
    };
    let expected = [
        "1,gentle,unique,solved,naked-singles,true",
        "2,easy,unique,solved,singles,true",
        "3,medium,unique,solved,virtual,true",
        "4,tricky,unique,solved,basic,true",
        "5,hard,unique,stuck,,true",
        "6,ambiguous,multiple,stuck,,true",
        "7,clash,contradictory,refuted,,true",
        "8,miscopied,inconsistent,refuted,,true",
        "9,deep-fault,inconsistent,stuck,,true",
        "10,,unreadable,,,",
    ];
    assert_eq!(run.rows().iter().map(brief).collect::<Vec<_>>(), expected);
    for row in run.rows() {
        let filled = ["solution", "other_solution", "reason"].map(|name| !row[name].is_empty());
        let expected = match &*row["status"] {
            "unique" => [true, false, false],
            "multiple" => [true, true, false],
            _ => [false, false, true],
        };
        assert_eq!(filled, expected, "{row:?}");
    }
    assert_eq!(run.column("reason")[9], "samples/puzzles.txt, line 13: 80 cells, but a 9x9 grid has 81");
    run.assert_fails(2, "10 puzzles: 5 unique, 1 multiple, 1 contradictory, 2 inconsistent, 1 unreadable");
}

#[test]
fn sources_follow_each_other_and_each_counts_from_one() {
    let run = unica_reading(
        &format!("{SKY_ONE}\n{SMALL}\n"),
        &["check", "samples/shapes.txt", "-", EASTER_MONSTER],
    );
    assert_eq!(run.column("source")[2..], ["samples/shapes.txt", "stdin", "stdin", "argument"]);
    assert_eq!(run.column("index"), ["1", "2", "3", "1", "2", "1"]);
    assert_eq!(run.column("status"), ["unique", "unique", "unique", "multiple", "unique", "unique"]);
    assert!(run.exit == 0 && run.stderr.contains("the grids differ in shape"));
}

#[test]
fn the_report_is_the_same_on_any_thread_count_and_vector_path() {
    let blanked = |cell: usize| format!("{}.{}\n", &EASTER_MONSTER[..cell], &EASTER_MONSTER[cell + 1..]);
    let input = (0..81).map(blanked).collect::<String>().repeat(4) + "bad\n" + SKY_ONE;
    let report = |path, threads| {
        let mut command = Command::from_std(command(&["check", "--engines", "native", "--threads", threads]));
        Finished::from(command.env("UNICA_SIMD", path).write_stdin(&*input).output().unwrap()).stdout
    };
    let first = report("portable", "1");
    assert_eq!(first.lines().count(), 1 + 4 * 81 + 2);
    for (path, threads) in [("avx512", "1"), ("avx512", "5"), ("avx2", "2")] {
        assert_eq!(report(path, threads), first);
    }
}

#[test]
fn the_version_names_the_vector_path() {
    let version = |cap| Finished::from(command(&["--version"]).env("UNICA_SIMD", cap).output().unwrap());
    assert!(version("portable").stdout.contains("portable"));
    version("sse9").assert_fails(2, "UNICA_SIMD");
}

#[test]
fn expect_decides_the_exit_status_unless_something_worse_happens() {
    assert_eq!(unica(&["check", SMALL, "--expect", "unique"]).exit, 0);
    assert_eq!(unica(&["check", SMALL, SKY_ONE, "--expect", "unique,multiple"]).exit, 0);
    unica(&["check", SKY_ONE, "--expect", "unique", "--columns", "index"])
        .assert_fails(1, "expected unique, but found 1 multiple");
    unica(&["check", "--expect", "unique"]).assert_fails(1, "there is no puzzle");
    assert_eq!(unica(&["check", SAMPLE, "--expect", "unique"]).exit, 2);
}

#[test]
fn columns_decide_what_is_computed() {
    let without_verdicts = unica(&["check", SMALL, "--columns", "clues,puzzle"]);
    assert_eq!(
        (&*without_verdicts.stdout, &*without_verdicts.stderr),
        ("clues,puzzle\n4,1.....1..3.....2\n", "1 puzzle\n")
    );
    assert_eq!(unica(&["check", SMALL, "--engines", "native"]).column("rules_outcome"), [""]);
    assert_eq!(
        unica(&["check", SMALL, "--engines", "native", "--columns", "partial"]).column("partial"),
        [SMALL_SOLVED]
    );
    unica(&["check", SMALL, "--columns", "status,status"]).assert_fails(2, "twice");
}

#[test]
fn the_rules_alone_do_not_guess() {
    let run = unica(&["check", SMALL, EASTER_MONSTER, "--engines", "rules", "--columns", "status,reason"]);
    assert_eq!(run.stdout, "status,reason\nunique,\nunknown,rules stalled\n");
}

#[test]
fn the_extension_chooses_json_lines() {
    let scratch = Scratch::new();
    unica(&["check", SMALL, "--columns", "index,id,agree,spec", "-o", &scratch.path("out.jsonl")]);
    let spec = r#"{"version":1,"size":4,"box":[2,2],"givens":"1.....1..3.....2","rules":[]}"#;
    assert_eq!(
        scratch.read("out.jsonl"),
        format!("{{\"index\":1,\"id\":null,\"agree\":true,\"spec\":{spec}}}\n")
    );
    unica(&["check", SMALL, "-o", &scratch.path("out.ods")]).assert_fails(2, "cannot write a .ods file");
}

#[test]
fn the_box_option_changes_the_houses() {
    let grid = format!("{:.<36}", "1.......1");
    assert_eq!(unica(&["check", &grid]).column("status"), ["contradictory"]);
    assert_eq!(unica(&["check", &grid, "--box", "3x2"]).column("status"), ["multiple"]);
}

#[test]
fn an_id_cannot_act_as_a_formula() {
    assert_eq!(unica_reading(&format!("=1+1 {SKY_ONE}"), &["check"]).column("id"), ["'=1+1"]);
}
