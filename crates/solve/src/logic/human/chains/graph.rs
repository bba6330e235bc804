//! The links that a chain may use, and the search for the shortest chains.
//!
//! Of two groups with a *strong* link at least one is true, and of two with a *weak* link at most one.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unica_model::puzzle::{Cell, House, Value};

use super::super::links::{Group, Subject};
use super::super::sets::Als;
use super::super::{Flow, GO_ON, Position};

/// The kinds of strong link in use.
#[derive(Clone, Copy)]
pub(in super::super) struct Kinds {
    /// The two candidates of a cell.
    pub cells: bool,
    /// The two places for a value in a house.
    pub houses: bool,
    /// Two parts of a house that have all its places for a value, each within some other house.
    pub groups: bool,
    /// Two values of an almost locked set.
    pub sets: bool,
}

/// Why a link is strong.
#[derive(Clone, Copy)]
pub(in super::super) enum Ground<'p> {
    Cell,
    House(&'p House),
    Set(&'p Als),
}

/// A strong link: if `off` is false, `on` is true.
#[derive(Clone, Copy)]
pub(in super::super) struct Strong<'p> {
    pub off: usize,
    pub on: usize,
    pub ground: Ground<'p>,
}

pub(in super::super) struct Graph<'p, 'a> {
    pub position: &'p Position<'a>,
    pub nodes: Vec<Group>,
    /// For each node, the links that start from it.
    pub strong: Vec<Vec<Strong<'p>>>,
    pub weak: Vec<Vec<usize>>,
    /// Whether values may be mixed. If not, a weak link stays with its value, and so do the ends of a chain.
    mixes_values: bool,
    numbers: FxHashMap<(Value, Vec<Cell>), usize>,
}

/// How a search from one node reached the others.
struct Trail<'p> {
    /// For each node that is true, the link that reached it and the number of strong links up to there.
    true_by: Vec<Option<(Strong<'p>, usize)>>,
    /// For each node that is false, the true node that excludes it.
    false_by: Vec<Option<usize>>,
}

impl<'p, 'a> Graph<'p, 'a> {
    pub fn new(position: &'p Position<'a>, kinds: Kinds) -> Graph<'p, 'a> {
        let (nodes, strong, weak, numbers) = Default::default();
        let mut graph =
            Graph { position, nodes, strong, weak, mixes_values: kinds.cells && kinds.houses, numbers };
        let links = position.links();
        for choice in &links.choices {
            match (choice.subject, &links.named(choice.members.iter().copied())[..]) {
                (Subject::Cell(cell), &[a, b]) if kinds.cells => {
                    graph.join((a.value, vec![cell]), (b.value, vec![cell]), Ground::Cell)
                }
                (Subject::Place(value, house), &[a, b]) if kinds.houses => {
                    graph.join((value, vec![a.cell]), (value, vec![b.cell]), Ground::House(house))
                }
                (Subject::Place(value, house), [_, _, _, ..]) if kinds.groups => {
                    graph.join_parts(house, value)
                }
                _ => {}
            }
        }
        for set in if kinds.sets { position.almost_locked_sets() } else { &[] } {
            for [a, b] in set.groups.iter().array_combinations() {
                graph.join((a.value, a.cells.clone()), (b.value, b.cells.clone()), Ground::Set(set));
            }
        }
        graph.add_weak_links();
        graph
    }

    fn join_parts(&mut self, house: &'p House, value: Value) {
        let (shape, places) = (self.position.shape(), self.position.places(house, value));
        let crossing = |cell| shape.houses_of(cell).filter(|other| other.index != house.index);
        for other in places.iter().flat_map(|&place| crossing(place)) {
            let (inside, rest): (Vec<Cell>, Vec<Cell>) =
                places.iter().partition(|&&place| other.contains(place));
            let holds_the_rest = |third: &House| rest.iter().all(|&place| third.contains(place));
            if rest.first().is_some_and(|&first| crossing(first).any(holds_the_rest)) {
                self.join((value, inside), (value, rest), Ground::House(house));
            }
        }
    }

    fn join(&mut self, a: (Value, Vec<Cell>), b: (Value, Vec<Cell>), ground: Ground<'p>) {
        let (a, b) = (self.node(a), self.node(b));
        // A pair in two houses is kept for both, since the short patterns are named by their houses.
        let is_known = |link: &Strong| match (link.ground, ground) {
            (Ground::House(known), Ground::House(house)) => link.on == b && known.index == house.index,
            _ => link.on == b,
        };
        if !self.strong[a].iter().any(is_known) {
            self.strong[a].push(Strong { off: a, on: b, ground });
            self.strong[b].push(Strong { off: b, on: a, ground });
        }
    }

