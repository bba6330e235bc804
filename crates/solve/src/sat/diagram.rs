//! Reduced decision diagrams, by which sums and automata are encoded.
//!
//! A node stands for all the ways to fill the first cells that can be finished in the same ways (Abío and others,
//! "On CNF encodings of decision diagrams", 2016).

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unica_model::puzzle::{Cell, Value, Values};

/// For each value, the node of the next layer that it leads to, from 1. It is 0 if the value leads nowhere.
pub type Node = SmallVec<[u32; 9]>;

pub struct Diagram {
    pub cells: Vec<Cell>,
    /// The lengths of runs of cells that share a house two by two. The diagram may count on their values differing.
    pub runs: Vec<usize>,
    /// The nodes before each cell. The first layer is the root, and the last leads to one end. Each node is on a path.
    pub layers: Vec<Vec<Node>>,
}

/// Gives the layers for the fillings from `offered` that `step` lets through. They are empty if there is no such
/// filling, and `None` if it takes over `most` states to find them.
pub(super) fn layers<S: Copy + Eq + Hash>(
    size: usize,
    offered: &[Values],
    start: S,
    most: usize,
    step: impl Fn(usize, S, Value) -> Option<S>,
) -> Option<Vec<Vec<Node>>> {
    let (mut states, mut layers, mut count) = (vec![start], Vec::new(), 0);
    for (place, values) in offered.iter().enumerate() {
        let (mut numbers, mut later) = (FxHashMap::default(), Vec::new());
        let mut node = |&state: &S| {
            let mut node = Node::from_elem(0, size);
            for (value, next) in values.iter().filter_map(|value| Some((value, step(place, state, value)?))) {
                node[value.index()] = *numbers.entry(next).or_insert_with(|| {
                    later.push(next);
                    later.len() as u32
                });
            }
            node
        };
        layers.push(Vec::from_iter(states.iter().map(&mut node)));
        count = Some(count + later.len()).filter(|&count| count <= most)?;
        states = later;
    }
    // Each state is renamed to its node. Entry 0 keeps a dead end dead.
    let mut renamed = Vec::from_iter([0].into_iter().chain(states.iter().map(|_| 1)));
    for layer in layers.iter_mut().rev() {
        let (mut numbers, mut names) = (FxHashMap::default(), vec![0]);
        numbers.insert(Node::from_elem(0, size), 0);
        for mut node in std::mem::take(layer) {
            node.iter_mut().for_each(|next| *next = renamed[*next as usize]);
            names.push(*numbers.entry(node).or_insert_with_key(|node| {
                layer.push(node.clone());
                layer.len() as u32
            }));
        }
        renamed = names;
    }
    Some(layers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_with_one_future_share_a_node_and_dead_ends_have_none() {
        // Three cells from 1 to 4 add up to 10. The state is the whole filling so far.
        let step = |place, (filling, sum): (u32, u8), value: Value| {
            Some((10 * filling + u32::from(value.number()), sum + value.number()))
                .filter(|next| place < 2 || next.1 == 10)
        };
        let widths = |offered: usize, most| {
            layers(4, &[Values::up_to(offered); 3], (0, 0), most, step)
                .map(|all| Vec::from_iter(all.iter().map(Vec::len)))
        };
        assert_eq!(
            [widths(4, 99), widths(3, 99), widths(4, 9)],
            [Some(vec![1, 3, 3]), Some(vec![0; 3]), None]
        );
    }
}
