//! The rows of one grid, typed as an argument each.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use unica_model::Refusal;
use unica_model::format::read::Options;
use unica_model::puzzle::Record;
use unica_model::words::counted;

use super::{Console, Source};

const FEWEST_ROWS: usize = 4;

/// Joins the arguments into the text of one grid, if they are its rows: N arguments of N cells, none of them a file.
///
/// A row of 16 cells can also be a whole 4x4 grid. The majority of the arguments then decides, with a warning.
pub(super) fn joined(
    arguments: &[OsString],
    options: &Arc<Options>,
    console: &(dyn Console + 'static),
) -> Result<Option<String>, Refusal> {
    let Some(rows) = arguments.iter().map(as_text).collect::<Option<Vec<&str>>>() else { return Ok(None) };
    let count = rows.len();
    let most_are = |test: &dyn Fn(&str) -> bool| 2 * rows.iter().filter(|row| test(row)).count() > count;
    if count < 2 || !most_are(&looks_like_row) {
        return Ok(None);
    }
    if count < FEWEST_ROWS || !most_are(&|row| cells_in(row) == count) {
        if arguments.iter().any(|argument| matches!(Source::from_argument(argument), Source::Typed(_))) {
            return Ok(None);
        }
        return Err(Refusal::Unreadable(format!(
            "the {count} arguments are no files, nor the rows of a grid, since the first has {}; \
             a 9x9 grid is nine rows of nine cells, with . or 0 for an empty one",
            counted(cells_in(rows[0]) as u64, "cell")
        )));
    }

    let grids = rows.iter().filter(|row| Record::parse(row, options).is_ok()).count();
    let is_open = options.boxes.is_none();
    if 2 * grids >= count {
        if is_open {
            let side = count.isqrt();
            console.warn(&format!(
                "the {count} arguments are read as {count} grids; --box {side}x{side} reads them as the rows of one"
            ));
        }
        return Ok(None);
    }
    if let Some(place) = rows.iter().position(|row| cells_in(row) != count) {
        return Err(Refusal::Unreadable(format!(
            "row {} ({}) has {}, but a grid of {count} rows needs {count} in each",
            place + 1,
            rows[place],
            counted(cells_in(rows[place]) as u64, "cell")
        )));
    }
    if grids > 0 && is_open {
        console.warn(&format!(
            "the {count} arguments are read as the rows of one grid, since most are no grids by themselves; \
             --box settles it"
        ));
    }
    Ok(Some(rows.join("\n")))
}

/// Gives the text of an argument that is not meant as a path. The folder `.` may well be an empty cell.
fn as_text(argument: &OsString) -> Option<&str> {
    let text = argument.to_str().filter(|text| *text != "-" && !text.contains(['/', '\\']))?;
    let path = Path::new(text);
    (!path.exists() || text.chars().all(|symbol| symbol == '.')).then_some(text)
}

/// Whether the text has nothing but the symbols of cells. Only a row of over nine cells has small letters, so that
/// short words and the names of files are no rows.
pub fn looks_like_row(text: &str) -> bool {
    let has_letters = cells_in(text) > 9;
    let is_symbol = |symbol: char| match symbol {
        '0'..='9' | 'A'..='Z' | '.' | '_' | '*' | '-' | 'x' => true,
        'a'..='p' => has_letters,
        other => is_separator(other),
    };
    cells_in(text) > 0 && text.chars().all(is_symbol)
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '|' | ',')
}

/// Counts a cell for each symbol, or for each number in a row such as `10 . 3 16`.
fn cells_in(row: &str) -> usize {
    let words: Vec<&str> = row.split(is_separator).filter(|word| !word.is_empty()).collect();
    if words.len() > 9 && words.iter().all(|word| word.len() <= 2) {
        words.len()
    } else {
        words.iter().map(|word| word.chars().count()).sum()
    }
}
