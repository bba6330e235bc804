//! Puzzles in pasted links. A link is decoded, and never fetched.

use percent_encoding::percent_decode_str;

use super::fault::Fault;
use super::options::Options;
use super::sink::Reading;
use super::{field, fpuzzles};

/// Sites name the variant in the address, and give only the givens in the rest of the link.
const VARIANTS: [&str; 14] = [
    "killer", "jigsaw", "sudokux", "sudoku-x", "x-sudoku", "diagonal", "windoku", "hyper", "samurai",
    "thermo", "knight", "kenken", "str8ts", "colour",
];
/// What comes just before f-puzzles data: on its own site, and on others that take it.
const F_PUZZLES: [&str; 5] = ["?load=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"];

enum Payload {
    Grids(Vec<String>),
    FPuzzles(String),
}

pub(super) fn is_link(word: &str) -> bool {
    ["http://", "https://", "www."].iter().any(|start| word.starts_with(start))
}

fn payload(link: &str) -> Option<Payload> {
    let link = percent_decode_str(Some(link).filter(|link| is_link(link))?).decode_utf8_lossy();
    let data = F_PUZZLES
        .iter()
        .filter_map(|lead| link.split_once(lead)?.1.split(['&', '?', '#']).next())
        .find(|data| data.starts_with("N4"));
    if let Some(data) = data {
        return Some(Payload::FPuzzles(data.to_owned()));
    }
    let is_grid = |part: &&str| {
        field::is_long_grid(part) && 2 * part.matches(field::is_digit_or_blank).count() > part.len()
    };
    let grids: Vec<String> =
        link.split(['/', '?', '&', '=', '#', ';', ':']).filter(is_grid).map(String::from).collect();
    (!grids.is_empty()).then_some(Payload::Grids(grids))
}

pub(super) fn has_puzzle(word: &str) -> bool {
    payload(word).is_some()
}

/// `None` if `text` is no link.
pub(super) fn read(text: &str, options: &Options) -> Option<Reading> {
    let variant = || {
        // "sudokuexchange" must not pass for Sudoku X, nor the site's name for a variant at all.
        let path =
            text.split_once("//").map_or(text, |(_, rest)| rest).split_once('/')?.1.to_ascii_lowercase();
        VARIANTS.into_iter().find(|variant| path.contains(variant))
    };
    is_link(text).then(|| match (payload(text), variant()) {
        (Some(Payload::FPuzzles(data)), _) => fpuzzles::read_compressed(&data, options),
        (Some(_), Some(variant)) => Err(Fault::UnknownRule(variant.into())),
        (Some(Payload::Grids(grids)), None) if grids.len() == 1 => field::read(&grids[0], options),
        (Some(_), None) => {
            Err(Fault::Other("the link holds several grids; paste the puzzle alone".to_owned()))
        }
        (None, _) => Err(Fault::Other(
            "the link does not hold the puzzle itself, and links are never fetched".to_owned(),
        )),
    })
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn a_grid_is_found_in_any_part_of_a_link() {
        let zeros = GRID.replace('.', "0");
        let text = format!(
            "https://example.org/play/?s={zeros}&level=2\nsee <https://example.org/p/{GRID}>\nwww.example.org/#{}",
            GRID.replace('.', "%2E")
        );
        assert_eq!(read(text), [GRID.to_owned(), format!("{GRID} id=see"), GRID.to_owned()]);
    }

    #[test]
    fn a_link_to_a_variant_or_to_a_stored_puzzle_is_refused() {
        assert_unreadable(format!("https://example.org/SudokuX.aspx?bd={GRID}"), "the rule 'sudokux'");
        assert_unreadable("https://example.org/?id=y7k2", "never fetched");
    }
}
