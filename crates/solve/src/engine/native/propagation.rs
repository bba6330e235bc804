//! Propagation for any shape: naked singles, hidden singles, locked candidates, and the
//! filters of its rules.
//!
//! It shares no code with `logic`, so that the two can check each other.

use std::collections::VecDeque;

use unica_model::puzzle::{Cell, House, PerCell, Puzzle, Shape, Values};

use super::filters::Filters;

/// A dead end, with the cells of a house or a rule in which it showed.
pub(super) struct Conflict<'a>(pub &'a [Cell]);

impl<'a> Conflict<'a> {
    fn within(house: Option<&'a House>) -> Conflict<'a> {
        Conflict(house.map_or(&[], |house| &house.cells))
    }
}

/// The candidates at one node of the search, and the changes not yet followed up.
pub(super) struct Propagator<'a> {
    shape: &'a Shape,
    pub candidates: PerCell<Values>,
    /// Cells whose one candidate has yet to leave their peers.
    fixed: Vec<Cell>,
    /// For each house: not searched for hidden singles since it last changed.
    unsearched: Vec<bool>,
    /// For each house: not searched for locked candidates since it last changed.
    unlocked: Vec<bool>,
    filters: &'a Filters,
    /// The filters whose cells have changed since they last ran.
    waiting: VecDeque<usize>,
    is_waiting: Vec<bool>,
}

impl<'a> Propagator<'a> {
    pub fn new(puzzle: &'a Puzzle, filters: &'a Filters) -> Propagator<'a> {
        let shape = puzzle.shape();
        let candidates = PerCell::new(shape, |cell| puzzle.candidates(cell));
        let fixed = shape.cells().filter(|&cell| !candidates[cell].has_several()).collect();
        let all = vec![true; shape.houses().len()];
        let (waiting, is_waiting) = ((0..filters.list.len()).collect(), vec![true; filters.list.len()]);
        Propagator {
            shape,
            candidates,
            fixed,
            unsearched: all.clone(),
            unlocked: all,
            filters,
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

    /// Takes `values` from `cell`. A cell left with none is found by the next [`Self::run`].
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
        for &filter in self.filters.around(cell) {
            if !std::mem::replace(&mut self.is_waiting[filter], true) {
                self.waiting.push_back(filter);
            }
        }
    }

    /// Propagates to a fixpoint, the cheapest rule first.
    pub fn run(&mut self) -> Result<(), Conflict<'a>> {
        self.houses()?;
        while !self.waiting.is_empty() {
            while let Some(place) = self.waiting.pop_front() {
                self.is_waiting[place] = false;
                let filter = &self.filters.list[place];
                filter.apply(self).ok_or(Conflict(filter.cells()))?;
                self.naked_singles()?;
            }
            self.houses()?;
        }
        Ok(())
    }

    fn houses(&mut self) -> Result<(), Conflict<'a>> {
        self.naked_singles()?;
        while self.unsearched.contains(&true) {
            for house in self.shape.houses() {
                if std::mem::take(&mut self.unsearched[house.index]) {
                    self.hidden_singles(house)?;
                    self.naked_singles()?;
                }
            }
            if !self.unsearched.contains(&true) {
                self.locked_candidates();
                self.naked_singles()?;
            }
        }
        Ok(())
    }

    fn naked_singles(&mut self) -> Result<(), Conflict<'a>> {
        let shape = self.shape;
        while let Some(cell) = self.fixed.pop() {
            let value = self.candidates[cell];
            if value.is_empty() {
                return Err(Conflict::within(shape.houses_of(cell).last()));
            }
            for &peer in shape.peers(cell) {
                if self.candidates[peer] == value {
                    return Err(Conflict::within(shape.common_houses(cell, peer).next()));
                }
                self.remove(peer, value);
            }
        }
        Ok(())
    }

    fn hidden_singles(&mut self, house: &'a House) -> Result<(), Conflict<'a>> {
        let (mut once, mut twice, mut fixed) = (Values::NONE, Values::NONE, Values::NONE);
        for &cell in &house.cells {
            let candidates = self.candidates[cell];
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
            let needed = self.candidates[cell] & hidden;
            if needed.has_several() {
                return Err(Conflict(&house.cells));
            } else if !needed.is_empty() {
                self.remove(cell, once - needed);
            }
        }
        Ok(())
    }

    /// Called when no house is unsearched, so afterwards those that are have just changed.
    fn locked_candidates(&mut self) {
        for overlap in self.shape.overlaps() {
            if !overlap.houses.iter().any(|&house| self.unlocked[house]) {
                continue;
            }
            let among = |cells: &[Cell]| cells.iter().map(|&cell| self.candidates[cell]).collect::<Values>();
            let (shared, rests) =
                (among(&overlap.shared), [among(&overlap.rests[0]), among(&overlap.rests[1])]);
            for (own, other) in [(0, 1), (1, 0)] {
                let locked = (shared - rests[own]) & rests[other];
                if !locked.is_empty() {
                    overlap.rests[other].iter().for_each(|&cell| self.remove(cell, locked));
                }
            }
        }
        self.unlocked.copy_from_slice(&self.unsearched);
    }
}
