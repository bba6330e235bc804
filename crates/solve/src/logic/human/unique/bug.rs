//! The bivalue universal grave (BUG): every open cell has two candidates, and every value that a
//! house still needs has two places in it. All the open cells are then one deadly pattern.

use itertools::Itertools;
use unica_model::puzzle::{Cell, PerCell, Values};

use super::super::{Figure, Flow, GO_ON, Offer, Position, Role};
use super::Trap;

const MOST_ROOFS: usize = 4;
const MOST_CANDIDATES: usize = 5;

pub(in super::super) fn bug(position: &Position, offer: Offer) -> Flow {
    let Some(uniqueness) = &position.knowledge.uniqueness else { return GO_ON };
    let fits = |cell| {
        (2..=MOST_CANDIDATES).contains(&position.of(cell).len())
            && uniqueness.may_swap(cell, position.of(cell))
    };
    let roofs = position.open().filter(|&cell| position.of(cell).len() > 2).collect_vec();
    if !(1..=MOST_ROOFS).contains(&roofs.len()) || !position.open().all(fits) {
        return GO_ON;
    }
    let ways_to_keep_two = |&roof: &Cell| {
        let values = position.of(roof);
        values.iter().combinations(2).map(|kept| (roof, values - kept.into_iter().collect())).collect_vec()
    };
    for roofs in roofs.iter().map(ways_to_keep_two).multi_cartesian_product() {
        if is_grave(position, &roofs) {
            let extras =
                roofs.iter().flat_map(|&(roof, extras)| position.matching([roof], extras)).collect_vec();
            let danger = format!(
                "Without {}, every open cell would have two candidates and every candidate two places in each of \
                 its houses, so the solution would not be unique.",
                position.spell(&extras)
            );
            let figure = Figure::default().cells(roofs.iter().map(|&(roof, _)| roof), Role::Main);
            Trap { position, roofs, danger, figure }.escape(offer)?;
        }
    }
    GO_ON
}

fn is_grave(position: &Position, roofs: &[(Cell, Values)]) -> bool {
    let mut kept = PerCell::new(position.shape(), |cell| position.of(cell));
    roofs.iter().for_each(|&(roof, extras)| kept[roof] = kept[roof] - extras);
    position.shape().houses().iter().all(|house| {
        let places = |value| position.open_cells(house).filter(|&cell| kept[cell].contains(value)).count();
        position.shape().values().iter().all(|value| matches!(places(value), 0 | 2))
    })
}
