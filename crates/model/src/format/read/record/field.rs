//! The one puzzle in a field, in any spelling: a line, a drawing, an array, a link or a spec.

use itertools::Itertools;
use serde_json::Value as Json;

use super::content::Content;
use super::terms::Terms;
use super::{claim, iss, link, spec};
use crate::format::read::entry::Entry;
use crate::format::read::fault::Fault;
use crate::format::read::grid::scan::{Piece, Scanner};
use crate::format::read::grid::{array, foreign, line, number};
use crate::format::read::input::json;
use crate::format::read::options::Options;
use crate::puzzle::Symbols;

pub(in super::super) fn read(at: u64, content: Content, options: &Options) -> Entry {
    let fault = match content {
        Content::Text(text) => return read_text(at, text, options),
        Content::Json(Json::Array(items)) if !content.is_grid() && holds_prose(content, options) => {
            return read_page(at, &messages(items), options);
        }
        Content::Json(Json::Array(items)) => return Entry::new(at, array::read(items, options)),
        Content::Json(json @ Json::Object(object)) => match spec::read(at, object, options) {
            Some(entry) => match object.get("solution") {
                Some(solution) => return claim::attached(entry, solution.into(), options),
                None => return entry,
            },
            None => Fault::NotAGrid((*json.to_string()).into()),
        },
        Content::Json(json) if json.as_f64() > Some(1e15) => Fault::Other(
            "the grid is written as a number, which loses its digits; put it in quotation marks".to_owned(),
        ),
        Content::Json(json) => Fault::NotAGrid((*json.to_string()).into()),
    };
    Entry::new(at, Err(fault))
}

/// A word that was meant as a grid, or a link.
pub(in super::super) fn read_word(at: u64, word: &str, options: &Options) -> Entry {
    match foreign::recognise(word.trim()) {
        Some(fault) => Entry::new(at, Err(fault)),
        None => {
            link::read(at, word.trim(), options).unwrap_or_else(|| Entry::new(at, line::read(word, options)))
        }
    }
}

fn read_text(at: u64, text: &str, options: &Options) -> Entry {
    if options.allow_plain_classic()
        && let Some(puzzle) = line::plain_classic(text.as_bytes())
    {
        let reading = if number::is_padded_float(text) {
            Err(Fault::Rounded(text.into()))
        } else {
            Ok((puzzle, Symbols::STANDARD))
        };
        return Entry::new(at, reading);
    } else if text.starts_with('{') && text.contains(':') {
        return match json::parse(text) {
            Ok(json) => read(at, Content::Json(&json), options),
            Err((_, cause)) => Entry::new(at, Err(Fault::Syntax(cause))),
        };
    } else if text.trim().contains(['\n', '\r']) && !iss::is_one(text) {
        return read_page(at, text, options);
    }
    let entry = read_word(at, text, options);
    match entry.puzzle {
        Ok(_) | Err(Fault::Foreign(..)) => entry,
        Err(_) if iss::is_one(text) => entry,
        Err(_) if text.contains(['[', '(', '{']) || holds_prose(Content::Text(text), options) => {
            let page = read_page(at, text, options);
            if matches!(page.puzzle, Err(Fault::NotAGrid(_))) && Content::Text(text).is_grid() {
                entry
            } else {
                page
            }
        }
        Err(Fault::Fragment(_)) => Entry::new(at, Err(Fault::NotAGrid(text.into()))),
        Err(_) => entry,
    }
}

/// The text of a chat's messages, without the model's own.
fn messages(items: &[Json]) -> String {
    let asked = items.iter().filter(|message| message["role"] != "assistant");
    asked.filter_map(|message| message["content"].as_str()).join("\n")
}

/// Whether an open grid stands within sentences.
pub(super) fn holds_prose(content: Content, options: &Options) -> bool {
    let text = match content {
        Content::Json(Json::Array(items)) => messages(items).into(),
        Content::Json(_) => return false,
        Content::Text(_) => content.text(),
    };
    if text.len() < 20 || !text.contains(char::is_alphabetic) {
        return false;
    }
    let page = Page::of(0, &text, options);
    page.has_prose() && page.grids.iter().any(Entry::is_open)
}

/// Prose may add rules in any words, so a grid is taken out of it only on request.
fn read_page(at: u64, text: &str, options: &Options) -> Entry {
    let mut page = Page::of(at, text, options);
    if page.has_prose() {
        // Examples of rows, and a solved example, are not the puzzle.
        page.grids.retain(|grid| !matches!(grid.puzzle, Err(Fault::Fragment(_))));
        if page.grids.iter().any(Entry::is_open) {
            page.grids.retain(|grid| !grid.is_full());
        }
    }
    let fault = match page.grids.len() {
        0 => Fault::NotAGrid(text.into()),
        _ if page.has_prose() && options.column.is_none() => Fault::WithinProse,
        1 => {
            let (mut terms, mut entry) = (Terms::default(), page.grids.remove(0));
            terms.add_text(&page.words, false, || "the text around the grid".to_owned(), options);
            (entry.line, entry.details.id) = (at, None);
            return terms.applied_to(entry, options);
        }
        _ if page.grids.iter().any(|grid| matches!(grid.puzzle, Err(Fault::Map))) => Fault::Map,
        _ if page.grids.iter().all(|grid| grid.puzzle.is_err()) => Fault::NotAGrid(text.into()),
        several => Fault::Other(format!("the field holds {several} grids, and only one can be its puzzle")),
    };
    Entry::new(at, Err(fault))
}

/// The grids of a field, and all its other words.
struct Page {
    grids: Vec<Entry>,
    words: String,
    /// The number of words that are neither comments nor code.
    prose: usize,
}

impl Page {
    fn of(at: u64, text: &str, options: &Options) -> Page {
        let mut page = Page { grids: Vec::new(), words: String::new(), prose: 0 };
        for piece in Scanner::pieces_of(text, options) {
            let (words, is_prose) = match piece {
                Piece::Gap => continue,
                Piece::Prose(_, words) => (words, true),
                // Code has a name or two around its array, and a sentence has more.
                Piece::Comment(_, words) | Piece::Remark(_, words) => {
                    let is_sentence = words
                        .split(' ')
                        .filter(|word| word.chars().all(char::is_alphabetic) && word.len() > 1)
                        .count()
                        > 3;
                    (words, is_sentence)
                }
                Piece::Whole(_, whole) => {
                    page.grids.extend(whole.grids.iter().map(|grid| read_word(at, grid, options)));
                    (whole.remark, true)
                }
                Piece::Grid(_, entry) => {
                    let title = entry.details.id.as_deref().unwrap_or_default().to_owned();
                    page.grids.push(entry);
                    (title, true)
                }
            };
            page.prose +=
                words.split(' ').filter(|word| is_prose && word.contains(char::is_alphabetic)).count();
            page.words.extend([&*words, "\n"]);
        }
        page
    }

    fn has_prose(&self) -> bool {
        self.prose > 0
    }
}
