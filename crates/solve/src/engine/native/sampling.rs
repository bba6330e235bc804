//! Estimates the number of solutions by stochastic enumeration, which is Knuth's random probe with many nodes abreast.
//!
//! The search goes breadth first, a cell at a time. Where a level has more nodes than there is room for, a uniform
//! sample stays, and each then stands for its share of the others. Invariant: the weight times the solutions below
//! the present nodes has the true count as its expectation.

use rand::Rng;
use rand::seq::index::sample;
use unica_model::puzzle::{Cell, Clock, Puzzle, Stop, Values};

use super::network::Network;
use super::propagation::Propagator;

pub struct Sampler<'a> {
    puzzle: &'a Puzzle,
    network: Network<'a>,
}

impl<'a> Sampler<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Sampler<'a> {
        Sampler { puzzle, network: Network::of(puzzle) }
    }

    /// Gives the decimal logarithm of one unbiased estimate, with at most `width` nodes abreast. The counts of
    /// large grids are beyond a float.
    pub fn run(&self, width: usize, rng: &mut impl Rng, clock: &Clock) -> Result<f64, Stop> {
        let (cells, mut node) =
            (self.puzzle.shape().cell_count(), Propagator::new(self.puzzle, &self.network));
        // A level is the candidates of its nodes, end to end.
        let (mut level, mut next, mut log_weight) = (Vec::new(), Vec::new(), 0.0);
        if node.run().is_ok() {
            level.extend_from_slice(&node.domains.candidates);
        }
        while let Some(cell) = narrowest(&level, cells) {
            clock.check()?;
            let mut children = Vec::new();
            for parent in level.chunks(cells) {
                children.extend(parent[cell.index()].iter().map(|value| (parent, value)));
            }
            if children.len() > width {
                log_weight += (children.len() as f64 / width as f64).log10();
                children = sample(rng, children.len(), width).into_iter().map(|at| children[at]).collect();
            }
            next.clear();
            for (parent, value) in children {
                if !parent[cell.index()].has_several() {
                    next.extend_from_slice(parent);
                    continue;
                }
                node.domains.restore(parent);
                node.domains.remove(cell, parent[cell.index()] - Values::only(value));
                if node.run().is_ok() {
                    next.extend_from_slice(&node.domains.candidates);
                }
            }
            std::mem::swap(&mut level, &mut next);
        }
        Ok(log_weight + ((level.len() / cells) as f64).log10())
    }
}

/// Finds the cell that gives a level the fewest children, among those that are open in some node.
fn narrowest(level: &[Values], cells: usize) -> Option<Cell> {
    let mut children = vec![0; cells];
    for node in level.chunks(cells) {
        for (total, candidates) in children.iter_mut().zip(node) {
            *total += candidates.len() as u32;
        }
    }
    let open = children.into_iter().enumerate().filter(|&(_, total)| total as usize > level.len() / cells);
    open.min_by_key(|&(_, total)| total).map(|(index, _)| Cell::at(index))
}
