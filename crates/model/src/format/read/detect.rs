//! The format of a text, from its first line of data and the lines above that.
//!
//! It looks no further than it must, so that a slow pipe is answered at once, and what it decides
//! does not depend on how much has arrived.

use std::io;

use serde_json::Value as Json;

use super::grid::classify::{Line, without_markup};
use super::grid::literal;
use super::grid::look::is_cell;
use super::grid::row::{Row, Split};
use super::input::refusal;
use super::input::rows::{SEPARATORS, commonest_separator, split};
use super::input::unpack::Head;
use super::options::{InputFormat, Options};
use super::record::content::Content;
use super::record::iss;
use super::record::names::{Role, role_of};
use super::table;

/// A list must show within so many bytes whether it is JSON.
const MOST_BYTES: usize = 1 << 16;
/// At most this many lines of prose may stand above a table. Comments do not count.
const MOST_LINES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Text {
        is_saved_game: bool,
    },
    /// A table whose fields are parted by this byte.
    Table(u8),
    Json,
    Dimacs,
    OpenSudoku,
}

const TEXT: Layout = Layout::Text { is_saved_game: false };

pub(super) fn detect(head: &mut Head, source: &str, options: &Options) -> io::Result<Layout> {
    let is_table =
        options.format == Some(InputFormat::Csv) || options.column.is_some() || options.corner.is_some();
    match options.format {
        None if source
            .to_ascii_lowercase()
            .trim_end_matches(".gz")
            .trim_end_matches(".zst")
            .ends_with(".sdx") =>
        {
            return Ok(Layout::Text { is_saved_game: true });
        }
        None | Some(InputFormat::Csv) => {}
        Some(InputFormat::Text | InputFormat::Iss) => return Ok(TEXT),
        Some(InputFormat::Sdx) => return Ok(Layout::Text { is_saved_game: true }),
        Some(InputFormat::Tsv) => return Ok(Layout::Table(b'\t')),
        Some(InputFormat::Json) => return Ok(Layout::Json),
        Some(InputFormat::Dimacs) => return Ok(Layout::Dimacs),
        Some(InputFormat::OpenSudoku) => return Ok(Layout::OpenSudoku),
        Some(InputFormat::Workbook) => return Err(refusal("it is not a workbook")),
    }
    let (mut next, mut above, mut has_text) = (0, Vec::<String>::new(), false);
    while above.len() < MOST_LINES
        && let (start, Some(line)) = (next, head.line(&mut next)?)
    {
        if !has_text && 8 * line.bytes().filter(|&byte| byte < 9).count() > line.len() + 8 {
            return Err(refusal(
                "it is not text, a workbook, gzip or zstd; UTF-16 without a byte order mark needs --charset",
            ));
        }
        let trimmed = line.trim();
        let is_comment = trimmed.is_empty()
            || trimmed == "#"
            || ["//", "```", "# ", "##", "/*"].iter().any(|mark| trimmed.starts_with(mark));
        let is_all_comments = above.iter().all(|line| line.starts_with('#'));
        has_text |= !trimmed.is_empty();
        if is_comment {
            continue;
        } else if !is_table && above.is_empty() && iss::is_one(trimmed) && !trimmed.contains([',', ';', '\t'])
        {
            return Ok(TEXT);
        } else if is_all_comments
            && options.format.is_none()
            && let Some(layout) = by_syntax(head, start, trimmed)?
        {
            return Ok(layout);
        } else if options.format.is_none()
            && is_dimacs(trimmed)
            && above.iter().all(|line| line.starts_with(['c', '#']))
        {
            return Ok(Layout::Dimacs);
        } else if let [b's', b'e', b'p', b'=', separator] = *line.trim_matches('"').as_bytes() {
            return Ok(Layout::Table(separator));
        } else if let Some(separator) = above.last().and_then(|header| under_a_header(header, &line)) {
            return Ok(Layout::Table(separator));
        } else if let Some(&separator) =
            SEPARATORS[1..].iter().find(|&&separator| is_row_of_cells(&line, separator))
        {
            // The rows of a literal may have no brackets of their own.
            let is_in_literal = above
                .last()
                .is_some_and(|line| line.trim_end().ends_with(['[', '{', '(', '|']) || literal::opens(line));
            return Ok(if is_in_literal { TEXT } else { Layout::Table(separator) });
        } else if header_separator(&line).is_none()
            && matches!(Line::classify(&without_markup(&line)), Line::Row(_) | Line::Whole(_))
        {
            let by_request = is_table.then(|| commonest_separator(&line).unwrap_or(b' '));
            return Ok(by_header(&above, Some(&line)).or(by_request).map_or(TEXT, Layout::Table));
        }
        above.push(line);
    }
    Ok(by_header(&above, None)
        .or_else(|| header_separator(above.last()?))
        .or(is_table.then_some(b','))
        .map_or(TEXT, Layout::Table))
}

