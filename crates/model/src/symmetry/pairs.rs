//! The least second row that two full rows can give.
//!
//! Once the first row reads 1, 2, 3 ..., the second depends only on the permutation that leads from
//! each column to the one where the first row has the same value. A valid 9x9 grid has one of 12,096
//! such permutations, so each thread works out the answer for one only once.

use std::cell::RefCell;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Line, SIDE};

/// The memory is cleared past this size, since grids that break the box rule have many more permutations.
const MOST_REMEMBERED: usize = 1 << 15;

#[derive(Default)]
struct Memory {
    /// Every order of the columns with its inverse, keyed by the width of a stack and the side.
    orders: FxHashMap<(usize, usize), Vec<[Line; 2]>>,
    /// The least second row and the orders that give it, keyed by the width of a stack and the permutation.
    least: FxHashMap<(usize, u64), (u64, Vec<Line>)>,
}

thread_local!(static MEMORY: RefCell<Memory> = RefCell::default());

/// Shows `visit` a number that sorts as the least second row does, and the orders of columns that give it.
pub(super) fn with_least(
    first: &Line,
    second: &Line,
    width: usize,
    size: usize,
    visit: impl FnOnce(u64, &[Line]),
) {
    let mut column_of = [0; SIDE + 1];
    (0..size).for_each(|column| column_of[usize::from(first[column])] = column as u8);
    let leads_to = second.map(|number| column_of[usize::from(number)]);
    MEMORY.with_borrow_mut(|Memory { orders, least }| {
        if least.len() > MOST_REMEMBERED {
            least.clear();
        }
        let (row, best) = least.entry((width, packed(&leads_to[..size]))).or_insert_with(|| {
            try_all(&leads_to[..size], orders.entry((width, size)).or_insert_with(|| all_orders(width, size)))
        });
        visit(*row, best)
    })
}

/// Packs a line into four bits a cell. A leading 1 tells lines of different lengths apart.
fn packed(line: &[u8]) -> u64 {
    line.iter().fold(1, |digits, &digit| digits << 4 | u64::from(digit))
}

fn try_all(leads_to: &[u8], orders: &[[Line; 2]]) -> (u64, Vec<Line>) {
    let (mut least, mut best) = (vec![u8::MAX; leads_to.len()], Vec::new());
    for [columns, places] in orders {
        let row = columns[..leads_to.len()]
            .iter()
            .map(|&column| places[usize::from(leads_to[usize::from(column)])]);
        let ordering = row.clone().cmp(least.iter().copied());
        if ordering.is_lt() {
            (least, best) = (row.collect(), Vec::new());
        }
        if ordering.is_le() {
            best.push(*columns);
        }
    }
    (packed(&least), best)
}

fn all_orders(width: usize, size: usize) -> Vec<[Line; 2]> {
    let within = |stack: usize| (stack * width..(stack + 1) * width).permutations(width);
    let with_inverse = |stacks: Vec<Vec<usize>>| {
        let mut order = [[0; SIDE]; 2];
        for (place, column) in stacks.into_iter().flatten().enumerate() {
            (order[0][place], order[1][column]) = (column as u8, place as u8);
        }
        order
    };
    (0..size / width)
        .permutations(size / width)
        .flat_map(|stacks| stacks.into_iter().map(within).multi_cartesian_product())
        .map(with_inverse)
        .collect()
}
