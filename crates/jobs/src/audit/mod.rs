//! What is wrong with a collection, and what it is like.
//!
//! The threads decide each record and reduce it to fingerprints. Those are then looked up in the order
//! of the input, so "earlier" means the same on any number of threads. No record is kept but those of
//! the sample.

mod clean;
mod collected;
pub mod command;
mod fault;
mod feed;
mod index;
pub mod offenders;
mod profile;
mod report;
mod summary;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use unica_model::Refusal;
use unica_model::puzzle::{Budget, Claim, Grid, Puzzle, Record, Status, Stop, Verdict};
use unica_model::symmetry::Fingerprint;

pub use self::collected::{Collected, Offender};
pub use self::fault::{Fault, Faults};
use self::index::{Firsts, Index, Key};
pub use self::profile::Sample;
use self::profile::{Profiler, Reservoir, Traits};
pub use self::summary::Summary;
use crate::batch;
use crate::check::{Checker, Wants};

const DEFAULT_SEED: u64 = 1;

pub struct Settings {
    /// The budget applies to each puzzle separately.
    pub budget: Budget,
    pub threads: NonZeroUsize,
    pub sample: Sample,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            budget: Budget::default(),
            threads: NonZeroUsize::MIN,
            sample: Sample::AtMost(Sample::DEFAULT_SIZE),
            seed: DEFAULT_SEED,
        }
    }
}

/// Why an audit has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AuditError {
    #[error("the audit was cancelled")]
    Cancelled,
    #[error("an audit takes at most 4,294,967,295 records")]
    TooMany,
}

impl From<AuditError> for Refusal {
    fn from(error: AuditError) -> Refusal {
        match error {
            AuditError::Cancelled => Refusal::Stopped { work: "the audit", stop: Stop::Cancelled },
            AuditError::TooMany => Refusal::Unsupported(error.to_string()),
        }
    }
}

/// A record's source, and its index there.
pub type Place = (Arc<str>, u64);

/// What was found out about one record.
pub struct Finding {
    pub record: Record,
    pub verdict: Verdict,
    pub faults: Faults,
    /// The first exact copy, or else the first equivalent.
    pub duplicate_of: Option<Place>,
    /// The first copy or equivalent in the other collection, of the puzzle or else of its solution.
    pub overlaps: Option<Place>,
    /// The first record with the same solution, or else with an equivalent one.
    pub solution_of: Option<Place>,
    /// The number counts from 0, through all sources.
    number: u32,
    /// This is `None` if the record is unreadable.
    firsts: Option<Firsts>,
}

/// What is kept of a record of the other collection.
struct Compared {
    place: Place,
    key: Option<Key>,
    solution_key: Option<Key>,
    is_undecided: bool,
}

/// What can be found out about a record on its own.
struct Examined {
    record: Record,
    verdict: Verdict,
    has_wrong_solution: bool,
    key: Option<Key>,
    solution_key: Option<Key>,
    /// The traits are worked out here only if all puzzles are rated.
    traits: Option<Traits>,
}

fn solution_key(puzzle: &Puzzle, solution: &Grid) -> Key {
    Key::of(&Puzzle::empty(puzzle.shape()).with_givens(solution.clone()))
}

/// Gives two keys, by which records can be shared out among several audits. The first is the same for all that
/// an audit calls duplicates, and the second for all that it finds to have equivalent solutions.
pub fn class_keys(puzzle: &Puzzle, solution: Option<&Grid>) -> (Fingerprint, Option<Fingerprint>) {
    (Key::of(puzzle).class, solution.map(|solution| solution_key(puzzle, solution).class))
}

/// A solution that is no grid counts as wrong. One that a spreadsheet has rounded may have been right.
fn has_wrong_solution(record: &Record) -> bool {
    match (&record.puzzle, &record.details().claim) {
        (Ok(puzzle), Some(Claim::Grid(grid))) => !puzzle.is_solved_by(grid),
        (Ok(_), Some(Claim::NotAGrid(_))) => true,
        _ => false,
    }
}

/// The puzzles of a collection, in order.
#[derive(Default)]
struct Register {
    puzzles: Index,
    /// Each source comes with the number of its first record.
    sources: Vec<(u32, Arc<str>)>,
}

impl Register {
    /// Adds a record, and returns its number and the first records that are like it.
    fn add(
        &mut self,
        source: &Arc<str>,
        index: u64,
        key: Option<Key>,
    ) -> Result<(u32, Option<Firsts>), AuditError> {
        let number = self.puzzles.next_number().ok_or(AuditError::TooMany)?;
        if index == 1 || self.sources.is_empty() {
            self.sources.push((number, source.clone()));
        }
        Ok((number, self.puzzles.add(key)))
    }

