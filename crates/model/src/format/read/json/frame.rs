//! Cuts a stream of JSON into values, in bounded memory. Whether a value is valid is left to the parser.
//!
//! An outermost list of records, and any container too large to hold, is entered and gives its members
//! one by one. So a bad record loses no other, and each has its own line.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader};

use serde_json::Value as Json;

use crate::format::read::input::json::{self, DEEPEST};
use crate::format::read::input::{Bytes, LONGEST_RECORD, refusal};

/// An outermost list that is longer is not one puzzle.
const LONGEST_GRID: usize = 256 << 10;

pub(super) enum Frame {
    Value(Piece),
    /// A comment and its line.
    Comment(u64, String),
}

pub(super) struct Piece {
    pub line: u64,
    pub text: String,
    /// The keys under which it stands, in the objects that were entered.
    pub keys: Vec<String>,
    /// Whether the last of `keys` is the key of this piece itself.
    pub is_field: bool,
    pub is_nested: bool,
}

enum Container {
    List,
    /// An object, with the key that was just read.
    Object(Option<String>),
}

pub(super) struct Framer {
    input: BufReader<Bytes>,
    /// These bytes are read before the rest of the input.
    unread: VecDeque<u8>,
    line: u64,
    entered: Vec<Container>,
    /// The last value stood alone on one line, so the next one should too.
    is_in_lines: bool,
    /// The comments that are found and not yet given, and the value in which they stood.
    ready: VecDeque<Frame>,
}

impl Framer {
    pub fn new(text: Bytes) -> Framer {
        Framer {
            input: BufReader::new(text),
            unread: VecDeque::new(),
            line: 1,
            entered: Vec::new(),
            is_in_lines: false,
            ready: VecDeque::new(),
        }
    }

    pub fn is_drained(&self) -> bool {
        self.ready.is_empty() && self.unread.iter().chain(self.input.buffer()).all(u8::is_ascii_whitespace)
    }

