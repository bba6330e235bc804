//! Counting Latin squares row by row. How a rectangle can go on depends only on the sets of symbols
//! in its columns, in any order, so rectangles with the same sets are carried on together.

use rustc_hash::FxHashMap;
use unica_model::puzzle::{Clock, Stop};

use super::{LARGEST_LATIN, bits};

/// The sets of symbols, in ascending order. Those beyond the square's order stay empty.
type Columns = [u16; LARGEST_LATIN];

pub(super) fn squares(order: usize, clock: &Clock) -> Result<u64, Stop> {
    let mut rectangles = FxHashMap::from_iter([(Columns::default(), 1)]);
    for _ in 0..order {
        for (mut columns, count) in std::mem::take(&mut rectangles) {
            clock.check()?;
            add_row(&mut columns, order, (1 << order) - 1, &mut |mut longer| {
                longer[..order].sort_unstable();
                *rectangles.entry(longer).or_default() += count;
            });
        }
    }
    Ok(rectangles.values().sum())
}

/// Shows `visit` each way to give the `symbols` to the first `open` columns.
fn add_row(columns: &mut Columns, open: usize, symbols: u16, visit: &mut impl FnMut(Columns)) {
    let Some(column) = open.checked_sub(1) else { return visit(*columns) };
    for symbol in bits(symbols & !columns[column]) {
        columns[column] ^= symbol;
        add_row(columns, column, symbols ^ symbol, visit);
        columns[column] ^= symbol;
    }
}
