//! The law of leftovers. Where a run of rows or columns nearly matches as many regions, the cells left over on the two
//! sides hold the same values.

use itertools::Itertools;
use unica_model::puzzle::{Cell, House, HouseKind, Regions};
use unica_model::words::listed;

use super::{Figure, Flow, GO_ON, Offer, Position, Role};

pub(super) fn law(position: &Position, offer: Offer) -> Flow {
    let shape = position.shape();
    if !matches!(shape.plan().regions, Regions::Jigsaw(_)) {
        return GO_ON;
    }
    let [rows, columns, regions] = [HouseKind::Row, HouseKind::Column, HouseKind::Box]
        .map(|kind| shape.houses().iter().filter(|house| house.kind == kind).collect_vec());
    // A region that is also a row or a column is not among the regions.
    for lines in (1..shape.size().min(regions.len() + 1))
        .flat_map(|count| rows.windows(count).chain(columns.windows(count)))
    {
        let is_in = |houses: &[&House], cell: Cell| houses.iter().any(|house| house.contains(cell));
        let outside = |region: &&&House| region.cells.iter().filter(|&&cell| !is_in(lines, cell)).count();
        let matched = regions.iter().k_smallest_by_key(lines.len(), outside).copied().collect_vec();
        let leftovers = |own: &[&House], other: &[&House]| {
            shape.cells().filter(|&cell| is_in(own, cell) && !is_in(other, cell)).collect_vec()
        };
        let (innies, outies) = (leftovers(lines, &matched), leftovers(&matched, lines));
        let shared = position.among(&innies) & position.among(&outies);
        let eliminations = position.matching(innies.iter().chain(&outies).copied(), shape.values() - shared);
        if !eliminations.is_empty() {
            let grounds = format!(
                "Together, {} hold the same values as {}. So {} hold the same as {}",
                listed(lines),
                listed(matched.iter().sorted_by_key(|region| region.index)),
                position.all_of(&innies),
                position.all_of(&outies)
            );
            offer(position.removing(
                eliminations,
                grounds,
                Figure::default().cells(innies, Role::Main).cells(outies, Role::Second),
            ))?;
        }
    }
    GO_ON
}
