//! The choice, in every lane at once, of the cell to guess.
//!
//! It has the fewest candidates. Among equals it is the one whose row, column and box hold the
//! most open candidates, since a guess there removes the most. Both go into one cost: the count in
//! the high byte, and in the low byte 255 less the crowd, which is at most 3 x 81.

use super::CELLS;
use super::vector::{Lanes, Vector};

/// The cost of a cell that has one candidate: more than that of any open cell.
const COST_OF_FIXED: u16 = 1 << 14;

pub(super) struct Choice<V> {
    /// The index of the cell.
    pub cell: V,
    /// The lanes with no cell to choose, since each has one candidate.
    pub complete: Lanes,
    /// The lanes whose open cells have eight candidates in all. At a fixpoint, each house of an open
    /// cell has another; so these are four cells in a rectangle with one pair, which make two solutions.
    pub rectangles: Lanes,
}

#[inline(always)]
pub(super) fn choose<V: Vector>(cells: &[V; CELLS]) -> Choice<V> {
    let (zero, one) = (V::splat(0), V::splat(1));
    let mut costs = [zero; CELLS];
    let (mut rows, mut columns, mut boxes) = ([zero; 9], [zero; 9], [zero; 9]);
    for row in 0..9 {
        for column in 0..9 {
            let count = cells[9 * row + column].count_ones();
            let is_fixed = count.equals(one);
            let weight = V::select(is_fixed, zero, count);
            rows[row] = rows[row].add(weight);
            columns[column] = columns[column].add(weight);
            boxes[row / 3 * 3 + column / 3] = boxes[row / 3 * 3 + column / 3].add(weight);
            costs[9 * row + column] = V::select(is_fixed, V::splat(COST_OF_FIXED), count.to_high_byte());
        }
    }

    let (mut least, mut cell, mut index) = (V::splat(i16::MAX as u16), zero, zero);
    for row in 0..9 {
        for column in 0..9 {
            let crowd = rows[row].add(columns[column]).add(boxes[row / 3 * 3 + column / 3]);
            let lesser = least.min(costs[9 * row + column].or(crowd.xor(V::splat(0xFF))));
            cell = V::select(lesser.equals(least), cell, index);
            (least, index) = (lesser, index.add(one));
        }
    }
    let mut open = zero;
    for row in rows {
        open = open.add(row);
    }
    Choice {
        cell,
        rectangles: V::lanes(open.equals(V::splat(8))),
        complete: !V::lanes(least.and(V::splat(COST_OF_FIXED)).is_zero()),
    }
}
