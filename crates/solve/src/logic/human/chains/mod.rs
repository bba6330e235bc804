//! Alternating inference chains: strong and weak links in turn, from a strong one to a strong one.
//!
//! If the first node is false the last is true, so their common rivals go. If the two ends exclude
//! each other the chain is a *loop*, in which every weak link has exactly one true end.

mod graph;

use itertools::Itertools;
use unica_model::words::listed;

pub(super) use self::graph::{Graph, Ground, Kinds, Strong};
use super::links::Group;
use super::sets::Als;
use super::{Figure, Flow, GO_ON, Hint, LinkKind, Offer, Position, Role, als};

const NONE: Kinds = Kinds { cells: false, houses: false, groups: false, sets: false };
pub(super) const PLACES: Kinds = Kinds { houses: true, ..NONE };
const PLAIN: Kinds = Kinds { cells: true, ..PLACES };
const GROUPED: Kinds = Kinds { groups: true, ..PLAIN };

pub(super) fn x_chain(position: &Position, offer: Offer) -> Flow {
    find(position, PLACES, offer)
}

pub(super) fn xy_chain(position: &Position, offer: Offer) -> Flow {
    find(position, Kinds { cells: true, ..NONE }, offer)
}

pub(super) fn plain(position: &Position, offer: Offer) -> Flow {
    find(position, PLAIN, offer)
}

pub(super) fn grouped(position: &Position, offer: Offer) -> Flow {
    find(position, GROUPED, offer)
}

pub(super) fn with_sets(position: &Position, offer: Offer) -> Flow {
    find(position, Kinds { sets: true, ..GROUPED }, offer)
}

pub(super) fn of_sets(position: &Position, offer: Offer) -> Flow {
    let graph = Graph::new(position, Kinds { sets: true, ..NONE });
    graph.each_chain(&mut |chain| {
        let joints = chain[1..].iter().map(|link| graph.nodes[link.off].value).collect_vec();
        als::row(position, &chain.iter().filter_map(Strong::set).collect_vec(), &joints)
            .map_or(GO_ON, &mut *offer)
    })
}

pub(super) fn find(position: &Position, kinds: Kinds, offer: Offer) -> Flow {
    let graph = Graph::new(position, kinds);
    graph.each_chain(&mut |chain| offer(graph.hint(chain)))
}

impl<'p> Strong<'p> {
    fn set(&self) -> Option<&'p Als> {
        if let Ground::Set(set) = self.ground { Some(set) } else { None }
    }
}

impl Graph<'_, '_> {
    fn hint(&self, chain: &[Strong]) -> Hint {
        let (start, end) = (chain[0].off, chain[chain.len() - 1].on);
        if self.weak[end].contains(&start) {
            return self.loop_hint(chain);
        }
        match self.nodes[start].candidates()[..] {
            [placement] if start == end => {
                let text =
                    format!("{}. That cannot be, so {}.", self.relay(chain), self.claim(&self.nodes[start]));
                Hint::placing(placement, text, self.draw(chain))
            }
            _ => self.open_hint(chain),
        }
    }

    /// Makes the hint for what follows from the two ends of the chain alone.
    pub fn open_hint(&self, chain: &[Strong]) -> Hint {
        let (first, last) = (&self.nodes[chain[0].off], &self.nodes[chain[chain.len() - 1].on]);
        let ends = if first.value == last.value {
            let cells = first.cells.iter().chain(&last.cells).copied().unique().collect_vec();
            format!("{} is {}", self.position.one_of(&cells), first.value)
        } else {
            format!("{}, or {}", self.claim(first), self.claim(last))
        };
        let eliminations = self.position.links().common_rivals(first, last);
        self.position.removing(eliminations, format!("{}. So {ends}", self.relay(chain)), self.draw(chain))
    }

    fn loop_hint(&self, chain: &[Strong]) -> Hint {
        let (position, mut eliminations, mut figure) = (self.position, Vec::new(), self.draw(chain));
        for (link, next) in chain.iter().zip(chain.iter().cycle().skip(1)) {
            let [off, on, excluded] = [link.off, link.on, next.off].map(|node| &self.nodes[node]);
            eliminations.extend(position.links().common_rivals(on, excluded));
            figure = figure.link(&on.candidates(), &excluded.candidates(), LinkKind::Weak);
            if let Some(set) = link.set() {
                eliminations
                    .extend(set.locking(position.links(), [off.value, on.value].into_iter().collect()));
            }
        }
        let side =
            |node: fn(&Strong) -> usize| listed(chain.iter().map(|link| self.claim(&self.nodes[node(link)])));
        let grounds = format!(
            "{}, which closes a loop. So either {}; or else {}",
            self.relay(chain),
            side(|link| link.on),
            side(|link| link.off)
        );
        position.removing(eliminations, grounds, figure)
    }

    fn claim(&self, node: &Group) -> String {
        format!("{} is {}", self.position.one_of(&node.cells), node.value)
    }

    /// The chain in words, without a full stop.
    fn relay(&self, chain: &[Strong]) -> String {
        let position = self.position;
        let clause = |(place, link): (usize, &Strong)| {
            let (off, on) = (&self.nodes[link.off], &self.nodes[link.on]);
            let verb = if off.cells.len() > 1 { "are" } else { "is" };
            let denial = format!("{} {verb} not {}", position.all_of(&off.cells), off.value);
            let so = if place == 0 { "," } else { ", so" };
            let (value, places) = (on.value, position.one_of(&on.cells));
            match link.ground {
                Ground::Cell if place == 0 => format!("{denial}, it is {value}"),
                Ground::Cell => format!("{denial} but {value}"),
                Ground::House(house) => format!("{denial}{so} the {value} of {house} is in {places}"),
                Ground::Set(set) => {
                    let rest = listed(set.values.iter().filter(|&other| other != off.value));
                    format!(
                        "{denial}{so} {} take up {rest}, with the {value} in {places}",
                        position.all_of(&set.cells)
                    )
                }
            }
        };
        format!("If {}", chain.iter().enumerate().map(clause).format("; then "))
    }

    fn draw(&self, chain: &[Strong]) -> Figure {
        let (mut figure, mut before) = (Figure::default(), None);
        for link in chain {
            let [off, on] = [link.off, link.on].map(|node| self.nodes[node].candidates());
            if let Some(before) = before.replace(on.clone()) {
                figure = figure.link(&before, &off, LinkKind::Weak);
            }
            let set = link.set().map(|set| set.cells.clone()).unwrap_or_default();
            figure = figure.link(&off, &on, LinkKind::Strong).cells(set, Role::Extra);
            figure = figure.marks(off, Role::Second).marks(on, Role::Main);
        }
        figure
    }
}
