//! Pointing and claiming: a digit of one house lies wholly in a house that crosses it.

use std::sync::LazyLock;

use itertools::iproduct;

use super::board::Board;
use super::geometry::{BOXES, COLUMNS, Group, Mask, ROWS, bits, cell_at, count, lowest, mask_of};
use super::step::{Ser, Step};
use super::subsets::Confinement;

/// Two houses that share three cells, and the places of those in each.
struct Crossing {
    source: usize,
    target: usize,
    in_source: Mask,
    in_target: Mask,
    /// The other two houses of the source's kind that cross the target, with the shared places there.
    neighbours: [(usize, Mask); 2],
}

/// All the crossings, in the order of the scan.
static CROSSINGS: LazyLock<Vec<Crossing>> = LazyLock::new(|| {
    let shared = |house, other| mask_of(|place| (0..9).any(|at| cell_at(other, at) == cell_at(house, place)));
    let mut crossings = Vec::new();
    for (sources, targets) in [(BOXES, COLUMNS), (BOXES, ROWS), (COLUMNS, BOXES), (ROWS, BOXES)] {
        for (source, target) in iproduct!(sources.clone(), targets).filter(|&(a, b)| shared(a, b) != 0) {
            let others = sources.clone().filter(|&other| other != source);
            let others: Vec<_> = others
                .map(|other| (other, shared(other, target)))
                .filter(|&(_, places)| places != 0)
                .collect();
            let (in_source, in_target) = (shared(source, target), shared(target, source));
            crossings.push(Crossing {
                source,
                target,
                in_source,
                in_target,
                neighbours: [others[0], others[1]],
            });
        }
    }
    crossings
});

impl Crossing {
    fn is_pointing(&self) -> bool {
        BOXES.contains(&self.source)
    }
}

/// Each crossing and digit that removes something.
fn productive(board: &Board) -> impl Iterator<Item = (&'static Crossing, usize)> {
    CROSSINGS.iter().flat_map(|crossing| {
        let (source, target) = (board.places(crossing.source), board.places(crossing.target));
        let is_locked = |digit: usize| {
            (source[digit] & source[digit].wrapping_sub(1) != 0)
                & (source[digit] & !crossing.in_source == 0)
                & (target[digit] & !crossing.in_target != 0)
        };
        // Finds are rare, and this test is vectorised.
        let is_any = (0..8).fold(false, |any, digit| any | is_locked(digit)) | is_locked(8);
        bits(if is_any { mask_of(is_locked) } else { 0 }).map(move |digit| (crossing, digit))
    })
}

fn confinement(board: &Board, crossing: &Crossing, digit: usize) -> Confinement {
    Confinement {
        bases: [Group::of_house(crossing.source, digit)].into_iter().collect(),
        cover: crossing.in_source,
        eliminations: board.among_places(crossing.target, !crossing.in_target, 1 << digit),
    }
}

pub(super) fn all(board: &Board) -> Vec<Confinement> {
    productive(board).map(|(crossing, digit)| confinement(board, crossing, digit)).collect()
}

pub(super) fn first(board: &Board) -> Option<Step> {
    let (crossing, digit) = productive(board).next()?;
    let (technique, value) =
        if crossing.is_pointing() { ("pointing", Ser(26)) } else { ("claiming", Ser(28)) };
    Step::removing(technique, value, confinement(board, crossing, digit).eliminations)
}

/// Places the hidden single that the eliminations would leave, and does not make them.
pub(super) fn direct(board: &Board) -> Option<Step> {
    productive(board).find_map(|(crossing, digit)| {
        let single = crossing.neighbours.iter().find_map(|&(house, shared)| {
            let places = board.places(house)[digit];
            (count(places) > 1 && count(places & !shared) == 1)
                .then(|| Group::of_house(house, digit).member(lowest(places & !shared)))
        })?;
        Some(match crossing.is_pointing() {
            true => Step::placing("direct-pointing", Ser(17), single),
            false => Step::placing("direct-claiming", Ser(19), single),
        })
    })
}
