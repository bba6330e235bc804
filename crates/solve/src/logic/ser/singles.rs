//! A group with one candidate left.

use super::board::Board;
use super::geometry::{CELLS, COLUMNS, GROUPS, Group, HOUSES, Mask, cell_at, lowest};
use super::step::{Ser, Step};

pub(super) fn full_house(board: &Board) -> Option<Step> {
    let house = (0..HOUSES).find(|&house| board.empty_count(house) == 1)?;
    let cell = cell_at(house, lowest(board.empty_places(house)));
    Some(Step::placing("full-house", Ser(10), Group::of_cell(cell).member(lowest(board.digits(cell)))))
}

pub(super) fn hidden(board: &Board) -> Option<Step> {
    let group = first_single(board, CELLS, GROUPS)?;
    let value = if group < Group::of_house(COLUMNS.start, 0) { Ser(12) } else { Ser(15) };
    Some(Step::placing("hidden-single", value, group.member(lowest(board.left(group)))))
}

pub(super) fn naked(board: &Board) -> Option<Step> {
    let group = first_single(board, 0, CELLS)?;
    Some(Step::placing("naked-single", Ser(23), group.member(lowest(board.left(group)))))
}

fn first_single(board: &Board, start: usize, end: usize) -> Option<Group> {
    let is_single = |&mask: &Mask| (mask != 0) & (mask & mask.wrapping_sub(1) == 0);
    let groups = &board.groups()[start..end];
    // A fold has no early exit, so whole chunks are passed over with vector instructions.
    let is_barren = |chunk: &&[Mask; 16]| !chunk.iter().fold(false, |any, mask| any | is_single(mask));
    let skipped = 16 * groups.as_chunks().0.iter().take_while(is_barren).count();
    Some(Group((start + skipped + groups[skipped..].iter().position(is_single)?) as u16))
}
