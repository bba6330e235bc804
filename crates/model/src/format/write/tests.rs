//! What the writers of other programs' formats give back, and what they refuse.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::{fpuzzles, iss};
use crate::puzzle::Puzzle;
use crate::puzzle::rule::KINDS;
use crate::testing::reference_solutions;
use crate::testing::variants::{arbitrary, described, planted};

/// Asserts that each text has the puzzle's solutions, and gives the kinds of rule that were written.
fn kinds_written(write: impl Fn(&Puzzle) -> Option<String>) -> BTreeSet<&'static str> {
    let mut written = BTreeSet::new();
    let kinds = KINDS.len() as u64;
    for (puzzle, solutions) in
        (0..10 * kinds).map(arbitrary).chain((0..3 * kinds).map(|seed| planted(seed, "3x3")))
    {
        let Some(text) = write(&puzzle) else { continue };
        let again: Puzzle = text.parse().unwrap();
        let mut found = reference_solutions(&again, usize::MAX);
        found.retain(|grid| again.is_solved_by(grid));
        assert!(
            found.len() == solutions.len() && solutions.iter().all(|grid| found.contains(grid)),
            "{puzzle} as {text}"
        );
        written.extend(puzzle.all_rules().iter().map(|rule| rule.kind().name));
    }
    written
}

#[test]
fn iss_text_holds_every_kind_of_rule() {
    assert_eq!(kinds_written(|puzzle| iss::text(puzzle).ok()), KINDS.iter().map(|kind| kind.name).collect());
}

#[test]
fn a_link_holds_every_kind_that_f_puzzles_has() {
    let written = kinds_written(|puzzle| fpuzzles::link(fpuzzles::ON_FPUZZLES, puzzle, None, None).ok());
    let spelled = KINDS.iter().filter(|kind| !kind.fpuzzles.is_empty()).map(|kind| kind.name);
    let missing = Vec::from_iter(
        spelled.chain(["windoku", "greater-than", "candidates"]).filter(|name| !written.contains(name)),
    );
    assert!(missing.is_empty(), "{missing:?}");
}

fn six(rules: &str) -> Puzzle {
    described(&format!(r#""size":6,"box":[2,3],"rules":[{rules}]"#), &".".repeat(36))
}

#[test]
fn a_link_has_its_rules_in_words_and_in_drawings_and_its_solution() {
    let puzzle = six(r#"{"type":"renban","cells":["r1c1","r1c2"]},{"type":"anti-king"}"#);
    let solution = &reference_solutions(&puzzle, 1)[0];
    let link = fpuzzles::link(fpuzzles::ON_SUDOKUPAD, &puzzle, Some("Killer 3"), Some(solution)).unwrap();
    let data =
        lz_str::decompress_from_base64(link.strip_prefix("https://sudokupad.app/fpuzzles").unwrap()).unwrap();
    let json: Json = serde_json::from_str(&String::from_utf16_lossy(&data)).unwrap();
    let ruleset = "Each row, column and box holds the digits 1 to 6 once.\n\
        Purple line (renban): The digits on it are consecutive and differ, in any order.\n\
        Cells that are a king's move apart differ.";
    assert_eq!((&json["ruleset"], &json["line"][0]["lines"]), (&ruleset.into(), &json["renban"][0]["lines"]));
    assert_eq!((json["solution"].as_array().unwrap().len(), &json["title"]), (36, &Json::Null));
}

#[test]
fn what_a_format_would_change_is_refused() {
    let refusal = |rules| fpuzzles::link("", &six(rules), None, None).unwrap_err().to_string();
    assert!(
        refusal(r#"{"type":"lunchbox","sum":3,"cells":["r1c1","r1c2"]}"#)
            .contains("the lunchbox of 3 at r1c1 and r1c2")
    );
    // In f-puzzles, the dot would exempt its cells.
    assert!(
        refusal(r#"{"type":"non-consecutive"},{"type":"kropki-black","cells":["r1c1","r1c2"]}"#)
            .contains("together")
    );
    let cube = described(r#""size":4,"layout":"cube""#, &".".repeat(64));
    assert!(iss::text(&cube).unwrap_err().to_string().contains("cube"));
}
