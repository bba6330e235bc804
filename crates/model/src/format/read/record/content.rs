//! What a field holds, whether it is a table's or JSON's.

use std::borrow::Cow;

use serde_json::Value as Json;

use super::names::Name;
use super::vocabulary::NOTHING;
use crate::format::read::grid::token::Token;
use crate::format::read::grid::{address, array, line, look};
use crate::format::read::options::Options;
use crate::puzzle::Spec;

#[derive(Clone, Copy)]
pub(in super::super) struct Field<'a> {
    pub name: &'a Name,
    pub content: Content<'a>,
}

#[derive(Clone, Copy)]
pub(in super::super) enum Content<'a> {
    Text(&'a str),
    /// Anything but a string.
    Json(&'a Json),
}

impl<'a> From<&'a Json> for Content<'a> {
    fn from(json: &'a Json) -> Content<'a> {
        json.as_str().map_or(Content::Json(json), Content::Text)
    }
}

impl<'a> Content<'a> {
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Content::Text(text) => text.into(),
            Content::Json(Json::Null) => "".into(),
            Content::Json(json) => json.to_string().into(),
        }
    }

    /// The list or object that it is, or that its text spells.
    pub fn structure(self) -> Option<Cow<'a, Json>> {
        match self {
            Content::Json(json) => (json.is_array() || json.is_object()).then_some(Cow::Borrowed(json)),
            Content::Text(text) if text.trim_start().starts_with(['[', '{']) => {
                crate::format::read::input::json::parse(text).ok().map(Cow::Owned)
            }
            Content::Text(_) => None,
        }
    }

    /// Whether it is an object that holds a spec, perhaps with its solution, and nothing else.
    pub fn is_whole_puzzle(self) -> bool {
        let is_own = |key: &String| key == "solution" || Spec::FIELDS.contains(&key.as_str());
        matches!(self, Content::Json(Json::Object(object)) if object.contains_key("version") && object.keys().all(is_own))
    }

    /// Whether it is empty, or says "no".
    pub fn is_unset(self) -> bool {
        match self {
            Content::Text(text) if text.len() > 16 => text.trim().is_empty(),
            Content::Text(text) => {
                NOTHING.contains(&&*text.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase())
            }
            Content::Json(Json::Array(items)) => items.is_empty(),
            Content::Json(Json::Object(fields)) => fields.is_empty(),
            Content::Json(json) => json.is_null() || *json == false || json.as_f64() == Some(0.0),
        }
    }

    pub fn is_yes(self) -> bool {
        ["true", "yes", "y", "t", "x", "on", "1", "1.0"].contains(&&*self.text().trim().to_lowercase())
    }

    /// Whether it is a number that is too small to have been a grid.
    pub fn is_number(self) -> bool {
        let is_small = |number: f64| number.abs() < 1e15;
        match self {
            Content::Text(text) => text.len() < 16 && text.trim().parse::<f64>().is_ok_and(is_small),
            Content::Json(json) => json.as_f64().is_some_and(is_small) || json.is_boolean(),
        }
    }

    /// Whether it was meant as a puzzle or a solution, though it may be a damaged one.
    pub fn is_grid(self) -> bool {
        match self {
            Content::Text(text) => {
                line::plain_classic(text.as_bytes()).is_some()
                    || text.len() >= 5 && look::is_grid(text)
                    || address::has_puzzle(text.trim())
                    || text.starts_with('{') && text.contains("\"givens\"")
            }
            Content::Json(json) => json.as_array().is_some_and(|items| array::is_grid(items)),
        }
    }

    /// Whether the content is a grid, of a usual size or of one that `options` allow.
    pub fn is_grid_with(self, options: &Options) -> bool {
        self.is_grid()
            || options.is_latin()
                && matches!(self, Content::Text(text) if text.len() > 20 && line::read(text, options).is_ok())
    }

    /// Whether a grid has an empty cell.
    pub fn is_open(self) -> bool {
        match self {
            Content::Text(text) if address::has_puzzle(text.trim()) || text.starts_with('{') => true,
            Content::Text(text) => match line::tokens(text, &Options::default()) {
                // With as many zeros as rows, 0 is a value.
                Ok((tokens, size)) if size > 9 && !tokens.contains(&Token::Blank) => {
                    tokens.iter().filter(|token| token.symbol() == Some('0')).count() > size
                }
                Ok((tokens, _)) => tokens.iter().any(|token| is_empty(*token)),
                Err(_) => {
                    text.lines().filter(|line| line.contains(char::is_alphanumeric)).any(look::has_blanks)
                }
            },
            Content::Json(json) => json.as_array().is_some_and(|items| {
                array::words(items).map_or(true, |(words, size)| {
                    words.iter().any(|word| Token::of_word(word, size).is_some_and(is_empty))
                })
            }),
        }
    }
}

fn is_empty(token: Token) -> bool {
    token.symbol().is_none_or(|symbol| matches!(symbol, '0' | 'x' | 'X' | '?'))
}
