//! The format of a text, from its first line of data and the lines above that.
//!
//! It looks no further than it must, so that a slow pipe is answered at once, and what it decides
//! does not depend on how much has arrived.

use std::io;

use serde_json::Value as Json;

use super::lines::decode;
use super::options::{InputFormat, Options};
use super::table::{is_cell, split};
use super::text::Line;
use super::unpack::Head;
use super::{field, names, refusal};

const MOST_BYTES: usize = 1 << 16;
const MOST_LINES: usize = 64;
const SEPARATORS: [u8; 4] = *b"|,;\t";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Text {
        is_saved_game: bool,
    },
    /// With its separator.
    Table(u8),
    Json,
    OpenSudoku,
}

const TEXT: Layout = Layout::Text { is_saved_game: false };

pub(super) fn detect(head: &mut Head, source: &str, options: &Options) -> io::Result<Layout> {
    let is_table =
        options.format == Some(InputFormat::Csv) || options.column.is_some() || options.corner.is_some();
    match options.format {
        None if source.to_ascii_lowercase().ends_with(".sdx") => {
            return Ok(Layout::Text { is_saved_game: true });
        }
        None | Some(InputFormat::Csv) => {}
        Some(InputFormat::Text) => return Ok(TEXT),
        Some(InputFormat::Sdx) => return Ok(Layout::Text { is_saved_game: true }),
        Some(InputFormat::Tsv) => return Ok(Layout::Table(b'\t')),
        Some(InputFormat::Json) => return Ok(Layout::Json),
        Some(InputFormat::OpenSudoku) => return Ok(Layout::OpenSudoku),
        Some(InputFormat::Workbook) => return Err(refusal("it is not a workbook")),
    }
    let (mut start, mut above) = (0, Vec::new());
    while above.len() < MOST_LINES
        && let Some(end) = line_end(head, start)?
    {
        let bytes = &head.bytes[start..end];
        if above.is_empty() && 8 * bytes.iter().filter(|&&byte| byte < 9).count() > bytes.len() + 8 {
            return Err(refusal("it is not text, a workbook, gzip or zstd"));
        }
        let line = decode(bytes).into_owned();
        let is_remark = line.trim().is_empty() || ["//", "```"].iter().any(|mark| line.starts_with(mark));
        if above.is_empty()
            && options.format.is_none()
            && let Some(layout) = by_syntax(head, start, &line)?
        {
            return Ok(layout);
        } else if let [b's', b'e', b'p', b'=', separator] = *line.trim_matches('"').as_bytes() {
            return Ok(Layout::Table(separator));
        } else if let Some(separator) =
            SEPARATORS[1..].iter().find(|&&separator| is_row_of_cells(&line, separator))
        {
            return Ok(Layout::Table(*separator));
        } else if matches!(Line::classify(&line), Line::Row(_) | Line::Whole(_)) {
            let by_request = is_table.then(|| commonest_separator(&line).unwrap_or(b' '));
            return Ok(by_header(&above, Some(&line)).or(by_request).map_or(TEXT, Layout::Table));
        }
        above.extend((!is_remark).then_some(line));
        start = end + 1;
    }
    Ok(by_header(&above, None).or(is_table.then_some(b',')).map_or(TEXT, Layout::Table))
}

/// The end of the line that begins at `start`, or of as much of it as may be looked at.
fn line_end(head: &mut Head, start: usize) -> io::Result<Option<usize>> {
    let mut searched = start;
    loop {
        let visible = head.bytes.len().min(MOST_BYTES);
        if let Some(end) = memchr::memchr2(b'\n', b'\r', &head.bytes[searched.min(visible)..visible]) {
            return Ok(Some(searched + end));
        } else if head.is_all || visible == MOST_BYTES {
            return Ok((start < visible).then_some(visible));
        }
        searched = searched.max(visible);
        head.grow()?;
    }
}

