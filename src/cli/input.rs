//! The records of all the sources that a command was given, in order.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Failure, console};
use crate::format::Reader;
use crate::puzzle::{BoxSize, Puzzle, Record};

type Bytes = Box<dyn Read + Send>;

pub(super) enum Source {
    StandardInput,
    File(PathBuf),
    /// A grid on the command line.
    Typed(String),
}

impl Source {
    /// A file, unless no file has this name and it looks more like a grid.
    fn from_argument(argument: &OsStr) -> Source {
        match argument.to_str().filter(|text| looks_like_grid(text)) {
            Some(grid) if !Path::new(argument).exists() => Source::Typed(grid.to_owned()),
            _ => Source::from_path(Path::new(argument)),
        }
    }

    pub fn from_path(path: &Path) -> Source {
        if path == Path::new("-") { Source::StandardInput } else { Source::File(path.to_owned()) }
    }

    pub fn name(&self) -> String {
        match self {
            Source::StandardInput => "stdin".to_owned(),
            Source::File(path) => path.display().to_string(),
            Source::Typed(_) => "argument".to_owned(),
        }
    }

    pub fn open(&self) -> io::Result<Bytes> {
        Ok(match self {
            Source::StandardInput => {
                if io::stdin().is_terminal() {
                    console::remark("Reading standard input; end it with Ctrl-D.");
                }
                Box::new(io::stdin())
            }
            Source::File(path) => Box::new(File::open(path)?),
            Source::Typed(text) => Box::new(Cursor::new(text.clone())),
        })
    }

    /// Whether this is the regular file that `handle` has open.
    pub fn is(&self, handle: &Handle) -> bool {
        match self {
            Source::StandardInput => Handle::stdin().is_ok_and(|own| own == *handle),
            // Opening a named pipe just to compare it would disturb its writer.
            Source::File(path) => path.is_file() && Handle::from_path(path).is_ok_and(|own| own == *handle),
            Source::Typed(_) => false,
        }
    }

    fn length(&self) -> Option<u64> {
        match self {
            Source::StandardInput => None,
            Source::File(path) => path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()),
            Source::Typed(text) => Some(text.len() as u64),
        }
    }
}

/// Lenient, so that a mistyped grid is told what is wrong with it and is not taken for a missing file.
fn looks_like_grid(text: &str) -> bool {
    let is_symbol =
        |c: char| c.is_ascii_digit() || matches!(c.to_ascii_lowercase(), 'a'..='p' | '.' | '_' | '*' | 'x');
    let strangers =
        text.chars().filter(|&c| !is_symbol(c) && !c.is_whitespace() && !"|+-".contains(c)).count();
    let symbols = text.chars().filter(|&c| is_symbol(c)).count();
    symbols >= 16 && strangers <= symbols / 36 && !text.contains(['/', '\\'])
}

/// Consecutive records.
#[derive(Default)]
pub(super) struct Batch {
    pub records: Vec<Record>,
    /// About sources that could not be read to their end.
    pub errors: Vec<String>,
    /// The records of the whole run that came before these.
    pub records_before: u64,
    /// The bytes of the whole run that have been read after these.
    pub bytes_read: u64,
}

pub(super) struct Input {
    sources: Vec<Source>,
    /// The number of sources that have been opened.
    opened: usize,
    boxes: Option<BoxSize>,
    reader: Option<Reader<Bytes>>,
    /// Read, but not yet handed out.
    ahead: Batch,
    records_given: u64,
    bytes_of_finished_sources: u64,
}

impl Input {
    /// Fails only if no source is there at all; then an earlier output is left alone.
    pub fn open(arguments: &[OsString], boxes: Option<BoxSize>) -> Result<Input, Failure> {
        let mut sources: Vec<Source> =
            arguments.iter().map(|argument| Source::from_argument(argument)).collect();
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
            return Err(errors.join("; ").into());
        }
        Ok(Input {
            sources,
            opened: 0,
            boxes,
            reader: None,
            ahead: Batch::default(),
            records_given: 0,
            bytes_of_finished_sources: 0,
        })
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The length of all sources in bytes, where that is known.
    pub fn length(&self) -> Option<u64> {
        self.sources.iter().map(Source::length).sum()
    }

    /// Looks ahead; the records stay to be handed out.
    pub fn has_several(&mut self) -> bool {
        while self.ahead.records.len() < 2 && self.advance() {}
        self.ahead.records.len() > 1
    }

    /// The puzzle, if the input is exactly one and it is readable.
    pub fn lone_puzzle(&mut self) -> Option<&Puzzle> {
        let is_alone = !self.has_several() && self.ahead.errors.is_empty();
        self.ahead.records.first().filter(|_| is_alone)?.puzzle.as_ref().ok()
    }

    /// The record and its puzzle, for a command that takes just one.
    pub fn require_one(&mut self, advice: &str) -> Result<(Record, Puzzle), Failure> {
        self.has_several();
        let Batch { records, errors, .. } = &self.ahead;
        let unreadable = records.iter().find_map(|record| Some(record.locate(record.puzzle.as_ref().err()?)));
        Err(Failure::Message(match (errors.first().cloned().or(unreadable), &records[..]) {
            (Some(error), _) => error,
            (None, [record @ Record { puzzle: Ok(puzzle), .. }]) => {
                return Ok((record.clone(), puzzle.clone()));
            }
            (None, []) => "the input holds no puzzle".to_owned(),
            (None, _) => format!("the input holds more than one puzzle; {advice}"),
        }))
    }

    pub fn next_batch(&mut self, size: usize) -> Option<Batch> {
        self.ahead.records.reserve(size);
        while !self.has_enough_for(size) && self.advance() {}
        let bytes_read = self.bytes_of_finished_sources + self.reader.as_ref().map_or(0, Reader::bytes_read);
        let batch =
            Batch { records_before: self.records_given, bytes_read, ..std::mem::take(&mut self.ahead) };
        self.records_given += batch.records.len() as u64;
        (!batch.records.is_empty() || !batch.errors.is_empty()).then_some(batch)
    }

    /// A batch ends early rather than wait for a slow writer of the input. It also ends at a large
    /// grid, which gains nothing from company and may take long.
    #[inline]
    fn has_enough_for(&self, size: usize) -> bool {
        self.ahead.records.last().is_some_and(|last| {
            self.ahead.records.len() >= size
                || last.puzzle.as_ref().is_ok_and(|puzzle| puzzle.shape().size() > 9)
                || self.reader.as_ref().is_some_and(Reader::is_drained)
        })
    }

    /// Reads a record or moves to the next source; false at the end of the last.
    #[inline]
    fn advance(&mut self) -> bool {
        if let Some(reader) = &mut self.reader {
            match reader.read_into(&mut self.ahead.records) {
                Ok(true) => return true,
                Ok(false) => {}
                Err(error) => self.ahead.errors.push(unreadable(reader.source(), &error)),
            }
            self.bytes_of_finished_sources += reader.bytes_read();
            self.reader = None;
        }
        let Some(source) = self.sources.get(self.opened) else {
            return false;
        };
        self.opened += 1;
        match source.open() {
            Ok(bytes) => self.reader = Some(Reader::new(&source.name(), bytes, self.boxes)),
            Err(error) => self.ahead.errors.push(unreadable(&source.name(), &error)),
        }
        true
    }
}

pub(super) fn unreadable(name: &str, error: &io::Error) -> String {
    format!("cannot read {name}: {error}")
}
