//! One puzzle from a string.

use std::io::Cursor;
use std::str::FromStr;

use super::field::plain_classic;
use super::{Options, Reader};
use crate::puzzle::{BoxSize, Puzzle};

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
        let unreadable =
            |line, cause: &dyn std::fmt::Display| ParseError::Unreadable { line, cause: cause.to_string() };
        let (options, mut records) = (Options { boxes, ..Options::default() }, Vec::new());
        let read = Reader::open("", Box::new(Cursor::new(text.to_owned())), &options.into()).and_then(
            |mut reader| {
                while records.len() < 2 && reader.read_into(&mut records, 2)? {}
                Ok(())
            },
        );
        read.map_err(|error| unreadable(1, &error))?;
        let mut puzzles =
            records.into_iter().map(|record| record.puzzle.map_err(|cause| unreadable(record.line, &cause)));
        let puzzle = puzzles.next().ok_or(ParseError::NoGrid)??;
        puzzles.next().transpose()?.map_or(Ok(puzzle), |_| Err(ParseError::SeveralGrids))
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
