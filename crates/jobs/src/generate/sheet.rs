//! Sheets of puzzles to print, on A4 or Letter paper, with the solutions on sheets of their own.

use svg::Document;
use unica_model::puzzle::{Grid, Puzzle};
use unica_model::render::svg::{Board, CELL, grid};
use unica_model::render::{self, Picture};

use crate::html::{element, opening};

/// The border leaves room for the outer lines.
const BORDER: usize = 3;

const STYLE: &str = "\
@page { margin: 12mm }
body { font: 10pt/1.3 Helvetica, Arial, sans-serif; color: #1a1a1a; background: white; width: 184mm; margin: auto }
section { display: grid; gap: 5mm 10mm; align-content: start; break-after: page }
section:last-child { break-after: auto }
@media screen { section { padding: 10mm 0; border-bottom: 1px solid #ddd } }
h1 { grid-column: 1 / -1; font-size: 14pt; margin: 0 }
figure { margin: 0; break-inside: avoid }
figcaption { display: flex; justify-content: space-between; margin-bottom: 1mm }
p { margin: 1mm 0 0; font-size: 9pt }
svg { display: block; width: 100% }
.label { display: none }";

pub struct Entry {
    pub puzzle: Puzzle,
    pub solution: Grid,
    pub caption: String,
}

pub(crate) fn sheets(entries: &[Entry]) -> String {
    // Cages and other marks need as much room as a larger grid.
    let room =
        |entry: &Entry| Board::of(&entry.puzzle).extent().0 / CELL + usize::from(entry.puzzle.has_rules());
    // These are the numbers of figures across and down a sheet of puzzles, and a sheet of solutions.
    let (of_puzzles, of_solutions) = match entries.iter().map(room).max().unwrap_or(0) {
        0..=6 => ((3, 3), (4, 4)),
        7..=12 => ((2, 2), (3, 3)),
        _ => ((1, 1), (2, 2)),
    };
    let (mut puzzles, mut solutions) = (Vec::new(), Vec::new());
    for (number, Entry { puzzle, solution, caption }) in (1..).zip(entries) {
        puzzles.push(figure(number, &Picture::of(puzzle), caption, render::caption(puzzle)));
        solutions.push(figure(number, &Picture::of(puzzle).showing(solution), "", None));
    }
    opening("Sudoku", STYLE)
        + &pages("Puzzles", &puzzles, of_puzzles)
        + &pages("Solutions", &solutions, of_solutions)
        + "</html>\n"
}

fn pages(title: &str, figures: &[String], (across, down): (usize, usize)) -> String {
    let page = |figures: &[String]| {
        let (heading, figures) = (element("h1", title), figures.concat());
        format!(
            "<section style=\"grid-template-columns: repeat({across}, 1fr)\">\n{heading}\n{figures}</section>\n"
        )
    };
    figures.chunks(across * down).map(page).collect()
}

fn figure(number: usize, picture: &Picture, caption: &str, rules: Option<String>) -> String {
    let (width, height) = Board::of(picture.puzzle).extent();
    let drawing = Document::new()
        .set("viewBox", format!("-{BORDER} -{BORDER} {} {}", width + 2 * BORDER, height + 2 * BORDER))
        .add(grid(picture));
    let (caption, rules) =
        (element("span", caption), rules.iter().map(|rule| element("p", rule)).collect::<String>());
    format!("<figure><figcaption><b>{number}</b>{caption}</figcaption>{drawing}{rules}</figure>\n")
}
