//! Every vector path against plain backtracking, on each route that a 9x9 puzzle can take.

use rand::RngExt;
use unica_model::puzzle::{Placement, Value};

use super::*;

fn counts_up_to(limit: u64, puzzles: &[Puzzle]) -> Vec<u64> {
    puzzles.iter().map(|puzzle| reference_solutions(puzzle, limit as usize).len() as u64).collect()
}

/// The batches go one by one, into some of the lanes, and through all the lanes several times.
#[test]
fn batches_of_any_size_agree_with_plain_backtracking() {
    let marked = assorted(5, "3x3", 0.33..0.5, 2000);
    let plain = Vec::from_iter(marked.iter().filter(|puzzle| puzzle.is_plain()).cloned());
    for puzzles in [plain, marked] {
        let counts = counts_up_to(300, &puzzles);
        for subject in vector_paths() {
            for limit in [1, 2, 300] {
                subject.assert_counts(&puzzles, &counts, limit);
            }
            for size in [1, 2, 30, 60, 200] {
                for (puzzles, counts) in puzzles.chunks(size).zip(counts.chunks(size)).take(3) {
                    subject.assert_counts(puzzles, counts, 300);
                }
            }
        }
    }
}

#[test]
fn pencil_marks_without_a_given_agree_with_plain_backtracking() {
    let rng = &mut seeded(6);
    let marks = |index: usize| {
        let (full, mut marked) = (random_puzzle(rng, "3x3", 1.0), empty("3x3"));
        for Placement { cell, value } in full.givens().placements() {
            // Some puzzles lose the solution that they were made from.
            let own = (cell.index() != index % 200).then_some(value);
            let others = full.shape().values().iter().filter(|_| rng.random_bool(0.25));
            marked.restrict(cell, others.chain(own));
        }
        marked
    };
    let puzzles: Vec<Puzzle> = (0..700).map(marks).collect();
    let counts = counts_up_to(50, &puzzles);
    assert!([0, 1, 2].iter().all(|count| counts.contains(count)));
    for subject in vector_paths() {
        subject.assert_counts(&puzzles, &counts, 50);
        subject.assert_counts(&puzzles[..30], &counts[..30], 50);
    }
}

#[test]
fn a_denied_value_counts_as_a_pencil_mark() {
    let (rng, goal) = (&mut seeded(8), Goal { limit: 20, witnesses: Witnesses::None });
    let puzzles = assorted(8, "3x3", 0.36..0.5, 700);
    let denials = puzzles.iter().map(|puzzle| {
        let denied = random_cell(rng, puzzle.shape()).holding(Value::new(rng.random_range(1..=9)).unwrap());
        let mut marked = puzzle.clone();
        marked.restrict(denied.cell, puzzle.shape().values().iter().filter(|&value| value != denied.value));
        (Question { denied: Some(denied), ..Question::of(puzzle).unwrap() }, marked)
    });
    let (questions, marked): (Vec<Question>, Vec<Puzzle>) = denials.unzip();
    let (counts, budget) = (counts_up_to(goal.limit, &marked), Budget::default());
    assert_ne!(counts, counts_up_to(goal.limit, &puzzles));
    for (simd, size) in Simd::supported().flat_map(|simd| [(simd, 10), (simd, 700)]) {
        for (questions, counts) in questions.chunks(size).zip(counts.chunks(size)) {
            let answers = Answers::to(simd, questions.iter().copied(), goal, &budget);
            let found =
                questions.iter().enumerate().map(|(place, &question)| answers.get(place, question).found);
            assert_eq!(Vec::from_iter(found), counts, "{}", simd.name());
        }
    }
}

/// A large tree leaves the boxes for the lanes, which share it.
#[test]
fn large_counts_agree_with_plain_backtracking() {
    let puzzles = assorted(7, "3x3", 0.29..0.32, 16);
    let counts = counts_up_to(20_000, &puzzles);
    assert!(counts.iter().filter(|count| (2000..20_000).contains(*count)).count() >= 2, "{counts:?}");
    for subject in vector_paths() {
        subject.assert_counts(&puzzles, &counts, 20_000);
        subject.assert_counts(&[&puzzles[..]; 4].concat(), &counts.repeat(4), 20_000);
    }
}

