//! Rules that enclose others. They nest.

use super::*;

pub const OR: Kind = Kind {
    name: "or",
    noun: "or",
    meaning: "At least one of the enclosed rules holds.",
    scope: Scope::Enclosing,
    parameters: &[Form::Rules.called("rules")],
    holds: |rule| rule.enclosed().iter().any(|inner| inner.holds_in(rule.grid, rule.shape)),
    constraints: |rule, _| {
        let branches = rule.enclosed().iter().map(|inner| as_enclosed(inner).collect_vec()).collect_vec();
        Ok(if branches.iter().any(Vec::is_empty) { Vec::new() } else { vec![Constraint::any_of(branches)] })
    },
    iss: Iss::Own("Or"),
    ..DEFAULTS
};

pub const AND: Kind = Kind {
    name: "and",
    noun: "and",
    meaning: "All of the enclosed rules hold.",
    holds: |rule| rule.enclosed().iter().all(|inner| inner.holds_in(rule.grid, rule.shape)),
    constraints: |rule, _| Ok(rule.enclosed().iter().flat_map(as_enclosed).collect()),
    iss: Iss::Own("And"),
    ..OR
};
