//! Each search against a plain one, whose only solver is the tests' own backtracking.

use std::collections::BTreeSet;

use itertools::Itertools;
use unica_model::puzzle::{Clock, Edit, Grid, Puzzle};
use unica_model::testing::variants::described;
use unica_model::testing::{empty, puzzle, reference_solutions};

use super::cells::{Cells, filled, members, set_of, without};
use super::fewest::{Fewest, fewest_givens};
use super::neighbours::Step;
use super::tester::Tester;
use super::unavoidable::Lister;

const FOUR: [&str; 2] = ["1234341221434321", "1234341223414123"];
const SIX: &str = "123456456123214365365214531642642531";
const OTHER_SIX: &str = "123456456123231564564312312645645231";

/// The backtracking knows only houses, so further rules sift all that it finds.
fn is_unique(puzzle: &Puzzle) -> bool {
    let grids = reference_solutions(puzzle, if puzzle.has_rules() { usize::MAX } else { 2 });
    grids.iter().filter(|grid| puzzle.is_solved_by(grid)).count() == 1
}

/// Empties each cell in turn that the puzzle can spare.
fn dug(full: &Puzzle) -> Puzzle {
    let dig = |puzzle: Puzzle, cell| {
        Some(puzzle.edited(&[Edit { cell, content: None }])).filter(is_unique).unwrap_or(puzzle)
    };
    full.shape().cells().fold(full.clone(), dig)
}

fn plain_neighbours(seed: &Puzzle, Step { off, on, within }: Step) -> Vec<Grid> {
    let mut trials = BTreeSet::new();
    for cells in members(filled(seed.givens())).combinations(off) {
        let base = seed.with_givens(without(seed.givens(), set_of(cells)));
        let open = base
            .shape()
            .placements()
            .filter(|own| base.givens()[own.cell].is_none() && set_of([own.cell]) & within != 0);
        for added in open.combinations(on).filter(|added| added.iter().map(|own| own.cell).all_unique()) {
            trials.insert(base.edited(&added.into_iter().map(Edit::from).collect_vec()).givens().clone());
        }
    }
    trials
        .into_iter()
        .filter(|grid| grid != seed.givens() && is_unique(&seed.with_givens(grid.clone())))
        .collect()
}

#[test]
fn the_neighbours_are_those_that_trying_every_edit_finds() {
    let killer = described(
        r#""size":4,"box":[2,2],"rules":[{"type":"cage","cells":["r1c1","r1c2"],"sum":3}]"#,
        FOUR[1],
    );
    let classic = puzzle(".4....5...31.2...8....476...6.38...1.8..9..6.3...76.2...671....9...3.15...3....7.");
    let all = [(0, 1), (1, 0), (1, 1), (2, 1), (1, 2), (2, 2), (2, 3)];
    let seeds = [
        (dug(&puzzle(FOUR[0])), &all[..]),
        (dug(&killer), &all),
        (dug(&puzzle(SIX)), &all[..5]),
        (classic, &all[..3]),
    ];
    let mut total = 0;
    for (seed, steps) in seeds {
        for (&(off, on), within) in steps.iter().cartesian_product([Cells::MAX, filled(seed.givens())]) {
            let step = Step { off, on, within };
            let found = step.neighbours(seed.givens(), &Tester::new(&seed, &Clock::default())).unwrap();
            assert_eq!(found, plain_neighbours(&seed, step), "{seed} {step:?}");
            total += found.len();
        }
    }
    assert!(total > 1000, "{total}");
}

#[test]
fn minimising_gives_unique_puzzles_that_can_spare_nothing() {
    let full = puzzle(SIX);
    let minimal = Tester::new(&full, &Clock::default()).minimised(vec![full.givens().clone()]).unwrap();
    assert_eq!(minimal.len(), 36);
    for puzzle in minimal.into_iter().map(|grid| full.with_givens(grid)) {
        assert!(is_unique(&puzzle) && dug(&puzzle) == puzzle);
    }
}

fn listed(full: &Puzzle, largest: usize) -> BTreeSet<Cells> {
    let mut lister = Lister::new(full.shape(), full.givens());
    (0..largest).for_each(|_| lister.grow(&Clock::default()).unwrap());
    assert!(lister.sets.iter().all_unique());
    lister.sets.into_iter().collect()
}

