//! One representative of each class of equivalent grids, for boxes that are too large for the minlex search.
//!
//! The method is individualisation and refinement, with pruning by automorphisms. Rows, columns and values
//! are vertices, and each given joins three of them. Their colours depend only on what equivalent grids
//! have in common, and once all differ they put the grid in order. Where some tie, each is singled out in
//! turn, and the least of the resulting grids wins. That grid is an image of the original whatever the
//! colours are, so grids that are not equivalent never get the same one.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::puzzle::{BoxSize, Grid, Value};

/// A colour for each vertex. The rows come first, then the columns, then the values.
type Colours = Vec<u64>;

/// Gives a grid that is equivalent to `grid`, and is the same for all of its equivalents.
pub(super) fn representative(grid: &Grid, boxes: BoxSize) -> Grid {
    let sides = if boxes.height() == boxes.width() { &[false, true][..] } else { &[false] };
    let least = sides.iter().filter_map(|&is_transposed| {
        let mut search = Search::new(Graph::new(grid, boxes, is_transposed));
        search.descend(&search.graph.refined(search.graph.first_colours()));
        search.least
    });
    least.min().unwrap_or_default().into_iter().map(Value::new).collect()
}

/// Scrambles a word, so that sums of the results stand for multisets. It is the finaliser of SplitMix64.
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

fn multiset(colours: impl IntoIterator<Item = u64>) -> u64 {
    colours.into_iter().map(mix).fold(0, u64::wrapping_add)
}

struct Graph {
    size: usize,
    /// The number of vertices in a band, in a stack, and in the one group that the values form.
    groups: [usize; 3],
    /// Each given is the vertices of its row, its column and its value.
    givens: Vec<[usize; 3]>,
    /// The vertices that are part of a given. The order of the others does not show in the grid.
    used: Vec<usize>,
}

impl Graph {
    fn new(grid: &Grid, boxes: BoxSize, is_transposed: bool) -> Graph {
        let size = boxes.size();
        let given = |(cell, content): (usize, &Option<Value>)| {
            let (row, column) = (cell / size, cell % size);
            let (row, column) = if is_transposed { (column, row) } else { (row, column) };
            Some([row, size + column, 2 * size + content.as_ref()?.index()])
        };
        let givens = grid.contents().iter().enumerate().filter_map(given).collect_vec();
        let mut is_used = vec![false; 3 * size];
        givens.iter().flatten().for_each(|&vertex| is_used[vertex] = true);
        let used = is_used.into_iter().positions(|is_used| is_used).collect();
        Graph { size, groups: [boxes.height(), boxes.width(), size], givens, used }
    }

    fn first_colours(&self) -> Colours {
        let by_kind = || (0..3 * self.size).map(|vertex| mix((vertex / self.size) as u64)).collect();
        self.cycle_colours().unwrap_or_else(by_kind)
    }

    /// In a Latin square, all rows look alike to refinement. But any two differ by a permutation, and the
    /// lengths of its cycles tell most rows apart; likewise for columns and values. Other grids give `None`.
    fn cycle_colours(&self) -> Option<Colours> {
        let size = self.size;
        if self.givens.len() < size * size {
            return None;
        }
        let mut colours = Vec::new();
        for kind in 0..3 {
            let [mut forth, mut back] = [(); 2].map(|()| vec![usize::MAX; size * size]);
            for given in &self.givens {
                let [own, from, to] = [0, 1, 2].map(|step| given[(kind + step) % 3] % size);
                (forth[own * size + from], back[own * size + to]) = (to, from);
            }
            if forth.contains(&usize::MAX) || back.contains(&usize::MAX) {
                return None;
            }
            let mut sums = vec![mix(kind as u64); size];
            for (one, other) in (0..size).flat_map(|one| (0..one).map(move |other| (one, other))) {
                let mut seen = 0_u32;
                let lengths = (0..size).map(|mut at| {
                    let before = seen;
                    while seen >> at & 1 == 0 {
                        seen |= 1 << at;
                        at = back[other * size + forth[one * size + at]];
                    }
                    u64::from((seen ^ before).count_ones())
                });
                let are_together = one / self.groups[kind] == other / self.groups[kind];
                let pair = mix(multiset(lengths) ^ u64::from(are_together));
                (sums[one], sums[other]) = (sums[one].wrapping_add(pair), sums[other].wrapping_add(pair));
            }
            colours.extend(sums);
        }
        Some(colours)
    }

