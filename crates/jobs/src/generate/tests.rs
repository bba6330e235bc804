use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::time::Duration;

use unica_model::puzzle::{Cell, Edit, Value};
use unica_model::testing::*;
use unica_solve::logic::{Level, Outcome, deduce};

use super::difficulty::difficulty_up_to;
use super::*;
use crate::rate::Difficulty;

fn on(boxes: &str) -> Request {
    Request { board: empty(boxes), ..Request::default() }
}

fn generator(request: Request) -> Generator {
    Generator::new(request, Budget::default()).unwrap()
}

/// The reference knows only houses, so further rules are applied to all that it finds.
fn solutions(puzzle: &Puzzle, limit: usize) -> Vec<Grid> {
    let all = reference_solutions(puzzle, if puzzle.has_rules() { usize::MAX } else { limit });
    all.into_iter().filter(|grid| puzzle.is_solved_by(grid)).take(limit).collect()
}

/// Makes `count` puzzles, and checks that each has its solution and no other.
fn made(request: Request, count: u64) -> Vec<Puzzle> {
    let checked = |one: Result<Generated, Stop>| {
        let Generated { puzzle, solution, .. } = one.unwrap();
        assert_eq!(solutions(&puzzle, 2), [solution]);
        puzzle
    };
    generator(request).puzzles(0..count).into_iter().map(checked).collect()
}

fn is_minimal(puzzle: &Puzzle) -> bool {
    puzzle.givens().placements().all(|given| !solutions(&puzzle.denying(given), 1).is_empty())
}

#[test]
fn every_method_gives_minimal_puzzles() {
    for (method, boxes) in Method::ALL.into_iter().cartesian_product(["2x2", "3x2", "3x3"]) {
        let count = if boxes == "3x3" { 1 } else { 10 };
        assert!(made(Request { method, ..on(boxes) }, count).iter().all(is_minimal), "{method:?} {boxes}");
    }
}

#[test]
fn a_puzzle_depends_on_its_number_and_not_on_its_batch() {
    for method in [Method::TopDown, Method::BottomUp] {
        let generator = generator(Request { method, givens: Some(0..=23), ..Request::default() });
        let singly: Vec<_> = (0..12).flat_map(|number| generator.puzzles(number..number + 1)).collect();
        assert_eq!(generator.puzzles(0..12), singly);
        assert!(singly.iter().flatten().any(|one| one.attempts > 2));
    }
}

/// With 287 degrees of freedom, chi-squared lies between 215 and 375 in 999 cases of 1,000.
#[test]
fn all_288_small_grids_are_equally_likely() {
    let draws = generator(Request { givens: Some(16..=16), ..on("2x2") }).puzzles(0..288 * 50);
    let counts = draws.into_iter().map(|one| one.unwrap().solution).counts();
    let chi_squared: f64 = counts.values().map(|&count| (count as f64 - 50.0).powi(2) / 50.0).sum();
    assert!(counts.len() == 288 && (215.0..375.0).contains(&chi_squared), "{} {chi_squared}", counts.len());
}

/// The 4x4 grid has 25,728 minimal puzzles with 4 givens, 58,368 with 5 and 1,536 with 6.
#[test]
fn controlled_bias_estimates_the_known_numbers_of_small_puzzles() {
    let (generator, attempts) = (generator(on("2x2")), 40_000);
    let found = (0..attempts).flat_map(|grid| generator.successes_on_grid(grid).unwrap());
    let counts: HashMap<usize, usize> = found.map(|one| one.puzzle.givens().filled()).counts();
    assert_eq!(counts.len(), 3);
    for (givens, known) in [(4, 25_728.0), (5, 58_368.0), (6, 1_536.0)] {
        let expected = known / 288.0 / sets_of(givens, empty("2x2").shape()) * attempts as f64;
        assert!((counts[&givens] as f64 - expected).abs() < 3.5 * expected.sqrt(), "{givens}: {counts:?}");
    }
}

