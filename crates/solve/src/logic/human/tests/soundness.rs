//! No find of any technique removes a candidate that some solution uses, or places one that some
//! solution lacks. The solutions come from the native search, and the techniques do not see them.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value as Json, json};
use unica_model::puzzle::rule::{ARROW, CAGE, SUM, THERMO};
use unica_model::puzzle::{Cell, Clock, Edit, PerCell, Placement, Rule, Spec, Values};
use unica_model::testing::{random_cell, seeded};

use super::*;
use crate::logic::Candidates;

/// This many finds of each technique are checked in each position.
const FINDS: usize = 12;
/// Positions with more candidates take long, so they get only the techniques before the chains.
const MOST_CANDIDATES: usize = 130;

/// `UNICA_ROUNDS` multiplies the number of puzzles.
fn rounds(count: usize) -> usize {
    count * std::env::var("UNICA_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

fn blank(mut fields: Json, cells: usize) -> Puzzle {
    fields["givens"] = ".".repeat(cells).into();
    Spec::from_fields(fields.as_object().unwrap().clone()).unwrap().to_puzzle().unwrap()
}

fn filled(rng: &mut ChaCha8Rng, blank: &Puzzle) -> Puzzle {
    loop {
        let mut start = blank.clone();
        for cell in blank.shape().cells().sample(rng, blank.shape().size()) {
            start = start.edited(&[Edit { cell, content: start.unseen(cell).iter().choose(rng) }]);
        }
        if let Some(solution) = solutions(&start, 1).pop() {
            return blank.with_givens(solution);
        }
    }
}

/// Adds a few rules and limits that the full grid obeys.
fn adorned(rng: &mut ChaCha8Rng, full: &Puzzle) -> Puzzle {
    let (shape, mut rules) = (full.shape(), Vec::new());
    let number = |cell: &Cell| i64::from(full.givens()[*cell].unwrap().number());
    for kind in [&CAGE, &CAGE, &THERMO, &SUM, &ARROW] {
        let (house, count) = (shape.houses().choose(rng).unwrap(), if *kind == SUM { 2 } else { 3 });
        let mut cells = house.cells.iter().copied().sample(rng, count);
        cells.sort_by_key(number);
        cells.rotate_right(usize::from(*kind == ARROW));
        let sum = cells.iter().map(number).sum();
        rules.push(Rule::numbered(kind, cells, sum, shape).unwrap());
    }
    // Cages side by side, as in a killer, over the first rows.
    for cells in shape.cells().take(3 * shape.size()).collect_vec().chunks(rng.random_range(2..=5)) {
        let cage = Rule::numbered(&CAGE, cells.to_vec(), cells.iter().map(number).sum(), shape).unwrap();
        rules.push(cage);
    }
    rules.retain(|rule| full.with_rules([rule.clone()]).is_solved_by(full.givens()));
    let mut full = full.with_rules(rules);
    for _ in 0..shape.size() {
        let cell = random_cell(rng, shape);
        let kept = full.givens()[cell];
        full.restrict(cell, shape.values().iter().filter(|_| rng.random_bool(0.7)).chain(kept));
    }
    full
}

/// Takes givens away for as long as there are at most `most` solutions.
fn thinned(rng: &mut ChaCha8Rng, mut puzzle: Puzzle, most: u64) -> Puzzle {
    let mut cells = puzzle.shape().cells().collect_vec();
    cells.shuffle(rng);
    for limit in [1, most].into_iter().dedup() {
        for &cell in &cells {
            let fewer = puzzle.edited(&[Edit { cell, content: None }]);
            if fewer != puzzle && solutions(&fewer, limit as usize + 1).len() as u64 <= limit {
                puzzle = fewer;
            }
        }
    }
    puzzle
}

/// Goes through the puzzle, and returns the techniques that had a find on the way. Where the basics
/// are stuck a random false candidate goes, which leads to positions that no path would reach.
fn examine(rng: &mut ChaCha8Rng, puzzle: &Puzzle) -> BTreeSet<&'static str> {
    let (solutions, clock) = (solutions(puzzle, usize::MAX), Clock::default());
    let held = |cell| solutions.iter().filter_map(|solution| solution[cell]).collect();
    let possible: PerCell<Values> = PerCell::new(puzzle.shape(), held);
    let knowledge = knowledge(puzzle, &solutions);
    let (mut walk, mut seen) = (Walk::new(puzzle, knowledge.clone(), clock.clone()), BTreeSet::new());
    let basics = Repertoire::default().basics();
    loop {
        let basic = walk.look(&basics);
        assert!(!matches!(basic, Err(End::Broken(_))), "{basic:?}");
        let candidates = walk.candidates();
        let position = Position::new(puzzle, candidates, &knowledge, &clock);
        let open = &position.links().candidates;
        let wrong = open.iter().copied().filter(|at| !possible[at.cell].contains(at.value)).choose(rng);
        if rng.random_bool(if basic.is_ok() { 0.03 } else { 0.3 }) {
            let is_small = open.len() <= MOST_CANDIDATES;
            for &technique in TECHNIQUES.iter().take_while(|own| is_small || own.family != "chains") {
                // Where there may be nothing to refute, it would try three levels in vain.
                if technique.name == "trial-and-error" && (wrong.is_none() || puzzle.has_rules()) {
                    continue;
                }
                let mut count = 0;
                each_hint(&position, technique, |hint| {
                    let spec = || Spec::of(puzzle).to_json();
                    assert!(holds(&hint, candidates, &possible), "{technique:?}: {hint:?} in {}", spec());
                    seen.insert(technique.name);
                    count += 1;
                    count < FINDS
                });
            }
        }
        match (basic, wrong) {
            (Ok((_, hint)), _) => {
                assert!(holds(&hint, candidates, &possible), "{hint:?}");
                walk.take(&hint);
            }
            (_, Some(wrong)) => walk.take(&Hint { eliminations: vec![wrong], ..Hint::default() }),
            (_, None) => return seen,
        }
    }
}

/// Whether the hint is true, changes something, and speaks only of candidates that are there.
fn holds(hint: &Hint, candidates: &Candidates, possible: &PerCell<Values>) -> bool {
    let is_there = |at: &Placement| candidates.of(at.cell).contains(at.value);
    let drawn = hint.figure.links.iter().flat_map(|link| link.from.iter().chain(&link.to));
    let drawn = drawn.chain(hint.figure.candidates.iter().map(|(at, _)| at));
    hint.placements
        .iter()
        .all(|at| candidates.is_open(at.cell) && possible[at.cell].single() == Some(at.value))
        && !hint.eliminations.iter().any(|at| possible[at.cell].contains(at.value))
        && drawn.chain(&hint.placements).chain(&hint.eliminations).all(is_there)
        && hint.text.ends_with('.')
}

/// Asserts that each of the `wanted` techniques had a find, so that a test cannot pass for lack of finds.
fn assert_seen(seen: &BTreeSet<&str>, wanted: &str) {
    let unseen = |list| names(list).into_iter().filter(|name| !seen.contains(name)).collect_vec();
    println!("without a find: {:?}", unseen("all"));
    assert_eq!(unseen(wanted), [""; 0]);
}

const COMMON: &str =
    "singles,locked,kite,xy-wing,colouring,chains,aligned,als,forcing,berthier,no-rule-chain";

fn examine_classic(seed: u64, count: usize, most_solutions: u64) -> BTreeSet<&'static str> {
    let (rng, classic) = (&mut seeded(seed), blank(json!({"size": 9, "box": [3, 3]}), 81));
    let mut seen = BTreeSet::new();
    for _ in 0..rounds(count) {
        let full = filled(rng, &classic);
        let puzzle = thinned(rng, full, most_solutions);
        if most_solutions == 1 || solutions(&puzzle, 2).len() == 2 {
            seen.extend(examine(rng, &puzzle));
        }
    }
    seen
}

