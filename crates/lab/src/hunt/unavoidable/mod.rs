//! The minimal unavoidable sets of a full grid: the cells in which some other grid differs from it, none to spare.
//! Every puzzle with this solution has a given in each.
//!
//! A cell that takes another value displaces that value from its houses, and those cells must change in turn. The set
//! is closed once every displaced cell has a new value. Sizes are searched in rising order, so a set that holds no
//! earlier one is minimal.

pub mod command;

use unica_model::puzzle::{Cell, Clock, Grid, Shape, Stop};

use super::cells::{Cells, LARGEST_SIZE, members, only, set_of};

/// The clock is read once in this many nodes.
const NODES_BETWEEN_CHECKS: u64 = 1 << 14;

pub struct Lister {
    /// For each cell, its peers.
    peers: Vec<Cells>,
    /// For each value, the cells that hold it in the grid.
    places: Vec<Cells>,
    /// The sets of all the sizes that have been searched, the small ones first.
    pub sets: Vec<Cells>,
    /// The largest size that has been searched.
    pub size: usize,
    /// The nodes that this size took.
    pub nodes: u64,
}

/// A grid that is partly changed.
#[derive(Clone, Copy)]
struct Change {
    cells: Cells,
    count: usize,
    /// The cells that must change, and have no new value yet.
    pending: Cells,
    /// For each value, the cells that cannot take it.
    barred: [Cells; LARGEST_SIZE],
}

impl Lister {
    /// The grid must be full and sound, and its shape must have no rules but houses.
    pub fn new(shape: &Shape, grid: &Grid) -> Lister {
        let peers = shape.cells().map(|cell| set_of(shape.peers(cell).iter().copied())).collect();
        let places = shape
            .values()
            .iter()
            .map(|value| set_of(shape.cells().filter(|&cell| grid[cell] == Some(value))));
        Lister { peers, places: places.collect(), sets: Vec::new(), size: 0, nodes: 0 }
    }

    /// Adds the sets that are one cell larger than those before. If it is stopped, it adds none.
    pub fn grow(&mut self, clock: &Clock) -> Result<(), Stop> {
        clock.check()?;
        let (mut found, mut nodes) = (Vec::new(), 0);
        for first in (0..self.peers.len()).map(Cell::at) {
            // A set is found from its first cell, so the cells before that stay as they are.
            let fixed = only(first) - 1;
            let mut barred = [Cells::MAX; LARGEST_SIZE];
            for (barred, &places) in barred.iter_mut().zip(&self.places) {
                *barred = members(places & fixed).fold(places, |all, cell| all | self.peers[cell.index()]);
            }
            let change = Change { cells: only(first), count: 1, pending: only(first), barred };
            self.close(&change, &mut found, &mut nodes, clock)?;
        }
        found.sort_unstable_by_key(|set| std::cmp::Reverse(set.reverse_bits()));
        found.dedup();
        self.sets.append(&mut found);
        (self.size, self.nodes) = (self.size + 1, nodes);
        Ok(())
    }

    fn close(
        &self,
        change: &Change,
        found: &mut Vec<Cells>,
        nodes: &mut u64,
        clock: &Clock,
    ) -> Result<(), Stop> {
        *nodes += 1;
        if nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            clock.check()?;
        }
        let Some(cell) = members(change.pending).next() else {
            if change.count == self.size + 1 && self.sets.iter().all(|&smaller| smaller & !change.cells != 0)
            {
                found.push(change.cells);
            }
            return Ok(());
        };
        let peers = self.peers[cell.index()];
        for (value, places) in self.places.iter().enumerate() {
            if change.barred[value] & only(cell) != 0 {
                continue;
            }
            let displaced = places & peers & !change.cells;
            let count = change.count + members(displaced).count();
            if count <= self.size + 1 {
                let (cells, pending) = (change.cells | displaced, change.pending & !only(cell) | displaced);
                let mut next = Change { cells, count, pending, barred: change.barred };
                next.barred[value] |= peers;
                self.close(&next, found, nodes, clock)?;
            }
        }
        Ok(())
    }
}
