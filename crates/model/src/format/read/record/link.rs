//! The puzzle of a pasted link, held to what the rest of the address says.

use super::terms::Terms;
use super::{fpuzzles, iss, killer, sudokupad};
use crate::format::read::entry::Entry;
use crate::format::read::fault::Fault;
use crate::format::read::grid::address::{Link, Payload};
use crate::format::read::grid::line;
use crate::format::read::options::Options;

/// A parameter with so many digits and commas may list cells or clues.
const DIGITS_IN_A_RULE: usize = 20;

/// Gives `None` if `text` is no link.
pub(in super::super) fn read(at: u64, text: &str, options: &Options) -> Option<Entry> {
    let Link { payload, rest } = Link::parse(text)?;
    let refusal = |cause: &str| Entry::new(at, Err(Fault::Other(cause.to_owned())));
    let entry = match payload {
        Some(Payload::FPuzzles(data)) => fpuzzles::read_compressed(at, &data, options),
        Some(Payload::SudokuPad(data)) => sudokupad::read(at, &data, options),
        Some(Payload::Compact(data)) => sudokupad::read_compact(at, &data, options),
        Some(Payload::Iss(text)) => Entry::new(at, iss::read(&text, false, options)),
        Some(Payload::Killer(text)) => Entry::new(at, killer::read(&text)),
        Some(Payload::Grids(grids)) if grids.len() == 1 => Entry::new(at, line::read(&grids[0], options)),
        Some(Payload::Grids(_)) => {
            return Some(refusal("the link holds several grids; paste the puzzle alone"));
        }
        None => {
            return Some(refusal("the link does not hold the puzzle itself, and links are never fetched"));
        }
    };
    let (mut terms, place) = (Terms::default(), || "the link".to_owned());
    let (address, parameters) = rest.split_once(['?', '#']).unwrap_or((&rest, ""));
    let (host, path) =
        address.split_once("//").map_or(address, |(_, rest)| rest).split_once('/').unwrap_or((address, ""));
    terms.add_text(host, false, place, options);
    terms.add_text(path, true, place, options);
    for parameter in parameters.split(['&', '?', '#']) {
        let (name, value) = parameter.split_once('=').unwrap_or(("", parameter));
        if name.starts_with("utm_") || ["fbclid", "gclid"].contains(&name) || options.ignores(name) {
            continue;
        } else if value.matches(|c: char| c.is_ascii_digit() || c == ',').count() >= DIGITS_IN_A_RULE
            || value.len() > 80
        {
            let cause = "of the link holds data that may be a rule".to_owned();
            return Some(Entry::new(at, Err(Fault::Unaccounted { name: name.into(), cause })));
        }
        terms.add_text(parameter, true, place, options);
    }
    Some(terms.applied_to(entry, options))
}

#[cfg(test)]
mod tests {
    use crate::format::read::testing::*;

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
        for (link, cause) in [
            ("example.org/SudokuX.aspx?", "--variant diagonal"),
            ("killersudoku.example.org/?", "the rule 'killer'"),
            ("example.org/?antiking=1&", "--variant anti-king"),
            ("example.org/?c=10,0,1,15,2,3,4,9,5,6,17,7,8&", "--ignore 'c'"),
        ] {
            assert_unreadable(format!("https://{link}bd={GRID}"), cause);
        }
        assert_unreadable("https://example.org/?id=y7k2", "never fetched");
    }
}
