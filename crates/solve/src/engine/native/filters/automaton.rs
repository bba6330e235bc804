//! An automaton as a layered graph, in which nodes that have the same future are one and dead ends are left out.
//!
//! A pass forwards and a pass backwards find the edges that lie on a path (Pesant, "A regular language membership
//! constraint for finite sequences of variables", 2004).

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use unica_model::puzzle::{Automaton, Cell, Values};

use super::Store;
use super::family::{self, Family};
use super::sight::{Onlookers, Sight};

/// Marks a node that no path has reached. Intersecting it with a set of values gives that set.
const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    values: Values,
}

pub(in crate::engine::native) struct Paths {
    pub cells: Vec<Cell>,
    pub reads_each_cell_once: bool,
    /// The edges of each cell. Node 0 is the end, and the last node is the start.
    layers: Vec<Vec<Edge>>,
    nodes: usize,
    /// Whether the cells differ, and are few enough values for each node to keep the sets that lead to it.
    keeps_sets: bool,
    onlookers: Onlookers,
}

impl Paths {
    pub fn new(sight: &Sight, cells: &[Cell], automaton: &Automaton) -> Paths {
        let (mut layers, mut nodes, mut later) = (vec![Vec::new(); cells.len()], 1, vec![Some(0)]);
        let mut known: FxHashMap<SmallVec<[(u32, Values); 9]>, u32> = FxHashMap::default();
        for (place, edges) in layers.iter_mut().enumerate().rev() {
            known.clear();
            let node = |state: usize| {
                let mut targets: SmallVec<[(u32, Values); 9]> = SmallVec::new();
                for value in sight.shape.values().iter() {
                    let Some(to) = automaton.step(place, state, value).and_then(|next| later[next]) else {
                        continue;
                    };
                    match targets.iter_mut().find(|(known, _)| *known == to) {
                        Some((_, values)) => *values |= Values::only(value),
                        None => targets.push((to, Values::only(value))),
                    }
                }
                (!targets.is_empty()).then(|| {
                    *known.entry(targets).or_insert_with_key(|targets| {
                        edges.extend(targets.iter().map(|&(to, values)| Edge { from: nodes, to, values }));
                        nodes += 1;
                        nodes - 1
                    })
                })
            };
            later = (0..automaton.states(place)).map(node).collect();
        }
        Paths {
            cells: cells.to_vec(),
            reads_each_cell_once: cells.iter().all_unique(),
            layers,
            nodes: nodes as usize,
            keeps_sets: sight.shape.size() <= family::SIZE && cells.len() > 2 && sight.all_differ(cells),
            onlookers: Onlookers::new(sight, cells),
        }
    }

    pub fn cost(&self) -> usize {
        self.layers.iter().map(Vec::len).sum::<usize>() / if self.keeps_sets { 4 } else { 16 }
    }

    /// Follows only the paths that repeat no value.
    fn apply_by_sets(&self, store: &mut impl Store) -> Option<()> {
        // A node gets a place in `sets` when it is reached. The first entry is for those that are not.
        let mut places: SmallVec<[u32; 256]> = smallvec![0; self.nodes];
        let mut sets: Vec<Family> = Vec::with_capacity(self.nodes + 1);
        let mut open: SmallVec<[Edge; 256]> = SmallVec::new();
        let mut starts: SmallVec<[usize; family::SIZE]> = SmallVec::new();
        sets.extend([Family::EMPTY, Family::only(Values::NONE)]);
        places[self.layers[0].first()?.from as usize] = 1;
        for (&cell, edges) in self.cells.iter().zip(&self.layers) {
            starts.push(open.len());
            for edge in edges {
                let (from, values) = (places[edge.from as usize], edge.values & store.of(cell));
                if from == 0 || values.is_empty() {
                    continue;
                }
                let (more, to) = (sets[from as usize].extended(values), &mut places[edge.to as usize]);
                if more.is_empty() {
                    continue;
                } else if *to == 0 {
                    *to = sets.len() as u32;
                    sets.push(more);
                } else {
                    sets[*to as usize] = sets[*to as usize].or(&more);
                }
                open.push(Edge { from, to: *to, values });
            }
        }
        let (end, mut wanted) =
            (Some(places[0] as usize).filter(|&end| end != 0)?, vec![Family::EMPTY; sets.len()]);
        wanted[end] = sets[end];
        let mut fixed = Values::NONE;
        for (&cell, &start) in self.cells.iter().zip(&starts).rev() {
            let mut kept = Values::NONE;
            for Edge { from, to, values } in open.drain(start..) {
                let (earlier, used) = wanted[to as usize].retraced(&sets[from as usize], values);
                wanted[from as usize] = wanted[from as usize].or(&earlier);
                kept |= used;
            }
            store.keep(cell, kept)?;
            fixed |= if kept.has_several() { Values::NONE } else { kept };
        }
        self.onlookers.exclude(&self.cells, sets[end].common() - fixed, store)
    }

    pub fn apply(&self, store: &mut impl Store) -> Option<()> {
        if self.keeps_sets {
            return self.apply_by_sets(store);
        }
        // For each node, the values that every path to it has used.
        let mut used: SmallVec<[u32; 256]> = smallvec![UNREACHED; self.nodes];
        let mut open: SmallVec<[Edge; 256]> = SmallVec::new();
        let mut starts: SmallVec<[usize; 32]> = SmallVec::new();
        let mut fixed = Values::NONE;
        used[self.layers[0].first()?.from as usize] = 0;
        for (&cell, edges) in self.cells.iter().zip(&self.layers) {
            let candidates = store.of(cell);
            fixed |= if candidates.has_several() { Values::NONE } else { candidates };
            starts.push(open.len());
            for edge in edges {
                let (before, values) = (used[edge.from as usize], edge.values & candidates);
                if before != UNREACHED && !values.is_empty() {
                    used[edge.to as usize] &= before | if values.has_several() { 0 } else { values.bits() };
                    open.push(Edge { values, ..*edge });
                }
            }
        }
        let required = Some(used[0]).filter(|&used| used != UNREACHED)?;

        // A node is now marked again if it leads to the end.
        used[0] = UNREACHED;
        for (&cell, &start) in self.cells.iter().zip(&starts).rev() {
            let mut kept = Values::NONE;
            for edge in open.drain(start..) {
                if used[edge.to as usize] == UNREACHED {
                    used[edge.from as usize] = UNREACHED;
                    kept |= edge.values;
                }
            }
            store.keep(cell, kept)?;
        }
        self.onlookers.exclude(&self.cells, Values::from_bits(required) - fixed, store)
    }
}
