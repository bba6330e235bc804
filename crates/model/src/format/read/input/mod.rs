//! From the bytes of a source to text, lines, CSV rows and JSON values. Nothing here knows what a puzzle is.

pub(super) mod json;
pub(super) mod lines;
pub(super) mod rows;
pub(super) mod unpack;

use std::io::{self, Read};

pub type Bytes = Box<dyn Read + Send>;

/// The most bytes in one row of CSV or one value of JSON, which may hold a model's whole answer.
pub(super) const LONGEST_RECORD: usize = 8 << 20;

/// Says why a source is not read any further.
pub(super) fn refusal(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}
