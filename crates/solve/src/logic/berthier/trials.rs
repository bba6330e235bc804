//! Trial and error. Depth 0 is singles; at depth n a candidate goes if, with it assumed, depth n - 1
//! ends in a contradiction. A solution that a trial happens on counts for nothing.
//!
//! What a depth deduces stays true as candidates go, so the order of the trials does not matter.

use fixedbitset::FixedBitSet;
use unica_model::puzzle::{Clock, Stop};

use super::network::{Candidate, Network, State};

/// A runner of trials. Its methods return whether the state is still free of contradiction.
pub(super) struct Trials<'n> {
    network: &'n Network<'n>,
    clock: &'n Clock,
    /// The variables that singles have yet to look at.
    forced: Vec<usize>,
    /// The candidates asserted by the trials that are under way.
    asserted: Vec<Candidate>,
}

/// The candidates that singles refute. No other is the target of a whip or a braid.
pub(super) fn refutable(network: &Network, state: &State, clock: &Clock) -> Result<Vec<Candidate>, Stop> {
    let (mut trials, mut copy, mut refuted) = (Trials::new(network, clock), State::default(), Vec::new());
    clock.check()?;
    for candidate in network.open(state) {
        copy.copy(state);
        if !trials.assume(&mut copy, candidate) {
            refuted.push(candidate);
        }
        trials.asserted.clear();
    }
    Ok(refuted)
}

impl<'n> Trials<'n> {
    pub fn new(network: &'n Network<'n>, clock: &'n Clock) -> Trials<'n> {
        Trials { network, clock, forced: Vec::new(), asserted: Vec::new() }
    }

    /// Plays every single.
    pub fn settle(&mut self, state: &mut State) -> bool {
        self.forced.extend(state.forced());
        self.follow(state)
    }

    /// Asserts an open candidate, and plays the singles that follow.
    pub fn assume(&mut self, state: &mut State, candidate: Candidate) -> bool {
        self.assert(state, candidate);
        self.follow(state)
    }

    /// Removes a candidate, and plays the singles that follow.
    pub fn deny(&mut self, state: &mut State, candidate: Candidate) -> bool {
        self.network.remove(state, candidate, |variable| self.forced.push(variable));
        self.follow(state)
    }

    fn assert(&mut self, state: &mut State, candidate: Candidate) {
        self.asserted.push(candidate);
        self.network.assert(state, candidate, |variable| self.forced.push(variable));
    }

    fn follow(&mut self, state: &mut State) -> bool {
        while let Some(variable) = self.forced.pop() {
            match state.of(variable) {
                0 => {
                    self.forced.clear();
                    return false;
                }
                word if word.is_power_of_two() => self.assert(state, self.network.member(variable, word)),
                _ => {}
            }
        }
        true
    }

    /// Whether an open candidate survives a trial of this depth, which is at least 1.
    pub fn survives(&mut self, state: &State, candidate: Candidate, depth: usize) -> Result<bool, Stop> {
        let (mut copy, mark) = (state.clone(), self.asserted.len());
        let survives =
            self.assume(&mut copy, candidate) && self.exhaust(&mut copy, depth - 1, &mut |_| {})?;
        self.asserted.truncate(mark);
        Ok(survives)
    }

    /// Goes on until trials of this depth remove nothing more, and tells `removed` what they remove.
    pub fn exhaust(
        &mut self,
        state: &mut State,
        depth: usize,
        removed: &mut dyn FnMut(Candidate),
    ) -> Result<bool, Stop> {
        if depth == 0 {
            return Ok(true);
        }
        if !self.exhaust(state, depth - 1, removed)? {
            return Ok(false);
        }
        self.clock.check()?;
        let count = self.network.candidate_count();
        // What a trial asserts without contradiction would survive its own trial too.
        let mut survivors = FixedBitSet::with_capacity(count);
        let (mut copy, mut untried) = (State::default(), count);
        for candidate in (0..count).cycle() {
            if untried == 0 {
                break;
            }
            untried -= 1;
            if survivors[candidate] || !self.network.is_open(state, candidate) {
                continue;
            }
            copy.copy(state);
            let mark = self.asserted.len();
            if self.assume(&mut copy, candidate) && self.exhaust(&mut copy, depth - 1, &mut |_| {})? {
                survivors.extend(self.asserted.drain(mark..));
                continue;
            }
            self.asserted.truncate(mark);
            removed(candidate);
            if !(self.deny(state, candidate) && self.exhaust(state, depth - 1, removed)?) {
                return Ok(false);
            }
            self.clock.check()?;
            survivors.clear();
            untried = count;
        }
        Ok(true)
    }
}