/// Whether a line is the header of a formula, or has its first clause in the numbering from 111.
fn is_dimacs(line: &str) -> bool {
    let is_literal =
        |word: &str| word.parse::<i32>().is_ok_and(|literal| (111..=999).contains(&literal.unsigned_abs()));
    let mut words = line.split_whitespace();
    line.starts_with("p cnf")
        || words.next().is_some_and(is_literal)
            && words.next_back() == Some("0")
            && words.all(|word| word == "0" || is_literal(word))
}

/// The separator of a line that names the columns of a table of puzzles.
fn header_separator(line: &str) -> Option<u8> {
    // R quotes each name, and puts spaces between them.
    let is_from_r = line.starts_with('"') && line.ends_with('"') && line.contains("\" \"");
    let separator = commonest_separator(line).or(is_from_r.then_some(b' '))?;
    let names = split(line, separator);
    let is_plain = !line.starts_with(['#', '|']) && !line.contains(['[', '{', '=']);
    (is_plain && (table::is_header(&names) || separator == b' ' && names.len() >= 4)).then_some(separator)
}

fn under_a_header(header: &str, line: &str) -> Option<u8> {
    header_separator(header).filter(|&separator| line.contains([char::from(separator), '"']))
}

/// JSON and XML show in their first characters.
fn by_syntax(head: &mut Head, start: usize, line: &str) -> io::Result<Option<Layout>> {
    if ["<?xml", "<opensudoku", "<!--", "<!DOCTYPE"].iter().any(|opening| line.starts_with(opening)) {
        return Ok(Some(Layout::OpenSudoku));
    } else if !line.starts_with(['[', '{']) {
        return Ok(None);
    }
    // An object starts with a key, and C's arrays, which also have braces, do not.
    let (mut text, mut next) = (String::new(), start);
    while text.len() < 3
        && let Some(line) = head.line(&mut next)?
    {
        text.extend(
            line.split("//").next().unwrap_or_default().chars().filter(|c| !c.is_whitespace()).take(80),
        );
        if text == "{}" || text == "[]" {
            return Ok(Some(Layout::Json));
        }
    }
    if let Some(rest) = text.strip_prefix('[').unwrap_or(&text).strip_prefix('{') {
        let has_key = rest.contains(':')
            && Row::split(rest, Split::Words)
                .cells
                .first()
                .is_some_and(|key| !is_cell(key) || key.len() == 1);
        return Ok((has_key || rest.starts_with(['"', '}']) && !rest.contains(',')).then_some(Layout::Json));
    }
    // A bracket also starts a heading, an id, and rows as Python prints them. Those are text.
    loop {
        let visible = head.bytes[start..head.bytes.len().min(start + MOST_BYTES)].to_vec();
        let is_json = match serde_json::Deserializer::from_slice(&visible).into_iter::<Json>().next() {
            Some(Ok(Json::Array(items))) => {
                let is_short = |item: &Json| {
                    item.as_str().map_or(item.is_number() || item.is_null(), |text| text.len() < 4)
                };
                items.is_empty() || items.len() == 16 || items.len() > 25 || !items.iter().all(is_short)
            }
            Some(Err(error)) if error.is_eof() && visible.len() < MOST_BYTES && head.grow()? => continue,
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

/// The separator of a line that names the columns of `data`.
fn by_header(above: &[String], data: Option<&str>) -> Option<u8> {
    above.iter().rev().filter(|line| !line.starts_with(['#', '|'])).find_map(|header| {
        let separator = commonest_separator(header)?;
        let (names, fields) = (split(header, separator), split(data.unwrap_or_default(), separator));
        let is_known = names.iter().any(|name| matches!(role_of(name), Role::Puzzle | Role::Spec));
        let has_grid = fields.len() > 1 && fields.iter().any(|field| Content::Text(field).is_grid());
        let fits = fields.len() == names.len() && header.contains(char::is_alphabetic);
        // A quoted field may hold a drawing, of which this is the first line.
        let is_open = data.is_none_or(|data| data.matches('"').count() % 2 == 1);
        (is_known && (has_grid || fits || is_open) || has_grid && fits).then_some(separator)
    })
}
