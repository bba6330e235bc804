//! Decision diagrams, whose nodes a certificate has as variables.
//!
//! A node is true if the values of the cells before it lead to it from the root. A constraint *vouches* for a diagram
//! if every filling that meets it has a path to the end, which is found by running the two side by side. A clause then
//! follows from the constraint if no path survives the clause's negation.

use std::collections::HashSet;

use unica_model::puzzle::{Cell, Clock, Constraint, Shape, Value, Values};

use super::entailment::Supposition;
use super::statement::Statement;

/// A diagram is not vouched for if one layer takes more states than this to compare.
const MOST_STATES: usize = 2_000_000;

pub(super) struct Diagram {
    pub cells: Vec<Cell>,
    /// For each cell, whether it starts a run. The cells of a run share a house two by two.
    starts_a_run: Vec<bool>,
    /// For each cell, each node before it and each value, the next node. The last layer leads to node 0.
    layers: Vec<Vec<Vec<Option<usize>>>>,
}

impl Diagram {
    /// Reads a definition, or gives `None` if it is malformed.
    pub fn read(cells: Vec<Cell>, runs: &[usize], nodes: &[Vec<String>], shape: &Shape) -> Option<Diagram> {
        let (mut starts_a_run, mut rest) = (Vec::new(), &cells[..]);
        for &length in runs {
            let run = rest.split_off(..length).filter(|run| (1..=shape.size()).contains(&run.len()))?;
            for (place, &cell) in run.iter().enumerate() {
                starts_a_run.push(place == 0);
                if !run[..place]
                    .iter()
                    .all(|&other| other != cell && shape.common_houses(cell, other).next().is_some())
                {
                    return None;
                }
            }
        }
        starts_a_run.resize(cells.len(), true);
        let layer = |(place, layer): (usize, &Vec<String>)| {
            let later = nodes.get(place + 1).map_or(1, Vec::len);
            let next = |word: &str| {
                word.parse::<usize>().ok().filter(|&next| next <= later).map(|next| next.checked_sub(1))
            };
            let node = |text: &String| {
                text.split(' ').map(next).collect::<Option<Vec<_>>>().filter(|own| own.len() == shape.size())
            };
            layer.iter().map(node).collect()
        };
        let layers: Vec<Vec<_>> = nodes.iter().enumerate().map(layer).collect::<Option<_>>()?;
        (layers.len() == cells.len() && layers.first()?.len() <= 1).then_some(Diagram {
            cells,
            starts_a_run,
            layers,
        })
    }

    /// Lists the place and the number of each node that has a variable, which is all but the root.
    pub fn nodes(&self) -> impl Iterator<Item = (usize, usize)> {
        (1..self.layers.len()).flat_map(|place| (0..self.layers[place].len()).map(move |node| (place, node)))
    }

    pub fn is_vouched_for_by(&self, constraint: &Constraint, shape: &Shape, clock: &Clock) -> bool {
        if let Constraint::Automaton { cells, automaton } = constraint {
            let step = |place, state: i64, value| {
                automaton.step(place, state as usize, value).map(|next| next as i64)
            };
            return *cells == self.cells && self.has_every_path_of(0, step, shape, clock);
        }
        if let Constraint::Counts { cells, allowed } = constraint {
            let counts = |(counted, allowed): (Value, &u128)| {
                let step = |place: usize, count: i64, value: Value| {
                    Some(count + i64::from(value == counted))
                        .filter(|count| place + 1 < cells.len() || allowed >> count & 1 == 1)
                };
                self.has_every_path_of(0, step, shape, clock)
            };
            return *cells == self.cells && shape.values().iter().zip(allowed).any(counts);
        }
        let Some(equation) = constraint.equation().filter(|own| own.terms.len() == self.cells.len()) else {
            return false;
        };
        let coefficient = |cell: &Cell| equation.terms.iter().find(|term| term.0 == *cell).map(|term| term.1);
        let Some(coefficients) = self.cells.iter().map(coefficient).collect::<Option<Vec<i64>>>() else {
            return false;
        };
        // The state is what the later cells must add up to. They cannot if it is out of their reach.
        let mut reach = vec![0..=0; self.cells.len()];
        for place in (1..self.cells.len()).rev() {
            let ends = [coefficients[place], coefficients[place] * shape.size() as i64];
            reach[place - 1] =
                reach[place].start() + ends[0].min(ends[1])..=reach[place].end() + ends[0].max(ends[1]);
        }
        let step = |place: usize, rest: i64, value: Value| {
            Some(rest - coefficients[place] * i64::from(value.number()))
                .filter(|rest| reach[place].contains(rest))
        };
        self.cells.iter().collect::<HashSet<_>>().len() == self.cells.len()
            && self.has_every_path_of(equation.total, step, shape, clock)
    }

