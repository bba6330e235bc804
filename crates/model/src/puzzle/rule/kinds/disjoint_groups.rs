//! The cells that have one place in their boxes make a house. In a jigsaw the place is that in reading order.

use super::diagonal::houses_hold;
use super::*;

pub const DISJOINT_GROUPS: Kind = Kind {
    name: "disjoint-groups",
    noun: "disjoint groups",
    meaning: "Cells that have the same place in their boxes differ.",
    holds: houses_hold,
    constraints: |_, shape| {
        require_single_grid(shape)?;
        let regions: Vec<_> = shape.cells().map(|cell| shape.region_of(cell)).try_collect()?;
        let regions = regions.into_iter().unique_by(|region| region.index).collect_vec();
        let group = |place: usize| Constraint::House {
            name: format!("disjoint group {}", place + 1),
            cells: regions.iter().map(|region| region.cells[place]).collect(),
        };
        Ok((0..shape.size()).map(group).collect())
    },
    words: "disjoint",
    fpuzzles: &[Item::Switch.under("disjointgroups")],
    iss: Iss::Flags(&["DisjointSets"]),
    ..DEFAULTS
};
