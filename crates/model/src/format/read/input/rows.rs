//! The rows of CSV and its relatives, as RFC 4180 has them, each with the line on which it starts.
//!
//! The `csv` crate parses. It is fed one line at a time, which bounds a row, numbers it for any line
//! ends, and lets the rows below a stray quotation mark be read again.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::lines::Lines;
use super::{Bytes, LONGEST_RECORD, refusal};

/// The separators that are recognised, the likeliest last.
pub(in super::super) const SEPARATORS: [u8; 4] = *b"|,;\t";
/// Each stray quotation mark has the lines below it read twice, so their number is bounded.
const MOST_STRAY_QUOTES: usize = 100;

/// Why some lines are no row.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(in super::super) enum BadRow {
    #[error("the row is over 8 MB long")]
    TooLong,
    #[error("a quotation mark on this line is never closed")]
    OpenQuote,
}

/// The number of a row's first line, and its fields.
pub(in super::super) type Numbered = (u64, Result<Vec<String>, BadRow>);

pub(in super::super) struct Rows {
    parser: csv::Reader<Feed>,
    record: csv::StringRecord,
    stray_quotes: usize,
}

struct Feed {
    lines: Lines,
    separator: u8,
    /// The lines that are to be read again, with their numbers.
    again: VecDeque<(u64, String)>,
    /// The lines of the present row, each ending in LF, of which the parser has had `served` bytes.
    text: String,
    served: usize,
    first_line: u64,
    fault: Option<BadRow>,
}

impl Rows {
    /// A space as `separator` stands for any run of spaces and tabs.
    pub fn new(text: Bytes, separator: u8) -> Rows {
        let feed = Feed {
            lines: Lines::new(text, LONGEST_RECORD),
            separator,
            again: VecDeque::new(),
            text: String::new(),
            served: 0,
            first_line: 0,
            fault: None,
        };
        let parser = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(feed);
        Rows { parser, record: csv::StringRecord::new(), stray_quotes: 0 }
    }

    pub fn next(&mut self) -> io::Result<Option<Numbered>> {
        let feed = self.parser.get_mut();
        feed.text.clear();
        (feed.served, feed.fault) = (0, None);
        if !self.parser.read_record(&mut self.record).map_err(refusal)? {
            return Ok(None);
        }
        let feed = self.parser.get_mut();
        // The parser lets text follow a closing quotation mark, and so would join rows at two stray ones.
        let is_closed = |field: &str| feed.text.contains(&format!("\"{}\"", field.replace('"', "\"\"")));
        if !self.record.iter().filter(|field| field.contains('\n')).all(is_closed) {
            feed.fault = Some(BadRow::OpenQuote);
        }
        if let Some(fault) = feed.fault {
            self.stray_quotes += usize::from(fault == BadRow::OpenQuote);
            if self.stray_quotes > MOST_STRAY_QUOTES {
                return Err(refusal(format!("line {}: {fault}, as on many above it", feed.first_line)));
            }
            feed.put_back_later_lines();
            return Ok(Some((feed.first_line, Err(fault))));
        }
        let fields = self.record.iter().filter(|field| feed.separator != b' ' || !field.is_empty());
        Ok(Some((feed.first_line, Ok(fields.map(|field| unquoted(field).to_owned()).collect()))))
    }

    pub fn is_drained(&self) -> bool {
        let feed = self.parser.get_ref();
        feed.again.is_empty() && feed.lines.is_drained()
    }
}

/// People type a space after the separator, and then the quotation marks stay in the field.
fn unquoted(field: &str) -> &str {
    let inner = field.strip_prefix(' ').and_then(|rest| rest.trim().strip_prefix('"')?.strip_suffix('"'));
    inner.unwrap_or(field)
}

impl Feed {
    /// Adds the next line to the row, and says whether there is one.
    fn pull(&mut self) -> io::Result<bool> {
        let is_within_quotes = !self.text.is_empty();
        loop {
            let again;
            let next = if self.text.len() > LONGEST_RECORD {
                None
            } else if let Some((number, line)) = self.again.pop_front() {
                again = line;
                Some((number, Some(&*again)))
            } else {
                self.lines.next_text()?
            };
            let line = match next {
                None if is_within_quotes => return Ok(self.end_row(BadRow::OpenQuote, "\"\n")),
                None => return Ok(false),
                Some((_, None)) if is_within_quotes => return Ok(self.end_row(BadRow::TooLong, "\"\n")),
                Some((_, Some(line))) if is_within_quotes => line,
                Some((number, line)) => {
                    self.first_line = number;
                    match line.map(|line| line.trim_start_matches('\u{FEFF}')) {
                        None => return Ok(self.end_row(BadRow::TooLong, "-\n")),
                        Some(line) if is_no_row(line, self.separator) => continue,
                        Some(line) => line,
                    }
                }
            };
            if self.separator == b' ' {
                self.text += &line.replace('\t', " ");
            } else {
                self.text += line;
            }
            self.text.push('\n');
            return Ok(true);
        }
    }

    /// Serves the `ending` that brings the parser to the end of a faulty row.
    fn end_row(&mut self, fault: BadRow, ending: &str) -> bool {
        self.fault = Some(fault);
        self.text += ending;
        true
    }

    fn put_back_later_lines(&mut self) {
        if self.fault == Some(BadRow::OpenQuote) {
            let text = self.text.strip_suffix("\n\"\n").unwrap_or(&self.text);
            let lines: Vec<(u64, &str)> = (self.first_line..).zip(text.lines()).skip(1).collect();
            for (number, line) in lines.into_iter().rev() {
                self.again.push_front((number, line.to_owned()));
            }
        }
    }
}

/// Empty lines, code fences and Excel's line that names the separator are no rows.
fn is_no_row(line: &str, separator: u8) -> bool {
    line.trim().is_empty() && !line.contains(char::from(separator))
        || ["```", "sep=", "\"sep="].iter().any(|mark| line.starts_with(mark))
}

impl Read for Feed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.served == self.text.len() && !self.pull()? {
            return Ok(0);
        }
        let length = (&self.text.as_bytes()[self.served..]).read(buffer)?;
        self.served += length;
        Ok(length)
    }
}

/// The fields of one line, as well as can be told without the next.
pub(in super::super) fn split(line: &str, separator: u8) -> Vec<String> {
    if !line.contains('"') {
        return line.split(char::from(separator)).map(String::from).collect();
    }
    let mut parser =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(line.as_bytes());
    let fields = parser.records().next().and_then(Result::ok).unwrap_or_default();
    fields.iter().map(|field| unquoted(field).to_owned()).collect()
}

pub(in super::super) fn commonest_separator(line: &str) -> Option<u8> {
    let counted = SEPARATORS.map(|separator| (split(line, separator).len(), separator));
    let (fields, separator) = counted.into_iter().max_by_key(|&(fields, _)| fields)?;
    (fields > 1).then_some(separator)
}
