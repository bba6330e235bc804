//! Choosing by what a placement has ruled out before: impact-based search (Refalo, 2004).
//!
//! Counting candidates misleads where the rules are sums. There a cell with nine candidates, or a value with nine
//! places, may be the best to split on, since each case settles much. Impacts only order the search.

use unica_model::puzzle::{Cell, Effort, PerCell, Placement, Shape, Stop, Value, Values};

use super::propagation::Propagator;
use super::weights::Weights;

/// The work below a node is taken to grow by this power of e with each bit of freedom that its candidates have.
const GROWTH: f32 = 0.1;

/// The part that the latest observation has in an estimate.
const LEARNING_RATE: f32 = 0.15;

/// A case costs this much even if it fails at once.
const LEAST_WORK: f32 = 0.06;

pub(super) struct Impacts<'a> {
    shape: &'a Shape,
    /// For each placement, the estimated share of a node's work that is left after it.
    shares: Vec<f32>,
    /// The choice whose outcome is still to be seen, and the freedom before it.
    pending: Option<(Placement, f32)>,
    /// For each house and value, the sums over its places.
    splits: Vec<Split>,
    /// The logarithm of each number of candidates.
    bits: [f32; Value::MAX + 1],
}

/// Cases of which exactly one holds.
#[derive(Clone, Copy, Default)]
struct Split {
    work: f32,
    weight: f32,
    cases: f32,
}

impl<'a> Impacts<'a> {
    /// Tries each candidate of a node that is at a fixpoint. Those that fail are taken from it, and not yet followed up.
    pub fn measure(
        shape: &'a Shape,
        node: &mut Propagator,
        effort: &mut Effort,
    ) -> Result<Impacts<'a>, Stop> {
        let mut impacts = Impacts {
            shape,
            shares: vec![1.0; shape.cell_count() * shape.size()],
            pending: None,
            splits: vec![Split::default(); shape.houses().len() * shape.size()],
            bits: std::array::from_fn(|count| (count.max(1) as f32).log2()),
        };
        let (root, mut failed) = (node.domains.candidates.to_vec(), Vec::new());
        let before = impacts.freedom(&root);
        for cell in shape.cells().filter(|cell| root[cell.index()].has_several()) {
            for value in root[cell.index()].iter() {
                effort.visit_node()?;
                node.domains.remove(cell, shape.values() - Values::only(value));
                if node.run().is_ok() {
                    let place = impacts.place(cell.holding(value));
                    impacts.shares[place] = impacts.share(before, &node.domains.candidates);
                } else {
                    failed.push((cell, value));
                }
                node.domains.restore(&root);
            }
        }
        failed.into_iter().for_each(|(cell, value)| node.domains.remove(cell, Values::only(value)));
        Ok(impacts)
    }

    /// Learns what the latest choice has led to: these candidates, or a dead end.
    pub fn observe(&mut self, after: Option<&PerCell<Values>>) {
        if let Some((choice, before)) = self.pending.take() {
            let (place, share) = (self.place(choice), after.map_or(0.0, |after| self.share(before, after)));
            self.shares[place] += LEARNING_RATE * (share - self.shares[place]);
        }
    }

    /// Splits on the cell, or on the value of a house, whose cases leave the least work for their weight. The case
    /// that leaves the most comes first, as the likeliest to have a solution.
    pub fn choose(&mut self, candidates: &PerCell<Values>, weights: &Weights) -> Option<Placement> {
        let (shape, size) = (self.shape, self.shape.size());
        self.splits.fill(Split::default());
        let (mut best_cell, mut best_score): (Option<Cell>, f32) = (None, 0.0);
        for cell in shape.cells().filter(|&cell| candidates[cell].has_several()) {
            let (weight, mut all) = (weights.of(cell).sqrt(), 0.0);
            for value in candidates[cell].iter() {
                let work = self.shares[self.place(cell.holding(value))] + LEAST_WORK;
                all += work;
                for house in shape.houses_of(cell) {
                    let split = &mut self.splits[house.index * size + value.index()];
                    *split = Split {
                        work: split.work + work,
                        weight: split.weight + weight,
                        cases: split.cases + 1.0,
                    };
                }
            }
            if weight / all > best_score {
                (best_cell, best_score) = (Some(cell), weight / all);
            }
        }
        let (cell, mut best_split) = (best_cell?, None);
        for (place, split) in self.splits.iter().enumerate() {
            if split.cases > 1.0 && split.weight > best_score * split.work * split.cases {
                (best_split, best_score) = (Some(place), split.weight / (split.work * split.cases));
            }
        }
        let by_share = |a: &Placement, b: &Placement| {
            self.shares[self.place(*a)].total_cmp(&self.shares[self.place(*b)])
        };
        let choice = match best_split {
            None => candidates[cell].iter().map(|value| cell.holding(value)).max_by(by_share)?,
            Some(place) => {
                let value = shape.values().iter().nth(place % size)?;
                let places = shape.houses()[place / size]
                    .cells
                    .iter()
                    .filter(|&&cell| candidates[cell].contains(value));
                places.map(|cell| cell.holding(value)).max_by(by_share)?
            }
        };
        self.pending = Some((choice, self.freedom(candidates)));
        Some(choice)
    }

    fn place(&self, Placement { cell, value }: Placement) -> usize {
        cell.index() * self.shape.size() + value.index()
    }

    /// The logarithm of the number of ways to pick a candidate in each cell.
    fn freedom(&self, candidates: &[Values]) -> f32 {
        candidates.iter().map(|own| self.bits[own.len()]).sum()
    }

    fn share(&self, before: f32, after: &[Values]) -> f32 {
        (GROWTH * (self.freedom(after) - before)).exp()
    }
}
