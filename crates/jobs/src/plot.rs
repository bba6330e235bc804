//! Plots as SVG. A time is in seconds, and is infinite for a run that did not solve its puzzle: such a
//! run is never drawn as a time.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unica_model::words::{duration, grouped, printable};

use crate::stats::{quantile, sorted};

const FONT: &str = "sans-serif";
const WIDTH: u32 = 900;
const LEGEND_WIDTH: u32 = 250;
/// Okabe and Ito's colours for colour-blind readers, and three more. Later lines are dashed.
const COLOURS: [(u8, u8, u8); 10] = [
    (0, 114, 178),
    (213, 94, 0),
    (0, 158, 115),
    (204, 121, 167),
    (230, 159, 0),
    (86, 180, 233),
    (0, 0, 0),
    (136, 34, 85),
    (153, 153, 51),
    (136, 136, 136),
];
/// A line with more points looks no different.
const MOST_POINTS: usize = 150;
const MOST_DOTS: usize = 500;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub struct Series<T> {
    pub name: String,
    pub values: Vec<T>,
}

/// An axis. For a logarithmic one, the range is in powers of ten.
pub struct Axis<'a> {
    title: &'a str,
    scale: Scale,
    range: Range<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Linear,
    LogCount,
    LogTime,
    Hidden,
}

impl<'a> Axis<'a> {
    pub fn new(title: &'a str, scale: Scale, values: impl IntoIterator<Item = f64>) -> Axis<'a> {
        let mut axis = Axis { title, scale, range: 0.0..1.0 };
        let places =
            sorted(values.into_iter().map(|value| axis.unbounded(value)).filter(|place| place.is_finite()));
        if let (Some(low), Some(high)) = (places.first(), places.last()) {
            axis.range = low.floor()..high.ceil().max(low.floor() + 1.0);
        }
        axis
    }

    fn unbounded(&self, value: f64) -> f64 {
        if matches!(self.scale, Scale::LogCount | Scale::LogTime) { value.log10() } else { value }
    }

    fn place(&self, value: f64) -> f64 {
        self.unbounded(value).clamp(self.range.start, self.range.end)
    }

    fn label(&self, place: f64) -> String {
        match self.scale {
            _ if (place - place.round()).abs() > 1e-6 => String::new(),
            Scale::Linear => format!("{place:.0}"),
            Scale::LogCount => grouped(10_f64.powf(place).round() as u64),
            Scale::LogTime => duration(10_f64.powf(place)),
            Scale::Hidden => String::new(),
        }
    }

    fn ticks(&self) -> usize {
        if self.scale == Scale::Hidden {
            0
        } else {
            ((self.range.end - self.range.start) as usize + 1).min(12)
        }
    }
}

fn colour(index: usize) -> RGBColor {
    let (red, green, blue) = COLOURS[index % COLOURS.len()];
    RGBColor(red, green, blue)
}

fn short(text: &str, length: usize) -> String {
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "?");
    if text.chars().count() > length { text.chars().take(length - 1).chain(['…']).collect() } else { text }
}

fn picture(size: (u32, u32), draw: impl FnOnce(&Area) -> Drawn) -> String {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, size).into_drawing_area();
    area.fill(&WHITE)
        .and_then(|()| draw(&area))
        .and_then(|()| area.present())
        .expect("drawing into a string does not fail");
    drop(area);
    text
}

fn chart<'a, 'b>(area: &'a Area<'b>, title: &str, x: &Axis, y: &Axis, left: u32) -> Drawn<Chart<'a, 'b>> {
    let mut builder = ChartBuilder::on(area);
    builder
        .caption(short(title, 80), (FONT, 19))
        .margin(14)
        .margin_right(28)
        .x_label_area_size(44)
        .y_label_area_size(left);
    let mut chart = builder.build_cartesian_2d(x.range.clone(), y.range.clone())?;
    (chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(RGBColor(228, 228, 228))
        .label_style((FONT, 15)))
    .x_labels(x.ticks())
    .y_labels(y.ticks())
    .x_desc(x.title)
    .y_desc(y.title)
    .x_label_formatter(&|place| x.label(*place))
    .y_label_formatter(&|place| y.label(*place))
    .draw()?;
    Ok(chart)
}

fn label(area: &Area, text: &str, at: (i32, i32), side: HPos) -> Drawn {
    area.draw(&Text::new(text, at, TextStyle::from((FONT, 15)).pos(Pos::new(side, VPos::Center))))
}

