//! The few statements about cells to which every rule comes down. Solvers and the checker know only these.

use std::sync::Arc;

use itertools::Itertools;

use super::{Automaton, Cell, Grid, Value, Values};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    /// The cells hold each value once. It becomes a house of the puzzle's shape.
    House { name: String, cells: Vec<Cell> },
    /// The cell holds one of the values. It becomes part of what the cell allows.
    Limit { cell: Cell, values: Values },
    /// Two different cells hold values that the relation allows together.
    Pair { cells: [Cell; 2], relation: Arc<Relation> },
    /// The cells hold different values, and these add up to `sum` if there is one.
    Distinct { cells: Vec<Cell>, sum: Option<u32> },
    /// The cells hold different values, which are one of the sets. Each set has as many values as there are cells.
    Sets { cells: Vec<Cell>, sets: Arc<[Values]> },
    /// The values, each times its coefficient, make the total. No cell is there twice, and no coefficient is 0.
    Linear { cells: Vec<Cell>, coefficients: Vec<i64>, total: i64 },
    /// Each value is in the cells a number of times whose bit is set in its entry of `allowed`. No cell is there twice,
    /// and there are fewer cells than bits.
    Counts { cells: Vec<Cell>, allowed: Vec<u128> },
    /// The automaton accepts the values in order. A cell may be there twice.
    Automaton { cells: Vec<Cell>, automaton: Arc<Automaton> },
    /// All the constraints of some branch hold. None is a house or a limit, and `cells` has each of their cells once.
    AnyOf { cells: Vec<Cell>, branches: Vec<Vec<Constraint>> },
}

/// Which values two cells may hold together.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Relation([[Values; Value::MAX]; 2]);

impl Relation {
    /// Tabulates a relation on `values`. `allows` takes the numbers of the first and the second cell's values.
    pub fn new(values: Values, allows: impl Fn(i64, i64) -> bool) -> Arc<Relation> {
        let mut partners = [[Values::NONE; Value::MAX]; 2];
        for first in values.iter() {
            for second in values.iter().filter(|second| allows(first.number().into(), second.number().into()))
            {
                partners[0][first.index()] |= Values::only(second);
                partners[1][second.index()] |= Values::only(first);
            }
        }
        Arc::new(Relation(partners))
    }

    /// Returns what the other cell may hold while the cell on `side` (0 or 1) holds one of `values`.
    #[inline]
    pub fn partners(&self, side: usize, values: Values) -> Values {
        values.iter().map(|value| self.0[side][value.index()]).collect()
    }

    /// Lists the pairs that it allows.
    pub fn pairs(&self) -> impl Iterator<Item = (Value, Value)> {
        let with_first = |first: Value| self.0[0][first.index()].iter().map(move |second| (first, second));
        Values::up_to(Value::MAX).iter().flat_map(with_first)
    }
}

/// Says that some cells, each times its coefficient, make a total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Equation {
    pub terms: Vec<(Cell, i64)>,
    pub total: i64,
}

impl Equation {
    pub fn negated(&self) -> Equation {
        Equation { terms: self.terms.iter().map(|&(cell, by)| (cell, -by)).collect(), total: -self.total }
    }
}

impl Constraint {
    pub fn any_of(branches: Vec<Vec<Constraint>>) -> Constraint {
        let cells = branches.iter().flatten().flat_map(Constraint::cells).copied().unique().collect();
        Constraint::AnyOf { cells, branches }
    }

    pub fn cells(&self) -> &[Cell] {
        match self {
            Constraint::Limit { cell, .. } => std::slice::from_ref(cell),
            Constraint::Pair { cells, .. } => cells,
            Constraint::House { cells, .. }
            | Constraint::Distinct { cells, .. }
            | Constraint::Sets { cells, .. }
            | Constraint::Linear { cells, .. }
            | Constraint::Counts { cells, .. }
            | Constraint::Automaton { cells, .. }
            | Constraint::AnyOf { cells, .. } => cells,
        }
    }

    /// Whether it is of a kind that says that its cells differ.
    pub fn is_distinct(&self) -> bool {
        matches!(self, Constraint::House { .. } | Constraint::Distinct { .. } | Constraint::Sets { .. })
    }

    /// The equation that it states, if there is one. A pair states one if all that it allows have one sum.
    pub fn equation(&self) -> Option<Equation> {
        let number = |value: Value| i64::from(value.number());
        let total = match self {
            Constraint::Linear { cells, coefficients, total } => {
                return Some(Equation {
                    terms: cells.iter().copied().zip(coefficients.clone()).collect(),
                    total: *total,
                });
            }
            Constraint::Distinct { sum, .. } => (*sum)?.into(),
            Constraint::Pair { relation, .. } => {
                relation.pairs().map(|(a, b)| number(a) + number(b)).all_equal_value().ok()?
            }
            _ => return None,
        };
        Some(Equation { terms: self.cells().iter().map(|&cell| (cell, 1)).collect(), total })
    }

