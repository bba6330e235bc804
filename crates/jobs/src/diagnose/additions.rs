//! A small set of givens that makes an ambiguous puzzle unique. It need not be the smallest.
//!
//! Givens from one solution are added greedily, each the one that excludes the most of a sample of
//! the other solutions. Then those that the rest imply are taken out again.

use unica_model::puzzle::{Edit, Grid, Placement, Puzzle};
use unica_solve::logic::{Outcome, deduce};

use super::oracle::{Incomplete, Oracle};
use super::possible::PossibleValues;

const SAMPLE: usize = 100;
/// On a larger grid, a search near the fewest givens may not end in any useful time, so only the rules are asked.
const LARGEST_SEARCHED: usize = 12;

pub(super) fn few(puzzle: &Puzzle, tally: &PossibleValues, oracle: &Oracle) -> Result<Vec<Edit>, Incomplete> {
    let mut added = match tally.decisive(puzzle).next() {
        Some(enough) => vec![enough],
        None if puzzle.shape().size() <= LARGEST_SEARCHED => by_search(puzzle, oracle)?,
        None => by_rules(puzzle, oracle)?,
    };
    added.sort_unstable();
    oracle.confirm_unique(with(puzzle, &added))?;
    Ok(added.into_iter().map(Edit::from).collect())
}

fn with(puzzle: &Puzzle, added: &[Placement]) -> Puzzle {
    puzzle.edited(&added.iter().copied().map(Edit::from).collect::<Vec<_>>())
}

fn by_search(puzzle: &Puzzle, oracle: &Oracle) -> Result<Vec<Placement>, Incomplete> {
    let mut added = Vec::new();
    while let Some(rarest) = rarest(&oracle.solutions(&with(puzzle, &added), SAMPLE)?) {
        added.push(rarest);
    }
    for place in (0..added.len()).rev() {
        if oracle.counts(&[with(puzzle, &added).denying(added[place])], 1)? == [0] {
            added.remove(place);
        }
    }
    Ok(added)
}

/// Finds the placement that the fewest of `solutions` have, if there are several solutions.
fn rarest(solutions: &[Grid]) -> Option<Placement> {
    let first = solutions.first()?;
    let varying = solutions.iter().flat_map(|solution| {
        solution
            .differences(first)
            .flat_map(|cell| [first[cell], solution[cell]].map(|value| Some(cell.holding(value?))))
    });
    let mut varying: Vec<Placement> = varying.flatten().collect();
    varying.sort_unstable();
    varying.dedup();
    varying.into_iter().min_by_key(|held| {
        solutions.iter().filter(|solution| solution[held.cell] == Some(held.value)).count()
    })
}

/// Adds a given wherever the rules get stuck, in the cell with the most candidates.
fn by_rules(puzzle: &Puzzle, oracle: &Oracle) -> Result<Vec<Placement>, Incomplete> {
    let target = oracle.solutions(puzzle, 1)?;
    let (mut added, mut deduced) = (Vec::new(), puzzle.clone());
    loop {
        deduced = puzzle.with_givens(deduce(&deduced, &oracle.clock)?.partial);
        let open =
            target.iter().flat_map(Grid::placements).filter(|held| deduced.givens()[held.cell].is_none());
        let Some(widest) = open.max_by_key(|held| deduced.unseen(held.cell).len()) else { break };
        deduced = with(&deduced, &[widest]);
        added.push(widest);
    }
    for place in (0..added.len()).rev() {
        let others = [&added[..place], &added[place + 1..]].concat();
        if matches!(deduce(&with(puzzle, &others), &oracle.clock)?.outcome, Outcome::Solved(_)) {
            added = others;
        }
    }
    Ok(added)
}
