//! Follows an assumption until a contradiction, or until nothing more follows.
//!
//! The order is part of the scale, since it decides each node's ancestry: ON nodes are expanded
//! before OFF nodes, each kind first in, first out.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use unica_model::puzzle::Stop;

use super::super::board::Board;
use super::super::geometry::{Candidate, count, lowest};
use super::super::step::Eliminations;
use super::family::Forcing;
use super::trace::{Cause, Entry, InnerChain, Trace};
use super::{NODES, Node};

const UNKNOWN: u16 = u16::MAX;

/// What an inner rule deduces under an assumption.
pub(super) struct Find {
    pub eliminations: Eliminations,
    /// The candidates that are gone only under the assumption, and that the find relies on.
    pub parents: Vec<Candidate>,
    pub chain: Option<InnerChain>,
}

/// A function that returns what the inner rules of a level find on a scratch grid.
pub(super) type InnerRules<'a> = &'a mut dyn FnMut(&Board, u8) -> Result<Vec<Find>, Stop>;

pub(super) struct Propagator<'a> {
    origin: &'a Board,
    family: Forcing,
    inner_rules: InnerRules<'a>,
    /// The origin, less the OFF nodes that have been expanded if the family is dynamic.
    scratch: Board,
    trace: Trace,
    /// Where each node is in the trace.
    places: [u16; NODES],
    /// The OFF nodes and the ON nodes that are yet to be expanded.
    queues: [VecDeque<Candidate>; 2],
}

impl<'a> Propagator<'a> {
    pub fn new(origin: &'a Board, family: Forcing, inner_rules: InnerRules<'a>) -> Propagator<'a> {
        let (trace, queues) = Default::default();
        Propagator {
            origin,
            family,
            inner_rules,
            scratch: origin.clone(),
            trace,
            places: [UNKNOWN; NODES],
            queues,
        }
    }

    pub fn follow(&mut self, assumption: Node) -> Result<&Trace, Stop> {
        self.trace.entries.iter().for_each(|entry| self.places[entry.node.index()] = UNKNOWN);
        self.trace.clear();
        self.queues.iter_mut().for_each(VecDeque::clear);
        self.scratch.clone_from(self.origin);
        self.add(assumption, Cause::Plain);
        while self.expand_all().is_continue() && self.apply_inner_rules()? {}
        Ok(&self.trace)
    }

    /// Expands the queued nodes until none is left, and breaks off at a contradiction.
    fn expand_all(&mut self) -> ControlFlow<()> {
        // Nishio stays with one digit, so it skips the seat in the cell.
        let first_seat = usize::from(self.family == Forcing::Nishio);
        loop {
            while let Some(on) = self.queues[1].pop_front() {
                let place = self.places[Node::on(on).index()];
                for seat in &on.seats()[first_seat..] {
                    for rival in
                        seat.group.members(self.scratch.left(seat.group) & seat.rivals).map(Node::off)
                    {
                        if self.is_news(rival) {
                            self.trace.parents.push(place);
                            self.conclude(rival, Cause::Plain)?;
                        }
                    }
                }
            }
            let Some(off) = self.queues[0].pop_front() else { return Continue(()) };
            for seat in &off.seats()[first_seat..] {
                let others = self.scratch.left(seat.group) & !seat.bit;
                if count(others) == 1
                    && let last = Node::on(seat.group.member(lowest(others)))
                    && self.is_news(last)
                {
                    for gone in seat.group.members(self.origin.left(seat.group) & !others) {
                        self.trace.parents.push(self.places[Node::off(gone).index()]);
                    }
                    self.conclude(last, Cause::LastOf(seat.group))?;
                }
            }
            if self.family != Forcing::Multiple {
                self.scratch.remove(off);
            }
        }
    }

    fn is_known(&self, node: Node) -> bool {
        self.places[node.index()] != UNKNOWN
    }

    /// An inner rule may have added a node whose opposite is known; that shows when it is derived again.
    fn is_news(&self, node: Node) -> bool {
        !self.is_known(node) | self.is_known(node.opposite())
    }

    /// Adds a node, or breaks off if its opposite is known. The node's parents must have been listed.
    #[inline]
    fn conclude(&mut self, node: Node, cause: Cause) -> ControlFlow<()> {
        if !self.is_known(node.opposite()) {
            self.add(node, cause);
            return Continue(());
        }
        let opposite = usize::from(self.places[node.opposite().index()]);
        self.trace.contradiction = Some([opposite, self.trace.entries.len()]);
        self.trace.entries.push(Entry { node, cause, parents_end: self.trace.parents.len() as u32 });
        Break(())
    }

    #[inline]
    fn add(&mut self, node: Node, cause: Cause) {
        self.places[node.index()] = self.trace.entries.len() as u16;
        self.trace.entries.push(Entry { node, cause, parents_end: self.trace.parents.len() as u32 });
        self.trace.reached.insert(node);
        self.queues[usize::from(node.is_on())].push_back(node.candidate());
    }

    /// Adds what the inner rules find, and returns whether they found anything.
    fn apply_inner_rules(&mut self) -> Result<bool, Stop> {
        let Forcing::Dynamic(level @ 1..) = self.family else { return Ok(false) };
        let finds = (self.inner_rules)(&self.scratch, level)?;
        for find in &finds {
            let cause = find.chain.map_or(Cause::Plain, |chain| {
                self.trace.inner_chains.push(chain);
                Cause::InnerChain(self.trace.inner_chains.len() as u16 - 1)
            });
            for &candidate in &find.eliminations {
                if !self.is_known(Node::off(candidate)) {
                    self.trace
                        .parents
                        .extend(find.parents.iter().map(|&gone| self.places[Node::off(gone).index()]));
                    self.add(Node::off(candidate), cause);
                }
            }
        }
        Ok(!finds.is_empty())
    }
}
