//! Maximum and minimum cells, also called fortress cells. The cells of one rule are not compared with each other.

use super::*;

pub const MAXIMUM: Kind = Kind {
    name: "maximum",
    noun: "maximum",
    meaning: "The digit is larger than those beside it, except those that have the same mark.",
    scope: Scope::Cells(1),
    holds: |rule| borders(rule, rule.shape).all(|[own, other]| rule.at(own) > rule.at(other)),
    constraints: |rule, shape| relate(shape, borders(rule, shape), |own, other| own > other),
    sign: Sign::Figure(Figure::Peak),
    words: "fortress,inequality,arrow",
    fpuzzles: &[Item::Area.under("maximum")],
    ..DEFAULTS
};

pub const MINIMUM: Kind = Kind {
    name: "minimum",
    noun: "minimum",
    meaning: "The digit is smaller than those beside it, except those that have the same mark.",
    holds: |rule| borders(rule, rule.shape).all(|[own, other]| rule.at(own) < rule.at(other)),
    constraints: |rule, shape| relate(shape, borders(rule, shape), |own, other| own < other),
    sign: Sign::Figure(Figure::Pit),
    fpuzzles: &[Item::Area.under("minimum")],
    ..MAXIMUM
};

fn borders(rule: &Rule, shape: &Shape) -> impl Iterator<Item = [Cell; 2]> {
    let outwards = |&own: &Cell| shape.beside(own).map(move |other| [own, other]);
    rule.cells.iter().flat_map(outwards).filter(|[_, other]| !rule.cells.contains(other))
}
