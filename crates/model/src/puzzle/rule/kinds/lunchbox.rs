//! Lunchboxes: sandwiches inside the grid, whose crusts are their smallest and their largest value.

use super::sandwich::{filling, with_fixed_crusts};
use super::*;

pub const LUNCHBOX: Kind = Kind {
    name: "lunchbox",
    noun: "lunchbox of #",
    meaning: "The digits on it differ, and those that stand between the smallest and the largest add up to #.",
    scope: Scope::Cells(2),
    parameters: &[SUM_FROM_0],
    holds: |rule| rule.all_differ() && filling(&rule.values) == rule.number(),
    constraints: |rule, shape| {
        let (cells, sum) = (&rule.cells, rule.number());
        let mut all = vec![Constraint::Distinct { cells: cells.clone(), sum: None }];
        if cells.len() == shape.size() {
            all.extend(with_fixed_crusts(rule, shape)?);
        } else if cells.len() < shape.size() {
            let step = |place: usize, so_far: &Crusts, value: i64| match place {
                0 => Some(Crusts { earlier: value, later: value, ..*so_far }),
                _ => so_far.after(value, sum, shape.size() as i64),
            };
            all.extend(accepted(shape, cells, Crusts::default(), step, |end| end.is_right)?);
        }
        Ok(all)
    },
    sign: Sign::Line(OLIVE, Ends::Plain),
    words: "lunchbox,sandwich",
    iss: Iss::Cells("Lunchbox"),
    ..DEFAULTS
};

/// The two extremes so far. A sum past the clue is kept as one more than the clue.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Crusts {
    earlier: i64,
    later: i64,
    since_earlier: i64,
    since_later: i64,
    /// Whether the values between these two add up to the clue.
    is_right: bool,
}

impl Crusts {
    fn after(self, value: i64, sum: i64, size: i64) -> Option<Crusts> {
        let (low, high) = (self.earlier.min(self.later), self.earlier.max(self.later));
        let mut next = if value == low || value == high {
            return None;
        } else if low < value && value < high {
            Crusts { since_earlier: self.since_earlier + value, since_later: self.since_later + value, ..self }
        } else {
            let kept = if value < low { high } else { low };
            let between = if kept == self.later { self.since_later } else { self.since_earlier };
            Crusts { earlier: kept, later: value, since_earlier: between + value, since_later: 0, is_right: between == sum }
        };
        // The sum since one crust matters only if the other can still be outdone.
        let cap = |since: i64, other: i64| if other == 1 || other == size { sum + 1 } else { since.min(sum + 1) };
        next.since_earlier = cap(next.since_earlier, next.later);
        next.since_later = cap(next.since_later, next.earlier);
        Some(next)
    }
}
