//! Propagation in all nine boxes at once.
//!
//! A *triad* is the three cells that a box shares with a line. A sweep applies the locked candidates of each band
//! and stack, the rule that a triad holds only three digits, and the hidden and naked singles of each box. The
//! hidden singles of lines follow from those.

use super::super::vector::{Boxes, nine, three};

const DIGITS: [u16; 16] = in_each_box(0x1FF);
/// In each box, a bit that taking one from a cell sets only if the cell has no candidate.
const EMPTY_CELL: [u16; 16] = in_each_box(0x8000);

const fn in_each_box(word: u16) -> [u16; 16] {
    [word, word, word, 0, word, word, word, 0, word, word, word, 0, 0, 0, 0, 0]
}

/// The candidates of each cell, by its place in its box. Bit 0 stands for the digit 1.
pub(super) type Cells<B> = [B; 9];

pub(super) enum Outcome {
    Dead,
    Solved,
    Stalled,
}

/// The digits of each row triad, and of each column triad.
#[inline(always)]
pub(super) fn triads<B: Boxes>(cells: &Cells<B>) -> ([B; 3], [B; 3]) {
    (
        three!(|i| cells[3 * i] | cells[3 * i + 1] | cells[3 * i + 2]),
        three!(|j| cells[j] | cells[3 + j] | cells[6 + j]),
    )
}

/// Sweeps until the node is settled or nothing changes.
#[inline(always)]
pub(super) fn propagate<B: Boxes>(cells: &mut Cells<B>) -> Outcome {
    let (digits, one_less) = (B::new(DIGITS), B::new([u16::MAX; 16]));
    // Candidates only go, so their sum as numbers is the same only if none has.
    let mut last_sum = one_less;
    loop {
        let (rows, columns) = triads(cells);
        let rows =
            on_a_way(rows, three!(|i| rows[i].along_band::<1>()), three!(|i| rows[i].along_band::<2>()));
        let columns = on_a_way(
            columns,
            three!(|j| columns[j].along_stack::<1>()),
            three!(|j| columns[j].along_stack::<2>()),
        );
        let (many_rows, many_columns) =
            (B::majority(rows[0], rows[1], rows[2]), B::majority(columns[0], columns[1], columns[2]));
        let confined = !(many_rows | many_columns);
        let present = (rows[0] | rows[1] | rows[2]) & (columns[0] | columns[1] | columns[2]);
        let rows = three!(|i| without_surplus(rows[i], many_rows));
        let columns = three!(|j| without_surplus(columns[j], many_columns));

        let none = B::new([0; 16]);
        let (mut placed, mut placed_sum, mut surplus, mut borrows) = (none, none, none, none);
        let naked = nine!(|place| {
            let cell = cells[place] & rows[place / 3] & columns[place % 3];
            let hidden = cell & confined;
            let cell = hidden | cell & hidden.is_zero();
            let others = cell & cell.plus(one_less);
            let naked = cell & others.is_zero();
            (placed, placed_sum) = (placed | naked, placed_sum.plus(naked));
            (surplus, borrows) = (surplus | others, borrows | cell.plus(one_less));
            cells[place] = cell;
            naked
        });
        // A digit has no cell, or a cell has no digit, or two digits need one cell, or two cells need one digit.
        let faults =
            present ^ digits | borrows & B::new(EMPTY_CELL) | surplus & confined | placed ^ placed_sum;
        if faults.any() {
            return Outcome::Dead;
        }
        *cells = nine!(|place| cells[place] & !placed | naked[place]);
        let thirds = three!(|i| cells[3 * i].plus(cells[3 * i + 1]).plus(cells[3 * i + 2]));
        let sum = thirds[0].plus(thirds[1]).plus(thirds[2]);
        // A solution's cells add up to the digits, and any further candidate would add to that.
        if !(sum ^ digits).any() {
            return if is_solution(cells) { Outcome::Solved } else { Outcome::Dead };
        } else if !(sum ^ last_sum).any() {
            return Outcome::Stalled;
        }
        last_sum = sum;
    }
}

/// Tests cells that add up to the digits in each box. If a box has all digits as well, none is in it twice.
#[inline(always)]
fn is_solution<B: Boxes>(cells: &Cells<B>) -> bool {
    let ((rows, columns), digits) = (triads(cells), B::new(DIGITS));
    let mut everywhere = rows[0] | rows[1] | rows[2];
    for (row, column) in rows.into_iter().zip(columns) {
        everywhere = everywhere & (row | row.along_band::<1>() | row.along_band::<2>());
        everywhere = everywhere & (column | column.along_stack::<1>() | column.along_stack::<2>());
    }
    for cell in cells {
        everywhere = everywhere & !cell.is_zero();
    }
    !(everywhere ^ digits).any()
}

/// Keeps a digit in a line only if the other two boxes of the band can have it in the other two lines.
#[inline(always)]
fn on_a_way<B: Boxes>(lines: [B; 3], second: [B; 3], third: [B; 3]) -> [B; 3] {
    three!(
        |i| lines[i] & (second[(i + 1) % 3] & third[(i + 2) % 3] | second[(i + 2) % 3] & third[(i + 1) % 3])
    )
}

/// A triad to which three digits are confined holds none of those that have `many` triads.
#[inline(always)]
fn without_surplus<B: Boxes>(triad: B, many: B) -> B {
    let confined = triad & !many;
    confined | triad & confined.without_lowest().without_lowest().is_zero()
}