#[test]
fn every_technique_is_sound_on_unique_grids() {
    assert_seen(&examine_classic(1, 8, 1), &format!("{COMMON},unique-rectangle"));
}

#[test]
fn every_technique_is_sound_on_ambiguous_grids_and_none_assumes_uniqueness() {
    let seen = examine_classic(2, 16, 12);
    assert!(!names("uniqueness").iter().any(|name| seen.contains(name)));
    assert_seen(&seen, COMMON);
}

#[test]
fn every_technique_is_sound_on_other_shapes_and_under_further_rules() {
    let six = |rule: &str| blank(json!({"size": 6, "box": [2, 3], "rules": [{"type": rule}]}), 36);
    let blanks = [
        blank(json!({"size": 6, "box": [2, 3]}), 36),
        blank(json!({"size": 6}), 36),
        blank(json!({"size": 6, "regions": "111222111222333444353464355466555666"}), 36),
        blank(json!({"size": 4, "box": [2, 2], "layout": ["r1c1", "r3c3"]}), 28),
        blank(json!({"size": 4, "layout": "cube"}), 64),
        six("diagonal"),
        six("anti-knight"),
        six("non-consecutive"),
    ];
    let (rng, mut seen) = (&mut seeded(3), BTreeSet::new());
    for (round, blank) in (0..rounds(4)).cartesian_product(&blanks) {
        let full = filled(rng, blank);
        let full = if round % 4 < 2 { full } else { adorned(rng, &full) };
        let puzzle = thinned(rng, full, [1, 6][round % 2]);
        seen.extend(examine(rng, &puzzle));
    }
    assert_seen(&seen, &format!("{COMMON},rule,innies-and-outies,unique-rectangle"));
}
