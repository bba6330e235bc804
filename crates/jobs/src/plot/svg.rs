//! A figure as SVG.

use itertools::Itertools;
use svg::node::element::{Circle, Element, Polygon, Polyline, Rectangle, Text};
use svg::{Document, Node};

use super::figure::{Anchor, Colour, Figure, Mark, Outline, Pen, Point, TEXT_SIZE};
use crate::pdf::font;

/// Type that suits a paper is too small on a screen.
const PIXELS_PER_POINT: f64 = 2.0;

impl Figure {
    pub fn to_svg(&self) -> String {
        let mut document = Document::new()
            .set("viewBox", (0, 0, short(self.width), short(self.height)))
            .set("width", short(self.width * PIXELS_PER_POINT))
            .set("height", short(self.height * PIXELS_PER_POINT))
            .set("font-family", font::FAMILIES)
            .set("font-size", TEXT_SIZE)
            .set("stroke-linejoin", "round")
            .add(Rectangle::new().set("width", "100%").set("height", "100%").set("fill", "white"));
        for mark in &self.marks {
            match mark {
                Mark::Shape { outline, pen, fill } => document.append(shape(outline, *pen, *fill)),
                Mark::Text { text, at, anchor, is_turned } => {
                    document.append(words(text, *at, *anchor, *is_turned))
                }
            }
        }
        format!("{document}\n")
    }
}

fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn shape(outline: &Outline, pen: Option<Pen>, fill: Option<Colour>) -> Element {
    let listed =
        |points: &[Point]| points.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))).join(" ");
    let mut element: Element = match *outline {
        Outline::Line(ref points) => Polyline::new().set("points", listed(points)).into(),
        Outline::Polygon(ref points) => Polygon::new().set("points", listed(points)).into(),
        Outline::Circle { centre: (x, y), radius } => {
            Circle::new().set("cx", short(x)).set("cy", short(y)).set("r", short(radius)).into()
        }
    };
    element.assign("fill", fill.map_or("none".to_owned(), hex));
    if let Some(Pen { colour, width, dashes }) = pen {
        element.assign("stroke", hex(colour));
        element.assign("stroke-width", width);
        if !dashes.is_empty() {
            element.assign("stroke-dasharray", dashes.iter().join(" "));
        }
    }
    element
}

fn words(text: &str, (x, y): Point, anchor: Anchor, is_turned: bool) -> Text {
    let anchor = match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let (x, y) = (short(x), short(y));
    let text = Text::new(text).set("x", x).set("y", y).set("text-anchor", anchor);
    if is_turned { text.set("transform", format!("rotate(-90 {x} {y})")) } else { text }
}
