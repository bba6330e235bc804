//! The solution that comes with a puzzle: a grid, or a model's answer with one somewhere in it.

use serde_json::Value as Json;

use super::content::Content;
use crate::format::read::entry::Entry;
use crate::format::read::fault::Fault;
use crate::format::read::grid::spelling::{alphabet, to_grid};
use crate::format::read::grid::token::{Token, tidy};
use crate::format::read::grid::{array, line, number, prose};
use crate::format::read::options::{Alphabet, Options};
use crate::puzzle::{Claim, Puzzle, Symbols};

const MISSING: [&str; 7] = ["", "-", "n/a", "na", "nan", "null", "none"];

/// The entry that `read` gives, with this claim. A puzzle need not show all its symbols, so it is read
/// again in those of its solution if the two agree only then.
pub(in super::super) fn claiming(
    read: impl Fn(&Options) -> Entry,
    claim: Content,
    options: &Options,
) -> Entry {
    let entry = attached(read(options), claim, options);
    if options.symbols.is_some() || is_completed(&entry) {
        return entry;
    }
    let Some(symbols) = symbols_of(claim, options) else { return entry };
    let options = Options { symbols: Some(symbols), ..options.clone() };
    Some(attached(read(&options), claim, &options)).filter(is_completed).unwrap_or(entry)
}

/// Whether the claim is a full grid that keeps the givens.
fn is_completed(entry: &Entry) -> bool {
    let (Ok(puzzle), Some(Claim::Grid(grid))) = (&entry.puzzle, &entry.details.claim) else { return false };
    let (givens, cells) = (puzzle.givens().contents(), grid.contents());
    givens.len() == cells.len()
        && givens.iter().zip(cells).all(|(given, cell)| cell.is_some() && (given.is_none() || given == cell))
}

fn symbols_of(claim: Content, options: &Options) -> Option<Alphabet> {
    let (tokens, size) = cells(claim, options).ok()?;
    Some(Alphabet(alphabet(&tokens, size, options).ok()??.into()))
}

pub(in super::super) fn attached(entry: Entry, claim: Content, options: &Options) -> Entry {
    let claim = entry
        .puzzle
        .as_ref()
        .map_or(Claim::Missing, |puzzle| read(claim, puzzle, &entry.details.symbols, options));
    entry.with_claim(claim)
}

/// Reads a claim in the symbols of its puzzle.
pub(super) fn read(claim: Content, puzzle: &Puzzle, symbols: &Symbols, options: &Options) -> Claim {
    let shape = puzzle.shape();
    match claim {
        Content::Text(text) => {
            if *symbols == Symbols::STANDARD
                && let Some(full) = line::plain_classic(text.as_bytes())
                && !number::is_padded_float(text)
            {
                return Claim::Grid(full.givens().clone());
            } else if MISSING.iter().any(|none| text.trim().eq_ignore_ascii_case(none)) {
                return Claim::Missing;
            } else if number::is_padded_float(text) {
                return Claim::Destroyed;
            } else if shape.boxes().is_none()
                && symbols.alphabet.is_none()
                && let Ok(grid) =
                    shape.read_line(text).or_else(|_| shape.read_line(&text.replace(char::is_whitespace, "")))
            {
                return Claim::Grid(grid);
            }
        }
        Content::Json(Json::Null) => return Claim::Missing,
        Content::Json(Json::Number(number)) if number.as_f64() > Some(1e17) => return Claim::Destroyed,
        Content::Json(_) => {}
    }
    let own = Options { boxes: shape.plan().box_size(), pad_zeros: options.pad_zeros, ..Options::default() };
    let whole = cells(claim, &own).and_then(|(tokens, _)| match tokens.len() {
        found if found == shape.cell_count() => to_grid(&tokens, shape, symbols),
        found => Err(Fault::CellCount { found, size: shape.size() }),
    });
    match whole {
        Ok(grid) => Claim::Grid(grid),
        Err(Fault::Rounded(_)) => Claim::Destroyed,
        Err(fault) => match prose::last_full_grid(&tidy(&as_prose(claim)), shape, symbols) {
            Some(grid) => Claim::Grid(grid),
            None if claim.is_grid() => Claim::NotAGrid(fault.to_string().into()),
            None => {
                Claim::NotAGrid(format!("no full grid of {} cells stands in it", shape.cell_count()).into())
            }
        },
    }
}

