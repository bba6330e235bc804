//! An axis laid out on the page, with its grid, its labels, its strips and the line of the timeout.
//!
//! ```text
//!   |---------|---------|------¦░░░░░░░░░|░░░░░░░░░|
//!  1 ms     10 ms        150 ms  timeout   stalled
//! ```

use super::Reading;
use super::axis::Axis;
use super::figure::{
    Anchor, BLACK, Colour, Figure, LINE_HEIGHT, Pen, Point, TEXT_SIZE, WHITE, fitted, rectangle, width_of,
};

const GRID: Pen = Pen::solid([222; 3], 0.3);
pub(super) const RULE: Pen = Pen::solid(BLACK, 0.5);
const TIMEOUT: Pen = Pen { colour: BLACK, width: 0.7, dashes: &[2.5, 1.5] };
const STRIP: Colour = [236; 3];
const TICK: f64 = 2.0;
/// The least room between two labels side by side.
const GAP: f64 = 4.0;
/// The room below a scale for its ticks and their labels.
pub(super) const LABELS_HEIGHT: f64 = TICK + LINE_HEIGHT;
/// The room between two series in one strip.
const LANE: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Across,
    Up,
}

/// A label along an axis. Its place is a distance from the axis' start.
struct Label {
    text: String,
    place: f64,
    anchor: Anchor,
}

pub(super) struct Ruler<'a> {
    axis: &'a Axis,
    direction: Direction,
    /// The length of the scale and the strips together.
    pub length: f64,
    strip_lengths: Vec<f64>,
    /// How many series stand side by side in a strip.
    lanes: usize,
    /// The values that have a label.
    ticks: Vec<f64>,
}

