//! Naked sets, hidden sets and fish, which are one pattern: n groups (the bases) whose candidates lie
//! in n other groups (the covers). The covers lose the rest of their candidates.

use std::array;

use smallvec::SmallVec;

use super::board::Board;
use super::geometry::{ALL, COLUMNS, Group, HOUSES, Mask, ROWS, bits, cell_at, count, lowest, mask_of};
use super::step::{Eliminations, Ser, Step};

/// A deduction that holds because some groups have no candidates outside the places `cover`.
pub(super) struct Confinement {
    pub bases: SmallVec<[Group; 4]>,
    pub cover: Mask,
    pub eliminations: Eliminations,
}

#[derive(Clone, Copy)]
pub(super) enum Pattern {
    Naked,
    Hidden,
    Fish,
}

/// Shows `visit` each choice of `size` of the `eligible` sets that, with `start`, span at most `span`
/// members, and their union, until it gives something. Choices come by increasing bit mask.
pub(super) fn choose<T>(
    sets: &[Mask; 9],
    eligible: Mask,
    size: usize,
    (start, span): (Mask, usize),
    visit: &mut dyn FnMut(Mask, Mask) -> Option<T>,
) -> Option<T> {
    struct Search<'a, T> {
        sets: &'a [Mask; 9],
        span: usize,
        visit: &'a mut dyn FnMut(Mask, Mask) -> Option<T>,
    }
    fn extend<T>(
        search: &mut Search<T>,
        eligible: Mask,
        missing: usize,
        chosen: Mask,
        union: Mask,
    ) -> Option<T> {
        if missing == 0 {
            return (search.visit)(chosen, union);
        }
        bits(eligible).skip(missing - 1).find_map(|highest| {
            let (union, below) = (union | search.sets[highest], eligible & ((1 << highest) - 1));
            (count(union) <= search.span)
                .then(|| extend(search, below, missing - 1, chosen | 1 << highest, union))?
        })
    }
    extend(&mut Search { sets, span, visit }, eligible, size, 0, start)
}

/// Shows `visit` each choice of `size` sets, of two or more members each, that span exactly `size` members,
/// and their union, until it gives something.
fn tight<T>(sets: &[Mask; 9], size: usize, mut visit: impl FnMut(Mask, Mask) -> Option<T>) -> Option<T> {
    let eligible = mask_of(|index| (2..=size).contains(&count(sets[index])));
    if count(eligible) < size {
        return None;
    }
    choose(sets, eligible, size, (0, size), &mut |chosen, union| {
        (count(union) == size).then(|| visit(chosen, union))?
    })
}

/// The candidates of each cell of a house.
pub(super) fn contents(board: &Board, house: usize) -> [Mask; 9] {
    array::from_fn(|place| board.digits(cell_at(house, place)))
}

/// Finds the productive patterns among nine bases and nine covers. Place j of base i must be place i
/// of cover j.
fn scan_square(
    board: &Board,
    size: usize,
    base: impl Fn(usize) -> Group,
    cover: impl Fn(usize) -> Group,
    mut found: impl FnMut(Mask, Confinement),
) {
    tight(&array::from_fn(|index| board.left(base(index))), size, |chosen, union| {
        let covers = bits(union).map(&cover);
        if covers.clone().any(|cover| board.left(cover) & !chosen != 0) {
            let eliminations = covers.flat_map(|cover| cover.members(board.left(cover) & !chosen)).collect();
            found(
                chosen,
                Confinement { bases: bits(chosen).map(&base).collect(), cover: union, eliminations },
            );
        }
        None::<()>
    });
}

/// Every productive pattern of this size, in the order of the scan.
pub(super) fn all(board: &Board, pattern: Pattern, size: usize) -> Vec<Confinement> {
    let mut finds = Vec::new();
    if let Pattern::Fish = pattern {
        for (bases, covers) in [(COLUMNS.start, ROWS.start), (ROWS.start, COLUMNS.start)] {
            for digit in 0..9 {
                let line = |first: usize| move |index| Group::of_house(first + index, digit);
                if count(mask_of(|index| board.left(line(bases)(index)) != 0)) >= 2 * size {
                    let found = |chosen, find| finds.push(((bases, chosen), find));
                    scan_square(board, size, line(bases), line(covers), found);
                }
            }
        }
        finds.sort_by_key(|&(order, _)| order);
    }
    for house in 0..HOUSES {
        let cell = |place| Group::of_cell(cell_at(house, place));
        let digit = |digit| Group::of_house(house, digit);
        let found = |chosen, find| finds.push(((house, chosen), find));
        match pattern {
            Pattern::Naked if board.empty_count(house) >= 2 * size => {
                scan_square(board, size, cell, digit, found)
            }
            Pattern::Hidden if board.empty_count(house) > 2 * size => {
                scan_square(board, size, digit, cell, found)
            }
            _ => {}
        }
    }
    finds.into_iter().map(|(_, find)| find).collect()
}

pub(super) fn first(board: &Board, pattern: Pattern, size: usize) -> Option<Step> {
    let (technique, tenths) = match pattern {
        Pattern::Naked => [("naked-pair", 30), ("naked-triple", 36), ("naked-quad", 50)],
        Pattern::Fish => [("x-wing", 32), ("swordfish", 38), ("jellyfish", 52)],
        Pattern::Hidden => [("hidden-pair", 34), ("hidden-triple", 40), ("hidden-quad", 54)],
    }[size - 2];
    Step::removing(technique, Ser(tenths), all(board, pattern, size).into_iter().next()?.eliminations)
}

/// Places the hidden single that a hidden pair or triple would leave in its house.
pub(super) fn direct(board: &Board, size: usize) -> Option<Step> {
    let single = (0..HOUSES).filter(|&house| board.empty_count(house) > size).find_map(|house| {
        let places = board.places(house);
        tight(places, size, |digits, taken| {
            let is_left_single =
                |&digit: &usize| count(places[digit]) > 1 && count(places[digit] & !taken) == 1;
            let digit = bits(ALL & !digits).find(is_left_single)?;
            Some(Group::of_house(house, digit).member(lowest(places[digit] & !taken)))
        })
    })?;
    let (technique, tenths) = [("direct-hidden-pair", 20), ("direct-hidden-triple", 25)][size - 2];
    Some(Step::placing(technique, Ser(tenths), single))
}