    fn place(&self, number: u32) -> Place {
        let (first, source) = &self.sources[self.sources.partition_point(|(first, _)| *first <= number) - 1];
        (source.clone(), u64::from(number - first) + 1)
    }
}

/// The part of an audit that the threads share.
struct Examiner {
    settings: Settings,
    checker: Checker,
    profiler: Profiler,
}

impl Examiner {
    fn unless_cancelled<T>(&self, result: T) -> Result<T, AuditError> {
        if self.settings.budget.start().check() == Err(Stop::Cancelled) {
            Err(AuditError::Cancelled)
        } else {
            Ok(result)
        }
    }

    fn compare(&self, records: Vec<Record>) -> Vec<Compared> {
        let mut verdicts =
            self.checker.check_all(records.iter().flat_map(|record| &record.puzzle)).into_iter();
        let mut compared = Vec::new();
        for Record { source, index, puzzle, .. } in records {
            let mut keys =
                Compared { place: (source, index), key: None, solution_key: None, is_undecided: false };
            if let Ok(puzzle) = puzzle {
                keys.key = Some(Key::of(&puzzle));
                let verdict = verdicts.next();
                keys.is_undecided = verdict.as_ref().is_some_and(|verdict| verdict.status == Status::Unknown);
                if let Some(Verdict { status: Status::Unique, solutions, .. }) = verdict {
                    keys.solution_key = solutions.first().map(|solution| solution_key(&puzzle, solution));
                }
            }
            compared.push(keys);
        }
        compared
    }

    fn examine(&self, records: Vec<Record>) -> Vec<Examined> {
        let mut verdicts =
            self.checker.check_all(records.iter().flat_map(|record| &record.puzzle)).into_iter();
        let examined = |record: Record| {
            let puzzle = record.puzzle.as_ref().ok();
            let verdict = puzzle.and_then(|_| verdicts.next()).unwrap_or_else(|| {
                let reason = record.puzzle.as_ref().err().map(ToString::to_string);
                Verdict::new(Status::Unreadable, Vec::new(), reason, None)
            });
            let unique = puzzle.zip(verdict.solutions.first()).filter(|_| verdict.status == Status::Unique);
            Examined {
                has_wrong_solution: has_wrong_solution(&record),
                key: puzzle.map(Key::of),
                solution_key: unique.map(|(puzzle, solution)| solution_key(puzzle, solution)),
                traits: (unique.filter(|_| self.settings.sample == Sample::All))
                    .map(|(puzzle, solution)| self.profiler.traits(puzzle, solution)),
                verdict,
                record,
            }
        };
        records.into_iter().map(examined).collect()
    }
}

/// All that is remembered of the records so far.
struct Ledger {
    own: Register,
    other: Register,
    solutions: Index,
    /// Its entries have the numbers of the records in `other`.
    other_solutions: Index,
    reservoir: Reservoir,
    summary: Summary,
}

impl Ledger {
    fn enter(&mut self, examined: Examined) -> Result<Finding, AuditError> {
        let Examined { record, verdict, has_wrong_solution, key, solution_key, traits } = examined;
        let (number, firsts) = self.own.add(&record.source, record.index, key)?;
        let duplicate = firsts.and_then(|firsts| firsts.before(number));
        // A duplicate has the solution of its original, which is no news.
        let sharing = self.solutions.add(solution_key).and_then(|firsts| firsts.before(number));
        let sharing = sharing.filter(|_| duplicate.is_none());
        let overlap = key.and_then(|key| self.other.puzzles.find(key));
        // An overlapping puzzle has the solution of its counterpart, which is no news either.
        let solution_overlap = match overlap {
            Some(_) => None,
            None => solution_key.and_then(|key| self.other_solutions.find(key)),
        };

        let either = |is_exact, exact, other| if is_exact { exact } else { other };
        let faults = [
            Fault::of_status(verdict.status),
            has_wrong_solution.then_some(Fault::WrongSolution),
            duplicate.map(|found| either(found.is_exact, Fault::ExactDuplicate, Fault::Equivalent)),
            overlap.map(|_| Fault::Overlap),
            sharing.map(|found| either(found.is_exact, Fault::SharedSolution, Fault::EquivalentSolution)),
            solution_overlap.map(|_| Fault::SolutionOverlap),
        ];
        let finding = Finding {
            faults: faults.into_iter().flatten().collect(),
            duplicate_of: duplicate.map(|found| self.own.place(found.number)),
            overlaps: overlap.or(solution_overlap).map(|found| self.other.place(found.number)),
            solution_of: sharing.map(|found| self.own.place(found.number)),
            record,
            verdict,
            number,
            firsts,
        };
        self.summary.add(&finding);
        self.summary.exact_overlap += u64::from(overlap.is_some_and(|found| found.is_exact));
        self.summary.exact_solution_overlap +=
            u64::from(solution_overlap.is_some_and(|found| found.is_exact));
        self.summary.without_form += u64::from(key.is_some_and(|key| !key.has_form));
        self.summary.solutions_without_form += u64::from(solution_key.is_some_and(|key| !key.has_form));
        match (traits, &finding.record.puzzle, &finding.verdict.solutions[..]) {
            (Some(traits), ..) => self.summary.profile.add(traits),
            (None, Ok(puzzle), [solution]) if solution_key.is_some() => {
                self.reservoir.offer(puzzle, solution)
            }
            _ => {}
        }
        Ok(finding)
    }
}

