//! Propagation for any shape: naked singles, arcs, hidden singles, locked candidates, and the filters of its rules.
//!
//! It shares no code with `logic`, so that the two can check each other.

use unica_model::puzzle::{Cell, House, Puzzle, Values};

use super::domains::Domains;
use super::network::Network;

/// A filter that costs more than this waits for the hidden singles.
const COST_OF_HIDDEN_SINGLES: usize = 8;

/// A dead end, with the place in which it showed.
pub(super) enum Conflict<'a> {
    Among(&'a [Cell]),
    Between([Cell; 2]),
}

impl Conflict<'_> {
    pub fn cells(&self) -> &[Cell] {
        match self {
            Conflict::Among(cells) => cells,
            Conflict::Between(cells) => cells,
        }
    }
}

pub(super) struct Propagator<'a> {
    network: &'a Network<'a>,
    pub domains: Domains<'a>,
}

impl<'a> Propagator<'a> {
    pub fn new(puzzle: &Puzzle, network: &'a Network) -> Propagator<'a> {
        Propagator { network, domains: Domains::new(puzzle, network) }
    }

    /// Propagates to a fixpoint, the cheapest rule first.
    pub fn run(&mut self) -> Result<(), Conflict<'a>> {
        loop {
            self.singles()?;
            while let Some(word) = self.domains.waiting.iter().position(|&word| word != 0) {
                let bit = self.domains.waiting[word].trailing_zeros() as usize;
                let filter = &self.network.filters[64 * word + bit];
                if filter.cost() > COST_OF_HIDDEN_SINGLES && self.domains.unsearched != 0 {
                    break;
                }
                self.domains.waiting[word] ^= 1 << bit;
                filter.apply(&mut self.domains).ok_or(Conflict::Among(filter.cells()))?;
                // A filter that is exact need not hear of its own removals.
                self.domains.waiting[word] &= !(u64::from(filter.is_idempotent()) << bit);
                self.cells()?;
            }
            if self.domains.unlocked == 0 {
                return Ok(());
            } else if self.domains.unsearched == 0 {
                self.locked_candidates();
            }
        }
    }

    fn singles(&mut self) -> Result<(), Conflict<'a>> {
        self.cells()?;
        while self.domains.unsearched != 0 {
            let mut due = self.domains.unsearched;
            while due != 0 {
                let bit = due.trailing_zeros() as usize;
                due &= due - 1;
                self.domains.unsearched &= !(1 << bit);
                for house in self.network.shape.houses().iter().skip(bit).step_by(64) {
                    self.hidden_singles(house)?;
                    self.cells()?;
                }
            }
        }
        Ok(())
    }

    /// Follows up the cells that have changed, by their peers and their arcs.
    #[inline]
    fn cells(&mut self) -> Result<(), Conflict<'a>> {
        loop {
            if let Some(cell) = self.domains.fixed.pop() {
                self.naked_single(cell)?;
            } else if let Some(cell) = self.domains.changed.pop() {
                self.arcs(cell)?;
            } else {
                return Ok(());
            }
        }
    }

    fn naked_single(&mut self, cell: Cell) -> Result<(), Conflict<'a>> {
        let (shape, value) = (self.network.shape, self.domains.candidates[cell]);
        if value.is_empty() {
            return Err(Conflict::Between([cell; 2]));
        }
        for peers in [shape.peers(cell), self.network.further_peers.of(cell)] {
            for &peer in peers {
                if self.domains.candidates[peer] == value {
                    let house = shape.common_houses(cell, peer).next();
                    return Err(
                        house.map_or(Conflict::Between([cell, peer]), |house| Conflict::Among(&house.cells))
                    );
                }
                self.domains.remove(peer, value);
            }
        }
        Ok(())
    }

    fn arcs(&mut self, cell: Cell) -> Result<(), Conflict<'a>> {
        self.domains.is_changed[cell] = false;
        let own = self.domains.candidates[cell];
        for &arc in self.network.arcs.of(cell) {
            let (other, partners) = (self.domains.candidates[arc.to], self.network.partners(arc, own));
            if !other.meets(partners) {
                return Err(Conflict::Between([cell, arc.to]));
            }
            self.domains.remove(arc.to, other - partners);
        }
        Ok(())
    }

    fn hidden_singles(&mut self, house: &'a House) -> Result<(), Conflict<'a>> {
        let (mut once, mut twice, mut fixed) = (Values::NONE, Values::NONE, Values::NONE);
        for &cell in &house.cells {
            let candidates = self.domains.candidates[cell];
            twice |= once & candidates;
            once |= candidates;
            fixed |= if candidates.has_several() { Values::NONE } else { candidates };
        }
        if once != self.network.shape.values() {
            return Err(Conflict::Among(&house.cells));
        }
        let hidden = once - twice - fixed;
        if hidden.is_empty() {
            return Ok(());
        }
        for &cell in &house.cells {
            let needed = self.domains.candidates[cell] & hidden;
            if needed.has_several() {
                return Err(Conflict::Among(&house.cells));
            } else if !needed.is_empty() {
                self.domains.remove(cell, once - needed);
            }
        }
        Ok(())
    }

    fn locked_candidates(&mut self) {
        let due = std::mem::take(&mut self.domains.unlocked);
        for overlap in self.network.shape.overlaps() {
            if overlap.houses.iter().all(|&house| due >> (house % 64) & 1 == 0) {
                continue;
            }
            let among =
                |cells: &[Cell]| cells.iter().map(|&cell| self.domains.candidates[cell]).collect::<Values>();
            let (shared, rests) =
                (among(&overlap.shared), [among(&overlap.rests[0]), among(&overlap.rests[1])]);
            for (own, other) in [(0, 1), (1, 0)] {
                let locked = (shared - rests[own]) & rests[other];
                if !locked.is_empty() {
                    overlap.rests[other].iter().for_each(|&cell| self.domains.remove(cell, locked));
                }
            }
        }
    }
}
