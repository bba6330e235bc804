//! Propagation for any shape: naked singles, hidden singles, locked candidates, and the
//! filters of its rules.
//!
//! It shares no code with `logic`, so that the two can check each other.

use unica_model::puzzle::{Cell, House, Puzzle, Shape, Values};

use super::domains::Domains;
use super::filters::Filters;

/// A dead end, with the cells of a house or a rule in which it showed.
pub(super) struct Conflict<'a>(pub &'a [Cell]);

impl<'a> Conflict<'a> {
    fn within(house: Option<&'a House>) -> Conflict<'a> {
        Conflict(house.map_or(&[], |house| &house.cells))
    }
}

pub(super) struct Propagator<'a> {
    shape: &'a Shape,
    filters: &'a Filters,
    pub domains: Domains<'a>,
}

impl<'a> Propagator<'a> {
    pub fn new(puzzle: &'a Puzzle, filters: &'a Filters) -> Propagator<'a> {
        let domains = Domains::new(puzzle, filters.list.len(), &filters.readers);
        Propagator { shape: puzzle.shape(), filters, domains }
    }

    /// Propagates to a fixpoint, the cheapest rule first.
    pub fn run(&mut self) -> Result<(), Conflict<'a>> {
        self.houses()?;
        while !self.domains.waiting.is_empty() {
            while let Some(place) = self.domains.waiting.pop_front() {
                self.domains.is_waiting[place] = false;
                let filter = &self.filters.list[place];
                filter.apply(&mut self.domains).ok_or(Conflict(filter.cells()))?;
                self.naked_singles()?;
            }
            self.houses()?;
        }
        Ok(())
    }

    fn houses(&mut self) -> Result<(), Conflict<'a>> {
        self.naked_singles()?;
        while self.domains.unsearched.contains(&true) {
            for house in self.shape.houses() {
                if std::mem::take(&mut self.domains.unsearched[house.index]) {
                    self.hidden_singles(house)?;
                    self.naked_singles()?;
                }
            }
            if !self.domains.unsearched.contains(&true) {
                self.locked_candidates();
                self.naked_singles()?;
            }
        }
        Ok(())
    }

    fn naked_singles(&mut self) -> Result<(), Conflict<'a>> {
        let shape = self.shape;
        while let Some(cell) = self.domains.fixed.pop() {
            let value = self.domains.candidates[cell];
            if value.is_empty() {
                return Err(Conflict::within(shape.houses_of(cell).last()));
            }
            for &peer in shape.peers(cell) {
                if self.domains.candidates[peer] == value {
                    return Err(Conflict::within(shape.common_houses(cell, peer).next()));
                }
                self.domains.remove(peer, value);
            }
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
        if once != self.shape.values() {
            return Err(Conflict(&house.cells));
        }
        let hidden = once - twice - fixed;
        if hidden.is_empty() {
            return Ok(());
        }
        for &cell in &house.cells {
            let needed = self.domains.candidates[cell] & hidden;
            if needed.has_several() {
                return Err(Conflict(&house.cells));
            } else if !needed.is_empty() {
                self.domains.remove(cell, once - needed);
            }
        }
        Ok(())
    }

    /// Removes locked candidates. It is called when no house is unsearched, so the houses that are unsearched
    /// afterwards are those that it changed.
    fn locked_candidates(&mut self) {
        for overlap in self.shape.overlaps() {
            if !overlap.houses.iter().any(|&house| self.domains.unlocked[house]) {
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
        self.domains.unlocked.copy_from_slice(&self.domains.unsearched);
    }
}
