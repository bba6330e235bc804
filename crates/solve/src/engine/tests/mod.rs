//! One suite for every engine, every vector path and every encoding.

mod variants;
mod vectors;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use unica_model::puzzle::{Clock, Counter, Edit};
use unica_model::testing::*;

use super::bdd::Order;
use super::native::Simd;
use super::*;
use crate::logic::{Level, Outcome, deduce};
use crate::sat::Recipe;

const ALL: Goal = Goal { limit: u64::MAX, witnesses: Witnesses::First };
const STALLED: End = End::Stopped(Stop::Stalled);

/// Engines that get through sparse and large grids. The others are held to the rest of the suite.
const STRONG: [&str; 5] = ["sat", "native", "auto", "batsat", "rules"];

struct Subject {
    name: String,
    listing: Listing,
    engine: Box<dyn Engine>,
    may_stall: bool,
}

impl Subject {
    fn new(listing: Listing, variant: &str, settings: &Settings) -> Subject {
        let name = format!("{} {variant}", listing.name);
        Subject {
            name,
            listing,
            engine: (listing.build)(settings).unwrap(),
            may_stall: listing.family.may_stall(),
        }
    }

    /// Returns the cases that the engine can finish in the time of a test, with their counts.
    fn within_reach(&self, (puzzles, counts): &(Vec<Puzzle>, Vec<u64>)) -> (Vec<Puzzle>, Vec<u64>) {
        let is_near = |puzzle: &Puzzle| {
            let (size, empty) =
                (puzzle.shape().size(), puzzle.shape().cell_count() - puzzle.givens().filled());
            match self.listing.name {
                "brute" => empty <= 7 && size == 4,
                "bdd" if !self.name.ends_with("default") => empty <= 18,
                "bdd" | "backtrack" => empty <= 46,
                _ => true,
            }
        };
        let near: (Vec<Puzzle>, Vec<u64>) =
            puzzles.iter().cloned().zip(counts.iter().copied()).filter(|(puzzle, _)| is_near(puzzle)).unzip();
        assert!(near.0.len() >= 2, "{} has too few cases", self.name);
        near
    }

    fn answers(&self, puzzles: &[Puzzle], goal: Goal) -> Vec<Answer> {
        let answers = self.engine.answer(&puzzles.iter().collect::<Vec<_>>(), goal, &Budget::default());
        assert_eq!(answers.len(), puzzles.len(), "{}", self.name);
        answers
    }

