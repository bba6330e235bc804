//! What becomes of a puzzle without each of its rules.
//!
//! A rule is taken out as its setter would delete it. So the dot that goes no longer spares its pair from a negative rule.

use unica_model::puzzle::{Grid, Puzzle, Rule};

use super::oracle::{Incomplete, Oracle};

/// A rule whose removal is of interest.
#[derive(Clone, Debug)]
pub struct Removal {
    /// The rule's place in the puzzle's `rules`, from 1.
    pub place: usize,
    pub rule: Rule,
    /// Whether the puzzle is unique without it.
    pub is_unique: bool,
}

/// Lists the rules without any one of which `solution` is still the only one.
pub(super) fn redundant(
    puzzle: &Puzzle,
    solution: &Grid,
    oracle: &Oracle,
) -> Result<Vec<Removal>, Incomplete> {
    removals(puzzle, oracle, |solutions| solutions == std::slice::from_ref(solution))
}

/// Lists the rules without any one of which a broken puzzle has a solution.
pub(super) fn mending(puzzle: &Puzzle, oracle: &Oracle) -> Result<Vec<Removal>, Incomplete> {
    removals(puzzle, oracle, |solutions| !solutions.is_empty())
}

fn removals(
    puzzle: &Puzzle,
    oracle: &Oracle,
    is_wanted: impl Fn(&[Grid]) -> bool,
) -> Result<Vec<Removal>, Incomplete> {
    let (rules, mut found) = (puzzle.stated_rules(), Vec::new());
    for (index, rule) in rules.iter().enumerate() {
        let without = puzzle.stating([&rules[..index], &rules[index + 1..]].concat());
        let solutions = oracle.solutions(&without, 2)?;
        if let Some(wrong) = solutions.iter().find(|solution| !without.is_solved_by(solution)) {
            return Err(Incomplete::Dispute(format!("the search gave {wrong}, which is not a solution")));
        } else if is_wanted(&solutions) {
            if solutions.len() == 1 {
                oracle.confirm_unique(without)?;
            }
            found.push(Removal { place: index + 1, rule: rule.clone(), is_unique: solutions.len() == 1 });
        }
    }
    Ok(found)
}
