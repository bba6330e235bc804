//! A grid in box-drawing characters. Givens are bold. A marked cell is in brackets or parentheses
//! as well as in colour, so that it shows when styles are stripped.

mod lattice;

use anstyle::{AnsiColor, Style};

use super::{Mark, Picture};
use crate::puzzle::{BoxSize, Cell, Layout, Rule};

/// Candidates are left out of a drawing that they would make wider than this.
const WIDEST: usize = 100;

/// Draws the picture as lines of text with ANSI styles.
pub fn draw(picture: &Picture) -> String {
    let puzzle = picture.puzzle;
    let is_shown = |rule: &Rule| lattice::has_sign(puzzle, rule);
    let has_boxes_alone =
        puzzle.shape().plan().layout == Layout::Square && !puzzle.rules().iter().any(is_shown);
    let grid = match puzzle.shape().plan().box_size() {
        Some(boxes) if has_boxes_alone => in_boxes(picture, boxes),
        _ => lattice::draw(picture),
    };
    let legend = super::legend(puzzle, is_shown).map(|legend| super::wrap(&legend, 80).join("\n") + "\n");
    grid + &legend.unwrap_or_default()
}

fn in_boxes(picture: &Picture, boxes: BoxSize) -> String {
    let shape = picture.puzzle.shape();
    let (size, height, width) = (shape.size(), boxes.height(), boxes.width());
    let widest_in =
        |column| shape.cells().skip(column).step_by(size).map(|cell| picture.values(cell).len()).max();
    let mut columns: Vec<usize> = (0..size).map(|column| widest_in(column).unwrap_or(0).max(1)).collect();
    if columns.iter().sum::<usize>() + 2 * size + height + 1 > WIDEST {
        columns.fill(1);
    }
    let border = |[left, middle, right]: [&str; 3]| {
        let boxes =
            columns.chunks(width).map(|columns| "─".repeat(columns.iter().sum::<usize>() + 2 * width));
        format!("{left}{}{right}\n", boxes.collect::<Vec<_>>().join(middle))
    };
    let cells: Vec<String> = shape
        .cells()
        .zip(columns.iter().cycle())
        .map(|(cell, &room)| draw_cell(picture, cell, room))
        .collect();
    let rows: Vec<String> = (cells.chunks(size))
        .map(|row| format!("│{}│\n", row.chunks(width).map(<[String]>::concat).collect::<Vec<_>>().join("│")))
        .collect();
    let bands: Vec<String> = rows.chunks(height).map(<[String]>::concat).collect();
    [border(["┌", "┬", "┐"]), bands.join(&border(["├", "┼", "┤"])), border(["└", "┴", "┘"])].concat()
}

fn draw_cell(picture: &Picture, cell: Cell, room: usize) -> String {
    let values = picture.values(cell);
    let content = if (1..=room).contains(&values.len()) { values.to_string() } else { ".".to_owned() };
    let style = if picture.is_given(cell) {
        Style::new().bold()
    } else if values.has_several() {
        Style::new().dimmed()
    } else {
        Style::new()
    };
    let (style, open, close) = match picture.marks[cell] {
        Some(Mark::Fault) => (style.fg_color(Some(AnsiColor::Red.into())), '[', ']'),
        Some(Mark::Note) => (style.fg_color(Some(AnsiColor::Cyan.into())), '(', ')'),
        None => (style, ' ', ' '),
    };
    format!("{style}{open}{content}{close}{style:#}{}", " ".repeat(room - content.len()))
}

#[cfg(test)]
mod tests {
    use anstream::adapter::strip_str;

    use super::*;
    use crate::puzzle::Puzzle;

    #[test]
    fn marks_show_without_colour() {
        let puzzle: Puzzle = "1..1.........2..".parse().unwrap();
        let picture = Picture::of(&puzzle)
            .marking(puzzle.clashing_cells(), Mark::Fault)
            .marking([Cell::at(13)], Mark::Note);
        let expected = "\
┌──────┬──────┐
│[1] . │ . [1]│
│ .  . │ .  . │
├──────┼──────┤
│ .  . │ .  . │
│ . (2)│ .  . │
└──────┴──────┘
";
        assert_eq!(strip_str(&draw(&picture)).to_string(), expected);
    }

    #[test]
    fn a_drawing_reads_back_with_its_boxes() {
        for boxes in ["2x2", "2x3", "3x2", "3x3", "4x3", "5x5"] {
            let puzzle = crate::testing::random_puzzle(&mut crate::testing::seeded(1), boxes, 0.5);
            let drawing = draw(&Picture::of(&puzzle));
            assert_eq!(strip_str(&drawing).to_string().parse(), Ok(puzzle));
        }
    }
}
