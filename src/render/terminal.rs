//! A grid in box-drawing characters. Givens are bold. A marked cell is in brackets as well as in
//! colour, so that it shows when styles are stripped.

use anstyle::{AnsiColor, Style};

use super::{Mark, Picture};
use crate::puzzle::{Cell, Value};

/// The picture's lines, with ANSI styles.
pub(crate) fn draw(picture: &Picture) -> String {
    let shape = picture.puzzle.shape();
    let (height, width) = (shape.boxes().height(), shape.boxes().width());
    let border = |[left, middle, right]: [&str; 3]| {
        format!("{left}{}{right}\n", vec!["─".repeat(3 * width); height].join(middle))
    };
    let cells: Vec<String> = shape.cells().map(|cell| draw_cell(picture, cell)).collect();
    let rows: Vec<String> = (cells.chunks(shape.size()))
        .map(|row| format!("│{}│\n", row.chunks(width).map(<[String]>::concat).collect::<Vec<_>>().join("│")))
        .collect();
    let bands: Vec<String> = rows.chunks(height).map(<[String]>::concat).collect();
    [border(["┌", "┬", "┐"]), bands.join(&border(["├", "┼", "┤"])), border(["└", "┴", "┘"])].concat()
}

fn draw_cell(picture: &Picture, cell: Cell) -> String {
    let symbol = char::from(Value::symbol(picture.grid[cell]));
    let style = if picture.puzzle.givens()[cell].is_some() { Style::new().bold() } else { Style::new() };
    if !picture.marked.contains(&cell) {
        return format!(" {style}{symbol}{style:#} ");
    }
    let colour = match picture.mark {
        Mark::Fault => AnsiColor::Red,
        Mark::Note => AnsiColor::Cyan,
    };
    let style = style.fg_color(Some(colour.into()));
    format!("{style}[{symbol}]{style:#}")
}

#[cfg(test)]
mod tests {
    use anstream::adapter::strip_str;

    use super::*;
    use crate::puzzle::Puzzle;

    #[test]
    fn marks_show_without_colour() {
        let puzzle: Puzzle = "1..1.........2..".parse().unwrap();
        let picture = Picture {
            puzzle: &puzzle,
            grid: puzzle.givens(),
            marked: &puzzle.clashing_cells(),
            mark: Mark::Fault,
        };
        let expected = "\
┌──────┬──────┐
│[1] . │ . [1]│
│ .  . │ .  . │
├──────┼──────┤
│ .  . │ .  . │
│ .  2 │ .  . │
└──────┴──────┘
";
        assert_eq!(strip_str(&draw(&picture)).to_string(), expected);
    }

    #[test]
    fn a_drawing_reads_back_with_its_boxes() {
        for boxes in ["2x2", "2x3", "3x2", "3x3", "4x3", "5x5"] {
            let puzzle = crate::testing::random_puzzle(&mut crate::testing::seeded(1), boxes, 0.5);
            let drawing = draw(&Picture::unmarked(&puzzle, puzzle.givens()));
            assert_eq!(strip_str(&drawing).to_string().parse(), Ok(puzzle));
        }
    }
}
