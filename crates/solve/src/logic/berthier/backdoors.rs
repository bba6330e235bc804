//! Backdoors by singles: the smallest sets of cells whose values, once told, let singles solve the puzzle.
//!
//! No cell of a smallest set follows from the others, so only cells that are still open are tried.

use unica_model::puzzle::{Clock, Grid, Puzzle, Stop};

use super::network::{Candidate, Network, State};
use super::trials::Trials;
use crate::logic::Candidates;

/// A size is not searched if it has more sets of cells than this.
const MOST_SETS: f64 = 2e7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdoors {
    /// If singles are enough, the one backdoor is the empty set.
    Found { size: usize, count: u64 },
    /// No smaller set is a backdoor. Rules beyond houses stop the search at 0.
    AtLeast(usize, Stop),
}

/// `solution` must be the puzzle's only one.
pub fn backdoors(puzzle: &Puzzle, solution: &Grid, clock: &Clock) -> Backdoors {
    if puzzle.has_rules() {
        return Backdoors::AtLeast(0, Stop::Unsupported);
    }
    let (network, mut state) = Network::new(&Candidates::new(puzzle));
    Trials::new(&network, clock).settle(&mut state);
    let is_true = |&candidate: &Candidate| {
        let placement = network.placement(candidate);
        solution[placement.cell] == Some(placement.value)
    };
    let truths = Vec::from_iter(network.open(&state).filter(is_true));
    let (mut size, mut sets) = (0, 1.0);
    while sets <= MOST_SETS {
        match count(&network, &state, &truths, size, clock) {
            Ok(0) => size += 1,
            Ok(count) => return Backdoors::Found { size, count },
            Err(stop) => return Backdoors::AtLeast(size, stop),
        }
        sets *= (truths.len() + 1 - size) as f64 / size as f64;
    }
    Backdoors::AtLeast(size, Stop::NodeLimit)
}

fn count(
    network: &Network,
    state: &State,
    truths: &[Candidate],
    size: usize,
    clock: &Clock,
) -> Result<u64, Stop> {
    if size == 0 {
        return Ok(state.is_solved().into());
    }
    clock.check()?;
    let (mut trials, mut next, mut total) = (Trials::new(network, clock), State::default(), 0);
    for (place, &truth) in truths.iter().enumerate().filter(|&(_, &truth)| network.is_open(state, truth)) {
        next.copy(state);
        trials.assume(&mut next, truth);
        total += count(network, &next, &truths[place + 1..], size - 1, clock)?;
    }
    Ok(total)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use unica_model::testing::*;

    use super::*;
    use crate::logic::{Level, Outcome, deduce};

    /// Tries every set of empty cells with the rule-based solver, which shares no code with the search.
    fn plain(puzzle: &Puzzle, solution: &Grid) -> Backdoors {
        let empty = solution
            .placements()
            .filter(|own| puzzle.givens()[own.cell].is_none())
            .map(Into::into)
            .collect_vec();
        let opens = |edits: &Vec<_>| {
            let outcome = deduce(&puzzle.edited(edits), &Clock::default()).unwrap().outcome;
            matches!(outcome, Outcome::Solved(Level::NakedSingles | Level::Singles))
        };
        let of_size = |size| (size, empty.iter().copied().combinations(size).filter(opens).count() as u64);
        let (size, count) = (0..).map(of_size).find(|&(_, count)| count > 0).unwrap();
        Backdoors::Found { size, count }
    }

    #[test]
    fn the_backdoors_are_those_that_trying_every_set_finds() {
        let mut sizes = Vec::new();
        for line in [
            "1.....1..3.....2",
            "....675...36.1..7....3....84...9.8.5...4.5...5.7.8...93....6....6..5.79...913....",
            "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
        ] {
            let puzzle = puzzle(line);
            let solution = &reference_solutions(&puzzle, 1)[0];
            let found = backdoors(&puzzle, solution, &Clock::default());
            assert_eq!(found, plain(&puzzle, solution));
            sizes.extend(if let Backdoors::Found { size, .. } = found { Some(size) } else { None });
        }
        assert_eq!(sizes, [0, 1, 2]);
    }
}
