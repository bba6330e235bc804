//! Rules that a user states as a table of the pairs that are allowed.

use super::*;

pub const PAIR_TABLE: Kind = Kind {
    name: "pair-table",
    noun: "table of pairs",
    meaning: "Each digit and the next are one of the listed pairs.",
    scope: Scope::Line(2),
    parameters: &[Form::Rows(2).called("pairs"), NAME],
    holds: |rule| rule.each_link(|a, b| rule.rows("pairs").contains(&vec![a, b])),
    constraints: |rule, shape| relate(shape, links(&rule.cells), table(rule, shape)?),
    sign: Sign::Trace,
    iss: Iss::Own("Pair"),
    ..DEFAULTS
};

pub const ALL_PAIRS_TABLE: Kind = Kind {
    name: "all-pairs-table",
    noun: "table of all pairs",
    meaning: "Each digit and every later one are one of the listed pairs.",
    scope: Scope::Cells(2),
    holds: |rule| rule.values.iter().array_combinations().all(|[&a, &b]| rule.rows("pairs").contains(&vec![a, b])),
    constraints: |rule, shape| relate_all(shape, &rule.cells, table(rule, shape)?),
    iss: Iss::Own("PairX"),
    ..PAIR_TABLE
};

fn table(rule: &Rule, shape: &Shape) -> Result<impl Fn(i64, i64) -> bool, String> {
    let mut partners = vec![0_u32; shape.size() + 1];
    for pair in rule.rows("pairs") {
        if let Some(number) = pair.iter().find(|number| !(1..=shape.size() as i64).contains(number)) {
            return Err(format!("{number} is not a value of the grid"));
        }
        partners[pair[0] as usize] |= 1 << pair[1];
    }
    Ok(move |a: i64, b: i64| partners[a as usize] >> b & 1 == 1)
}
