//! The techniques that draw on rules, on puzzles with rules of every kind.

use std::collections::BTreeSet;

use unica_model::puzzle::{Clock, Grid, Puzzle};
use unica_model::testing::variants::{described, of_every_kind};

use super::super::*;
use super::each_hint;

/// Follows a path, and holds all that the techniques for rules find on the way to the solutions.
fn examine(puzzle: &Puzzle, solutions: &[Grid], seen: &mut BTreeSet<&'static str>) {
    let (clock, knowledge) = (Clock::default(), Knowledge::default());
    let techniques: Repertoire = "rules,cases,rule-chain,dynamic-chain".parse().unwrap();
    let mut walk = Walk::new(puzzle, knowledge.clone(), clock.clone());
    for step in 0..12 {
        let position = Position::new(puzzle, walk.candidates(), &knowledge, &clock);
        for &technique in techniques.techniques().iter().filter(|_| step % 4 == 0 && walk.end().is_none()) {
            let mut count = 0;
            each_hint(&position, technique, |hint| {
                let holds = |solution: &Grid| {
                    hint.placements.iter().all(|at| solution[at.cell] == Some(at.value))
                        && hint.eliminations.iter().all(|at| solution[at.cell] != Some(at.value))
                };
                assert!(solutions.iter().all(holds), "{technique:?}: {} in {puzzle}", hint.text);
                seen.insert(technique.name);
                count += 1;
                count < 20
            });
        }
        let Ok((_, hint)) = walk.look(&Repertoire::default().basics()) else { return };
        walk.take(&hint);
    }
}

#[test]
fn every_technique_for_rules_is_sound_under_every_kind_of_rule() {
    let mut seen = BTreeSet::new();
    for (puzzle, solutions) in of_every_kind(3).filter(|(_, solutions)| !solutions.is_empty()) {
        examine(&puzzle, &solutions, &mut seen);
    }
    let all = [
        "dynamic-chain",
        "innies-and-outies",
        "leftovers",
        "rule",
        "rule-cases",
        "rule-chain",
        "rule-pointing",
    ];
    assert_eq!(Vec::from_iter(seen), all);
}

#[test]
fn a_step_names_its_rule() {
    let first_step = |rules: &str, techniques: &str| {
        let puzzle = described(&format!(r#""size":9,"box":[3,3],"rules":[{rules}]"#), &".".repeat(81));
        let mut walk = Walk::new(&puzzle, Knowledge::default(), Clock::default());
        while let Ok((_, hint)) = walk.look(&"rule".parse().unwrap()) {
            walk.take(&hint);
        }
        walk.look(&techniques.parse().unwrap()).unwrap().1.text
    };
    let renban = r#"{"type":"renban","cells":["r1c1","r1c2","r1c3","r1c4","r1c5"]}"#;
    assert_eq!(
        first_step(renban, "rule-pointing"),
        "There are 600 ways to fill the renban at r1c1, r1c2, r1c3, r1c4 and r1c5. Each of them has 5, \
         which rules out 5 in r1c6, r1c7, r1c8 and r1c9."
    );
    let killer =
        r#"{"type":"cage","sum":36,"cells":["r1c1","r1c2","r1c3","r1c4","r1c5","r1c6","r1c7","r1c8"]}"#;
    assert_eq!(
        first_step(killer, "innies-and-outies"),
        "The total of row 1 is 45. Taking away the cage of 36 at r1c1, and what is placed, leaves r1c9 = 9, \
         which rules out 1, 2, 3, 4, 5, 6, 7 and 8 in r1c9."
    );
}

#[test]
fn leftovers_pass_over_regions_that_are_rows() {
    let puzzle = described(r#""size":4,"regions":"AAAABBBBCCDDCCDD""#, "1...............");
    let walk = Walk::new(&puzzle, Knowledge::default(), Clock::default());
    let (_, hint) = walk.look(&"leftovers".parse().unwrap()).unwrap();
    assert!(!hint.eliminations.is_empty() && hint.text.contains("column"), "{}", hint.text);
}
