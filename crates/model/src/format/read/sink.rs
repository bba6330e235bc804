//! Where readers put what they find.
//!
//! A record leaves only when nothing later can change it. The latest grids wait for the text below them,
//! and unreadable records at the start wait until the file shows whether it is a collection at all.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use super::entry::Entry;
use super::fault::Fault;
use super::input::refusal;
use super::variant::{Variant, Varying};
use crate::puzzle::{Details, PlainRecords, Puzzle, Record, locate};
use crate::words::grouped;

/// One file must not bury the messages about the others.
const MOST_WARNINGS: usize = 20;
/// Up to this many unreadable records are reported one by one, whatever they are.
const FEW: u64 = 3;
/// A file whose first so many records show no puzzle is not read any further.
const MOST_WITHHELD: u64 = 10_000;

/// The reader of one format.
pub(super) trait Decoder: Send {
    /// Reads on a little, and says whether there is more. Text that is not a puzzle is a record
    /// too; an error means that the source cannot be read any further.
    fn advance(&mut self, sink: &mut Sink) -> io::Result<bool>;

    /// Adds up to `most` records straight from the input, which the sink never sees. They are those that `advance`
    /// would find next, as far as they are plain and nothing later can change them. It does not wait for input.
    fn skim(&mut self, _records: &mut PlainRecords, _most: usize) {}

    /// Whether reading on may have to wait for the writer of the input.
    fn is_drained(&self) -> bool {
        false
    }
}

pub(super) struct Sink {
    source: Arc<str>,
    pub sheet: Option<Arc<str>>,
    /// The records that are found and not yet handed out.
    records: VecDeque<Record>,
    /// The number of records at the end that may still be amended.
    pub provisional: usize,
    /// The number of records at which a reader may pause.
    wanted: usize,
    /// The number of records found in all.
    pub count: u64,
    /// The number of records that are maps of regions or cages.
    pub maps: u64,
    /// The number of records that are no puzzle.
    unreadable: u64,
    /// The number of those that do not even resemble one, and the place and cause of the first.
    strays: Option<(u64, String)>,
    /// Why the source as a whole is refused, though its records have left.
    pub late_refusal: Option<String>,
    pub warnings: Vec<String>,
    warned: usize,
    has_warned_of_charset: bool,
    varying: Varying,
}

impl Sink {
    pub fn new(source: &str, variants: &[Variant]) -> Sink {
        Sink {
            source: source.into(),
            sheet: None,
            records: VecDeque::new(),
            provisional: 0,
            wanted: 1,
            count: 0,
            maps: 0,
            unreadable: 0,
            strays: None,
            late_refusal: None,
            warnings: Vec::new(),
            warned: 0,
            has_warned_of_charset: false,
            varying: Varying::new(variants),
        }
    }

    /// Makes room for the records of the next batch.
    pub fn want(&mut self, records: usize) {
        self.wanted = records;
        self.records.reserve((records + 1).saturating_sub(self.records.len()));
    }

    /// The number of records that can be handed out.
    #[inline]
    pub fn ready(&self) -> usize {
        if self.shows_no_puzzle() { 0 } else { self.records.len() - self.provisional }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.ready() >= self.wanted
    }

    /// Moves the records that are wanted and ready to the end of `batch`.
    pub fn hand_out(&mut self, batch: &mut Vec<Record>) {
        let count = self.ready().min(self.wanted);
        // Moving the few that stay is cheaper than moving the many that go.
        if batch.is_empty() && 2 * count >= self.records.len() {
            let rest = self.records.split_off(count);
            *batch = std::mem::replace(&mut self.records, rest).into();
        } else {
            batch.extend(self.records.drain(..count));
        }
    }

    /// The next record to be handed out.
    pub fn first_ready(&self) -> Option<&Record> {
        if self.ready() > 0 { self.records.front() } else { None }
    }

    /// Hands out the records that continue `plain`, until it has `most`.
    pub fn hand_out_plain(&mut self, plain: &mut PlainRecords, most: usize) {
        while plain.grids.len() < most && self.first_ready().is_some_and(|record| plain.try_push(record)) {
            self.records.pop_front();
        }
    }

    /// Whether a plain record can leave without passing through here.
    pub fn can_be_bypassed(&self) -> bool {
        self.records.is_empty() && self.varying.is_idle()
    }

