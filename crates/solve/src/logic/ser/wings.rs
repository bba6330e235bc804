//! XY- and XYZ-wings: whatever a pivot holds, it or one of two pincers holds the same digit.

use itertools::Itertools;
use smallvec::SmallVec;

use super::board::Board;
use super::geometry::{CELLS, Cells, cells_in, count, has_several, peers, peers_in_order};
use super::step::{Ser, Step};

pub(super) fn xy(board: &Board) -> Option<Step> {
    wing(board, 2, "xy-wing", Ser(42))
}

pub(super) fn xyz(board: &Board) -> Option<Step> {
    wing(board, 3, "xyz-wing", Ser(44))
}

fn wing(board: &Board, pivot_size: usize, technique: &'static str, value: Ser) -> Option<Step> {
    let bivalue = board.cells_where(|digits| count(digits) == 2);
    (0..CELLS).filter(|&cell| count(board.digits(cell)) == pivot_size).find_map(|pivot| {
        let own = board.digits(pivot);
        let fits = |cell: usize| Cells::from(count(board.digits(cell) | own) == 3) << cell;
        let fitting = cells_in(peers(pivot) & bivalue).fold(0, |fitting, cell| fitting | fits(cell));
        let pincers: SmallVec<[usize; 20]> = has_several(fitting)
            .then(|| peers_in_order(pivot).filter(|&cell| fitting & 1 << cell != 0).collect())?;
        pincers.iter().array_combinations().find_map(|[&first, &second]| {
            let (one, other) = (board.digits(first), board.digits(second));
            let is_wing = count(own | one | other) == 3 && count(own & one & other) == pivot_size - 2;
            let seen = peers(first) & peers(second) & if pivot_size == 3 { peers(pivot) } else { !0 };
            is_wing.then(|| Step::removing(technique, value, board.among(seen, one & other)))?
        })
    })
}
