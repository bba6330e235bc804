//! HoDoKu's regression library, which is GPL and so is read from wherever `UNICA_REGLIB` says.
//!
//! A case is `:code:digits:grid:deleted:eliminations:placements:extra`. It passes if its effect is
//! found by the technique that its code stands for. Every find on the way must be sound.

use std::collections::BTreeSet;

use unica_model::puzzle::{Cell, Clock, Placement, Value};
use unica_model::testing::puzzle;

use super::*;
use crate::logic::Candidates;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    /// One find has just the expected effect.
    Exact,
    /// One find has the expected effect and more.
    Within,
    /// Several finds have the expected effect together.
    Together,
    Missed,
}
use Match::*;

/// Codes, the techniques that they stand for, and the loosest match that passes.
const COVERED: &[(&str, &str, Match)] = &[
    ("0000", "full-house", Exact),
    ("0002", "hidden-single", Exact),
    ("0003", "naked-single", Exact),
    ("0100", "pointing", Exact),
    ("0101", "claiming", Exact),
    ("0110", "naked-pair", Together),
    ("0111", "naked-triple", Together),
    ("0200", "naked-pair", Exact),
    ("0201", "naked-triple", Exact),
    ("0202", "naked-quad", Exact),
    ("0210", "hidden-pair", Exact),
    ("0211", "hidden-triple", Exact),
    ("0212", "hidden-quad", Exact),
    ("0300", "x-wing", Exact),
    ("0301", "swordfish", Exact),
    ("0302", "jellyfish", Exact),
    ("0310", "finned-x-wing", Exact),
    ("0311", "finned-swordfish", Exact),
    ("0312", "finned-jellyfish", Exact),
    ("0320", "sashimi-x-wing", Exact),
    ("0321", "sashimi-swordfish", Exact),
    ("0322", "sashimi-jellyfish", Exact),
    ("03111 03211", "finned-swordfish,sashimi-swordfish", Together),
    ("03121 03221", "finned-jellyfish,sashimi-jellyfish", Together),
    ("0400", "skyscraper", Exact),
    ("0401", "kite", Exact),
    ("0402", "empty-rectangle", Exact),
    ("0403", "turbot-fish", Exact),
    ("0404", "kite", Together),
    ("0405", "empty-rectangle", Together),
    ("0500 0501", "simple-colouring", Exact),
    ("0502 0503", "multi-colouring", Together),
    ("0600 0601 0602 0603 0604 0605", "unique-rectangle", Exact),
    ("0606", "hidden-rectangle", Exact),
    ("0607 0608", "avoidable-rectangle", Exact),
    ("0610", "bug", Exact),
    ("0701", "x-chain", Exact),
    ("0702", "xy-chain", Within),
    ("0703", "xy-chain", Together),
    ("0706 0707 0708", "aic", Within),
    ("0709-1 0710-1 0710-2 0711-1 0711-2", "grouped-aic", Within),
    ("0709-2 0710-3 0710-4 0711-3 0711-4", "als-aic", Within),
    ("0800", "xy-wing", Exact),
    ("0801", "xyz-wing", Exact),
    ("0803", "w-wing", Exact),
    ("0901", "als-xz", Within),
    ("0902", "als-xy-wing", Exact),
    ("0903", "als-chain", Exact),
];

/// This loop through sets also removes 2 from r9c1, which no chain of our kinds of link does.
const MISSED_LINES: [usize; 1] = [1253];

/// The codes of the techniques that are left out: Franken and mutant fish, Death Blossom, Sue de Coq and templates.
const NOT_COVERED: [&str; 6] = ["033", "034", "036", "0904", "1101", "120"];

fn triples(field: &str) -> BTreeSet<Placement> {
    let triple = |word: &str| {
        let [value, row, column] = [0, 1, 2].map(|place| word.as_bytes()[place] - b'0');
        Cell::at(usize::from(9 * (row - 1) + column - 1)).holding(Value::new(value).unwrap())
    };
    field.split_whitespace().map(triple).collect()
}

/// A `+` marks a value that the player has placed.
fn givens_of(grid: &str) -> Puzzle {
    let mut parts = grid.split('+');
    let first = parts.next().unwrap().to_owned();
    puzzle(&parts.fold(first, |line, part| line + "." + &part[1..]))
}

/// A negative case passes if nothing is found.
fn run(fields: &[&str], techniques: &Repertoire, loosest: Match) -> bool {
    let (puzzle, clock) = (givens_of(fields[3]), Clock::default());
    let solutions = solutions(&puzzle, 2);
    let mut candidates = Candidates::new(&puzzle);
    Grid::from_line(&fields[3].replace('+', ""))
        .unwrap()
        .placements()
        .for_each(|held| candidates.place(held));
    triples(fields[4]).into_iter().for_each(|deleted| candidates.remove(deleted));
    let knowledge = knowledge(&puzzle, &solutions);
    let position = Position::new(&puzzle, &candidates, &knowledge, &clock);

    let wanted = &triples(fields[5]) | &triples(fields[6]);
    let (mut best, mut all) = (Missed, BTreeSet::new());
    for &technique in techniques.techniques() {
        each_hint(&position, technique, |hint| {
            let is_true = |at: &Placement| solutions[0][at.cell] == Some(at.value);
            assert!(
                hint.placements.iter().all(is_true) && !hint.eliminations.iter().any(is_true),
                "{hint:?}"
            );
            // The library writes some placements as the loss of the cell's other values.
            let effect: BTreeSet<Placement> = match hint.placements[..] {
                [at] if fields[6].is_empty() => position
                    .matching([at.cell], position.of(at.cell))
                    .into_iter()
                    .filter(|&other| other != at)
                    .collect(),
                _ => hint.placements.into_iter().chain(hint.eliminations).collect(),
            };
            if effect.is_superset(&wanted) {
                best = best.min(if effect == wanted { Exact } else { Within });
            }
            all.extend(effect);
            if all.is_superset(&wanted) {
                best = best.min(Together);
            }
            best > loosest
        });
    }
    if fields[1].ends_with("-x") { all.is_empty() } else { best <= loosest }
}

#[test]
#[ignore = "it needs the absolute path of reglib-1.3.txt in UNICA_REGLIB"]
fn the_cases_of_the_covered_techniques_pass() {
    let path = std::env::var("UNICA_REGLIB").expect("UNICA_REGLIB names the library");
    let library = std::fs::read_to_string(path).unwrap();
    let (mut cases, mut failures) = (0, Vec::<usize>::new());
    for (number, line) in (1..).zip(library.lines()).filter(|(_, line)| line.starts_with(':')) {
        let fields: Vec<&str> = line.split(':').collect();
        let is_named = |code: &str| code == fields[1] || Some(code) == fields[1].split('-').next();
        let Some(&(_, techniques, loosest)) =
            COVERED.iter().find(|(codes, ..)| codes.split(' ').any(is_named))
        else {
            assert!(
                NOT_COVERED.iter().any(|code| fields[1].starts_with(code)),
                "line {number} has an unknown code"
            );
            continue;
        };
        cases += 1;
        if !run(&fields, &techniques.parse().unwrap(), loosest) {
            failures.push(number);
            println!("line {number} is missed: {} as {techniques}", fields[1]);
        }
    }
    assert_eq!((cases, failures), (1006, MISSED_LINES.to_vec()));
}
