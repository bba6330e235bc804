//! A puzzle as plain text: on one line, or drawn in ASCII.

use crate::puzzle::{Cell, Puzzle, Value};
use crate::words::printable;

/// The layout has no way to write all of this puzzle.
#[derive(Debug, thiserror::Error)]
#[error("this layout cannot show the puzzle's boxes, shape, rules or candidates; write it as jsonl or csv")]
pub struct MoreThanGivens;

/// Appends the givens or, for a 9x9 grid with limited cells, nine characters of candidates for each cell.
pub fn line(puzzle: &Puzzle, text: &mut Vec<u8>) -> Result<(), MoreThanGivens> {
    if puzzle.fits_a_line() {
        puzzle.givens().write_line(text);
    } else if puzzle.shape().is_classic() && !puzzle.has_rules() {
        let candidates = puzzle
            .shape()
            .placements()
            .map(|at| Some(at.value).filter(|&value| puzzle.candidates(at.cell).contains(value)));
        text.extend(candidates.map(Value::symbol));
    } else {
        return Err(MoreThanGivens);
    }
    text.push(b'\n');
    Ok(())
}

/// Appends a drawing with bars between the boxes and an empty line below.
/// A puzzle with limited cells is drawn as a grid of pencil marks.
pub fn drawing(puzzle: &Puzzle, id: Option<&str>, text: &mut Vec<u8>) -> Result<(), MoreThanGivens> {
    let shape = puzzle.shape();
    if puzzle.has_rules() {
        return Err(MoreThanGivens);
    }
    let boxes = shape.boxes().ok_or(MoreThanGivens)?;
    let (size, height, width) = (shape.size(), boxes.height(), boxes.width());
    let content = |cell: Cell| match puzzle.candidates(cell) {
        _ if puzzle.is_plain() => Ok(char::from(Value::symbol(puzzle.givens()[cell])).to_string()),
        marks if size <= 9 && !marks.is_empty() => Ok(marks.to_string()),
        _ => Err(MoreThanGivens),
    };
    let cells: Vec<String> = shape.cells().map(content).collect::<Result<_, _>>()?;
    let room = cells.iter().map(String::len).max().unwrap_or(1);
    let border = format!("+{}\n", format!("{}+", "-".repeat((room + 1) * width + 1)).repeat(height));
    let part =
        |cells: &[String]| cells.iter().map(|cell| format!(" {cell:room$}")).collect::<String>() + " |";
    let rows: Vec<String> = cells
        .chunks(size)
        .map(|row| format!("|{}\n", row.chunks(width).map(part).collect::<String>()))
        .collect();
    let bands: String = rows.chunks(height).map(|band| band.concat() + &border).collect();
    // The label keeps any id from being read as a row or a comment.
    let title = id.map(|id| format!("id: {}\n", printable(id))).unwrap_or_default();
    text.extend(format!("{title}{border}{bands}\n").bytes());
    Ok(())
}
