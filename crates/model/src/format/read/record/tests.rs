//! The rule of accounting, tried through whole files.

use serde_json::json;

use crate::format::read::Options;
use crate::format::read::testing::*;
use crate::puzzle::Puzzle;

const TINY: &str = "1.....1..3.....2";
const TINY_SOLUTION: &str = "1423321423414132";

fn with_variant(name: &str) -> Options {
    Options { variants: vec![name.parse().unwrap()], ..Options::default() }
}

fn ignoring(name: &str) -> Options {
    Options { ignore: vec![name.to_owned()], ..Options::default() }
}

fn with_column(name: &str) -> Options {
    Options { column: Some(name.to_owned()), ..Options::default() }
}

#[track_caller]
fn only_puzzle(text: impl AsRef<[u8]>, options: &Options) -> Puzzle {
    let [record] = records(text, options).try_into().unwrap();
    record.puzzle.unwrap()
}

fn rule_names(puzzle: &Puzzle) -> Vec<&'static str> {
    puzzle.all_rules().iter().map(|rule| rule.kind().name).collect()
}

/// Asserts that the file gives no puzzle, and that its record or its refusal has this cause.
#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, cause: &str) {
    match try_reading(&text, &Options::default()) {
        Ok(_) => assert_unreadable(text, cause),
        Err(refusal) => assert!(refusal.contains(cause), "{refusal}"),
    }
}

#[test]
fn a_rule_that_is_named_anywhere_beside_a_grid_is_applied_or_refused() {
    let drawn = rows(GRID).join("\n");
    for text in [
        format!("Anti-knight sudoku\n{drawn}"),
        format!("{drawn}\n(with the anti-knight rule)"),
        format!("# ANTI KNIGHT\n{GRID}"),
        format!("{GRID} # antiknight, rated 7"),
        format!("antiknight_01 {GRID}"),
        format!("anti_knight = [{}]", separated(GRID, ", ", "0")),
        format!("Anti-knight puzzles\n\nid,puzzle\n1,{GRID}"),
        format!("puzzle,comment\n{GRID},my first anti-knight"),
        format!(
            "Anti-knight,,,,,,,,\n{}",
            rows(GRID).iter().map(|row| separated(row, ",", "") + "\n").collect::<String>()
        ),
        json!({"title": "Anti-Knight 3", "puzzle": GRID}).to_string(),
        json!({"meta": {"tags": ["easy", "anti-knight"]}, "puzzle": GRID}).to_string(),
        json!({"puzzles": [GRID], "description": "All are anti-knight."}).to_string(),
        json!({"antiKnightPuzzles": [GRID]}).to_string(),
        format!(
            "<opensudoku><name>Anti-knight</name><game data=\"{}\"/></opensudoku>",
            GRID.replace('.', "0")
        ),
    ] {
        assert_refused(&text, "--variant anti-knight");
        assert_eq!(rule_names(&only_puzzle(&text, &with_variant("anti-knight"))), ["anti-knight"], "{text}");
        assert!(only_puzzle(&text, &ignoring("anti-knight")).is_plain(), "{text}");
    }
}

#[test]
fn a_title_holds_for_the_grids_below_it_until_one_is_called_classic() {
    let text = format!("{GRID}\n\n# Diagonal\n{GRID}\n{GRID}\n\n# Classic again\n{GRID}\n");
    let readable: Vec<bool> =
        records(text, &Options::default()).iter().map(|record| record.puzzle.is_ok()).collect();
    assert_eq!(readable, [true, false, false, true]);
}

#[test]
fn a_rule_that_is_named_below_a_list_refuses_the_source() {
    for head in ["", "puzzle,level\n"] {
        let level = if head.is_empty() { "" } else { ",1" };
        let text = format!("{head}{GRID}{level}\n{SKY_ONE}{level}\n\n# All of the above are anti-knight\n");
        assert!(refusal_of(&text).contains("all the grids above"), "{text}");
        assert_eq!(records(&text, &with_variant("anti-knight")).len(), 2);
        assert_eq!(read(text.replace("anti-knight", "hard")), [GRID, SKY_ONE]);
    }
}

