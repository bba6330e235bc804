use std::collections::BTreeSet;
use std::time::Duration;

use unica_model::puzzle::{Budget, Edit, Placement, Puzzle, Shape};
use unica_model::testing::*;

use super::*;

fn members(candidates: &Candidates, variable: Variable) -> Vec<Placement> {
    match variable {
        Variable::Cell(cell) => candidates.of(cell).iter().map(|value| cell.holding(value)).collect(),
        Variable::Place(house, value) => {
            let places = house.cells.iter().filter(|&&cell| candidates.of(cell).contains(value));
            places.map(|cell| cell.holding(value)).collect()
        }
    }
}

fn linked(shape: &Shape, a: Placement, b: Placement) -> bool {
    a != b && (a.cell == b.cell || a.value == b.value && shape.peers(a.cell).contains(&b.cell))
}

/// Holds the chain to the definition of a braid, once `gone` are removed.
fn assert_braid(candidates: &Candidates, chain: &Chain, gone: &[Placement]) {
    let mut rights = vec![chain.target];
    for link in &chain.links {
        let mut rest = members(candidates, link.variable);
        assert!(rest.contains(&link.left) && Some(link.left) != link.right, "{chain:?}");
        rest.retain(|&one| !gone.contains(&one));
        rest.retain(|&one| !rights.iter().any(|&right| linked(candidates.shape(), one, right)));
        assert_eq!(rest, Vec::from_iter(link.right), "{chain:?}");
        rights.extend(link.right);
    }
    assert_eq!(rights.len(), chain.links.len());
}

fn assert_continuous(shape: &Shape, chain: &Chain) {
    let before = [chain.target].into_iter().chain(chain.links.iter().filter_map(|link| link.right));
    assert!(before.zip(&chain.links).all(|(right, link)| linked(shape, right, link.left)), "{chain:?}");
}

#[test]
fn chains_meet_their_definitions_and_remove_nothing_that_a_solution_uses() {
    let (clock, mut longest) = (&Clock::default(), [0; 3]);
    for puzzle in [assorted(1, "2x3", 0.25..0.45, 150), assorted(2, "3x3", 0.33..0.45, 100)].concat() {
        let (mut candidates, shape) = (Candidates::new(&puzzle), puzzle.shape());
        candidates.place_naked_singles();
        let chains = [bivalue_chain, whip, braid].map(|find| find(&candidates, 8, clock).unwrap());
        let trial = trial(&candidates, 1, clock).unwrap();
        for chain in chains.iter().flatten().chain(trial.iter().map(|trial| &trial.chain)) {
            let mut assumed = puzzle.clone();
            assumed.restrict(chain.target.cell, [chain.target.value]);
            assert_eq!(reference_solutions(&assumed, 1), []);
        }
        if let Some(chain) = &chains[0] {
            assert_continuous(shape, chain);
            for link in &chain.links {
                let both = [link.left, link.right.unwrap()];
                assert!(members(&candidates, link.variable).iter().all(|one| both.contains(one)));
            }
            assert!(linked(shape, chain.target, chain.links.last().unwrap().right.unwrap()));
        }
        chains[1].iter().for_each(|whip| assert_continuous(shape, whip));
        chains[1..].iter().flatten().for_each(|chain| assert_braid(&candidates, chain, &[]));
        trial.iter().for_each(|trial| assert_braid(&candidates, &trial.chain, &[]));

        let lengths = chains.map(|chain| chain.map(|chain| chain.links.len()));
        assert!(lengths.iter().rev().map(|length| length.unwrap_or(usize::MAX)).is_sorted(), "{lengths:?}");
        longest = std::array::from_fn(|kind| longest[kind].max(lengths[kind].unwrap_or(0)));
    }
    assert!(longest.iter().all(|&length| length >= 3), "{longest:?}");
}

