//! The few statements about cells to which every rule comes down. Solvers know only these.

use std::sync::Arc;

use super::{Cell, Grid, Value, Values};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// The cells hold each value once. It becomes a house of the puzzle's shape.
    House { name: String, cells: Vec<Cell> },
    /// The cell holds one of the values. It becomes part of what the cell allows.
    Limit { cell: Cell, values: Values },
    /// Two different cells hold values that the relation allows together.
    Pair { cells: [Cell; 2], relation: Arc<Relation> },
    /// The cells hold different values, and these add up to `sum` if there is one.
    Distinct { cells: Vec<Cell>, sum: Option<u32> },
    /// The first cell equals the sum of the others. No cell is there twice.
    Addition { cells: Vec<Cell> },
}

/// Which values two cells may hold together.
#[derive(Debug, PartialEq, Eq)]
pub struct Relation([[Values; Value::MAX]; 2]);

impl Relation {
    /// Tabulates a relation on `values`. `allows` takes the numbers of the first and the second cell's values.
    pub fn new(values: Values, allows: impl Fn(u32, u32) -> bool) -> Arc<Relation> {
        let mut partners = [[Values::NONE; Value::MAX]; 2];
        for (first, second) in itertools::iproduct!(values.iter(), values.iter()) {
            if allows(first.number().into(), second.number().into()) {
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
}

impl Constraint {
    pub fn cells(&self) -> &[Cell] {
        match self {
            Constraint::Limit { cell, .. } => std::slice::from_ref(cell),
            Constraint::Pair { cells, .. } => cells,
            Constraint::House { cells, .. }
            | Constraint::Distinct { cells, .. }
            | Constraint::Addition { cells } => cells,
        }
    }

    /// Tests whether the values in `grid` break the constraint as they stand. For a full grid the test is exact.
    pub fn is_broken_by(&self, grid: &Grid) -> bool {
        let has_repeat = |cells: &[Cell]| {
            let held = cells.iter().filter_map(|&cell| grid[cell]);
            held.clone().collect::<Values>().len() < held.count()
        };
        let misses = |cells: &[Cell], total: u32| {
            let sum: u32 =
                cells.iter().filter_map(|&cell| grid[cell]).map(|value| u32::from(value.number())).sum();
            if cells.iter().all(|&cell| grid[cell].is_some()) { sum != total } else { sum > total }
        };
        match self {
            Constraint::House { cells, .. } => has_repeat(cells),
            Constraint::Limit { cell, values } => grid[*cell].is_some_and(|value| !values.contains(value)),
            Constraint::Pair { cells: [first, second], relation } => (grid[*first].zip(grid[*second]))
                .is_some_and(|(first, second)| !relation.partners(0, Values::only(first)).contains(second)),
            Constraint::Distinct { cells, sum } => {
                has_repeat(cells) || sum.is_some_and(|sum| misses(cells, sum))
            }
            Constraint::Addition { cells } => {
                grid[cells[0]].is_some_and(|total| misses(&cells[1..], total.number().into()))
            }
        }
    }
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
