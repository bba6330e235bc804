//! Chains of two strong links in one value, which are named after the houses that they use.

use unica_model::puzzle::House;

use super::chains::{Graph, Ground, Kinds, PLACES};
use super::{Flow, GO_ON, Hint, Offer, Position, Role};

/// A strong link's house, and whether the link is between just two cells.
type Arm<'a> = (&'a House, bool);

/// Finds two strong links in parallel lines.
pub(super) fn skyscraper(position: &Position, offer: Offer) -> Flow {
    find(position, PLACES, |(a, _), (b, _)| a.is_line() && a.kind == b.kind, offer)
}

/// Finds two strong links in lines that cross.
pub(super) fn kite(position: &Position, offer: Offer) -> Flow {
    find(position, PLACES, |(a, _), (b, _)| a.is_line() && b.is_line() && a.kind != b.kind, offer)
}

/// Finds two strong links in any two houses.
pub(super) fn turbot_fish(position: &Position, offer: Offer) -> Flow {
    find(position, PLACES, |_, _| true, offer)
}

/// Finds a line with two places, and a box whose places lie in two lines.
pub(super) fn empty_rectangle(position: &Position, offer: Offer) -> Flow {
    let kinds = Kinds { groups: true, ..PLACES };
    find(position, kinds, |(a, is_pair), (b, _)| a.is_line() && is_pair && !b.is_line(), offer)
}

fn find(position: &Position, kinds: Kinds, fits: fn(Arm, Arm) -> bool, offer: Offer) -> Flow {
    let graph = Graph::new(position, kinds);
    for &first in graph.strong.iter().flatten() {
        for &second in graph.weak[first.on].iter().flat_map(|&off| &graph.strong[off]) {
            let (Ground::House(a), Ground::House(b)) = (first.ground, second.ground) else { continue };
            let nodes = [first.off, first.on, second.off, second.on].map(|node| &graph.nodes[node]);
            let is_pair = |place: usize| nodes[place].cells.len() + nodes[place + 1].cells.len() == 2;
            let is_apart = nodes[..2].iter().flat_map(|node| &node.cells).all(|&cell| !b.contains(cell));
            if is_apart
                && fits((a, is_pair(0)), (b, is_pair(2)))
                && !nodes[0].rivals.is_disjoint(&nodes[3].rivals)
            {
                let hint = graph.open_hint(&[first, second]);
                offer(Hint { figure: hint.figure.houses([a, b], Role::Main), ..hint })?;
            }
        }
    }
    GO_ON
}