/// Draws a line for each series, with a legend beside them. An infinite value is unknown, and leaves a gap.
pub fn lines(title: &str, x: &Axis, y: &Axis, series: &[Series<(f64, f64)>]) -> String {
    picture((WIDTH, 520.max(70 + 20 * series.len() as u32)), |area| {
        let (left, right) = area.split_horizontally(WIDTH - LEGEND_WIDTH);
        let mut chart = chart(&left, title, x, y, 78)?;
        for (index, Series { name, values }) in series.iter().enumerate() {
            let known = values.split(|(_, value)| !value.is_finite()).filter(|stretch| !stretch.is_empty());
            let (mut paths, mut ends) = (Vec::new(), Vec::new());
            for stretch in known {
                let places: Vec<(f64, f64)> =
                    stretch.iter().map(|&(a, b)| (x.place(a), y.place(b))).collect();
                let drawn = places.iter().step_by(places.len().div_ceil(MOST_POINTS)).chain(places.last());
                paths.push(drawn.map(|point| chart.backend_coord(point)).collect::<Vec<_>>());
                ends.extend(places.last().copied());
            }
            let (top, style) = (56 + 20 * index as i32, colour(index).stroke_width(2));
            let key = (WIDTH - LEGEND_WIDTH) as i32 - 12;
            for path in paths.into_iter().chain([vec![(key, top), (key + 28, top)]]) {
                match index / COLOURS.len() {
                    0 => area.draw(&PathElement::new(path, style))?,
                    round => area.draw(&plotters::element::DashedPathElement::new(
                        path,
                        12 / round.min(4) as u32,
                        5,
                        style,
                    ))?,
                }
            }
            chart.draw_series(ends.into_iter().map(|end| Circle::new(end, 3, colour(index).filled())))?;
            label(&right, &short(name, 32), (22, top), HPos::Left)?;
        }
        Ok(())
    })
}

/// Plots how many puzzles each series solves within each time.
pub fn cactus(title: &str, series: &[Series<f64>]) -> String {
    let most = series.iter().map(|series| series.values.len()).max().unwrap_or(0);
    let x = Axis::new("puzzles solved", Scale::Linear, [0.0, most as f64]);
    let y = Axis::new(
        "time for one puzzle",
        Scale::LogTime,
        series.iter().flat_map(|series| series.values.clone()),
    );
    let ranked = |series: &Series<f64>| Series {
        name: series.name.clone(),
        values: (1..).map(f64::from).zip(sorted(series.values.clone())).collect(),
    };
    lines(title, &x, &y, &series.iter().map(ranked).collect::<Vec<_>>())
}

/// Plots the quartiles and extremes. What rests on an unsolved run is left open towards the edge.
pub fn boxes(title: &str, series: &[Series<f64>]) -> String {
    picture((WIDTH, 120 + 26 * series.len() as u32), |area| {
        let x = Axis::new(
            "time for one puzzle: extremes, quartiles and median",
            Scale::LogTime,
            series.iter().flat_map(|series| series.values.clone()),
        );
        let y = Axis::new("", Scale::Hidden, [0.0, series.len() as f64]);
        let (left, _) = area.split_horizontally(WIDTH - 100);
        let mut chart = chart(&left, title, &x, &y, 230)?;
        for (index, Series { name, values }) in series.iter().enumerate() {
            let (middle, times) = ((series.len() - index) as f64 - 0.5, sorted(values.clone()));
            let solved = &times[..times.partition_point(|time| time.is_finite())];
            let (start, end) =
                (chart.backend_coord(&(x.range.start, middle)), chart.backend_coord(&(x.range.end, middle)));
            label(area, &short(name, 32), (start.0 - 8, start.1), HPos::Right)?;
            if solved.len() < times.len() {
                label(
                    area,
                    &format!("{} unsolved", times.len() - solved.len()),
                    (end.0 + 10, end.1),
                    HPos::Left,
                )?;
            }
            let (Some(&least), Some(&most)) = (solved.first(), solved.last()) else { continue };
            let [low, median, high] = [0.25, 0.5, 0.75].map(|share| quantile(&times, share).unwrap_or(least));
            let whisker = PathElement::new(
                [(x.place(least), middle), (x.place(most), middle)],
                colour(index).stroke_width(2),
            );
            let body = Rectangle::new(
                [(x.place(low), middle - 0.3), (x.place(high), middle + 0.3)],
                colour(index).mix(0.4).filled(),
            );
            let mark = PathElement::new(
                [(x.place(median), middle - 0.38), (x.place(median), middle + 0.38)],
                BLACK.stroke_width(2),
            );
            chart.draw_series(low.is_finite().then_some(body))?;
            chart.draw_series([Some(whisker), median.is_finite().then_some(mark)].into_iter().flatten())?;
        }
        Ok(())
    })
}