impl<'a> Ruler<'a> {
    /// The scale gets what the strips leave of `length`. Where that is little, the strips' names are cut short.
    pub fn across(axis: &'a Axis, length: f64) -> Ruler<'a> {
        let wanted = Vec::from_iter(axis.strips.iter().map(|name| width_of(name) + GAP));
        let squeeze = (0.6 * length / wanted.iter().sum::<f64>()).min(1.0);
        let strip_lengths = wanted.iter().map(|length| length * squeeze).collect();
        Ruler { axis, direction: Direction::Across, length, strip_lengths, lanes: 1, ticks: Vec::new() }
            .with_ticks()
    }

    /// The strips come on top of `scale_length`.
    pub fn up(axis: &'a Axis, scale_length: f64, lanes: usize) -> Ruler<'a> {
        let strip_lengths = vec![(LINE_HEIGHT + 3.0).max(LANE * (lanes + 1) as f64); axis.strips.len()];
        let length = scale_length + strip_lengths.iter().sum::<f64>();
        Ruler { axis, direction: Direction::Up, length, strip_lengths, lanes, ticks: Vec::new() }.with_ticks()
    }

    pub fn scale_length(&self) -> f64 {
        self.length - self.strip_lengths.iter().sum::<f64>()
    }

    pub fn of_value(&self, value: f64) -> f64 {
        self.axis.share(value) * self.scale_length()
    }

    fn strip(&self, index: usize) -> [f64; 2] {
        let start = self.scale_length() + self.strip_lengths[..index].iter().sum::<f64>();
        [start, start + self.strip_lengths[index]]
    }

    /// Gives the distance of a reading from the axis' start. An unsolved run stands in its strip's `lane`.
    pub fn place(&self, reading: Reading, lane: usize) -> f64 {
        match reading {
            Reading::Known(value) => self.of_value(value),
            Reading::Unsolved(word) => {
                let index = self.axis.strips.iter().position(|&name| name == word);
                let [start, end] = self.strip(index.expect("an axis is made from all of its readings"));
                start + (end - start) * (lane + 1) as f64 / (self.lanes + 1) as f64
            }
        }
    }

    /// Gives the part of the axis that a label covers, with half the room that it needs beside it.
    fn extent(&self, Label { text, place, anchor }: &Label) -> [f64; 2] {
        match self.direction {
            Direction::Up => [-0.5, 0.5].map(|side| place + side * (TEXT_SIZE + 0.5)),
            Direction::Across => {
                let start = place - anchor.lead(text);
                [start - GAP / 2.0, start + width_of(text) + GAP / 2.0]
            }
        }
    }

    fn label(&self, value: f64) -> Label {
        Label { text: self.axis.label(value), place: self.of_value(value), anchor: Anchor::Middle }
    }

    /// Lists the labels of the timeout and of the strips.
    fn labels_beyond(&self) -> Vec<Label> {
        let timeout = self.axis.timeout.map(|timeout| Label { anchor: Anchor::End, ..self.label(timeout) });
        let strips = self.axis.strips.iter().enumerate().map(|(index, name)| {
            let [start, end] = self.strip(index);
            let room = if self.direction == Direction::Up { f64::INFINITY } else { end - start - GAP / 2.0 };
            Label { text: fitted(name, room), place: start.midpoint(end) + 1.0, anchor: Anchor::Middle }
        });
        timeout.into_iter().chain(strips).collect()
    }

    /// Chooses the most ticks whose labels touch neither each other nor those beyond the scale.
    fn with_ticks(self) -> Ruler<'a> {
        let extent = |value: f64| self.extent(&self.label(value));
        let taken = self.labels_beyond().first().map_or(f64::INFINITY, |label| self.extent(label)[0]);
        let mut best = Vec::new();
        for mut ticks in self.axis.tick_choices() {
            ticks.retain(|&value| extent(value)[1] <= taken);
            if ticks.len() > best.len()
                && ticks.windows(2).all(|pair| extent(pair[0])[1] <= extent(pair[1])[0])
            {
                best = ticks;
            }
        }
        Ruler { ticks: best, ..self }
    }

    /// Gives the room that the ticks and labels of an upright axis may take to its left, whatever its length.
    pub fn labels_width(&self) -> f64 {
        let beyond = self.labels_beyond().into_iter().map(|label| width_of(&label.text));
        beyond.fold(self.axis.widest_label(), f64::max) + TICK + 2.0
    }

    /// Gives the point that lies `along` the axis and `inwards` from it, if the plot's bottom left corner is `origin`.
    fn point(&self, (left, bottom): Point, along: f64, inwards: f64) -> Point {
        match self.direction {
            Direction::Across => (left + along, bottom - inwards),
            Direction::Up => (left + inwards, bottom - along),
        }
    }

    /// Draws the grid and the strips, which reach `depth` into the plot.
    pub fn draw_background(&self, figure: &mut Figure, origin: Point, depth: f64) {
        let point = |along: f64, inwards: f64| self.point(origin, along, inwards);
        let unlabelled = self.axis.decades().into_iter().filter(|decade| !self.ticks.contains(decade));
        for place in unlabelled.chain(self.ticks.iter().copied()).map(|value| self.of_value(value)) {
            figure.line([point(place, 0.0), point(place, depth)], GRID);
        }
        for [start, end] in (0..self.strip_lengths.len()).map(|index| self.strip(index)) {
            figure.shape(
                rectangle(point(start, 0.0), point(end, depth)),
                Some(Pen::solid(WHITE, 0.8)),
                Some(STRIP),
            );
        }
    }

    /// Draws the axis itself, which stops where the scale does, and the line of the timeout.
    pub fn draw_lines(&self, figure: &mut Figure, origin: Point, depth: f64) {
        let point = |along: f64, inwards: f64| self.point(origin, along, inwards);
        figure.line([point(0.0, 0.0), point(self.scale_length(), 0.0)], RULE);
        for (values, reach) in
            [(&self.axis.minor_ticks(self.scale_length()), TICK / 2.0), (&self.ticks, TICK)]
        {
            for place in values.iter().map(|&value| self.of_value(value)) {
                figure.line([point(place, 0.0), point(place, -reach)], RULE);
            }
        }
        if let Some(place) = self.axis.timeout.map(|timeout| self.of_value(timeout)) {
            figure.line([point(place, -TICK), point(place, depth)], TIMEOUT);
        }
    }

    pub fn draw_labels(&self, figure: &mut Figure, origin: Point) {
        let ticks = self.ticks.iter().map(|&value| self.label(value));
        for Label { text, place, anchor } in ticks.chain(self.labels_beyond()) {
            match self.direction {
                Direction::Up => figure.text(&text, self.point(origin, place, -TICK - 1.5), Anchor::End),
                Direction::Across => {
                    let (x, y) = self.point(origin, place, -TICK - LINE_HEIGHT / 2.0);
                    // The last label stays on the page.
                    let overhang = (x - anchor.lead(&text) + width_of(&text) + 0.5 - figure.width).max(0.0);
                    figure.text(&text, (x - overhang, y), anchor);
                }
            }
        }
    }
}

/// A plot's two axes, which meet at `origin`.
pub(super) struct Frame<'a> {
    pub origin: Point,
    pub x: &'a Ruler<'a>,
    pub y: &'a Ruler<'a>,
}

impl Frame<'_> {
    pub fn draw(&self, figure: &mut Figure) {
        self.x.draw_background(figure, self.origin, self.y.length);
        self.y.draw_background(figure, self.origin, self.x.length);
        self.x.draw_lines(figure, self.origin, self.y.length);
        self.y.draw_lines(figure, self.origin, self.x.length);
    }

    pub fn point(&self, x: Reading, y: Reading, lane: usize) -> Point {
        (self.origin.0 + self.x.place(x, 0), self.origin.1 - self.y.place(y, lane))
    }
}