#[test]
fn a_nested_trial_names_the_inner_refutations_that_it_needs() {
    let monster = puzzle(EASTER_MONSTER);
    let (candidates, clock) = (Candidates::new(&monster), &Clock::default());
    assert_eq!(trial(&candidates, 1, clock), Ok(None));
    assert_eq!(braid(&candidates, usize::MAX, clock), Ok(None));
    let Trial { refuted, chain } = trial(&candidates, 3, clock).unwrap().unwrap();
    assert_braid(&candidates, &chain, &refuted);
    assert!(!refuted.is_empty());
    assert_ne!(reference_solutions(&monster, 1)[0][chain.target.cell], Some(chain.target.value));
}

fn ratings(puzzle: &Puzzle, clock: &Clock) -> [Rating; 3] {
    [whip_rating, braid_rating, trial_depth].map(|rate| rate(puzzle, clock))
}

#[test]
fn ratings_tell_singles_from_chains_from_nested_trials() {
    let rated = |text| ratings(&puzzle(text), &Clock::default());
    assert_eq!(rated("1423321423414132"), [Rating::Exact(0); 3]);
    assert_eq!(rated("1.....1..3.....2"), [Rating::Exact(0); 3]);
    assert_eq!(rated(EASTER_MONSTER), [Rating::Beyond, Rating::Beyond, Rating::Exact(2)]);
    for not_unique in ["1...............", "1123321423414132"] {
        assert_eq!(rated(not_unique), [Rating::Beyond; 3]);
    }
}

/// Easter Monster with more givens, so that it has long chains.
fn tamed_monsters() -> Vec<Puzzle> {
    let monster = puzzle(EASTER_MONSTER);
    let solution = reference_solutions(&monster, 1).remove(0);
    let rng = &mut seeded(1);
    let more = |_| {
        [(); 5].map(|()| random_cell(rng, monster.shape())).map(|cell| Edit { cell, content: solution[cell] })
    };
    (0..30).map(more).map(|edits| monster.edited(&edits)).collect()
}

#[test]
fn the_bounded_search_finds_braids_as_short_as_any_set_of_singles() {
    let (clock, mut lengths) = (&Clock::default(), BTreeSet::new());
    for puzzle in &tamed_monsters()[..6] {
        let (network, mut start) = Network::new(&Candidates::new(puzzle));
        trials::Trials::new(&network, clock).settle(&mut start);
        for target in trials::refutable(&network, &start, clock).unwrap().into_iter().step_by(3) {
            let (mut sets, mut is_refuted) = (BTreeSet::from([BTreeSet::from([target])]), false);
            for length in 1..=7 {
                for set in std::mem::take(&mut sets) {
                    let mut state = start.clone();
                    set.iter().for_each(|&right| network.assert(&mut state, right, |_| {}));
                    for variable in state.forced() {
                        is_refuted |= state.of(variable) == 0;
                        sets.insert(
                            network.members(variable, state.of(variable)).chain(set.clone()).collect(),
                        );
                    }
                }
                let found = Braids::default().find(&network, &start, target, length, clock).unwrap();
                assert_eq!(matches!(found, Found::Chain(_)), is_refuted);
                if is_refuted {
                    lengths.insert(length);
                    break;
                }
            }
        }
    }
    assert!(lengths.contains(&6) && lengths.contains(&7), "{lengths:?}");
}

#[test]
fn b_is_at_most_w_and_the_same_for_equivalent_puzzles() {
    let (clock, rng, mut longest) = (&Clock::default(), &mut seeded(1), 0);
    for puzzle in tamed_monsters() {
        if let [Rating::Exact(w), Rating::Exact(b), depth] = ratings(&puzzle, clock) {
            assert!(b <= w && b.min(3) == w.min(3) && depth == Rating::Exact(b.min(1)));
            assert_eq!(braid_rating(&shuffled(rng, &puzzle), clock), Rating::Exact(b));
            longest = longest.max(b);
        }
    }
    assert!(longest >= 5);
}

#[test]
fn a_timeout_gives_the_level_that_was_being_tried() {
    let clock = Budget::default().with_timeout(Duration::ZERO).start();
    assert_eq!(ratings(&puzzle(EASTER_MONSTER), &clock), [Rating::AtLeast(1, Stop::TimedOut); 3]);
}
