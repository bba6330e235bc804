//! The records of all the sources that a command was given, in order.

use std::ffi::OsString;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use unica_model::Refusal;
use unica_model::format::read::{Bytes, Options, Reader};
use unica_model::puzzle::{PlainRecords, Puzzle, Record};

use super::{Console, Context, Source, typed_rows};
use crate::batch::{LARGEST, Shard};
use crate::options::{Arity, Reading};

/// The first readable record is looked for among this many.
pub(crate) const MOST_LOOKED_AHEAD: usize = 100;

crate::options! {
    pub struct Sources {
        /// Files of puzzles, grids, or the rows of one grid; `-` or nothing reads standard input
        #[option(positional, arity = Arity::Repeated, value = "INPUT")]
        inputs: Vec<OsString>,
        #[option(advanced, heading = "Reading")]
        reading: Reading,
    }
}

impl Sources {
    pub fn open(&self, context: &Context) -> Result<Input, Refusal> {
        Input::open(&self.inputs, self.reading.clone().into(), context)
    }
}

/// Consecutive records.
#[derive(Default)]
pub struct Batch {
    pub records: Vec<Record>,
    /// A batch from [`Input::next_plain_batch`] may have its records here instead.
    pub plain: Option<PlainRecords>,
    /// The messages about sources that could not be read to their end.
    pub errors: Vec<String>,
    /// Whether a source that failed had given records already, so that only a part of it is here.
    pub has_broken_source: bool,
    pub warnings: Vec<String>,
    /// The records of the whole run that came before these.
    pub records_before: u64,
    /// The bytes of the whole run that had been read by the end of this batch.
    pub bytes_read: u64,
}

impl Batch {
    /// Drops the records that belong to other shards.
    pub(super) fn keep(&mut self, shard: Shard) {
        let mut places = self.records_before..;
        self.records.retain(|_| places.next().is_some_and(|place| shard.has(place)));
        if let Some(plain) = &mut self.plain {
            plain.keep_every(shard.distance_from(self.records_before) as usize, shard.count as usize);
        }
    }
}

pub struct Input {
    sources: Vec<Source>,
    /// The number of sources that have been opened.
    opened: usize,
    options: Arc<Options>,
    /// The flag says whether the reader has given a record.
    reader: Option<(Reader, bool)>,
    /// These records are read, but not yet handed out.
    ahead: Batch,
    records_given: u64,
    bytes_read: Arc<AtomicU64>,
    console: Arc<dyn Console>,
}

