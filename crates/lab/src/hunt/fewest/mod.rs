//! Every puzzle that has one solution grid and a number of givens.

pub mod command;
mod hitting;

use std::collections::VecDeque;
use std::ops::ControlFlow;

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;
use unica_jobs::count::Solver;
use unica_model::puzzle::{BoxSize, Clock, Grid, Puzzle, Shape, Stop};

use self::hitting::{Node, Outcome, Search, children};
use super::cells::{Cells, filled, members, set_of};
use super::request::class_of;
use super::tester::Tester;
use super::unavoidable::Lister;

/// More or larger sets save fewer nodes than they cost in each.
const ENOUGH_SETS: usize = 800;
const LARGEST_SET: usize = 14;
const PROBES: u32 = 1000;
/// The search is cut into about so many tasks, for the threads and for the progress.
const TASKS: usize = 4096;
/// A task's puzzles are sorted in memory.
const MOST_PUZZLES_OF_A_TASK: usize = 10_000_000;

pub struct Fewest<'a> {
    tester: Tester,
    solution: &'a Grid,
    sets: Vec<Cells>,
}

impl<'a> Fewest<'a> {
    pub fn new(board: &Puzzle, solution: &'a Grid, clock: &Clock) -> Result<Fewest<'a>, Stop> {
        let mut lister = Lister::new(board.shape(), solution);
        while lister.sets.len() < ENOUGH_SETS && lister.size < LARGEST_SET {
            lister.grow(clock)?;
        }
        Ok(Fewest { tester: Tester::new(board, clock), solution, sets: lister.sets })
    }

    fn search(&self) -> Search<'_> {
        Search::new(&self.tester, self.solution)
    }

    fn root(&self, givens: usize) -> Node {
        Node { givens: 0, live: filled(self.solution), left: givens }
    }

    /// Estimates the nodes and the puzzles together.
    pub fn size(&self, givens: usize) -> Result<f64, Stop> {
        let (mut search, mut rng) = (self.search(), ChaCha8Rng::seed_from_u64(0));
        let Some(root) = search.start(&self.sets, self.root(givens)) else { return Ok(0.0) };
        (0..PROBES).map(|_| Ok(search.probe(root, &mut rng)? / f64::from(PROBES))).sum()
    }

    /// Cuts the search into nodes that have no puzzle in common.
    pub fn tasks(&self, givens: usize) -> Result<Vec<Node>, Stop> {
        let (mut search, mut open, mut ends) =
            (self.search(), VecDeque::from([self.root(givens)]), Vec::new());
        while open.len() + ends.len() < TASKS
            && let Some(node) = open.pop_front()
        {
            let Some(node) = search.start(&self.sets, node) else { continue };
            match search.outcome(1, node)? {
                Outcome::Branch(cells) => open.extend(children(node, &cells)),
                Outcome::Unique => ends.push(node),
            }
        }
        Ok(ends.into_iter().chain(open).collect())
    }

    /// Lists the givens of a task's puzzles, and says why if those are not all.
    pub fn puzzles(&self, task: Node) -> (Vec<Cells>, Option<Stop>) {
        let mut found = Vec::new();
        let ended = self.explore(task, |Node { givens, live, left }| {
            for rest in members(live).combinations(left) {
                if found.len() == MOST_PUZZLES_OF_A_TASK {
                    return Err(Stop::NodeLimit);
                }
                found.push(givens | set_of(rest));
            }
            Ok(())
        });
        found.sort_unstable();
        (found, ended.err())
    }

    fn explore(&self, task: Node, mut visit: impl FnMut(Node) -> Result<(), Stop>) -> Result<(), Stop> {
        self.tester.clock.check()?;
        let mut search = self.search();
        search.start(&self.sets, task).map_or(Ok(()), |root| search.explore(1, root, &mut visit))
    }
}

/// Finds the fewest givens of any unique puzzle with these boxes, by searching one grid of each class in full.
pub fn fewest_givens(boxes: BoxSize, clock: &Clock) -> Result<usize, Stop> {
    let shape = Shape::with_boxes(boxes);
    let (empty, mut first_row) = (Puzzle::empty(&shape), Grid::empty(&shape));
    // Relabelling brings the first row of any grid into order.
    shape.cells().zip(shape.values().iter()).for_each(|(cell, value)| first_row[cell] = Some(value));
    let (mut classes, mut grids) = (FxHashSet::default(), Vec::new());
    let listed =
        Solver::default().with_budget(clock.remainder()).enumerate(&empty.with_givens(first_row), |grid| {
            if classes.insert(class_of(&empty.with_givens(grid.clone()))) {
                grids.push(grid.clone());
            }
            ControlFlow::Continue(())
        });
    listed.stopped.map_or(Ok(()), Err)?;
    let searches: Vec<Fewest> = grids.iter().map(|grid| Fewest::new(&empty, grid, clock)).try_collect()?;
    for givens in 0..shape.cell_count() {
        for search in &searches {
            match search.puzzles(search.root(givens)) {
                (found, _) if !found.is_empty() => return Ok(givens),
                (_, Some(stop)) => return Err(stop),
                _ => {}
            }
        }
    }
    Ok(shape.cell_count())
}
