//! Chains as plain data, and what the searches for them have in common.

use unica_model::puzzle::{Cell, Clock, House, Placement, Stop, Value};

use super::network::{Candidate, Network, State};

/// Something that takes exactly one of its candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable<'a> {
    Cell(Cell),
    /// The place of a value in a house.
    Place(&'a House, Value),
}

/// One variable of a chain. With the target assumed, `left` is false and `right` must be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link<'a> {
    pub variable: Variable<'a>,
    pub left: Placement,
    /// The right candidate, or `None` where nothing is left for the variable, which ends a whip or a braid. A
    /// bivalue chain ends instead with a right candidate that is linked to the target.
    pub right: Option<Placement>,
}

/// A proof that `target` is false. Its length is the number of links.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain<'a> {
    pub target: Placement,
    pub links: Vec<Link<'a>>,
}

/// A [`Link`] in the numbers of a network.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub variable: usize,
    pub left: Candidate,
    pub right: Option<Candidate>,
}

impl<'a> Chain<'a> {
    pub(super) fn new(network: &Network<'a>, target: Candidate, hops: &[Hop]) -> Chain<'a> {
        let link = |hop: &Hop| Link {
            variable: network.variable(hop.variable),
            left: network.placement(hop.left),
            right: hop.right.map(|right| network.placement(right)),
        };
        Chain { target: network.placement(target), links: hops.iter().map(link).collect() }
    }
}

pub(super) enum Found {
    Chain(Vec<Hop>),
    NoneSoShort,
    NoneAtAll,
}

/// A depth-first search for one kind of chain. It keeps its memory from one target to the next.
pub(super) trait Search {
    /// Whether every chain stays a chain, or gives way to one no longer, as candidates go.
    const IS_CONFLUENT: bool;

    /// Looks for a chain of at most `length` variables, which is at least 1.
    fn find(
        &mut self,
        network: &Network,
        state: &State,
        target: Candidate,
        length: usize,
        clock: &Clock,
    ) -> Result<Found, Stop>;
}

/// Counts the nodes of a search, so that it looks at the clock only now and then.
#[derive(Default)]
pub(super) struct Ticks(u8);

impl Ticks {
    pub fn check(&mut self, clock: &Clock) -> Result<(), Stop> {
        self.0 = self.0.wrapping_add(1);
        if self.0 == 1 { clock.check() } else { Ok(()) }
    }
}
