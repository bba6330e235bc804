//! Marks between two cells: Kropki dots and pair sums.

use super::neighbours::{SIDE_BY_SIDE, pairs_apart};
use super::{Kind, NO_CELLS, Parameter, Rule, links, relate};
use crate::puzzle::Cell;

fn are_consecutive(a: u32, b: u32) -> bool {
    a.abs_diff(b) == 1
}

fn is_one_double(a: u32, b: u32) -> bool {
    a == 2 * b || b == 2 * a
}

pub const SUM: Kind = Kind {
    name: "sum",
    noun: "sum of #",
    parameter: Some(Parameter::Sum),
    cell_counts: 2..=2,
    constraints: |rule, shape| relate(shape, links(&rule.cells), |a, b| a + b == rule.number),
};

pub(crate) const KROPKI_WHITE: Kind = Kind {
    name: "kropki-white",
    noun: "white dot",
    parameter: None,
    cell_counts: 2..=2,
    constraints: |rule, shape| relate(shape, links(&rule.cells), are_consecutive),
};

pub(crate) const KROPKI_BLACK: Kind = Kind {
    name: "kropki-black",
    noun: "black dot",
    parameter: None,
    cell_counts: 2..=2,
    constraints: |rule, shape| relate(shape, links(&rule.cells), is_one_double),
};

pub(crate) const KROPKI_NEGATIVE: Kind = Kind {
    name: "kropki-negative",
    noun: "rule that all Kropki dots are shown",
    parameter: None,
    cell_counts: NO_CELLS,
    constraints: |_, shape| {
        relate(shape, pairs_apart(shape, &SIDE_BY_SIDE), |a, b| {
            !are_consecutive(a, b) && !is_one_double(a, b)
        })
    },
};

pub(super) fn exempt_dotted_pairs(rules: &mut [Rule]) {
    let dots = rules.iter().filter(|rule| [KROPKI_WHITE, KROPKI_BLACK].contains(rule.kind));
    let dotted: Vec<[Cell; 2]> =
        dots.flat_map(|dot| links(&dot.cells)).flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    for negative in rules.iter_mut().filter(|rule| *rule.kind == KROPKI_NEGATIVE) {
        negative.constraints.retain(|pair| dotted.iter().all(|dot| dot != pair.cells()));
    }
}
