//! Grids as SVG. A marked cell has a square or a ring as well as a colour, so that it shows in grey.

mod board;
mod rules;

use svg::Document;
use svg::node::element::{Circle, Group, Path, Rectangle, Text};

pub use self::board::{Board, CELL, LABEL_DEPTH, LABEL_ROOM};
use super::{Mark, Picture};
use crate::puzzle::{Cell, Grid, ModelError, Puzzle};
use crate::words::printable;

const ACROSS: usize = 2;
const MARGIN: usize = 28;
const LINE_HEIGHT: usize = 20;
const CAPTION_COLUMNS: usize = 76;
/// This width is enough for a line of the caption in a wide sans-serif font.
const CAPTION_WIDTH: usize = 620;
const INK: &str = "#1a1a1a";
const PENCIL: &str = "#555555";
const FAULT: &str = "#c62f21";
const DEDUCED: &str = "#1f5fa8";

impl Puzzle {
    /// Draws the puzzle with its rules as an SVG document. Pass `filled` to show more than the givens.
    ///
    /// ```
    /// let puzzle: unica::Puzzle = "1.....1..3.....2".parse()?;
    /// let solutions = unica::Checker::default().check(&puzzle).solutions;
    /// assert!(puzzle.to_svg(solutions.first())?.starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self, filled: Option<&Grid>) -> Result<String, ModelError> {
        let filled = filled.unwrap_or(self.givens());
        Puzzle::new(self.shape().clone(), filled.clone())?;
        Ok(draw(&[(Picture::of(self).showing(filled), Vec::new())]))
    }
}

/// Draws a document with the pictures in rows, and the paragraphs of a caption below each.
pub fn draw(panels: &[(Picture, Vec<String>)]) -> String {
    let extent = |picture: &Picture| Board::of(picture.puzzle).extent();
    let (side, depth) =
        panels.iter().map(|(picture, _)| extent(picture)).fold((0, 0), |(a, b), (x, y)| (x.max(a), y.max(b)));
    let columns = if panels.len() > 1 { side * CAPTION_COLUMNS / CAPTION_WIDTH } else { CAPTION_COLUMNS };
    let wrapped = |(picture, caption): &(Picture, Vec<String>)| {
        let unseen = super::caption(picture.puzzle);
        unseen
            .iter()
            .chain(caption)
            .flat_map(|text| super::wrap(&printable(text), columns))
            .collect::<Vec<_>>()
    };
    let captions: Vec<Vec<String>> = panels.iter().map(wrapped).collect();
    let widest =
        captions.iter().flatten().map(|line| line.chars().count() * CAPTION_WIDTH / CAPTION_COLUMNS).max();
    let panel_width = 2 * MARGIN + side.max(widest.unwrap_or(0));
    let panel_height = 2 * MARGIN + depth + LINE_HEIGHT * captions.iter().map(Vec::len).max().unwrap_or(0);
    let (width, height) =
        (panel_width * panels.len().min(ACROSS), panel_height * panels.len().div_ceil(ACROSS));
    let mut document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
    for (place, ((picture, _), lines)) in panels.iter().zip(&captions).enumerate() {
        let (left, top) = (MARGIN + panel_width * (place % ACROSS), MARGIN + panel_height * (place / ACROSS));
        document = document.add(grid(picture).set("transform", format!("translate({left} {top})")));
        for (number, line) in (1..).zip(lines) {
            let indent = 6 * (line.len() - line.trim_start().len());
            let baseline = top + extent(picture).1 + 8 + LINE_HEIGHT * number;
            document = document.add(text(line.trim_start(), (left + indent, baseline), 14, INK));
        }
    }
    format!("{document}\n")
}

fn text(content: &str, (x, y): (usize, usize), size: usize, colour: &str) -> Text {
    // These two are not characters in XML, and would make the whole document unreadable.
    let content = content.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    Text::new(content).set("x", x).set("y", y).set("font-size", size).set("fill", colour)
}

/// Centres text on a point. The shift stands in for `dominant-baseline`, which some viewers lack.
fn centred(content: impl ToString, (x, y): (usize, usize), size: usize, colour: &str) -> Text {
    text(&content.to_string(), (x, y + size * 7 / 20), size, colour)
}

fn stroke(path: String, colour: &str, width: f64) -> Path {
    Path::new().set("d", path).set("fill", "none").set("stroke", colour).set("stroke-width", width)
}

/// Draws the picture without a caption, with its first cell at the origin.
pub fn grid(picture: &Picture) -> Group {
    grid_with(picture, Board::of(picture.puzzle).labels())
}

/// Draws the same as [`grid`], without the numbers of the rows and columns.
pub fn unnumbered_grid(picture: &Picture) -> Group {
    grid_with(picture, Group::new())
}

