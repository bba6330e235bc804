//! Forcing chains with branches: an assumption that ends in a contradiction, or a set of
//! assumptions, one of which is true, that agree on something.

use smallvec::SmallVec;
use unica_model::puzzle::Stop;

use super::super::board::Board;
use super::super::geometry::{CANDIDATES, CELLS, Candidate, Group, count, lowest};
use super::family::Forcing;
use super::propagation::{InnerRules, Propagator};
use super::shortlist::{Kind, Rank, Shortlist, Support};
use super::trace::{Cause, NodeSet, Trace};
use super::{NODES, Node};

pub(super) fn search(
    board: &Board,
    family: Forcing,
    inner_rules: InnerRules,
    shortlist: &mut Shortlist,
) -> Result<(), Stop> {
    let mut propagator = Propagator::new(board, family, inner_rules);
    let mut builder = ChainBuilder { family, shortlist, order: 0, totals: [0; NODES] };
    let cells = (0..CELLS).map(Group::of_cell);
    if family == Forcing::Nishio {
        for assumption in board.candidates().flat_map(|at| [Node::on(at), Node::off(at)]) {
            builder.contradiction(propagator.follow(assumption)?);
        }
        return Ok(());
    }

    let (mut traces, mut places) = (Vec::with_capacity(256), [0; CANDIDATES]);
    for candidate in board.candidates() {
        places[candidate.index()] = traces.len() as u16;
        traces.push(propagator.follow(Node::on(candidate))?.clone());
    }
    let from_on = |candidate: Candidate| &traces[usize::from(places[candidate.index()])];
    let branches = |group: Group| group.members(board.left(group)).map(from_on).collect::<SmallVec<[_; 9]>>();
    let fewest = if family == Forcing::Multiple { 3 } else { 2 };
    for cell in cells.filter(|&cell| count(board.left(cell)) >= fewest) {
        for candidate in cell.members(board.left(cell)) {
            if family != Forcing::Multiple {
                let both = [from_on(candidate), propagator.follow(Node::off(candidate))?];
                both.iter().for_each(|trace| builder.contradiction(trace));
                if count(board.left(cell)) > 2 {
                    builder.agreements(Kind::OnOffAgreement, &both, None);
                }
            }
            for seat in &candidate.seats()[1..] {
                let places = board.left(seat.group);
                if count(places) > 1 && 1 << lowest(places) == seat.bit {
                    builder.agreements(Kind::HouseAgreement, &branches(seat.group), Some(seat.group));
                }
            }
        }
        builder.agreements(Kind::CellAgreement, &branches(cell), Some(cell));
    }
    Ok(())
}

/// Turns traces into chains for the shortlist.
struct ChainBuilder<'a, 'b> {
    family: Forcing,
    shortlist: &'a mut Shortlist<'b>,
    order: u32,
    /// For each node on which the branches agree, the sum of the sizes of its ancestries. Other nodes have 0.
    totals: [u32; NODES],
}

impl ChainBuilder<'_, '_> {
    fn contradiction(&mut self, trace: &Trace) {
        let Some(ends) = trace.contradiction else { return };
        let conclusion = trace.entries[0].node.opposite();
        let size = ends.iter().map(|&end| u32::from(trace.sizes()[end])).sum();
        if self.shortlist.has_room_for(conclusion, size) {
            self.offer(Kind::Contradiction, conclusion, size, &ends.map(|end| (trace, end)), None);
        }
    }

    /// Offers each node that all `branches` reach. `split` is the group whose candidates are their assumptions.
    fn agreements(&mut self, kind: Kind, branches: &[&Trace], split: Option<Group>) {
        let mut common = branches[0].reached;
        branches[1..].iter().for_each(|branch| common.keep_only(&branch.reached));
        if common == NodeSet::default() {
            return;
        }
        for branch in branches {
            for (entry, &size) in branch.reached_entries().iter().zip(branch.sizes()) {
                self.totals[entry.node.index()] += u32::from(size) * u32::from(common.contains(entry.node));
            }
        }
        for is_on in [true, false] {
            let nodes = branches[0].reached_entries().iter().map(|entry| entry.node);
            for node in nodes.filter(|&node| (node.is_on() == is_on) & common.contains(node)) {
                let size = std::mem::take(&mut self.totals[node.index()]);
                if self.shortlist.has_room_for(node, size) {
                    let ends: SmallVec<[_; 9]> =
                        branches.iter().map(|&branch| (branch, branch.place_of(node))).collect();
                    self.offer(kind, node, size, &ends, split);
                }
            }
        }
    }

    /// Offers a chain to the shortlist. `size` counts the nodes of the ends' ancestries, to which each
    /// distinct inner chain adds its own.
    fn offer(
        &mut self,
        kind: Kind,
        conclusion: Node,
        size: u32,
        ends: &[(&Trace, usize)],
        split: Option<Group>,
    ) {
        let mut inner_chains = Vec::new();
        for &(trace, end) in ends.iter().filter(|(trace, _)| !trace.inner_chains.is_empty()) {
            inner_chains.extend(trace.ancestry(end).filter_map(|entry| match entry.cause {
                Cause::InnerChain(place) => Some(trace.inner_chains[usize::from(place)]),
                _ => None,
            }));
        }
        inner_chains.sort_unstable();
        inner_chains.dedup();
        let complexity = size + inner_chains.iter().map(|(_, complexity)| complexity).sum::<u32>();
        self.order += 1;
        let rank = Rank::new(self.family.base(), complexity, kind, self.order);
        self.shortlist.offer(rank, self.family.name(), conclusion, || {
            let mut support = Support::default();
            support.groups.extend(split);
            for entry in ends.iter().flat_map(|&(trace, end)| trace.ancestry(end)) {
                support
                    .add(entry.node, if let Cause::LastOf(group) = entry.cause { Some(group) } else { None });
            }
            support
        });
    }
}
