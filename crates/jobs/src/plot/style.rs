//! How series are told apart. Each has its own dashes and marker as well as its colour, so it reads in grey.

use super::figure::{BLACK, Colour, Figure, Outline, Pen, Point, WHITE, rectangle};

const MARKER_RADIUS: f64 = 1.8;
pub(super) const LIGHT_BLUE: Colour = [184, 214, 236];

#[derive(Clone, Copy)]
enum Marker {
    Disc,
    Square,
    Triangle,
    Diamond,
    Wedge,
    Cross,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub pen: Pen,
    marker: Option<Marker>,
}

impl Style {
    /// The colours are Okabe and Ito's for colour-blind readers, with the two lightest made darker for print.
    pub const SERIES: [Style; 6] = [
        Style::new([0, 114, 178], &[], Marker::Disc),
        Style::new([213, 94, 0], &[3.5, 1.5], Marker::Square),
        Style::new([0, 158, 115], &[1.0, 1.2], Marker::Triangle),
        Style::new(BLACK, &[4.0, 1.2, 1.0, 1.2], Marker::Diamond),
        Style::new([184, 88, 141], &[7.0, 2.0], Marker::Wedge),
        Style::new([166, 112, 0], &[2.0, 2.0], Marker::Cross),
    ];
    /// A curve to compare with lies behind the others, broad and pale.
    pub const REFERENCE: Style = Style { pen: Pen::solid([190; 3], 2.4), marker: None };

    const fn new(colour: Colour, dashes: &'static [f64], marker: Marker) -> Style {
        Style { pen: Pen { colour, width: 0.9, dashes }, marker: Some(marker) }
    }

    pub fn mark(&self, figure: &mut Figure, (x, y): Point) {
        let (colour, reach) = (self.pen.colour, MARKER_RADIUS);
        let polygon = |corners: &[Point]| {
            Outline::Polygon(
                corners.iter().map(|(across, down)| (x + across * reach, y + down * reach)).collect(),
            )
        };
        let (outline, fill) = match self.marker {
            None => (Outline::Circle { centre: (x, y), radius: self.pen.width / 2.0 }, colour),
            Some(Marker::Disc) => (Outline::Circle { centre: (x, y), radius: 0.8 * reach }, colour),
            Some(Marker::Square) => {
                (rectangle((x - 0.85 * reach, y - 0.85 * reach), (x + 0.85 * reach, y + 0.85 * reach)), WHITE)
            }
            Some(Marker::Triangle) => (polygon(&[(0.0, -1.0), (0.95, 0.7), (-0.95, 0.7)]), colour),
            Some(Marker::Diamond) => {
                (polygon(&[(0.0, -1.15), (1.15, 0.0), (0.0, 1.15), (-1.15, 0.0)]), WHITE)
            }
            Some(Marker::Wedge) => (polygon(&[(0.0, 1.1), (1.05, -0.8), (-1.05, -0.8)]), WHITE),
            Some(Marker::Cross) => return cross(figure, (x, y), reach, Pen::solid(colour, 0.8)),
        };
        figure.shape(outline, Some(Pen::solid(colour, 0.6)), Some(fill));
    }
}

pub(super) fn cross(figure: &mut Figure, (x, y): Point, reach: f64, pen: Pen) {
    figure.line([(x - reach, y - reach), (x + reach, y + reach)], pen);
    figure.line([(x - reach, y + reach), (x + reach, y - reach)], pen);
}
