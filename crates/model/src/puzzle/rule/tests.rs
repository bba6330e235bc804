use itertools::Itertools;

use super::{KINDS, Scope};
use crate::puzzle::{Grid, Puzzle, Spec};
use crate::testing::variants::{described, of_every_kind, random_rule};
use crate::testing::{empty, random_puzzle, reference_solutions, seeded};

fn refusal(fields: &str) -> String {
    format!(r#"{{"version":1,{fields},"givens":"................"}}"#)
        .parse::<Puzzle>()
        .unwrap_err()
        .to_string()
}

#[test]
fn what_is_malformed_is_refused_by_name() {
    let rules = [
        (r#"{"type":"quantum"}"#, r#"rule 2 has the unknown type "quantum""#),
        (r#"{"cells":[]}"#, "rule 2 has no `type`"),
        (r#"{"type":"cage","sum":3,"cells":["r1c1","r1c5"]}"#, r#"rule 2 (cage): "r1c5" is not a cell"#),
        (r#"{"type":"cage","sum":3,"cells":["r1c1","R1C1"]}"#, "names r1c1 twice"),
        (r#"{"type":"cage","cells":["r1c1"]}"#, "it has no `sum`"),
        (r#"{"type":"cage","sum":-3,"cells":["r1c1"]}"#, "`sum` is -3"),
        (r#"{"type":"cage","sum":2.5,"cells":["r1c1"]}"#, "`sum` is 2.5"),
        (r#"{"type":"cage","sum":3,"cells":[]}"#, "names 0 cells, and takes 1 or more"),
        (r#"{"type":"thermo","cells":["r1c1","r1c2"],"slow":true}"#, r#"no field "slow""#),
        (r#"{"type":"sum","sum":5,"cells":["r1c1","r1c2","r1c3"]}"#, "names 3 cells, and takes 2"),
        (r#"{"type":"anti-king","cells":["r1c1"]}"#, "names 1 cell, and takes 0"),
        (r#"{"type":"candidates","cells":["r1c1"],"values":[5]}"#, "5 is not a value"),
        (r#"{"type":"segments","cells":["r1c1"],"segments":"ah"}"#, "letters abcdefg"),
        (r#"{"type":"sandwich","sum":3,"cells":["r1c1","r1c2","r1c4","r1c3"]}"#, "a row or a column"),
        (r#"{"type":"little-killer","sum":3,"cells":["r2c2","r3c3","r4c4"]}"#, "from edge to edge"),
        (r#"{"type":"region-sum-line","cells":["r1c1","r1c2"]}"#, "needs boxes or regions"),
        (r#"{"type":"pill-arrow","digits":2,"cells":["r1c1","r1c2"]}"#, "and then a shaft"),
        (r#"{"type":"equal-sums","lengths":[1,2],"cells":["r1c1","r1c2"]}"#, "`lengths` must give"),
        (
            r#"{"type":"linear-sum","sum":3,"coefficients":[1],"cells":["r1c1","r1c2"]}"#,
            "a number for each cell",
        ),
        (r#"{"type":"linear-sum","sum":1e30,"cells":["r1c1"]}"#, "which is not a whole number"),
        (r#"{"type":"pair-table","pairs":[[1,2,3]],"cells":["r1c1","r1c2"]}"#, "lists of 2 whole numbers"),
        (r#"{"type":"pair-table","pairs":[[1,5]],"cells":["r1c1","r1c2"]}"#, "5 is not a value"),
        (
            r#"{"type":"automaton","start":[0],"accept":[0],"transitions":[[0,0,1]],"cells":["r1c1"]}"#,
            "[from, value, to]",
        ),
        (r#"{"type":"regex","pattern":"\\d","cells":["r1c1"]}"#, "neither a value nor an operator"),
        (r#"{"type":"regex","pattern":".*1.{40}","cells":["r1c1"]}"#, "too large"),
        (r#"{"type":"or","rules":[{"type":"cage"}]}"#, "rule 2 (or): its rule 1 (cage): it has no `cells`"),
        (r#"{"type":"or","rules":[]}"#, "encloses no rule"),
    ];
    let shapes = [
        (r#""size":4,"regions":"AAAAABBBCCCCDDDD""#, r#"the region "A" has 5 cells, and needs 4"#),
        (r#""size":4,"regions":"AAAA""#, "the regions name 4 cells"),
        (r#""size":4,"box":[2,2],"regions":"AAAABBBBCCCCDDDD""#, "both `box` and `regions`"),
        (r#""size":4,"box":[2,3]"#, "2x3 boxes do not fit size 4"),
        (r#""size":4,"box":"2x2""#, "`box` must be a height and a width"),
        (r#""size":4,"layout":"torus""#, r#"the layout "torus""#),
        (r#""size":4,"box":[2,2],"layout":"samurai""#, "16 characters"),
        (r#""size":4,"layout":["r1c1","r9000c1"]"#, "within 100 rows"),
        (r#""size":25,"layout":"cube""#, "over 4096 cells"),
        (r#""size":0"#, "from 1 to 25"),
    ];
    let rules =
        rules.map(|(rule, cause)| (format!(r#""size":4,"rules":[{{"type":"diagonal"}},{rule}]"#), cause));
    for (fields, cause) in rules.into_iter().chain(shapes.map(|(fields, cause)| (fields.to_owned(), cause))) {
        assert!(refusal(&fields).contains(cause), "{}", refusal(&fields));
    }
}

#[test]
fn givens_that_break_a_rule_as_they_stand_are_named() {
    let clashes = |rule: &str, givens: &str| {
        let fields =
            format!(r#""size":4,"box":[2,2],"rules":[{{"type":{rule},"cells":["r1c1","r1c2","r2c3"]}}]"#);
        described(&fields, &format!("{givens:.<16}")).describe_clashes().join("; ")
    };
    assert_eq!(
        clashes(r#""cage","sum":9"#, "13....1"),
        "r1c1=1 and r2c3=1 break the cage of 9 at r1c1, r1c2 and r2c3"
    );
    assert_eq!(
        clashes(r#""cage","sum":6"#, "34"),
        "r1c1=3 and r1c2=4 break the cage of 6 at r1c1, r1c2 and r2c3"
    );
    assert_eq!(
        clashes(r#""thermo""#, "3.....2"),
        "r1c1=3 and r2c3=2 break the thermometer at r1c1, r1c2 and r2c3"
    );
    assert_eq!(clashes(r#""arrow""#, "23"), "r1c1=2 and r1c2=3 break the arrow at r1c1, r1c2 and r2c3");
    assert_eq!(
        clashes(r#""same-values","groups":3"#, "12"),
        "r1c1=1 and r1c2=2 break the rule of the same values at r1c1, r1c2 and r2c3"
    );
    assert_eq!(clashes(r#""cage","sum":3"#, "4"), "r1c1=4 breaks the cage of 3 at r1c1, r1c2 and r2c3");
    assert_eq!([clashes(r#""cage","sum":99"#, "12"), clashes(r#""thermo""#, "2.....3")], ["", ""]);
}

#[test]
fn each_declaration_is_complete_and_in_the_manual() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/variants.md")).unwrap();
    assert!(KINDS.iter().map(|kind| kind.name).all_unique());
    for kind in KINDS {
        assert!(!kind.noun.is_empty() && kind.meaning.ends_with('.'), "{}", kind.name);
        assert!(manual.contains(&format!("`{}`", kind.name)), "{}", kind.name);
    }
    // Two kinds may share a look only if a number in the sign tells them apart.
    let looks = KINDS
        .iter()
        .filter(|kind| matches!(kind.sign, super::sign::Sign::Line(..)) && !kind.name.ends_with("arrow"));
    assert!(looks.map(|kind| kind.sign.look()).all_unique());
}

/// Each rule is tried on many grids, and must be seen both to hold and to fail.
#[test]
fn the_constraints_of_each_kind_say_what_it_means() {
    let rng = &mut seeded(1);
    let small = reference_solutions(&empty("2x2"), usize::MAX);
    let mut grids = vec![("2x2", small)];
    for boxes in ["2x3", "3x3", "3x4"] {
        grids.push((boxes, (0..60).map(|_| random_puzzle(rng, boxes, 1.0).givens().clone()).collect()));
    }
    for &kind in KINDS {
        let mut outcomes = Vec::new();
        for (boxes, grids) in &grids {
            let shape = empty(boxes).shape().clone();
            let tries = if kind.scope == Scope::Grid { 1 } else { 80 };
            for rule in (0..tries).filter_map(|_| random_rule(rng, kind, &shape)) {
                for grid in grids {
                    let is_broken = rule.constraints().iter().any(|constraint| constraint.is_broken_by(grid));
                    assert_eq!(
                        rule.holds_in(grid, &shape),
                        !is_broken,
                        "{} on {grid}",
                        rule.describe(&shape)
                    );
                    outcomes.push(is_broken);
                }
            }
        }
        assert!(outcomes.contains(&true) && (kind.is_global() || outcomes.contains(&false)), "{}", kind.name);
    }
}

#[test]
fn rules_survive_json_and_no_part_of_a_solution_breaks_one() {
    for (puzzle, solutions) in of_every_kind(3) {
        let again: Puzzle = Spec::of(&puzzle).to_json().to_string().parse().unwrap();
        assert_eq!((again.shape(), again.all_rules()), (puzzle.shape(), puzzle.all_rules()));
        for (solution, step) in solutions.iter().take(3).cartesian_product(1..4) {
            let kept = |(place, &value)| if place % step == 0 { value } else { None };
            let part: Grid = solution.contents().iter().enumerate().map(kept).collect();
            assert!(!puzzle.with_givens(part).is_contradictory(), "{puzzle}");
        }
    }
}

#[test]
fn rules_that_take_too_many_states_together_are_refused() {
    let cells = (1..=8).map(|column| format!("r1c{column}")).collect_vec();
    let rules = vec![serde_json::json!({"type": "lunchbox", "sum": 25, "cells": cells}); 500];
    let spec = serde_json::json!({"size": 9, "box": [3, 3], "rules": rules}).to_string();
    assert!(spec.parse::<Puzzle>().unwrap_err().to_string().contains("together take over 2,000,000 states"));
}

#[test]
fn a_samurai_and_a_cube_have_their_cells_and_houses() {
    let samurai = described(r#""size":9,"box":[3,3],"layout":"samurai""#, &".".repeat(369));
    let cube = described(r#""size":9,"box":[3,3],"layout":"cube""#, &".".repeat(729));
    let (samurai, cube) = (samurai.shape(), cube.shape());
    assert_eq!([samurai.houses().len(), cube.houses().len()], [5 * 27 - 4, 3 * 81 + 27 * 9]);
    assert_eq!(
        ["r1c10", "r1c13", "r21c21"].map(|name| samurai.cell_named(name).map(|cell| cell.index())),
        [None, Some(9), Some(368)]
    );
    assert_eq!(
        ["l2r3c5", "l1r10c1", "r1c1"].map(|name| cube.cell_named(name).map(|cell| cell.index())),
        [Some(103), None, None]
    );
    assert!(cube.cells().all(|cell| cube.peers(cell).len() == 3 * 8 + 3 * 4));
}
