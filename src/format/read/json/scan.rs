//! Cuts a stream of JSON into values, in bounded memory.
//!
//! A list of records, and any container too large to hold, is entered and gives its members one by
//! one. Comments and trailing commas are dropped on the way. Whether a value is valid is left to
//! the parser.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader};

use crate::format::read::lines::{LONGEST_LINE, decode};
use crate::format::read::{Bytes, refusal};

const DEEPEST: usize = 64;
/// A string this long is a grid, and not the row of one.
const SHORTEST_GRID: usize = 36;

pub(super) struct Piece {
    pub line: u64,
    pub text: Vec<u8>,
    /// The keys under which it stands, in the objects that were entered.
    pub keys: Vec<String>,
    /// Whether the last of them is its own.
    pub is_field: bool,
}

enum Container {
    List,
    /// With the key just read.
    Object(Option<String>),
}

pub(super) struct Scanner {
    input: BufReader<Bytes>,
    /// Comes before the rest of the input.
    unread: VecDeque<u8>,
    line: u64,
    entered: Vec<Container>,
    /// The last value stood alone on one line, so the next one should too.
    is_in_lines: bool,
}

impl Scanner {
    pub fn new(bytes: Bytes) -> Scanner {
        Scanner {
            input: BufReader::new(bytes),
            unread: VecDeque::new(),
            line: 1,
            entered: Vec::new(),
            is_in_lines: false,
        }
    }

    pub fn is_drained(&self) -> bool {
        self.unread.is_empty() && self.input.buffer().trim_ascii().is_empty()
    }

    #[inline]
    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(match self.unread.front() {
            Some(&byte) => Some(byte),
            None => self.input.fill_buf()?.first().copied(),
        })
    }

    /// Takes the byte that [`Self::peek`] gave.
    #[inline]
    fn take(&mut self, byte: u8) {
        self.line += u64::from(byte == b'\n');
        if self.unread.pop_front().is_none() {
            self.input.consume(1);
        }
    }

    fn skip_line(&mut self) -> io::Result<()> {
        while let Some(byte) = self.peek()?.filter(|byte| !matches!(byte, b'\n' | b'\r')) {
            self.take(byte);
        }
        Ok(())
    }

    fn fault(&self, cause: &str) -> io::Error {
        refusal(format!("line {}: the JSON {cause}", self.line))
    }

    pub fn next(&mut self) -> io::Result<Option<Piece>> {
        while let Some(byte) = self.peek()? {
            match byte {
                b'/' | b'`' | b'#' => self.skip_line()?,
                b' ' | b'\t' | b'\n' | b'\r' | b',' | b':' => self.take(byte),
                b']' | b'}' if !self.entered.is_empty() => {
                    self.take(byte);
                    self.entered.pop();
                    self.forget_key();
                }
                _ => {
                    if let Some(piece) = self.piece()? {
                        return Ok(Some(piece));
                    }
                }
            }
        }
        if self.entered.is_empty() { Ok(None) } else { Err(self.fault("is cut short")) }
    }

    fn forget_key(&mut self) {
        if let Some(Container::Object(key)) = self.entered.last_mut() {
            *key = None;
        }
    }

    /// The value that starts here, unless it is a key or is entered.
    fn piece(&mut self) -> io::Result<Option<Piece>> {
        let (line, mut text) = (self.line, Vec::new());
        if !self.capture(&mut text)? {
            let container = match text[0] {
                b'[' => Container::List,
                b'{' => Container::Object(None),
                _ => return Err(self.fault("has a value over 1 MB long")),
            };
            self.entered.push(container);
            text[1..].iter().rev().for_each(|&byte| self.unread.push_front(byte));
            (self.line, self.is_in_lines) = (line, false);
            return if self.entered.len() > DEEPEST {
                Err(self.fault(&format!("is nested over {DEEPEST} deep")))
            } else {
                Ok(None)
            };
        }
        if let Some(Container::Object(key @ None)) = self.entered.last_mut() {
            *key = Some(decode(&text).trim_matches('"').to_owned());
            return Ok(None);
        }
        let key =
            |container: &Container| if let Container::Object(key) = container { key.clone() } else { None };
        let (keys, is_field) = (
            self.entered.iter().filter_map(key).collect(),
            matches!(self.entered.last(), Some(Container::Object(_))),
        );
        self.forget_key();
        self.is_in_lines =
            self.entered.is_empty() && self.line == line && (self.is_in_lines || text[0] == b'{');
        Ok(Some(Piece { line, text, keys, is_field }))
    }

    /// Copies one value into `text`, as far as it goes. False if it is rather to be entered.
    fn capture(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let (mut depth, mut last, mut members) = (0, b' ', 0);
        while let Some(byte) = self.peek()? {
            let starts_line = matches!(text.last(), Some(b'\n' | b'\r'));
            // In JSON Lines, a record that lacks its end must not swallow the next.
            let is_next_record = starts_line
                && byte == b'{'
                && self.entered.is_empty()
                && (self.is_in_lines || !b"[,:".contains(&last));
            if is_next_record
                || depth == 0 && !text.is_empty() && !byte.is_ascii_alphanumeric() && !b".+-".contains(&byte)
            {
                break;
            } else if text.len() > LONGEST_LINE || byte == b'{' && depth == 1 && last == b'[' {
                return Ok(false);
            }
            match byte {
                b'/' if depth > 0 => {
                    self.skip_line()?;
                    continue;
                }
                b'[' | b'{' if depth == DEEPEST => {
                    return Err(self.fault(&format!("is nested over {DEEPEST} deep")));
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' if depth > 0 => {
                    depth -= 1;
                    if let Some(comma) = text
                        .iter_mut()
                        .rfind(|byte| !byte.is_ascii_whitespace())
                        .filter(|byte| **byte == b',')
                    {
                        *comma = b' ';
                    }
                }
                _ => {}
            }
            self.take(byte);
            text.push(byte);
            if byte == b'"' {
                let start = text.len();
                self.capture_string(text)?;
                members += 1;
                if text.len() > LONGEST_LINE
                    || members == 1 && depth == 1 && last == b'[' && text.len() - start > SHORTEST_GRID
                {
                    return Ok(false);
                }
            }
            last = if byte.is_ascii_whitespace() { last } else { byte };
            if depth == 0 && b"]}\"".contains(&byte) {
                break;
            }
        }
        Ok(true)
    }

    /// Up to the closing quotation mark, or the end of the line if that is missing.
    fn capture_string(&mut self, text: &mut Vec<u8>) -> io::Result<()> {
        let mut is_escaped = false;
        while let Some(byte) = self.peek()?.filter(|&byte| byte != b'\n' && text.len() <= LONGEST_LINE) {
            self.take(byte);
            text.push(byte);
            if byte == b'"' && !is_escaped {
                break;
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        Ok(())
    }
}
