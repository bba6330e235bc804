//! Whether two puzzles say the same, though their rules may be spelled differently.
//!
//! The test compares constraints in a normal form. It may miss that two puzzles are the same, but never errs the
//! other way.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Cell, Constraint, Puzzle, Values};

/// Constraints that all hold.
#[derive(Default, PartialEq)]
struct Normal {
    candidates: BTreeMap<Cell, Values>,
    /// For two cells in reading order, what the second may hold with each value of the first.
    pairs: BTreeMap<[Cell; 2], Vec<Values>>,
    others: FxHashSet<Constraint>,
    choices: Vec<Vec<Normal>>,
}

impl Puzzle {
    /// Whether both puzzles have the same cells, and constraints that say the same one by one.
    #[doc(hidden)]
    pub fn says_the_same_as(&self, other: &Puzzle) -> bool {
        let houses = |puzzle: &'_ Puzzle| -> BTreeSet<Vec<Cell>> {
            puzzle.shape.houses().iter().map(|house| house.cells.clone()).collect()
        };
        let normal = |puzzle: &Puzzle| {
            let limits =
                puzzle.shape.cells().map(|cell| Constraint::Limit { cell, values: puzzle.candidates(cell) });
            Normal::of(puzzle, limits.collect_vec().iter().chain(puzzle.constraints()))
        };
        let (own, theirs) = (self.shape.plan(), other.shape.plan());
        (own.size, &own.layout) == (theirs.size, &theirs.layout)
            && houses(self) == houses(other)
            && normal(self) == normal(other)
    }
}

impl Normal {
    fn of<'a>(puzzle: &Puzzle, constraints: impl Iterator<Item = &'a Constraint>) -> Normal {
        let (all, mut normal) = (puzzle.shape.values(), Normal::default());
        let sorted = |cells: &[Cell]| cells.iter().copied().sorted().collect_vec();
        for constraint in constraints {
            match constraint {
                Constraint::Limit { cell, values } => normal.limit(*cell, *values),
                Constraint::Sets { cells, sets } if cells.len() == 1 => {
                    normal.limit(cells[0], sets.iter().copied().collect())
                }
                Constraint::Pair { cells: [a, b], relation } => {
                    let are_peers = puzzle.shape.peers(*a).contains(b);
                    let free =
                        all.iter().map(|value| if are_peers { all - Values::only(value) } else { all });
                    let table = normal.pairs.entry([*a.min(b), *a.max(b)]).or_insert_with(|| free.collect());
                    for (value, partners) in all.iter().zip(table) {
                        *partners = *partners & relation.partners(usize::from(a > b), Values::only(value));
                    }
                }
                Constraint::Distinct { cells, sum } => {
                    normal.others.insert(Constraint::Distinct { cells: sorted(cells), sum: *sum });
                }
                Constraint::Sets { cells, sets } => {
                    let sets = sets.iter().copied().sorted_by_key(|set| set.bits()).collect();
                    normal.others.insert(Constraint::Sets { cells: sorted(cells), sets });
                }
                Constraint::Linear { cells, coefficients, total } => {
                    let terms =
                        cells.iter().copied().zip(coefficients.iter().copied()).sorted().collect_vec();
                    let sign = terms[0].1.signum();
                    let (cells, coefficients) = terms.into_iter().map(|(cell, by)| (cell, sign * by)).unzip();
                    normal.others.insert(Constraint::Linear { cells, coefficients, total: sign * total });
                }
                Constraint::Counts { cells, allowed } => {
                    normal
                        .others
                        .insert(Constraint::Counts { cells: sorted(cells), allowed: allowed.clone() });
                }
                Constraint::AnyOf { branches, .. } => normal
                    .choices
                    .push(branches.iter().map(|branch| Normal::of(puzzle, branch.iter())).collect()),
                Constraint::House { .. } | Constraint::Automaton { .. } => {
                    normal.others.insert(constraint.clone());
                }
            }
        }
        normal.candidates.retain(|_, values| *values != all);
        normal
    }

    fn limit(&mut self, cell: Cell, values: Values) {
        self.candidates.entry(cell).and_modify(|known| *known = *known & values).or_insert(values);
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::variants::described;

    #[test]
    fn spelling_does_not_count_and_meaning_does() {
        let with = |rule: &str, cells: &str| {
            described(
                &format!(r#""size":4,"box":[2,2],"rules":[{{"type":{rule},"cells":[{cells}]}}]"#),
                &".".repeat(16),
            )
        };
        let (forwards, backwards) = (r#""r1c1","r2c3""#, r#""r2c3","r1c1""#);
        let thermo = with(r#""thermo""#, forwards);
        assert!(thermo.says_the_same_as(&with(r#""greater-than""#, backwards)));
        assert!(!thermo.says_the_same_as(&with(r#""greater-than""#, forwards)));
        assert!(!thermo.says_the_same_as(&with(r#""slow-thermo""#, forwards)));
        assert!(
            with(r#""odd""#, forwards).says_the_same_as(&with(r#""candidates","values":[1,3]"#, backwards))
        );
        assert!(!with(r#""cage","sum":4"#, forwards).says_the_same_as(&with(r#""cage","sum":5"#, forwards)));
    }
}
