//! The state that propagation and the filters work on. Each removal queues the work that it causes.

use std::collections::VecDeque;

use unica_model::puzzle::{Cell, PerCell, Puzzle, Shape, Values};

/// The candidates at one node of the search, and the changes not yet followed up.
pub(super) struct Domains<'a> {
    shape: &'a Shape,
    pub candidates: PerCell<Values>,
    /// Cells whose one candidate has yet to leave their peers.
    pub fixed: Vec<Cell>,
    /// For each house, whether it has changed since it was last searched for hidden singles.
    pub unsearched: Vec<bool>,
    /// For each house, whether it has changed since it was last searched for locked candidates.
    pub unlocked: Vec<bool>,
    /// For each cell, the filters that read it. The list is empty if there are no filters.
    readers: &'a [Vec<usize>],
    /// The filters whose cells have changed since they last ran.
    pub waiting: VecDeque<usize>,
    pub is_waiting: Vec<bool>,
}

impl<'a> Domains<'a> {
    pub fn new(puzzle: &'a Puzzle, filter_count: usize, readers: &'a [Vec<usize>]) -> Domains<'a> {
        let shape = puzzle.shape();
        let candidates = PerCell::new(shape, |cell| puzzle.candidates(cell));
        let fixed = shape.cells().filter(|&cell| !candidates[cell].has_several()).collect();
        let all = vec![true; shape.houses().len()];
        let (waiting, is_waiting) = ((0..filter_count).collect(), vec![true; filter_count]);
        Domains {
            shape,
            candidates,
            fixed,
            unsearched: all.clone(),
            unlocked: all,
            readers,
            waiting,
            is_waiting,
        }
    }

    /// Goes back to candidates that were at a fixpoint.
    pub fn restore(&mut self, candidates: &[Values]) {
        self.candidates.copy_from_slice(candidates);
        self.fixed.clear();
        self.unsearched.fill(false);
        self.unlocked.fill(false);
        self.waiting.drain(..).for_each(|filter| self.is_waiting[filter] = false);
    }

    /// Takes `values` from `cell`. A cell left with none is found by the next propagation.
    #[inline]
    pub fn remove(&mut self, cell: Cell, values: Values) {
        if !self.candidates[cell].meets(values) {
            return;
        }
        self.candidates[cell] = self.candidates[cell] - values;
        if !self.candidates[cell].has_several() {
            self.fixed.push(cell);
        }
        for house in self.shape.houses_of(cell) {
            self.unsearched[house.index] = true;
            self.unlocked[house.index] = true;
        }
        for &filter in self.readers.get(cell.index()).map_or(&[][..], Vec::as_slice) {
            if !std::mem::replace(&mut self.is_waiting[filter], true) {
                self.waiting.push_back(filter);
            }
        }
    }
}