impl Input {
    /// Fails only if no source is there at all; then an earlier output is left alone.
    pub fn open(arguments: &[OsString], options: Options, context: &Context) -> Result<Input, Refusal> {
        let options = Arc::new(options);
        let mut sources = match typed_rows::joined(arguments, &options, &*context.console)? {
            Some(grid) => vec![Source::Typed(grid)],
            None => arguments.iter().map(|argument| Source::from_argument(argument)).collect(),
        };
        if sources.is_empty() {
            sources.push(Source::StandardInput);
        }
        let absence = |source: &Source| match source {
            Source::File(path) if path.is_dir() => {
                Some(unreadable(&source.name(), &io::ErrorKind::IsADirectory.into()))
            }
            Source::File(path) => path.metadata().err().map(|error| unreadable(&source.name(), &error)),
            _ => None,
        };
        if let Some(errors) = sources.iter().map(absence).collect::<Option<Vec<_>>>() {
            return Err(Refusal::Unreadable(errors.join("; ")));
        }
        Ok(Input {
            sources,
            opened: 0,
            options,
            reader: None,
            ahead: Batch::default(),
            records_given: 0,
            bytes_read: Arc::default(),
            console: context.console.clone(),
        })
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The length of all sources in bytes, where that is known.
    pub fn length(&self) -> Option<u64> {
        self.sources.iter().map(Source::length).sum()
    }

    /// Lets every source be read more than once. It must come before any reading.
    pub(crate) fn spool_pipes(&mut self) -> Result<(), Refusal> {
        for pipe in self.sources.iter_mut().filter(|source| source.length().is_none()) {
            *pipe = pipe.spooled(&*self.console)?;
        }
        Ok(())
    }

    /// Starts again at the first record. Returns false if a source is a pipe, which gives its bytes only once.
    pub(super) fn rewind(&mut self) -> bool {
        let can = self.length().is_some();
        if can {
            (self.opened, self.reader, self.ahead, self.records_given) = (0, None, Batch::default(), 0);
            self.bytes_read.store(0, Ordering::Relaxed);
        }
        can
    }

    /// Looks ahead for a second record. The records are still handed out later.
    pub fn has_several(&mut self) -> bool {
        while self.ahead.records.len() < 2 && self.advance(1) {}
        self.ahead.records.len() > 1
    }

    /// Looks ahead for the first record that is a puzzle.
    pub fn first_readable(&mut self) -> Option<(&Record, &Puzzle)> {
        while self.ahead.records.len() < MOST_LOOKED_AHEAD
            && self.ahead.records.iter().all(|record| record.puzzle.is_err())
            && self.advance(1)
        {}
        self.ahead.records.iter().find_map(|record| Some((record, record.puzzle.as_ref().ok()?)))
    }

    /// Looks ahead for the puzzle of the record with this number, which counts from 1 through all sources.
    pub(crate) fn puzzle_ahead(&mut self, number: u64) -> Option<&Puzzle> {
        let place =
            usize::try_from(number.checked_sub(1)?).ok().filter(|&place| place < MOST_LOOKED_AHEAD)?;
        while self.ahead.records.len() <= place && self.advance(1) {}
        self.ahead.records.get(place)?.puzzle.as_ref().ok()
    }

    /// The record, if the input is exactly one and it is readable.
    pub fn lone_puzzle(&mut self) -> Option<(Record, Puzzle)> {
        let is_alone = !self.has_several() && self.ahead.errors.is_empty();
        let record = self.ahead.records.first().filter(|_| is_alone)?.clone();
        let puzzle = record.puzzle.clone().ok()?;
        for warning in self.ahead.warnings.drain(..) {
            self.console.warn(&warning);
        }
        Some((record, puzzle))
    }

    /// Gives the one puzzle of a command that takes just one. `advice` says what to do with several.
    pub fn require_one(&mut self, advice: &str) -> Result<(Record, Puzzle), Refusal> {
        self.lone_puzzle().ok_or_else(|| {
            let Batch { records, errors, .. } = &self.ahead;
            let unreadable =
                records.iter().find_map(|record| Some(record.locate(record.puzzle.as_ref().err()?)));
            match errors.first().cloned().or(unreadable) {
                Some(cause) => Refusal::Unreadable(cause),
                None if records.is_empty() => Refusal::Unreadable("the input holds no puzzle".to_owned()),
                None => Refusal::Usage(format!("the input holds more than one puzzle; {advice}")),
            }
        })
    }

    /// A batch ends early rather than wait for a slow writer of the input. It also ends at a large
    /// grid or one with rules, which gains nothing from company and may take long.
    pub fn next_batch(&mut self, size: usize) -> Option<Batch> {
        let is_large = |record: &Record| {
            record.puzzle.as_ref().is_ok_and(|puzzle| puzzle.shape().cell_count() > 81 || puzzle.has_rules())
        };
        while let ready = self.ahead.records.len()
            && (ready == 0
                || ready < size && !self.reader.as_ref().is_some_and(|(reader, _)| reader.is_drained()))
            && self.advance(size - ready)
        {}
        let end = self.ahead.records.iter().take(size).position(is_large).map_or(size, |large| large + 1);
        let rest = Batch {
            records: self.ahead.records.split_off(end.min(self.ahead.records.len())),
            ..Batch::default()
        };
        let bytes_read = self.bytes_read.load(Ordering::Relaxed);
        let batch = Batch {
            records_before: self.records_given,
            bytes_read,
            ..std::mem::replace(&mut self.ahead, rest)
        };
        self.records_given += batch.records.len() as u64;
        (!batch.records.is_empty() || !batch.errors.is_empty() || !batch.warnings.is_empty()).then_some(batch)
    }

    /// Works like [`Input::next_batch`], but keeps a long stretch of plain records as just their grids. Any other
    /// batch has at most [`LARGEST`] records.
    pub(super) fn next_plain_batch(&mut self, size: usize) -> Option<Batch> {
        if self.ahead.records.is_empty()
            && let Some((reader, has_given)) = &mut self.reader
            && let Some(plain) = reader.read_plain(size)
        {
            *has_given = true;
            self.ahead.warnings.append(&mut reader.take_warnings());
            // A short stretch would leave the lanes idle, so it joins the records after it.
            if plain.grids.len() < size.min(LARGEST) {
                self.ahead.records = plain.to_records();
            } else {
                let records_before = self.records_given;
                self.records_given += plain.grids.len() as u64;
                let bytes_read = self.bytes_read.load(Ordering::Relaxed);
                return Some(Batch {
                    plain: Some(plain),
                    records_before,
                    bytes_read,
                    ..std::mem::take(&mut self.ahead)
                });
            }
        }
        self.next_batch(size.min(LARGEST))
    }

    /// Gives the records one by one. It tells the warnings, and a source that fails is an error.
    pub fn into_records(mut self) -> impl Iterator<Item = Result<Record, Refusal>> {
        let console = self.console.clone();
        std::iter::from_fn(move || self.next_batch(LARGEST)).flat_map(move |batch| {
            for warning in &batch.warnings {
                console.warn(warning);
            }
            batch
                .records
                .into_iter()
                .map(Ok)
                .chain(batch.errors.into_iter().map(Refusal::Unreadable).map(Err))
        })
    }

    /// Has the next batch report what was wrong with the sources of one that is passed over.
    pub fn pass_over(&mut self, mut batch: Batch) {
        batch.errors.append(&mut self.ahead.errors);
        self.ahead.errors = batch.errors;
        self.ahead.has_broken_source |= batch.has_broken_source;
    }

    /// Reads up to `most` records or moves to the next source. Returns false at the end of the last.
    fn advance(&mut self, most: usize) -> bool {
        if let Some((reader, has_given)) = &mut self.reader {
            let read = reader.read_into(&mut self.ahead.records, most);
            self.ahead.warnings.append(&mut reader.take_warnings());
            match read {
                Ok(true) => {
                    *has_given = true;
                    return true;
                }
                Ok(false) => {}
                Err(error) => {
                    let name = self.sources[self.opened - 1].name();
                    self.ahead.errors.push(unreadable(
                        &if *has_given { format!("the rest of {name}") } else { name },
                        &error,
                    ));
                    self.ahead.has_broken_source |= *has_given;
                }
            }
            self.reader = None;
        }
        let Some(source) = self.sources.get(self.opened) else {
            return false;
        };
        self.opened += 1;
        let counted = |bytes| -> Bytes { Box::new(Counted { bytes, count: self.bytes_read.clone() }) };
        match source
            .open(&*self.console)
            .and_then(|bytes| Reader::open(&source.name(), counted(bytes), &self.options))
        {
            Ok(reader) => self.reader = Some((reader, false)),
            Err(error) => self.ahead.errors.push(unreadable(&source.name(), &error)),
        }
        true
    }
}

fn unreadable(name: &str, error: &io::Error) -> String {
    Refusal::unreadable(name, error).to_string()
}

struct Counted {
    bytes: Bytes,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).inspect(|&length| _ = self.count.fetch_add(length as u64, Ordering::Relaxed))
    }
}
