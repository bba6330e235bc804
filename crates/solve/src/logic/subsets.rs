//! Naked and hidden subsets: N cells of a house and N values that belong to each other.
//!
//! Both are one search. Naked: N cells whose sets of candidates cover only N values. Hidden: N
//! values whose sets of places cover only N cells. A subset of one kind leaves the other open cells of
//! its house as one of the other kind, with the same effect. So a house is skipped unless it has at
//! least `REST` more open cells, the size of the smallest such complement that has not been tried.

use smallvec::SmallVec;
use unica_model::puzzle::{Cell, House, Value, Values};

use super::{Candidates, Pattern, Step};

type Members<T> = SmallVec<[(T, u32); Value::MAX]>;

pub(super) fn naked<'a, const N: usize, const REST: usize>(candidates: &Candidates<'a>) -> Option<Step<'a>> {
    find_naked::<N, REST, _>(candidates, Some)
}

pub(super) fn hidden<'a, const N: usize, const REST: usize>(candidates: &Candidates<'a>) -> Option<Step<'a>> {
    find_hidden::<N, REST, _>(candidates, Some)
}

/// Shows `take` each step until it takes one.
pub(super) fn find_naked<'a, const N: usize, const REST: usize, T>(
    candidates: &Candidates<'a>,
    mut take: impl FnMut(Step<'a>) -> Option<T>,
) -> Option<T> {
    with_open_cells(candidates, N + REST).find_map(|house| {
        let members: Members<Cell> =
            candidates.open_cells(house).map(|cell| (cell, candidates.of(cell).bits())).collect();
        isolated(&members, N, &mut Vec::new(), 0, 0, &mut |cells| {
            let values = candidates.among(cells);
            let others = candidates.open_cells(house).filter(|cell| !cells.contains(cell));
            let eliminations = candidates.matching(others, values);
            take(Step {
                pattern: Pattern::NakedSubset { house, cells: cells.to_vec(), values },
                eliminations,
            })
        })
    })
}

pub(super) fn find_hidden<'a, const N: usize, const REST: usize, T>(
    candidates: &Candidates<'a>,
    mut take: impl FnMut(Step<'a>) -> Option<T>,
) -> Option<T> {
    with_open_cells(candidates, N + REST).find_map(|house| {
        let open: SmallVec<[Cell; Value::MAX]> = candidates.open_cells(house).collect();
        let places = |value| {
            open.iter().fold(0, |places, &cell| places << 1 | u32::from(candidates.of(cell).contains(value)))
        };
        let members: Members<Value> =
            candidates.among(&open).iter().map(|value| (value, places(value))).collect();
        isolated(&members, N, &mut Vec::new(), 0, 0, &mut |values| {
            let values: Values = values.iter().copied().collect();
            let cells: Vec<Cell> =
                open.iter().copied().filter(|&cell| candidates.of(cell).meets(values)).collect();
            let eliminations =
                candidates.matching(cells.iter().copied(), candidates.shape().values() - values);
            take(Step { pattern: Pattern::HiddenSubset { house, cells, values }, eliminations })
        })
    })
}

fn with_open_cells<'a>(candidates: &Candidates<'a>, least: usize) -> impl Iterator<Item = &'a House> {
    candidates.shape().houses().iter().filter(move |house| candidates.open_cells(house).count() >= least)
}

/// Extends `chosen`, whose sets have the union `covered`, with members from `next` on, to `size`
/// members that cover exactly `size` bits, of which some other member has one too.
fn isolated<T: Copy + PartialEq, Taken>(
    members: &[(T, u32)],
    size: usize,
    chosen: &mut Vec<T>,
    covered: u32,
    next: usize,
    take: &mut impl FnMut(&[T]) -> Option<Taken>,
) -> Option<Taken> {
    if chosen.len() == size {
        let intrudes = |(member, set): &(T, u32)| set & covered != 0 && !chosen.contains(member);
        let is_isolated = covered.count_ones() as usize == size && members.iter().any(intrudes);
        return if is_isolated { take(chosen) } else { None };
    }
    for (index, &(member, set)) in members.iter().enumerate().skip(next) {
        if (covered | set).count_ones() as usize <= size {
            chosen.push(member);
            if let Some(found) = isolated(members, size, chosen, covered | set, index + 1, take) {
                return Some(found);
            }
            chosen.pop();
        }
    }
    None
}
