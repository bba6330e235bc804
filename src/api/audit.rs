//! What is wrong with a collection.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::{Record, Refusal};
use crate::analysis::audit::{self, AuditError, Fault, Faults, Finding, Place, Sample, Settings};
use crate::puzzle::{self, Budget, Status};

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
    budget: Budget,
    threads: NonZeroUsize,
    sample: Sample,
    seed: u64,
}

/// What an [`Auditor`] found.
#[derive(Debug)]
pub struct Audit {
    /// The records that `unica audit --offenders` lists, in their order.
    pub offenders: Vec<Offender>,
    /// The records whose only fault is a solution in common with another puzzle, which is no offence.
    pub solution_sharers: Vec<Offender>,
    summary: audit::Summary,
}

/// A record with a fault. Positions count the records from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offender {
    /// The position of this record.
    pub position: u64,
    /// Its status unless that is unique, and any of `wrong-solution`, `exact-duplicate`, `equivalent`,
    /// `overlap`, `shared-solution`, `equivalent-solution` and `solution-overlap`.
    pub faults: Vec<&'static str>,
    /// The position of the first exact copy, or else of the first equivalent puzzle.
    pub duplicate_of: Option<u64>,
    /// The position in the other collection of an equivalent puzzle, or else of one with an equivalent solution.
    pub overlaps: Option<u64>,
    /// The position of the first record with the same solution, or else with an equivalent one.
    pub solution_of: Option<u64>,
}

impl Default for Auditor {
    fn default() -> Auditor {
        let Settings { budget, threads, sample, seed } = Settings::default();
        Auditor { budget, threads, sample, seed }
    }
}

impl Auditor {
    /// Limits the work on each puzzle.
    pub fn with_budget(self, budget: Budget) -> Auditor {
        Auditor { budget, ..self }
    }

    /// Sets the number of threads; the default is one.
    pub fn with_threads(self, threads: NonZeroUsize) -> Auditor {
        Auditor { threads, ..self }
    }

    /// Rates so many of the unique puzzles, drawn with this seed, in place of 2,000 with seed 1.
    pub fn with_sample(self, size: usize, seed: u64) -> Auditor {
        Auditor { sample: Sample::AtMost(size), seed, ..self }
    }

    /// Audits puzzles or [`Record`]s. It keeps only those of the sample.
    pub fn audit(
        &self,
        records: impl IntoIterator<Item: Into<Record>, IntoIter: Send>,
    ) -> Result<Audit, Refusal> {
        self.complete(self.start(), records).map_err(Refusal::new)
    }

    /// Audits `records`, and also finds those whose puzzle or solution is equivalent to one of `others`.
    pub fn audit_against(
        &self,
        records: impl IntoIterator<Item: Into<Record>, IntoIter: Send>,
        others: impl IntoIterator<Item: Into<Record>, IntoIter: Send>,
    ) -> Result<Audit, Refusal> {
        let mut auditor = self.start();
        auditor
            .compare_with(batches(others))
            .and_then(|()| self.complete(auditor, records))
            .map_err(Refusal::new)
    }

    fn start(&self) -> audit::Auditor {
        let Auditor { budget, threads, sample, seed } = self.clone();
        audit::Auditor::new(Settings { budget, threads, sample, seed })
    }

    fn complete(
        &self,
        mut auditor: audit::Auditor,
        records: impl IntoIterator<Item: Into<Record>, IntoIter: Send>,
    ) -> Result<Audit, AuditError> {
        let (mut offenders, mut solution_sharers) = (Vec::new(), Vec::new());
        auditor.examine(batches(records), |findings| {
            for finding in findings.iter() {
                if finding.faults.meets(Faults::DEFAULT) {
                    offenders.push(Offender::of(finding));
                } else if finding.faults.iter().next().is_some() {
                    solution_sharers.push(Offender::of(finding));
                }
            }
            Ok::<(), AuditError>(())
        })?;
        Ok(Audit { offenders, solution_sharers, summary: auditor.finish(|_, _| {})? })
    }
}

/// As one source, whatever files the records came from.
fn batches(
    records: impl IntoIterator<Item: Into<Record>, IntoIter: Send>,
) -> impl FnMut(usize) -> Option<Vec<puzzle::Record>> + Send {
    let (mut numbered, source) = ((1..).zip(records), Arc::<str>::from("the collection"));
    move |size| {
        let batch = numbered.by_ref().take(size);
        let batch: Vec<_> = batch
            .map(|(index, record)| puzzle::Record { source: source.clone(), index, ..record.into().0 })
            .collect();
        (!batch.is_empty()).then_some(batch)
    }
}

impl Offender {
    fn of(finding: &Finding) -> Offender {
        let position = |place: &Option<Place>| place.as_ref().map(|(_, index)| index - 1);
        Offender {
            position: finding.record.index - 1,
            faults: finding.faults.iter().map(Fault::name).collect(),
            duplicate_of: position(&finding.duplicate_of),
            overlaps: position(&finding.overlaps),
            solution_of: position(&finding.solution_of),
        }
    }
}

impl Audit {
    /// All records, readable or not.
    pub fn records(&self) -> u64 {
        self.summary.puzzles
    }

    /// The records with this status.
    pub fn count(&self, status: Status) -> u64 {
        self.summary.statuses[status as usize]
    }

    /// The records that came with a wrong solution.
    pub fn wrong_solutions(&self) -> u64 {
        self.summary.with(&[Fault::WrongSolution])
    }

    /// The records that are equivalent to an earlier one, exact copies included.
    pub fn duplicates(&self) -> u64 {
        self.summary.with(&[Fault::ExactDuplicate, Fault::Equivalent])
    }

    /// The records that are equivalent to one of the other collection.
    pub fn overlap(&self) -> u64 {
        self.summary.with(&[Fault::Overlap])
    }

    /// The unique puzzles that do not overlap, but whose solution is equivalent to that of a unique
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

    /// Every figure, as `unica audit --format json` gives them.
    pub fn to_json(&self) -> String {
        self.summary.to_json().to_string()
    }

    /// A report with plots, as one page.
    pub fn to_html(&self) -> String {
        self.summary.to_html()
    }
}