#[test]
fn boxes_that_a_title_gives_otherwise_need_a_choice() {
    let titled = |title: &str| format!("{title}\n1.....\n{}", "......\n".repeat(5));
    for title in ["6x6 with 3x2 boxes", "# Block size: 3 by 2"] {
        assert_refused(titled(title), "--box");
        assert_eq!(only_puzzle(titled(title), &with_boxes("3x2")).shape().boxes(), "3x2".parse().ok());
    }
    for title in ["6x6 with 2x3 boxes", "Like the 3x3 boxes, but smaller"] {
        assert_eq!(only_puzzle(titled(title), &Options::default()).shape().boxes(), "2x3".parse().ok());
    }
}

#[test]
fn a_field_that_states_a_rule_or_a_shape_gives_it() {
    let text = format!(
        "puzzle,variant,anti_king\n{GRID},classic,no\n{GRID},\"diagonal, anti-knight\",\n{GRID},,TRUE"
    );
    let names: Vec<_> = records(text, &Options::default())
        .iter()
        .map(|record| rule_names(record.puzzle.as_ref().unwrap()))
        .collect();
    assert_eq!(names, [vec![], vec!["diagonal", "anti-knight"], vec!["anti-king"]]);

    let six = format!("1{}", ".".repeat(35));
    let tall = only_puzzle(json!({"puzzle": six, "box": [3, 2]}).to_string(), &Options::default());
    assert_eq!(tall.shape().plan().box_size(), "3x2".parse().ok());
    let jigsaw = only_puzzle(format!("puzzle,regions\n{TINY},AAABACBBCCDBCDDD"), &Options::default());
    assert!(jigsaw.shape().boxes().is_none() && jigsaw.shape().plan().to_string().contains("jigsaw"));
}

#[test]
fn a_field_that_may_change_the_puzzle_is_refused_until_it_is_ignored() {
    for (name, content) in [
        ("killerCages", json!([{"sum": 3, "cells": [0, 1]}])),
        ("rules", json!("Normal rules apply. Grey cells are prime.")),
        ("extra", json!(["r1c1", "r1c2"])),
        ("top", json!([3, 1, 2, 2])),
        ("size", json!(16)),
        ("shown", json!("1".repeat(40) + &"0".repeat(41))),
    ] {
        let text = json!({"puzzle": GRID, name: content}).to_string();
        assert_refused(&text, &format!("--ignore '{name}'"));
        assert!(records(&text, &with_column("puzzle"))[0].puzzle.is_err(), "{name}");
        assert!(only_puzzle(&text, &ignoring(name)).is_plain(), "{name}");
    }
}

#[test]
fn a_rule_that_is_stated_without_its_name_is_refused() {
    let drawn = rows(GRID).join("\n");
    for text in [
        format!("Shaded cells are prime.\n{drawn}"),
        format!("{drawn}\n\n10 r1c2 r1c3\n15 r2c1 r3c1"),
        format!("{GRID} r1c2<r1c3"),
        json!({"puzzle": GRID, "description": "Digits along a grey line increase."}).to_string(),
    ] {
        assert_refused(&text, "--ignore prose");
        assert!(only_puzzle(&text, &ignoring("prose")).is_plain(), "{text}");
    }
    assert_refused(json!({"puzzle": GRID, "isX": true}).to_string(), "--variant diagonal");
    let misspelt =
        json!({"version": 1, "size": 4, "box": [2, 2], "givens": TINY, "rulez": [{"type": "diagonal"}]});
    assert_refused(misspelt.to_string(), "'rulez' lists rules");
}