/// An empty grid takes over 32 guesses in a row, and its lane must forget them all before the next puzzle.
#[test]
fn a_lane_that_stops_deep_down_starts_the_next_puzzle_afresh() {
    let mut puzzles = assorted(9, "3x3", 0.36..0.5, 3000);
    puzzles.iter_mut().step_by(3).for_each(|puzzle| *puzzle = empty("3x3"));
    let counts = counts_up_to(5, &puzzles);
    for subject in vector_paths() {
        subject.assert_counts(&puzzles, &counts, 5);
        subject.assert_counts(&[empty("3x3")], &[u64::MAX], 50_000);
    }
}

#[test]
fn every_path_gives_the_same_witnesses_in_a_batch_and_alone() {
    let puzzles = assorted(10, "3x3", 0.25..0.45, 600);
    let paths = vector_paths();
    let first_two = Vec::from_iter(puzzles.iter().map(|puzzle| paths[0].solutions(puzzle, 2).0));
    for (subject, limit) in paths.iter().flat_map(|subject| [(subject, 2), (subject, 2000)]) {
        for size in [1, 20, 600] {
            let goal = Goal { limit, witnesses: Witnesses::First };
            let answers = puzzles.chunks(size).flat_map(|some| subject.answers(some, goal));
            assert_eq!(Vec::from_iter(answers.map(|answer| answer.witnesses)), first_two, "{}", subject.name);
        }
    }
}

#[test]
fn puzzles_that_time_out_leave_their_neighbours_exact() {
    let (endless, finite) = (empty("3x3"), puzzle(SKY_ONE));
    let batch: Vec<&Puzzle> = (0..80).map(|place| if place == 3 { &endless } else { &finite }).collect();
    let budget = Budget::default().with_timeout(Duration::from_secs(1));
    for subject in vector_paths() {
        let answers = subject.engine.answer(&batch, ALL, &budget);
        let exact = |answer: &Answer| (answer.found, answer.end) == (1905, End::Exhausted);
        assert_eq!(Vec::from_iter((0..80).filter(|&place| !exact(&answers[place]))), [3], "{}", subject.name);
    }
}

/// With no time at all, run after run of the lanes is cut short, and each leaves its puzzles open.
#[test]
fn a_batch_that_is_cut_short_claims_nothing() {
    let puzzles = vec![puzzle(EASTER_MONSTER); 1500];
    let budget = Budget::default().with_timeout(Duration::ZERO);
    for subject in vector_paths() {
        let answers = subject.engine.answer(&Vec::from_iter(&puzzles), ALL, &budget);
        assert_eq!(answers.len(), puzzles.len());
        assert!(answers.iter().all(|answer| (answer.found, answer.end) == (0, Stop::TimedOut.into())));
    }
}

/// Endless counts fill every lane, so the first run ends with puzzles still to come. No answer may land on another.
#[test]
fn answers_keep_their_places_after_a_run_that_was_cut_short() {
    let rng = &mut seeded(12);
    let full = Vec::from_iter((0..200).map(|_| random_puzzle(rng, "3x3", 1.0)));
    let puzzles = [&full[..100], &vec![empty("3x3"); 600], &full[100..]].concat();
    let budget = Budget::default().with_timeout(Duration::from_millis(2));
    for subject in vector_paths() {
        let answers = subject.engine.answer(&Vec::from_iter(&puzzles), ALL, &budget);
        for (puzzle, answer) in puzzles.iter().zip(answers) {
            assert!(answer.witnesses.iter().all(|witness| puzzle.is_solved_by(witness)), "{}", subject.name);
            let is_exact = answer.is_unique() && answer.witnesses == [puzzle.givens().clone()];
            assert!(is_exact || answer.end == Stop::TimedOut.into(), "{}: {answer:?}", subject.name);
        }
    }
}
