//! Which records stay, and their text.
//!
//! A [`RecordFilter`] copies the text itself and leaves out lines, so that everything else stays byte for
//! byte. Not every layout survives that, so the copy is first read back and compared with the records that
//! were to stay.

use std::hash::Hash;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use serde_json::Value as Json;
use unica_model::format::read::{Bytes, Options, Reader, unpacked};
use unica_model::puzzle::Record;
use unica_model::symmetry::Fingerprint;
use xxhash_rust::xxh3::Xxh3;

use crate::audit::{Fault, Faults, Finding};
use crate::claim;

/// The records that stay.
pub struct Selection {
    kinds: Faults,
    pub records: u64,
    pub kept: u64,
    /// The records that stay although their status is not known.
    pub undecided: u64,
    /// The numbers of the records that go.
    dropped: FixedBitSet,
    /// These two say whether an exact copy, and an equivalent, stays. Each is indexed by the number of the
    /// first such record.
    has_copy: FixedBitSet,
    has_equivalent: FixedBitSet,
    /// The first set has the lines on which a record starts that stays, and the second those of the records that go.
    starts: Arc<[FixedBitSet; 2]>,
    latest_line: u64,
    /// Whether the records start on different lines of one text.
    pub has_own_lines: bool,
    /// A hash of the records that stay.
    digest: Xxh3,
}

fn digest(record: &Record, digest: &mut Xxh3) {
    (record.puzzle.as_ref().ok().map(Fingerprint::of), record.id(), claim::grid(record)).hash(digest);
}

impl Selection {
    /// Starts a selection of the records that have none of these `kinds` of fault.
    pub fn new(kinds: Faults) -> Selection {
        let (dropped, has_copy, has_equivalent, starts, digest) = Default::default();
        let (kept, latest_line, has_own_lines) = (0, 0, true);
        Selection {
            kinds,
            records: 0,
            kept,
            undecided: 0,
            dropped,
            has_copy,
            has_equivalent,
            starts,
            latest_line,
            has_own_lines,
            digest,
        }
    }

    /// A duplicate goes only if something like it stays, so that a puzzle is not lost along with the
    /// wrong solution of its first record.
    pub fn add(&mut self, Finding { record, faults, number, firsts, .. }: &Finding) {
        let repeat = firsts.and_then(|firsts| match self.has_copy.contains(firsts.copy as usize) {
            true => Some(Fault::ExactDuplicate),
            false => self.has_equivalent.contains(firsts.equivalent as usize).then_some(Fault::Equivalent),
        });
        let others =
            faults.iter().filter(|fault| !matches!(fault, Fault::ExactDuplicate | Fault::Equivalent));
        let goes = self.kinds.meets(others.chain(repeat).collect());
        self.records += 1;
        if goes {
            self.dropped.grow_and_insert(*number as usize);
        } else {
            self.kept += 1;
            self.undecided += u64::from(faults.contains(Fault::Unknown));
            digest(record, &mut self.digest);
            if let Some(firsts) = firsts {
                self.has_copy.grow_and_insert(firsts.copy as usize);
                self.has_equivalent.grow_and_insert(firsts.equivalent as usize);
            }
        }
        self.has_own_lines &= record.line > std::mem::replace(&mut self.latest_line, record.line);
        Arc::make_mut(&mut self.starts)[usize::from(goes)].grow_and_insert(record.line as usize);
    }

    /// `number` counts all records from 0.
    pub fn keeps(&self, number: u64) -> bool {
        !self.dropped.contains(number as usize)
    }

    /// Gives the text of the audited source, unpacked, without the records that go. Returns `None` if that text
    /// would not read as just the records that stay.
    pub fn sift(
        &self,
        name: &str,
        open: impl Fn() -> io::Result<Bytes>,
        options: Options,
    ) -> io::Result<Option<RecordFilter>> {
        let filter = || -> io::Result<Option<RecordFilter>> {
            let (bytes, is_text) = unpacked(open()?)?;
            let mut text = BufReader::with_capacity(1 << 16, bytes);
            let can_sift = self.has_own_lines && is_text && !is_nested(text.fill_buf()?);
            let starts = self.starts.clone();
            Ok(can_sift.then_some(RecordFilter {
                text,
                starts,
                line: 0,
                place: Place::Start,
                in_dropped: false,
                shows: true,
            }))
        };
        let Some(trial) = filter()? else { return Ok(None) };
        let (mut found, mut records) = (Xxh3::new(), Vec::new());
        let read = Reader::open(name, Box::new(trial), &options.into()).and_then(|mut reader| {
            while reader.read_into(&mut records, 1024)? {
                records.drain(..).for_each(|record| digest(&record, &mut found));
            }
            Ok(())
        });
        if (read.is_ok() || self.kept == 0) && found.digest128() == self.digest.digest128() {
            filter()
        } else {
            Ok(None)
        }
    }
}

/// Whether the text starts like XML, or like JSON that is not one value a line. Leaving out lines would break
/// their brackets.
fn is_nested(head: &[u8]) -> bool {
    let first = head.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    first.starts_with(b"<")
        || matches!(first, [b'[' | b'{', ..]) && serde_json::from_slice::<Json>(first).is_err()
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Start,
    /// The last byte was a CR, so an LF would still belong to the line before.
    AfterReturn,
    Within,
}

/// Leaves out a record from its first line up to the next record's, but for comments.
pub struct RecordFilter {
    text: BufReader<Bytes>,
    starts: Arc<[FixedBitSet; 2]>,
    line: usize,
    place: Place,
    in_dropped: bool,
    /// Whether the present line is copied.
    shows: bool,
}

impl Read for RecordFilter {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut written = 0;
        while written < buffer.len()
            && let text @ &[first, ..] = self.text.fill_buf()?
        {
            if self.place == Place::Start || self.place == Place::AfterReturn && first != b'\n' {
                self.line += 1;
                let [stays, goes] = [0, 1].map(|kind| self.starts[kind].contains(self.line));
                self.in_dropped = goes || self.in_dropped && !stays;
                self.shows = !self.in_dropped || b"#/%".contains(&first) && !goes;
            }
            let text = &text[..text.len().min(buffer.len() - written)];
            let length = memchr::memchr2(b'\n', b'\r', text).map_or(text.len(), |end| end + 1);
            self.place = match text[length - 1] {
                b'\n' => Place::Start,
                b'\r' => Place::AfterReturn,
                _ => Place::Within,
            };
            if self.shows {
                buffer[written..][..length].copy_from_slice(&text[..length]);
                written += length;
            }
            self.text.consume(length);
        }
        Ok(written)
    }
}
