//! Holds the certificates to the puzzles that they are meant to be about, one by one and in order.

use unica_model::Refusal;
use unica_model::puzzle::{Puzzle, Record};
use unica_model::words::counted;

type Records<'a> = Box<dyn Iterator<Item = Result<Record, Refusal>> + Send + 'a>;

pub struct Expected<'a> {
    records: Records<'a>,
    /// The number of records that have been compared or passed over.
    pub(super) taken: u64,
}

impl<'a> Expected<'a> {
    pub fn new(records: impl Iterator<Item = Result<Record, Refusal>> + Send + 'a) -> Expected<'a> {
        Expected { records: Box::new(records.fuse()), taken: 0 }
    }

    /// Passes over the records before the one with this number, whose certificates are missing.
    pub(super) fn skip_to(&mut self, number: u64) -> Result<(), Refusal> {
        while self.taken + 1 < number && self.next()?.is_some() {}
        Ok(())
    }

    /// Takes the next record. Gives the cause for rejecting a certificate that proves something about `proved`.
    pub(super) fn mismatch(&mut self, proved: Option<&Puzzle>) -> Result<Option<String>, Refusal> {
        let (record, Some(proved)) = (self.next()?, proved) else { return Ok(None) };
        let Some(record) = record else {
            return Ok(Some(format!(
                "it is one too many for the {} that are given",
                counted(self.taken, "puzzle")
            )));
        };
        Ok(match &record.puzzle {
            Ok(puzzle) if is_same(puzzle, proved) => None,
            Ok(_) => Some(format!("it is about another puzzle than {}", self.describe(&record))),
            Err(cause) => Some(format!(
                "it cannot be compared with {}, which is unreadable: {cause}",
                self.describe(&record)
            )),
        })
    }

    /// Names the records that are left, if there are any.
    pub(super) fn surplus(&mut self) -> Result<Option<String>, Refusal> {
        let Some(first) = self.next()? else { return Ok(None) };
        let (first, before) = (self.describe(&first), self.taken);
        while self.next()?.is_some() {}
        Ok(Some(match self.taken - before {
            0 => format!("there is no certificate for {first}"),
            more => format!(
                "there is no certificate for {first}, or for the {} after it",
                counted(more, "record")
            ),
        }))
    }

    fn next(&mut self) -> Result<Option<Record>, Refusal> {
        let record = self.records.next().transpose()?;
        self.taken += u64::from(record.is_some());
        Ok(record)
    }

    /// Names the record that was taken last.
    fn describe(&self, record: &Record) -> String {
        if record.source.is_empty() {
            format!("record {}", self.taken)
        } else {
            format!("record {} of {}", record.index, record.source)
        }
    }
}

/// Puzzles may differ in memory and not in meaning, as when pencil marks allow every value or a rule is spelled
/// as others.
fn is_same(a: &Puzzle, b: &Puzzle) -> bool {
    a == b || a.givens() == b.givens() && a.says_the_same_as(b)
}
