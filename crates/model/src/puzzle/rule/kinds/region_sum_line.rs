//! Region sum lines. Each visit to a box is a piece of its own, and the two ends of a loop are not joined.

use super::*;

pub const REGION_SUM_LINE: Kind = Kind {
    name: "region-sum-line",
    noun: "region sum line",
    meaning: "The borders of the boxes cut it into pieces that all have the same sum.",
    scope: Scope::Line(2),
    holds: |rule| pieces(rule, rule.shape).into_iter().map(|piece| rule.total(piece)).all_equal(),
    constraints: |rule, shape| {
        shape.region_of(rule.cells[0])?;
        equal_sums(shape, pieces(rule, shape))
    },
    sign: Sign::Line(BLUE, Ends::Plain),
    words: "region sum,sum line",
    fpuzzles: &[Item::Lines.under("regionsumline").by_add_on("Region Sum Line")],
    iss: Iss::Cells("RegionSumLine"),
    ..DEFAULTS
};

fn pieces<'a>(rule: &'a Rule, shape: &Shape) -> Vec<&'a [Cell]> {
    let region = |cell: &Cell| shape.region_of(*cell).map(|region| region.index);
    rule.cells.chunk_by(|a, b| region(a) == region(b)).collect()
}
