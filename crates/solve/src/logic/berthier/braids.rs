//! Braids: whips whose lefts may be linked to the target or to any earlier right. So a braid is a set
//! of singles that refutes the target, and the order within the set does not matter.
//!
//! The search meets each set once: it takes the singles on offer in turn, and those that it has
//! passed over stay out of the rest of the branch.

use unica_model::puzzle::{Clock, Stop};

use super::chain::{Found, Hop, Search, Ticks};
use super::network::{Candidate, Network, State};

/// With fewer variables than this to go, the search itself costs less than a bound on it.
const SHORTEST_BOUNDED: usize = 4;

#[derive(Default)]
pub(super) struct Braids {
    /// The state at the start, after the target, after the first right, and so on.
    states: Vec<State>,
    /// Every single met along the branch, once, with its variable.
    offers: Vec<(usize, Candidate)>,
    is_offered: Vec<bool>,
    /// The variables of a braid that has been found, from the last to the first.
    found: Vec<(usize, Option<Candidate>)>,
    scratch: State,
    ticks: Ticks,
}

impl Search for Braids {
    const IS_CONFLUENT: bool = true;

    /// Never returns [`Found::NoneAtAll`], since every refutable target has a braid.
    fn find(
        &mut self,
        network: &Network,
        start: &State,
        target: Candidate,
        length: usize,
        clock: &Clock,
    ) -> Result<Found, Stop> {
        self.withdraw(0);
        self.found.clear();
        self.is_offered.resize(network.candidate_count(), false);
        self.states.resize_with(self.states.len().max(length + 1), State::default);
        self.states[length].copy(start);
        if !self.extend(network, target, 0, length, clock)? {
            return Ok(Found::NoneSoShort);
        }
        self.found.reverse();
        Ok(Found::Chain(with_lefts(network, start, target, &self.found)))
    }
}

impl Braids {
    /// Whether asserting `last` in `states[room]` leads to a braid within `room` more variables,
    /// using the offers from `next` on.
    fn extend(
        &mut self,
        network: &Network,
        last: Candidate,
        next: usize,
        room: usize,
        clock: &Clock,
    ) -> Result<bool, Stop> {
        self.ticks.check(clock)?;
        let before = &self.states[room];
        if let Some(cut) = network.cuts(last).iter().find(|cut| before.of(cut.variable()) & !cut.bits == 0) {
            self.found.push((cut.variable(), None));
            return Ok(true);
        }
        if room == 1 {
            return Ok(false);
        }
        let (later, earlier) = self.states.split_at_mut(room);
        let (state, inherited) = (&mut later[room - 1], self.offers.len());
        state.copy(&earlier[0]);
        network.assert(state, last, |variable| self.offers.push((variable, 0)));
        name_offers(network, state, &mut self.offers, inherited, &mut self.is_offered);

        for place in next..self.offers.len() {
            if room > SHORTEST_BOUNDED && !self.may_end(network, place, room - 1) {
                break;
            }
            let (variable, right) = self.offers[place];
            if self.extend(network, right, place + 1, room - 1, clock)? {
                self.found.push((variable, Some(right)));
                return Ok(true);
            }
        }
        self.withdraw(inherited);
        Ok(false)
    }

    /// Whether `states[room]` is refuted in `room` rounds, each of which plays all the singles on
    /// offer from `next` on. A braid plays only one in a round, so it can be no quicker.
    fn may_end(&mut self, network: &Network, mut next: usize, room: usize) -> bool {
        let (state, inherited) = (&mut self.scratch, self.offers.len());
        state.copy(&self.states[room]);
        let mut ends = false;
        'rounds: for _ in 0..room {
            for place in std::mem::replace(&mut next, self.offers.len())..next {
                let known = self.offers.len();
                network.assert(state, self.offers[place].1, |variable| self.offers.push((variable, 0)));
                ends = self.offers[known..].iter().any(|&(variable, _)| state.of(variable) == 0);
                if ends {
                    self.offers.truncate(known);
                    break 'rounds;
                }
                name_offers(network, state, &mut self.offers, known, &mut self.is_offered);
            }
        }
        self.withdraw(inherited);
        ends
    }

    fn withdraw(&mut self, kept: usize) {
        self.offers.drain(kept..).for_each(|(_, candidate)| self.is_offered[candidate] = false);
    }
}

/// Fills in the candidates of the offers from `known` on, and drops those that were made before.
fn name_offers(
    network: &Network,
    state: &State,
    offers: &mut Vec<(usize, Candidate)>,
    known: usize,
    is_offered: &mut [bool],
) {
    let mut kept = known;
    for place in known..offers.len() {
        let variable = offers[place].0;
        let candidate = network.member(variable, state.of(variable));
        if !std::mem::replace(&mut is_offered[candidate], true) {
            offers[kept] = (variable, candidate);
            kept += 1;
        }
    }
    offers.truncate(kept);
}

/// Gives each variable the left that is linked to the latest right, so that a braid reads as much
/// like a whip as it can.
pub(super) fn with_lefts(
    network: &Network,
    start: &State,
    target: Candidate,
    variables: &[(usize, Option<Candidate>)],
) -> Vec<Hop> {
    let hop = |(place, &(variable, right)): (usize, &(usize, Option<Candidate>))| {
        let earlier = variables[..place].iter().rev().filter_map(|&(_, right)| right).chain([target]);
        let linked = earlier.map(|earlier| network.cut(earlier, variable)).chain([u32::MAX]);
        let mut lefts = linked.flat_map(|bits| network.members(variable, bits & start.of(variable)));
        let left = lefts.find(|&left| Some(left) != right).expect("a forced variable has lost a candidate");
        Hop { variable, left, right }
    };
    variables.iter().enumerate().map(hop).collect()
}