    /// Whether each filling that `step` lets through, and that repeats no value in a run, has a path.
    fn has_every_path_of(
        &self,
        start: i64,
        step: impl Fn(usize, i64, Value) -> Option<i64>,
        shape: &Shape,
        clock: &Clock,
    ) -> bool {
        let root = (!self.layers[0].is_empty()).then_some(0);
        let mut reached = HashSet::from([(start, Values::NONE, root)]);
        for (place, layer) in self.layers.iter().enumerate() {
            let (mut later, ends_a_run) = (HashSet::new(), self.starts_a_run.get(place + 1) != Some(&false));
            for &(state, taken, node) in &reached {
                for value in (shape.values() - taken).iter() {
                    let taken = if ends_a_run { Values::NONE } else { taken | Values::only(value) };
                    let next = node.and_then(|node: usize| layer[node][value.index()]);
                    later.extend(step(place, state, value).map(|state| (state, taken, next)));
                }
                if later.len() > MOST_STATES {
                    return false;
                }
            }
            if clock.check().is_err() {
                return false;
            }
            reached = later;
        }
        reached.iter().all(|(.., node)| node.is_some())
    }

    /// Whether no path agrees with the supposition, in which this is the diagram with that number. Only the layers
    /// that it speaks of are looked at, since a path passes through every layer.
    pub fn is_cut_by(&self, number: usize, supposition: &Supposition) -> bool {
        let (mut said, mut first, mut end) = (Vec::new(), usize::MAX, 0);
        for &(statement, is_true) in &supposition.statements {
            match *statement {
                Statement::Node { diagram, place, node } if diagram == number => {
                    said.push((place, node, is_true));
                    (first, end) = (first.min(place), end.max(place));
                }
                Statement::Holds(held) => {
                    for place in (0..self.cells.len()).filter(|&place| self.cells[place] == held.cell) {
                        (first, end) = (first.min(place), end.max(place + 1));
                    }
                }
                _ => {}
            }
        }
        let sift = |place: usize, alive: &mut Vec<bool>| {
            for &(_, node, is_true) in said.iter().filter(|said| said.0 == place) {
                let was_alive = std::mem::replace(&mut alive[node], false);
                if is_true {
                    alive.fill(false);
                    alive[node] = was_alive;
                }
            }
        };
        // Nodes in the second layer speak of the root too, which has no variable.
        let first = if first == 1 || first > end { 0 } else { first };
        let width = |place: usize| self.layers.get(place).map_or(1, Vec::len);
        let mut alive = vec![true; width(first)];
        sift(first, &mut alive);
        for place in first..end {
            let (values, mut later) =
                (supposition.left_for(self.cells[place]), vec![false; width(place + 1)]);
            for (node, _) in self.layers[place].iter().zip(alive).filter(|&(_, is_alive)| is_alive) {
                values.iter().filter_map(|value| node[value.index()]).for_each(|next| later[next] = true);
            }
            alive = later;
            sift(place + 1, &mut alive);
        }
        !alive.contains(&true)
    }
}
