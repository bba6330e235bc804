//! An audit of records in memory, which are known by their positions.

use std::sync::Arc;

use unica_model::Refusal;
use unica_model::puzzle::Record;

use super::{Auditor, Fault, Faults, Finding, Place, Summary};

pub struct Collected {
    /// The records that `--offenders` lists by default.
    pub offenders: Vec<Offender>,
    /// The records whose only fault is a solution in common with another puzzle.
    pub solution_sharers: Vec<Offender>,
    pub summary: Summary,
}

/// A record with a fault. Positions count the records from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offender {
    /// The position of this record.
    pub position: u64,
    /// The faults are its status unless that is unique, and any of `wrong-solution`, `exact-duplicate`,
    /// `equivalent`, `overlap`, `shared-solution`, `equivalent-solution` and `solution-overlap`.
    pub faults: Vec<&'static str>,
    /// The position of the first exact copy, or else of the first equivalent puzzle.
    pub duplicate_of: Option<u64>,
    /// The position in the other collection of an equivalent puzzle, or else of one with an equivalent solution.
    pub overlaps: Option<u64>,
    /// The position of the first record with the same solution, or else with an equivalent one.
    pub solution_of: Option<u64>,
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

impl Auditor {
    /// Takes in the whole collection that the records to come should not overlap. It must have a puzzle.
    pub fn compare_with_all(&mut self, others: impl Iterator<Item = Record> + Send) -> Result<(), Refusal> {
        self.compare_with(batches(others))?;
        if self.ledger.summary.against == Some(0) {
            return Err(Refusal::Unreadable(
                "the other collection holds no readable puzzle, so no overlap could be found".to_owned(),
            ));
        }
        Ok(())
    }

    pub fn collect(mut self, records: impl Iterator<Item = Record> + Send) -> Result<Collected, Refusal> {
        let (mut offenders, mut solution_sharers) = (Vec::new(), Vec::new());
        self.examine(batches(records), |findings| {
            for finding in findings {
                if finding.faults.meets(Faults::DEFAULT) {
                    offenders.push(Offender::of(finding));
                } else if finding.faults.iter().next().is_some() {
                    solution_sharers.push(Offender::of(finding));
                }
            }
            Ok::<(), Refusal>(())
        })?;
        Ok(Collected { offenders, solution_sharers, summary: self.finish(|_, _| {})? })
    }
}

/// Hands out the records as one source, whatever files they came from.
fn batches(records: impl Iterator<Item = Record> + Send) -> impl FnMut(usize) -> Option<Vec<Record>> + Send {
    let (mut numbered, source) = ((1..).zip(records), Arc::<str>::from("the collection"));
    move |size| {
        let batch = numbered.by_ref().take(size).map(|(index, record)| Record {
            source: source.clone(),
            index,
            ..record
        });
        Some(Vec::from_iter(batch)).filter(|batch| !batch.is_empty())
    }
}
