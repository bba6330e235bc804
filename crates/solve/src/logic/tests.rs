use std::collections::HashSet;

use unica_model::puzzle::{Placement, Value};
use unica_model::testing::*;

use super::*;

fn outcome(puzzle: &Puzzle) -> Outcome {
    deduce(puzzle, &Clock::default()).unwrap().outcome
}

/// An empty 9x9 grid in which each of `cells` allows only `digits`.
fn limited(limits: &[(&str, &str)]) -> Puzzle {
    let mut puzzle = empty("3x3");
    for (cells, digits) in limits {
        for name in cells.split(' ') {
            puzzle.restrict(
                puzzle.shape().cell_named(name).unwrap(),
                digits.chars().filter_map(Value::from_symbol),
            );
        }
    }
    puzzle
}

/// The level of the first step, and what it removes.
fn first_step(puzzle: &Puzzle) -> (Level, String) {
    let (level, step) = simplest_step(&Candidates::new(puzzle)).unwrap();
    let names = step.eliminations.iter().map(|&candidate| puzzle.shape().placement_name(candidate));
    (level, names.collect::<Vec<_>>().join(" "))
}

#[test]
fn claiming_is_virtual_and_pointing_is_basic() {
    let claiming = limited(&[("r1c4 r1c5 r1c6 r1c7 r1c8 r1c9", "23456789")]);
    assert_eq!(first_step(&claiming), (Level::Virtual, "r2c1=1 r2c2=1 r2c3=1 r3c1=1 r3c2=1 r3c3=1".into()));
    let pointing = limited(&[("r2c1 r2c2 r2c3 r3c1 r3c2 r3c3", "23456789")]);
    assert_eq!(first_step(&pointing), (Level::Basic, "r1c4=1 r1c5=1 r1c6=1 r1c7=1 r1c8=1 r1c9=1".into()));
}

#[test]
fn subsets_have_their_levels_and_remove_what_they_should() {
    let cases = [
        (limited(&[("r1c1 r1c9", "12")]), Level::Virtual, 7 * 2),
        (limited(&[("r1c1", "12"), ("r1c5", "23"), ("r1c9", "13")]), Level::Virtual, 6 * 3),
        (limited(&[("r1c1 r1c2 r1c5 r1c9", "1234")]), Level::Basic, 5 * 4),
        (limited(&[("r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8", "3456789")]), Level::Basic, 2 * 7),
        (limited(&[("r1c2 r1c3 r1c4 r1c6 r1c7 r1c8", "456789")]), Level::Basic, 3 * 6),
        (limited(&[("r1c3 r1c4 r1c6 r1c7 r1c8", "56789")]), Level::Basic, 4 * 5),
    ];
    for (puzzle, level, removed) in cases {
        let (found, names) = first_step(&puzzle);
        assert_eq!((found, names.split(' ').count()), (level, removed), "{names}");
    }
}

#[test]
fn a_full_grid_needs_only_the_weakest_level() {
    assert_eq!(outcome(&puzzle("1234341221434321")), Outcome::Solved(Level::NakedSingles));
}

#[test]
fn a_refutation_says_where() {
    assert_eq!(outcome(&puzzle("123........4....")), Outcome::Refuted("no value is left for r1c4".into()));
    let no_place = limited(&[("r5c1 r5c2 r5c3 r5c4 r5c5 r5c6 r5c7 r5c8 r5c9", "12345689")]);
    assert_eq!(outcome(&no_place), Outcome::Refuted("no place is left for 7 in row 5".into()));
}

#[test]
fn the_rules_never_guess() {
    assert_eq!(outcome(&puzzle(EASTER_MONSTER)), Outcome::Stuck);
    let rectangle = deduce(&puzzle("..343412..434321"), &Clock::default()).unwrap();
    assert_eq!((rectangle.open_cells(), rectangle.outcome), (4, Outcome::Stuck));
}

#[test]
fn no_solution_is_ever_ruled_out_and_the_outcome_survives_shuffling() {
    let (rng, mut outcomes) = (&mut seeded(2), HashSet::new());
    for puzzle in [assorted(1, "3x3", 0.3..0.5, 600), assorted(2, "2x3", 0.2..0.5, 300)].concat() {
        let deduction = deduce(&puzzle, &Clock::default()).unwrap();
        assert!(
            reference_solutions(&puzzle, 50).iter().all(|solution| deduction.admits(solution)),
            "{puzzle:?}"
        );
        outcomes.insert(deduction.outcome.name());
        // Transposing a grid leaves a line a line, so even claiming and pointing keep their levels.
        let image = deduce(&shuffled(rng, &puzzle), &Clock::default()).unwrap();
        assert_eq!(image.outcome.name(), deduction.outcome.name());
        if deduction.outcome.name() != "refuted" {
            assert_eq!((image.open_cells(), &image.outcome), (deduction.open_cells(), &deduction.outcome));
        }
    }
    assert_eq!(outcomes.len(), 3);
}

#[test]
fn a_chain_holds_only_the_steps_that_its_dead_end_needs() {
    let puzzle = puzzle("12.....3...4.1..");
    let sentences = refute(&puzzle, &Clock::default()).unwrap().unwrap().sentences(puzzle.shape());
    assert_eq!(sentences, ["By the givens alone, no value is left for r1c4."]);
}

#[test]
fn every_chain_can_be_replayed_from_the_givens() {
    let mut longest = 0;
    for puzzle in assorted(8, "3x3", 0.3..0.45, 1500) {
        let chain = refute(&puzzle, &Clock::default()).unwrap();
        assert_eq!(chain.is_some(), matches!(outcome(&puzzle), Outcome::Refuted(_)));
        let Some(chain) = chain else { continue };
        let mut candidates = Candidates::new(&puzzle);
        let are_gone = |candidates: &Candidates, premises: Vec<Placement>| {
            premises.iter().all(|gone| !candidates.of(gone.cell).contains(gone.value))
        };
        for step in &chain.steps {
            assert!(are_gone(&candidates, step.premises(puzzle.shape())), "{step:?} in {puzzle:?}");
            candidates.apply(step);
        }
        assert!(are_gone(&candidates, chain.contradiction.premises(puzzle.shape())), "{puzzle:?}");
        longest = longest.max(chain.steps.len());
    }
    assert!(longest > 3);
}
