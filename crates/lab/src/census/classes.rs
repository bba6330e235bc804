//! Essentially different grids, by Burnside's lemma, as Russell and Jarvis counted them.
//!
//! Up to relabelling, a grid is a partition of the cells into *templates*, the places of one value.
//! The number of classes is the mean, over the symmetries of the cells, of the number of partitions
//! that a symmetry leaves as they are. Conjugate symmetries leave equally many, so one of each
//! conjugacy class is enough: 275 of the 3,359,232 for 3x3.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use rayon::prelude::*;
use unica_model::puzzle::{BoxSize, Clock, Stop};

use super::{CensusError, Progress, bands, covers, factorial};

/// Where each line, or each cell, goes.
type Permutation = Vec<usize>;

/// One permutation, and the number of its conjugates.
type Class = (Permutation, u64);

pub(super) fn count(boxes: BoxSize, clock: &Clock, progress: Progress) -> Result<BigUint, CensusError> {
    let (classes, templates) = (symmetries(boxes), templates(boxes));
    let term = |(symmetry, conjugates): &Class| -> Result<BigUint, Stop> {
        let fixed = match symmetry.is_sorted() {
            true => bands::grids(boxes, clock)? / factorial(boxes.size()),
            false => fixed_partitions(symmetry, &templates, clock)?.into(),
        };
        progress(classes.len());
        Ok(fixed * conjugates)
    };
    // Outside a pool, rayon would start a thread for every core.
    let sum: BigUint = match rayon::current_thread_index() {
        Some(_) => classes.par_iter().with_max_len(1).map(term).sum::<Result<_, _>>()?,
        None => classes.iter().map(term).sum::<Result<_, _>>()?,
    };
    let order: u64 = classes.iter().map(|(_, conjugates)| conjugates).sum();
    let (mean, remainder) = sum.div_rem(&order.into());
    if remainder == BigUint::ZERO { Ok(mean) } else { Err(CensusError::Indivisible) }
}

/// The conjugacy classes of the symmetries of the cells.
pub(super) fn symmetries(boxes: BoxSize) -> Vec<Class> {
    let (size, is_square) = (boxes.size(), boxes.height() == boxes.width());
    let of_rows = line_classes(boxes.height(), boxes.width());
    let of_columns = line_classes(boxes.width(), boxes.height());
    let cells = || (0..size).cartesian_product(0..size);
    let mut classes = Vec::new();
    for ((rows, row_count), (columns, column_count)) in of_rows.iter().cartesian_product(&of_columns) {
        // Transposition makes a pair conjugate to its reverse.
        if !is_square || rows <= columns {
            let orders = if is_square && rows != columns { 2 } else { 1 };
            let symmetry = cells().map(|(row, column)| rows[row] * size + columns[column]).collect();
            classes.push((symmetry, orders * row_count * column_count));
        }
    }
    if is_square {
        // The class of a symmetry that transposes depends only on the product of its two parts.
        let order: u64 = of_rows.iter().map(|(_, count)| count).sum();
        classes.extend(of_rows.iter().map(|(product, count)| {
            (cells().map(|(row, column)| product[column] * size + row).collect(), order * count)
        }));
    }
    classes
}

/// The conjugacy classes of the permutations of lines that keep each of `groups` groups together.
fn line_classes(length: usize, groups: usize) -> Vec<Class> {
    let within = (0..groups).map(|_| (0..length).permutations(length)).multi_cartesian_product();
    let all: Vec<Permutation> = (within.cartesian_product((0..groups).permutations(groups).collect_vec()))
        .map(|(within, order)| {
            (0..length * groups)
                .map(|line| order[line / length] * length + within[line / length][line % length])
                .collect()
        })
        .collect();
    let (mut unmet, mut classes): (BTreeSet<_>, _) = (all.iter().cloned().collect(), Vec::new());
    while let Some(first) = unmet.first().cloned() {
        let before = unmet.len();
        for by in &all {
            let mut conjugate = vec![0; first.len()];
            (0..first.len()).for_each(|line| conjugate[by[line]] = by[first[line]]);
            unmet.remove(&conjugate);
        }
        classes.push((first, (before - unmet.len()) as u64));
    }
    classes
}

/// Each set of cells that meets every row, column and box once, as the bits of a word.
pub(super) fn templates(boxes: BoxSize) -> Vec<u128> {
    let (size, height, width) = (boxes.size(), boxes.height(), boxes.width());
    (0..size).fold(vec![0], |starts, row| {
        let extend = |start: u128| {
            let is_free = move |&column: &usize| {
                let is_in_box =
                    |cell| cell / size / height == row / height && cell % size / width == column / width;
                covers::places(start).all(|cell| cell % size != column && !is_in_box(cell))
            };
            (0..size).filter(is_free).map(move |column| start | 1 << (row * size + column))
        };
        starts.into_iter().flat_map(extend).collect()
    })
}

/// Counts the partitions into templates that the symmetry leaves as they are. Such a partition is made of whole
/// orbits of templates, each of which is a union of cycles of cells. So this is an exact cover of the cycles.
pub(super) fn fixed_partitions(symmetry: &[usize], templates: &[u128], clock: &Clock) -> Result<u64, Stop> {
    clock.check()?;
    let cycle = |cell: usize| {
        std::iter::successors(Some(cell), move |&at| Some(symmetry[at]).filter(|&next| next != cell))
    };
    // Short cycles come first, since few orbits can cover them.
    let leaders = (0..symmetry.len()).filter(|&cell| cycle(cell).all(|other| other >= cell));
    let leaders = leaders.sorted_by_key(|&cell| cycle(cell).count()).collect_vec();

    // Only the least template of an orbit speaks for it.
    let orbit = |&template: &u128| {
        let (mut union, mut image) = (0, template);
        while union & image == 0 && image >= template {
            union |= image;
            image = covers::places(image).map(|cell| 1 << symmetry[cell]).sum();
        }
        let cycles = leaders.iter().enumerate().map(|(place, leader)| (union >> leader & 1) << place);
        (image == template).then(|| cycles.sum())
    };
    covers::count(leaders.len(), templates.iter().filter_map(orbit), clock)
}
