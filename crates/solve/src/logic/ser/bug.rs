//! The bivalue universal grave (BUG): a grid in which every group has two candidates has no solution
//! or several, so one of the *extras* that set this grid apart from such a one is true.

use super::board::Board;
use super::geometry::{
    ALL, CELLS, Cells, GROUPS, Group, Mask, cells_in, common_peers, count, mask_of, shared_houses,
};
use super::step::{Eliminations, Ser, Step};
use super::subsets::{choose, contents};

pub(super) fn first(board: &Board) -> Option<Step> {
    let grave = without_extras(board)?;
    let extras_of = |cell| board.digits(cell) & !grave.digits(cell);
    let marked = board.cells_where(|digits| count(digits) > 2);
    let extras = cells_in(marked).fold(0, |extras, cell| extras | extras_of(cell));
    let step = |tenths, eliminations| Step::removing("bug", Ser(tenths), eliminations);
    match marked.count_ones() {
        0 => return None,
        1 => return step(56, board.among(marked, ALL & !extras)),
        _ => {}
    }
    let of_one_digit =
        || (count(extras) == 1).then(|| step(57, board.among(common_peers(marked), extras)))?;
    let with_a_locked_digit = || {
        let shared = cells_in(marked).fold(!extras, |shared, cell| shared & board.digits(cell));
        let applies =
            marked.count_ones() == 2 && count(shared) == 1 && shared_houses(marked).next().is_some();
        applies.then(|| step(57, grave.among(marked, ALL & !shared)))?
    };
    of_one_digit().or_else(with_a_locked_digit).or_else(|| {
        let (size, eliminations) = with_a_naked_set(board, marked, extras)?;
        step(56 + size as u8, eliminations)
    })
}

/// Returns the grave, which is the board without its extras, if those can be told apart. Each must be the
/// only candidate of an unusual group that is in a cell with more than two.
fn without_extras(board: &Board) -> Option<Board> {
    let is_usual = |places: Mask| matches!(count(places), 0 | 2);
    let mut grave = board.clone();
    for group in
        (CELLS..GROUPS).map(|index| Group(index as u16)).filter(|&group| !is_usual(board.left(group)))
    {
        let mut crowded = group.members(board.left(group)).filter(|at| count(board.digits(at.cell())) > 2);
        if let (extra, None) = (crowded.next()?, crowded.next()) {
            grave.remove(extra);
        }
    }
    let keeps_its_cells = (0..CELLS).all(|cell| (grave.digits(cell) == 0) == (board.digits(cell) == 0));
    (keeps_its_cells && grave.groups().iter().all(|&places| is_usual(places))).then_some(grave)
}

/// The marked cells act as one cell of a naked set. Gives its size and what it removes.
fn with_a_naked_set(board: &Board, marked: Cells, extras: Mask) -> Option<(usize, Eliminations)> {
    shared_houses(marked).filter(|_| count(extras) > 1).find_map(|(house, places)| {
        let cells = contents(board, house);
        let others = mask_of(|place| count(cells[place]) > 1) & !places;
        (2..=6).find_map(|size| {
            choose(&cells, others, size - 1, (0, size), &mut |chosen, digits| {
                let lost = board.among_places(house, !(chosen | places), digits);
                (count(digits) == size && extras & !digits == 0 && !lost.is_empty()).then_some((size, lost))
            })
        })
    })
}
