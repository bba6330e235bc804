//! A solving path as text, as JSON, as drawings and as a page.

mod drawing;
pub mod json;
mod page;
mod spaces;
pub(crate) mod text;

use itertools::Itertools;
use unica_model::words::counted;
use unica_solve::logic::human::{Stage, TECHNIQUES};

pub(crate) use self::drawing::captioned;
pub use self::drawing::{KEY, drawing};
pub use self::page::page;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Whether each step comes with its tables of candidates.
    pub spaces: bool,
}

/// Counts the steps by technique, the simplest first, as in `57 steps: 52 hidden-single, 4 pointing, 1 x-wing.`
fn tally(stages: &[Stage]) -> String {
    let counts = stages.iter().counts_by(|stage| stage.technique);
    let rank = |name: &str| TECHNIQUES.iter().position(|technique| technique.name == name);
    let parts =
        counts.iter().sorted_by_key(|(name, _)| rank(name)).map(|(name, count)| format!("{count} {name}"));
    format!("{}: {}.", counted(stages.len() as u64, "step"), parts.format(", "))
}
