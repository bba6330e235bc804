//! Aligned exclusion: of all the ways to fill two or three cells, those go that repeat a value or
//! leave no candidate to a cell that sees them all, an *excluder*.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use unica_model::puzzle::{Cell, Placement, Values};
use unica_model::words::listed;

use super::{Figure, Flow, GO_ON, Hint, Offer, Position, Role};

pub(super) fn exclusion<const N: usize>(position: &Position, offer: Offer) -> Flow {
    let excluders = |cell| {
        let peers = position.shape().peers(cell).iter();
        let mut excluders = FixedBitSet::with_capacity(position.shape().cell_count());
        excluders.extend(
            peers.filter(|&&peer| (2..=N).contains(&position.of(peer).len())).map(|peer| peer.index()),
        );
        (cell, excluders)
    };
    let cells: Vec<(Cell, FixedBitSet)> = position.open().map(excluders).collect();
    extend(position, N, &mut Vec::new(), &cells, offer)
}

/// Extends `base` to `size` cells from `cells`, each of which comes with the excluders that it shares with
/// all of `base`.
fn extend(
    position: &Position,
    size: usize,
    base: &mut Vec<Cell>,
    cells: &[(Cell, FixedBitSet)],
    offer: Offer,
) -> Flow {
    position.tick()?;
    for (place, (cell, shared)) in cells.iter().enumerate() {
        base.push(*cell);
        if base.len() == size {
            hint(position, base, &shared.ones().map(Cell::at).collect_vec()).map_or(GO_ON, &mut *offer)?;
        } else {
            let later = cells[place + 1..].iter().filter(|(_, own)| own.intersection_count(shared) > 1);
            extend(
                position,
                size,
                base,
                &later.map(|(cell, own)| (*cell, own & shared)).collect_vec(),
                offer,
            )?;
        }
        base.pop();
    }
    GO_ON
}

fn hint(position: &Position, base: &[Cell], excluders: &[Cell]) -> Option<Hint> {
    let options = |&cell: &Cell| position.of(cell).iter().map(move |value| cell.holding(value));
    let repeats = |filling: &[Placement]| {
        filling.iter().array_combinations().any(|[a, b]| a.value == b.value && position.sees(a.cell, b.cell))
    };
    let emptied = |filling: &[Placement]| {
        let used: Values = filling.iter().map(|held| held.value).collect();
        excluders.iter().copied().find(|&excluder| (position.of(excluder) - used).is_empty())
    };
    let fillings = || base.iter().map(options).multi_cartesian_product().filter(|filling| !repeats(filling));
    let mut eliminations = base.iter().flat_map(options).collect_vec();
    for filling in fillings().filter(|filling| emptied(filling).is_none()) {
        eliminations.retain(|candidate| !filling.contains(candidate));
        if eliminations.is_empty() {
            return None;
        }
    }
    let rejected = fillings().filter(|filling| filling.iter().any(|held| eliminations.contains(held)));
    let rejected = rejected.filter_map(|filling| Some((emptied(&filling)?, filling))).collect_vec();
    let used = rejected.iter().map(|&(excluder, _)| excluder).sorted().dedup().collect_vec();
    if used.is_empty() {
        return None;
    }
    let line = |(excluder, filling): &(Cell, Vec<Placement>)| {
        let filling = listed(filling.iter().map(|&held| position.shape().placement_name(held)));
        format!("{filling} would leave nothing for {}.", position.name(*excluder))
    };
    let grounds = format!("{} must leave a value for {}", position.all_of(base), position.all_of(&used));
    let figure = Figure::default()
        .cells(base.to_vec(), Role::Main)
        .marks(position.matching(used.clone(), position.shape().values()), Role::Second)
        .cells(used, Role::Second);
    Some(Hint {
        details: rejected.iter().map(line).collect(),
        ..position.removing(eliminations, grounds, figure)
    })
}
