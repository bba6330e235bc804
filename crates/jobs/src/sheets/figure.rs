//! One puzzle or solution with its words, and the measures of both.

use svg::node::element::Group;
use unica_model::puzzle::{Grid, Layout, Puzzle};
use unica_model::render::svg::{Board, CELL, grid, unnumbered_grid};
use unica_model::render::{Instructions, Picture};
use unica_model::words::{grouped, printable};

use super::Medium;
use crate::pdf::font;

/// The size of a caption and of the rules, and the height of a line of either, in points.
pub(super) const TEXT_SIZE: f64 = 9.0;
pub(super) const LINE_HEIGHT: f64 = 11.5;
/// Room for the outer lines of a grid, and for the numbers of its rows and columns, in the drawing's units.
const BORDER: usize = 3;
const BORDER_WITH_NUMBERS: usize = 21;
const MOST_RULES: usize = 5000;
const MOST_CHARACTERS: usize = 50_000;

pub(super) struct Figure {
    pub number: String,
    pub caption: String,
    pub rules: Vec<String>,
    pub has_spelled_characters: bool,
    /// The drawing's width and height in its own units, with its border.
    pub frame: (f64, f64),
    /// The drawing's origin lies so far right of the frame's corner, and as far below it.
    pub inset: usize,
    puzzle: Puzzle,
    solution: Option<Grid>,
}

impl Figure {
    fn new(number: u64, puzzle: Puzzle, names_cells: bool) -> Figure {
        // The numbers of a cube also say which layer is which.
        let is_numbered = names_cells || puzzle.shape().plan().layout == Layout::Cube;
        let inset = if is_numbered { BORDER_WITH_NUMBERS } else { BORDER };
        let (width, height) = Board::of(&puzzle).extent();
        Figure {
            number: number.to_string(),
            caption: String::new(),
            rules: Vec::new(),
            has_spelled_characters: false,
            frame: ((inset + width + BORDER) as f64, (inset + height + BORDER) as f64),
            inset,
            puzzle,
            solution: None,
        }
    }

    /// Makes the figure, or says which limit the puzzle is past.
    pub fn of_puzzle(number: u64, puzzle: &Puzzle, caption: &str, medium: Medium) -> Result<Figure, String> {
        if puzzle.shape().rules().len() + puzzle.rules().len() > MOST_RULES {
            return Err(format!("it has over {} rules", grouped(MOST_RULES as u64)));
        }
        let Instructions { paragraphs, names_cells } = Instructions::of(puzzle);
        let characters = || paragraphs.iter().flat_map(|paragraph| paragraph.chars()).chain(caption.chars());
        if characters().count() > MOST_CHARACTERS {
            return Err(format!("its id and rules take over {} characters", grouped(MOST_CHARACTERS as u64)));
        }
        let is_spelled = |character: char| !character.is_control() && !font::can_set(character);
        let safe = |text: &str| match medium {
            Medium::Html => printable(text).into_owned(),
            Medium::Pdf => font::spelled(&printable(text)),
        };
        Ok(Figure {
            caption: safe(caption),
            rules: paragraphs.iter().map(|paragraph| safe(paragraph)).collect(),
            has_spelled_characters: medium == Medium::Pdf && characters().any(is_spelled),
            ..Figure::new(number, puzzle.clone(), names_cells)
        })
    }

    pub fn of_solution(number: u64, puzzle: Puzzle, solution: Grid) -> Figure {
        Figure { solution: Some(solution), ..Figure::new(number, puzzle, false) }
    }

    pub fn drawing(&self) -> Group {
        let picture =
            Picture::of(&self.puzzle).showing(self.solution.as_ref().unwrap_or(self.puzzle.givens()));
        if self.inset == BORDER { unnumbered_grid(&picture) } else { grid(&picture) }
    }

    /// Gives the cells along its longer side. Cages and other marks need as much room as one more.
    pub fn bulk(&self) -> usize {
        let (width, height) = Board::of(&self.puzzle).extent();
        width.max(height) / CELL + usize::from(self.puzzle.has_rules())
    }

    /// Whether a player must read more than the digits, such as sums or candidates.
    pub fn has_small_print(&self) -> bool {
        self.solution.is_none() && !self.puzzle.is_plain()
    }

    /// The caption starts this far to the right of the number.
    pub fn caption_indent(&self) -> f64 {
        font::width(&self.number, TEXT_SIZE) + TEXT_SIZE
    }

    /// There is always a line, since the number stands on the first.
    pub fn caption_lines(&self, width: f64) -> Vec<&str> {
        lines(&self.caption, width - self.caption_indent())
    }
}

/// Breaks a paragraph into lines of at most this width: at spaces, or within a word that is too long.
pub(super) fn lines(paragraph: &str, width: f64) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), paragraph);
    loop {
        let mut used = 0.0;
        let overflow = rest.char_indices().find(|&(place, character)| {
            used += font::advance(character) * TEXT_SIZE;
            used > width && place > 0
        });
        let Some((end, next)) = overflow else {
            lines.push(rest);
            return lines;
        };
        match rest[..end + next.len_utf8()].rfind(' ').filter(|&space| space > 0) {
            Some(space) => {
                lines.push(&rest[..space]);
                rest = &rest[space + 1..];
            }
            None => {
                lines.push(&rest[..end]);
                rest = &rest[end..];
            }
        }
    }
}
