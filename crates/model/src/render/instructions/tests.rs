use std::collections::HashMap;

use super::*;
use crate::puzzle::rule::KINDS;
use crate::render::Picture;
use crate::render::svg::grid;
use crate::testing::variants::{described, random_rule};
use crate::testing::{empty, puzzle, seeded};

fn words(rules: &str) -> String {
    let puzzle = described(&format!(r#""size":9,"box":[3,3],"rules":[{rules}]"#), &".".repeat(81));
    Instructions::of(&puzzle).paragraphs[1..].join("\n")
}

fn rule(kind: &str, cells: &str) -> String {
    format!(r#"{{"type":{kind},"cells":{:?}}}"#, cells.split(' ').collect_vec())
}

#[test]
fn each_shape_has_its_houses_in_words() {
    let first = |json: &str| Instructions::of(&puzzle(json)).paragraphs.join("\n");
    assert_eq!(first(&".".repeat(16)), "Each row, column and box holds 1 to 4 once.");
    assert_eq!(first(r#"{"version":1,"size":11}"#), "Each row and column holds 1 to 9 and A to B once.");
    assert!(first(r#"{"size":4,"box":[2,2],"layout":["r1c1","r3c3"]}"#).contains("r1c1 and r3c3"));
    assert!(first(r#"{"size":4,"box":[2,2],"layout":"cube"}"#).contains("The same row of all layers"));
    assert!(
        first(r#"{"size":4,"regions":"AABBAABBCCDCCDDD"}"#)
            .contains("One region is r3c1, r3c2, r3c4 and r4c1.")
    );
}

#[test]
fn a_clear_sign_needs_only_its_meaning() {
    let thermos = [rule(r#""thermo""#, "r1c1 r1c2"), rule(r#""thermo""#, "r1c1 r2c2")];
    assert_eq!(words(&thermos.join(",")), "Grey thermometer: The digits rise from the bulb.");
}

#[test]
fn signs_that_differ_only_in_colour_are_placed() {
    let renban = rule(r#""renban""#, "r1c1 r1c2 r1c3");
    assert!(words(&renban).starts_with("Purple line (renban): "));
    let both = words(&format!("{renban},{}", rule(r#""palindrome""#, "r5c1 r6c2")));
    assert!(
        both.contains("(renban) from r1c1 to r1c3: ") && both.contains("(palindrome) from r5c1 to r6c2: ")
    );
}

#[test]
fn a_sign_that_leaves_doubt_is_spelled_out() {
    let (cage, dot) = (r#""cage","sum":9"#, r#""kropki-white""#);
    for (rules, phrase) in [
        (vec![rule(cage, "r1c1 r3c3")], "the cage of 9 at r1c1 and r3c3"),
        (vec![rule(cage, "r1c1 r1c2"), rule(cage, "r1c1 r2c1")], "the cage of 9 at r1c1 and r2c1"),
        (vec![rule(r#""thermo""#, "r1c1 r1c3")], "the thermometer at r1c1 and r1c3, from its bulb"),
        (vec![rule(r#""renban""#, "r1c1 r1c2"), rule(r#""renban""#, "r1c2 r1c3")], "renban at r1c2 and r1c3"),
        (vec![rule(dot, "r1c1 r1c2"), rule(r#""kropki-black""#, "r1c2 r1c1")], "white dot at r1c1 and r1c2"),
        (vec![rule(r#""clone""#, "r1c1 r1c2 r5c6 r5c5")], "the clone at (r1c1, r1c2) and (r5c6, r5c5)"),
        (vec![rule(r#""pill-arrow","digits":2"#, "r1c2 r1c1 r2c1")], "whose pill is r1c2 and r1c1"),
        (
            vec![rule(r#""look-and-say","clue":"1112131415""#, "r1c1"), rule(cage, "r1c2")],
            "cage of 9 at r1c2",
        ),
        (
            vec![rule(cage, "r2c2"), rule(r#""quadruple","values":[9]"#, "r1c1 r1c2 r2c1 r2c2")],
            "the cage of 9 at r2c2; the quadruple of 9 at",
        ),
        (vec![rule(r#""candidates","values":[]"#, "r2c2")], "The cell r2c2 does not allow any digit."),
    ] {
        let words = words(&rules.join(","));
        assert!(words.contains(phrase) && words.ends_with("r2c3."), "{words}");
    }
}

#[test]
fn a_rule_without_a_sign_is_given_with_all_its_arguments() {
    let pattern = format!("{}9", "1?".repeat(60));
    let either = [rule(r#""regex","name":"mine","pattern":"PATTERN""#, "r1c1"), rule(r#""odd""#, "r2c2")];
    let words = words(&format!(
        r#"{},{{"type":"or","rules":[{}]}}"#,
        rule(r#""pair-table","pairs":[[1,2],[3,4]]"#, "r5c5 r5c6"),
        either.join(",").replace("PATTERN", &pattern)
    ));
    assert!(words.contains("with pairs (1,2) (3,4): ") && words.contains(&pattern), "{words}");
    assert!(words.contains("[The odd mark at r2c2: The digit is odd.]"), "{words}");
}

/// Two rules that look and read the same must allow the same grids.
#[test]
fn the_drawing_and_the_words_tell_any_two_rules_apart() {
    let (rng, blank) = (&mut seeded(1), empty("2x2"));
    let grids = crate::testing::reference_solutions(&blank, usize::MAX);
    let mut seen = HashMap::new();
    for (kind, _) in itertools::iproduct!(KINDS, 0..150) {
        let Some(rule) = random_rule(rng, kind, blank.shape()) else { continue };
        let puzzle = blank.with_rules([rule]);
        let printed = (grid(&Picture::of(&puzzle)).to_string(), Instructions::of(&puzzle).paragraphs);
        let allowed = grids.iter().map(|grid| puzzle.is_solved_by(grid)).collect_vec();
        let (earlier, its_allowed) = seen.entry(printed).or_insert((puzzle.clone(), allowed.clone()));
        assert!(*its_allowed == allowed, "{earlier} and {puzzle}");
    }
    assert!(seen.len() > 3000, "{}", seen.len());
}
