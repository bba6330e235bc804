//! All that follows from one assumption, each node with its first derivation.

use std::cell::OnceCell;

use super::super::geometry::Group;
use super::{NODES, Node};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct NodeSet([u64; NODES.div_ceil(64)]);

impl NodeSet {
    pub fn contains(&self, node: Node) -> bool {
        self.0[node.index() / 64] & 1 << (node.index() % 64) != 0
    }

    pub fn insert(&mut self, node: Node) {
        self.0[node.index() / 64] |= 1 << (node.index() % 64);
    }

    pub fn keep_only(&mut self, other: &NodeSet) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own &= other);
    }
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    /// The node is the assumption, or follows from a rival that is on or from an inner pattern.
    Plain,
    LastOf(Group),
    /// The node follows from the chain at this place among the trace's inner chains.
    InnerChain(u16),
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub node: Node,
    pub cause: Cause,
    /// The end of the node's parents in the trace's list. They start where those of the entry before end.
    pub parents_end: u32,
}

/// The fingerprint and the complexity of an inner chain.
pub(super) type InnerChain = (u64, u32);

/// The nodes that follow from an assumption. A node's parents come before it.
#[derive(Clone, Default)]
pub(super) struct Trace {
    pub entries: Vec<Entry>,
    pub parents: Vec<u16>,
    pub inner_chains: Vec<InnerChain>,
    pub reached: NodeSet,
    /// The places of two opposite nodes. The later one ends the trace, and does not count as reached.
    pub contradiction: Option<[usize; 2]>,
    sizes: OnceCell<Vec<u16>>,
}

impl Trace {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.parents.clear();
        self.inner_chains.clear();
        (self.reached, self.contradiction, self.sizes) = Default::default();
    }

    pub fn reached_entries(&self) -> &[Entry] {
        &self.entries[..self.entries.len() - usize::from(self.contradiction.is_some())]
    }

    fn parents_of(&self, place: usize) -> impl Iterator<Item = usize> {
        let start = place.checked_sub(1).map_or(0, |before| self.entries[before].parents_end);
        self.parents[start as usize..self.entries[place].parents_end as usize]
            .iter()
            .map(|&parent| parent.into())
    }

    /// The number of nodes in each entry's ancestry, itself included.
    pub fn sizes(&self) -> &[u16] {
        self.sizes.get_or_init(|| {
            let width = self.entries.len().div_ceil(64);
            let mut ancestries = vec![0_u64; width * self.entries.len()];
            let mut sizes: Vec<u16> = Vec::with_capacity(self.entries.len());
            for place in 0..self.entries.len() {
                let (earlier, own) = ancestries[..(place + 1) * width].split_at_mut(place * width);
                let (mut parents, mut last) = (0, 0);
                for parent in self.parents_of(place) {
                    own.iter_mut().zip(&earlier[parent * width..]).for_each(|(own, other)| *own |= other);
                    (parents, last) = (parents + 1, parent);
                }
                let above = if parents == 1 {
                    sizes[last]
                } else {
                    own.iter().map(|word| word.count_ones() as u16).sum()
                };
                own[place / 64] |= 1 << (place % 64);
                sizes.push(above + 1);
            }
            sizes
        })
    }

    /// The entry at `end` and its ancestors, breadth first.
    pub fn ancestry(&self, end: usize) -> impl Iterator<Item = Entry> {
        let (mut queue, mut next, mut seen) = (Vec::with_capacity(64), 0, NodeSet::default());
        queue.push(end);
        std::iter::from_fn(move || {
            let place = *queue.get(next)?;
            next += 1;
            for parent in self.parents_of(place) {
                if !seen.contains(self.entries[parent].node) {
                    seen.insert(self.entries[parent].node);
                    queue.push(parent);
                }
            }
            Some(self.entries[place])
        })
    }

    /// The place of a node that was reached.
    pub fn place_of(&self, node: Node) -> usize {
        self.entries.iter().position(|entry| entry.node == node).expect("the node was reached")
    }
}
