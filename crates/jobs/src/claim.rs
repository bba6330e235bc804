//! Grades the solution that came with a puzzle.
//!
//! A claim is judged by the rules and not by comparing it with an engine's solution, so every solution of
//! an ambiguous puzzle passes.

use unica_model::puzzle::{Claim, Grid, Puzzle, Record, Status, Verdict};
use unica_model::words::counted;

use crate::run::Chunk;

/// A grid of random values breaks nearly every house, and the rest are only counted.
const MOST_CLASHES_NAMED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claimed {
    Right,
    Wrong,
    OneOfMany,
    Unreadable,
}

impl Claimed {
    /// Gives `None` if there is nothing to judge, or if the claim is a solution but the number of solutions is unknown.
    fn judge(claim: &Claim, puzzle: &Puzzle, status: Status) -> Option<Claimed> {
        match (claim, status) {
            (Claim::Missing, _) => None,
            (Claim::NotAGrid(_) | Claim::Destroyed, _) => Some(Claimed::Unreadable),
            (Claim::Grid(grid), _) if !puzzle.is_solved_by(grid) => Some(Claimed::Wrong),
            (_, Status::Unique) => Some(Claimed::Right),
            (_, Status::Multiple) => Some(Claimed::OneOfMany),
            _ => None,
        }
    }

    /// Grades the claim of a record, if it has one.
    pub fn of(record: &Record, status: Status) -> Option<Claimed> {
        Claimed::judge(record.details().claim.as_ref()?, record.puzzle.as_ref().ok()?, status)
    }

    pub fn name(self) -> &'static str {
        match self {
            Claimed::Right => "right",
            Claimed::Wrong => "wrong",
            Claimed::OneOfMany => "one-of-many",
            Claimed::Unreadable => "unreadable",
        }
    }
}

/// Gives the solution that came with a record, if it is a grid.
#[inline]
pub(crate) fn grid(record: &Record) -> Option<&Grid> {
    if let Some(Claim::Grid(grid)) = &record.details().claim { Some(grid) } else { None }
}

/// Warns if the solution that came with a record is no grid. Thousands of a model's answers may be none, so only
/// the first gets a warning.
#[inline]
pub(crate) fn remark(record: &Record, chunk: &mut Chunk) {
    match record.details().claim {
        Some(Claim::NotAGrid(_)) => {
            chunk.warn_once(record, "the solution is not a grid; check's column claimed_reason says why")
        }
        Some(Claim::Destroyed) => {
            chunk.warn_once(record, "a spreadsheet rounded the solution, so its digits are lost")
        }
        _ => {}
    }
}

/// Counts the claim's cells that are right, givens included. The verdict must hold its solutions.
///
/// A wrong claim has a count only if the puzzle is unique. Otherwise the count would depend on which
/// solution an engine happened to find.
pub fn correct_cells(claim: &Claim, puzzle: &Puzzle, verdict: &Verdict) -> Option<usize> {
    let Claim::Grid(grid) = claim else { return None };
    let cells = puzzle.shape().cell_count();
    if puzzle.is_solved_by(grid) {
        return Some(cells);
    }
    if verdict.status != Status::Unique {
        return None;
    }
    if grid.contents().len() != cells {
        return Some(0);
    }
    Some(cells - verdict.solutions.first()?.differences(grid).count())
}

/// Says why the claim is wrong or unreadable, in a clause that stands alone.
pub fn reason(claim: &Claim, puzzle: &Puzzle) -> Option<String> {
    Some(format!("it {}", flaw(claim, puzzle)?))
}

/// Says why the claim is wrong or unreadable, in words that follow a subject such as "it".
pub(crate) fn flaw(claim: &Claim, puzzle: &Puzzle) -> Option<String> {
    match claim {
        Claim::Missing => None,
        Claim::NotAGrid(cause) => Some(format!("is not a grid: {cause}")),
        Claim::Destroyed => Some("was rounded by a spreadsheet".to_owned()),
        Claim::Grid(grid) => flaw_of_grid(grid, puzzle),
    }
}