    /// Adds to each colour those of the vertex's givens and of its group, until that tells no more apart.
    fn refined(&self, mut colours: Colours) -> Colours {
        let mut known = 0;
        loop {
            let mut next = Vec::with_capacity(colours.len());
            for (of_a_kind, length) in colours.chunks(self.size).zip(self.groups) {
                for group in of_a_kind.chunks(length) {
                    let whole = multiset(group.iter().copied());
                    next.extend(group.iter().map(|&own| mix(own ^ whole.rotate_left(32))));
                }
            }
            for &[row, column, value] in &self.givens {
                let given =
                    mix(colours[row] ^ colours[column].rotate_left(21) ^ colours[value].rotate_left(42));
                for vertex in [row, column, value] {
                    next[vertex] = next[vertex].wrapping_add(given);
                }
            }
            let distinct = next.iter().sorted_unstable().dedup().count();
            if distinct <= known || distinct == next.len() {
                return next;
            }
            (colours, known) = (next, distinct);
        }
    }

    /// Gives the used vertices of one colour that several have, if there is one. The kinds take turns, since
    /// singling out only rows would tell nothing in a full grid.
    fn tie(&self, colours: &Colours, depth: usize) -> Option<Vec<usize>> {
        let sorted = self.used.iter().copied().sorted_by_key(|&vertex| colours[vertex]).collect_vec();
        let ties = sorted.chunk_by(|&a, &b| colours[a] == colours[b]).filter(|tie| tie.len() > 1);
        ties.max_by_key(|tie| (tie[0] / self.size == depth % 3, tie.len())).map(<[usize]>::to_vec)
    }

    /// Lists the vertices by their colours, with each band and each stack together.
    fn order(&self, colours: &Colours) -> Vec<usize> {
        let key = |&vertex: &usize| {
            let length = self.groups[vertex / self.size];
            let first = vertex - vertex % length;
            (vertex / self.size, multiset(colours[first..][..length].iter().copied()), first, colours[vertex])
        };
        (0..colours.len()).sorted_by_cached_key(key).collect()
    }

    /// Gives the number in each cell of the grid that has its vertices in this order.
    fn image(&self, order: &[usize]) -> Vec<u8> {
        let (mut places, mut image) = (vec![0; order.len()], vec![0; self.size * self.size]);
        order.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = place % self.size);
        for &[row, column, value] in &self.givens {
            image[places[row] * self.size + places[column]] = places[value] as u8 + 1;
        }
        image
    }
}

/// An end of the search, at which all used vertices differ in colour.
struct Leaf {
    path: Vec<usize>,
    order: Vec<usize>,
}

struct Search {
    graph: Graph,
    /// The vertices that are singled out at present.
    path: Vec<usize>,
    /// The leaves so far, by a hash of their grids and their colours.
    leaves: FxHashMap<u128, Leaf>,
    /// Each gives for every vertex the one to which it is moved.
    automorphisms: Vec<Vec<usize>>,
    least: Option<Vec<u8>>,
}

impl Search {
    fn new(graph: Graph) -> Search {
        Search {
            graph,
            path: Vec::new(),
            leaves: FxHashMap::default(),
            automorphisms: Vec::new(),
            least: None,
        }
    }

    /// Returns the depth to go back to, if all that lies between has turned out to repeat an earlier branch.
    fn descend(&mut self, colours: &Colours) -> Option<usize> {
        let depth = self.path.len();
        let Some(tie) = self.graph.tie(colours, depth) else { return self.visit_leaf(colours) };
        let branches = tie.into_iter().map(|vertex| {
            let mut colours = colours.clone();
            colours[vertex] = mix(colours[vertex]);
            (vertex, self.graph.refined(colours))
        });
        // Equivalent grids agree on which branches have the least colours, so the others need no visit.
        let branches = branches.min_set_by_key(|(_, colours)| multiset(colours.iter().copied()));
        let mut done = Vec::new();
        for (vertex, colours) in branches {
            if self.orbit(vertex).iter().any(|other| done.contains(other)) {
                continue;
            }
            self.path.push(vertex);
            let back_to = self.descend(&colours);
            self.path.pop();
            if back_to.is_some_and(|back_to| back_to < depth) {
                return back_to;
            }
            done.push(vertex);
        }
        None
    }

