//! Plots that fit a column of a paper, as SVG and as PDF.
//!
//! ```text
//!   curves, boxes, scatter, bars     one file a kind of plot
//!   axis, frame, style, facets       what they share
//!   figure                           lines and text on a page, measured in points
//!   svg, pdf                         the same figure in each format
//! ```
//!
//! No plotting crate has both formats. Converting SVG to PDF takes a renderer, and with `svg2pdf` that is over four
//! minutes of processor time to build, against a quarter of a minute for writing the PDF directly.
//!
//! Invariant: a run that did not solve its puzzle is never drawn on the scale. It stands in a strip beyond the
//! scale's end, which has the name of the way in which the run ended.

mod axis;
mod bars;
mod boxes;
mod curves;
mod facets;
mod figure;
mod frame;
mod pdf;
mod scatter;
mod style;
mod svg;

pub use self::axis::{Axis, Scale};
pub use self::bars::bars;
pub use self::boxes::boxes;
pub use self::curves::{Curve, cactus, curves};
pub use self::facets::MOST_CURVES;
pub use self::figure::Figure;
pub use self::scatter::{MOST_DOTS, scatter};

/// The width of a figure in points. It fits the narrowest usual column, which is that of LaTeX's `twocolumn`.
const COLUMN: f64 = 228.0;

#[derive(Clone, Debug)]
pub struct Series<T> {
    pub name: String,
    pub values: Vec<T>,
}

/// What was measured of a run. Readings are ordered by their value, and the unsolved ones come last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Known(f64),
    /// The run ended in the way that this word names.
    Unsolved(&'static str),
}

impl Reading {
    pub const TIMEOUT: Reading = Reading::Unsolved("timeout");

    pub fn known(self) -> Option<f64> {
        if let Reading::Known(value) = self { Some(value) } else { None }
    }

    /// Gives the value, which is infinite for an unsolved run.
    pub fn value(self) -> f64 {
        self.known().unwrap_or(f64::INFINITY)
    }

    /// Timeouts come before the other unsolved runs, since they belong next to the line of the timeout.
    pub fn order(&self, other: &Reading) -> std::cmp::Ordering {
        let ending = |reading: &Reading| match *reading {
            Reading::Unsolved(word) if *reading != Reading::TIMEOUT => word,
            _ => "",
        };
        self.value().total_cmp(&other.value()).then(ending(self).cmp(ending(other)))
    }
}

#[cfg(test)]
mod tests;
