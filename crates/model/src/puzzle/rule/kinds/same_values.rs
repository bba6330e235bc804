//! Groups of one length that hold the same values. The cells are those of all the groups, end to end.

use super::*;

pub const SAME_VALUES: Kind = Kind {
    name: "same-values",
    noun: "rule of the same values",
    meaning: "They hold the same digits equally often, in any order.",
    scope: Scope::List,
    parameters: &[Form::From(2).called("groups")],
    holds: |rule| {
        let held = |group: &[Cell]| group.iter().map(|&cell| rule.at(cell)).sorted().collect_vec();
        groups(rule).into_iter().map(held).all_equal()
    },
    constraints: |rule, shape| {
        if rule.cells.len() as i64 % rule.number() != 0 {
            return Err(format!("its cells do not make {} groups of one length", rule.number()));
        }
        let groups = groups(rule);
        if groups[0].len() == 1 {
            return relate(shape, links(&rule.cells), |a, b| a == b);
        }
        let equally_often = |(pair, counted): (&[&[Cell]], i64)| {
            let sign = |place: usize| if place < pair[0].len() { 1 } else { -1 };
            let step = |place, lead: &i64, value| {
                Some(lead + sign(place) * i64::from(value == counted)).filter(|&lead| lead >= 0)
            };
            accepted(shape, &pair.concat(), 0, step, |&lead| lead == 0)
        };
        let counts = iproduct!(groups.windows(2), 1..=shape.size() as i64).map(equally_often);
        counts.chain([equal_sums(shape, groups.clone())]).flatten_ok().collect()
    },
    sign: Sign::Groups(TEAL, groups),
    words: "clone",
    iss: Iss::Cells("SameValues"),
    ..DEFAULTS
};

fn groups(rule: &Rule) -> Vec<&[Cell]> {
    rule.cells.chunks(rule.cells.len() / rule.number() as usize).collect()
}
