//! The times of two series against each other, a point for each puzzle.

use super::axis::Axis;
use super::figure::{Anchor, Figure, LINE_HEIGHT, Outline, Pen, fitted};
use super::frame::{Frame, LABELS_HEIGHT, Ruler};
use super::style::{Style, cross};
use super::{COLUMN, Reading, Series};

/// Of more puzzles than this, evenly spaced ones are drawn.
pub const MOST_DOTS: usize = 1000;
const EQUAL: Pen = Pen::solid([90; 3], 0.5);
const TENFOLD: Pen = Pen { dashes: &[1.0, 1.5], ..EQUAL };

/// Both axes have the same scale, so the diagonal is where the two are equally fast.
pub fn scatter(across: &Series<Reading>, up: &Series<Reading>, timeout: f64) -> Figure {
    let axis = Axis::of_times("", timeout, across.values.iter().chain(&up.values).copied());
    let left = LINE_HEIGHT + 2.0 + Ruler::up(&axis, COLUMN, 1).labels_width();
    let x = Ruler::across(&axis, COLUMN - left - if axis.strips.is_empty() { 8.0 } else { 1.0 });
    let y = Ruler::up(&axis, x.scale_length(), 1);
    let frame = Frame { origin: (left, y.length + 4.0), x: &x, y: &y };

    let mut figure = Figure::new(COLUMN);
    frame.draw(&mut figure);
    x.draw_labels(&mut figure, frame.origin);
    y.draw_labels(&mut figure, frame.origin);
    let ([least, most], point) = (axis.span(), |x, y| frame.point(Reading::Known(x), Reading::Known(y), 0));
    figure.line([point(least, least), point(most, most)], EQUAL);
    if most > 10.0 * least {
        figure.line([point(least, 10.0 * least), point(most / 10.0, most)], TENFOLD);
        figure.line([point(10.0 * least, least), point(most, most / 10.0)], TENFOLD);
    }
    let [solved, unsolved] = [0, 1].map(|style| Pen::solid(Style::SERIES[style].pen.colour, 0.45));
    let step = across.values.len().div_ceil(MOST_DOTS).max(1);
    for (&a, &b) in across.values.iter().zip(&up.values).step_by(step) {
        let centre = frame.point(a, b, 0);
        match a.known().and(b.known()) {
            Some(_) => figure.shape(Outline::Circle { centre, radius: 1.3 }, Some(solved), None),
            None => cross(&mut figure, centre, 1.5, unsolved),
        }
    }
    let bottom = frame.origin.1 + LABELS_HEIGHT;
    let title = |series: &Series<Reading>, room: f64| fitted(&format!("time of {}", series.name), room);
    figure.text(
        &title(across, x.length),
        (left + x.length / 2.0, bottom + 1.0 + LINE_HEIGHT / 2.0),
        Anchor::Middle,
    );
    figure.turned_text(&title(up, y.length), (LINE_HEIGHT / 2.0, 4.0 + y.length / 2.0));
    figure.height = bottom + LINE_HEIGHT + 2.0;
    figure
}
