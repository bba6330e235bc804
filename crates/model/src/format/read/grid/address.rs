//! What a pasted link holds. A link is decoded, and never fetched.

use percent_encoding::percent_decode_str;

use super::look::{is_digit_or_blank, is_long_grid};

const LINK_STARTS: [&str; 3] = ["http://", "https://", "www."];
const F_PUZZLES_START: &str = "N4Ig";
/// What comes just before f-puzzles data: on its own site, and on others that take it.
const F_PUZZLES: [&str; 5] = ["?load=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"];

pub(in super::super) enum Payload {
    Grids(Vec<String>),
    FPuzzles(String),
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
    LINK_STARTS.iter().chain([&F_PUZZLES_START]).any(|start| line.contains(start))
}

/// Whether a word is f-puzzles data without its link. All of it starts alike, as its JSON does.
fn is_f_puzzles(word: &str) -> bool {
    word.starts_with(F_PUZZLES_START) && word.len() > 40
}

impl Link {
    /// Bare f-puzzles data counts as a link with nothing around it.
    pub fn parse(word: &str) -> Option<Link> {
        if !is_link(word) && !is_f_puzzles(word) {
            return None;
        }
        let link = percent_decode_str(word).decode_utf8_lossy();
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

pub(in super::super) fn has_puzzle(word: &str) -> bool {
    Link::parse(word).is_some_and(|link| link.payload.is_some())
}
