//! A tree of case splits: the proof that a bundle has for most puzzles.
//!
//! At each node the checker applies singles until nothing changes. If that leaves neither a dead end nor a full grid,
//! the next split names a candidate, which holds in the first branch and not in the second. Invariant: each solution
//! that has not been met lies in exactly one of the present node and the branches that are pending. So the splits
//! need no trust: wrong ones only run out before the tree is whole.

use unica_model::puzzle::{Clock, Grid, PerCell, Placement, Puzzle, Shape, Stop, Values};

/// The branches that are pending then take 256 MB.
const MOST_PENDING_CELLS: usize = 1 << 26;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeError {
    #[error("they end before every case is closed")]
    CutShort,
    #[error("number {0} is no open candidate")]
    NotOpen(usize),
    #[error("they go on after every case is closed")]
    Surplus,
    #[error("the tree is deeper than one for this shape may be")]
    TooDeep,
    #[error("the check {0}")]
    Stopped(#[from] Stop),
}

/// Goes through the tree up to its `limit`-th solution, and returns the number of solutions. It shows `leaf` the
/// splits whose second branch is still to come, and the leaf's solution if it is one.
pub fn walk(
    puzzle: &Puzzle,
    splits: &[Placement],
    limit: u64,
    clock: &Clock,
    mut leaf: impl FnMut(&[Placement], Option<Grid>),
) -> Result<u64, TreeError> {
    let mut node = PerCell::new(puzzle.shape(), |cell| puzzle.candidates(cell));
    let (mut path, mut pending, mut used, mut solutions) = (Vec::new(), Vec::new(), 0, 0);
    loop {
        clock.check()?;
        let is_alive = apply_singles(puzzle.shape(), &mut node);
        if is_alive && node.iter().any(|values| values.has_several()) {
            let split @ Placement { cell, value } = *splits.get(used).ok_or(TreeError::CutShort)?;
            used += 1;
            if !node[cell].has_several() || !node[cell].contains(value) {
                return Err(TreeError::NotOpen(used));
            } else if pending.len() * node.len() > MOST_PENDING_CELLS {
                return Err(TreeError::TooDeep);
            }
            let mut without = node.clone();
            (node[cell], without[cell]) = (Values::only(value), node[cell] - Values::only(value));
            path.push(split);
            pending.push(without);
            continue;
        }
        let grid = is_alive.then(|| node.iter().map(|values| values.single()).collect());
        let solution = grid.filter(|grid| puzzle.is_solved_by(grid));
        solutions += u64::from(solution.is_some());
        leaf(&path, solution);
        path.pop();
        match pending.pop() {
            Some(next) if solutions < limit => node = next,
            _ if used < splits.len() => return Err(TreeError::Surplus),
            _ => return Ok(solutions),
        }
    }
}

/// Applies naked and hidden singles in each house until nothing changes. Returns false at a dead end.
fn apply_singles(shape: &Shape, node: &mut PerCell<Values>) -> bool {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for house in shape.houses() {
            let (mut placed, mut somewhere, mut repeated) = (Values::NONE, Values::NONE, Values::NONE);
            for values in house.cells.iter().map(|&cell| node[cell]) {
                let own = if values.has_several() { Values::NONE } else { values };
                if values.is_empty() || placed.meets(own) {
                    return false;
                }
                (placed, repeated, somewhere) =
                    (placed | own, repeated | somewhere & values, somewhere | values);
            }
            if somewhere != shape.values() {
                return false;
            }
            for &cell in &house.cells {
                let (free, only_here) = (node[cell] - placed, node[cell] - repeated);
                if only_here.has_several() {
                    return false;
                } else if node[cell].has_several() {
                    let left = if only_here.is_empty() { free } else { only_here };
                    has_changed |= left != node[cell];
                    node[cell] = left;
                }
            }
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use unica_model::testing::variants::arbitrary;
    use unica_model::testing::*;

    use super::*;

    /// Whatever the splits are, a tree that the checker takes for whole has just the puzzle's solutions.
    #[test]
    fn a_whole_tree_of_random_splits_meets_each_solution_once() {
        let (rng, mut longest) = (&mut seeded(1), 0);
        let plain =
            assorted(1, "2x3", 0.3..0.6, 60).into_iter().map(|it| (reference_solutions(&it, 999), it));
        let with_rules = (0..60).map(arbitrary).map(|(puzzle, solutions)| (solutions, puzzle));
        for (wanted, puzzle) in plain.chain(with_rules).filter(|(solutions, _)| solutions.len() < 100) {
            let (placements, mut splits) = (Vec::from_iter(puzzle.shape().placements()), Vec::new());
            while splits.len() < 40 {
                let mut found = Vec::new();
                match walk(&puzzle, &splits, u64::MAX, &Clock::default(), |_, leaf| found.extend(leaf)) {
                    Err(TreeError::CutShort) => {}
                    Err(error) => {
                        assert_eq!(error, TreeError::NotOpen(splits.len()));
                        splits.pop();
                    }
                    Ok(count) => {
                        assert_eq!(count, wanted.len() as u64);
                        assert!(wanted.iter().all(|solution| found.contains(solution)));
                        longest = longest.max(splits.len());
                        break;
                    }
                }
                splits.push(placements[rng.random_range(0..placements.len())]);
            }
        }
        assert!(longest > 10);
    }
}
