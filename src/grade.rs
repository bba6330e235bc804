//! The grade of a solution that came with a puzzle.

use unica_jobs::claim::{self, Claimed};
use unica_model::puzzle::Verdict;

use crate::Record;

/// How good a claimed solution is, as the columns of `unica check` with these names say it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The grade is `right`, `wrong`, `one-of-many` or `unreadable`. It is `None` without a claim, and for a solution
    /// of a puzzle whose status is unknown.
    pub claimed: Option<&'static str>,
    /// Counts the cells that are right, givens included. A wrong grid has a count only if the puzzle is unique.
    pub correct_cells: Option<usize>,
    /// Says why the claim is wrong or unreadable.
    pub claimed_reason: Option<String>,
}

impl Record {
    /// Grades the solution that came with this record, given the verdict on its puzzle.
    ///
    /// ```
    /// let record = unica::Reader::default().parse("1.....1..3.....2", Some("2423321423414132"))?;
    /// let grade = record.grade(&unica::Checker::default().check(record.puzzle()?));
    /// assert_eq!((grade.claimed, grade.correct_cells), (Some("wrong"), Some(15)));
    /// assert_eq!(grade.claimed_reason.unwrap(), "it does not keep the given r1c1=1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(&self, verdict: &Verdict) -> Grade {
        let (Ok(puzzle), Some(claim)) = (&self.0.puzzle, &self.0.details().claim) else {
            return Grade::default();
        };
        Grade {
            claimed: Claimed::of(&self.0, verdict.status).map(Claimed::name),
            correct_cells: claim::correct_cells(claim, puzzle, verdict),
            claimed_reason: claim::reason(claim, puzzle),
        }
    }
}
