//! Any table with a header, as rows of text: CSV or JSON Lines, packed or not.

use std::io;

use serde_json::{Map, Value as Json};

use super::detect::commonest_separator;
use super::lines::{LONGEST_LINE, Lines, decode};
use super::table::split;
use super::unpack::{self, Content};
use super::{Bytes, refusal};
use crate::format::write::table::as_text;
use crate::words::counted;

pub(crate) struct Report {
    pub names: Vec<String>,
    lines: Lines,
    /// `None` for JSON Lines.
    separator: Option<u8>,
    /// The first line of JSON, which gave the names.
    first: Option<(u64, String)>,
}

impl Report {
    pub fn open(bytes: Bytes) -> io::Result<Report> {
        let Content::Text(head) = unpack::open(bytes)? else {
            return Err(refusal("it is a workbook; save it as CSV"));
        };
        let mut report =
            Report { names: Vec::new(), lines: Lines::new(head.into_bytes()), separator: None, first: None };
        let (number, header) = report.next_line()?.ok_or_else(|| refusal("it is empty"))?;
        if header.starts_with('{') {
            (report.names, report.first) =
                (object(number, &header)?.keys().cloned().collect(), Some((number, header)));
        } else {
            let separator = commonest_separator(&header).unwrap_or(b',');
            (report.names, report.separator) = (
                split(&header, separator).iter().map(|name| name.trim().to_owned()).collect(),
                Some(separator),
            );
        }
        Ok(report)
    }

    /// A field for each name.
    pub fn next_row(&mut self) -> io::Result<Option<Vec<String>>> {
        let Some((number, line)) =
            self.first.take().map_or_else(|| self.next_line(), |first| Ok(Some(first)))?
        else {
            return Ok(None);
        };
        let Some(separator) = self.separator else {
            let object = object(number, &line)?;
            let field =
                |name| object.get(name).filter(|json| !json.is_null()).map(as_text).unwrap_or_default();
            return Ok(Some(self.names.iter().map(field).collect()));
        };
        match split(&line, separator) {
            fields if fields.len() == self.names.len() => Ok(Some(fields)),
            fields => Err(refusal(format!(
                "line {number} has {}, and the header has {}",
                counted(fields.len() as u64, "field"),
                self.names.len()
            ))),
        }
    }

    fn next_line(&mut self) -> io::Result<Option<(u64, String)>> {
        while let Some((number, bytes)) = self.lines.next()? {
            if bytes.len() > LONGEST_LINE {
                return Err(refusal(format!("line {number} is over 1 MB long")));
            } else if !bytes.trim_ascii().is_empty() {
                return Ok(Some((number, decode(bytes).into_owned())));
            }
        }
        Ok(None)
    }
}

fn object(number: u64, line: &str) -> io::Result<Map<String, Json>> {
    serde_json::from_str(line).map_err(|_| refusal(format!("line {number} is not one JSON object")))
}
