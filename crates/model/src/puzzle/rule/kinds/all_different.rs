//! Groups without a repeat. One with as many cells as there are values is a further house.

use super::*;

pub const ALL_DIFFERENT: Kind = Kind {
    name: "all-different",
    noun: "group of different values",
    meaning: "The digits in it differ.",
    scope: Scope::Cells(1),
    holds: |rule| rule.all_differ(),
    constraints: |rule, shape| {
        let cells = rule.cells.clone();
        Ok(vec![if cells.len() == shape.size() {
            Constraint::House { name: format!("the extra region at {}", shape.cell_name(cells[0])), cells }
        } else {
            Constraint::Distinct { cells, sum: None }
        }])
    },
    sign: Sign::Shading,
    words: "windoku,killer,cage,jigsaw,disjoint",
    fpuzzles: &[
        Item::House.under("extraregion"),
        Item::Cells.under("killercage").with(ItemValue::Words(&[("", 0), ("0", 0)])),
    ],
    iss: Iss::Cells("AllDifferent"),
    ..DEFAULTS
};