    fn node(&mut self, key: (Value, Vec<Cell>)) -> usize {
        *self.numbers.entry(key).or_insert_with_key(|(value, cells)| {
            self.nodes.push(self.position.links().group(cells.clone(), *value));
            self.strong.push(Vec::new());
            self.nodes.len() - 1
        })
    }

    fn add_weak_links(&mut self) {
        let mut starting_at = vec![Vec::new(); self.position.links().candidates.len()];
        self.nodes.iter().enumerate().for_each(|(number, node)| starting_at[node.members[0]].push(number));
        let excluded = |node: &Group| {
            let near = node.rivals.ones().flat_map(|rival| &starting_at[rival]).copied();
            near.filter(|&other| self.may_meet(node, &self.nodes[other]) && node.excludes(&self.nodes[other]))
                .collect()
        };
        self.weak = self.nodes.iter().map(excluded).collect();
    }

    fn may_meet(&self, a: &Group, b: &Group) -> bool {
        self.mixes_values || a.value == b.value
    }

    /// Shows `visit` the shortest chain, as its strong links, between each two nodes that have a rival in
    /// common. Short chains come first, and of those the ones with few cells and a large effect.
    pub fn each_chain(&self, visit: &mut dyn FnMut(&[Strong<'p>]) -> Flow) -> Flow {
        // Most positions have a short chain, which is much cheaper to find.
        for lengths in [2..=3, 4..=5, 6..=usize::MAX] {
            let mut found = Vec::new();
            for (start, first) in self.nodes.iter().enumerate().filter(|(_, node)| !node.rivals.is_clear()) {
                self.position.tick()?;
                let trail = self.search(start, *lengths.end());
                for (end, last) in self.nodes.iter().enumerate().skip(start) {
                    if trail.true_by[end].is_some_and(|(_, length)| lengths.contains(&length))
                        && self.may_meet(first, last)
                        && let effect @ 1.. = first.rivals.intersection_count(&last.rivals)
                    {
                        found.push((trail.chain(end), effect));
                    }
                }
                found.extend(
                    self.locking_loops(start, &trail).filter(|(chain, _)| lengths.contains(&chain.len())),
                );
            }
            found.sort_by_cached_key(|(chain, effect)| {
                (chain.len(), chain.iter().map(|link| self.cells_of(link)).sum::<usize>(), Reverse(*effect))
            });
            found.iter().try_for_each(|(chain, _)| visit(chain))?;
        }
        GO_ON
    }

    /// The loops that a set closes, and in which that set is locked to some effect. No two of their nodes
    /// need have a common rival.
    fn locking_loops(
        &self,
        start: usize,
        trail: &Trail<'p>,
    ) -> impl Iterator<Item = (Vec<Strong<'p>>, usize)> {
        let closing =
            self.weak[start].iter().filter(|_| self.mixes_values).flat_map(|&end| &self.strong[end]);
        closing.filter_map(|&Strong { off: on, on: off, ground }| {
            let (Ground::Set(set), Some(before)) = (ground, trail.false_by[off]) else { return None };
            let locked = set
                .groups
                .iter()
                .filter(|group| ![off, on].iter().any(|&node| self.nodes[node].value == group.value));
            let effect: usize = locked.map(|group| group.rivals.count_ones(..)).sum();
            (effect > 0).then(|| ([trail.chain(before), vec![Strong { off, on, ground }]].concat(), effect))
        })
    }

    fn cells_of(&self, link: &Strong) -> usize {
        match link.ground {
            Ground::Set(set) => set.cells.len() + 1,
            _ => self.nodes[link.off].cells.len() + self.nodes[link.on].cells.len(),
        }
    }

    /// Searches breadth first from the assumption that `start` is false.
    fn search(&self, start: usize, longest: usize) -> Trail<'p> {
        let mut trail =
            Trail { true_by: vec![None; self.nodes.len()], false_by: vec![None; self.nodes.len()] };
        let (mut layer, mut length) = (vec![start], 1);
        while !layer.is_empty() && length <= longest {
            for &link in std::mem::take(&mut layer).iter().flat_map(|&off| &self.strong[off]) {
                if trail.true_by[link.on].is_some() {
                    continue;
                }
                trail.true_by[link.on] = Some((link, length));
                for &off in &self.weak[link.on] {
                    if off != start && trail.false_by[off].is_none() {
                        trail.false_by[off] = Some(link.on);
                        layer.push(off);
                    }
                }
            }
            length += 1;
        }
        trail
    }
}

impl<'p> Trail<'p> {
    fn chain(&self, end: usize) -> Vec<Strong<'p>> {
        let into = |on: usize| self.true_by[on].map(|(link, _)| link);
        let mut chain = std::iter::successors(into(end), |link| into(self.false_by[link.off]?)).collect_vec();
        chain.reverse();
        chain
    }
}
