//! Aligned exclusion: two or three *base* cells cannot take digits that leave nothing for an
//! *excluder*, a small cell that sees them all.

use super::board::Board;
use super::geometry::{Cells, Group, Mask, bits, cells_in, count, has_several, peers, peers_in_order};
use super::step::{Eliminations, Ser, Step};

pub(super) fn pair(board: &Board) -> Option<Step> {
    let excluders = board.cells_where(|digits| count(digits) == 2);
    pairs(board, excluders).find_map(|(base, shared)| {
        Step::removing("aligned-pair-exclusion", Ser(62), excluded(board, base, shared)?)
    })
}

pub(super) fn triplet(board: &Board) -> Option<Step> {
    let excluders = board.cells_where(|digits| matches!(count(digits), 2 | 3));
    let thirds_of = |one, other| (peers(one) | peers(other)) & excluders & !(1 << one | 1 << other);
    pairs(board, excluders).find_map(|([first, second], shared)| {
        let step = |third: usize| {
            let shared = Some(shared & peers(third)).filter(|&shared| has_several(shared))?;
            let eliminations = excluded(board, [first, second, third], shared)?;
            Step::removing("aligned-triplet-exclusion", Ser(75), eliminations)
        };
        // The same three cells may have come up with an earlier pair.
        let is_new = |&third: &usize| third > second || thirds_of(first, third) & 1 << second == 0;
        // Finds are rare, so the order of the third cell matters only once there is one.
        let thirds = thirds_of(first, second);
        cells_in(thirds).filter(is_new).find_map(step)?;
        let in_order = peers_in_order(first).chain(peers_in_order(second));
        in_order.filter(|&cell| thirds & 1 << cell != 0).find_map(step)
    })
}

/// Returns each pair of empty cells that shares two or more excluders, with those excluders. The pairs come
/// by increasing bit mask.
fn pairs(board: &Board, excluders: Cells) -> impl Iterator<Item = ([usize; 2], Cells)> {
    let listed: Vec<(usize, Cells)> = cells_in(board.cells_where(|digits| digits != 0))
        .map(|cell| (cell, peers(cell) & excluders))
        .filter(|&(_, own)| has_several(own))
        .collect();
    let mut pairs = Vec::new();
    for (place, &(second, of_second)) in listed.iter().enumerate() {
        let all = listed[..place].iter().map(|&(first, of_first)| ([first, second], of_first & of_second));
        pairs.extend(all.filter(|&(_, shared)| has_several(shared)));
    }
    pairs.into_iter()
}

/// Returns the candidates of `base` that are in no possible assignment, or `None` if there are none or no
/// excluder bears on `base`.
fn excluded<const N: usize>(board: &Board, base: [usize; N], excluders: Cells) -> Option<Eliminations> {
    let options = base.map(|cell| board.digits(cell));
    let union = options.iter().fold(0, |union, digits| union | digits);
    let (mut within_reach, mut found) = ([0; 16], 0);
    for digits in cells_in(excluders).map(|cell| board.digits(cell)) {
        within_reach[found] = digits;
        found += usize::from(digits & !union == 0);
    }
    let excluders = Some(&within_reach[..found]).filter(|excluders| !excluders.is_empty())?;
    let mut assignments = Assignments { base, options, excluders, chosen: [0; N], used: [0; N] };
    assignments.extend(0, 0);
    let unused =
        |index: usize| Group::of_cell(base[index]).members(options[index] & !assignments.used[index]);
    (assignments.used != options).then(|| (0..N).flat_map(unused).collect())
}

struct Assignments<'a, const N: usize> {
    base: [usize; N],
    options: [Mask; N],
    excluders: &'a [Mask],
    chosen: [Mask; N],
    /// The digits that each cell has in some possible assignment.
    used: [Mask; N],
}

impl<const N: usize> Assignments<'_, N> {
    /// Goes through the digits of the cell at `index`, those before it having `taken`.
    fn extend(&mut self, index: usize, taken: Mask) {
        let seen = (0..index).filter(|&other| peers(self.base[index]) & 1 << self.base[other] != 0);
        let mut free = seen.fold(self.options[index], |free, other| free & !self.chosen[other]);
        for rest in self.excluders.iter().map(|digits| digits & !taken) {
            free &= if count(rest) == 1 { !rest } else { !0 };
        }
        if index + 1 < N {
            for digit in bits(free) {
                self.chosen[index] = 1 << digit;
                self.extend(index + 1, taken | 1 << digit);
                if self.used == self.options {
                    break;
                }
            }
        } else if free != 0 {
            self.chosen[index] = free;
            self.used.iter_mut().zip(self.chosen).for_each(|(used, chosen)| *used |= chosen);
        }
    }
}
