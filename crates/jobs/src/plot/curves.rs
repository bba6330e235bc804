//! Curves with a legend, in one panel or as small multiples with common axes.

use itertools::Itertools;

use super::axis::{Axis, Scale};
use super::facets::Facets;
use super::figure::{Anchor, Figure, LINE_HEIGHT, Point, fitted, width_of};
use super::frame::{Frame, LABELS_HEIGHT, Ruler};
use super::style::Style;
use super::{COLUMN, Reading, Series};

/// A line with more points looks no different.
const MOST_POINTS: usize = 150;
/// A curve has a marker on each point if there is this much room for each.
const LEAST_SPACING: f64 = 7.0;
/// Else its markers are so far apart.
const MARKER_SPACING: f64 = 36.0;
/// The length of a legend's sample of a line.
const KEY: f64 = 18.0;

pub type Curve = Series<(f64, Reading)>;

/// Draws the series, with `reference` behind them in each panel.
pub fn curves(x: &Axis, y: &Axis, series: &[Curve], reference: Option<&Curve>) -> Figure {
    let facets = Facets::of(&series.iter().map(|series| &*series.name).collect_vec());
    let mut figure = Figure::new(COLUMN);
    let kinds = facets.kinds.iter().copied().zip(Style::SERIES).filter(|(name, _)| !name.is_empty());
    let top = legend(&mut figure, kinds.chain(reference.map(|curve| (&*curve.name, Style::REFERENCE))));

    let (is_single, lanes) =
        (facets.panels.len() == 1, facets.kinds.len() + usize::from(reference.is_some()));
    let up = Ruler::up(y, if is_single { 118.0 } else { 46.0 }, lanes);
    let left = LINE_HEIGHT + 2.0 + up.labels_width();
    let widest = facets.panels.iter().map(|panel| width_of(panel.title)).fold(0.0, f64::max);
    let columns = (((COLUMN - left) / (widest + 6.0)) as usize).clamp(1, facets.panels.len().clamp(1, 3));
    let pitch = (COLUMN - left) / columns as f64;
    // The last label of one panel must not run into the first of the next.
    let gutter = x.widest_label() / 2.0 + if is_single { 2.0 } else { 7.0 };
    let across = Ruler::across(x, pitch - gutter);
    let heading = if is_single { 4.0 } else { LINE_HEIGHT + 2.0 };

    let mut bottom = top;
    for (index, panel) in facets.panels.iter().enumerate() {
        let (row, column) = ((index / columns) as f64, index % columns);
        bottom = top + (row + 1.0) * (heading + up.length) + row * (LABELS_HEIGHT + 1.0);
        let frame = Frame { origin: (left + column as f64 * pitch, bottom), x: &across, y: &up };
        frame.draw(&mut figure);
        across.draw_labels(&mut figure, frame.origin);
        if column == 0 {
            up.draw_labels(&mut figure, frame.origin);
        }
        if !is_single {
            let at = (frame.origin.0, bottom - up.length - 1.0 - LINE_HEIGHT / 2.0);
            figure.text(&fitted(panel.title, pitch - 6.0), at, Anchor::Start);
        }
        if let Some(reference) = reference {
            draw(&mut figure, &frame, reference, Style::REFERENCE, lanes - 1);
        }
        for &(place, kind) in &panel.members {
            draw(&mut figure, &frame, &series[place], Style::SERIES[kind], kind);
        }
    }
    let title_at = ((left + COLUMN - gutter) / 2.0, bottom + LABELS_HEIGHT + 1.0 + LINE_HEIGHT / 2.0);
    figure.text(&fitted(&x.title, COLUMN - left), title_at, Anchor::Middle);
    figure.turned_text(&fitted(&y.title, bottom - top), (LINE_HEIGHT / 2.0, (top + heading + bottom) / 2.0));
    figure.height = bottom + LABELS_HEIGHT + LINE_HEIGHT + 2.0;
    figure
}

/// Plots each series' times in ascending order, so that a curve shows how many puzzles it solves within each time.
pub fn cactus(series: &[Series<Reading>], reference: Option<&Series<Reading>>, timeout: f64) -> Figure {
    let ranked = |Series { name, values }: &Series<Reading>| Series {
        name: name.clone(),
        values: (1..).map(f64::from).zip(values.iter().copied().sorted_by(Reading::order)).collect(),
    };
    let most = series.iter().map(|series| series.values.len()).max().unwrap_or(0);
    let x = Axis::of_values("puzzles, from the fastest", Scale::Linear, [0.0, most as f64]);
    let times = series.iter().chain(reference).flat_map(|series| series.values.iter().copied());
    let y = Axis::of_times("time for one puzzle", timeout, times);
    curves(&x, &y, &series.iter().map(ranked).collect_vec(), reference.map(ranked).as_ref())
}

/// Sets the entries in lines from the top of the figure, and returns the height that they take.
fn legend<'a>(figure: &mut Figure, entries: impl Iterator<Item = (&'a str, Style)>) -> f64 {
    let (mut left, mut lines) = (COLUMN, 0.0);
    for (name, style) in entries {
        let name = fitted(name, COLUMN - KEY - 6.0);
        let width = KEY + 3.0 + width_of(&name);
        if left + width > COLUMN {
            (left, lines) = (2.0, lines + 1.0);
        }
        let middle = (lines - 0.5) * LINE_HEIGHT + 1.0;
        figure.line([(left, middle), (left + KEY, middle)], style.pen);
        style.mark(figure, (left + KEY / 2.0, middle));
        figure.text(&name, (left + KEY + 3.0, middle), Anchor::Start);
        left += width + 8.0;
    }
    lines * LINE_HEIGHT + 2.0
}

/// No line joins the scale to a strip, or one strip to another, since it would pass through values that no run had.
fn draw(figure: &mut Figure, frame: &Frame, curve: &Curve, style: Style, lane: usize) {
    let are_joined =
        |(_, a): &(f64, Reading), (_, b): &(f64, Reading)| a == b || a.known().and(b.known()).is_some();
    for stretch in curve.values.chunk_by(are_joined) {
        let drawn = stretch.iter().step_by(stretch.len().div_ceil(MOST_POINTS)).chain(stretch.last()).dedup();
        let points = drawn.map(|&(x, y)| frame.point(Reading::Known(x), y, lane)).collect_vec();
        if points.len() > 1 {
            figure.line(&points[..], style.pen);
        }
        let is_sparse = curve.values.len() as f64 <= frame.x.length / LEAST_SPACING;
        let marked = if is_sparse { points } else { spaced(&points, lane) };
        for point in marked {
            style.mark(figure, point);
        }
    }
}

/// Picks the last point and a few before it. Each lane starts elsewhere, so that like curves do not hide each other.
fn spaced(points: &[Point], lane: usize) -> Vec<Point> {
    let (&last, earlier) = points.split_last().expect("a stretch has a point");
    let mut next = points[0].0 + MARKER_SPACING * (lane as f64 + 0.5) / Style::SERIES.len() as f64;
    let mut picked = Vec::new();
    for &(x, y) in earlier {
        if x >= next && x + MARKER_SPACING / 6.0 < last.0 {
            picked.push((x, y));
            next = x + MARKER_SPACING;
        }
    }
    picked.push(last);
    picked
}