    /// The number of its states or sets, which its memory and the work on it grow with.
    pub(super) fn table_size(&self) -> usize {
        match self {
            Constraint::Sets { sets, .. } => sets.len(),
            Constraint::Automaton { cells, automaton } => {
                (0..cells.len()).map(|place| automaton.states(place)).sum()
            }
            Constraint::AnyOf { branches, .. } => branches.iter().flatten().map(Constraint::table_size).sum(),
            _ => 0,
        }
    }

    /// Tests whether the values in `grid` break the constraint as they stand. For a full grid the test is exact.
    ///
    /// A certificate's status depends on this test, so what it finds in a partial grid must not change.
    pub fn is_broken_by(&self, grid: &Grid) -> bool {
        let held = || self.cells().iter().filter_map(|&cell| grid[cell]);
        let is_full = || self.cells().iter().all(|&cell| grid[cell].is_some());
        let has_repeat = || held().collect::<Values>().len() < held().count();
        match self {
            Constraint::House { .. } => has_repeat(),
            Constraint::Limit { cell, values } => grid[*cell].is_some_and(|value| !values.contains(value)),
            Constraint::Pair { cells: [first, second], relation } => (grid[*first].zip(grid[*second]))
                .is_some_and(|(first, second)| !relation.partners(0, Values::only(first)).contains(second)),
            Constraint::Distinct { cells, sum } => {
                has_repeat()
                    || sum.is_some_and(|sum| misses(cells.iter().map(|&cell| (cell, 1)), sum.into(), grid))
            }
            Constraint::Sets { sets, .. } => {
                let values: Values = held().collect();
                has_repeat() || !values.is_empty() && sets.iter().all(|&set| !(values - set).is_empty())
            }
            Constraint::Linear { cells, coefficients, total } => {
                held().next().is_some()
                    && misses(cells.iter().copied().zip(coefficients.iter().copied()), *total, grid)
            }
            Constraint::Counts { cells, allowed } => {
                let (open, values) = (cells.len() - held().count(), Values::up_to(allowed.len()).iter());
                let is_out_of_reach = |(value, allowed): (Value, &u128)| {
                    (allowed >> held().filter(|&own| own == value).count()).trailing_zeros() as usize > open
                };
                open < cells.len() && values.zip(allowed).any(is_out_of_reach)
            }
            Constraint::Automaton { automaton, .. } => is_full() && !automaton.accepts(held()),
            Constraint::AnyOf { branches, .. } => {
                branches.iter().all(|branch| branch.iter().any(|constraint| constraint.is_broken_by(grid)))
            }
        }
    }
}

/// Whether the filled cells are off the total in a direction that no empty cell could mend.
fn misses(terms: impl Iterator<Item = (Cell, i64)>, total: i64, grid: &Grid) -> bool {
    let (mut sum, mut can_rise, mut can_fall) = (0, false, false);
    for (cell, coefficient) in terms {
        match grid[cell] {
            Some(value) => sum += coefficient * i64::from(value.number()),
            None => (can_rise, can_fall) = (can_rise || coefficient > 0, can_fall || coefficient < 0),
        }
    }
    sum > total && !can_fall || sum < total && !can_rise
}

/// Lists the sets of `count` of the `values` that add up to `sum`, or returns `None` if there are more than `most`.
pub fn sets_adding_up(values: Values, count: usize, sum: u32, most: usize) -> Option<Vec<Values>> {
    fn extend(
        left: Values,
        count: usize,
        sum: u32,
        chosen: Values,
        found: &mut Vec<Values>,
        most: usize,
    ) -> Option<()> {
        let numbers = || left.iter().map(|value| u32::from(value.number()));
        let Some(spare) = left.len().checked_sub(count) else { return Some(()) };
        if !(numbers().take(count).sum()..=numbers().skip(spare).sum()).contains(&sum) {
            return Some(());
        }
        let lowest = match left.lowest() {
            Some(lowest) if count > 0 => lowest,
            _ => {
                found.push(chosen);
                return (found.len() <= most).then_some(());
            }
        };
        let rest = left - Values::only(lowest);
        extend(
            rest,
            count - 1,
            sum - u32::from(lowest.number()),
            chosen | Values::only(lowest),
            found,
            most,
        )?;
        extend(rest, count, sum, chosen, found, most)
    }
    let mut found = Vec::new();
    extend(values, count, sum, Values::NONE, &mut found, most).map(|()| found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_is_found_once_under_its_own_size_and_sum() {
        let all = Values::up_to(9);
        let sets = |count, sum| sets_adding_up(all, count, sum, 100).unwrap();
        assert_eq!(
            itertools::iproduct!(0..=10, 0..=46).map(|(count, sum)| sets(count, sum).len()).sum::<usize>(),
            512
        );
        assert_eq!(sets(3, 9).iter().map(Values::to_string).collect::<Vec<_>>(), ["126", "135", "234"]);
        assert_eq!(sets_adding_up(Values::up_to(25), 12, 156, 100), None);
    }
}
