//! Grids as SVG. A marked cell has a square or a ring as well as a colour, so that it shows in grey.

use svg::Document;
use svg::node::element::{Circle, Group, Line, Rectangle, Text};

use super::{Mark, Picture};
use crate::puzzle::Cell;
use crate::words::printable;

const ACROSS: usize = 2;
const CELL: usize = 48;
const MARGIN: usize = 28;
const LINE_HEIGHT: usize = 20;
const CAPTION_COLUMNS: usize = 76;
/// Enough for a line of the caption in a wide sans-serif font.
const CAPTION_WIDTH: usize = 620;
const INK: &str = "#1a1a1a";
const PENCIL: &str = "#555555";
const DEDUCED: &str = "#1f5fa8";

/// A document with the pictures in rows, and the paragraphs of a caption below each.
pub(crate) fn draw(panels: &[(Picture, Vec<String>)]) -> String {
    let side = panels.iter().map(|(picture, _)| CELL * picture.puzzle.shape().size()).max().unwrap_or(0);
    let columns = if panels.len() > 1 { side * CAPTION_COLUMNS / CAPTION_WIDTH } else { CAPTION_COLUMNS };
    let wrapped = |caption: &[String]| {
        caption.iter().flat_map(|text| super::wrap(&printable(text), columns)).collect::<Vec<_>>()
    };
    let captions: Vec<Vec<String>> = panels.iter().map(|(_, caption)| wrapped(caption)).collect();
    let widest =
        captions.iter().flatten().map(|line| line.chars().count() * CAPTION_WIDTH / CAPTION_COLUMNS).max();
    let panel_width = 2 * MARGIN + side.max(widest.unwrap_or(0));
    let panel_height = 2 * MARGIN + side + LINE_HEIGHT * captions.iter().map(Vec::len).max().unwrap_or(0);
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
            let baseline = top + CELL * picture.puzzle.shape().size() + 8 + LINE_HEIGHT * number;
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

/// Text around a point. The shift stands in for `dominant-baseline`, which some viewers lack.
fn centred(content: impl ToString, (x, y): (usize, usize), size: usize, colour: &str) -> Text {
    text(&content.to_string(), (x, y + size * 7 / 20), size, colour)
}

fn grid(picture: &Picture) -> Group {
    let shape = picture.puzzle.shape();
    let mut group = Group::new().set("text-anchor", "middle");
    for cell in shape.cells() {
        let (row, column) = shape.position(cell);
        group = fill_cell(group, picture, cell, (CELL * column, CELL * row));
    }
    let side = CELL * shape.size();
    for (is_thick, colour, width) in [(false, "#b0b0b0", 1.0), (true, INK, 2.5)] {
        for place in 0..=shape.size() {
            let at = CELL * place;
            for (period, [x1, y1, x2, y2]) in
                [(shape.boxes().height(), [0, at, side, at]), (shape.boxes().width(), [at, 0, at, side])]
            {
                if place.is_multiple_of(period) == is_thick {
                    let line = Line::new().set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2);
                    group = group.add(
                        line.set("stroke", colour).set("stroke-width", width).set("stroke-linecap", "square"),
                    );
                }
            }
        }
    }
    for place in 0..shape.size() {
        let middle = CELL * place + CELL / 2;
        group = group
            .add(centred(place + 1, (middle, 0), 11, PENCIL).set("dy", -12))
            .add(centred(place + 1, (0, middle), 11, PENCIL).set("dx", -13));
    }
    group
}

fn fill_cell(mut group: Group, picture: &Picture, cell: Cell, (x, y): (usize, usize)) -> Group {
    let middle = (x + CELL / 2, y + CELL / 2);
    group = match picture.marks[cell] {
        Some(Mark::Fault) => {
            let square = Rectangle::new()
                .set("x", x + 4)
                .set("y", y + 4)
                .set("width", CELL - 8)
                .set("height", CELL - 8);
            group.add(square.set("fill", "#fbd5d0").set("stroke", "#c62f21").set("stroke-width", 2))
        }
        Some(Mark::Note) => {
            let ring = Circle::new().set("cx", middle.0).set("cy", middle.1).set("r", CELL / 2 - 3);
            group.add(ring.set("fill", "#e0f0f8").set("stroke", "#3a8fb7"))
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
            values.iter().fold(group, |group, value| {
                let place = (x + offset(value.index() % across), y + offset(value.index() / across));
                group.add(centred(value, place, step - 1, PENCIL))
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::puzzle;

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
}
