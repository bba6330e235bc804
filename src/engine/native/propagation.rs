//! Propagation for any shape: naked singles, hidden singles and locked candidates.
//!
//! It shares no code with `logic`, so that the two can check each other.

use crate::puzzle::{Cell, House, PerCell, Puzzle, Shape, Values};

/// A dead end, with a house in which it showed.
pub(super) struct Conflict(pub usize);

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
}

impl<'a> Propagator<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Propagator<'a> {
        let shape = puzzle.shape();
        let candidates = PerCell::new(shape, |cell| puzzle.candidates(cell));
        let fixed = shape.cells().filter(|&cell| !candidates[cell].has_several()).collect();
        let all = vec![true; shape.houses().len()];
        Propagator { shape, candidates, fixed, unsearched: all.clone(), unlocked: all }
    }

    /// Goes back to candidates that were at a fixpoint.
    pub fn restore(&mut self, candidates: &[Values]) {
        self.candidates.copy_from_slice(candidates);
        self.fixed.clear();
        self.unsearched.fill(false);
        self.unlocked.fill(false);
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
    }

    /// Propagates to a fixpoint, the cheapest rule first.
    pub fn run(&mut self) -> Result<(), Conflict> {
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

    fn naked_singles(&mut self) -> Result<(), Conflict> {
        let shape = self.shape;
        while let Some(cell) = self.fixed.pop() {
            let value = self.candidates[cell];
            if value.is_empty() {
                return Err(Conflict(shape.houses_of(cell).last().map_or(0, |house| house.index)));
            }
            for &peer in shape.peers(cell) {
                if self.candidates[peer] == value {
                    return Err(Conflict(
                        shape.common_houses(cell, peer).next().map_or(0, |house| house.index),
                    ));
                }
                self.remove(peer, value);
            }
        }
        Ok(())
    }

    fn hidden_singles(&mut self, house: &House) -> Result<(), Conflict> {
        let (mut once, mut twice, mut fixed) = (Values::NONE, Values::NONE, Values::NONE);
        for &cell in &house.cells {
            let candidates = self.candidates[cell];
            twice |= once & candidates;
            once |= candidates;
            fixed |= if candidates.has_several() { Values::NONE } else { candidates };
        }
        if once != self.shape.values() {
            return Err(Conflict(house.index));
        }
        let hidden = once - twice - fixed;
        if hidden.is_empty() {
            return Ok(());
        }
        for &cell in &house.cells {
            let needed = self.candidates[cell] & hidden;
            if needed.has_several() {
                return Err(Conflict(house.index));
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
