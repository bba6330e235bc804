//! Sets of cells as the bits of a word, which is what limits the hunts to small grids.

use unica_model::Refusal;
use unica_model::puzzle::{Cell, Grid, Shape};

pub type Cells = u128;

pub const LARGEST_SIZE: usize = 9;

pub fn require_small(shape: &Shape) -> Result<(), Refusal> {
    if shape.size() <= LARGEST_SIZE && shape.cell_count() <= Cells::BITS as usize {
        return Ok(());
    }
    Err(Refusal::Unsupported(format!(
        "a hunt takes grids of up to {LARGEST_SIZE} values and {} cells, and this is a {shape}",
        Cells::BITS
    )))
}

pub fn only(cell: Cell) -> Cells {
    1 << cell.index()
}

pub fn set_of(cells: impl IntoIterator<Item = Cell>) -> Cells {
    cells.into_iter().fold(0, |set, cell| set | only(cell))
}

pub fn members(mut set: Cells) -> impl Iterator<Item = Cell> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| Cell::at(set.trailing_zeros() as usize));
        set &= set.wrapping_sub(1);
        lowest
    })
}

pub fn filled(grid: &Grid) -> Cells {
    set_of(grid.placements().map(|given| given.cell))
}

/// Gives the grid with these cells emptied.
pub fn without(grid: &Grid, cells: Cells) -> Grid {
    let mut rest = grid.clone();
    members(cells).for_each(|cell| rest[cell] = None);
    rest
}

/// The number of ways to choose `k` of `n`, as a float since it may be huge.
pub fn binomial(n: usize, k: usize) -> f64 {
    (0..k).map(|taken| n.saturating_sub(taken) as f64 / (taken + 1) as f64).product()
}
