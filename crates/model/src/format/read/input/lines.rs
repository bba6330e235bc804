//! Splits text into numbered lines, in bounded memory. A line ends with LF, CRLF or CR.

use std::io::{self, BufRead, BufReader};

use super::{Bytes, refusal};

/// The most bytes in a line of plain text or a piece of XML.
pub(in super::super) const LONGEST_LINE: usize = 1 << 20;
/// A longer line is skipped to reach those after it, but not for ever.
const LONGEST_SKIPPED: u64 = 4 << 30;
const BUFFER_SIZE: usize = 1 << 16;

pub(in super::super) struct Lines {
    input: BufReader<Bytes>,
    /// Holds a line that crosses the end of the buffer.
    joined: Vec<u8>,
    /// The bytes of the buffer that the line last given still borrows.
    lent: usize,
    /// The last line ended with CR, so an LF that comes next belongs to it.
    after_return: bool,
    number: u64,
    longest: usize,
}

impl Lines {
    pub fn new(input: Bytes, longest: usize) -> Lines {
        let input = BufReader::with_capacity(BUFFER_SIZE, input);
        Lines { input, joined: Vec::new(), lent: 0, after_return: false, number: 0, longest }
    }

    /// The next line and its number. One that is too long is cut, but stays over the limit.
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<(u64, &[u8])>> {
        self.joined.clear();
        self.number += 1;
        let mut passed = 0;
        let length = loop {
            if passed > LONGEST_SKIPPED {
                return Err(refusal(format!("line {} is over 4 GB long", self.number)));
            }
            self.input.consume(std::mem::take(&mut self.lent));
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                filled => filled?,
            };
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.lent = 1;
            } else if let Some(end) = memchr::memchr2(b'\n', b'\r', buffer) {
                self.after_return = buffer[end] == b'\r';
                self.lent = end + 1;
                break end;
            } else if !buffer.is_empty() {
                if self.joined.len() <= self.longest {
                    self.joined.extend_from_slice(buffer);
                }
                self.lent = buffer.len();
                passed += buffer.len() as u64;
            } else if self.joined.is_empty() {
                return Ok(None);
            } else {
                break 0;
            }
        };
        let end = &self.input.buffer()[..length];
        if self.joined.is_empty() {
            return Ok(Some((self.number, end)));
        }
        self.joined.extend_from_slice(end);
        Ok(Some((self.number, &self.joined)))
    }

    /// The next line's number, and its text unless it is too long.
    pub fn next_text(&mut self) -> io::Result<Option<(u64, Option<&str>)>> {
        let longest = self.longest;
        Ok(self.next()?.map(|(number, bytes)| (number, within(bytes, longest))))
    }

    /// The number of the line that comes next.
    pub fn next_number(&self) -> u64 {
        self.number + 1
    }

    /// The bytes that have arrived, from the start of the next line on.
    #[inline]
    pub fn ahead(&self) -> &[u8] {
        match &self.input.buffer()[self.lent..] {
            [b'\n', rest @ ..] if self.after_return => rest,
            rest => rest,
        }
    }

    /// Passes over one or more lines of [`Lines::ahead`], which end with LF and have this length together.
    pub fn skip(&mut self, lines: u64, length: usize) {
        self.lent = self.input.buffer().len() - self.ahead().len() + length;
        self.after_return = false;
        self.number += lines;
    }

    /// Whether all that has arrived is used up, so that reading on may have to wait.
    pub fn is_drained(&self) -> bool {
        self.input.buffer().len() <= self.lent + usize::from(self.after_return)
    }
}

/// The text of a line, unless it is over `longest` bytes. Only such a line can be cut within a character.
pub(in super::super) fn within(line: &[u8], longest: usize) -> Option<&str> {
    if line.len() > longest { None } else { str::from_utf8(line).ok() }
}
