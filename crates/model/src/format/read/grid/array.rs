//! A grid as an array: of rows, or of all its cells.

use itertools::Itertools;
use serde_json::Value as Json;

use super::row::{Row, Split};
use super::spelling::{assemble, shape_for};
use super::token::{Token, tidy, tokens_of};
use super::{canvas, line, look};
use crate::format::read::entry::Reading;
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;
use crate::puzzle::Value;

/// The fields in which an object that is one cell has its value.
const VALUE: [&str; 5] = ["value", "val", "digit", "number", "v"];
/// The fields that say whether that value is a given, and those that say whether it is not.
const GIVEN: [&str; 8] = ["given", "isgiven", "fixed", "isfixed", "locked", "readonly", "initial", "clue"];
const ENTERED: [&str; 2] = ["editable", "iseditable"];

fn is_cell(json: &Json) -> bool {
    match json {
        Json::Null | Json::Number(_) => true,
        Json::String(text) => {
            text.chars().count() <= 3 || Token::of_word(text, Value::MAX) == Some(Token::Blank)
        }
        Json::Object(fields) => VALUE
            .iter()
            .any(|&name| fields.get(name).is_some_and(|value| !value.is_object() && is_cell(value))),
        _ => false,
    }
}

fn is_flat(items: &[Json]) -> bool {
    2 * items.iter().filter(|item| is_cell(item)).count() > items.len()
}

fn is_row(json: &Json) -> bool {
    match json {
        Json::Array(cells) => (4..=Value::MAX + 1).contains(&cells.len()) && is_flat(cells),
        Json::String(row) => {
            (4..=2 * Value::MAX).contains(&row.len())
                && !look::is_grid(row)
                && 2 * row.chars().filter(|&c| look::is_digit_or_blank(c) || c == ' ').count() >= row.len()
        }
        _ => false,
    }
}

/// Whether an array was meant as one grid, though it may be a damaged one.
pub(in super::super) fn is_grid(items: &[Json]) -> bool {
    if !(4..=4096).contains(&items.len()) {
        false
    } else if is_flat(items) {
        items.len() >= 16
    } else {
        2 * items.iter().filter(|item| is_row(item)).count() > items.len() && !is_list_of_small_grids(items)
    }
}

/// Lists of 16 small numbers are 4x4 grids, and not the rows of a 16x16 one.
fn is_list_of_small_grids(items: &[Json]) -> bool {
    let is_small = |cell: &Json| {
        word(cell).is_ok_and(|word| {
            word.parse().map_or(!word.contains(char::is_uppercase), |number: f64| number <= 4.0)
        })
    };
    let is_empty_large_grid = items.len() == 16 && items.iter().all_equal();
    !is_empty_large_grid
        && items
            .iter()
            .all(|item| item.as_array().is_some_and(|cells| cells.len() == 16 && cells.iter().all(is_small)))
}

pub(in super::super) fn read(items: &[Json], options: &Options) -> Reading {
    let (words, size) = words(items)?;
    if let Some(shape) = options.large_shape().map_err(Fault::Other)? {
        return canvas::read(&[&on_one_line(&words)], &shape).map_err(|(_, fault)| fault);
    } else if words.len() >= 369
        && let Some(samurai) = canvas::samurai(&[&on_one_line(&words)], options)
    {
        return Ok(samurai);
    }
    let tokens = tokens(&words, size, options)?;
    // Networks are often fed each value plus one, so that 0 can pad and 1 is the blank.
    let ones = tokens.iter().filter(|token| matches!(token.symbol(), Some('1'))).count();
    let is_full = tokens.iter().all(|token| !token.is_blank_or_zero());
    if is_full && ones > 2 * size && ones < tokens.len() && options.symbols.is_none() {
        return Err(Fault::ShiftedValues(ones));
    }
    if options.symbols.is_none() && is_binary_plane(&tokens, size) {
        return Err(Fault::BinaryPlane);
    }
    assemble(&tokens, shape_for(size, None, options)?, options)
}

/// Whether the cells are only 0 and 1, as in a mask or in one slice of a one-hot tensor.
fn is_binary_plane(tokens: &[Token], size: usize) -> bool {
    if !tokens.iter().all(|token| matches!(token.symbol(), Some('0' | '1'))) {
        return false;
    }
    let ones: Vec<usize> = tokens.iter().positions(|token| token.symbol() == Some('1')).collect();
    let is_one_hot = ones.len() >= 2 && ones.iter().map(|place| place / size).all_unique();
    is_one_hot || ones.len() > size
}

fn on_one_line(words: &[String]) -> String {
    words.iter().map(|word| if Token::of_word(word, 9) == Some(Token::Blank) { "." } else { word }).collect()
}

pub(in super::super) fn tokens(
    words: &[String],
    size: usize,
    options: &Options,
) -> Result<Vec<Token>, Fault> {
    if size * size != words.len() || size == 0 {
        return Err(line::wrong_count(words.len(), options));
    }
    tokens_of(words.iter().map(String::as_str), size)
}

/// The text of each cell, and the side of the grid.
pub(in super::super) fn words(items: &[Json]) -> Result<(Vec<String>, usize), Fault> {
    if is_flat(items) {
        return Ok((items.iter().map(word).try_collect()?, items.len().isqrt()));
    }
    let (size, mut words) = (items.len(), Vec::new());
    for (number, row) in (1..).zip(items) {
        let cells: Vec<String> = match row {
            Json::Array(cells) => cells.iter().map(word).try_collect()?,
            Json::String(text) if text.chars().count() == size => {
                text.chars().map(|cell| cell.to_string().trim().to_owned()).collect()
            }
            other => Row::split(&word(other)?, Split::Words).cells.into_iter().map(String::from).collect(),
        };
        if cells.len() != size {
            return Err(Fault::Other(format!(
                "there are {size} rows, and row {number} does not have {size} cells"
            )));
        }
        words.extend(cells);
    }
    Ok((words, size))
}

fn word(cell: &Json) -> Result<String, Fault> {
    let fields = match cell {
        Json::Null => return Ok(String::new()),
        Json::String(text) => return Ok(tidy(text).trim().to_owned()),
        Json::Object(fields) => fields,
        other => return Ok(other.to_string()),
    };
    let (mut value, mut is_given) = (None, true);
    for (name, content) in fields {
        let plain = name.replace(['_', '-'], "").to_lowercase();
        let is_set = !(content.is_null()
            || *content == false
            || *content == 0
            || content.as_array().is_some_and(Vec::is_empty));
        match &*plain {
            name if VALUE.contains(&name) && value.is_none() => value = Some(content),
            name if GIVEN.contains(&name) => is_given &= is_set,
            name if ENTERED.contains(&name) => is_given &= !is_set,
            "notes" => {}
            _ => {
                return Err(Fault::Other(format!(
                    "the cells have the field '{name}', whose meaning is not known"
                )));
            }
        }
    }
    value.filter(|value| is_given && !value.is_object()).map_or(Ok(String::new()), word)
}
