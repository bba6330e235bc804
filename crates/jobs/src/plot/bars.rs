//! Counts as labelled bars.

use unica_model::words::grouped;

use super::figure::{Anchor, Figure, LINE_HEIGHT, fitted, rectangle, width_of};
use super::style::Style;
use super::{COLUMN, Series};

const WIDEST_LABEL: f64 = 0.4 * COLUMN;
/// The room for a panel's title, and that below its last bar.
const HEADING: f64 = 13.0;
const FOOT: f64 = 5.0;

/// Draws a panel for each series, up to `abreast` of them side by side.
pub fn bars(panels: &[Series<(String, f64)>], abreast: usize) -> Figure {
    let mut figure = Figure::new(COLUMN * panels.len().clamp(1, abreast) as f64);
    for row in panels.chunks(abreast) {
        let top = figure.height;
        for (column, panel) in row.iter().enumerate() {
            draw(&mut figure, panel, COLUMN * column as f64, top);
        }
        let tallest = row.iter().map(|panel| panel.values.len()).max().unwrap_or(0);
        figure.height += HEADING + LINE_HEIGHT * tallest as f64 + FOOT;
    }
    figure
}

fn draw(figure: &mut Figure, Series { name, values }: &Series<(String, f64)>, left: f64, top: f64) {
    figure.text(&fitted(name, COLUMN - 4.0), (left + 2.0, top + HEADING / 2.0), Anchor::Start);
    let labels = Vec::from_iter(values.iter().map(|(label, _)| fitted(label, WIDEST_LABEL)));
    let start = left + 12.0 + labels.iter().map(|label| width_of(label)).fold(0.0, f64::max);
    let most = values.iter().map(|&(_, count)| count).fold(1.0, f64::max);
    let room = left + COLUMN - start - width_of(&grouped(most as u64)) - 10.0;
    for (row, (label, &(_, count))) in labels.iter().zip(values).enumerate() {
        let (middle, mut end) = (top + HEADING + LINE_HEIGHT * (row as f64 + 0.5), start);
        figure.text(label, (start - 4.0, middle), Anchor::End);
        if count > 0.0 {
            // Even the smallest count can be seen.
            end += (room * count / most).max(0.5);
            let bar = rectangle((start, middle - 3.5), (end, middle + 3.5));
            figure.shape(bar, None, Some(Style::SERIES[0].pen.colour));
        }
        figure.text(&grouped(count as u64), (end + 3.0, middle), Anchor::Start);
    }
}