#[test]
fn a_repeated_key_hides_nothing() {
    assert_refused(format!(r#"{{"puzzle": "{GRID}", "puzzle": "{SKY_ONE}"}}"#), "a key twice");
    assert_refused(format!("{{'puzzle': '{GRID}', 'level': NaN, 'puzzle': '{SKY_ONE}'}}"), "a key twice");
    assert_eq!(read(format!("{{'puzzle': '{GRID}', 'note': \"it's 10:30\", 'level': NaN}}")), [GRID]);
    assert_eq!(read(json!({"puzzle": GRID, "a:\"b": "\\", "c": ": \":"}).to_string()), [GRID]);
}

#[test]
fn a_spec_may_spell_its_numbers_and_types_loosely() {
    let spec = |size, kind, sum| json!({"size": size, "box": [2, 2], "rules": [{"type": kind, "sum": sum, "cells": ["r1c1", "r1c2"]}]});
    let [loose, strict] = [spec(json!(4.0), " Cage", json!("7")), spec(json!(4), "cage", json!(7))];
    assert_eq!(puzzle(&loose.to_string()), puzzle(&strict.to_string()));
    assert_refused(spec(json!(4), "cage", json!(7.5)).to_string(), "rule 1");
}

#[test]
fn the_names_of_cell_columns_give_their_order() {
    let table = |name: fn(usize) -> String| {
        let places = || (0..81).map(|place| place * 7 % 81);
        let header: Vec<String> = places().map(name).collect();
        let cells: Vec<&str> = places().map(|place| &GRID[place..=place]).collect();
        format!("{},id\n{}-\n{},7", header.join(","), "-,".repeat(81), cells.join(","))
    };
    for name in [|place| format!("cell_{place}"), |place| format!("C{}R{}", place % 9 + 1, place / 9 + 1)] {
        assert_eq!(read(table(name)), [format!("{GRID} id=7")]);
    }
    assert_refused("id,row,col,value\n1,1,1,1\n1,2,3,1\n1,3,2,3\n1,4,4,2", "a row for each cell");
}

#[test]
fn harmless_fields_change_nothing() {
    let mask: String = GRID.chars().map(|cell| if cell == '.' { '0' } else { '1' }).collect();
    let record = json!({
        "puzzle": GRID, "size": 9, "symmetry": "diagonal", "author": "Arrow Knight", "clues": 21, "cages": [],
        "diagonal": false, "rules": "Normal sudoku rules apply.", "mask": mask, "current": SOLUTION,
        "hardest": "X-Wing", "rating": 11.6, "picture": {"width": 20, "height": 20},
    });
    assert_eq!(read(record.to_string()), [GRID]);
}

#[test]
fn a_solution_is_never_taken_for_its_puzzle() {
    let both = [format!("{GRID} {SOLUTION}")];
    for text in [
        format!("y,x\n{SOLUTION},{GRID}"),
        format!("{SOLUTION},{GRID}"),
        json!([[GRID, SOLUTION]]).to_string(),
        json!({"answer": SOLUTION, "start": GRID}).to_string(),
        format!("Puzzle:\n{}\n\nSolution:\n{}", rows(GRID).join("\n"), rows(SOLUTION).join("\n")),
    ] {
        assert_eq!(
            read(&text).iter().map(|record| record.replace(" id=Puzzle", "")).collect::<Vec<_>>(),
            both,
            "{text}"
        );
    }
    assert_refused(json!({"id": 1, "solution": SOLUTION}).to_string(), "--column");
    assert_refused(json!({"grid": SOLUTION, "masked": GRID}).to_string(), "--column");
    assert_refused(json!({"solution": SOLUTION, "mask": "01".repeat(40) + "0"}).to_string(), "mask");
}

#[test]
fn a_short_number_is_a_bad_answer_but_a_good_count() {
    let claims = |name: &str| -> Vec<bool> {
        let text = format!("puzzle,{name}\n{GRID},42\n{GRID},1");
        records(text, &Options::default()).iter().map(|record| record.details().claim.is_some()).collect()
    };
    assert_eq!([claims("answer"), claims("solutions")], [[true; 2], [false; 2]]);
}

#[test]
fn two_grids_that_could_be_the_puzzle_need_a_choice() {
    let other: String = GRID.chars().rev().collect();
    for text in [format!("a,b\n{GRID},{other}"), json!({"puzzle": GRID, "b": other}).to_string()] {
        assert_refused(&text, "--column");
        assert_eq!(read_with(&text, &with_column("b")), [&*other]);
    }
}

#[test]
fn a_grid_is_taken_out_of_prose_only_on_request() {
    let asked = |rules: &str| {
        json!({"question": format!("Solve this sudoku{rules}:\n{}\nGood luck!", rows(TINY).join("\n")), "answer": TINY_SOLUTION})
            .to_string()
    };
    assert_refused(asked(""), "--column");
    assert_eq!(read_with(asked(""), &with_column("question")), [format!("{TINY} {TINY_SOLUTION}")]);
    assert!(read_with(asked(" with diagonals"), &with_column("question"))[0].contains("--variant diagonal"));
}

#[test]
fn a_typed_spec_says_whether_it_has_boxes_and_a_stored_one_keeps_its_meaning() {
    let typed = json!({"size": 4, "givens": TINY}).to_string();
    assert_refused(&typed, "\"box\": [2, 2]");
    assert!(only_puzzle(&typed, &with_boxes("2x2")).is_plain());
    let latin = only_puzzle(&typed, &with_variant("latin"));
    assert!(latin.shape().boxes().is_none());
    for spec in [
        json!({"size": 4, "box": null, "givens": TINY}),
        json!({"version": 1, "size": 4, "givens": TINY, "title": "Killer thermo"}),
    ] {
        assert_eq!(only_puzzle(spec.to_string(), &Options::default()), latin);
    }
    assert_eq!(read(json!({"size": 4, "box": [2, 2]}).to_string()), [".".repeat(16)]);
}

#[test]
fn a_map_of_regions_beside_a_grid_is_not_its_solution() {
    let map = "111222333111222333111222333444555666444555666444555666777888999777888999777888999";
    assert_eq!(read(format!("{GRID} {map}")), [GRID]);
    let jigsaw = only_puzzle(
        format!("{GRID} {}", map.replacen("111222333111", "111122333112", 1)),
        &Options::default(),
    );
    assert!(jigsaw.shape().boxes().is_none() && jigsaw.shape().houses().len() == 27);
    assert_refused(format!("puzzle,shape2\n{GRID},{map}"), "regions");
}

#[test]
fn the_layouts_of_pandas_and_r_are_the_same_table() {
    let cells = |name: &dyn Fn(usize) -> String| (0..81).map(name).collect::<Vec<_>>().join(",");
    for text in [
        format!(",puzzle,solution\n0,{GRID},{SOLUTION}"),
        format!("\"puzzle\" \"solution\"\n\"1\" \"{GRID}\" \"{SOLUTION}\""),
        format!("\"puzzle\",\"solution\"\n\"1\",\"{GRID}\",\"{SOLUTION}\""),
        json!({"puzzle": {"0": GRID}, "solution": {"0": SOLUTION}}).to_string(),
        json!({"puzzle": [GRID], "solution": [SOLUTION]}).to_string(),
        json!({"0": {"puzzle": GRID, "solution": SOLUTION}}).to_string(),
        json!({"columns": ["puzzle", "solution"], "index": [0], "data": [[GRID, SOLUTION]]}).to_string(),
        format!(
            "{},solution\n{},{SOLUTION}",
            cells(&|cell| format!("cell_{cell}")),
            separated(GRID, ",", "NA")
        ),
    ] {
        let [record] = read(&text).try_into().unwrap();
        assert!(record.starts_with(GRID) && record.ends_with(SOLUTION), "{text}: {record}");
    }
}

#[test]
fn a_file_that_is_no_collection_gets_one_message() {
    for text in
        ["fn main() {\n    let x = 1;\n}\n".repeat(50), "12 7 33 1\n".repeat(203), "{\"a\": 1}\n".repeat(200)]
    {
        let messages = try_reading(&text, &Options::default()).map_or(1, |(records, _)| records.len());
        assert_eq!(messages, 1, "{text}");
    }
}

#[test]
fn a_record_with_a_long_list_is_one_record() {
    let record = json!({"logits": vec![0.123456789; 250_000], "puzzle": GRID}).to_string();
    assert!(record.len() > 3_000_000);
    assert_eq!(read(record), [GRID]);
}
