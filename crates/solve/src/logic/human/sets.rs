//! Almost locked sets: N cells of a house with N + 1 values. If they lose one, they hold all the rest.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use unica_model::puzzle::{Cell, Placement, Value, Values};

use super::links::{Group, Links};
use crate::logic::Candidates;

/// A house with many open cells has too many sets to try, and only its small ones are of use.
fn largest_set(open_cells: usize) -> usize {
    if open_cells <= 9 { open_cells.saturating_sub(1) } else { 4 }
}

pub(super) struct Als {
    pub cells: Vec<Cell>,
    pub values: Values,
    /// The places of each value, in the order of the values.
    pub groups: Vec<Group>,
}

impl Als {
    /// Finds all the almost locked sets, the smallest first.
    pub fn all(marks: &Candidates, links: &Links) -> Vec<Als> {
        let mut found = FxHashSet::default();
        for house in marks.shape().houses() {
            let open = marks.open_cells(house).collect_vec();
            gather(marks, largest_set(open.len()), &mut Vec::new(), &open, &mut found);
        }
        let set = |cells: Vec<Cell>| {
            let values = marks.among(&cells);
            let places =
                |value| cells.iter().copied().filter(|&cell| marks.of(cell).contains(value)).collect();
            let groups = values.iter().map(|value| links.group(places(value), value)).collect();
            Als { cells, values, groups }
        };
        found.into_iter().sorted_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).map(set).collect()
    }

    pub fn group(&self, value: Value) -> &Group {
        &self.groups[(self.values & Values::up_to(value.index())).len()]
    }

    pub fn joints(&self, other: &Als) -> Values {
        (self.values & other.values)
            .iter()
            .filter(|&value| self.group(value).excludes(other.group(value)))
            .collect()
    }

    /// Returns the candidates that go if the set holds all its values but `spared`.
    pub fn locking(&self, links: &Links, spared: Values) -> Vec<Placement> {
        links.named((self.values - spared).iter().flat_map(|value| self.group(value).rivals.ones()))
    }
}

fn gather(
    marks: &Candidates,
    largest: usize,
    cells: &mut Vec<Cell>,
    rest: &[Cell],
    found: &mut FxHashSet<Vec<Cell>>,
) {
    let values = marks.among(cells).len();
    if values == cells.len() + 1 {
        found.insert(cells.clone());
    }
    if cells.len() < largest && values <= largest + 1 {
        for (place, &cell) in rest.iter().enumerate() {
            cells.push(cell);
            gather(marks, largest, cells, &rest[place + 1..], found);
            cells.pop();
        }
    }
}
