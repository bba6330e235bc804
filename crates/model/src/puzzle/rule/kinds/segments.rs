//! The lit segments of Digital Number Place.

use super::*;

/// The names of the seven segments run clockwise from the top, and end with the middle one.
pub(crate) const SEGMENT_NAMES: &str = "abcdefg";
/// The segments of 1 to 9. The 6 and the 9 have tails, and the 7 has no hook.
const DIGITS: [&str; 9] = ["bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"];

pub const SEGMENTS: Kind = Kind {
    name: "segments",
    noun: "segments",
    meaning: "The digit, as a display shows it, has these segments and maybe more. \
        The 6 and the 9 have tails, and the 7 has three segments.",
    scope: Scope::Cells(1),
    parameters: &[Form::Letters(SEGMENT_NAMES).called("segments")],
    holds: |rule| rule.values.iter().all(|&value| has_all(rule, value)),
    constraints: |rule, shape| {
        if shape.size() > DIGITS.len() {
            return Err(format!("segments show 1 to 9, and the size is {}", shape.size()));
        }
        limit(&rule.cells, values_where(shape, |value| has_all(rule, value)))
    },
    sign: Sign::Figure(Figure::Segments),
    ..DEFAULTS
};

fn has_all(rule: &Rule, value: i64) -> bool {
    rule.text("segments").chars().all(|name| DIGITS[value as usize - 1].contains(name))
}
