//! Innies and outies: sums that no rule states, and that make a killer tractable.
//!
//! A house has a known total, and so has a run of rows or columns. Taking cages away from it leaves
//! an equation over the cells that they do not cover, and those by which they stick out.

use std::collections::HashSet;

use itertools::Itertools;
use unica_model::puzzle::{Cell, Constraint, House, HouseKind, Layout, PerCell, Puzzle, Shape};

use super::{Filter, Filters, Sum};

/// An equation with more terms than this seldom rules anything out.
const MOST_TERMS: usize = 8;

pub(super) fn add(puzzle: &Puzzle, filters: &mut Filters) {
    let (shape, cages) = (puzzle.shape(), disjoint_cages(puzzle));
    if cages.is_empty() {
        return;
    }
    let mut known: HashSet<_> = cages
        .iter()
        .map(|&(cells, sum)| (cells.iter().copied().sorted().collect(), Vec::new(), sum))
        .collect();
    for area in areas(shape) {
        let mut is_inside = PerCell::new(shape, |_| false);
        area.iter().flat_map(|house| &house.cells).for_each(|&cell| is_inside[cell] = true);
        // Each choice says whether to take a cage away, given the numbers of its cells inside and outside.
        let choices: [fn(usize, usize) -> bool; 3] =
            [|_, out| out == 0, |within, out| within > out, |within, _| within > 0];
        for takes in choices {
            let (mut is_left, mut outies) = (is_inside.clone(), Vec::new());
            let mut total = (area.len() * shape.size() * (shape.size() + 1) / 2) as i64;
            for &(cells, sum) in &cages {
                let within = cells.iter().filter(|&&cell| is_inside[cell]).count();
                if takes(within, cells.len() - within) {
                    total -= sum;
                    cells.iter().for_each(|&cell| is_left[cell] = false);
                    outies.extend(cells.iter().filter(|&&cell| !is_inside[cell]));
                }
            }
            outies.sort_unstable();
            let innies: Vec<Cell> = shape.cells().filter(|&cell| is_left[cell]).collect();
            let equation = if innies.is_empty() { (outies, innies, -total) } else { (innies, outies, total) };
            if known.insert(equation.clone()) {
                state(shape, equation, filters);
            }
        }
    }
}

fn state(shape: &Shape, (added, subtracted, total): (Vec<Cell>, Vec<Cell>, i64), filters: &mut Filters) {
    let are_peers = || added.iter().array_combinations().all(|[a, b]| shape.peers(*a).contains(b));
    match u32::try_from(total) {
        Ok(sum) if subtracted.is_empty() && added.len() < shape.size() && are_peers() => {
            filters.add_cage(shape, &added, Some(sum))
        }
        _ if added.len() + subtracted.len() <= MOST_TERMS => {
            filters.list.push(Filter::Sum(Sum::new(shape, &added, &subtracted, total)))
        }
        _ => {}
    }
}

/// Returns the cells and the sum of each cage, leaving out any cage that overlaps one already taken.
fn disjoint_cages(puzzle: &Puzzle) -> Vec<(&[Cell], i64)> {
    let (mut is_caged, mut cages) = (PerCell::new(puzzle.shape(), |_| false), Vec::new());
    for constraint in puzzle.constraints() {
        if let Constraint::Distinct { cells, sum: Some(sum) } = constraint
            && cells.iter().all(|&cell| !is_caged[cell])
        {
            cells.iter().for_each(|&cell| is_caged[cell] = true);
            cages.push((&cells[..], i64::from(*sum)));
        }
    }
    cages
}

/// Groups of houses that share no cell.
fn areas(shape: &Shape) -> Vec<Vec<&House>> {
    let mut areas: Vec<Vec<&House>> = shape.houses().iter().map(|house| vec![house]).collect();
    if shape.plan().layout == Layout::Square {
        let of_kind = |kind| shape.houses().iter().filter(|house| house.kind == kind).collect_vec();
        for lines in [HouseKind::Row, HouseKind::Column].map(of_kind) {
            areas.extend((2..=lines.len()).flat_map(|length| lines.windows(length).map(Vec::from)));
        }
        areas.extend(of_kind(HouseKind::Box).into_iter().combinations(2));
    }
    areas
}