    fn solutions(&self, puzzle: &Puzzle, limit: usize) -> (Vec<Grid>, End) {
        let mut solutions = Vec::new();
        let end = self.engine.enumerate(puzzle, &mut Effort::default(), &mut |solution| {
            solutions.push(solution);
            if solutions.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        (solutions, end)
    }

    /// Asserts that the answers are those of puzzles with `counts` solutions.
    fn assert_counts(&self, puzzles: &[Puzzle], counts: &[u64], limit: u64) {
        let goal = Goal { limit, witnesses: Witnesses::First };
        let mut answers = self.answers(puzzles, goal);
        // Only the native engine takes another path for one puzzle alone.
        let alone = puzzles.iter().filter(|_| self.name == "native by default");
        answers.extend(alone.map(|puzzle| self.engine.decide(puzzle, goal, &mut Effort::default())));
        for ((puzzle, &count), answer) in puzzles.iter().zip(counts).cycle().zip(answers) {
            if self.may_stall && answer.end == STALLED {
                continue;
            }
            let context = format!("{} on {}", self.name, puzzle.givens());
            let expected = if count < limit { (count, End::Exhausted) } else { (limit, End::Limit) };
            assert_eq!((answer.found, answer.end), expected, "{context}");
            assert_eq!(
                answer.witnesses.iter().collect::<HashSet<_>>().len() as u64,
                answer.found.min(2),
                "{context}"
            );
            assert!(answer.witnesses.iter().all(|witness| puzzle.is_solved_by(witness)), "{context}");
        }
    }
}

fn vector_paths() -> Vec<Subject> {
    Simd::supported()
        .map(|simd| Subject::new(NATIVE, simd.name(), &Settings { simd, ..Settings::default() }))
        .collect()
}

/// Returns all engines but those that need an outside program, which the tests of the command line cover.
fn engines() -> Vec<Subject> {
    let own = ENGINES.into_iter().filter(|listing| listing.family != Family::OutsideSat);
    let listed = own.clone().map(|listing| Subject::new(listing, "by default", &Settings::default()));
    let long_lived = Settings { strategy: Some(Strategy::LongLived), ..Settings::default() };
    let kept = own
        .filter(|listing| listing.family == Family::Sat)
        .map(|listing| Subject::new(listing, "long-lived", &long_lived));
    listed.chain(kept).chain(vector_paths()).collect()
}

fn strong_engines() -> impl Iterator<Item = Subject> {
    engines().into_iter().filter(|subject| STRONG.contains(&subject.listing.name))
}

fn searching_engines() -> impl Iterator<Item = Subject> {
    engines().into_iter().filter(|subject| !subject.may_stall)
}

fn with_recipe(recipe: &Recipe) -> [Subject; 3] {
    [Strategy::Propagated, Strategy::FreshReduced, Strategy::FreshFull].map(|strategy| {
        let settings = Settings { recipe: recipe.clone(), strategy: Some(strategy), ..Settings::default() };
        Subject::new(SAT, &format!("{} {}", recipe.name(), strategy.name()), &settings)
    })
}

fn encodings() -> impl Iterator<Item = Subject> {
    Recipe::names().flat_map(|name| with_recipe(&Recipe::load(Path::new(name)).unwrap()))
}

/// Small shapes and 9x9 mixed in one batch, with their counts up to `limit`.
fn cases(each: usize, limit: u64) -> (Vec<Puzzle>, Vec<u64>) {
    let kinds = [
        ("2x2", 0.1..0.6),
        ("3x3", 0.4..0.6),
        ("2x3", 0.3..0.6),
        ("3x2", 0.3..0.6),
        ("2x4", 0.45..0.7),
        ("3x3", 0.3..0.45),
    ];
    let puzzles: Vec<Puzzle> = (0..)
        .zip(kinds)
        .flat_map(|(seed, (boxes, densities))| assorted(seed, boxes, densities, each))
        .collect();
    let counts: Vec<u64> =
        puzzles.iter().map(|puzzle| reference_solutions(puzzle, limit as usize).len() as u64).collect();
    let kinds_met: HashSet<_> = puzzles
        .iter()
        .zip(&counts)
        .map(|(puzzle, &count)| (count.min(2), puzzle.is_contradictory()))
        .collect();
    assert_eq!(kinds_met.len(), 4, "the cases must have every status");
    (puzzles, counts)
}

#[test]
fn engines_agree_with_plain_backtracking() {
    let cases = cases(120, 60);
    let in_order = |order: Order| {
        Subject::new(Listing::named("bdd").unwrap(), order.name(), &Settings { order, ..Settings::default() })
    };
    for subject in engines().into_iter().chain(Order::ALL.map(in_order)) {
        let (puzzles, counts) = subject.within_reach(&cases);
        for limit in [1, 2, 60] {
            subject.assert_counts(&puzzles, &counts, limit);
        }
    }
}

#[test]
fn encodings_agree_with_plain_backtracking() {
    let (puzzles, counts) = cases(16, 20);
    encodings().for_each(|subject| subject.assert_counts(&puzzles, &counts, 20));
}

#[test]
fn every_recipe_that_is_accepted_has_the_288_grids_as_its_models() {
    let choices = |methods: &[&str]| -> Vec<String> {
        let line = |key, method| format!("{key} = \"{method}\"\n");
        let lower = [String::new(), line("at-least-one", methods[0])];
        lower
            .iter()
            .flat_map(|lower| [lower.clone(), lower.clone() + &line("at-most-one", methods[1])])
            .collect()
    };
    let (plain, by_triads) = (choices(&["clause", "pairwise"]), choices(&["triads", "triads"]));
    let mut accepted = 0;
    for code in 0..512 {
        let houses = if code < 256 { &plain } else { &by_triads };
        let [cells, rows, columns, boxes] =
            [&plain[code & 3], &plain[code >> 2 & 3], &houses[code >> 4 & 3], &houses[code >> 6 & 3]];
        let text =
            format!("deduplicate = true\n[cells]\n{cells}[rows]\n{rows}[columns]\n{columns}[boxes]\n{boxes}");
        if let Ok(recipe) = Recipe::parse(&text, &text) {
            accepted += 1;
            with_recipe(&recipe)[0].assert_counts(&[empty("2x2")], &[288], u64::MAX);
        }
    }
    assert_eq!(accepted, 2 * (81 - 2));
}

#[test]
fn enumeration_gives_each_solution_once_and_begins_with_the_witnesses() {
    let cases = cases(24, 200);
    for subject in searching_engines() {
        let (puzzles, counts) = subject.within_reach(&cases);
        let answers = subject.answers(&puzzles, Goal { limit: 2, witnesses: Witnesses::First });
        for ((puzzle, _), answer) in
            puzzles.iter().zip(&counts).zip(answers).filter(|((_, count), _)| **count < 200)
        {
            let (mut listed, end) = subject.solutions(puzzle, usize::MAX);
            assert_eq!(answer.witnesses, listed[..listed.len().min(2)], "{}", subject.name);
            let mut expected = reference_solutions(puzzle, usize::MAX);
            listed.sort();
            expected.sort();
            assert_eq!((listed, end), (expected, End::Exhausted), "{}", subject.name);
        }
    }
}

#[test]
fn verdicts_and_counts_survive_relabelling_and_shuffling() {
    let (cases, rng) = (cases(40, 2), &mut seeded(7));
    for subject in engines() {
        let (puzzles, _) = subject.within_reach(&cases);
        let images: Vec<Puzzle> = puzzles.iter().map(|puzzle| shuffled(rng, puzzle)).collect();
        let summary = |puzzles| -> Vec<_> {
            subject
                .answers(puzzles, Goal { limit: 100, witnesses: Witnesses::None })
                .iter()
                .map(|answer| (answer.found, answer.end))
                .collect()
        };
        assert_eq!(summary(&puzzles), summary(&images), "{}", subject.name);
    }
}

#[test]
fn famous_grids_and_their_equivalents_have_their_known_counts() {
    let rng = &mut seeded(11);
    let famous = [NORVIG_IMPOSSIBLE, EASTER_MONSTER, SKY_ONE].map(puzzle);
    let images = famous.each_ref().map(|puzzle| shuffled(rng, puzzle));
    let puzzles = [&famous[..], &images, &[empty("2x2")]].concat();
    strong_engines()
        .for_each(|subject| subject.assert_counts(&puzzles, &[0, 1, 1905, 0, 1, 1905, 288], u64::MAX));
    for subject in engines()
        .iter()
        .filter(|subject| ["dlx", "mrv", "colouring", "backtrack"].contains(&subject.listing.name))
    {
        subject.assert_counts(&puzzles[1..3], &[1, 1905], u64::MAX);
    }
}

#[test]
fn every_box_shape_is_solved() {
    let rng = &mut seeded(3);
    let shapes = (2..=12).flat_map(|height| (2..=25 / height).map(move |width| format!("{height}x{width}")));
    let puzzles: Vec<Puzzle> = shapes.map(|boxes| random_puzzle(rng, &boxes, 0.75)).collect();
    let counts: Vec<u64> =
        puzzles.iter().map(|puzzle| reference_solutions(puzzle, 10).len() as u64).collect();
    let reduced_encodings = encodings().step_by(2);
    let takes_large_grids = |subject: &Subject| {
        !["brute", "backtrack", "prime"].contains(&subject.listing.name)
            && !subject.name.ends_with("long-lived")
    };
    engines()
        .into_iter()
        .filter(takes_large_grids)
        .chain(reduced_encodings)
        .for_each(|subject| subject.assert_counts(&puzzles, &counts, 10));
}

#[test]
fn large_empty_grids_have_several_solutions() {
    let puzzles = ["3x3", "3x4", "4x4"].map(empty);
    strong_engines().for_each(|subject| subject.assert_counts(&puzzles, &[2; 3], 2));
    vector_paths()[0].assert_counts(&["5x5", "2x12", "7x3"].map(empty), &[2; 3], 2);
}

#[test]
fn a_search_without_end_is_stopped_by_its_timeout() {
    let budget = Budget::default().with_timeout(Duration::from_millis(30));
    for subject in searching_engines() {
        for answer in subject.engine.answer(&[&empty("3x3"), &empty("3x4")], ALL, &budget) {
            assert_eq!(answer.end, End::Stopped(Stop::TimedOut), "{}", subject.name);
        }
    }
}

#[test]
fn cancelled_work_claims_nothing() {
    let budget = Budget::default().with_cancellation(Arc::new(AtomicBool::new(true)));
    for subject in engines() {
        for answer in
            subject.engine.answer(&[&puzzle(EASTER_MONSTER), &puzzle(SKY_ONE), &empty("2x3")], ALL, &budget)
        {
            assert_eq!((answer.found, answer.end), (0, End::Stopped(Stop::Cancelled)), "{}", subject.name);
        }
    }
}

fn decide(name: &str, settings: &Settings, grid: &str) -> (Answer, Effort) {
    let mut effort = Effort::default();
    ((Listing::named(name).unwrap().build)(settings).unwrap().decide(&puzzle(grid), ALL, &mut effort), effort)
}

/// A unique 9x9 puzzle, with givens taken away at random down to `fewest` or as far as they go.
fn dug(fewest: usize, rng: &mut rand_chacha::ChaCha8Rng) -> Puzzle {
    let (mut puzzle, engine) = (random_puzzle(rng, "3x3", 1.0), NATIVE.by_default());
    let mut givens: Vec<_> = puzzle.givens().placements().collect();
    rand::seq::SliceRandom::shuffle(&mut givens[..], rng);
    for given in givens {
        let other = engine.decide(&puzzle.denying(given), Goal { limit: 1, ..ALL }, &mut Effort::default());
        if puzzle.givens().filled() > fewest && other.found == 0 {
            puzzle = puzzle.edited(&[Edit { cell: given.cell, content: None }]);
        }
    }
    puzzle
}

#[test]
fn the_methods_that_stall_solve_just_what_their_rule_level_does() {
    let rng = &mut seeded(1);
    let mut levels = HashSet::new();
    let needs_basic =
        puzzle(".....3.96.3.4.....45..8.1...72.....11.......59.....32...1.2..39.....5.6.72.8.....");
    for puzzle in (0..300).map(|index| dug(if index < 20 { 36 } else { 0 }, rng)).chain([needs_basic]) {
        let outcome = deduce(&puzzle, &Clock::default()).unwrap().outcome;
        for (name, reach) in [("safe-cells", Level::NakedSingles), ("prime", Level::Virtual)] {
            let (answer, _) = decide(name, &Settings::default(), &puzzle.givens().to_string());
            assert_eq!(
                answer.is_unique(),
                matches!(outcome, Outcome::Solved(level) if level <= reach),
                "{name} on {}",
                puzzle.givens()
            );
            assert_eq!(answer.remark.is_some_and(|remark| remark.partial().is_some()), answer.end == STALLED);
        }
        levels.insert(format!("{outcome:?}"));
    }
    assert_eq!(levels.len(), 5);
}

#[test]
fn unit_propagation_infers_as_much_as_its_encoding_says_and_probing_more() {
    let (rng, mut outcomes) = (&mut seeded(2), HashSet::new());
    let engines =
        [("units", "efficient"), ("units", "extended"), ("probing", "extended"), ("units", "minimal")];
    let engines = engines.map(|(name, recipe)| {
        let settings = Settings { recipe: Recipe::load(Path::new(recipe)).unwrap(), ..Settings::default() };
        (Listing::named(name).unwrap().build)(&settings).unwrap()
    });
    for puzzle in
        (0..100).map(|index| dug(if index < 20 { 36 } else { 0 }, rng)).chain([puzzle(EASTER_MONSTER)])
    {
        let outcome = deduce(&puzzle, &Clock::default()).unwrap().outcome;
        let within = |reach| matches!(outcome, Outcome::Solved(level) if level <= reach);
        let solved =
            engines.each_ref().map(|engine| engine.decide(&puzzle, ALL, &mut Effort::default()).is_unique());
        let by_naked = within(Level::NakedSingles);
        assert_eq!(
            [solved[0], solved[1], solved[3]],
            [by_naked, within(Level::Singles), by_naked],
            "{puzzle}"
        );
        assert!(solved[2] >= solved[1]);
        outcomes.insert(solved);
    }
    assert_eq!(outcomes.len(), 4);
}

#[test]
fn only_the_strategy_propagated_spares_the_solver() {
    let loaded = |strategy| {
        *decide("sat", &Settings { strategy, ..Settings::default() }, "1.....1..3.....2")
            .1
            .of(Counter::Clauses)
    };
    assert!(loaded(None) == 0 && loaded(Some(Strategy::FreshReduced)) > 0);
}

#[test]
fn engines_count_their_own_work() {
    let count = |name, counter| *decide(name, &Settings::default(), "..343412..434321").1.of(counter);
    // The first cell has two values, and each of them forces the other three cells.
    assert_eq!(["backtrack", "colouring", "mrv", "dlx"].map(|name| count(name, Counter::Guesses)), [2; 4]);
    assert_eq!(
        ["backtrack", "colouring", "mrv", "brute"].map(|name| count(name, Counter::Nodes)),
        [9, 9, 3, 256]
    );
    assert_eq!(["sat", "batsat", "bdd"].map(|name| count(name, Counter::Variables)), [8; 3]);
    assert_eq!(["safe-cells", "prime"].map(|name| count(name, Counter::Passes)), [1; 2]);
    assert!(count("batsat", Counter::Decisions) > 0 && count("bdd", Counter::PeakNodes) > 8);
    assert!(count("batsat", Counter::Propagations) >= 16);
    // The trial searches the same tree as the count that follows it.
    assert_eq!(["native", "auto"].map(|name| count(name, Counter::Nodes)), [3, 6]);
}

#[test]
fn the_vector_searches_count_their_nodes() {
    let count = |line: &str| {
        let (puzzle, mut effort) = (line.parse().unwrap(), Effort::default());
        let goal = Goal { limit: u64::MAX, witnesses: Witnesses::None };
        (NATIVE.by_default().decide(&puzzle, goal, &mut effort).found, *effort.of(Counter::Nodes))
    };
    let rectangle = "9876..3212461739853519287461285376946348921577954618325192864734723195688637..219";
    assert_eq!(count(rectangle), (2, 3));
    // This one moves to the lanes. Each solution is a leaf, and a tree has nearly as many inner nodes.
    let (solutions, nodes) =
        count("5.6.2.9.3..8...5...........6..285..9...9.3...8..761..4...........4...3..2.1.5.6.7");
    assert!(solutions == 1905 && (2 * 1905 - 1..4 * 1905).contains(&nodes), "{nodes}");
}

#[test]
fn only_an_engine_with_a_solver_has_a_time_to_encode() {
    let time = |name| decide(name, &Settings::default(), EASTER_MONSTER).1.encoding_time;
    assert!(time("varisat").is_some_and(|time| !time.is_zero()) && time("dlx").is_none());
}

#[test]
fn a_method_that_cannot_go_on_says_why() {
    let (answer, _) = decide("bdd", &Settings { node_limit: 100, ..Settings::default() }, EASTER_MONSTER);
    assert_eq!(answer.end, Stop::NodeLimit.into());
    assert_eq!(decide("prime", &Settings::default(), &".".repeat(256)).0.end, Stop::Unsupported.into());
}