#[test]
fn an_unavoidable_set_has_a_second_filling() {
    let rng = &mut seeded(1);
    for boxes in ["2x2", "2x3", "4x2", "3x3"] {
        let full = random_puzzle(rng, boxes, 1.0);
        let shortcuts =
            shortcuts::Shortcuts::new(&full, full.givens(), None).unwrap().with_sets(&full, full.givens());
        assert!(!shortcuts.unavoidable.is_empty());
        for &set in &shortcuts.unavoidable {
            let holes = shortcuts::members(set).map(|cell| Edit { cell, content: None }).collect_vec();
            assert_eq!(reference_solutions(&full.edited(&holes), 2).len(), 2);
        }
    }
}

#[test]
fn symmetries_and_ranges_of_givens_are_kept() {
    type Map = fn(usize, usize) -> usize;
    let maps: [Map; 4] =
        [|r, c| 80 - 9 * r - c, |r, c| 9 * r + 8 - c, |r, c| 9 * c + r, |r, c| 9 * c + 8 - r];
    for (&symmetry, map) in Symmetry::ALL[1..].iter().zip(maps) {
        for (method, givens) in [(Method::TopDown, 36..=37), (Method::BottomUp, 0..=81)] {
            for puzzle in
                made(Request { symmetry, method, givens: Some(givens.clone()), ..Request::default() }, 3)
            {
                let is_given = |cell| puzzle.givens()[Cell::at(cell)].is_some();
                assert!(
                    (0..81).all(|cell| is_given(cell) == is_given(map(cell / 9, cell % 9))),
                    "{symmetry:?}"
                );
                assert!(givens.contains(&puzzle.givens().filled()));
            }
        }
    }
}

#[test]
fn puzzles_are_minimal_or_not_as_asked() {
    for (symmetry, wanted) in [Symmetry::None, Symmetry::Central].into_iter().cartesian_product([false, true])
    {
        let puzzles = made(Request { symmetry, is_minimal: Some(wanted), ..on("2x3") }, 10);
        assert!(puzzles.iter().all(|puzzle| is_minimal(puzzle) == wanted));
    }
}

#[test]
fn a_pattern_is_filled() {
    let cells = |puzzle: &Puzzle| puzzle.givens().placements().map(|given| given.cell).collect_vec();
    let pattern = cells(&puzzle(SKY_ONE));
    let puzzles = made(Request { pattern: Some(pattern.clone()), ..Request::default() }, 2);
    assert!(puzzles.iter().all(|puzzle| cells(puzzle) == pattern));
}

#[test]
fn a_level_is_the_weakest_that_solves() {
    for (boxes, level) in [("3x3", Level::Virtual), ("3x4", Level::NakedSingles)] {
        let difficulty = Criteria { level: Some(level), ..Criteria::default() };
        let puzzle = &made(Request { difficulty, ..on(boxes) }, 1)[0];
        assert_eq!(deduce(puzzle, &Clock::default()).unwrap().outcome, Outcome::Solved(level));
    }
}

fn asking_for(word: Difficulty, request: Request) -> Request {
    Request { difficulty: Criteria { word: Some(word), ..Criteria::default() }, ..request }
}

#[test]
fn a_puzzle_that_is_too_hard_gets_more_givens_and_keeps_its_symmetry() {
    let request = asking_for(Difficulty::Easy, Request { symmetry: Symmetry::Central, ..on("3x4") });
    for one in generator(request).puzzles(0..3).into_iter().map(Result::unwrap) {
        let found = difficulty_up_to(&one.puzzle, &one.solution, Difficulty::Extreme, &Clock::default());
        assert_eq!((found, one.attempts), (Ok(Some(Difficulty::Easy)), 1));
        let given = one.puzzle.givens().contents().iter().map(Option::is_some);
        assert!(given.clone().eq(given.rev()));
    }
}

#[test]
fn a_difficulty_that_never_comes_is_given_up() {
    let request = asking_for(Difficulty::Hard, Request { givens: Some(36..=36), ..on("2x3") });
    assert_eq!(generator(request).puzzles(0..2), [Err(Stop::Stalled)]);
}

