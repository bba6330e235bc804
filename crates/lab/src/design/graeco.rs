//! Pairs of orthogonal Latin squares. Orders of the form 4k + 2 are those that Euler took to be
//! impossible, and the only ones that need a search.

use rand::Rng;
use unica_model::puzzle::Clock;

use super::group::from_a_group;
use super::{DesignError, Finding, SearchCounts, Square, mate, quasi_difference};

pub(super) fn pair(
    order: usize,
    rng: &mut impl Rng,
    clock: &Clock,
) -> Result<Finding<[Square; 2]>, DesignError> {
    if order % 4 != 2 {
        return Ok(Finding::Found(from_a_group(order)));
    }
    if order > 6 {
        return Ok(Finding::Found(quasi_difference::pair(order, rng, clock)?));
    }
    // Reordering rows and columns makes any square reduced, and takes its mate along.
    let mut tally = SearchCounts::default();
    for square in reduced_squares(order) {
        if let Some(mate) = mate::find(&square, &mut tally, clock)? {
            return Ok(Finding::Found([square, mate]));
        }
    }
    Ok(Finding::Impossible(tally))
}

/// Every Latin square whose first row and first column are in order.
pub(super) fn reduced_squares(order: usize) -> Vec<Square> {
    let border = Square::new(order, |row, column| row.max(column));
    border.cells().filter(|&(row, column)| row > 0 && column > 0).fold(
        vec![border],
        |starts, (row, column)| {
            let extend = |start: &Square, symbol| {
                let mut earlier =
                    (0..row).map(|above| (above, column)).chain((0..column).map(|left| (row, left)));
                earlier.all(|cell| start[cell] != symbol).then(|| {
                    let mut longer = start.clone();
                    longer[(row, column)] = symbol;
                    longer
                })
            };
            starts
                .iter()
                .flat_map(|start| (0..order).filter_map(move |symbol| extend(start, symbol)))
                .collect()
        },
    )
}
