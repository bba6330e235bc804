//! Other programs' own formats, which are refused by name so that none passes for a grid.

use super::address::is_link;
use super::number::is_digits;
use crate::format::read::fault::Fault;

const AS_TEXT: &str = "export the grid as text";
const AS_JSON: &str = "write the puzzle in JSON, or export it to f-puzzles";

pub(in super::super) fn recognise(text: &str) -> Option<Fault> {
    let is_link_with = |marks: &[&str]| is_link(text) && marks.iter().any(|mark| text.contains(mark));
    let (format, advice) = if text.starts_with("S9B") && text.len() > 160 || is_link_with(&["=S9B"]) {
        ("SudokuWiki's packed format", AS_TEXT)
    } else if is_link_with(&["sudokumaker.app"]) {
        ("SudokuMaker's own format", AS_JSON)
    } else if is_solo(text) {
        ("a game id of Solo", AS_TEXT)
    } else if is_fact(text) {
        ("a list of ASP or Prolog facts", "write the givens as a grid")
    } else {
        return None;
    };
    Some(Fault::Foreign(format, advice))
}

/// Recognises a game id of Solo, such as `3x3:d5b3_4a`, where a letter is a run of blanks.
fn is_solo(text: &str) -> bool {
    let Some((parameters, cells)) = text.split_once(':') else { return false };
    parameters.starts_with(|c: char| c.is_ascii_digit())
        && parameters.contains(['x', 'j'])
        && parameters.chars().all(|c| c.is_ascii_alphanumeric())
        && cells.chars().all(|c| c.is_ascii_digit() || c.is_ascii_lowercase() || "_,".contains(c))
        && cells.contains(|c: char| c.is_ascii_lowercase() && c != 'x')
}

/// Recognises an ASP or Prolog fact, such as `initial(1,3,3).`
fn is_fact(text: &str) -> bool {
    let Some((name, arguments)) = text.split_once(").").and_then(|(fact, _)| fact.split_once('(')) else {
        return false;
    };
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && !name.contains(' ')
        && arguments.split(',').map(str::trim).map(is_digits).eq([true; 3])
}

#[cfg(test)]
mod tests {
    use crate::format::read::testing::*;

    #[test]
    fn each_is_refused_by_name_in_one_message() {
        for (line, name) in [
            (format!("https://example.org/?bd=S9B{}", "0102".repeat(41)), "SudokuWiki"),
            ("2x2:1e1b3e2".to_owned(), "Solo"),
            ("given(1,1,5). given(2, 2, 6).".to_owned(), "facts"),
        ] {
            assert_unreadable(&line, name);
            assert!(refusal_of(format!("{line}\n").repeat(50)).contains(name));
        }
    }
}
