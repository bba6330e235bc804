//! Depth-first search for any shape.
//!
//! A choice is "this cell holds this value" and then "it does not". The cell is the one with the
//! fewest candidates for the weight of its houses, where a house gains weight each time a dead end
//! shows in it. Until the first solution the search starts over at growing intervals, keeping the
//! weights, so that an unlucky early choice cannot hold it for long. It never does so afterwards,
//! which is why no solution comes twice.

use super::propagation::{Conflict, Propagator};
use crate::puzzle::{Clock, Grid, Placement, Puzzle, Shape, Stop, Values};

const CONFLICTS_BEFORE_FIRST_RESTART: u64 = 64;
const NODES_BETWEEN_CLOCK_CHECKS: u64 = 64;

pub(super) struct Search<'a> {
    shape: &'a Shape,
    clock: &'a Clock,
    node: Propagator<'a>,
    /// The choices whose second branch is still to come.
    choices: Vec<Placement>,
    /// The candidates before each of those choices, end to end.
    saved: Vec<Values>,
    weights: Vec<u64>,
    nodes: u64,
    conflicts: u64,
    /// The number of conflicts at which to start over; `None` once a solution has been given.
    restart_at: Option<u64>,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: &'a Puzzle, clock: &'a Clock) -> Search<'a> {
        Search {
            shape: puzzle.shape(),
            clock,
            node: Propagator::new(puzzle),
            choices: Vec::new(),
            saved: Vec::new(),
            weights: vec![1; puzzle.shape().houses().len()],
            nodes: 0,
            conflicts: 0,
            restart_at: Some(CONFLICTS_BEFORE_FIRST_RESTART),
        }
    }

    /// A solution not given before, or `None` when there are no more.
    pub fn next_solution(&mut self) -> Result<Option<Grid>, Stop> {
        let mut has_node = self.restart_at.is_some() || self.backtrack();
        while has_node {
            if self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_CHECKS) {
                self.clock.check()?;
            }
            self.nodes += 1;
            if let Err(Conflict(house)) = self.node.run() {
                self.weights[house] += 1;
                self.conflicts += 1;
                has_node = self.restart_if_due() || self.backtrack();
            } else if let Some(choice) = self.choose() {
                self.choices.push(choice);
                self.saved.extend_from_slice(&self.node.candidates);
                self.node.remove(choice.cell, self.shape.values() - Values::only(choice.value));
            } else {
                self.restart_at = None;
                return Ok(Some(self.node.candidates.iter().map(|values| values.single()).collect()));
            }
        }
        self.restart_at = None;
        Ok(None)
    }

    /// The next choice, or `None` if every cell has one candidate.
    fn choose(&self) -> Option<Placement> {
        let (mut best, mut best_count, mut best_weight) = (None, 1, 0);
        for cell in self.shape.cells().filter(|&cell| self.node.candidates[cell].has_several()) {
            let count = self.node.candidates[cell].len() as u64;
            let weight: u64 = self.shape.houses_of(cell).map(|house| self.weights[house.index]).sum();
            if count * best_weight < best_count * weight {
                (best, best_count, best_weight) = (Some(cell), count, weight);
            }
        }
        let cell = best?;
        Some(cell.holding(self.node.candidates[cell].lowest()?))
    }

    /// Takes the second branch of the latest choice, if there is one.
    fn backtrack(&mut self) -> bool {
        let Some(choice) = self.choices.pop() else {
            return false;
        };
        self.return_to(self.choices.len());
        self.node.remove(choice.cell, Values::only(choice.value));
        true
    }

    fn restart_if_due(&mut self) -> bool {
        let due = !self.choices.is_empty() && self.restart_at.is_some_and(|at| self.conflicts >= at);
        if due {
            self.restart_at = Some(self.conflicts + self.conflicts / 2);
            self.choices.clear();
            self.return_to(0);
        }
        due
    }

    /// Makes the node before the choice at `depth` the current one.
    fn return_to(&mut self, depth: usize) {
        let (start, cells) = (depth * self.shape.cell_count(), self.shape.cell_count());
        self.node.restore(&self.saved[start..start + cells]);
        self.saved.truncate(start);
    }
}
