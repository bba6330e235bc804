//! Turns a stream of text into records.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::str::FromStr;
use std::sync::Arc;

use super::block::{Block, Entry, ShortLine};
use super::lines::Lines;
use super::row::{Line, plain_classic};
use crate::puzzle::{BoxSize, Puzzle, Record, Symbols};

/// The first bytes of files that are not plain text, and would give only nonsense line by line.
const FOREIGN_STARTS: [(&[u8], &str); 5] = [
    (b"\xFF\xFE", "the text is UTF-16; save it as UTF-8"),
    (b"\xFE\xFF", "the text is UTF-16; save it as UTF-8"),
    (b"\x1F\x8B", "the file is compressed with gzip; unpack it first"),
    (b"\x28\xB5\x2F\xFD", "the file is compressed with zstd; unpack it first"),
    (b"PK\x03\x04", "the file is a workbook or a zip archive; save the grids as text"),
];

/// Reads grids that are written one a line, or drawn over several lines.
pub(crate) struct Reader<R> {
    source: Arc<str>,
    boxes: Option<BoxSize>,
    lines: Lines<R>,
    block: Block,
    ready: VecDeque<Entry>,
    records: u64,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// Without `boxes`, each grid's size and drawing decide its boxes.
    pub fn new(source: &str, input: R, boxes: Option<BoxSize>) -> Reader<R> {
        Reader {
            source: source.into(),
            boxes,
            lines: Lines::new(input),
            block: Block::new(boxes),
            ready: VecDeque::new(),
            records: 0,
            has_ended: false,
        }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// Whether the next record may have to wait for more input.
    pub fn is_drained(&self) -> bool {
        self.ready.is_empty() && self.lines.is_drained()
    }

    pub fn bytes_read(&self) -> u64 {
        self.lines.bytes_read()
    }

    /// Adds the next record to `records`, and says whether there was one. Text that is not a
    /// puzzle is a record too; an error means that the source cannot be read any further.
    #[inline]
    pub fn read_into(&mut self, records: &mut Vec<Record>) -> io::Result<bool> {
        while self.ready.is_empty() && !self.has_ended {
            let Some((number, line)) = self.lines.next()? else {
                self.ready.extend(self.block.close());
                self.has_ended = true;
                break;
            };
            if self.block.is_empty()
                && self.boxes.is_none_or(|boxes| boxes == BoxSize::CLASSIC)
                && let Some(puzzle) = plain_classic(line)
            {
                records.push(self.record(number, None, Symbols::default(), Ok(puzzle)));
                return Ok(true);
            }
            if number == 1
                && let Some((_, advice)) = FOREIGN_STARTS.iter().find(|(start, _)| line.starts_with(start))
            {
                return Err(io::Error::new(io::ErrorKind::InvalidData, *advice));
            }
            let line = Line::classify(line);
            self.take(number, line);
        }
        let Some(Entry { line, id, content }) = self.ready.pop_front() else {
            return Ok(false);
        };
        records.push(match content {
            Ok((puzzle, symbols)) => self.record(line, id, symbols, Ok(puzzle)),
            Err(fault) => self.record(line, id, Symbols::default(), Err(fault.to_string().into())),
        });
        Ok(true)
    }

    fn take(&mut self, number: u64, line: Line) {
        match line {
            Line::Empty => self.ready.extend(self.block.push_empty()),
            Line::Border => self.block.push_border(),
            Line::Short { text, row } => self.ready.extend(self.block.push(ShortLine { number, text, row })),
            Line::Long { id, row } => {
                self.ready.extend(self.block.close());
                self.ready.push_back(Entry {
                    line: number,
                    id,
                    content: row.and_then(|row| row.into_puzzle(self.boxes)),
                });
            }
        }
    }

    #[inline]
    fn record(
        &mut self,
        line: u64,
        id: Option<Box<str>>,
        symbols: Symbols,
        puzzle: Result<Puzzle, Box<str>>,
    ) -> Record {
        self.records += 1;
        Record { source: self.source.clone(), index: self.records, line, id, symbols, puzzle }
    }
}

/// Why a text is not one puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ParseError {
    #[error("the text holds no grid")]
    NoGrid,
    #[error("the text holds more than one grid")]
    SeveralGrids,
    #[error("line {line}: {cause}")]
    Unreadable { line: u64, cause: String },
}

impl Puzzle {
    pub(crate) fn parse(text: &str, boxes: Option<BoxSize>) -> Result<Puzzle, ParseError> {
        let (mut reader, mut records) = (Reader::new("", text.as_bytes(), boxes), Vec::new());
        let unreadable =
            |line, cause: &dyn std::fmt::Display| ParseError::Unreadable { line, cause: cause.to_string() };
        while records.len() < 2 && reader.read_into(&mut records).map_err(|error| unreadable(1, &error))? {}
        let mut puzzles =
            records.into_iter().map(|record| record.puzzle.map_err(|cause| unreadable(record.line, &cause)));
        let puzzle = puzzles.next().ok_or(ParseError::NoGrid)??;
        puzzles.next().transpose()?.map_or(Ok(puzzle), |_| Err(ParseError::SeveralGrids))
    }
}

/// Reads one grid, on one line or drawn over several.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Puzzle, ParseError> {
        Puzzle::parse(text, None)
    }
}
