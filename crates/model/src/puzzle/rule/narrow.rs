//! What one rule alone says about a table of candidates, as a player would work it out.

use super::Rule;
use crate::puzzle::{Cell, Constraint, Placement, Values, sets_adding_up};

/// A cage with more sets of values than this is only kept from repeating one.
const MOST_SETS: usize = 1000;

impl Rule {
    /// Lists the candidates that the rule leaves no room for, sorted. If each cell has one candidate and
    /// these break the rule, the list is not empty.
    pub fn narrow(&self, candidates: impl Fn(Cell) -> Values) -> Vec<Placement> {
        let mut excluded = Vec::new();
        for constraint in &self.constraints {
            let before: Vec<Values> = constraint.cells().iter().map(|&cell| candidates(cell)).collect();
            for (place, &cell) in constraint.cells().iter().enumerate() {
                let lost = before[place].iter().filter(|&value| {
                    let mut trial = before.clone();
                    trial[place] = Values::only(value);
                    !has_room(constraint, &trial)
                });
                excluded.extend(lost.map(|value| cell.holding(value)));
            }
        }
        excluded.sort_unstable();
        excluded.dedup();
        excluded
    }
}

/// Returns false only if the constraint's cells cannot be filled from `candidates`.
fn has_room(constraint: &Constraint, candidates: &[Values]) -> bool {
    let all: Values = candidates.iter().copied().collect();
    match constraint {
        Constraint::Limit { values, .. } => all.meets(*values),
        Constraint::Pair { relation, .. } => relation.partners(0, candidates[0]).meets(candidates[1]),
        Constraint::House { .. } | Constraint::Distinct { sum: None, .. } => can_differ(candidates, all),
        Constraint::Distinct { sum: Some(sum), .. } => {
            match sets_adding_up(all, candidates.len(), *sum, MOST_SETS) {
                Some(sets) => sets.into_iter().any(|set| can_differ(candidates, set)),
                None => can_differ(candidates, all),
            }
        }
        Constraint::Addition { .. } => {
            // Bit k - 1 stands for the sum k, as in a set of values. Larger sums fall away.
            let add =
                |sums: u32, term: &Values| term.iter().fold(0, |more, value| more | sums << value.number());
            candidates[2..].iter().fold(candidates[1].bits(), add) & candidates[0].bits() != 0
        }
    }
}

/// Whether each cell can have one of `values` to itself: a matching, by augmenting paths.
fn can_differ(candidates: &[Values], values: Values) -> bool {
    fn seat(cell: usize, candidates: &[Values], untried: &mut Values, holders: &mut [Option<usize>]) -> bool {
        while let Some(value) = (candidates[cell] & *untried).lowest() {
            *untried = *untried - Values::only(value);
            if holders[value.index()].is_none_or(|holder| seat(holder, candidates, untried, holders)) {
                holders[value.index()] = Some(cell);
                return true;
            }
        }
        false
    }
    let mut holders = [None; crate::puzzle::Value::MAX];
    (0..candidates.len()).all(|cell| seat(cell, candidates, &mut { values }, &mut holders))
}