/// Every 4x4 grid is equivalent to one of these two.
#[test]
fn singles_solve_every_unique_4x4_puzzle() {
    let grids = ["1234341221434321", "1234341223414123"].map(puzzle);
    assert_ne!(grids[0].canonical(), grids[1].canonical());
    for (full, kept) in grids.iter().cartesian_product(0..1_u32 << 16) {
        let cells = full.givens().contents().iter().enumerate();
        let part = full.with_givens(cells.map(|(at, &own)| own.filter(|_| kept >> at & 1 == 1)).collect());
        let outcome = deduce(&part, &Clock::default()).unwrap().outcome;
        let is_easy = matches!(outcome, Outcome::Solved(level) if level <= Level::Singles);
        assert!(is_easy || reference_solutions(&part, 2).len() == 2, "{part}");
    }
    let refused = Generator::new(asking_for(Difficulty::Medium, on("2x2")), Budget::default());
    assert!(matches!(refused, Err(Refusal::Impossible(_))));
}

#[test]
fn cages_cover_the_grid_and_jigsaws_differ() {
    let puzzles = made(Request { cages: Some(3), is_jigsaw: true, ..on("2x2") }, 8);
    for puzzle in &puzzles {
        let caged = puzzle.rules().iter().flat_map(|cage| cage.cells()).copied().sorted();
        assert!(
            caged.eq(puzzle.shape().cells()) && puzzle.rules().iter().all(|cage| cage.cells().len() <= 3)
        );
        assert!(puzzle.shape().boxes().is_none() && is_minimal(puzzle));
    }
    assert!(!puzzles.iter().map(Puzzle::shape).all_equal());
}

#[test]
fn impossible_requests_are_refused_or_end() {
    let refusal = |request| Generator::new(request, Budget::default()).err().unwrap().to_string();
    assert!(refusal(Request { givens: Some(0..=16), ..Request::default() }).contains("fewer than 17"));
    assert!(
        refusal(Request { givens: Some(30..=31), symmetry: Symmetry::QuarterTurn, ..Request::default() })
            .contains("quarter-turn")
    );
    let mut board = empty("2x2");
    (0..2).for_each(|cell| board.restrict(Cell::at(cell), Value::new(1)));
    assert!(refusal(Request { board, ..Request::default() }).contains("no full grid"));

    let budget = Budget::default().with_timeout(Duration::from_millis(100));
    let hopeless = Generator::new(Request { givens: Some(3..=3), ..on("2x2") }, budget).unwrap();
    assert_eq!(hopeless.puzzles(0..5), [Err(Stop::TimedOut)]);

    let full = generator(Request { givens: Some(16..=16), ..on("2x2") });
    let tally = full.run(300, NonZeroUsize::MIN, drop, |_| Ok::<(), ()>(())).unwrap();
    assert!(tally.puzzles == 288 && matches!(tally.shortfall, Some(Shortfall::OnlyRepeats(_))));
}

#[test]
fn minimising_keeps_the_solution_and_adds_nothing() {
    let puzzles = [assorted(1, "3x3", 0.6..0.7, 3), assorted(2, "2x3", 0.4..0.8, 16)].concat();
    let numbered = (1..).zip(&puzzles).collect_vec();
    for (puzzle, outcome) in
        puzzles.iter().zip(Minimiser::new(Budget::default()).minimise(&numbered, Symmetry::None, 1))
    {
        let solutions = reference_solutions(puzzle, 2);
        assert_eq!(outcome.is_ok(), solutions.len() == 1);
        if let Ok(Reduced { puzzle: reduced, .. }) = outcome {
            assert!(reference_solutions(&reduced, 2) == solutions && is_minimal(&reduced));
            assert!(
                reduced.givens().placements().all(|given| puzzle.givens()[given.cell] == Some(given.value))
            );
        }
    }
}
