//! The lines of a DIMACS formula, or of a text DRAT or LRAT proof, read in bounded memory.
//!
//! A clause takes exactly one line, so that no other reader can split the file differently.

use std::io::{BufRead, Read};
use std::iter::Peekable;
use std::str::SplitAsciiWhitespace;

use super::Literal;

const LONGEST_LINE: u64 = 1 << 20;
const NOT_ONE_CLAUSE: &str = "the line is not one clause that ends with 0";

/// Clauses come sorted, and without a repeated literal.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Line<'a> {
    Header { variables: u64, clauses: u64 },
    Clause(&'a [Literal]),
    Deletion(&'a [Literal]),
}

/// A line of LRAT. Its clause comes sorted too.
pub(super) enum Step<'a> {
    Lemma { number: u64, clause: &'a [Literal], hints: Vec<u64> },
    Deletion(Vec<u64>),
}

pub(super) struct Lines<'a> {
    input: &'a mut dyn BufRead,
    variables: Literal,
    text: Vec<u8>,
    clause: Vec<Literal>,
    /// The number of the line that was read last.
    pub number: u64,
}

impl<'a> Lines<'a> {
    /// A literal beyond this many `variables` is an error.
    pub fn new(input: &'a mut dyn BufRead, variables: Literal) -> Lines<'a> {
        Lines { input, variables, text: Vec::new(), clause: Vec::new(), number: 0 }
    }

    pub fn is_overlong(&self) -> bool {
        self.text.len() as u64 == LONGEST_LINE
    }

    /// Reads the next line of DIMACS or DRAT.
    pub fn next(&mut self) -> Result<Option<Line<'_>>, String> {
        if !self.advance()? {
            return Ok(None);
        }
        let mut words = words(&self.text)?;
        if words.next_if_eq(&"p").is_some() {
            return match (words.next(), words.map(str::parse).collect::<Vec<_>>().as_slice()) {
                (Some("cnf"), &[Ok(variables), Ok(clauses)]) => Ok(Some(Line::Header { variables, clauses })),
                _ => Err("the header is not `p cnf VARIABLES CLAUSES`".to_owned()),
            };
        }
        let is_deletion = words.next_if_eq(&"d").is_some();
        read_clause(&mut words, self.variables, &mut self.clause)?;
        if words.next().is_some() {
            return Err(NOT_ONE_CLAUSE.to_owned());
        }
        Ok(Some(if is_deletion { Line::Deletion(&self.clause) } else { Line::Clause(&self.clause) }))
    }

    /// Reads the next line of LRAT.
    pub fn next_step(&mut self) -> Result<Option<Step<'_>>, String> {
        if !self.advance()? {
            return Ok(None);
        }
        let mut words = words(&self.text)?;
        let number =
            words.next().and_then(|word| word.parse().ok()).ok_or("the line does not start with a number")?;
        let is_deletion = words.next_if_eq(&"d").is_some();
        if !is_deletion {
            read_clause(&mut words, self.variables, &mut self.clause)?;
        }
        let hints: Result<Vec<u64>, _> = words.map(str::parse).collect();
        let mut hints = hints.map_err(|_| "a hint is not the number of a clause; RAT steps are not read")?;
        if hints.pop() != Some(0) || hints.contains(&0) {
            return Err("the hints are not one list that ends with 0".to_owned());
        }
        Ok(Some(if is_deletion {
            Step::Deletion(hints)
        } else {
            Step::Lemma { number, clause: &self.clause, hints }
        }))
    }

    /// Reads the next line that is neither empty nor a comment. Returns false at the end.
    fn advance(&mut self) -> Result<bool, String> {
        loop {
            self.text.clear();
            let read = (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut self.text);
            if read.map_err(|error| error.to_string())? == 0 {
                return Ok(false);
            }
            self.number += 1;
            if self.is_overlong() {
                return Err("the line is over 1 MB long".to_owned());
            } else if !matches!(self.text.trim_ascii(), [] | [b'c', ..]) {
                return Ok(true);
            }
        }
    }
}

type Words<'a> = Peekable<SplitAsciiWhitespace<'a>>;

fn words(line: &[u8]) -> Result<Words<'_>, &'static str> {
    let text = str::from_utf8(line).map_err(|_| "this is not text; binary proofs are not read")?;
    Ok(text.split_ascii_whitespace().peekable())
}

/// Reads literals up to the next 0.
fn read_clause(words: &mut Words, variables: Literal, clause: &mut Vec<Literal>) -> Result<(), String> {
    clause.clear();
    for (place, word) in (1..).zip(words) {
        match word.parse().ok().filter(|literal| (-variables..=variables).contains(literal)) {
            None => return Err(format!("number {place} is not a literal of the {variables} variables")),
            Some(0) => {
                clause.sort_unstable();
                clause.dedup();
                return Ok(());
            }
            Some(literal) => clause.push(literal),
        }
    }
    Err(NOT_ONE_CLAUSE.to_owned())
}