/// Draws a point for each puzzle, or for evenly spaced ones of many. A puzzle that a series did not solve is a
/// cross on the far edge of that series' axis.
pub fn scatter(title: &str, across: &Series<f64>, up: &Series<f64>) -> String {
    picture((620, 600), |area| {
        let both = || across.values.iter().chain(&up.values).copied();
        let (x, y) =
            (Axis::new(&across.name, Scale::LogTime, both()), Axis::new(&up.name, Scale::LogTime, both()));
        let key = if both().all(f64::is_finite) { "" } else { " (× unsolved)" };
        let mut chart = chart(area, &format!("{title}{key}"), &x, &y, 78)?;
        chart.draw_series([PathElement::new(
            [(x.range.start, x.range.start), (x.range.end, x.range.end)],
            RGBColor(136, 136, 136),
        )])?;
        let pairs =
            across.values.iter().zip(&up.values).step_by(across.values.len().div_ceil(MOST_DOTS).max(1));
        let (solved, unsolved): (Vec<_>, Vec<_>) = pairs.partition(|(a, b)| a.is_finite() && b.is_finite());
        chart.draw_series(
            solved
                .into_iter()
                .map(|(&a, &b)| Circle::new((x.place(a), y.place(b)), 3, colour(0).mix(0.5).filled())),
        )?;
        chart.draw_series(
            unsolved
                .into_iter()
                .map(|(&a, &b)| Cross::new((x.place(a), y.place(b)), 4, colour(1).stroke_width(2))),
        )?;
        Ok(())
    })
}

/// Draws a panel for each series, with a labelled bar for each of its counts.
pub fn bars(panels: &[Series<(String, f64)>]) -> String {
    const PANEL: (i32, i32) = (WIDTH as i32 / 2, 18);
    let heights: Vec<i32> = panels
        .chunks(2)
        .map(|row| 60 + PANEL.1 * row.iter().map(|panel| panel.values.len()).max().unwrap_or(0) as i32)
        .collect();
    let width = if panels.len() == 1 { WIDTH / 2 } else { WIDTH };
    picture((width, 10 + heights.iter().sum::<i32>() as u32), |area| {
        for (index, Series { name, values }) in panels.iter().enumerate() {
            let (left, top) = (PANEL.0 * (index as i32 % 2), 16 + heights[..index / 2].iter().sum::<i32>());
            area.draw(&Text::new(short(name, 46), (left + 20, top), (FONT, 19)))?;
            let most = values.iter().map(|&(_, count)| count).fold(1.0, f64::max);
            for (row, (key, count)) in (0..).zip(values) {
                let (start, middle) = (left + 170, top + 36 + PANEL.1 * row);
                let end = start + (200.0 * count / most).ceil() as i32;
                label(area, &short(key, 21), (start - 8, middle), HPos::Right)?;
                area.draw(&Rectangle::new([(start, middle - 7), (end, middle + 7)], colour(0).filled()))?;
                label(area, &grouped(*count as u64), (end + 6, middle), HPos::Left)?;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsolved_run_is_marked_and_a_name_stays_text() {
        let series = [("<b>", [1e-3, 2e-3]), ("b", [1e-2, f64::INFINITY]), ("c", [f64::INFINITY; 2])];
        let series = series.map(|(name, values)| Series { name: name.to_owned(), values: values.into() });
        let plots = [cactus("t", &series), boxes("t", &series), scatter("t", &series[0], &series[1])];
        assert!(
            plots
                .iter()
                .all(|plot| plot.contains("&lt;b&gt;") && plot.contains("10 ms") && !plot.contains("NaN"))
        );
        assert!(plots[1].contains("1 unsolved") && plots[1].contains("2 unsolved"));
        assert_eq!([&plots[0], &plots[2]].map(|plot| plot.matches("<circle").count()), [2, 1]);
    }

    #[test]
    fn a_line_does_not_pass_through_an_unknown_value() {
        let axis = Axis::new("", Scale::Linear, [0.0, 3.0]);
        let count = |middle: f64| {
            let values = vec![(1.0, 1.0), (2.0, middle), (3.0, 1.0)];
            lines("t", &axis, &axis, &[Series { name: "a".to_owned(), values }]).matches("<polyline").count()
        };
        assert_eq!(count(f64::INFINITY), count(2.0) + 1);
    }
}
