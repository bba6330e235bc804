//! Seeded generators and a plain reference solver, shared by the tests. None uses an engine.

pub mod variants;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::puzzle::{Cell, Grid, Puzzle, Shape, Value};

pub const NORVIG_IMPOSSIBLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
pub const EASTER_MONSTER: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
/// This puzzle has 1,905 solutions.
pub const SKY_ONE: &str = "5.6.2.9.3..8...5...........6..285..9...9.3...8..761..4...........4...3..2.1.5.6.7";

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

pub fn empty(boxes: &str) -> Puzzle {
    Puzzle::empty(&Shape::with_boxes(boxes.parse().unwrap()))
}

/// A puzzle with at least one solution, in which each cell is given with probability `density`.
pub fn random_puzzle(rng: &mut ChaCha8Rng, boxes: &str, density: f64) -> Puzzle {
    let shape = empty(boxes).shape().clone();
    let (size, height, width) =
        (shape.size(), shape.boxes().unwrap().height(), shape.boxes().unwrap().width());
    let pattern = |cell| {
        let (row, column) = shape.position(cell);
        Value::new(((row % height * width + row / height + column) % size + 1) as u8)
    };
    let mut full: Grid = shape.cells().map(pattern).collect();
    for _ in 0..4 * size {
        swap_along_a_chain(rng, &shape, &mut full);
    }
    let givens = full.contents().iter().map(|value| value.filter(|_| rng.random_bool(density))).collect();
    shuffled(rng, &Puzzle::new(shape, givens).unwrap())
}

/// Exchanges two values in a set of cells that is closed under "is a peer", which keeps a grid valid.
fn swap_along_a_chain(rng: &mut ChaCha8Rng, shape: &Shape, grid: &mut Grid) {
    let start = random_cell(rng, shape);
    let pair = [grid[start], grid[*shape.peers(start).choose(rng).unwrap()]];
    let (mut chain, mut next) = (vec![start], 0);
    while let Some(&cell) = chain.get(next) {
        for &peer in shape.peers(cell) {
            if pair.contains(&grid[peer]) && !chain.contains(&peer) {
                chain.push(peer);
            }
        }
        next += 1;
    }
    for cell in chain {
        grid[cell] = pair[usize::from(grid[cell] == pair[0])];
    }
}

pub fn random_cell(rng: &mut ChaCha8Rng, shape: &Shape) -> Cell {
    Cell::at(rng.random_range(0..shape.cell_count()))
}

/// Puzzles of every status: some as generated, some with a cell overwritten, some with a value
/// added that clashes with nothing, and some with cells limited to a few candidates.
pub fn assorted(seed: u64, boxes: &str, densities: std::ops::Range<f64>, count: usize) -> Vec<Puzzle> {
    let rng = &mut seeded(seed);
    let one = |index| {
        let density = rng.random_range(densities.clone());
        let sound = random_puzzle(rng, boxes, density);
        let (shape, mut givens) = (sound.shape().clone(), sound.givens().clone());
        let values: Vec<Value> = shape.values().iter().collect();
        let cell = random_cell(rng, &shape);
        let unseen: Vec<Value> = shape
            .values()
            .iter()
            .filter(|&value| shape.peers(cell).iter().all(|&peer| givens[peer] != Some(value)))
            .collect();
        match index % 8 {
            0 => givens[cell] = values.choose(rng).copied(),
            1..=3 => givens[cell] = unseen.choose(rng).copied(),
            _ => {}
        }
        let mut puzzle = Puzzle::new(shape.clone(), givens).unwrap();
        for _ in 0..if index % 8 == 4 { 3 } else { 0 } {
            puzzle
                .restrict(random_cell(rng, &shape), values.iter().copied().filter(|_| rng.random_bool(0.7)));
        }
        puzzle
    };
    (0..count).map(one).collect()
}

pub fn shuffled(rng: &mut ChaCha8Rng, puzzle: &Puzzle) -> Puzzle {
    crate::symmetry::Transformation::random(puzzle.shape(), rng).of_puzzle(puzzle)
}

/// Finds up to `limit` solutions, by backtracking that is too plain to be wrong.
pub fn reference_solutions(puzzle: &Puzzle, limit: usize) -> Vec<Grid> {
    fn extend(puzzle: &Puzzle, grid: &mut Grid, limit: usize, found: &mut Vec<Grid>) {
        let options = |cell| {
            let seen = puzzle.shape().peers(cell).iter().filter_map(|&peer| grid[peer]);
            (cell, puzzle.candidates(cell) - seen.collect())
        };
        let open = puzzle.shape().cells().filter(|&cell| grid[cell].is_none());
        let Some((cell, values)) = open.map(options).min_by_key(|(_, values)| values.len()) else {
            return found.push(grid.clone());
        };
        for value in values.iter() {
            if found.len() < limit {
                grid[cell] = Some(value);
                extend(puzzle, grid, limit, found);
                grid[cell] = None;
            }
        }
    }
    let mut found = Vec::new();
    extend(puzzle, &mut Grid::empty(puzzle.shape()), limit, &mut found);
    found
}
