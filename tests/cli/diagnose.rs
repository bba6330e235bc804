use serde_json::{Value, json};

use super::*;

fn diagnosis(grid: &str) -> Value {
    serde_json::from_str(&unica(&["diagnose", grid, "--format", "jsonl"]).stdout).unwrap()
}

#[test]
fn each_status_gets_its_own_fields() {
    let clash = diagnosis("11....1..3.....2");
    assert_eq!(clash["clashes"], json!([["r1c1", "r1c2"]]));
    assert!(clash["repairs"].as_array().unwrap().contains(&json!("r1c2=.")));

    let rectangle = diagnosis("..343412..434321");
    assert_eq!((&rectangle["solutions"], &rectangle["forced"]), (&json!(2), &json!("..343412..434321")));
    assert_eq!(rectangle["possible"], json!(["r1c1=12", "r1c2=12", "r3c1=12", "r3c2=12"]));
    assert_eq!(rectangle["repairs"].as_array().unwrap().len(), 8);

    let blocked = diagnosis("12.....3...4....");
    assert_eq!((&blocked["status"], &blocked["core"]), (&json!("inconsistent"), &json!("12.....3........")));
    assert_eq!(blocked["chain"], json!(["By the givens alone, no value is left for r1c4."]));

    assert_eq!(
        (&diagnosis(SMALL)["minimal"], &diagnosis(SMALL_SOLVED)["minimal"]),
        (&json!(true), &json!(false))
    );
}

#[test]
fn a_file_gets_a_row_for_each_record_and_lists_are_words_in_csv() {
    let run = unica(&["diagnose", SAMPLE, "--columns", "status,clashes,repairs,complete"]);
    assert_eq!((run.exit, run.rows().len()), (2, 10));
    assert_eq!(run.column("clashes")[6], "r1c7+r3c7");
    assert!(run.column("repairs")[7].starts_with("r4c2=6"));
    assert_eq!(run.column("complete")[8..], ["true", ""]);
}

#[test]
fn text_and_svg_say_the_same() {
    let scratch = Scratch::new();
    let text = unica(&["diagnose", "samples/miscopied.txt", "--format", "text"]).stdout;
    unica(&["diagnose", "samples/miscopied.txt", "-o", &scratch.path("picture.svg")]);
    for output in [&text, &scratch.read("picture.svg")] {
        assert!(output.contains("change r4c2 from 5 to 6 (they look alike)"), "{output}");
    }
    assert!(text.contains("[5]") && !text.contains('\x1b'));
    unica(&["diagnose", SMALL, SKY_ONE, "--format", "svg"]).assert_fails(2, "more than one puzzle");
}

#[test]
fn the_count_stops_at_its_limit() {
    assert_eq!(
        unica(&["diagnose", SKY_ONE, "--limit", "9", "--columns", "solutions,exact"]).stdout,
        "solutions,exact\n9,false\n"
    );
}

#[test]
fn a_listed_repair_is_applied_by_its_number() {
    let listed = unica(&["diagnose", "samples/miscopied.txt", "--format", "text"]).stdout;
    let items = Vec::from_iter(listed.lines().filter_map(|line| line.strip_prefix("  [")?.split_once("] ")));
    assert_eq!(items.len(), 6);
    for (number, item) in items {
        let run = unica(&["diagnose", "samples/miscopied.txt", "--apply", number]);
        run.assert_fails(
            0,
            &format!("applied repair {number} of 6, of which any may be the intended one: {item}"),
        );
        assert_eq!(unica_reading(&run.stdout, &["check"]).column("status"), ["unique"]);
    }
    let applying = |pick| unica(&["diagnose", "samples/miscopied.txt", "--apply", pick]);
    applying("7").assert_fails(2, "there is no repair 7, since it has 6 repairs");
    applying("0").assert_fails(2, "give the number of a repair");
    applying("only").assert_fails(1, "not repaired: it has 6 repairs");
    assert_eq!(applying("only").stdout, "\n");
}

#[test]
fn a_file_keeps_its_sound_puzzles_and_its_order() {
    let one_slip = format!("2{}", &SMALL_SOLVED[1..]);
    let input = format!("{SMALL}\n1111............\n................\n{one_slip}\n");
    let run = unica_reading(&input, &["diagnose", "--apply", "only"]);
    run.assert_fails(1, "line 2: not repaired: no single edit, move or removal of a rule makes it unique");
    run.assert_fails(1, "line 3: not repaired: it needs several more givens");
    assert_eq!(run.stdout, format!("{SMALL}\n\n\n\n"));

    let run = unica_reading(&input, &["diagnose", "--apply", "1", "--format", "csv"]);
    assert_eq!(run.column("repairs")[..2], ["", ""]);
    assert_eq!(run.column("repairs")[3], "r1c1=1");
    assert_eq!(
        unica_reading(&run.stdout, &["check"]).column("status"),
        ["unique", "unreadable", "unique", "unique"]
    );
}

#[test]
fn a_repaired_puzzle_keeps_its_rules_in_every_format() {
    let scratch = Scratch::new();
    let rules =
        json!([{"type": "odd", "cells": ["r1c1"]}, {"type": "cage", "sum": 5, "cells": ["r1c1", "r1c2"]}]);
    let spec =
        |givens: &str| json!({"version": 1, "size": 4, "box": [2, 2], "givens": givens, "rules": rules});
    let input = scratch.write("in.json", spec("2423321423414132").to_string());
    for name in ["out.txt", "out.csv", "out.jsonl", "out.xlsx"] {
        assert_eq!(unica(&["diagnose", &input, "--apply=1", "-o", &scratch.path(name)]).exit, 0);
        let read = unica(&["convert", &scratch.path(name), "--format=jsonl", "--columns=spec"]);
        assert_eq!(
            serde_json::from_str::<Value>(&read.stdout).unwrap()["spec"],
            spec(SMALL_SOLVED),
            "{name}"
        );
    }
    let before = scratch.read("out.txt");
    let own = scratch.path("out.txt");
    unica(&["diagnose", &own, "--apply=1", "-o", &own]).assert_fails(2, "is also the input");
    assert_eq!(scratch.read("out.txt"), before);
    unica(&["diagnose", &input, "--apply=1", "--format=text"]).assert_fails(2, "--apply writes puzzles");
    unica(&["diagnose", &input, "--format=lines"]).assert_fails(2, "needs --apply");
}

#[test]
fn the_only_repair_may_be_to_remove_a_rule() {
    let rules =
        json!([{"type": "odd", "cells": ["r1c1"]}, {"type": "cage", "sum": 9, "cells": ["r1c2", "r1c3"]}]);
    let puzzle =
        json!({"size": 4, "box": [2, 2], "givens": SMALL, "rules": rules, "solution": "1234341221434321"});
    let run = unica_reading(&puzzle.to_string(), &["diagnose", "--apply=only"]);
    run.assert_fails(0, "applied the only repair listed: remove rule 2, the cage of 9 at r1c2 and r1c3");
    run.assert_fails(0, "has another solution than the one that came with it");
    assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()["rules"], json!([rules[0]]));
}

#[test]
fn nothing_is_written_for_a_puzzle_whose_time_runs_out() {
    let run = unica(&["diagnose", &".".repeat(625), "--apply=1", "--timeout=0.000001"]);
    run.assert_fails(1, "not repaired");
    assert_eq!(run.stdout, "\n");
}
