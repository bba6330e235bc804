//! Depth-first search for any shape.
//!
//! A choice is "this cell holds this value" and then "it does not". [`Weights`] make the choices, and [`Impacts`] take
//! over where a puzzle with rules proves hard. Until the first solution the search starts over at growing intervals,
//! keeping what it has learnt of both, so that an unlucky early choice cannot hold it for long. It never does so
//! afterwards, which is why no solution comes twice.

use unica_model::puzzle::{Counter, Effort, Grid, Placement, Puzzle, Shape, Stop, Values};

use super::impacts::Impacts;
use super::network::Network;
use super::propagation::Propagator;
use super::weights::Weights;

const CONFLICTS_BEFORE_FIRST_RESTART: u64 = 64;

/// Measuring the impacts takes about as long as so many conflicts.
const CONFLICTS_BEFORE_IMPACTS: u64 = 500;

pub(super) struct Search<'a> {
    puzzle: &'a Puzzle,
    shape: &'a Shape,
    node: Propagator<'a>,
    /// The choices whose second branch is still to come.
    choices: Vec<Placement>,
    /// The candidates before each of those choices, end to end.
    saved: Vec<Values>,
    weights: Weights,
    impacts: Option<Impacts<'a>>,
    /// The choice whose first or second branch was entered last.
    latest: Option<Placement>,
    conflicts: u64,
    /// The number of conflicts at which to start over; `None` once a solution has been given.
    restart_at: Option<u64>,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: &'a Puzzle, network: &'a Network) -> Search<'a> {
        Search {
            puzzle,
            shape: puzzle.shape(),
            node: Propagator::new(puzzle, network),
            choices: Vec::new(),
            saved: Vec::new(),
            weights: Weights::new(network),
            impacts: None,
            latest: None,
            conflicts: 0,
            restart_at: Some(CONFLICTS_BEFORE_FIRST_RESTART),
        }
    }

    /// A solution not given before, or `None` when there are no more.
    pub fn next_solution(&mut self, effort: &mut Effort) -> Result<Option<Grid>, Stop> {
        let mut has_node = self.restart_at.is_some() || self.backtrack();
        while has_node {
            effort.visit_node()?;
            let outcome = self.node.run();
            if let Some(impacts) = &mut self.impacts {
                impacts.observe(outcome.is_ok().then_some(&self.node.domains.candidates));
            }
            if let Err(conflict) = outcome {
                self.conflicts += 1;
                self.weights.blame(conflict.cells(), self.latest);
                has_node = self.restart_if_due() || self.backtrack();
            } else if self.are_impacts_due() {
                self.impacts = Some(Impacts::measure(self.shape, &mut self.node, effort)?);
            } else if let Some(choice) = self.choose() {
                *effort.of(Counter::Guesses) += 1;
                self.choices.push(choice);
                self.latest = Some(choice);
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

    /// Impacts are best measured at the root, if the search will come back to it.
    fn are_impacts_due(&self) -> bool {
        self.conflicts >= CONFLICTS_BEFORE_IMPACTS
            && self.impacts.is_none()
            && self.puzzle.has_rules()
            && (self.choices.is_empty() || self.restart_at.is_none())
    }

    /// The next choice, or `None` if every cell has one candidate.
    fn choose(&mut self) -> Option<Placement> {
        match &mut self.impacts {
            Some(impacts) => impacts.choose(&self.node.domains.candidates, &self.weights),
            None => self.weights.choose(self.shape, &self.node.domains.candidates),
        }
    }

    /// Takes the second branch of the latest choice, if there is one.
    fn backtrack(&mut self) -> bool {
        let Some(choice) = self.choices.pop() else {
            return false;
        };
        self.latest = Some(choice);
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
