//! What is wrong with a collection.

use std::num::NonZeroUsize;

use unica_jobs::audit::command::Options;
use unica_jobs::audit::{Collected, Fault, Sample, Summary};
use unica_jobs::job::Limits;
use unica_jobs::options::Options as _;
use unica_model::puzzle;

use crate::{Budget, Offender, Record, Refusal, Status};

/// Finds the broken, repeated and leaked puzzles of a collection, and rates a sample of it.
///
/// ```
/// let puzzles = ["1.....1..3.....2", "4.....3..1.....3", "1..............."].map(str::parse::<unica::Puzzle>);
/// let audit = unica::Auditor::default().audit(puzzles.map(Result::unwrap))?;
/// assert_eq!((audit.duplicates(), audit.count(unica::Status::Multiple)), (1, 1));
/// assert_eq!((audit.offenders[0].position, audit.offenders[0].duplicate_of), (1, Some(0)));
/// # Ok::<(), unica::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Auditor {
    options: Options,
    limits: Limits,
}

/// What an [`Auditor`] found.
#[derive(Debug)]
pub struct Audit {
    /// The records that `unica audit --offenders` lists, in their order.
    pub offenders: Vec<Offender>,
    /// The records whose only fault is a solution in common with another puzzle, which is no offence.
    pub solution_sharers: Vec<Offender>,
    summary: Summary,
}

impl Default for Auditor {
    fn default() -> Auditor {
        Auditor { options: Options::defaults(), limits: Limits::default() }
    }
}

impl Auditor {
    /// Limits the work on each puzzle.
    pub fn with_budget(self, budget: Budget) -> Auditor {
        Auditor { limits: Limits { budget, ..self.limits }, ..self }
    }

    /// Sets the number of threads; the default is one.
    pub fn with_threads(self, threads: NonZeroUsize) -> Auditor {
        Auditor { limits: Limits { threads, ..self.limits }, ..self }
    }

    /// Rates this many of the unique puzzles, drawn with this seed; the default is 2,000 with seed 1.
    pub fn with_sample(self, size: usize, seed: u64) -> Auditor {
        Auditor { options: Options { sample: Sample::AtMost(size), seed }, ..self }
    }

    /// Audits puzzles or [`Record`]s. It keeps only those of the sample.
    pub fn audit(
        &self,
        records: impl IntoIterator<Item: Into<Record>, IntoIter: Send>,
    ) -> Result<Audit, Refusal> {
        self.options.auditor(self.limits.clone()).collect(inner(records)).map(Audit::of)
    }

    /// Audits `records`, and also finds those whose puzzle or solution is equivalent to one of `others`.
    /// It refuses `others` without a readable puzzle.
    pub fn audit_against(
        &self,
        records: impl IntoIterator<Item: Into<Record>, IntoIter: Send>,
        others: impl IntoIterator<Item: Into<Record>, IntoIter: Send>,
    ) -> Result<Audit, Refusal> {
        let mut auditor = self.options.auditor(self.limits.clone());
        auditor.compare_with_all(inner(others))?;
        auditor.collect(inner(records)).map(Audit::of)
    }
}

fn inner(
    records: impl IntoIterator<Item: Into<Record>, IntoIter: Send>,
) -> impl Iterator<Item = puzzle::Record> + Send {
    records.into_iter().map(|record| record.into().0)
}

impl Audit {
    fn of(Collected { offenders, solution_sharers, summary }: Collected) -> Audit {
        Audit { offenders, solution_sharers, summary }
    }

    /// Counts all records, readable or not.
    pub fn records(&self) -> u64 {
        self.summary.puzzles
    }

    /// Counts the records with this status.
    pub fn count(&self, status: Status) -> u64 {
        self.summary.statuses[status as usize]
    }

    /// Counts the records that came with a wrong solution.
    pub fn wrong_solutions(&self) -> u64 {
        self.summary.with(&[Fault::WrongSolution])
    }

    /// Counts the records that are equivalent to an earlier one, exact copies included.
    pub fn duplicates(&self) -> u64 {
        self.summary.with(&[Fault::ExactDuplicate, Fault::Equivalent])
    }

    /// Counts the records that are equivalent to one of the other collection.
    pub fn overlap(&self) -> u64 {
        self.summary.with(&[Fault::Overlap])
    }

    /// Counts the unique puzzles that do not overlap, but whose solution is equivalent to that of a unique
    /// puzzle of the other collection.
    ///
    /// ```
    /// let [test, training] = ["14....1..3.....2", "1.....1..3.....2"].map(str::parse::<unica::Puzzle>);
    /// let audit = unica::Auditor::default().audit_against([test?], [training?])?;
    /// assert_eq!((audit.overlap(), audit.solution_overlap()), (0, 1));
    /// assert_eq!((audit.offenders.len(), audit.solution_sharers.len()), (0, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solution_overlap(&self) -> u64 {
        self.summary.with(&[Fault::SolutionOverlap])
    }

    /// Counts the records of both collections that have further rules or other shapes than boxes. They are
    /// matched only with exact copies, so unless this is 0, there may be more duplicates and overlap.
    pub fn compared_exactly(&self) -> u64 {
        self.summary.compared_exactly()
    }

    /// Gives every figure, as `unica audit --format json` does.
    pub fn to_json(&self) -> String {
        self.summary.to_json().to_string()
    }

    /// Gives a report with plots, as one page.
    pub fn to_html(&self) -> String {
        self.summary.to_html()
    }
}
