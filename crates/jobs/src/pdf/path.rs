//! Outlines: circles, and the path data of SVG.

use pdf_writer::Content;
use svg::node::element::path::{Command, Data, Position};

use super::short;

type Point = (f64, f64);

/// A cubic curve is closest to a quarter circle with its handles at this share of the radius.
const HANDLE: f64 = 0.5523;

pub fn trace_circle(content: &mut Content, (x, y): Point, radius: f64) -> &mut Content {
    content.move_to(short(x + radius), short(y));
    trace_quarters(content, (x, y), (radius, 0.0), 4, true);
    content.close_path()
}

/// Goes on around `centre` from the end of `spoke`.
fn trace_quarters(
    content: &mut Content,
    (x, y): Point,
    mut spoke: Point,
    quarters: usize,
    is_clockwise: bool,
) {
    for _ in 0..quarters {
        let next = if is_clockwise { (-spoke.1, spoke.0) } else { (spoke.1, -spoke.0) };
        // The point lies so far towards the start of this quarter, and so far towards its end.
        let point = |start: f64, end: f64| {
            [x + start * spoke.0 + end * next.0, y + start * spoke.1 + end * next.1].map(short)
        };
        let ([x1, y1], [x2, y2], [x3, y3]) = (point(1.0, HANDLE), point(HANDLE, 1.0), point(0.0, 1.0));
        content.cubic_to(x1, y1, x2, y2, x3, y3);
        spoke = next;
    }
}

/// Traces straight lines and half circles. It gives `None` for data with anything else.
pub(super) fn trace_data(content: &mut Content, data: &str) -> Option<()> {
    let (mut start, mut at): (Point, Point) = Default::default();
    for command in Data::parse(data).ok()?.iter() {
        let (position, parameters) = match command {
            Command::Close => {
                content.close_path();
                at = start;
                continue;
            }
            Command::Move(position, parameters)
            | Command::Line(position, parameters)
            | Command::HorizontalLine(position, parameters)
            | Command::VerticalLine(position, parameters)
            | Command::EllipticalArc(position, parameters) => (position, parameters),
            _ => return None,
        };
        let numbers = Vec::from_iter(parameters.iter().map(|&number| f64::from(number)));
        let origin = |at: Point| if *position == Position::Relative { at } else { (0.0, 0.0) };
        match (command, &numbers[..]) {
            (Command::HorizontalLine(..), &[x]) => {
                at.0 = origin(at).0 + x;
                content.line_to(short(at.0), short(at.1));
            }
            (Command::VerticalLine(..), &[y]) => {
                at.1 = origin(at).1 + y;
                content.line_to(short(at.0), short(at.1));
            }
            (Command::EllipticalArc(..), &[radius, _, _, _, sweep, x, y]) => {
                let end = (origin(at).0 + x, origin(at).1 + y);
                let spoke = ((at.0 - end.0) / 2.0, (at.1 - end.1) / 2.0);
                if short(libm::hypot(spoke.0, spoke.1)) != short(radius) {
                    return None;
                }
                trace_quarters(content, (at.0 - spoke.0, at.1 - spoke.1), spoke, 2, sweep != 0.0);
                at = end;
            }
            (Command::Move(..) | Command::Line(..), numbers) => {
                for (place, [x, y]) in numbers.as_chunks().0.iter().enumerate() {
                    at = (origin(at).0 + x, origin(at).1 + y);
                    if place == 0 && matches!(command, Command::Move(..)) {
                        content.move_to(short(at.0), short(at.1));
                        start = at;
                    } else {
                        content.line_to(short(at.0), short(at.1));
                    }
                }
            }
            _ => return None,
        }
    }
    Some(())
}
