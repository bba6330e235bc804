//! Wings: a few cells with few candidates, one of which must hold a certain value.

use itertools::Itertools;
use unica_model::puzzle::{Cell, Values};

use super::links::holding;
use super::position::either;
use super::{Figure, Flow, GO_ON, LinkKind, Offer, Position, Role};

/// Finds a pivot that sees two pincers, xz and yz. It has x and y in an XY-wing, and z too in an XYZ-wing.
pub(super) fn pivoted<const PIVOT_VALUES: usize>(position: &Position, offer: Offer) -> Flow {
    for pivot in position.open().filter(|&cell| position.of(cell).len() == PIVOT_VALUES) {
        let values = position.of(pivot);
        let peers = position.shape().peers(pivot).iter().copied();
        let pincers: Vec<Cell> = peers.filter(|&peer| position.of(peer).len() == 2).collect();
        for (a, b) in pairs(&pincers) {
            let (of_a, of_b) = (position.of(a), position.of(b));
            let (Some(x), Some(y), Some(z)) =
                ((of_a - of_b).single(), (of_b - of_a).single(), (of_a & of_b).single())
            else {
                continue;
            };
            if values - Values::only(z) != [x, y].into_iter().collect() {
                continue;
            }
            let holders: Vec<Cell> =
                [a, b, pivot].into_iter().filter(|&cell| position.of(cell).contains(z)).collect();
            let eliminations = position.seen_by_all(&holders, z);
            if eliminations.is_empty() {
                continue;
            }
            let grounds = format!(
                "{} is {}. If it is {x}, {} is {z}; if it is {y}, {} is {z}. So {} is {z}",
                position.name(pivot),
                either(values.iter()),
                position.name(a),
                position.name(b),
                position.one_of(&holders)
            );
            let figure = Figure::default()
                .cells([pivot], Role::Main)
                .cells([a, b], Role::Second)
                .marks(position.matching([pivot, a, b], values), Role::Second)
                .marks(holding(&holders, z), Role::Main)
                .link(&[pivot.holding(x)], &[a.holding(x)], LinkKind::Weak)
                .link(&[pivot.holding(y)], &[b.holding(y)], LinkKind::Weak);
            offer(position.removing(eliminations, grounds, figure))?;
        }
    }
    GO_ON
}

/// Finds two cells with the same two values that cannot both be x, since they see all its places in a house.
pub(super) fn w_wing(position: &Position, offer: Offer) -> Flow {
    let bivalue: Vec<Cell> = position.open().filter(|&cell| position.of(cell).len() == 2).collect();
    for (a, b) in pairs(&bivalue).filter(|&(a, b)| position.of(a) == position.of(b) && !position.sees(a, b)) {
        let values = position.of(a);
        for (x, z) in values.iter().cartesian_product(values.iter()).filter(|(x, z)| x != z) {
            let eliminations = position.seen_by_all(&[a, b], z);
            for house in position.shape().houses().iter().filter(|_| !eliminations.is_empty()) {
                let places = position.places(house, x);
                let (near_a, near_b): (Vec<Cell>, _) =
                    places.iter().partition(|&&place| position.sees(a, place));
                if near_a.is_empty()
                    || near_b.is_empty()
                    || !near_b.iter().all(|&place| position.sees(b, place))
                {
                    continue;
                }
                let grounds = format!(
                    "{} are each {}. If both were {x}, {house} would have no place for it. So {} is {z}",
                    position.all_of(&[a, b]),
                    either(values.iter()),
                    position.one_of(&[a, b])
                );
                let (near_a, near_b) = (holding(&near_a, x), holding(&near_b, x));
                let figure = Figure::default()
                    .houses([house], Role::Second)
                    .cells([a, b], Role::Main)
                    .marks(holding(&[&places[..], &[a, b]].concat(), x), Role::Second)
                    .marks(holding(&[a, b], z), Role::Main)
                    .link(&[a.holding(x)], &near_a, LinkKind::Weak)
                    .link(&near_a, &near_b, LinkKind::Strong)
                    .link(&near_b, &[b.holding(x)], LinkKind::Weak);
                offer(position.removing(eliminations.clone(), grounds, figure))?;
            }
        }
    }
    GO_ON
}

fn pairs(cells: &[Cell]) -> impl Iterator<Item = (Cell, Cell)> {
    cells.iter().copied().array_combinations().map(|[a, b]| (a, b))
}
