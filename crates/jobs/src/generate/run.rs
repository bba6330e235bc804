//! Many different puzzles, on several threads and in order.

use std::num::NonZeroUsize;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use unica_model::puzzle::Stop;
use unica_model::symmetry::Fingerprint;

use super::{Generated, Generator};
use crate::batch::{self, Shard};

/// A run gives up after so many repeats in a row, and so many more for each puzzle that it has.
const PATIENCE: [u64; 2] = [2000, 30];

/// Why a run has fewer puzzles than were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    Stopped(Stop),
    /// The run gave up after this many repeats in a row.
    OnlyRepeats(u64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub puzzles: u64,
    /// The number of repeats that were dropped.
    pub repeats: u64,
    pub attempts: u64,
    /// See [`Generated::has_doubts`].
    pub with_doubts: u64,
    pub shortfall: Option<Shortfall>,
}

/// What a run needs to know of a puzzle: its fingerprint, its attempts and whether it has doubts.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Trace(Fingerprint, u64, bool);

/// Sees the puzzles in the order of their numbers, from 0, and takes the first so many different ones.
pub struct Deduplicator {
    count: u64,
    seen: FxHashSet<Fingerprint>,
    repeats_in_a_row: u64,
    pub tally: Totals,
}

impl Deduplicator {
    pub fn new(count: u64) -> Deduplicator {
        Deduplicator { count, seen: FxHashSet::default(), repeats_in_a_row: 0, tally: Totals::default() }
    }

    pub fn is_done(&self) -> bool {
        self.tally.puzzles == self.count || self.tally.shortfall.is_some()
    }

    pub fn takes(&mut self, Trace(fingerprint, attempts, has_doubts): Trace) -> bool {
        if self.is_done() {
            return false;
        }
        let (is_new, tally) = (self.seen.insert(fingerprint), &mut self.tally);
        tally.attempts += attempts;
        if is_new {
            tally.puzzles += 1;
            tally.with_doubts += u64::from(has_doubts);
            self.repeats_in_a_row = 0;
        } else {
            tally.repeats += 1;
            self.repeats_in_a_row += 1;
            let is_dry = self.repeats_in_a_row >= PATIENCE[0] + PATIENCE[1] * tally.puzzles;
            tally.shortfall = is_dry.then_some(Shortfall::OnlyRepeats(self.repeats_in_a_row));
        }
        is_new
    }
}

impl Generator {
    /// Makes `count` different puzzles. The threads `prepare` each, and `deliver` gets the results in
    /// order, a few at a time.
    pub fn run<T: Send, E: Send>(
        &self,
        count: u64,
        threads: NonZeroUsize,
        prepare: impl Fn(Generated) -> T + Sync,
        deliver: impl FnMut(Vec<T>) -> Result<(), E> + Send,
    ) -> Result<Totals, E> {
        self.go_on(Deduplicator::new(count), threads, prepare, deliver)
    }

    /// Works like [`Generator::run`], but starts at the first puzzle that `deduplicator` has not been shown.
    pub fn go_on<T: Send, E: Send>(
        &self,
        mut deduplicator: Deduplicator,
        threads: NonZeroUsize,
        prepare: impl Fn(Generated) -> T + Sync,
        mut deliver: impl FnMut(Vec<T>) -> Result<(), E> + Send,
    ) -> Result<Totals, E> {
        while !deduplicator.is_done() {
            let next = deduplicator.tally.puzzles + deduplicator.tally.repeats;
            let end = next.saturating_add(
                (deduplicator.count - deduplicator.tally.puzzles).max(deduplicator.repeats_in_a_row),
            );
            let stop = self.stream(next..end, threads, &prepare, |batch| {
                let fresh = batch.into_iter().filter(|&(trace, _)| deduplicator.takes(trace));
                deliver(fresh.map(|(_, item)| item).collect()).map(|()| !deduplicator.is_done())
            })?;
            if !deduplicator.is_done() {
                deduplicator.tally.shortfall = stop.map(Shortfall::Stopped);
            }
        }
        Ok(deduplicator.tally)
    }

    /// Makes the shard's share of the first `count` numbers, repeats included.
    pub fn run_shard<T: Send, E: Send>(
        &self,
        (shard, count): (Shard, u64),
        threads: NonZeroUsize,
        prepare: impl Fn(Generated) -> T + Sync,
        mut deliver: impl FnMut(Vec<T>) -> Result<(), E> + Send,
    ) -> Result<Result<Vec<Trace>, Stop>, E> {
        let mut traces = Vec::new();
        let stop = self.stream(shard.places(count), threads, &prepare, |batch| {
            traces.extend(batch.iter().map(|&(trace, _)| trace));
            deliver(batch.into_iter().map(|(_, item)| item).collect()).map(|()| true)
        })?;
        Ok(stop.map_or(Ok(traces), Err))
    }

    /// `sink` says whether to go on. Returns why the puzzles ended before the numbers, if they did.
    fn stream<T: Send, E: Send>(
        &self,
        mut numbers: impl Iterator<Item = u64> + Send,
        threads: NonZeroUsize,
        prepare: &(impl Fn(Generated) -> T + Sync),
        mut sink: impl FnMut(Vec<(Trace, T)>) -> Result<bool, E> + Send,
    ) -> Result<Option<Stop>, E> {
        let source = |size| Some(Vec::from_iter(numbers.by_ref().take(size))).filter(|some| !some.is_empty());
        let prepared = |one: Generated| {
            (Trace(Fingerprint::of(&one.puzzle), one.attempts, one.has_doubts), prepare(one))
        };
        let work = |some: Vec<u64>| {
            let made = self.puzzles(some.into_iter());
            let stop = made.last().and_then(|last| last.as_ref().err().copied());
            (made.into_iter().flatten().map(&prepared).collect(), stop)
        };
        let ended =
            batch::stream(threads, source, work, |(batch, stop): (_, Option<Stop>)| match sink(batch) {
                Ok(true) if stop.is_none() => Ok(()),
                other => Err(other.map(|_| stop)),
            });
        ended.err().unwrap_or(Ok(None))
    }
}
