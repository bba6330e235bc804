//! Groups with one sum. The cells are those of all the groups, end to end.

use super::*;

pub const EQUAL_SUMS: Kind = Kind {
    name: "equal-sums",
    noun: "rule of equal sums",
    meaning: "They all have the same sum.",
    scope: Scope::List,
    parameters: &[Form::Numbers.called("lengths")],
    holds: |rule| groups(rule).into_iter().map(|group| rule.total(group)).all_equal(),
    constraints: |rule, shape| {
        let lengths = rule.numbers("lengths");
        if lengths.iter().any(|&length| length < 1) || lengths.iter().sum::<i64>() != rule.cells.len() as i64 {
            return Err("`lengths` must give the number of cells in each group".to_owned());
        }
        equal_sums(shape, groups(rule))
    },
    sign: Sign::Groups(YELLOW, groups),
    iss: Iss::Own("EqualSum"),
    ..DEFAULTS
};

fn groups(rule: &Rule) -> Vec<&[Cell]> {
    let mut rest = &rule.cells[..];
    rule.numbers("lengths").iter().filter_map(|&length| rest.split_off(..length as usize)).collect()
}
