//! Indexers. A cell's value is a place in one of its houses, and the cell there holds the first one's own place.

use super::*;
use crate::puzzle::HouseKind;

pub const ROW_INDEXER: Kind = Kind {
    name: "row-indexer",
    noun: "row indexer",
    meaning: "If the cell in row R holds V, then the cell of its column in row V holds R.",
    scope: Scope::Cells(1),
    holds: |rule| holds(rule, HouseKind::Column),
    constraints: |rule, shape| constraints(rule, shape, HouseKind::Column),
    sign: Sign::Figure(Figure::Tint(BLUE)),
    words: "indexer",
    fpuzzles: &[Item::Cells.under("rowindexer").by_add_on("Row Indexer")],
    iss: Iss::Cells("Indexing~R"),
    ..DEFAULTS
};

pub const COLUMN_INDEXER: Kind = Kind {
    name: "column-indexer",
    noun: "column indexer",
    meaning: "If the cell in column C holds V, then the cell of its row in column V holds C.",
    holds: |rule| holds(rule, HouseKind::Row),
    constraints: |rule, shape| constraints(rule, shape, HouseKind::Row),
    sign: Sign::Figure(Figure::Tint(PINK)),
    fpuzzles: &[Item::Cells.under("columnindexer").by_add_on("Column Indexer")],
    iss: Iss::Cells("Indexing~C"),
    ..ROW_INDEXER
};

pub const BOX_INDEXER: Kind = Kind {
    name: "box-indexer",
    noun: "box indexer",
    meaning: "If the P-th cell of a box, in reading order, holds V, then its V-th cell holds P.",
    holds: |rule| holds(rule, HouseKind::Box),
    constraints: |rule, shape| constraints(rule, shape, HouseKind::Box),
    sign: Sign::Figure(Figure::Tint(GREEN)),
    fpuzzles: &[Item::Cells.under("boxindexer").by_add_on("Box Indexer")],
    iss: Iss::None,
    ..ROW_INDEXER
};

/// The cells of the house of this kind that has `cell`, and the place of `cell` among them, from 1.
fn house(shape: &Shape, cell: Cell, kind: HouseKind) -> Option<(&[Cell], i64)> {
    let line = || shape.houses_of(cell).find(|house| house.kind == kind);
    let cells = &if kind == HouseKind::Box { shape.region_of(cell).ok() } else { line() }?.cells;
    Some((cells, 1 + cells.iter().position(|&own| own == cell)? as i64))
}

fn holds(rule: &Filled, kind: HouseKind) -> bool {
    rule.cells.iter().all(|&cell| {
        let points_back = |(cells, own): (&[Cell], i64)| rule.at(cells[rule.at(cell) as usize - 1]) == own;
        house(rule.shape, cell, kind).is_some_and(points_back)
    })
}

/// The house has the cell's place as a value only once, so the implication holds both ways.
fn constraints(rule: &Rule, shape: &Shape, kind: HouseKind) -> Parts {
    require_single_grid(shape)?;
    let mut all = Vec::new();
    for &cell in &rule.cells {
        let (cells, own) = house(shape, cell, kind).ok_or("it needs boxes or regions")?;
        for (place, &other) in (1..).zip(cells).filter(|&(_, &other)| other != cell) {
            all.extend(relate(shape, [[cell, other]], |index, target| (index == place) == (target == own))?);
        }
    }
    Ok(all)
}
