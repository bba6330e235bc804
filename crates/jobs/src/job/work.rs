//! A job's work on one batch, by the ordinary way or by the short one.
//!
//! Deciding an easy 9x9 puzzle takes less time than making a record, an answer and a finding for it in memory. So
//! on the short way a batch is only its grids and their counts, and one record and one finding at a time pass
//! through the job's columns. Those are the same on both ways, and so are the rows. A row that follows from the
//! count alone is made once, and copied.

use unica_model::puzzle::{Budget, PlainRecords, Puzzle, Record, Status};
use unica_solve::engine::native::{Answers, Question, Simd};
use unica_solve::engine::{Answer, Goal};

use super::{Job, Row};
use crate::run::{Chunk, Item};

/// Each row of a batch gets room for so many bytes more than the first took. That is ample, which costs nothing
/// and keeps the allocator from returning its memory to the system after every batch.
const ROW_MARGIN: usize = 256;

/// All that a job does with a plain 9x9 puzzle, if that is one question to the native engine.
pub struct ShortWay<F> {
    pub simd: Simd,
    pub goal: Goal,
    pub budget: Budget,
    /// Turns the engine's answer about a puzzle into the job's finding. For one or two solutions without a witness,
    /// that must not depend on the puzzle, nor call for a message.
    pub conclude: F,
}

/// What the text of a row depends on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RowsBy {
    Record,
    /// Only the first puzzle with one solution and the first with two get a row of their own, and the others a copy.
    Finding,
}

/// The `conclude` of a job that has no short way.
pub(super) type NoConclusion<J> = fn(&Puzzle, Answer) -> <J as Job>::Finding;

impl<F> ShortWay<F> {
    /// Does the work, enters the remarks and the summary into `chunk`, and hands `take` each finding with its item.
    /// `before` records came before these.
    #[inline]
    pub(super) fn run<J: Job>(
        &self,
        job: &J,
        records: &PlainRecords,
        before: u64,
        rows_by: RowsBy,
        chunk: &mut Chunk,
        mut take: impl FnMut(Item, J::Finding, &mut Chunk),
    ) where
        F: Fn(&Puzzle, Answer) -> J::Finding,
    {
        let answers =
            Answers::to(self.simd, records.grids.iter().map(Question::plain), self.goal, &self.budget);
        let (mut cursor, mut known) = (records.cursor(), [const { None::<(Status, Vec<u8>)> }; 2]);
        for (place, grid) in records.grids.iter().enumerate() {
            let slot = match answers.bare_count(place) {
                Some(found @ 1..=2) if rows_by == RowsBy::Finding => Some(&mut known[found as usize - 1]),
                _ => None,
            };
            if let Some(Some((status, row))) = slot {
                chunk.summary.add_status(*status);
                chunk.data.extend_from_slice(row);
                continue;
            }
            let ((record, puzzle), start) = (cursor.at(place), chunk.data.len());
            let item = Item { record, puzzle, number: before + place as u64 + 1 };
            let finding = (self.conclude)(puzzle, answers.get(place, Question::plain(grid)));
            let status = job.remark(item, &finding, chunk);
            take(item, finding, chunk);
            if place == 0 {
                chunk.data.reserve((chunk.data.len() - start + ROW_MARGIN) * records.grids.len());
            }
            if let Some(status) = status {
                chunk.summary.add_status(status);
                if let Some(slot) = slot {
                    *slot = Some((status, chunk.data[start..].to_vec()));
                }
            }
        }
        chunk.summary.add_classic(records.grids.len() as u64);
    }
}

/// Consecutive records, with a finding for each that is a puzzle or with none at all.
pub(super) struct Worked<'a, J: Job> {
    records: &'a [Record],
    before: u64,
    pub findings: Vec<J::Finding>,
}

impl<'a, J: Job> Worked<'a, J> {
    /// Does the work, and enters the remarks and the summary into `chunk`. `before` records came before these.
    pub fn new(job: &J, records: &'a [Record], before: u64, chunk: &mut Chunk) -> Self {
        let mut items = Vec::with_capacity(records.len());
        for (record, number) in records.iter().zip(before + 1..) {
            if let Ok(puzzle) = &record.puzzle {
                items.push(Item { record, puzzle, number });
            }
        }
        let findings = job.work(&items);
        let mut rest = findings.iter();
        chunk.survey(records, before, |chunk, item| job.remark(item, rest.next()?, chunk));
        Worked { records, before, findings }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_, J::Finding>> {
        let mut findings = self.findings.iter();
        self.records.iter().zip(self.before + 1..).flat_map(move |(record, number)| {
            let finding = if record.puzzle.is_ok() { findings.next() } else { None };
            (0..J::row_count(finding)).map(move |copy| Row { record, number, finding, copy })
        })
    }
}
