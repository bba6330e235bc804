//! The state that propagation and the filters work on. Each removal queues the work that it causes.

use unica_model::puzzle::{Cell, PerCell, Puzzle, Values};

use super::filters::Store;
use super::network::Network;

/// The candidates at one node of the search, and the changes not yet followed up.
pub(super) struct Domains<'a> {
    network: &'a Network<'a>,
    pub candidates: PerCell<Values>,
    /// Cells whose one candidate has yet to leave their peers.
    pub fixed: Vec<Cell>,
    /// Cells that have changed since their arcs were last followed.
    pub changed: Vec<Cell>,
    pub is_changed: PerCell<bool>,
    /// The houses that have changed since they were last searched for hidden singles, as in [`Network::houses`].
    pub unsearched: u64,
    /// The same for locked candidates.
    pub unlocked: u64,
    /// A bit for each filter whose cells have changed since it last ran.
    pub waiting: Vec<u64>,
}

impl<'a> Domains<'a> {
    pub fn new(puzzle: &Puzzle, network: &'a Network) -> Domains<'a> {
        let shape = puzzle.shape();
        let candidates = PerCell::new(shape, |cell| puzzle.candidates(cell));
        let is_changed = PerCell::new(shape, |cell| !network.arcs.of(cell).is_empty());
        Domains {
            network,
            fixed: shape.cells().filter(|&cell| !candidates[cell].has_several()).collect(),
            candidates,
            changed: shape.cells().filter(|&cell| is_changed[cell]).collect(),
            is_changed,
            unsearched: u64::MAX,
            unlocked: u64::MAX,
            waiting: network.filters.chunks(64).map(|some| u64::MAX >> (64 - some.len())).collect(),
        }
    }

    /// Goes back to candidates that were at a fixpoint.
    pub fn restore(&mut self, candidates: &[Values]) {
        self.candidates.copy_from_slice(candidates);
        self.fixed.clear();
        (self.unsearched, self.unlocked) = (0, 0);
        self.changed.drain(..).for_each(|cell| self.is_changed[cell] = false);
        self.waiting.fill(0);
    }

    /// Takes `values` from `cell`. A cell left with none is found by the next propagation.
    #[inline]
    pub fn remove(&mut self, cell: Cell, values: Values) {
        if self.candidates[cell].meets(values) {
            self.narrow(cell, self.candidates[cell] - values);
        }
    }

    #[inline]
    fn narrow(&mut self, cell: Cell, left: Values) {
        let network = self.network;
        self.candidates[cell] = left;
        if !left.has_several() {
            self.fixed.push(cell);
        }
        self.unsearched |= network.houses[cell];
        self.unlocked |= network.houses[cell];
        if !network.arcs.of(cell).is_empty() && !std::mem::replace(&mut self.is_changed[cell], true) {
            self.changed.push(cell);
        }
        self.waiting.iter_mut().zip(network.readers(cell)).for_each(|(waiting, readers)| *waiting |= readers);
    }
}

impl Store for Domains<'_> {
    #[inline]
    fn candidates(&self) -> &[Values] {
        &self.candidates
    }

    #[inline]
    fn set(&mut self, cell: Cell, left: Values) {
        self.narrow(cell, left);
    }
}
