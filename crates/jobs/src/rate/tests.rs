use unica_model::puzzle::Cell;
use unica_model::testing::{puzzle, reference_solutions};

use super::*;

/// This puzzle's SER is 7.2, by a step of a family that starts at 6.5.
const CHAINS: &str = ".5...48.3.......57.789....6......6.5.9.....24..52...3...21.8......3.6..8.......4.";

#[test]
fn a_ceiling_admits_its_own_value_and_nothing_above() {
    let up_to = |tenths| ser_up_to(&puzzle(CHAINS), Ser(tenths), &Clock::default());
    assert_eq!([72, 71, 30].map(up_to), [Ok(Some(Ser(72))), Ok(None), Ok(None)]);
    assert_eq!(ser_up_to(&puzzle("1.....1..3.....2"), Ser::STUCK, &Clock::default()), Err(Stop::Unsupported));
}

#[test]
fn a_path_that_is_cut_short_gives_a_bound_but_keeps_what_it_has_settled() {
    let explained = Explained::of_unique(&puzzle(CHAINS), Until::Solved, Ser(62), &Clock::default()).unwrap();
    assert_eq!((explained.er(), explained.hardest()), (Score::AtLeast(Ser(65)), None));
    assert_eq!([explained.ep(), explained.ed()], [Score::Exactly(Ser(12)); 2]);
}

#[test]
fn candidates_that_a_puzzle_rules_out_count_towards_its_rating() {
    let mut narrowed = puzzle(CHAINS);
    let solution = reference_solutions(&narrowed, 1).remove(0);
    (0..81).map(Cell::at).for_each(|cell| narrowed.restrict(cell, solution[cell]));
    assert_eq!(ser_up_to(&narrowed, Ser::STUCK, &Clock::default()), Ok(Some(Ser(12))));
}
