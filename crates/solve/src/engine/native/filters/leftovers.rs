//! The law of leftovers. Where a run of rows or columns nearly matches as many regions, the cells left over on the two
//! sides hold the same values. Where it contains one region fewer, the cells left over are a further house.

use itertools::Itertools;
use unica_model::puzzle::{Cell, House, HouseKind, Layout, Values};

use super::cage::Cage;
use super::{Filter, Sight, Store};

pub(in crate::engine::native) struct Leftovers {
    /// The first half is one side, and the second half is the other.
    pub cells: Vec<Cell>,
    /// Whether the cells of each side differ.
    differ: [bool; 2],
}

pub(in crate::engine::native) fn add(sight: &Sight, filters: &mut Vec<Filter>) {
    let shape = sight.shape;
    let of_kind = |kind| shape.houses().iter().filter(|house| house.kind == kind).collect_vec();
    let region_kinds = [HouseKind::Extra, HouseKind::Box];
    let region_kinds = &region_kinds[..if shape.plan().box_size().is_some() { 1 } else { 2 }];
    if shape.plan().layout != Layout::Square {
        return;
    }
    let mut known = Vec::new();
    for (regions, axis) in region_kinds.iter().map(|&kind| of_kind(kind)).cartesian_product([0, 1]) {
        let line_of = |cell: Cell| <[usize; 2]>::from(shape.position(cell))[axis];
        for [first, end] in (0..=shape.size()).array_combinations().filter(|_| regions.len() > 1) {
            let is_inside = |cell: &Cell| (first..end).contains(&line_of(*cell));
            let is_mostly_inside = |region: &&&House| {
                2 * region.cells.iter().filter(|cell| is_inside(cell)).count() > shape.size()
            };
            let taken = regions.iter().filter(is_mostly_inside).collect_vec();
            let Some(spare @ 0..=1) = (end - first).checked_sub(taken.len()).filter(|_| !taken.is_empty())
            else {
                continue;
            };
            let covered = taken.iter().flat_map(|region| region.cells.iter().copied()).sorted().collect_vec();
            let outies = covered.iter().copied().filter(|cell| !is_inside(cell)).collect_vec();
            let innies = shape
                .cells()
                .filter(|cell| is_inside(cell) && covered.binary_search(cell).is_err())
                .collect_vec();
            let cells = [&innies[..], &outies].concat();
            let key = cells.iter().copied().sorted().collect_vec();
            if !(1..=shape.size()).contains(&innies.len())
                || covered.windows(2).any(|two| two[0] == two[1])
                || known.contains(&key)
            {
                continue;
            }
            known.push(key);
            filters.push(match spare {
                0 => Filter::Leftovers(Leftovers {
                    cells,
                    differ: [&innies, &outies].map(|side| sight.all_differ(side)),
                }),
                _ => Filter::Cage(Cage::new(sight, &innies, Some(vec![shape.values()]))),
            });
        }
    }
}

impl Leftovers {
    pub fn apply(&self, store: &mut impl Store) -> Option<()> {
        let sides: [&[Cell]; 2] = self.cells.split_at(self.cells.len() / 2).into();
        let (mut offered, mut fixed) = ([Values::NONE; 2], Values::NONE);
        for (side, offered) in sides.iter().zip(&mut offered) {
            for own in side.iter().map(|&cell| store.of(cell)) {
                *offered |= own;
                fixed |= if own.has_several() { Values::NONE } else { own };
            }
        }
        let mut shared = offered[0] & offered[1];
        if self.differ.contains(&true) && shared.len() <= sides[0].len() {
            fixed = Some(shared)
                .filter(|shared| shared.len() == sides[0].len() && (fixed - *shared).is_empty())?;
        } else if fixed.len() >= sides[0].len() {
            shared = shared & fixed;
        }
        self.cells.iter().try_for_each(|&cell| store.keep(cell, shared))?;
        for (side, value) in sides.iter().cartesian_product(fixed.iter()) {
            if let Ok(&only) = side.iter().filter(|&&cell| store.of(cell).contains(value)).exactly_one() {
                store.keep(only, Values::only(value))?;
            }
        }
        Some(())
    }
}
