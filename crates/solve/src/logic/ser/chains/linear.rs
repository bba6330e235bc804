//! Cycles and chains without branches, on a grid that does not change.
//!
//! The search is breadth first over the ON nodes. An OFF node matters only as the middle of a
//! [`Hop`] between two of them.

use super::super::board::Board;
use super::super::geometry::{CANDIDATES, Candidate, Cells, cells_in, count, peers};
use super::super::step::Eliminations;
use super::Node;
use super::graph::{Graph, Hop, Links};
use super::shortlist::{Kind, Rank, Shortlist, Support};

/// One pass over the candidates.
struct Pass {
    kind: Kind,
    links: Links,
    cycle: (&'static str, f64),
    chain: Option<(&'static str, f64)>,
}

const PASSES: [Pass; 3] = [
    Pass {
        kind: Kind::X,
        links: Links { weak: 1..4, strong: 1..4, from_anywhere: true },
        cycle: ("x-cycle", 6.5),
        chain: Some(("forcing-x-chain", 6.6)),
    },
    Pass {
        kind: Kind::Y,
        links: Links { weak: 0..4, strong: 0..1, from_anywhere: false },
        cycle: ("y-cycle", 6.5),
        chain: None,
    },
    Pass {
        kind: Kind::Mixed,
        links: Links { weak: 0..4, strong: 0..4, from_anywhere: true },
        cycle: ("cycle", 7.0),
        chain: Some(("forcing-chain", 7.0)),
    },
];

pub(super) fn search(board: &Board, shortlist: &mut Shortlist) {
    for pass in &PASSES {
        if longest(shortlist, pass.cycle.1, pass.kind) > 0 {
            Search::new(board, pass, &Graph::new(board, &pass.links)).run(shortlist);
        }
    }
}

/// Every candidate that a chain shows to be false.
pub(in super::super) fn refuted(board: &Board) -> Eliminations {
    let graph = Graph::new(board, &PASSES[2].links);
    let mut search = Search::new(board, &PASSES[2], &graph);
    board.candidates().filter(|&source| search.refute(source, u32::MAX)).collect()
}

/// The greatest complexity with which a chain can still be kept.
fn longest(shortlist: &Shortlist, base: f64, kind: Kind) -> u32 {
    let Some(bar) = shortlist.bar() else { return u32::MAX };
    (4..).step_by(2).take_while(|&complexity| Rank::new(base, complexity, kind, 0) <= bar).last().unwrap_or(0)
}

/// An ON node of the search tree.
#[derive(Clone, Copy)]
struct Visit {
    hop: Hop,
    /// The place of the parent in the tree, or [`ROOT`] if the hop starts at the assumption.
    parent: u16,
    /// The number of hops from the assumption.
    depth: u16,
}

const ROOT: u16 = u16::MAX;
const NO_NODE: Node = Node(u16::MAX);

struct Search<'a> {
    board: &'a Board,
    pass: &'a Pass,
    graph: &'a Graph,
    tree: Vec<Visit>,
    /// The last assumption from which each candidate was found true.
    reached_from: [Node; CANDIDATES],
}

impl<'a> Search<'a> {
    fn new(board: &'a Board, pass: &'a Pass, graph: &'a Graph) -> Search<'a> {
        Search { board, pass, graph, tree: Vec::with_capacity(256), reached_from: [NO_NODE; CANDIDATES] }
    }

    fn run(mut self, shortlist: &mut Shortlist) {
        let (board, pass) = (self.board, self.pass);
        let is_open = |source: &Candidate| count(board.digits(source.cell())) > 1;
        // A chain from OFF to ON, turned by one link, is as long a chain against its first ON node.
        let mut to_confirm: Vec<Candidate> = Vec::new();
        // What a cycle removes, a chain of its links removes too, unless the bar cuts that short.
        let mut can_cycle = pass.chain.is_none() || shortlist.bar().is_some();
        for source in board.candidates().filter(is_open) {
            if let Some((technique, base)) = pass.chain
                && self.refute(source, longest(shortlist, base, pass.kind))
            {
                self.offer(shortlist, Node::off(source), technique, base);
                can_cycle = true;
                to_confirm
                    .extend(self.graph.after(Node::off(source)).iter().map(|hop| hop.on).filter(is_open));
            }
        }
        to_confirm.sort_unstable();
        to_confirm.dedup();
        for source in to_confirm {
            if let Some((technique, base)) = pass.chain
                && self.confirm(source, longest(shortlist, base, pass.kind))
            {
                self.offer(shortlist, Node::on(source), technique, base);
            }
        }
        if can_cycle {
            self.reached_from.fill(NO_NODE);
            let mut homes = [0; 9];
            board.candidates().for_each(|candidate| homes[candidate.digit()] |= 1 << candidate.cell());
            for source in board.candidates().filter(is_open) {
                if !self.graph.after(Node::off(source)).is_empty() {
                    self.cycles(source, &homes, shortlist);
                }
            }
        }
    }

    /// Grows the tree from `assumption` to `deepest` hops. Shows `arrive` each hop, and whether it is
    /// the first to its ON node, until it says that the goal is reached; that hop then ends the tree.
    #[inline]
    fn grow(
        &mut self,
        assumption: Node,
        deepest: u32,
        mut arrive: impl FnMut(&[Visit], Visit, bool) -> bool,
    ) -> bool {
        self.tree.clear();
        if assumption.is_on() {
            self.reached_from[assumption.candidate().index()] = assumption;
        }
        let (mut node, mut parent, mut depth) = (assumption, ROOT, 1);
        while u32::from(depth) <= deepest {
            for &hop in self.graph.after(node) {
                let visit = Visit { hop, parent, depth };
                let is_new =
                    std::mem::replace(&mut self.reached_from[hop.on.index()], assumption) != assumption;
                if arrive(&self.tree, visit, is_new) {
                    self.tree.push(visit);
                    return true;
                } else if is_new {
                    self.tree.push(visit);
                }
            }
            parent = parent.wrapping_add(1);
            let Some(next) = self.tree.get(usize::from(parent)) else { break };
            (node, depth) = (Node::on(next.hop.on), next.depth + 1);
        }
        false
    }

    /// Whether `source` being true makes it false, by a chain of at most `longest` nodes.
    fn refute(&mut self, source: Candidate, longest: u32) -> bool {
        let (cell, digit, seen) = (source.cell(), source.digit(), peers(source.cell()));
        let is_rival = |on: Candidate| on.cell() == cell || on.digit() == digit && seen & 1 << on.cell() != 0;
        self.grow(Node::on(source), (longest / 2).saturating_sub(1), |_, visit, is_new| {
            is_new && is_rival(visit.hop.on)
        })
    }

    /// Whether `source` being false makes it true.
    fn confirm(&mut self, source: Candidate, longest: u32) -> bool {
        self.grow(Node::off(source), longest / 2, |_, visit, _| visit.hop.on == source)
    }

    /// Offers the chain that ends the tree.
    fn offer(&self, shortlist: &mut Shortlist, conclusion: Node, technique: &'static str, base: f64) {
        let Some(&last) = self.tree.last() else { return };
        let complexity = 2 * u32::from(last.depth) + if conclusion.is_on() { 0 } else { 2 };
        let order = 3 * u32::from(conclusion.candidate().0) + 1 + u32::from(conclusion.is_on());
        let rank = Rank::new(base, complexity, self.pass.kind, order);
        shortlist.offer(rank, technique, conclusion, || support(conclusion, path(&self.tree, last)));
    }

    fn cycles(&mut self, source: Candidate, homes: &[Cells; 9], shortlist: &mut Shortlist) {
        let (kind, (technique, base)) = (self.pass.kind, self.pass.cycle);
        self.grow(Node::on(source), longest(shortlist, base, kind) / 2, |tree, visit, _| {
            if visit.hop.on == source && path(tree, visit).skip(1).all(|hop| hop.off != visit.hop.off) {
                let eliminations = removed_by_cycle(homes, path(tree, visit));
                if !eliminations.is_empty() {
                    let rank = Rank::new(base, 2 * u32::from(visit.depth), kind, 3 * u32::from(source.0));
                    let support = || support_of_cycle(source, path(tree, visit));
                    shortlist.offer_cycle(rank, technique, eliminations, support);
                }
            }
            false
        });
    }
}

/// The hops from `last` back to the assumption.
fn path(tree: &[Visit], last: Visit) -> impl Iterator<Item = Hop> + Clone {
    std::iter::successors(Some(last), |visit| tree.get(usize::from(visit.parent)).copied())
        .map(|visit| visit.hop)
}

fn support(conclusion: Node, hops: impl Iterator<Item = Hop>) -> Support {
    let mut support = Support::default();
    support.add(conclusion, None);
    for hop in hops {
        support.add(Node::on(hop.on), Some(hop.group));
        support.add(Node::off(hop.off), None);
    }
    support
}

/// The scale reads a cycle both ways, and so takes it to rely on the groups of its weak links too.
fn support_of_cycle(source: Candidate, hops: impl Iterator<Item = Hop> + Clone) -> Support {
    let mut support = support(Node::on(source), hops.clone());
    let earlier = hops.clone().skip(1).map(|hop| hop.on).chain([source]);
    for (hop, on) in hops.zip(earlier) {
        let shared = on.seats().iter().zip(hop.off.seats()).find(|(one, other)| one.group == other.group);
        support.groups.extend(shared.map(|(seat, _)| seat.group));
    }
    support
}

/// A digit leaves each cell outside the cycle that sees it both on and off. `homes` are each digit's cells.
fn removed_by_cycle(homes: &[Cells; 9], hops: impl Iterator<Item = Hop>) -> Eliminations {
    let (mut sees_on, mut sees_off, mut cells): ([Cells; 9], [Cells; 9], Cells) = Default::default();
    for Hop { off, on, .. } in hops {
        sees_on[on.digit()] |= peers(on.cell());
        sees_off[off.digit()] |= peers(off.cell());
        cells |= 1 << on.cell() | 1 << off.cell();
    }
    let mut eliminations = Eliminations::new();
    for digit in 0..9 {
        for cell in cells_in(sees_on[digit] & sees_off[digit] & homes[digit] & !cells) {
            eliminations.push(Candidate::new(cell, digit));
        }
    }
    eliminations
}

#[cfg(test)]
mod tests {
    use super::super::super::geometry::{COLUMNS, Group, ROWS};
    use super::*;

    #[test]
    fn a_cycle_relies_on_the_groups_of_its_weak_links_too() {
        let [r1c1, r1c5, r5c1, r5c5] = [0, 4, 36, 40].map(|cell| Candidate::new(cell, 0));
        let [r1, r5, c1, c5] = [ROWS.start, ROWS.start + 4, COLUMNS.start, COLUMNS.start + 4]
            .map(|house| Group::of_house(house, 0));
        let x_wing = [Hop { off: r1c5, on: r1c1, group: r1 }, Hop { off: r5c1, on: r5c5, group: r5 }];
        assert_eq!(support_of_cycle(r1c1, x_wing.into_iter()).groups, [r1, r5, c5, c1]);
    }
}