/// A source of records is told the most that it should give at a time, and gives `None` at its end.
pub struct Auditor {
    examiner: Examiner,
    ledger: Ledger,
}

impl Auditor {
    pub fn new(settings: Settings) -> Auditor {
        let checker = Checker::native();
        let checker =
            checker.with_budget(settings.budget.clone()).wanting(Wants { solutions: true, reason: true });
        let ledger = Ledger {
            own: Register::default(),
            other: Register::default(),
            solutions: Index::default(),
            other_solutions: Index::default(),
            reservoir: Reservoir::new(settings.sample, settings.seed),
            summary: Summary::new(settings.seed),
        };
        Auditor {
            examiner: Examiner { checker, profiler: Profiler::new(settings.budget.clone()), settings },
            ledger,
        }
    }

    /// Takes in the collection that the records to come should not overlap, with its unique solutions.
    pub fn compare_with(
        &mut self,
        source: impl FnMut(usize) -> Option<Vec<Record>> + Send,
    ) -> Result<(), AuditError> {
        let Auditor { examiner, ledger: Ledger { other, other_solutions, summary, .. } } = self;
        let work = |records| examiner.unless_cancelled(examiner.compare(records));
        let count = summary.against.get_or_insert(0);
        batch::stream(examiner.settings.threads, source, work, |batch| {
            for Compared { place: (source, index), key, solution_key, is_undecided } in batch? {
                *count += u64::from(key.is_some());
                summary.against_unique += u64::from(solution_key.is_some());
                summary.against_undecided += u64::from(is_undecided);
                summary.against_without_form += u64::from(key.is_some_and(|key| !key.has_form));
                summary.against_solutions_without_form +=
                    u64::from(solution_key.is_some_and(|key| !key.has_form));
                other.add(&source, index, key)?;
                other_solutions.add(solution_key);
            }
            Ok(())
        })
    }

    /// `deliver` gets a finding for each record, in order and a few at a time.
    pub fn examine<E: From<AuditError> + Send>(
        &mut self,
        source: impl FnMut(usize) -> Option<Vec<Record>> + Send,
        mut deliver: impl FnMut(&[Finding]) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let Auditor { examiner, ledger } = self;
        let work = |records| examiner.unless_cancelled(examiner.examine(records));
        batch::stream(examiner.settings.threads, source, work, |batch| {
            deliver(
                &batch?.into_iter().map(|examined| ledger.enter(examined)).collect::<Result<Vec<_>, _>>()?,
            )
        })
    }

    /// Rates the sample. `progress` is told how many puzzles of how many are done.
    pub fn finish(self, mut progress: impl FnMut(u64, u64) + Send) -> Result<Summary, AuditError> {
        let Auditor { examiner, ledger: Ledger { own, reservoir, mut summary, .. } } = self;
        // A summary is made to be shared, and the folders on the user's machine are not.
        let name =
            |source: &str| Path::new(source).file_name().unwrap_or_default().to_string_lossy().into_owned();
        summary.sources = own.sources.iter().map(|(_, source)| name(source)).collect();
        let (mut rest, total) = (reservoir.puzzles(), reservoir.puzzles().len() as u64);
        let source = |size: usize| rest.split_off(..size.min(rest.len())).filter(|batch| !batch.is_empty());
        let work = |batch: &[(Puzzle, _)]| {
            let rate = |(puzzle, solution): &(Puzzle, _)| {
                examiner.unless_cancelled(examiner.profiler.traits(puzzle, solution))
            };
            batch.iter().map(rate).collect::<Result<Vec<_>, _>>()
        };
        batch::stream(examiner.settings.threads, source, work, |batch| {
            batch?.into_iter().for_each(|traits| summary.profile.add(traits));
            progress(summary.profile.puzzles, total);
            Ok(())
        })?;
        Ok(summary)
    }
}

#[cfg(test)]
mod tests;
