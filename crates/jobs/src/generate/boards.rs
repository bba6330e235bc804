//! The parts of a puzzle that are drawn anew for each: jigsaw regions and killer cages.

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};
use unica_model::puzzle::rule::CAGE;
use unica_model::puzzle::{Cell, Grid, PerCell, Plan, Puzzle, Regions, Rule, Shape, Value};

const SWAPS_FOR_EACH_CELL: usize = 40;

fn neighbours(shape: &Shape, cell: Cell) -> impl Iterator<Item = Cell> {
    [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| shape.step(cell, step))
}

/// Gives the board with connected regions of random outline in place of its boxes. If there is a `grid`, it
/// solves the new board as it did the old. Returns `None` in the rare case that the regions come out as boxes.
pub(super) fn with_jigsaw(board: &Puzzle, grid: Option<&Grid>, rng: &mut impl Rng) -> Option<Puzzle> {
    let (shape, size) = (board.shape(), board.shape().size());
    let first_region = |cell| {
        let position = shape.position(cell);
        shape.plan().box_size().map_or(position.0, |boxes| boxes.number_at(position))
    };
    let mut regions = PerCell::new(shape, first_region);
    for _ in 0..SWAPS_FOR_EACH_CELL * shape.cell_count() {
        let leaving = Cell::at(rng.random_range(0..shape.cell_count()));
        let (own, other) = (regions[leaving], regions[neighbours(shape, leaving).choose(rng)?]);
        let can_come = |&cell: &Cell| {
            regions[cell] == other
                && grid.is_none_or(|grid| grid[cell] == grid[leaving])
                && neighbours(shape, cell).any(|next| regions[next] == own)
        };
        if let Some(coming) = shape.cells().filter(|_| own != other).filter(can_come).choose(rng) {
            regions.swap(leaving.index(), coming.index());
            if [leaving, coming].into_iter().any(|cell| reach(shape, &regions, cell) < size) {
                regions.swap(leaving.index(), coming.index());
            }
        }
    }
    let regions =
        Regions::labelled(size, &regions).ok().filter(|regions| matches!(regions, Regions::Jigsaw(_)))?;
    let blank = Puzzle::empty(&Shape::new(Plan { regions, ..shape.plan().clone() }).ok()?);
    Some(blank.with_only(board.all_rules()))
}

/// The number of cells that can be reached from `start` within its region.
fn reach(shape: &Shape, regions: &PerCell<usize>, start: Cell) -> usize {
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&cell) = reached.get(next) {
        for other in neighbours(shape, cell) {
            reached.extend((regions[other] == regions[start] && !reached.contains(&other)).then_some(other));
        }
        next += 1;
    }
    reached.len()
}

/// The board covered by connected cages of up to `largest` cells, with the sums of `solution`.
pub(super) fn with_cages(board: &Puzzle, solution: &Grid, largest: usize, rng: &mut impl Rng) -> Puzzle {
    let shape = board.shape();
    let mut starts: Vec<Cell> = shape.cells().collect();
    starts.shuffle(rng);
    let (mut cages, mut cage_of) = (Vec::<Vec<Cell>>::new(), PerCell::new(shape, |_| None::<usize>));
    let admits = |cage: &[Cell], cell: Cell| {
        cage.len() < largest && cage.iter().all(|&own| solution[own] != solution[cell])
    };
    for start in starts {
        if cage_of[start].is_some() {
            continue;
        }
        let mut cage = vec![start];
        for _ in 1..rng.random_range(2..=largest) {
            let around = cage.iter().flat_map(|&cell| neighbours(shape, cell));
            let free: Vec<Cell> =
                around.filter(|&cell| cage_of[cell].is_none() && admits(&cage, cell)).collect();
            cage.extend(free.choose(rng));
        }
        // A cage of one cell is only a given in disguise, so it joins a neighbour if it can.
        let hosts = neighbours(shape, start)
            .filter_map(|cell| cage_of[cell])
            .filter(|&host| admits(&cages[host], start));
        let host = hosts.filter(|_| cage.len() == 1).choose(rng).unwrap_or(cages.len());
        cages.resize(cages.len().max(host + 1), Vec::new());
        cage.iter().for_each(|&cell| cage_of[cell] = Some(host));
        cages[host].append(&mut cage);
    }
    cages.iter_mut().for_each(|cage| cage.sort_unstable());
    cages.sort_unstable();
    board.with_rules(cages.into_iter().map(|cage| {
        let sum = cage.iter().map(|&cell| i64::from(solution[cell].map_or(0, Value::number))).sum();
        Rule::numbered(&CAGE, cage, sum, shape).expect("a cage has one or more cells, all different")
    }))
}