fn minimal_among(sets: BTreeSet<Cells>) -> BTreeSet<Cells> {
    sets.iter().copied().filter(|&set| sets.iter().all(|&other| other == set || other & !set != 0)).collect()
}

#[test]
fn the_unavoidable_sets_of_4x4_are_the_least_differences_from_all_other_grids() {
    let latin = described(r#""size":4"#, FOUR[1]);
    let diagonal = described(r#""size":4,"box":[2,2],"rules":[{"type":"diagonal"}]"#, "1234341243212143");
    for full in [puzzle(FOUR[0]), puzzle(FOUR[1]), latin, diagonal] {
        let others = reference_solutions(&Puzzle::empty(full.shape()), 1000);
        let differences =
            others.iter().map(|other| set_of(other.differences(full.givens()))).filter(|&set| set != 0);
        let sets = listed(&full, 16);
        assert!(!sets.is_empty() && sets == minimal_among(differences.collect()), "{full}");
    }
}

#[test]
fn the_unavoidable_sets_of_6x6_are_those_that_emptying_cells_finds() {
    // Each set of up to nine cells has at most four values, since each value is in it twice or more.
    for full in [puzzle(SIX), puzzle(OTHER_SIX)] {
        let (grid, mut differences) = (full.givens(), BTreeSet::new());
        for values in full.shape().values().iter().combinations(4) {
            let cells =
                set_of(grid.placements().filter(|own| values.contains(&own.value)).map(|own| own.cell));
            let others = reference_solutions(&full.with_givens(without(grid, cells)), usize::MAX);
            differences.extend(others.iter().map(|other| set_of(other.differences(grid))));
        }
        differences.retain(|set| (1..=9).contains(&set.count_ones()));
        let sets = listed(&full, 9);
        assert!(sets.len() > 10 && sets == minimal_among(differences), "{full}");
    }
}

fn searched(full: &Puzzle, givens: usize) -> Vec<Cells> {
    let search = Fewest::new(full, full.givens(), &Clock::default()).unwrap();
    let parts = search.tasks(givens).unwrap().into_iter().map(|task| search.puzzles(task));
    parts.inspect(|(_, stop)| assert_eq!(*stop, None)).flat_map(|(found, _)| found).sorted().collect()
}

fn plain_puzzles(full: &Puzzle, among: Cells, givens: usize) -> Vec<Cells> {
    let all = filled(full.givens());
    let sets = members(among).combinations(givens).map(set_of);
    sets.filter(|set| is_unique(&full.with_givens(without(full.givens(), all & !set)))).sorted().collect()
}

#[test]
fn the_puzzles_of_a_4x4_grid_are_those_that_trying_every_set_finds() {
    for (full, givens) in FOUR.map(puzzle).iter().cartesian_product([0, 3, 4, 5, 6, 9, 15, 16]) {
        assert_eq!(searched(full, givens), plain_puzzles(full, 0xFFFF, givens), "{full} {givens}");
    }
}

#[test]
fn the_puzzles_of_a_6x6_grid_are_unique_and_are_all_those_within_some_cells() {
    let full = puzzle(OTHER_SIX);
    let found = searched(&full, 9);
    assert!(found.iter().all_unique());
    for &set in found.iter().step_by(found.len() / 200) {
        assert_eq!(plain_puzzles(&full, set, 9), [set]);
    }
    // All sets of nine cells would be 94 million, so the plain search takes the cells of two puzzles.
    for (first, second) in [(0, found.len() - 1), (found.len() / 3, found.len() / 2)] {
        let among = found[first] | found[second];
        let within = found.iter().copied().filter(|set| set & !among == 0).collect_vec();
        assert_eq!(within, plain_puzzles(&full, among, 9));
    }
}

#[test]
fn the_fewest_givens_are_4_for_4x4_and_8_for_6x6() {
    let fewest = |boxes| fewest_givens(empty(boxes).shape().boxes().unwrap(), &Clock::default());
    assert_eq!([fewest("2x2"), fewest("2x3")], [Ok(4), Ok(8)]);
}
