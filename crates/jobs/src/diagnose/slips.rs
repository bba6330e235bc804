//! Which repairs look as if they undo a slip in copying. This is a matter of order only.

use unica_model::puzzle::{Edit, Puzzle, Value};

/// Symbols that are easily misread as each other.
const LOOK_ALIKES: [&str; 16] =
    ["17", "27", "35", "38", "49", "56", "68", "69", "89", "8B", "6G", "CG", "EF", "1I", "IJ", "MN"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repair {
    pub edit: Edit,
    pub slip: Option<Slip>,
}

/// The kinds of slip in copying, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    /// A given was skipped or added, and spoiled the symmetry of the pattern.
    BrokenSymmetry,
    LookAlike,
    /// The values are next to each other in the row of digit keys or on a keypad.
    NeighbouringKey,
}

pub(super) fn ranked(puzzle: &Puzzle, edits: Vec<Edit>) -> Vec<Repair> {
    let was_symmetric = is_symmetric(puzzle);
    let slip = |edit: Edit| match (puzzle.givens()[edit.cell], edit.content) {
        (Some(old), Some(new)) => confusion(old, new),
        _ => (!was_symmetric && is_symmetric(&puzzle.edited(&[edit]))).then_some(Slip::BrokenSymmetry),
    };
    let mut repairs: Vec<Repair> = edits.into_iter().map(|edit| Repair { edit, slip: slip(edit) }).collect();
    // A wrong value seldom leaves several solutions, and a skipped one always leaves at least one.
    let likelihood = |edit: Edit| (puzzle.givens()[edit.cell].is_some(), edit.content.is_none());
    repairs.sort_by_key(|repair| (repair.slip.is_none(), repair.slip, likelihood(repair.edit), repair.edit));
    repairs
}

fn confusion(old: Value, new: Value) -> Option<Slip> {
    let (low, high) = (old.min(new), old.max(new));
    if LOOK_ALIKES.contains(&&*format!("{low}{high}")) {
        Some(Slip::LookAlike)
    } else {
        (high.number() <= 9 && matches!(high.number() - low.number(), 1 | 3)).then_some(Slip::NeighbouringKey)
    }
}

/// Whether a half turn or a reflection maps the given cells onto each other.
fn is_symmetric(puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    let (bottom, right) = (shape.extent().0 - 1, shape.extent().1 - 1);
    let images = |(row, column): (usize, usize)| {
        [
            (bottom - row, right - column),
            (row, right - column),
            (bottom - row, column),
            (column, row),
            (right - column, bottom - row),
        ]
    };
    let is_given =
        |(row, column)| shape.cell_at(row, column).is_some_and(|cell| puzzle.givens()[cell].is_some());
    let positions = puzzle.givens().placements().map(|given| shape.position(given.cell));
    let symmetries = if bottom == right { 5 } else { 3 };
    (0..symmetries).any(|symmetry| positions.clone().all(|position| is_given(images(position)[symmetry])))
}
