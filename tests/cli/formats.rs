use super::*;

fn with_claims() -> String {
    let rows = [
        (SMALL, SMALL_SOLVED),
        (SMALL, "1234341221434321"),
        ("..343412..434321", "2134341212434321"),
        (SMALL, ""),
        (SMALL, "142"),
    ];
    rows.iter().fold("Puzzle,Solution,status\n".to_owned(), |table, (puzzle, solution)| {
        format!("{table}{puzzle},{solution},=new\n")
    })
}

#[test]
fn a_solution_that_comes_with_a_puzzle_is_judged_by_the_rules() {
    let run = unica_reading(&with_claims(), &["check", "--keep", "status"]);
    assert_eq!(run.column("claimed"), ["right", "wrong", "one-of-many", "", "unreadable"]);
    assert_eq!(run.column("input_status"), ["'=new"; 5]);
    run.assert_fails(0, "1 wrong solution and 1 unreadable solution given");
    run.assert_fails(0, "line 6: the solution is not a grid");
    let reasons = unica_reading(&with_claims(), &["check", SMALL, "-"]).column("reason");
    assert!(reasons[2].starts_with("the claimed solution") && reasons[1].is_empty(), "{reasons:?}");
}

#[test]
fn a_report_in_any_format_is_an_input_with_the_same_puzzles() {
    let scratch = Scratch::new();
    let candidates =
        scratch.write("marks.txt", format!("1 234 234 234\n{}", "1234 1234 1234 1234\n".repeat(3)));
    let expected = unica(&["check", &candidates, SMALL, "--columns", "spec,status"]).stdout;
    for name in ["report.csv", "report.jsonl", "report.xlsx"] {
        assert_eq!(unica(&["check", &candidates, SMALL, "-o", &scratch.path(name)]).exit, 0);
        assert_eq!(unica(&["check", &scratch.path(name), "--columns", "spec,status"]).stdout, expected);
    }
    assert_eq!(scratch.0.path().read_dir().unwrap().count(), 4);
}

#[test]
fn convert_keeps_puzzles_and_ids_through_every_format() {
    let scratch = Scratch::new();
    let summary = |path: &str| unica(&["check", path, "--columns", "id,puzzle"]).stdout;
    let mut previous = "samples/shapes.txt".to_owned();
    for path in ["a.xlsx", "b.sdk", "c.jsonl", "d.csv"].map(|name| scratch.path(name)) {
        assert_eq!(unica(&["convert", &previous, "-o", &path]).exit, 0);
        assert_eq!(summary(&path), summary("samples/shapes.txt"));
        previous = path;
    }
    assert_eq!(unica_reading(&with_claims(), &["convert"]).stdout.lines().next(), Some(SMALL));
    assert_eq!(
        unica_reading(&with_claims(), &["convert", "--to", "csv"]).column("solution")[0],
        SMALL_SOLVED
    );
}

#[test]
fn convert_says_what_a_format_cannot_hold() {
    let marks = format!("1 234 234 234\n{}", "1234 1234 1234 1234\n".repeat(3));
    unica_reading(&marks, &["convert"]).assert_fails(2, "shape, rules or candidates");
    unica_reading(&"..|..|..\n".repeat(6), &["convert"]).assert_fails(2, "cannot show the puzzle's boxes");
}

#[test]
fn users_text_does_nothing_in_any_output() {
    let input = format!(
        "{{\"id\": \"<b>\\u001b[2J\\u009b\", \"puzzle\": \"{SMALL}\"}}\n{{\"puzzle\": \"\\u001b[2J\"}}"
    );
    for format in ["grid", "csv", "jsonl", "svg"] {
        let run = unica_reading(&input, &["convert", "--format", format]);
        assert!(
            run.exit == 2 && !(run.stdout.clone() + &run.stderr).contains(['\x1b', '\u{9b}']),
            "{}",
            run.stdout
        );
        assert_eq!(run.stdout.contains("&lt;b&gt;"), format == "svg");
    }
}

#[test]
fn solve_answers_in_numbers_or_letters_as_it_was_asked() {
    assert_eq!(unica(&["solve", "W.....W..R.....O", "--symbols", "WORD"]).stdout, "WDORROWDORDWDWRO\n");
    let numbers = format!("12 11 10 {}", "0 ".repeat(141));
    assert!(unica_reading(&numbers, &["solve"]).stdout.starts_with("12 11 10 "));
}

#[test]
fn each_example_in_the_manual_is_the_same_puzzle() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/formats.md")).unwrap();
    let examples: Vec<&str> =
        manual.split("```text\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() > 10);
    for example in examples {
        let run = unica_reading(example, &["check", "--columns", "puzzle"]);
        assert!(
            run.exit == 0
                && !run.rows().is_empty()
                && run.column("puzzle").iter().all(|puzzle| puzzle == SMALL),
            "{example}{}",
            run.stderr
        );
    }
}

#[test]
fn every_file_that_a_command_reads_may_have_a_byte_order_mark() {
    let scratch = Scratch::new();
    let formula = unica(&["encode", SMALL]).stdout;
    let literal = |(cell, digit): (usize, u8)| format!("{} ", 4 * cell + usize::from(digit - b'0'));
    let model = format!("SAT\n{}0\n", SMALL_SOLVED.bytes().enumerate().map(literal).collect::<String>());
    let (formula_file, model_file) = (scratch.write("f.cnf", &formula), scratch.write("model", &model));
    let runs: [(&str, &[&str]); 5] = [
        ("r1c2=4\n", &["explain", SMALL, "--next", "--played", "FILE"]),
        ("x.x.\n.x.x\nx..x\n.xx.\n", &["generate", "--box", "2x2", "--seed", "1", "--pattern", "FILE"]),
        (&formula, &["decode", "FILE", &model_file]),
        (&model, &["decode", &formula_file, "FILE"]),
        ("1 2 3\n2 3 1\n3 1 2\n", &["design", "mate", "FILE"]),
    ];
    for (text, args) in runs {
        let run = |bytes: Vec<u8>| {
            let file = scratch.write("input", bytes);
            let run =
                unica(&args.iter().map(|&arg| if arg == "FILE" { &*file } else { arg }).collect::<Vec<_>>());
            assert_eq!(run.exit, 0, "{args:?}: {}", run.stderr);
            run.stdout
        };
        let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let plain = run(text.into());
        assert_eq!([run(marked.into()), run(wide)], [&*plain; 2], "{args:?}");
    }
}