/// The cells of a claim that is nothing but a grid, and the side of that grid.
fn cells(claim: Content, options: &Options) -> Result<(Vec<Token>, usize), Fault> {
    if let Content::Json(Json::Array(items)) = claim {
        let (words, size) = array::words(items)?;
        return Ok((array::tokens(&words, size, options)?, size));
    }
    let text = claim.text();
    let text = tidy(&text);
    let without_borders: Vec<&str> =
        text.lines().filter(|line| line.contains(char::is_alphanumeric)).collect();
    line::tokens(&without_borders.join(" "), options)
}

/// In JSON, such as a chat's messages, line ends are escaped.
fn as_prose(claim: Content) -> String {
    claim.text().replace("\\n", "\n")
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use serde_json::json;

    use crate::format::read::Options;
    use crate::format::read::testing::*;
    use crate::puzzle::{Claim, Grid};

    fn claim_of(answer: &str) -> Claim {
        let record = json!({"puzzle": GRID, "answer": answer}).to_string();
        records(record, &Options::default())[0].details().claim.clone().unwrap()
    }

    fn drawn(grid: &str, row: impl Fn(usize, &str) -> String) -> String {
        (1..).zip(rows(grid)).map(|(number, cells)| row(number, &cells)).join("\n")
    }

    #[test]
    fn the_last_full_grid_of_an_answer_counts() {
        let spaced = |grid| drawn(grid, |_, row| separated(row, " ", "."));
        let other = SOLUTION.chars().rev().collect::<String>();
        let table =
            drawn(SOLUTION, |number, row| format!("| **R{number}** | {} |", separated(row, " | ", "")));
        for answer in [
            format!("After 3 tries I get {SOLUTION}. Done!"),
            format!("<answer>{SOLUTION}</answer>"),
            format!("\\boxed{{{}}}", rows(SOLUTION).join(", ")),
            format!(
                "First:\n{}\nNo. Now:\n```text\n{}\n```\nIt keeps\n{}",
                spaced(&other),
                spaced(SOLUTION),
                spaced(GRID)
            ),
            format!("{}\n\n{}\nOr {}", spaced(&other), spaced(SOLUTION), &other[..70]),
            format!(
                "So:\n{}",
                drawn(SOLUTION, |number, row| format!("Row {number}: {}.", separated(row, ", ", "")))
            ),
            format!("So:\n{}", drawn(SOLUTION, |number, row| format!("{number}) {row}"))),
            format!("|   | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|\n{table}"),
            format!("It is [{}] now", drawn(SOLUTION, |_, row| format!("[{}],", separated(row, ", ", "")))),
            format!(
                "\\begin{{array}}\n{}\n\\end{{array}}",
                drawn(SOLUTION, |_, row| separated(row, " & ", "") + " \\\\\n\\hline")
            ),
            format!(
                "{}\nCheck:\n{}",
                spaced(SOLUTION),
                drawn(&other, |number, row| format!("Column {number}: {row}"))
            ),
        ] {
            assert_eq!(claim_of(&answer), Claim::Grid(Grid::from_line(SOLUTION).unwrap()), "{answer}");
        }
        for answer in [
            "I cannot.",
            &SOLUTION[..70],
            &format!("Given {GRID}, no idea"),
            &format!("See\n{}", &spaced(SOLUTION)[18..]),
        ] {
            assert!(matches!(claim_of(answer), Claim::NotAGrid(_)), "{answer}");
        }
    }

    #[test]
    fn a_solution_shows_the_symbols_that_its_puzzle_lacks() {
        let spelled = |grid: &str, symbols: &str| -> String {
            grid.chars()
                .map(|cell| {
                    cell.to_digit(36).map_or('.', |value| symbols.as_bytes()[value as usize - 1].into())
                })
                .collect()
        };
        let full = random_puzzle(&mut seeded(1), "4x4", 1.0).givens().to_string();
        for (solution, lacking, symbols) in [(&*full, "1", "0123456789ABCDEF"), (SOLUTION, "27", "ACEKLOPRW")]
        {
            let puzzle = solution.replace(|cell| lacking.contains(cell), ".");
            let row =
                format!("puzzle,solution\n{},{}", spelled(&puzzle, symbols), spelled(solution, symbols));
            assert_eq!(read(row), [format!("{puzzle} {solution}")]);
        }
    }
}
