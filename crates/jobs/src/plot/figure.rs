//! Lines and text on a page. Lengths are in points, from the top left corner.

use unica_model::words::printable;

use crate::pdf::font;

pub(super) type Point = (f64, f64);
pub(super) type Colour = [u8; 3];

pub(super) const BLACK: Colour = [0; 3];
pub(super) const WHITE: Colour = [255; 3];
pub(super) const TEXT_SIZE: f64 = 7.0;
/// The room that a line of text takes.
pub(super) const LINE_HEIGHT: f64 = 9.0;

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub(super) width: f64,
    pub(super) height: f64,
    /// Later marks cover earlier ones.
    pub(super) marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub(super) enum Mark {
    Shape {
        outline: Outline,
        pen: Option<Pen>,
        fill: Option<Colour>,
    },
    /// `at` is on the baseline. Turned text reads upwards.
    Text {
        text: String,
        at: Point,
        anchor: Anchor,
        is_turned: bool,
    },
}

#[derive(Clone, Debug)]
pub(super) enum Outline {
    Line(Vec<Point>),
    Polygon(Vec<Point>),
    Circle { centre: Point, radius: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pen {
    pub colour: Colour,
    pub width: f64,
    /// The lengths of the dashes and the gaps, in turn. A solid line has none.
    pub dashes: &'static [f64],
}

impl Pen {
    pub const fn solid(colour: Colour, width: f64) -> Pen {
        Pen { colour, width, dashes: &[] }
    }
}

/// The part of a text that stands at its place.
#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// Gives the length of the part of `text` that comes before its place.
    pub fn lead(self, text: &str) -> f64 {
        match self {
            Anchor::Start => 0.0,
            Anchor::Middle => width_of(text) / 2.0,
            Anchor::End => width_of(text),
        }
    }
}

pub(super) fn width_of(text: &str) -> f64 {
    font::width(text, TEXT_SIZE)
}

/// Makes a user's text safe to draw, and cuts out its middle if it is wider than `room`. Both ends stay, since
/// names often differ only in their last word.
pub(super) fn fitted(text: &str, room: f64) -> String {
    // XML allows neither of these two characters.
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "?");
    if width_of(&text) <= room {
        return text;
    }
    let count_within = |characters: &mut dyn Iterator<Item = char>| {
        let mut left = (room - width_of("…")) / 2.0;
        let fits = |character: &char| {
            left -= font::advance(*character) * TEXT_SIZE;
            left >= 0.0
        };
        characters.take_while(fits).map(char::len_utf8).sum::<usize>()
    };
    let (head, tail) = (count_within(&mut text.chars()), count_within(&mut text.chars().rev()));
    format!("{}…{}", &text[..head], &text[text.len() - tail..])
}

pub(super) fn rectangle((left, top): Point, (right, bottom): Point) -> Outline {
    Outline::Polygon(vec![(left, top), (right, top), (right, bottom), (left, bottom)])
}

impl Figure {
    pub(super) fn new(width: f64) -> Figure {
        Figure { width, ..Figure::default() }
    }

    pub(super) fn shape(&mut self, outline: Outline, pen: Option<Pen>, fill: Option<Colour>) {
        self.marks.push(Mark::Shape { outline, pen, fill });
    }

    pub(super) fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.shape(Outline::Line(points.into()), Some(pen), None);
    }

    /// Writes a line of text whose capitals are centred on the height `y`.
    pub(super) fn text(&mut self, text: &str, (x, y): Point, anchor: Anchor) {
        let at = (x, y + font::CAP_HEIGHT * TEXT_SIZE / 2.0);
        self.marks.push(Mark::Text { text: text.to_owned(), at, anchor, is_turned: false });
    }

    pub(super) fn turned_text(&mut self, text: &str, (x, y): Point) {
        let at = (x + font::CAP_HEIGHT * TEXT_SIZE / 2.0, y);
        self.marks.push(Mark::Text { text: text.to_owned(), at, anchor: Anchor::Middle, is_turned: true });
    }
}
