//! The scale, and one step of a solving path.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::geometry::Candidate;

/// A value on the Sudoku Explainer scale, in tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ser(pub u8);

impl Ser {
    /// The rating of a puzzle that no technique of the scale can advance.
    pub const STUCK: Ser = Ser(200);

    pub(super) fn nearest(value: f64) -> Ser {
        Ser((10.0 * value + 0.5) as u8)
    }

    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl fmt::Display for Ser {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl FromStr for Ser {
    type Err = String;

    fn from_str(text: &str) -> Result<Ser, String> {
        let value = text.trim().parse().ok().filter(|value| (0.0..=Ser::STUCK.value()).contains(value));
        (value.map(Ser::nearest).filter(|ser| Some(ser.value()) == value)).ok_or_else(|| {
            format!("{text:?} is not a rating; give 0 to 20 with at most one decimal, as in 7.2")
        })
    }
}

pub(super) type Eliminations = SmallVec<[Candidate; 8]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Place(Candidate),
    Remove(Eliminations),
}

#[derive(Clone, Debug)]
pub struct Step {
    pub technique: &'static str,
    pub value: Ser,
    /// The number of nodes, if the step is a chain.
    pub(super) complexity: Option<u32>,
    pub(super) effect: Effect,
}

impl Step {
    pub(super) fn placing(technique: &'static str, value: Ser, candidate: Candidate) -> Step {
        Step { technique, value, complexity: None, effect: Effect::Place(candidate) }
    }

    /// Makes a step that removes `candidates`, or returns `None` if there are none.
    pub(super) fn removing(technique: &'static str, value: Ser, candidates: Eliminations) -> Option<Step> {
        let effect = (!candidates.is_empty()).then_some(Effect::Remove(candidates))?;
        Some(Step { technique, value, complexity: None, effect })
    }

    pub fn is_placement(&self) -> bool {
        matches!(self.effect, Effect::Place(_))
    }
}

/// Writes a step as in `1.2+258` and `7.1/8-519`: the value, a chain's complexity, and the row, column and
/// digit of what is placed or removed.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.value)?;
        self.complexity.iter().try_for_each(|complexity| write!(f, "/{complexity}"))?;
        let (sign, candidates) = match &self.effect {
            Effect::Place(candidate) => ('+', std::slice::from_ref(candidate)),
            Effect::Remove(candidates) => ('-', &candidates[..]),
        };
        (candidates.iter().sorted()).try_for_each(|at| {
            write!(f, "{sign}{}{}{}", at.cell() / 9 + 1, at.cell() % 9 + 1, at.digit() + 1)
        })
    }
}
