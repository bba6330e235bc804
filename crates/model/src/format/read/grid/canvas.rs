//! A samurai or a cube as text: on one line, row by row, or grid by grid. Spaces and bars are skipped,
//! so holes may be left out, or else written as empty cells.

use std::sync::LazyLock;

use itertools::Itertools;

use super::look::is_digit_or_blank;
use super::row::is_bar;
use super::token::is_blank;
use crate::format::read::entry::Reading;
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;
use crate::puzzle::{BoxSize, Layout, Plan, Puzzle, Shape, Symbols};

static SAMURAI: LazyLock<Shape> = LazyLock::new(|| {
    let plan = Plan { layout: Layout::samurai(BoxSize::CLASSIC), ..Plan::of_boxes(BoxSize::CLASSIC) };
    Shape::new(plan).expect("the usual samurai is a shape")
});

/// The orders in which people list the grids of a samurai: the middle one third, last or first.
const ORDERS: [[usize; 5]; 3] = [[0, 1, 2, 3, 4], [0, 1, 3, 4, 2], [2, 0, 1, 3, 4]];

/// The cells of a row, with a dot for each blank.
fn cells(row: &str) -> Vec<char> {
    let is_cell = |c: &char| !c.is_whitespace() && !is_bar(*c) && !"+,;[]\"".contains(*c);
    row.chars().filter(is_cell).map(|c| if is_blank(c) || "0xX".contains(c) { '.' } else { c }).collect()
}

/// The number of rows of a puzzle of this shape, to judge by its first.
pub(super) fn height(first: &str, shape: &Shape) -> usize {
    let (found, size, (height, width)) = (cells(first).len(), shape.size(), shape.extent());
    match found {
        _ if shape.plan().is_samurai() && found == size => 5 * size,
        _ if shape.plan().is_samurai() && found == size * size => 5,
        _ if found > 2 * width => 1,
        _ => height,
    }
}

/// Whether a text is the usual samurai on one line, with a space for each hole.
pub(super) fn is_samurai_line(text: &str) -> bool {
    // The length comes first, so that other lines do not have the shape built.
    text.len() == 441
        && text.matches(' ').count() == text.len() - SAMURAI.cell_count()
        && text.chars().all(|c| c == ' ' || is_digit_or_blank(c))
}

/// The usual samurai, if the rows can be nothing else: its holes are empty, and no value is above 9.
pub(super) fn samurai(rows: &[&str], options: &Options) -> Option<(Puzzle, Symbols)> {
    let has_its_length = match rows {
        [line] => line.len() >= 369 && [369, 441].contains(&cells(line).len()),
        _ => rows.len() == 21,
    };
    if !has_its_length || !options.allow_plain_classic() {
        return None;
    }
    read(rows, &SAMURAI).ok().filter(|(puzzle, _)| puzzle.givens().filled() > 0)
}

/// Fails with the place of the faulty row, and its fault.
pub(super) fn read(rows: &[&str], shape: &Shape) -> Result<(Puzzle, Symbols), (usize, Fault)> {
    let rows: Vec<Vec<char>> = rows.iter().map(|row| cells(row)).collect();
    let is_in_grids = shape.plan().is_samurai()
        && rows.iter().map(Vec::len).all_equal()
        && rows.len() * rows[0].len() == 5 * shape.size().pow(2);
    let line = match &rows[..] {
        _ if is_in_grids => joined_grids(&rows.concat(), shape).map_err(|fault| (0, fault))?,
        [line] => String::from_iter(line),
        _ => joined_rows(&rows, shape)?,
    };
    of_line(&line, shape).map_err(|fault| (0, fault))
}

fn of_line(line: &str, shape: &Shape) -> Reading {
    Ok((Puzzle::new(shape.clone(), shape.read_line(line)?)?, Symbols::of(shape)))
}

fn joined_rows(rows: &[Vec<char>], shape: &Shape) -> Result<String, (usize, Fault)> {
    let ((height, width), mut line) = (shape.extent(), String::new());
    for (row, symbols) in rows.iter().enumerate().take(height) {
        let is_cell = |column: &usize| shape.cell_at(row, *column).is_some();
        let (found, cells) = (symbols.len(), (0..width).filter(is_cell).count());
        if found != cells && found != width {
            return Err((row, Fault::Other(format!("row {} has {found} cells, and needs {cells}", row + 1))));
        }
        let mut symbols = symbols.iter().copied();
        for column in 0..width {
            line.extend(if found == width || is_cell(&column) { symbols.next() } else { Some(' ') });
        }
    }
    match rows.len() {
        found if found == height => Ok(line),
        found => Err((0, Fault::Other(format!("the drawing has {found} rows, and needs {height}")))),
    }
}

