//! The small changes after which a puzzle is unique.

use unica_model::puzzle::{Cell, Edit, Placement, Puzzle, Values};

use super::oracle::{Incomplete, Oracle};
use super::possible::PossibleValues;

/// Finds every way to make the puzzle unique by adding, changing or removing one given. A puzzle with several
/// solutions has a `tally`.
pub(super) fn single_edits(
    puzzle: &Puzzle,
    tally: Option<&PossibleValues>,
    oracle: &Oracle,
) -> Result<Vec<Edit>, Incomplete> {
    let mut trials: Vec<Edit> =
        tally.iter().flat_map(|tally| tally.decisive(puzzle)).map(Edit::from).collect();
    for (Placement { cell, value }, can_differ) in which_can_differ(puzzle, oracle)? {
        if can_differ {
            let removal = Edit { cell, content: None };
            let others = puzzle.edited(&[removal]).unseen(cell) - Values::only(value);
            trials.extend(others.iter().map(|other| Edit::from(cell.holding(other))));
            // Removing a given takes no solution away.
            trials.extend(tally.is_none().then_some(removal));
        }
    }
    Ok(oracle.mending(puzzle, trials.into_iter().map(|edit| [edit]))?.concat())
}

/// Finds every way to make the puzzle unique by exchanging the contents of two neighbours, which moves a given
/// or swaps two. Cells are neighbours if they share a side or follow each other in reading order.
pub(super) fn moves(puzzle: &Puzzle, oracle: &Oracle) -> Result<Vec<[Edit; 2]>, Incomplete> {
    let (shape, givens) = (puzzle.shape(), puzzle.givens());
    let below = |cell| Some((cell, shape.step(cell, (1, 0))?));
    let pairs = shape.cells().zip(shape.cells().skip(1)).chain(shape.cells().filter_map(below));
    let exchange =
        |(a, b): (Cell, Cell)| [Edit { cell: a, content: givens[b] }, Edit { cell: b, content: givens[a] }];
    oracle.mending(puzzle, pairs.filter(|&(a, b)| givens[a] != givens[b]).map(exchange))
}

/// The givens of a unique puzzle that the others imply.
pub(super) fn redundant(puzzle: &Puzzle, oracle: &Oracle) -> Result<Vec<Cell>, Incomplete> {
    let implied = which_can_differ(puzzle, oracle)?.filter(|(_, can_differ)| !can_differ);
    let removals = implied.map(|(given, _)| [Edit { cell: given.cell, content: None }]);
    Ok(oracle.mending(puzzle, removals)?.iter().map(|[removal]| removal.cell).collect())
}

/// Tells for each given whether the others have a solution with another value in its cell.
fn which_can_differ(
    puzzle: &Puzzle,
    oracle: &Oracle,
) -> Result<impl Iterator<Item = (Placement, bool)>, Incomplete> {
    let denied: Vec<Puzzle> = puzzle.givens().placements().map(|given| puzzle.denying(given)).collect();
    Ok(puzzle.givens().placements().zip(oracle.counts(&denied, 1)?.into_iter().map(|count| count > 0)))
}
