//! CSV and its relatives, a line at a time, so that one stray quotation mark loses no other row.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use super::{Table, TableRow};
use crate::format::read::fault::Fault;
use crate::format::read::lines::{LONGEST_LINE, Lines, decode};
use crate::format::read::options::Options;
use crate::format::read::sink::Sink;
use crate::format::read::{Bytes, Decoder, field, refusal};

/// Enough for the largest drawing in one quoted field.
const MOST_LINES_IN_A_ROW: usize = 64;

struct Splitter {
    separator: u8,
    /// Built on first use, which takes longer than most files' first line.
    parser: Option<Box<Reader>>,
}

impl Splitter {
    /// `None` if the text ends within quotation marks.
    fn split(&mut self, text: &str) -> Option<Vec<String>> {
        if self.separator == b' ' {
            return Some(text.split_whitespace().map(String::from).collect());
        } else if !text.contains('"') {
            return Some(text.split(char::from(self.separator)).map(String::from).collect());
        }
        let build = || {
            Box::new(
                ReaderBuilder::new().delimiter(self.separator).terminator(Terminator::Any(b'\r')).build(),
            )
        };
        let parser = self.parser.get_or_insert_with(build);
        parser.reset();
        let (input, mut output) = ([text.as_bytes(), b"\r"].concat(), vec![0; text.len() + 1]);
        let (mut rest, mut fields) = (&input[..], Vec::new());
        loop {
            // A quotation mark counts only at the very start of a field.
            let spaces = rest.iter().take_while(|&&byte| byte == b' ').count();
            rest = &rest[if rest.get(spaces) == Some(&b'"') { spaces } else { 0 }..];
            let (result, read, written) = parser.read_field(rest, &mut output);
            let ReadFieldResult::Field { record_end } = result else { return None };
            fields.push(decode(&output[..written]).into_owned());
            rest = &rest[read..];
            if record_end {
                return Some(fields);
            }
        }
    }
}

/// The fields of one line, as well as can be told without the next.
pub(in super::super) fn split(line: &str, separator: u8) -> Vec<String> {
    let mut splitter = Splitter { separator, parser: None };
    splitter.split(line).or_else(|| splitter.split(&format!("{line}\""))).unwrap_or_default()
}

pub(in super::super) struct Delimited {
    lines: Lines,
    /// Lines that were read in search of a closing quotation mark.
    ahead: VecDeque<(u64, Option<String>)>,
    splitter: Splitter,
    /// `None` after the end.
    table: Option<Table>,
}

impl Delimited {
    pub fn new(bytes: Bytes, separator: u8, options: Arc<Options>) -> Delimited {
        let splitter = Splitter { separator, parser: None };
        Delimited {
            lines: Lines::new(bytes),
            ahead: VecDeque::new(),
            splitter,
            table: Some(Table::new(true, options)),
        }
    }

    /// Reads one more line into `ahead`; one that is too long has no text.
    fn look_ahead(&mut self) -> io::Result<bool> {
        let line = self.lines.next()?.map(|(number, bytes)| {
            (number, (bytes.len() <= LONGEST_LINE).then(|| decode(bytes).into_owned()))
        });
        Ok(line.map(|line| self.ahead.push_back(line)).is_some())
    }

    /// The fields of the row that starts with `text`, and may go on over further lines.
    fn fields(&mut self, mut text: String) -> io::Result<Result<Vec<String>, Fault>> {
        for taken in 0..MOST_LINES_IN_A_ROW {
            if let Some(fields) = self.splitter.split(&text) {
                let has_swallowed_a_row = |field: &String| {
                    field
                        .lines()
                        .skip(1)
                        .flat_map(|line| line.split([',', ';', '\t', '|']))
                        .any(|word| field::is_long_grid(word) && !word.contains("---"))
                };
                if taken > 0 && fields.iter().any(has_swallowed_a_row) {
                    break;
                }
                self.ahead.drain(..taken);
                return Ok(Ok(fields));
            }
            let has_next = taken < self.ahead.len() || self.look_ahead()?;
            match self.ahead.get(taken).filter(|_| has_next && text.len() < LONGEST_LINE) {
                Some((_, Some(next))) => text = text + "\n" + next,
                _ => break,
            }
        }
        Ok(Err(Fault::OpenQuote))
    }
}

impl Decoder for Delimited {
    fn advance(&mut self, sink: &mut Sink) -> io::Result<bool> {
        if self.ahead.is_empty() {
            self.look_ahead()?;
        }
        let Some((number, text)) = self.ahead.pop_front() else {
            let has_columns = self.table.take().map_or(Ok(true), |table| table.finish(sink))?;
            return if has_columns || sink.count > 0 {
                Ok(false)
            } else {
                Err(refusal("it is a table, but no row holds a grid; see --column and --corner"))
            };
        };
        let is_skipped = |text: &String| {
            !text.contains(char::from(self.splitter.separator)) && text.trim().is_empty()
                || ["```", "sep=", "\"sep="].iter().any(|mark| text.starts_with(mark))
        };
        if text.as_ref().is_some_and(is_skipped) {
            return Ok(true);
        }
        let fields = text.map_or(Ok(Err(Fault::LineTooLong)), |text| {
            self.fields(text.trim_start_matches('\u{FEFF}').to_owned())
        })?;
        match (fields, &mut self.table) {
            (Ok(fields), Some(table)) => table.push(TableRow { number, fields, start: 0 }, sink)?,
            (Ok(_), None) => {}
            (Err(fault), _) => sink.push_fault(number, fault),
        }
        Ok(true)
    }

    fn is_drained(&self) -> bool {
        self.ahead.is_empty() && self.lines.is_drained()
    }
}