/// JSON and XML show in their first characters.
fn by_syntax(head: &mut Head, start: usize, line: &str) -> io::Result<Option<Layout>> {
    let line = line.trim_start();
    if ["<?xml", "<opensudoku", "<!--"].iter().any(|opening| line.starts_with(opening)) {
        return Ok(Some(Layout::OpenSudoku));
    } else if let Some(rest) = line.strip_prefix('{') {
        return Ok(matches!(rest.trim_start().chars().next(), None | Some('"' | '}')).then_some(Layout::Json));
    } else if !line.starts_with('[') {
        return Ok(None);
    } else if line[1..].trim_start().starts_with('{') {
        return Ok(Some(Layout::Json));
    }
    // A bracket also starts a heading, an id, and rows as Python prints them. Those are text.
    loop {
        let visible = &head.bytes[start..head.bytes.len().min(MOST_BYTES)];
        let is_json = match serde_json::Deserializer::from_slice(visible).into_iter::<Json>().next() {
            Some(Ok(Json::Array(items))) => {
                let is_short = |item: &Json| {
                    item.as_str().map_or(item.is_number() || item.is_null(), |text| text.len() < 4)
                };
                items.is_empty() || items.len() == 16 || items.len() > 25 || !items.iter().all(is_short)
            }
            Some(Err(error)) if error.is_eof() && !head.is_all && head.bytes.len() < MOST_BYTES => {
                head.grow()?;
                continue;
            }
            Some(Err(error)) => {
                let lines: Vec<&[u8]> = visible.split(|&byte| byte == b'\n').take(error.line()).collect();
                let (faulty, earlier) =
                    lines.split_last().map_or((&[][..], &[][..]), |(faulty, earlier)| (*faulty, earlier));
                let sound = [&earlier.concat(), &faulty[..error.column().min(faulty.len())]].concat();
                error.is_eof()
                    || ["trailing comma", "recursion limit"]
                        .iter()
                        .any(|cause| error.to_string().starts_with(cause))
                    || sound.iter().any(|byte| b"{\"/".contains(byte))
                    || earlier.iter().filter(|line| line.trim_ascii() == b"[").count() > 1
            }
            _ => false,
        };
        return Ok(is_json.then_some(Layout::Json));
    }
}

/// A row of a block of cells, in which one field may be something else.
fn is_row_of_cells(line: &str, separator: u8) -> bool {
    let fields = split(line, separator);
    let others = fields.iter().filter(|field| !is_cell(field));
    let is_harmless = |field: &&String| field.len() < 16 && !field.contains(['[', '(', '{', '|', ' ']);
    let has_values = fields.iter().any(|field| !field.is_empty() && is_cell(field));
    fields.len() >= 4
        && has_values
        && others.clone().count() <= fields.len() / 8
        && others.clone().all(|field| is_harmless(&field))
}

pub(super) fn commonest_separator(line: &str) -> Option<u8> {
    let counted = SEPARATORS.map(|separator| (split(line, separator).len(), separator));
    counted
        .into_iter()
        .max_by_key(|&(fields, _)| fields)
        .filter(|&(fields, _)| fields > 1)
        .map(|(_, separator)| separator)
}

/// The separator of a line that names the columns of `data`.
fn by_header(above: &[String], data: Option<&str>) -> Option<u8> {
    above.iter().rev().filter(|line| !line.starts_with(['#', '|'])).find_map(|header| {
        let separator = commonest_separator(header)?;
        let (names, fields) = (split(header, separator), split(data.unwrap_or_default(), separator));
        let is_known = names.iter().any(|name| names::rank_as_puzzle(name).is_some());
        let has_grid = fields.len() > 1 && fields.iter().any(|field| field::is_grid(field));
        let fits = fields.len() == names.len() && header.contains(char::is_alphabetic);
        // A quoted field may hold a drawing, of which this is the first line.
        let is_open = data.is_none_or(|data| data.matches('"').count() % 2 == 1);
        (is_known && (has_grid || fits || is_open) || has_grid && fits).then_some(separator)
    })
}
