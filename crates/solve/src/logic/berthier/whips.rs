//! Whips. With the target assumed, each variable has one candidate left (its right), and the last has
//! none. Each has a left candidate that is linked to the right before it, and no left is used twice.
//!
//! Partial whips with the same rights and the same last one go on alike, so only the first is
//! followed. Berthier's own program does the same, and his published ratings rest on that.

use rustc_hash::FxHashSet;
use unica_model::puzzle::{Clock, Stop};
use xxhash_rust::xxh3::xxh3_64;

use super::chain::{Found, Hop, Search, Ticks};
use super::network::{Candidate, Network, State, is_forced};

/// This bounds the memory of a very long search, at the price of following some partial whips again.
const MOST_REMEMBERED: usize = 3 << 20;

#[derive(Default)]
pub(super) struct Whips {
    hops: Vec<Hop>,
    /// The state after the target, after the first right, and so on.
    states: Vec<State>,
    /// Hashes of the partial whips that have been followed.
    seen: FxHashSet<u64>,
    was_cut_short: bool,
    ticks: Ticks,
}

struct Task<'t> {
    network: &'t Network<'t>,
    start: &'t State,
    length: usize,
    clock: &'t Clock,
}

impl Search for Whips {
    const IS_CONFLUENT: bool = false;

    fn find(
        &mut self,
        network: &Network,
        start: &State,
        target: Candidate,
        length: usize,
        clock: &Clock,
    ) -> Result<Found, Stop> {
        self.hops.clear();
        self.seen.clear();
        self.was_cut_short = false;
        self.states.resize_with(self.states.len().max(length + 1), State::default);
        self.states[0].copy(start);
        Ok(match self.extend(&Task { network, start, length, clock }, target, 0)? {
            true => Found::Chain(self.hops.clone()),
            false if self.was_cut_short => Found::NoneSoShort,
            false => Found::NoneAtAll,
        })
    }
}

impl Whips {
    /// Whether `hops` can be completed. `last` is their last right, which their state does not have
    /// asserted yet, and `rights` is a hash of the set of those before it.
    fn extend(&mut self, task: &Task, last: Candidate, rights: u64) -> Result<bool, Stop> {
        self.ticks.check(task.clock)?;
        let (network, depth) = (task.network, self.hops.len());
        let own = xxh3_64(&last.to_le_bytes());
        let mut is_asserted = false;
        for &cut in network.cuts(last) {
            let variable = cut.variable();
            let rest = self.states[depth].of(variable) & !cut.bits;
            if !is_forced(rest) {
                continue;
            }
            let mut lefts = network.members(variable, cut.bits & task.start.of(variable));
            let Some(left) = lefts.find(|&left| self.hops.iter().all(|hop| hop.left != left)) else {
                continue;
            };
            if rest == 0 {
                self.hops.push(Hop { variable, left, right: None });
                return Ok(true);
            }
            if depth + 1 == task.length {
                self.was_cut_short = true;
                continue;
            }
            let right = network.member(variable, rest);
            if self.seen.len() == MOST_REMEMBERED {
                self.seen.clear();
            }
            if !self.seen.insert((rights ^ own).wrapping_add(right as u64)) {
                continue;
            }
            if !std::mem::replace(&mut is_asserted, true) {
                let (earlier, later) = self.states.split_at_mut(depth + 1);
                later[0].copy(&earlier[depth]);
                network.assert(&mut later[0], last, |_| {});
            }
            self.hops.push(Hop { variable, left, right: Some(right) });
            if self.extend(task, right, rights ^ own)? {
                return Ok(true);
            }
            self.hops.pop();
        }
        Ok(false)
    }
}