    /// An outermost list stays whole if `is_one_record` says so.
    pub fn next(&mut self, is_one_record: fn(&[Json]) -> bool) -> io::Result<Option<Frame>> {
        while self.ready.is_empty() {
            match self.peek()? {
                None if self.entered.is_empty() => break,
                None => return Err(self.fault("is cut short")),
                Some(b'/' | b'`' | b'#') => self.take_comment()?,
                // These start the byte order mark of a file that was joined to another.
                Some(byte @ (b' ' | b'\t' | b'\n' | b'\r' | b',' | b':' | b';' | 0xEF | 0xBB | 0xBF)) => {
                    self.take(byte)
                }
                Some(byte @ (b']' | b'}')) if !self.entered.is_empty() => {
                    self.take(byte);
                    self.entered.pop();
                    self.forget_key();
                }
                Some(_) => self.take_value(is_one_record)?,
            }
        }
        Ok(self.ready.pop_front())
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

    fn fault(&self, cause: &str) -> io::Error {
        refusal(format!("line {}: the JSON {cause}", self.line))
    }

    fn forget_key(&mut self) {
        if let Some(Container::Object(key)) = self.entered.last_mut() {
            *key = None;
        }
    }

    fn take_comment(&mut self) -> io::Result<()> {
        let (line, mut text) = (self.line, Vec::new());
        while let Some(byte) = self.peek()? {
            let is_over =
                if text.starts_with(b"/*") { text.ends_with(b"*/") } else { matches!(byte, b'\n' | b'\r') };
            if is_over {
                break;
            } else if text.len() > LONGEST_RECORD {
                return Err(self.fault("has a comment over 8 MB long"));
            }
            self.take(byte);
            text.push(byte);
        }
        self.ready.push_back(Frame::Comment(line, String::from_utf8_lossy(&text).into_owned()));
        Ok(())
    }

    /// Deals with the value that starts here: it is entered, or is a key, or becomes ready.
    fn take_value(&mut self, is_one_record: fn(&[Json]) -> bool) -> io::Result<()> {
        let (line, is_outermost_list) = (self.line, self.entered.is_empty() && self.peek()? == Some(b'['));
        let longest = if is_outermost_list { LONGEST_GRID } else { LONGEST_RECORD };
        let bytes = self.capture(longest)?;
        let is_whole = bytes.len() <= longest;
        let is_one =
            |text: &str| matches!(json::parse(text), Ok(Json::Array(items)) if is_one_record(&items));
        if !is_whole || is_outermost_list && !is_one(&String::from_utf8_lossy(&bytes)) {
            return self.enter(line, &bytes);
        }
        let text = String::from_utf8_lossy(&bytes).into_owned();
        if let Some(Container::Object(key @ None)) = self.entered.last_mut() {
            *key = Some(text.trim_matches(['"', '\'']).to_owned());
            return Ok(());
        }
        let key =
            |container: &Container| if let Container::Object(key) = container { key.clone() } else { None };
        let keys = self.entered.iter().filter_map(key).collect();
        let is_field = matches!(self.entered.last(), Some(Container::Object(_)));
        self.forget_key();
        self.is_in_lines =
            self.entered.is_empty() && self.line == line && (self.is_in_lines || text.starts_with('{'));
        self.ready.push_back(Frame::Value(Piece {
            line,
            text,
            keys,
            is_field,
            is_nested: !self.entered.is_empty(),
        }));
        Ok(())
    }

    fn enter(&mut self, line: u64, bytes: &[u8]) -> io::Result<()> {
        self.entered.push(match bytes[0] {
            b'[' => Container::List,
            b'{' => Container::Object(None),
            _ => return Err(self.fault("has a value over 8 MB long")),
        });
        bytes[1..].iter().rev().for_each(|&byte| self.unread.push_front(byte));
        (self.line, self.is_in_lines) = (line, false);
        Ok(())
    }

    /// Takes one value without its comments, as far as it goes, or until it is over `longest` bytes.
    fn capture(&mut self, longest: usize) -> io::Result<Vec<u8>> {
        let (mut text, mut depth, mut last) = (Vec::new(), 0, b' ');
        // A line of plain text among JSON Lines stays whole, since any of its words may bear on its grid.
        let is_plain_line =
            self.is_in_lines && self.peek()?.is_some_and(|byte| byte == b'.' || byte.is_ascii_digit());
        while let Some(byte) = self.peek()?
            && text.len() <= longest
        {
            // In JSON Lines, a record that lacks its end must not swallow the next.
            let is_next_record = byte == b'{'
                && matches!(text.last(), Some(b'\n' | b'\r'))
                && self.entered.is_empty()
                && (self.is_in_lines || !b"[,:".contains(&last));
            let ends_a_word =
                depth == 0 && !text.is_empty() && (byte.is_ascii_whitespace() || b",:]}".contains(&byte));
            match byte {
                b'\n' | b'\r' if is_plain_line => break,
                _ if is_plain_line => {
                    self.take(byte);
                    text.push(byte);
                    continue;
                }
                _ if is_next_record || ends_a_word => break,
                b'/' | b'#' if depth > 0 => {
                    self.take_comment()?;
                    continue;
                }
                b'[' | b'{' if depth + self.entered.len() == DEEPEST => {
                    return Err(self.fault(&format!("is nested over {DEEPEST} deep")));
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' if depth > 0 => depth -= 1,
                _ => {}
            }
            self.take(byte);
            text.push(byte);
            if matches!(byte, b'"' | b'\'') {
                self.capture_string(byte, &mut text)?;
            }
            last = if byte.is_ascii_whitespace() { last } else { byte };
            if depth == 0 && b"]}\"'".contains(&byte) {
                break;
            }
        }
        Ok(text)
    }

    /// Takes the bytes up to the closing quotation mark, or the end of the line if that is missing.
    fn capture_string(&mut self, quote: u8, text: &mut Vec<u8>) -> io::Result<()> {
        let mut is_escaped = false;
        while let Some(byte) = self.peek()?.filter(|&byte| byte != b'\n' && text.len() <= LONGEST_RECORD) {
            self.take(byte);
            text.push(byte);
            if byte == quote && !is_escaped {
                break;
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        Ok(())
    }
}
