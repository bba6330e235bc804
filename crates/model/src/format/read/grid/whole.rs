//! A line with a whole grid on it, and perhaps an id before and a solution or remarks after.

use super::look::{self, LONGEST_ROW, is_digit_or_blank};
use super::row::{Row, Split};
use super::{address, canvas, number};

pub(in super::super) struct Whole {
    pub id: String,
    /// The words that were meant as grids; at least one.
    pub grids: Vec<String>,
    /// All else that the line says, the id included.
    pub remark: String,
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;:|\"'=#()[]<>`".contains(character)
}

impl Whole {
    pub fn find(line: &str) -> Option<Whole> {
        let grids = Some(links(line))
            .filter(|grids| !grids.is_empty())
            .or_else(|| samurai(line).or_else(|| in_spaces(line)).map(|grid| vec![grid]))
            .or_else(|| words(line))
            .or_else(|| spread_out(line).map(|grid| vec![grid]))?;
        let before = &line[..grids[0].as_ptr().addr() - line.as_ptr().addr()];
        let id = before
            .trim_end_matches(|c: char| c.is_whitespace() || ",;:|\"'=([<`".contains(c))
            .trim_start_matches([' ', '|', '"']);
        let (mut remark, mut end) = (String::new(), 0);
        for grid in &grids {
            let start = grid.as_ptr().addr() - line.as_ptr().addr();
            remark.extend([&line[end..start], " "]);
            end = start + grid.len();
        }
        remark += &line[end..];
        Some(Whole { id: id.to_owned(), grids: grids.into_iter().map(String::from).collect(), remark })
    }

    pub fn with_remark(mut self, remark: &str) -> Whole {
        self.remark += remark;
        self
    }
}

/// The links on a line that hold a puzzle, and the grids beside them, which may be their solutions.
fn links(line: &str) -> Vec<&str> {
    if !address::may_have_a_link(line) {
        return Vec::new();
    }
    let words = line.split(|c: char| c.is_whitespace() || "\"<>()[]".contains(c)).flat_map(split_at_commas);
    let found: Vec<&str> =
        words.filter(|word| address::has_puzzle(word) || look::is_long_grid(word)).collect();
    if found.iter().any(|word| address::has_puzzle(word)) { found } else { Vec::new() }
}

/// A link keeps its commas, which may list cells, up to the next link or grid.
fn split_at_commas(word: &str) -> Vec<&str> {
    let (mut parts, mut start, mut end) = (Vec::new(), 0, 0);
    for part in word.split(',') {
        let is_apart = address::is_link(part) || look::is_long_grid(part) && !part.contains(['&', '=', '/']);
        let continues_a_link = address::is_link(&word[start..]) && !is_apart;
        if end > 0 && !continues_a_link {
            parts.push(&word[start..end - 1]);
            start = end;
        }
        end += part.len() + 1;
    }
    parts.push(&word[start..]);
    parts
}

/// A field with the 21 rows of a samurai, in which the holes are spaces.
fn samurai(line: &str) -> Option<&str> {
    line.split(['\t', ',', ';', '"']).map(str::trim).find(|text| canvas::is_samurai_line(text))
}

/// A field in which spaces are blanks, or were until an editor trimmed it.
fn in_spaces(line: &str) -> Option<&str> {
    let is_trimmed = |text: &&str| {
        let words = Row::split(text, Split::Words);
        (50..100).contains(&text.len())
            && look::is_digits_and_spaces(text)
            && !words.is_pencil_marks()
            && !words.is_in_columns(text)
    };
    line.split(['\t', ',', ';', '"']).find(|text| look::has_spaces_as_blanks(text) || is_trimmed(text))
}

fn words(line: &str) -> Option<Vec<&str>> {
    let all = || {
        line.split(is_separator)
            .filter(|word| !word.is_empty() && !address::is_link(word) && !word.starts_with("//"))
    };
    let mut grids: Vec<&str> =
        all().filter(|word| look::is_long_grid(word) || number::is_scientific(word)).collect();
    // In some locales the comma is part of the number.
    if let Some(rounded) =
        line.split([';', '\t']).map(str::trim).next().filter(|first| number::is_scientific(first))
    {
        return Some(vec![rounded]);
    }
    let cells: usize = all().filter(|word| word.chars().all(is_digit_or_blank)).map(str::len).sum();
    if grids.is_empty() && all().count() > 1 && cells < 48 {
        grids = all().filter(|word| look::is_small_grid(word)).collect();
    } else if matches!(grids[..], [only] if only.len() < 81 && cells == 81) {
        return Some(vec![line]);
    }
    (!grids.is_empty()).then_some(grids)
}

/// A grid whose cells or rows stand apart.
fn spread_out(line: &str) -> Option<&str> {
    let row = Row::split(line, Split::Words);
    let is_symbols = |word: &str| word.chars().all(|c| c.is_alphanumeric() || is_digit_or_blank(c));
    let runs = row.cells.chunk_by(|a, b| a.len() == b.len() && is_symbols(a) && is_symbols(b));
    let run = runs.max_by_key(|run| run.len() * run[0].len())?;
    let plain = |words: &[&str]| words.concat().chars().filter(|&c| is_digit_or_blank(c)).count();
    let (cells, is_whole_line) = (run.len() * run[0].len(), run.len() == row.cells.len());
    let is_numbers = row.cells.len() > LONGEST_ROW
        && row.cells.iter().filter(|word| plain(&[word]) == word.len()).count() > LONGEST_ROW;
    let is_square = cells > LONGEST_ROW && cells.isqrt().pow(2) == cells;
    if row.is_pencil_marks() || run[0].contains('e') && run[0].parse::<f64>().is_ok() {
        None
    } else if is_square
        && (is_whole_line || cells >= 81 && row.cells.len() <= run.len() + 8)
        && (4 * plain(run) >= cells || run[0].len() == 1)
    {
        let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
        Some(&line[offset(run[0])..offset(run[run.len() - 1]) + run[0].len()])
    } else {
        is_numbers.then_some(line)
    }
}
