use unica_model::testing::{empty, puzzle, reference_solutions, seeded, shuffled};

use super::geometry::Candidate;
use super::*;

/// A puzzle for each rating that came up among 10,000 generated ones, and Easter Monster with one given
/// more, twice. The ratings are those of SukakuExplainer, run with the techniques of version 1.2.1.
fn rated() -> impl Iterator<Item = (Puzzle, Ser)> {
    let lines = include_str!("rated.txt").lines().filter_map(|line| line.split_once(' '));
    lines.map(|(grid, ser)| (puzzle(grid), ser.parse().unwrap()))
}

fn rated_at(ser: &str) -> Puzzle {
    rated().find(|(_, rating)| rating.to_string() == ser).unwrap().0
}

fn steps(puzzle: &Puzzle) -> Vec<Step> {
    let mut path = Path::of_unique(puzzle).unwrap();
    std::iter::from_fn(|| path.advance(Ser::STUCK, &Clock::default()).unwrap()).collect()
}

/// Tells whether a step holds in the puzzle's solution.
fn judge(puzzle: &Puzzle) -> impl Fn(&Step) -> bool + use<> {
    let solution = reference_solutions(puzzle, 1).remove(0);
    let is_true = move |at: &Candidate| solution.contents()[at.cell()].unwrap().index() == at.digit();
    move |step| match &step.effect {
        Effect::Place(candidate) => is_true(candidate),
        Effect::Remove(candidates) => !candidates.iter().any(&is_true),
    }
}

#[test]
fn the_ratings_are_those_of_sudoku_explainer() {
    for (puzzle, ser) in rated() {
        let steps = steps(&puzzle);
        assert_eq!(steps.iter().map(|step| step.value).max(), Some(ser), "{}", puzzle.givens());
        assert!(steps.iter().all(judge(&puzzle)), "{}", puzzle.givens());
    }
}

/// A family must be sound and keep to its values even where an easier one would go first.
#[test]
fn every_family_is_sound_wherever_it_finds_something() {
    let (rng, clock, mut finds) = (&mut seeded(1), Clock::default(), [0; FAMILIES.len()]);
    for (puzzle, _) in rated().filter(|&(_, ser)| ser < Ser(80)) {
        let puzzle = shuffled(rng, &puzzle);
        let (holds, mut board) = (judge(&puzzle), Board::of(&puzzle));
        for played in steps(&puzzle) {
            // Inner rules are quick only on a grid that is nearly solved.
            let highest = if board.candidates().count() < 60 { Ser::STUCK } else { Ser(85) };
            for (&(least, family), finds) in FAMILIES.iter().zip(&mut finds) {
                if played.value > Ser(15) && Ser(least) <= highest || least <= 15 {
                    let step = family.find(&board, &mut Memo::default(), &clock).unwrap();
                    assert!(step.iter().all(|step| holds(step) && step.value >= Ser(least)), "{step:?}");
                    *finds += step.iter().len();
                }
            }
            board.apply(&played.effect);
        }
    }
    // A hidden quad takes a wholly empty house, so it has a test of its own.
    assert!(FAMILIES.iter().zip(finds).all(|(&(least, _), finds)| finds > 0 || least == 54), "{finds:?}");
}

#[test]
fn a_hidden_quad_clears_its_cells_of_other_digits() {
    let mut board = Board::of(&empty("3x3"));
    board.apply(&Effect::Remove(board.among_places(0, 0b1_1111_0000, 0b1111)));
    let step = subsets::first(&board, Hidden, 4).unwrap();
    assert_eq!(step.value, Ser(54));
    assert_eq!(step.effect, Effect::Remove(board.among(0b10_0000_0111, 0b1_1111_0000)));
}

#[test]
fn what_earlier_searches_left_in_the_memo_changes_no_step() {
    let (mut board, mut shared) = (Board::of(&rated_at("10.0")), Memo::default());
    for _ in 0..3 {
        let nested =
            |memo: &mut Memo| Family::Forcing(Forcing::Dynamic(2)).find(&board, memo, &Clock::default());
        let [fresh, reused] = [&mut Memo::default(), &mut shared].map(|memo| nested(memo).unwrap().unwrap());
        assert_eq!(fresh.to_string(), reused.to_string());
        board.apply(&fresh.effect);
    }
}

#[test]
fn a_ceiling_stops_the_path_before_a_family_above_it() {
    let mut path = Path::of_unique(&rated_at("8.3")).unwrap();
    let halt = std::iter::repeat_with(|| path.advance(Ser(44), &Clock::default())).find_map(Result::err);
    assert_eq!(halt, Some(NoStep::Above(Ser(45))));
}

#[test]
fn the_type_is_the_least_that_is_enough_whatever_the_path_of_the_scale() {
    let ratings = ["2.0", "3.2", "3.8", "4.2", "7.2", "7.6"];
    assert_eq!(ratings.map(|ser| Path::of_unique(&rated_at(ser)).unwrap().into_type()), [1, 2, 3, 3, 4, 5]);
}

#[test]
fn a_rating_has_one_decimal() {
    assert_eq!(
        ["7", " 11.9", "0.0"].map(|text| text.parse::<Ser>().unwrap().to_string()),
        ["7.0", "11.9", "0.0"]
    );
    assert!(["7.25", "-1", "20.1", "NaN", ""].iter().all(|text| text.parse::<Ser>().is_err()));
}
