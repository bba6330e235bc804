//! Box plots of times, a row for each series.
//!
//! The quartiles are those of all runs, with the unsolved ones as the slowest. Nothing is drawn past the slowest
//! solved run: a box whose upper quartile is unknown stays open there.

use itertools::Itertools;
use unica_model::words::grouped;

use super::axis::Axis;
use super::facets::Facets;
use super::figure::{Anchor, BLACK, Figure, LINE_HEIGHT, Outline, Pen, Point, fitted, rectangle, width_of};
use super::frame::{LABELS_HEIGHT, RULE, Ruler};
use super::style::LIGHT_BLUE;
use super::{COLUMN, Reading, Series};
use crate::stats::{quantile, sorted};

const ROW: f64 = 10.0;
const HALF_BOX: f64 = 3.0;
const WIDEST_NAME: f64 = 0.45 * COLUMN;
/// The rows of a panel are set in so far from its title.
const INDENT: f64 = 5.0;

pub fn boxes(series: &[Series<Reading>], timeout: f64) -> Figure {
    let rows = rows(series);
    let widest = rows.iter().map(|(indent, name, _)| indent + width_of(name)).fold(0.0, f64::max);
    let axis = Axis::of_times(
        "time for one puzzle",
        timeout,
        series.iter().flat_map(|series| series.values.clone()),
    );
    let (left, depth) = (widest.max(LINE_HEIGHT) + 6.0, ROW * rows.len() as f64 + 2.0);
    let margin = if axis.strips.is_empty() { 8.0 } else { 1.0 };
    let (ruler, origin) = (Ruler::across(&axis, COLUMN - left - margin), (left, depth + 1.0));

    let mut figure = Figure::new(COLUMN);
    ruler.draw_background(&mut figure, origin, depth);
    ruler.draw_lines(&mut figure, origin, depth);
    ruler.draw_labels(&mut figure, origin);
    for (row, (indent, name, times)) in rows.iter().enumerate() {
        let middle = ROW * (row as f64 + 0.5) + 2.0;
        figure.text(name, (indent + 1.0, middle), Anchor::Start);
        draw(&mut figure, &ruler, (left, middle), times);
    }
    let title_at = (left + ruler.length / 2.0, origin.1 + LABELS_HEIGHT + 1.0 + LINE_HEIGHT / 2.0);
    figure.text(&axis.title, title_at, Anchor::Middle);
    figure.height = origin.1 + LABELS_HEIGHT + LINE_HEIGHT + 2.0;
    figure
}

/// Gives the indent, the name and the times of each row. Series with crossed settings stand under headings.
fn rows(series: &[Series<Reading>]) -> Vec<(f64, String, &[Reading])> {
    let Facets { kinds, panels } = Facets::of(&series.iter().map(|series| &*series.name).collect_vec());
    if panels.len() == 1 || kinds.len() == 1 {
        return series
            .iter()
            .map(|series| (0.0, fitted(&series.name, WIDEST_NAME), &series.values[..]))
            .collect();
    }
    let mut rows = Vec::new();
    for panel in panels {
        rows.push((0.0, fitted(panel.title, WIDEST_NAME), &[][..]));
        for (place, kind) in panel.members {
            rows.push((INDENT, fitted(kinds[kind], WIDEST_NAME - INDENT), &series[place].values[..]));
        }
    }
    rows
}

fn draw(figure: &mut Figure, ruler: &Ruler, (left, middle): Point, readings: &[Reading]) {
    let unsolved = readings.iter().copied().filter(|reading| reading.known().is_none());
    for (count, ending) in unsolved.sorted_by(Reading::order).dedup_with_count() {
        figure.text(&grouped(count as u64), (left + ruler.place(ending, 0), middle), Anchor::Middle);
    }
    let times = sorted(readings.iter().map(|reading| reading.value()));
    let Some(&slowest) = times.iter().rfind(|time| time.is_finite()) else { return };
    let place = |time: f64| left + ruler.of_value(time);
    let upright = |x: f64, reach: f64| [(x, middle - reach), (x, middle + reach)];
    let (first, last) = (place(times[0]), place(slowest));
    for line in [[(first, middle), (last, middle)], upright(first, 1.5), upright(last, 1.5)] {
        figure.line(line, RULE);
    }
    let quartile = |share: f64| quantile(&times, share).filter(|time| time.is_finite()).map(place);
    let (top, bottom) = (middle - HALF_BOX, middle + HALF_BOX);
    match (quartile(0.25), quartile(0.75)) {
        (Some(low), Some(high)) => {
            figure.shape(rectangle((low, top), (high, bottom)), Some(RULE), Some(LIGHT_BLUE))
        }
        (Some(low), None) => {
            let open = vec![(last, top), (low, top), (low, bottom), (last, bottom)];
            figure.shape(Outline::Line(open), Some(RULE), Some(LIGHT_BLUE));
        }
        (None, _) => {}
    }
    if let Some(median) = quartile(0.5) {
        figure.line(upright(median, HALF_BOX + 0.8), Pen::solid(BLACK, 1.1));
    }
}
