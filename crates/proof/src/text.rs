//! The lines of a DIMACS formula or a text DRAT proof, read in bounded memory.
//!
//! A clause takes exactly one line, so that no other reader can split the file differently.

use std::io::{BufRead, Read};

use super::Literal;

const LONGEST_LINE: u64 = 1 << 20;

/// Clauses come sorted, and without a repeated literal.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Line<'a> {
    Header { variables: u64, clauses: u64 },
    Clause(&'a [Literal]),
    Deletion(&'a [Literal]),
}

pub(super) struct Lines<R> {
    input: R,
    variables: Literal,
    text: Vec<u8>,
    clause: Vec<Literal>,
    /// The number of the line that was read last.
    pub number: u64,
}

impl<R: BufRead> Lines<R> {
    /// A literal beyond this many `variables` is an error.
    pub fn new(input: R, variables: Literal) -> Lines<R> {
        Lines { input, variables, text: Vec::new(), clause: Vec::new(), number: 0 }
    }

    /// Reads the next line that is neither empty nor a comment.
    pub fn next(&mut self) -> Result<Option<Line<'_>>, String> {
        loop {
            self.text.clear();
            let read = (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut self.text);
            if read.map_err(|error| error.to_string())? == 0 {
                return Ok(None);
            }
            self.number += 1;
            if self.text.len() as u64 == LONGEST_LINE {
                return Err("the line is over 1 MB long".to_owned());
            } else if !matches!(self.text.trim_ascii(), [] | [b'c', ..]) {
                break;
            }
        }
        let text = str::from_utf8(&self.text).map_err(|_| "this is not text; binary DRAT is not read")?;
        let mut words = text.split_ascii_whitespace().peekable();
        if words.next_if_eq(&"p").is_some() {
            return match (words.next(), words.map(str::parse).collect::<Vec<_>>().as_slice()) {
                (Some("cnf"), &[Ok(variables), Ok(clauses)]) => Ok(Some(Line::Header { variables, clauses })),
                _ => Err("the header is not `p cnf VARIABLES CLAUSES`".to_owned()),
            };
        }
        let is_deletion = words.next_if_eq(&"d").is_some();
        self.clause.clear();
        for (place, word) in (1..).zip(words) {
            let literal =
                word.parse().ok().filter(|literal| (-self.variables..=self.variables).contains(literal));
            let fault = || format!("number {place} is not a literal of the {} variables", self.variables);
            self.clause.push(literal.ok_or_else(fault)?);
        }
        if self.clause.pop() != Some(0) || self.clause.contains(&0) {
            return Err("the line is not one clause that ends with 0".to_owned());
        }
        self.clause.sort_unstable();
        self.clause.dedup();
        Ok(Some(if is_deletion { Line::Deletion(&self.clause) } else { Line::Clause(&self.clause) }))
    }
}
