//! What one line of text is, as far as that shows without its neighbours.

use super::foreign;
use super::look::is_digit_or_blank;
use super::number::is_digits;
use super::row::{Row, Split, is_bar};
use super::token::{is_blank, tidy};
use super::whole::Whole;
use crate::format::read::fault::Fault;

pub(in super::super) enum Line {
    Empty,
    Comment,
    Border(String),
    /// A row of a drawing, or a whole 4x4 grid: the lines around it decide.
    Row(String),
    Prose,
    /// The line is meant as a whole grid.
    Whole(Whole),
    /// A puzzle in a format that is only recognised.
    Foreign(Fault),
}

/// The line without what terminals and forums put around text.
pub(in super::super) fn without_markup(text: &str) -> std::borrow::Cow<'_, str> {
    let mut text = tidy(text);
    if text.contains('\x1b') {
        text = without_colours(&text).into();
    }
    for tag in ["[code]", "[/code]", "[CODE]", "[/CODE]", "<pre>", "</pre>"] {
        if text.contains(tag) {
            text = text.replace(tag, "").into();
        }
    }
    if let Some(quoted) = text.strip_prefix("> ") {
        text = quoted.to_owned().into();
    }
    text
}

impl Line {
    /// Takes a line that is [`without_markup`].
    pub fn classify(text: &str) -> Line {
        let trimmed = text.trim();
        let is_numbered = trimmed
            .strip_prefix('#')
            .is_some_and(|rest| rest.split([' ', '\t', ':', ',']).next().is_some_and(is_digits));
        if trimmed.is_empty() {
            return Line::Empty;
        } else if ["#", "//", "%", "```"].iter().any(|mark| trimmed.starts_with(mark)) {
            let whole = if is_numbered { Whole::find(text) } else { None };
            return whole.map_or(Line::Comment, Line::Whole);
        } else if trimmed.starts_with("id: ") {
            return Line::Prose;
        } else if let Some(fault) = foreign::recognise(trimmed) {
            return Line::Foreign(fault);
        }
        let whole_line = text;
        let text = without_comment(text);
        if is_border(text) {
            Line::Border(text.to_owned())
        } else if let Some(whole) = Whole::find(text) {
            Line::Whole(whole.with_remark(&whole_line[text.len()..]))
        } else if let Some(row) = as_row(text) {
            Line::Row(row.to_owned())
        } else {
            Line::Prose
        }
    }
}

fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        match piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => text + rest,
            None => text + "\x1b[" + piece,
        }
    })
}

/// A `#` starts a comment after a space, unless the grid is still to come.
fn without_comment(text: &str) -> &str {
    let starts_word = |&at: &usize| text[..at].ends_with(char::is_whitespace);
    let Some(at) = text.match_indices('#').map(|(at, _)| at).find(starts_word) else { return text };
    let has_cells = as_row(&text[..at]).is_some() || Whole::find(&text[..at]).is_some();
    if has_cells { text[..at].strip_suffix(' ').unwrap_or(&text[..at]) } else { text }
}

fn is_border(text: &str) -> bool {
    let is_rule = |c| matches!(c, '-' | '=' | '~' | '─' | '━' | '═');
    let is_joint = |c| matches!(c, '+' | '*' | '.' | ':' | '\'' | '\u{2500}'..='\u{257F}');
    let fits = |c: char| is_rule(c) || is_joint(c) || is_bar(c) || c.is_whitespace();
    let is_only = |wanted| text.trim().chars().all(|c| c == wanted);
    let length = text.trim().len();
    let is_brackets = text.chars().all(|c| "[](){},;".contains(c) || c.is_whitespace());
    let is_ornament = (is_only('*') || is_only('_')) && length > 9 && length.isqrt().pow(2) != length;
    let is_crosses = text.split_whitespace().all(|word| word == "+") && text.matches('+').count() > 2;
    text.contains(is_rule) && text.chars().all(fits) && !(is_only('-') && length == 81)
        || is_ornament
        || is_crosses
        || is_brackets
}

