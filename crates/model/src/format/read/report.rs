//! Any table with a header, as rows of text: CSV or JSON Lines, packed or not.

use std::io;

use serde_json::{Map, Value as Json};

use super::input::lines::Lines;
use super::input::rows::{Rows, commonest_separator};
use super::input::unpack::{self, Content};
use super::input::{Bytes, LONGEST_RECORD, refusal};
use crate::charset::Charset;
use crate::format::write::table::as_text;
use crate::words::counted;

type Object = Map<String, Json>;

pub struct Report {
    pub names: Vec<String>,
    body: Body,
}

enum Body {
    Csv(Box<Rows>),
    /// The first object gave the names, and is kept until it is asked for.
    JsonLines(Lines, Option<Object>),
}

impl Report {
    pub fn open(bytes: Bytes) -> io::Result<Report> {
        let Content::Text(bytes) = unpack::open(bytes)? else {
            return Err(refusal("it is a workbook or an array; save it as CSV"));
        };
        let (mut head, mut start) = (unpack::text(bytes, Charset::default()), 0);
        let header = loop {
            let line = head.line(&mut start)?.ok_or_else(|| refusal("it is empty"))?;
            if !line.trim().is_empty() {
                break line;
            }
        };
        if header.starts_with('{') {
            let mut lines = Lines::new(head.into_bytes(), LONGEST_RECORD);
            let first = next_object(&mut lines)?;
            let names = first.iter().flat_map(Map::keys).cloned().collect();
            return Ok(Report { names, body: Body::JsonLines(lines, first) });
        }
        let mut rows = Rows::new(head.into_bytes(), commonest_separator(&header).unwrap_or(b','));
        let (_, names) = next_fields(&mut rows)?.unwrap_or_default();
        Ok(Report {
            names: names.iter().map(|name| name.trim().to_owned()).collect(),
            body: Body::Csv(rows.into()),
        })
    }

    /// Gives a field for each name.
    pub fn next_row(&mut self) -> io::Result<Option<Vec<String>>> {
        match &mut self.body {
            Body::JsonLines(lines, first) => {
                let object = if first.is_some() { first.take() } else { next_object(lines)? };
                let Some(object) = object else { return Ok(None) };
                let field =
                    |name| object.get(name).filter(|json| !json.is_null()).map(as_text).unwrap_or_default();
                Ok(Some(self.names.iter().map(field).collect()))
            }
            Body::Csv(rows) => match next_fields(rows)? {
                Some((number, fields)) if fields.len() != self.names.len() => Err(refusal(format!(
                    "line {number} has {}, and the header has {}",
                    counted(fields.len() as u64, "field"),
                    self.names.len()
                ))),
                row => Ok(row.map(|(_, fields)| fields)),
            },
        }
    }
}

fn next_fields(rows: &mut Rows) -> io::Result<Option<(u64, Vec<String>)>> {
    match rows.next()? {
        Some((number, Ok(fields))) => Ok(Some((number, fields))),
        Some((number, Err(fault))) => Err(refusal(format!("line {number}: {fault}"))),
        None => Ok(None),
    }
}

fn next_object(lines: &mut Lines) -> io::Result<Option<Object>> {
    while let Some((number, line)) = lines.next_text()? {
        let line = line.ok_or_else(|| refusal(format!("line {number} is over 8 MB long")))?;
        if !line.trim().is_empty() {
            let object = serde_json::from_str(line);
            return object.map(Some).map_err(|_| refusal(format!("line {number} is not one JSON object")));
        }
    }
    Ok(None)
}
