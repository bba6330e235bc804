//! One puzzle from a string.

use std::io::Cursor;
use std::str::FromStr;
use std::sync::Arc;

use super::entry::Entry;
use super::fault::Fault;
use super::grid::line::plain_classic;
use super::options::Options;
use super::reader::Reader;
use super::record::claim;
use super::record::content::Content;
use crate::puzzle::{BoxSize, Puzzle, Record};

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

impl Record {
    /// Reads the one record of `text`, and fails if it is unreadable.
    pub fn parse(text: &str, options: &Arc<Options>) -> Result<Record, ParseError> {
        let is_usual = options.allow_plain_classic() && options.variants.is_empty();
        if is_usual && let Some(puzzle) = plain_classic(text.trim_end_matches(['\r', '\n']).as_bytes()) {
            return Ok(Record::alone(Ok(puzzle)));
        }
        let unreadable =
            |line, cause: &dyn std::fmt::Display| ParseError::Unreadable { line, cause: cause.to_string() };
        let mut records = Vec::new();
        let read =
            Reader::open("", Box::new(Cursor::new(text.to_owned())), options).and_then(|mut reader| {
                while records.len() < 2 && reader.read_into(&mut records, 2)? {}
                Ok(())
            });
        read.map_err(|error| unreadable(1, &error))?;
        let mut records = records.into_iter().map(|record| match &record.puzzle {
            Ok(_) => Ok(record),
            Err(cause) => Err(unreadable(record.line, cause)),
        });
        let record = records.next().ok_or(ParseError::NoGrid)??;
        records.next().transpose()?.map_or(Ok(record), |_| Err(ParseError::SeveralGrids))
    }

    /// Reads the one record of `text`, together with the solution that is claimed in `solution`.
    pub fn parse_claiming(text: &str, solution: &str, options: &Arc<Options>) -> Result<Record, ParseError> {
        let first = Record::parse(text, options);
        let read = |asked: &Options| {
            let is_respelled = asked.symbols.is_some() && options.symbols.is_none();
            let record =
                if is_respelled { Record::parse(text, &asked.clone().into()) } else { first.clone() };
            match record {
                Ok(Record { line, puzzle: Ok(puzzle), details, .. }) => Entry {
                    line,
                    puzzle: Ok(puzzle),
                    details: details.map_or_else(Default::default, |details| *details),
                },
                _ => Entry::new(1, Err(Fault::NoGrid)),
            }
        };
        match claim::claiming(read, Content::Text(solution), options) {
            Entry { line, puzzle: Ok(puzzle), details } => {
                Ok(Record { line, details: Some(details.into()), ..Record::alone(Ok(puzzle)) })
            }
            _ => first,
        }
    }
}

impl Puzzle {
    #[doc(hidden)]
    pub fn parse(text: &str, boxes: Option<BoxSize>) -> Result<Puzzle, ParseError> {
        let record = Record::parse(text, &Options { boxes, ..Options::default() }.into())?;
        record.puzzle.map_err(|cause| ParseError::Unreadable { line: record.line, cause: cause.into() })
    }
}

/// Reads one grid in any layout of text: on one line, drawn, in JSON or in a link.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Puzzle, ParseError> {
        plain_classic(text.trim_end_matches(['\r', '\n']).as_bytes())
            .map_or_else(|| Puzzle::parse(text, None), Ok)
    }
}