    /// Whether no record so far is a puzzle, and most do not resemble one.
    #[inline]
    fn shows_no_puzzle(&self) -> bool {
        self.unreadable == self.count
            && self.strays.as_ref().is_some_and(|(strays, _)| 2 * strays > self.count)
    }

    /// Whether so much has shown no puzzle that the rest is not worth reading.
    pub fn is_hopeless(&self) -> bool {
        self.count >= MOST_WITHHELD && self.shows_no_puzzle()
    }

    /// Lets the last records go, or turns those of a file that is no collection into one error.
    pub fn close(&mut self) -> io::Result<()> {
        let is_refused = self.shows_no_puzzle() && self.count > FEW;
        self.provisional = 0;
        match self.strays.take() {
            Some((_, first)) if is_refused => {
                self.records.clear();
                self.warnings.clear();
                Err(refusal(format!(
                    "{} records show no puzzle; the first is at {first}",
                    grouped(self.count)
                )))
            }
            _ => self.late_refusal.take().map_or(Ok(()), |cause| Err(refusal(cause))),
        }
    }

    pub fn push(&mut self, Entry { line, puzzle, details }: Entry) {
        if let Err(fault) = &puzzle
            && fault.is_stray()
            && self.unreadable == self.count
        {
            let sheet = self.sheet.as_ref().map_or("line".to_owned(), |sheet| format!("sheet {sheet}, row"));
            self.strays.get_or_insert_with(|| (0, format!("{sheet} {line}: {fault}"))).0 += 1;
        }
        let is_garbled = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        if !self.has_warned_of_charset
            && details.kept.iter().chain([&details.id]).flatten().any(|text| is_garbled(text))
        {
            self.has_warned_of_charset = true;
            self.warn(line, "some letters are not UTF-8; name their encoding, as in --charset windows-1252");
        }
        self.maps += u64::from(matches!(puzzle, Err(Fault::Map)));
        let details = Details { sheet: self.sheet.clone(), ..details };
        let details = (details != Details::default()).then(|| Box::new(details));
        let puzzle = puzzle.map_err(|fault| fault.to_string()).and_then(|puzzle| self.varying.apply(puzzle));
        self.unreadable += u64::from(puzzle.is_err());
        self.append(line, puzzle.map_err(String::into), details);
    }

    pub fn push_fault(&mut self, line: u64, fault: Fault) {
        // The provisional records are the last ones, so this one joins them.
        self.provisional += usize::from(self.provisional > 0);
        self.push(Entry::new(line, Err(fault)));
    }

    /// Adds a grid with nothing beside it. This is the common case, and is kept apart for speed.
    #[inline]
    pub fn push_bare(&mut self, line: u64, puzzle: Puzzle) {
        if self.varying.is_idle() {
            self.append(line, Ok(puzzle), None);
        } else {
            self.push(Entry { line, puzzle: Ok(puzzle), details: Details::default() });
        }
    }

    #[inline]
    fn append(&mut self, line: u64, puzzle: Result<Puzzle, Box<str>>, details: Option<Box<Details>>) {
        self.count += 1;
        self.records.push_back(Record {
            source: self.source.clone(),
            index: self.count,
            line,
            puzzle,
            details,
        });
    }

    /// Holds each provisional puzzle to something that was found after it.
    pub fn amend(&mut self, change: impl Fn(Puzzle) -> Result<Puzzle, Fault>) {
        for record in self.records.iter_mut().rev().take(self.provisional) {
            if let Ok(puzzle) = &record.puzzle {
                record.puzzle = change(puzzle.clone()).map_err(|fault| fault.to_string().into());
            }
        }
    }

    /// The last record, if it is provisional.
    pub fn latest(&mut self) -> Option<&mut Record> {
        if self.provisional == 1 { self.records.back_mut() } else { None }
    }

    pub fn warn(&mut self, line: u64, message: &str) {
        self.warned += 1;
        if self.warned <= MOST_WARNINGS {
            let rest = if self.warned == MOST_WARNINGS {
                "; further warnings about this file are not shown"
            } else {
                ""
            };
            self.warnings.push(locate(
                &self.source,
                self.sheet.as_deref(),
                line,
                &format!("{message}{rest}"),
            ));
        }
    }
}