/// Says why the grid does not solve the puzzle, in words that follow a subject such as "it".
pub(crate) fn flaw_of_grid(grid: &Grid, puzzle: &Puzzle) -> Option<String> {
    if puzzle.is_solved_by(grid) {
        return None;
    }
    let (shape, cells) = (puzzle.shape(), grid.contents().len());
    if cells != shape.cell_count() {
        return Some(format!(
            "has {}, and the puzzle has {}",
            counted(cells as u64, "cell"),
            shape.cell_count()
        ));
    }
    if let Some(given) = puzzle.givens().placements().find(|given| grid[given.cell] != Some(given.value)) {
        return Some(format!("does not keep the given {}", shape.placement_name(given)));
    }
    if let Some(empty) = shape.cells().find(|&cell| grid[cell].is_none()) {
        return Some(match cells - grid.filled() - 1 {
            0 => format!("leaves {} empty", shape.cell_name(empty)),
            more => {
                format!("leaves {} and {} empty", shape.cell_name(empty), counted(more as u64, "other cell"))
            }
        });
    }
    if let Some(large) = grid.placements().find(|placed| !shape.values().contains(placed.value)) {
        return Some(format!("has {}, and the puzzle has no such value", shape.placement_name(large)));
    }
    let mut clashes = puzzle.with_givens(grid.clone()).describe_clashes();
    if clashes.len() > MOST_CLASHES_NAMED {
        let more = clashes.len() - MOST_CLASHES_NAMED;
        clashes.truncate(MOST_CLASHES_NAMED);
        clashes.push(format!("and {more} more"));
    }
    Some(format!("breaks a rule: {}", clashes.join("; ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Checker;

    const UNIQUE: &str = "1.....1..3.....2";

    fn graded(puzzle: &str, claim: &str) -> (Option<usize>, String) {
        let (puzzle, claim) = (puzzle.parse().unwrap(), Claim::Grid(Grid::from_line(claim).unwrap()));
        let verdict = Checker::default().check(&puzzle);
        (correct_cells(&claim, &puzzle, &verdict), flaw(&claim, &puzzle).unwrap_or_default())
    }

    #[test]
    fn a_wrong_grid_gets_credit_for_its_right_cells_and_its_flaw_is_named() {
        for (claim, cells, flaw) in [
            ("1423321423414132", 16, ""),
            ("2423321423414132", 15, "does not keep the given r1c1=1"),
            ("1.23321423414132", 15, "leaves r1c2 empty"),
            (UNIQUE, 4, "leaves r1c2 and 11 other cells empty"),
            ("1523321423414132", 15, "has r1c2=5, and the puzzle has no such value"),
            ("1423", 0, "has 4 cells, and the puzzle has 16"),
            (
                "1243321423414132",
                14,
                "breaks a rule: column 2 has 2 twice (r1c2 and r2c2); column 3 has 4 twice (r1c3 and r3c3); \
                 box 1 has 2 twice (r1c2 and r2c2); and 1 more",
            ),
        ] {
            assert_eq!(graded(UNIQUE, claim), (Some(cells), flaw.to_owned()), "{claim}");
        }
    }

    #[test]
    fn without_a_unique_solution_only_a_solution_gets_credit() {
        assert_eq!(graded("1...............", "1423321423414132").0, Some(16));
        assert_eq!(graded("1...............", "1423321423414133").0, None);
        assert_eq!(graded("11..............", "1423321423414132").0, None);
    }

    #[test]
    fn a_broken_cage_or_a_forbidden_value_is_named() {
        let with = |rule: &str| format!(r#"{{"size":4,"box":[2,2],"givens":"{UNIQUE}","rules":[{rule}]}}"#);
        let (_, flaw) =
            graded(&with(r#"{"type":"cage","sum":6,"cells":["r1c2","r1c4"]}"#), "1423321423414132");
        assert!(
            flaw.starts_with("breaks a rule: r1c2=4 and r1c4=3 break") && flaw.contains("cage"),
            "{flaw}"
        );
        let mut puzzle: Puzzle = UNIQUE.parse().unwrap();
        puzzle.restrict(puzzle.shape().cell_named("r1c2").unwrap(), unica_model::puzzle::Value::new(2));
        let flaw = flaw_of_grid(&Grid::from_line("1423321423414132").unwrap(), &puzzle);
        assert_eq!(flaw.unwrap(), "breaks a rule: r1c2 does not allow 4");
    }
}