/// The part of the line that is a row, without a remark after it.
fn as_row(text: &str) -> Option<&str> {
    let is_spaced = |before: &str| before.split_whitespace().all(|word| word.len() == 1);
    let starts_remark = |&at: &usize| {
        let word = text[at..].split_whitespace().next().unwrap_or_default();
        let is_rating = word.len() >= 3
            && word.contains('.')
            && word.parse::<f64>().is_ok()
            && !word.starts_with('.')
            && !word.ends_with('.');
        let is_phrase = word.contains(['=', '<', ':'])
            || word.chars().filter(|c| c.is_alphabetic() && *c != 'x').count() >= 2;
        (is_phrase && !text[..at].contains(char::is_alphabetic) || is_rating && is_spaced(&text[..at]))
            && text[..at].contains(is_digit_or_blank)
            && is_row(&text[..at])
    };
    let word_starts = text.match_indices(char::is_whitespace).map(|(at, space)| at + space.len());
    let word_starts = word_starts.filter(|&at| !text[at..].starts_with(char::is_whitespace)).take(64);
    let is_set_off = |&at: &usize| {
        text[..at].ends_with("  ") || text[..at].ends_with('\t') || text[..at].trim_end().ends_with(is_bar)
    };
    word_starts
        .filter(is_set_off)
        .find(starts_remark)
        .map(|at| &text[..at])
        .or(Some(text).filter(|text| is_row(text)))
}

/// A date, a rating, or one of the moves that Simple Sudoku lists below a grid, as in I3407.
fn is_number_apart(text: &str) -> bool {
    let lengths = |separators: &[char]| {
        text.split(separators).map(|part| if is_digits(part) { part.len() } else { 0 }).collect::<Vec<_>>()
    };
    let is_date = matches!(lengths(&['-', '/'])[..], [4, 2, 2] | [2, 2, 4])
        || lengths(&['.']) == [2, 2, 4] && text[6..].starts_with("20");
    // 11.2 could be the row of a 4x4 grid.
    let is_rating = |text: &str| {
        text.split_once('.').is_some_and(|(whole, tenths)| {
            is_digits(whole)
                && is_digits(tenths)
                && tenths.len() == 1
                && (whole.len() == 1 || whole == "10" || whole == "11" && tenths > "4")
        })
    };
    let is_move =
        text.strip_prefix(['I', 'E']).is_some_and(|rest| is_digits(rest) && (3..=5).contains(&rest.len()));
    is_date || is_move || text.split('/').all(is_rating)
}

/// Lenient, since a row that is taken for prose may be skipped, and prose that is taken for a row
/// is at worst reported.
fn is_row(text: &str) -> bool {
    let words = Row::split(text, Split::Words).cells;
    let characters = words.concat();
    let letters = || characters.chars().filter(|&c| c.is_alphabetic() && !matches!(c, 'x' | 'X'));
    let (length, plain) =
        (characters.chars().count(), characters.chars().filter(|&c| is_digit_or_blank(c)).count());
    let is_cell_word = |word: &&str| {
        word.chars().count() == 1
            || ["None", "null", "NA", "NaN", "nan"].contains(word)
            || word.trim_start_matches(['u', 'r', 'c', 'R', 'C']).parse::<f64>().is_ok()
    };
    if is_number_apart(text.trim()) || length == 0 && !text.contains(is_bar) {
        false
    } else if letters().next().is_none() {
        // A short number alone is a count or a title.
        (2 * plain >= length
            || words.len() >= 4
            || text.chars().filter(|&c| is_bar(c)).count() >= 2
            || length >= 9)
            && (text.len() >= 4 || characters.contains(is_blank))
    } else if words.len() >= 4 && words.iter().all(is_cell_word) {
        true
    } else {
        let is_one_case = !letters().any(char::is_lowercase) || !letters().any(char::is_uppercase);
        let is_in_groups = words.iter().all(|word| word.chars().count() == words[0].chars().count());
        let is_distinct = characters.char_indices().all(|(at, c)| !characters[..at].contains(c));
        let is_full_row = length <= 25
            && is_distinct
            && (length >= 9
                || letters().all(|c| c.to_digit(36).is_some_and(|number| number < 10 + length as u32)));
        let has_blank = characters.contains(|c| is_blank(c) || c == '0');
        let is_only_symbols = characters.chars().all(|c| c.is_alphanumeric() || is_blank(c));
        length >= 4
            && (is_one_case && is_in_groups && is_only_symbols && (has_blank || is_full_row)
                || 4 * plain >= 3 * length && length >= 8)
            || text.chars().filter(|&c| is_bar(c)).count() >= 2
                && words.iter().all(|word| word.chars().count() == 1)
    }
}
