//! The puzzles of one solution grid with a number of givens, as hitting sets of its unavoidable sets. The method is
//! that of McGuire, Tugemann and Civario ("There is no 16-Clue Sudoku"), with another bound.
//!
//! A node branches on the cells of its smallest set that has no given yet. A cell that has been tried is *dead* for the
//! later branches, so each puzzle is reached once. Sets that are disjoint need a given each, which bounds the search.
//! Where all known sets are hit, a solver either shows the puzzle unique or gives a further set.

use rand::{Rng, RngExt};
use unica_model::puzzle::{Cell, Grid, Stop};

use crate::hunt::cells::{Cells, binomial, filled, members, only, set_of, without};
use crate::hunt::tester::Tester;

/// The clock is read once in this many nodes.
const NODES_BETWEEN_CHECKS: u64 = 1 << 10;
/// A further set is the smallest that so many solutions give.
const SOLUTIONS_COMPARED: usize = 8;
/// The cells of a branch are ordered by how many of the smallest sets they hit.
const SETS_WEIGHED: usize = 48;
/// A node with this many sets learns no more from the nodes below it.
const MOST_SETS: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub givens: Cells,
    /// The cells that may still become givens.
    pub live: Cells,
    /// The number of givens that are still to be chosen.
    pub left: usize,
}

pub enum Outcome {
    /// The node has a child for each of these cells.
    Branch(Vec<Cell>),
    /// The givens are unique already, so any choice of the rest makes a puzzle.
    Unique,
}

pub struct Search<'a> {
    tester: &'a Tester,
    solution: &'a Grid,
    /// For each depth on the way to the present node, the live cells of the sets that are not hit, the smallest first.
    levels: Vec<Vec<Cells>>,
    unsorted: Vec<(u8, Cells)>,
    nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(tester: &'a Tester, solution: &'a Grid) -> Search<'a> {
        let levels = vec![Vec::new(); solution.filled() + 2];
        Search { tester, solution, levels, unsorted: Vec::new(), nodes: 0 }
    }

    /// Makes `node` the root, at depth 1. Returns `None` if it has no puzzle.
    pub fn start(&mut self, sets: &[Cells], node: Node) -> Option<Node> {
        self.levels[0] = sets.to_vec();
        self.narrow(0, node.givens, node)
    }

    /// Shows `visit` the nodes below this one whose givens are unique.
    pub fn explore(
        &mut self,
        depth: usize,
        node: Node,
        visit: &mut impl FnMut(Node) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Outcome::Branch(cells) = self.outcome(depth, node)? else { return visit(node) };
        for child in children(node, &cells) {
            if let Some(child) = self.narrow(depth, child.givens ^ node.givens, child) {
                self.explore(depth + 1, child, visit)?;
            }
        }
        Ok(())
    }

    /// Estimates the nodes and the puzzles below the root together, by one of Knuth's random walks.
    pub fn probe(&mut self, root: Node, rng: &mut impl Rng) -> Result<f64, Stop> {
        let (mut node, mut width, mut total) = (root, 1.0, 1.0);
        for depth in 1.. {
            let Outcome::Branch(cells) = self.outcome(depth, node)? else {
                return Ok(total + width * binomial(node.live.count_ones() as usize, node.left));
            };
            let mut viable = Vec::from_iter(children(node, &cells));
            viable.retain(|&child| self.narrow(depth, child.givens ^ node.givens, child).is_some());
            if viable.is_empty() {
                break;
            }
            width *= viable.len() as f64;
            total += width;
            let child = viable[rng.random_range(0..viable.len() as u32) as usize];
            node = self.narrow(depth, child.givens ^ node.givens, child).expect("the child is viable");
        }
        Ok(total)
    }

    pub fn outcome(&mut self, depth: usize, node: Node) -> Result<Outcome, Stop> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.tester.clock.check()?;
        }
        if self.levels[depth].is_empty() && !self.learn(depth, node)? {
            return Ok(Outcome::Unique);
        }
        let sets = &self.levels[depth];
        let mut cells = Vec::from_iter(members(if node.left > 0 { sets[0] & node.live } else { 0 }));
        // The cells that hit most go first, since they are then dead for all the other branches.
        let hits =
            |&cell: &Cell| sets.iter().take(SETS_WEIGHED).filter(|&&set| set & only(cell) != 0).count();
        cells.sort_by_cached_key(|cell| std::cmp::Reverse(hits(cell)));
        Ok(Outcome::Branch(cells))
    }

    /// Adds a set that the givens miss to this node and those above it. Returns false if there is none.
    fn learn(&mut self, depth: usize, node: Node) -> Result<bool, Stop> {
        let givens = without(self.solution, filled(self.solution) & !node.givens);
        let solutions = self.tester.solutions(&givens, SOLUTIONS_COMPARED)?;
        let sets = solutions.iter().map(|other| set_of(other.differences(self.solution)));
        let Some(set) = sets.filter(|&set| set != 0).min_by_key(|set| (set & node.live).count_ones()) else {
            return Ok(false);
        };
        for sets in self.levels[1..=depth].iter_mut().filter(|sets| sets.len() < MOST_SETS) {
            sets.push(set);
        }
        Ok(true)
    }

    /// Fills the next level with the sets that `added` misses. Returns `None` if the givens that are left cannot hit them.
    fn narrow(&mut self, depth: usize, added: Cells, mut node: Node) -> Option<Node> {
        let (above, below) = self.levels.split_at_mut(depth + 1);
        let (sets, next) = (&above[depth], &mut below[0]);
        node.live = usable_cells(sets, added, node)?;

        let mut starts = [0; Cells::BITS as usize + 2];
        self.unsorted.clear();
        for set in sets.iter().filter(|&set| set & added == 0).map(|set| set & node.live) {
            let size = set.count_ones() as u8;
            starts[usize::from(size) + 1] += 1;
            self.unsorted.push((size, set));
        }
        for size in 1..starts.len() {
            starts[size] += starts[size - 1];
        }
        next.resize(self.unsorted.len(), 0);
        for &(size, set) in &self.unsorted {
            next[starts[usize::from(size)]] = set;
            starts[usize::from(size)] += 1;
        }
        Some(node)
    }
}

pub fn children(node: Node, cells: &[Cell]) -> impl Iterator<Item = Node> {
    cells.iter().scan(node.live, move |live, &cell| {
        *live &= !only(cell);
        Some(Node { givens: node.givens | only(cell), live: *live, left: node.left - 1 })
    })
}

/// Packs disjoint sets greedily. If they are as many as the givens that are left, each has exactly one of those and no
/// other cell has any. A set that meets only one of them then confines that one's given.
fn usable_cells(sets: &[Cells], added: Cells, Node { live, left, .. }: Node) -> Option<Cells> {
    let (mut packing, mut taken) = (Vec::with_capacity(left), added);
    for &set in sets {
        if set & taken == 0 {
            if packing.len() == left || set & live == 0 {
                return None;
            }
            packing.push(set & live);
            taken |= set & live;
        }
    }
    if packing.len() < left {
        return Some(live);
    }
    let (mut usable, mut owners) = (taken & !added, [0; Cells::BITS as usize]);
    for (owner, &set) in (0_u8..).zip(&packing) {
        members(set).for_each(|cell| owners[cell.index()] = owner);
    }
    loop {
        let before = usable;
        for set in sets.iter().filter(|&set| set & added == 0) {
            let cells = set & usable;
            let member = packing[usize::from(owners[members(cells).next()?.index()])];
            if cells & !member == 0 {
                usable &= cells | !member;
            }
        }
        if usable == before {
            return Some(usable);
        }
    }
}
