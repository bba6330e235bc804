//! What a pasted link holds. A link is decoded, and never fetched.

use percent_encoding::percent_decode_str;

use super::look::{is_digit_or_blank, is_long_grid};
use crate::format::read::record::{iss, killer};

const LINK_STARTS: [&str; 3] = ["http://", "https://", "www."];
const F_PUZZLES_START: &str = "N4Ig";
/// What comes just before f-puzzles data: on its own site, and on others that take it.
const F_PUZZLES: [&str; 5] = ["?load=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"];
const SUDOKUPAD_HOSTS: [&str; 2] = ["sudokupad", "crackingthecryptic"];
/// After a prefix, so few characters are the key of a puzzle on SudokuPad's server.
const LONGEST_KEY: usize = 13;

pub(in super::super) enum Payload {
    Grids(Vec<String>),
    FPuzzles(String),
    /// SudokuPad's JSON, packed as f-puzzles data is.
    SudokuPad(String),
    /// SudokuPad's format for classic givens.
    Compact(String),
    Iss(String),
    Killer(String),
}

pub(in super::super) struct Link {
    pub payload: Option<Payload>,
    /// The decoded link without its payload.
    pub rest: String,
}

pub(in super::super) fn is_link(word: &str) -> bool {
    LINK_STARTS.iter().any(|start| word.starts_with(start))
}

/// A quick test that lets most lines pass without being split into words.
pub(super) fn may_have_a_link(line: &str) -> bool {
    LINK_STARTS.iter().chain(&[F_PUZZLES_START, "3x3:"]).any(|start| line.contains(start))
}

/// Whether a word is f-puzzles data without its link. All of it starts alike, as its JSON does.
fn is_f_puzzles(word: &str) -> bool {
    word.starts_with(F_PUZZLES_START) && word.len() > 40
}

impl Link {
    /// Bare f-puzzles data, ISS text and killers count as links with nothing around them.
    pub fn parse(word: &str) -> Option<Link> {
        let bare = |payload| Some(Link { payload: Some(payload), rest: String::new() });
        if iss::is_one(word) {
            return bare(Payload::Iss(word.to_owned()));
        } else if killer::is_one(word) {
            return bare(Payload::Killer(word.to_owned()));
        } else if !is_link(word) && !is_f_puzzles(word) {
            return None;
        }
        let link = percent_decode_str(word).decode_utf8_lossy();
        if let Some((data, payload)) = own_formats(&link) {
            return Some(Link { payload: Some(payload), rest: link.replace(data, "") });
        }
        let after = |lead: &&str| link.split_once(lead)?.1.split(['&', '?', '#', ',']).next();
        let data = F_PUZZLES.iter().filter_map(after).chain([&*link]).find(|data| data.starts_with("N4"));
        if let Some(data) = data {
            return Some(Link {
                payload: Some(Payload::FPuzzles(data.to_owned())),
                rest: link.replace(data, ""),
            });
        }
        let is_grid =
            |part: &&str| is_long_grid(part) && 2 * part.matches(is_digit_or_blank).count() > part.len();
        let parts =
            link.split(['/', '?', '&', '=', '#', ';', ':', ',']).filter(|part| !part.starts_with("S9B"));
        let grids: Vec<String> = parts.filter(is_grid).map(String::from).collect();
        let rest = grids.iter().fold(link.into_owned(), |rest, grid| rest.replace(grid, ""));
        Some(Link { payload: (!grids.is_empty()).then_some(Payload::Grids(grids)), rest })
    }
}

/// Finds the data in a link of SudokuPad's own, or of the Interactive Sudoku Solver's.
fn own_formats(link: &str) -> Option<(&str, Payload)> {
    let after = |lead: &str| link.split_once(lead)?.1.split(['&', '?', '#']).next();
    let long_after =
        |leads: &[&str]| leads.iter().filter_map(|lead| after(lead)).find(|data| data.len() > LONGEST_KEY);
    if let Some(text) = ["?q=", "&q="].into_iter().filter_map(after).find(|text| iss::is_one(text)) {
        Some((text, Payload::Iss(text.to_owned())))
    } else if !SUDOKUPAD_HOSTS.iter().any(|host| link.contains(host))
        && !["/sclN4", "/ctcN4"].iter().any(|lead| link.contains(lead))
    {
        None
    } else if let Some(data) = long_after(&F_PUZZLES) {
        Some((data, Payload::FPuzzles(data.to_owned())))
    } else if let Some(data) = long_after(&["/scl", "=scl", "/ctc", "=ctc"]) {
        Some((data, Payload::SudokuPad(data.to_owned())))
    } else {
        long_after(&["/scf", "=scf"]).map(|data| (data, Payload::Compact(data.to_owned())))
    }
}

/// Whether a word is a link that holds a puzzle, or such data without its link.
pub fn has_puzzle(word: &str) -> bool {
    Link::parse(word).is_some_and(|link| link.payload.is_some())
}