/// The shared boxes are written twice, and so tell the order of the grids.
fn joined_grids(cells: &[char], shape: &Shape) -> Result<String, Fault> {
    let (size, (height, width), corners) = (shape.size(), shape.extent(), shape.plan().corners());
    let in_order = |order: &[usize; 5]| {
        let mut canvas = vec![' '; height * width];
        for (grid, &square) in cells.chunks(size * size).zip(order) {
            let (top, left) = corners[square];
            for (place, &symbol) in grid.iter().enumerate() {
                let earlier = std::mem::replace(
                    &mut canvas[(top + place / size) * width + left + place % size],
                    symbol,
                );
                if earlier != ' ' && earlier != symbol {
                    return None;
                }
            }
        }
        Some(String::from_iter(canvas))
    };
    let unclear = "the shared boxes of the five grids do not show how they fit; write the samurai row by row";
    ORDERS.iter().filter_map(in_order).unique().exactly_one().map_err(|_| Fault::Other(unclear.to_owned()))
}

#[cfg(test)]
mod tests {
    use crate::format::read::Options;
    use crate::format::read::testing::*;

    #[test]
    fn a_samurai_is_read_with_its_holes_or_without() {
        let mut rows = ["............"; 14];
        (rows[0], rows[6], rows[7], rows[13]) =
            ("1..........2", "   .3....   ", "   ......   ", "4...........");
        let options = Options { variants: vec!["samurai".parse().unwrap()], ..with_boxes("2x3") };
        let line = |text: String| {
            let puzzle = records(text, &options).remove(0).puzzle?;
            Ok(puzzle.shape().line(puzzle.givens()))
        };
        for text in [
            rows.concat(),
            rows.concat().replace(' ', ""),
            rows.join("\r\n"),
            rows.join("\n\n").replace([' ', '.'], "0"),
        ] {
            assert_eq!(line(text), Ok(rows.concat()));
        }
        assert_eq!(line(rows[..9].join("\n")), Err(Box::<str>::from("the drawing has 9 rows, and needs 14")));
        assert_eq!(
            line(rows.join("\n").replacen(".3", "3", 1)),
            Err("row 7 has 5 cells, and needs 6".into())
        );
        assert!(
            line(rows.concat().replacen("  ", "1.", 1).replace(' ', "."))
                .unwrap_err()
                .contains("no grid has a cell there")
        );
    }

    #[test]
    fn the_usual_samurai_needs_no_option_and_its_grids_may_stand_apart() {
        let shape = &*super::SAMURAI;
        let symbol = |cell: usize| if cell % 7 < 3 { char::from(b'1' + (cell % 8) as u8) } else { '.' };
        let line = shape.line(&shape.read_line(&(0..369).map(symbol).collect::<String>()).unwrap());
        let drawn = rows(&line).join("\n");
        let square = |square: usize| {
            let (top, left) = shape.plan().corners()[square];
            rows(&line)[top..top + 9].iter().map(|row| &row[left..left + 9]).collect::<String>()
        };
        let (plain, named) = (
            Options::default(),
            Options { variants: vec!["samurai".parse().unwrap()], ..Options::default() },
        );
        for (text, options) in [
            (line.clone(), &plain),
            (line.replace(' ', "").replace('.', "*"), &plain),
            (drawn.replace([' ', '.'], "0"), &plain),
            (format!("Samurai\n{drawn}"), &plain),
            (format!("Samurai\n{}", drawn.replace('.', "-")), &named),
            ([0, 1, 2, 3, 4].map(square).join("\n"), &named),
            ([0, 1, 3, 4, 2].map(|place| rows(&square(place)).join("\n")).join("\n\n"), &named),
        ] {
            let puzzle = records(&text, options).remove(0).puzzle.unwrap();
            assert_eq!(puzzle.shape().line(puzzle.givens()), line, "{text}");
        }
    }
}
