//! Rules for single cells: candidates, and the lit segments of Digital Number Place.

use super::{Kind, ONE_OR_MORE, Parameter, Rule};
use crate::puzzle::{Cell, Constraint, Value, Values};

/// The names of the seven segments run clockwise from the top, and end with the middle one.
pub(crate) const SEGMENT_NAMES: &str = "abcdefg";
/// The segments of 1 to 9. The 6 and the 9 have tails, and the 7 has no hook.
const DIGITS: [&str; 9] = ["bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"];

pub const CANDIDATES: Kind = Kind {
    name: "candidates",
    noun: "candidates",
    parameter: Some(Parameter::Values),
    cell_counts: ONE_OR_MORE,
    constraints: |rule, _| Ok(limit(&rule.cells, Values::from_bits(rule.number))),
};

pub(crate) const SEGMENTS: Kind = Kind {
    name: "segments",
    noun: "segments",
    parameter: Some(Parameter::Segments),
    cell_counts: ONE_OR_MORE,
    constraints: |rule, shape| {
        if shape.size() > DIGITS.len() {
            return Err(format!("segments show 1 to 9, and the size is {}", shape.size()));
        }
        let has_all = |value: &Value| rule.lit_segments().all(|name| DIGITS[value.index()].contains(name));
        Ok(limit(&rule.cells, shape.values().iter().filter(has_all).collect()))
    },
};

fn limit(cells: &[Cell], values: Values) -> Vec<Constraint> {
    cells.iter().map(|&cell| Constraint::Limit { cell, values }).collect()
}

impl Rule {
    pub(in crate::puzzle) fn candidates(cell: Cell, values: Values) -> Rule {
        Rule {
            kind: &CANDIDATES,
            cells: vec![cell],
            number: values.bits(),
            constraints: limit(&[cell], values),
        }
    }

    /// Lists the names of the lit segments. The rule must be of the kind [`SEGMENTS`].
    pub fn lit_segments(&self) -> impl Iterator<Item = char> {
        SEGMENT_NAMES.chars().enumerate().filter(|(bit, _)| self.number >> bit & 1 == 1).map(|(_, name)| name)
    }
}
