//! A figure as a PDF of one page.

use pdf_writer::Content;
use pdf_writer::types::LineJoinStyle;

use super::figure::{Colour, Figure, Mark, Outline, Pen, Point, TEXT_SIZE};
use crate::pdf::{Document, shares, short, trace_circle};

impl Figure {
    pub fn to_pdf(&self) -> Vec<u8> {
        let mut document = Document::default();
        let mut page = document.page((self.width, self.height));
        page.content.set_line_join(LineJoinStyle::RoundJoin);
        for mark in &self.marks {
            match *mark {
                Mark::Shape { ref outline, pen, fill } => draw(&mut page.content, outline, pen, fill),
                Mark::Text { ref text, at: (x, y), anchor, is_turned } => {
                    let lead = anchor.lead(text);
                    let matrix = if is_turned {
                        [0.0, -1.0, -1.0, 0.0, x, y + lead]
                    } else {
                        [1.0, 0.0, 0.0, -1.0, x - lead, y]
                    };
                    page.content.set_fill_gray(0.0);
                    page.show(text, TEXT_SIZE, matrix);
                }
            }
        }
        page.finish();
        document.finish()
    }
}

fn draw(content: &mut Content, outline: &Outline, pen: Option<Pen>, fill: Option<Colour>) {
    if let Some([red, green, blue]) = fill.map(shares) {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(Pen { colour, width, dashes }) = pen {
        let [red, green, blue] = shares(colour);
        content.set_stroke_rgb(red, green, blue).set_line_width(short(width));
        content.set_dash_pattern(dashes.iter().copied().map(short), 0.0);
    }
    match *outline {
        Outline::Line(ref points) => trace(content, points),
        Outline::Polygon(ref points) => trace(content, points).close_path(),
        Outline::Circle { centre, radius } => trace_circle(content, centre, radius),
    };
    match (pen, fill) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.stroke(),
        (None, _) => content.fill_nonzero(),
    };
}

fn trace<'a>(content: &'a mut Content, points: &[Point]) -> &'a mut Content {
    content.move_to(short(points[0].0), short(points[0].1));
    for &(x, y) in &points[1..] {
        content.line_to(short(x), short(y));
    }
    content
}