fn grid_with(picture: &Picture, numbers: Group) -> Group {
    let board = Board::of(picture.puzzle);
    let label_widths = board.label_widths();
    let mut group =
        Group::new().set("text-anchor", "middle").add(board.backdrop_blaming(picture.blamed)).add(numbers);
    for cell in picture.puzzle.shape().cells() {
        group = fill_cell(group, picture, cell, board.corner(cell), label_widths[cell] > 0);
    }
    group
}

fn fill_cell(
    mut group: Group,
    picture: &Picture,
    cell: Cell,
    (x, y): (usize, usize),
    has_label: bool,
) -> Group {
    let middle = (x + CELL / 2, y + CELL / 2);
    group = match picture.marks[cell] {
        Some(Mark::Fault) => {
            let square = Rectangle::new()
                .set("x", x + 4)
                .set("y", y + 4)
                .set("width", CELL - 8)
                .set("height", CELL - 8);
            group.add(
                square
                    .set("fill", "#f0503c")
                    .set("fill-opacity", 0.24)
                    .set("stroke", FAULT)
                    .set("stroke-width", 2),
            )
        }
        Some(Mark::Note) => {
            let ring = Circle::new().set("cx", middle.0).set("cy", middle.1).set("r", CELL / 2 - 3);
            group.add(ring.set("fill", "#3aa0d0").set("fill-opacity", 0.16).set("stroke", "#3a8fb7"))
        }
        None => group,
    };
    let values = picture.values(cell);
    match values.single() {
        Some(value) if picture.is_given(cell) => {
            group.add(centred(value, middle, 28, INK).set("font-weight", "bold"))
        }
        Some(value) => group.add(centred(value, middle, 28, DEDUCED)),
        None => {
            let across = (picture.puzzle.shape().size() - 1).isqrt() + 1;
            let step = (CELL - 6) / across;
            let offset = |place: usize| (CELL - step * across + step) / 2 + step * place;
            // The candidates move closer together to make room for a label.
            let (top, pitch) = if has_label {
                let pitch = (CELL - LABEL_DEPTH - 4) / across;
                (LABEL_DEPTH + 1 + pitch / 2, pitch)
            } else {
                (offset(0), step)
            };
            values.iter().fold(group, |group, value| {
                let place = (x + offset(value.index() % across), y + top + pitch * (value.index() / across));
                group.add(centred(value, place, (step - 1).min(pitch + 1), PENCIL))
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::puzzle;
    use crate::testing::variants::described;

    #[test]
    fn marks_have_shapes_and_a_caption_stays_text() {
        let puzzle = puzzle("1..1.........2..");
        let picture = Picture::of(&puzzle)
            .marking([0, 3, 13].map(Cell::at), Mark::Note)
            .marking([Cell::at(0)], Mark::Fault);
        let document = draw(&[(picture, vec!["<b>&\x1b".to_owned()])]);
        assert_eq!(["<circle", "#c62f21", "bold"].map(|part| document.matches(part).count()), [2, 1, 3]);
        assert!(document.contains("&lt;b&gt;&amp;\\u{1b}"), "{document}");
    }

    /// Gives the baseline and the size of each text with this content.
    fn texts(document: &str, content: &str) -> Vec<(usize, usize)> {
        let number = |line: &str, name: &str| {
            line.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
        };
        let tags = document.lines().zip(document.lines().skip(1)).filter(|&(_, next)| next == content);
        tags.map(|(tag, _)| (number(tag, "y"), number(tag, "font-size"))).collect()
    }

    #[test]
    fn a_label_is_large_and_ends_above_the_digit_and_the_candidates() {
        let rules = r#"[{"type":"cage","sum":17,"cells":["r1c1","r2c1"]},{"type":"cage","sum":16,"cells":["r1c2","r2c2"]},
            {"type":"candidates","cells":["r1c1"],"values":[1,8]},{"type":"look-and-say","clue":"111213","cells":["r1c5"]}]"#;
        let puzzle =
            described(&format!(r#""size":9,"box":[3,3],"rules":{rules}"#), &format!("{:.<81}", ".7"));
        let document = unnumbered_grid(&Picture::of(&puzzle)).to_string();
        assert_eq!([texts(&document, "17"), texts(&document, "111213")], [[(12, 14)], [(12, 11)]]);
        for value in ["1", "7", "8"] {
            let [(baseline, size)] = texts(&document, value)[..] else { panic!("{document}") };
            // A digit is at most 0.73 of its size high.
            assert!(baseline - size * 73 / 100 > 12 && baseline < CELL - 3, "{value} at {baseline}");
        }
    }
}
