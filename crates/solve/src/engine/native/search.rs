//! Depth-first search for any shape.
//!
//! A choice is "this cell holds this value" and then "it does not". The cell is the one with the
//! fewest candidates for its weight, which it gains each time a dead end shows in one of its houses
//! or rules. Until the first solution the search starts over at growing intervals, keeping the
//! weights, so that an unlucky early choice cannot hold it for long. It never does so afterwards,
//! which is why no solution comes twice.

use unica_model::puzzle::{Counter, Effort, Grid, PerCell, Placement, Puzzle, Shape, Stop, Values};

use super::filters::Filters;
use super::propagation::{Conflict, Propagator};

const CONFLICTS_BEFORE_FIRST_RESTART: u64 = 64;

pub(super) struct Search<'a> {
    shape: &'a Shape,
    node: Propagator<'a>,
    /// The choices whose second branch is still to come.
    choices: Vec<Placement>,
    /// The candidates before each of those choices, end to end.
    saved: Vec<Values>,
    weights: PerCell<u64>,
    conflicts: u64,
    /// The number of conflicts at which to start over; `None` once a solution has been given.
    restart_at: Option<u64>,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: &'a Puzzle, filters: &'a Filters) -> Search<'a> {
        let shape = puzzle.shape();
        Search {
            shape,
            node: Propagator::new(puzzle, filters),
            choices: Vec::new(),
            saved: Vec::new(),
            weights: PerCell::new(shape, |cell| {
                (shape.houses_of(cell).count() + filters.readers.get(cell.index()).map_or(0, Vec::len)) as u64
            }),
            conflicts: 0,
            restart_at: Some(CONFLICTS_BEFORE_FIRST_RESTART),
        }
    }

    /// A solution not given before, or `None` when there are no more.
    pub fn next_solution(&mut self, effort: &mut Effort) -> Result<Option<Grid>, Stop> {
        let mut has_node = self.restart_at.is_some() || self.backtrack();
        while has_node {
            effort.visit_node()?;
            if let Err(Conflict(cells)) = self.node.run() {
                cells.iter().for_each(|&cell| self.weights[cell] += 1);
                self.conflicts += 1;
                has_node = self.restart_if_due() || self.backtrack();
            } else if let Some(choice) = self.choose() {
                *effort.of(Counter::Guesses) += 1;
                self.choices.push(choice);
                self.saved.extend_from_slice(&self.node.domains.candidates);
                self.node.domains.remove(choice.cell, self.shape.values() - Values::only(choice.value));
            } else {
                self.restart_at = None;
                return Ok(Some(self.node.domains.candidates.iter().map(|values| values.single()).collect()));
            }
        }
        self.restart_at = None;
        Ok(None)
    }

    /// The next choice, or `None` if every cell has one candidate.
    fn choose(&self) -> Option<Placement> {
        let (mut best, mut best_count, mut best_weight) = (None, 1, 0);
        for cell in self.shape.cells().filter(|&cell| self.node.domains.candidates[cell].has_several()) {
            let count = self.node.domains.candidates[cell].len() as u64;
            let weight = self.weights[cell];
            if count * best_weight < best_count * weight {
                (best, best_count, best_weight) = (Some(cell), count, weight);
            }
        }
        let cell = best?;
        Some(cell.holding(self.node.domains.candidates[cell].lowest()?))
    }

    /// Takes the second branch of the latest choice, if there is one.
    fn backtrack(&mut self) -> bool {
        let Some(choice) = self.choices.pop() else {
            return false;
        };
        self.return_to(self.choices.len());
        self.node.domains.remove(choice.cell, Values::only(choice.value));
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
        self.node.domains.restore(&self.saved[start..start + cells]);
        self.saved.truncate(start);
    }
}