    /// Lists where the known automorphisms that keep the path in place can take `vertex`.
    fn orbit(&self, vertex: usize) -> Vec<usize> {
        let keeps_path = |moved: &&Vec<usize>| self.path.iter().all(|&fixed| moved[fixed] == fixed);
        let automorphisms = self.automorphisms.iter().filter(keeps_path).collect_vec();
        let (mut orbit, mut next) = (vec![vertex], 0);
        while let Some(&member) = orbit.get(next) {
            for moved in &automorphisms {
                if !orbit.contains(&moved[member]) {
                    orbit.push(moved[member]);
                }
            }
            next += 1;
        }
        orbit
    }

    fn visit_leaf(&mut self, colours: &Colours) -> Option<usize> {
        let order = self.graph.order(colours);
        let image = self.graph.image(&order);
        match self.leaves.entry(xxh3_128_with_seed(&image, multiset(colours.iter().copied()))) {
            Entry::Vacant(place) => {
                place.insert(Leaf { path: self.path.clone(), order });
                if self.least.as_ref().is_none_or(|least| image < *least) {
                    self.least = Some(image);
                }
                None
            }
            Entry::Occupied(earlier) => {
                let (earlier, mut moved) = (earlier.get(), vec![0; order.len()]);
                earlier.order.iter().zip(order).for_each(|(&from, to)| moved[from] = to);
                let repeats = earlier.path.iter().map(|&vertex| moved[vertex]).eq(self.path.iter().copied());
                self.automorphisms.push(moved);
                let fork = earlier.path.iter().zip(&self.path).position(|(then, now)| then != now);
                fork.filter(|_| repeats)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::puzzle::Puzzle;
    use crate::symmetry::Canonical;
    use crate::testing::*;

    fn of(puzzle: &Puzzle) -> Grid {
        representative(puzzle.givens(), puzzle.shape().boxes().unwrap())
    }

    /// Gives random grids of every density, and those with many automorphisms.
    fn grids(boxes: &str) -> Vec<Puzzle> {
        let (rng, blank) = (&mut seeded(1), empty(boxes));
        let boxes_size = blank.shape().boxes().unwrap();
        let (size, height, width) = (boxes_size.size(), boxes_size.height(), boxes_size.width());
        let drawn = |number: &mut dyn FnMut(usize, usize) -> usize| {
            blank.with_givens(
                (0..size * size).map(|at| Value::new(number(at / size, at % size) as u8)).collect(),
            )
        };
        let cyclic = |row: usize, column: usize| (row % height * width + row / height + column) % size + 1;
        let product = |row: usize, column: usize| {
            (row + column / width) % height * width + (row / height + column) % width + 1
        };
        let mut grids = vec![
            drawn(&mut |row, column| cyclic(row, column)),
            drawn(&mut |row, column| product(row, column)),
            drawn(&mut |row, column| if row + column == 0 { 0 } else { product(row, column) }),
            drawn(&mut |row, column| if (row + column) % 2 == 0 { 0 } else { cyclic(row, column) }),
            drawn(&mut |row, column| if row < height { cyclic(row, column) } else { 0 }),
            drawn(&mut |row, column| if row == column { row + 1 } else { 0 }),
            drawn(&mut |row, _| usize::from(row < 2)),
            drawn(&mut |_, _| rng.random_range(0..3)),
        ];
        grids.extend(
            [0.0, 0.01, 0.05, 0.1, 0.4, 0.99, 1.0, 1.0].map(|share| random_puzzle(rng, boxes, share)),
        );
        grids
    }

    #[test]
    fn equivalent_grids_have_one_representative() {
        let rng = &mut seeded(2);
        for boxes in ["2x2", "2x3", "3x3", "2x5", "4x3", "4x4", "2x12", "5x5"] {
            for puzzle in grids(boxes) {
                assert_eq!(of(&puzzle), of(&shuffled(rng, &puzzle)), "{boxes} {}", puzzle.givens());
            }
        }
    }

    #[test]
    fn the_representative_has_the_minlex_form_of_its_grid() {
        let form = |puzzle: &Puzzle| Canonical::of(puzzle).unwrap().form;
        for puzzle in ["2x2", "2x3", "4x2", "3x3"].into_iter().flat_map(grids) {
            assert_eq!(form(&puzzle.with_givens(of(&puzzle))), form(&puzzle));
        }
    }

    #[test]
    fn the_6x6_grids_fall_into_no_more_classes_than_their_minlex_forms() {
        let rng = &mut seeded(3);
        let both = (0..300).map(|_| random_puzzle(rng, "2x3", 1.0));
        let both = both.map(|full| (Canonical::of(&full).unwrap().form, of(&full))).unique().collect_vec();
        assert!(both.iter().map(|(form, _)| form).all_unique());
        assert!(both.len() > 5, "{}", both.len());
    }
}
