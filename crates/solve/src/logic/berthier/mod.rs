//! Berthier's chains and ratings, after *Pattern-Based Constraint Satisfaction and Logic Puzzles*.
//!
//! A grid is seen as variables that each take exactly one candidate: the cells (his rc space) and
//! the places of a value in a house (rn, cn and bn). Two candidates are *linked* if they share a
//! variable. Every pattern here assumes a target and is led to a contradiction, so it holds in every
//! solution and needs no uniqueness.

mod backdoors;
mod bivalue;
mod braids;
mod chain;
mod network;
mod rating;
mod refutation;
mod resistance;
mod trials;
mod whips;

use unica_model::puzzle::{Clock, Stop};

use self::braids::Braids;
use self::chain::{Found, Search};
use self::network::Network;
use self::whips::Whips;
use super::Candidates;
pub use backdoors::{Backdoors, backdoors};
pub(crate) use chain::Variable;
pub use chain::{Chain, Link};
pub use rating::{Rating, braid_rating, trial_depth, whip_rating};
pub use refutation::Trial;
pub use resistance::resistance;

/// Finds a shortest chain of at most `longest` variables with two candidates each.
pub(crate) fn bivalue_chain<'a>(
    candidates: &Candidates<'a>,
    longest: usize,
    clock: &Clock,
) -> Result<Option<Chain<'a>>, Stop> {
    let (network, state) = Network::new(candidates);
    let mut best: Option<Chain> = None;
    for target in network.open(&state) {
        clock.check()?;
        let longest = best.as_ref().map_or(longest, |best| best.links.len() - 1);
        best = bivalue::shortest(&network, &state, target, longest).or(best);
    }
    Ok(best)
}

/// Finds a shortest whip of at most `longest` variables.
pub fn whip<'a>(
    candidates: &Candidates<'a>,
    longest: usize,
    clock: &Clock,
) -> Result<Option<Chain<'a>>, Stop> {
    shortest(candidates, Whips::default(), longest, clock)
}

/// Finds a shortest braid of at most `longest` variables.
pub fn braid<'a>(
    candidates: &Candidates<'a>,
    longest: usize,
    clock: &Clock,
) -> Result<Option<Chain<'a>>, Stop> {
    shortest(candidates, Braids::default(), longest, clock)
}

/// A candidate that trial and error refutes, with trials nested at most `depth` deep. At depth 1 it
/// is the one with the shortest refutation.
pub fn trial<'a>(
    candidates: &Candidates<'a>,
    depth: usize,
    clock: &Clock,
) -> Result<Option<Trial<'a>>, Stop> {
    let (network, state) = Network::new(candidates);
    refutation::find(&network, &state, depth, clock)
}

fn shortest<'a>(
    candidates: &Candidates<'a>,
    mut search: impl Search,
    longest: usize,
    clock: &Clock,
) -> Result<Option<Chain<'a>>, Stop> {
    let (network, state) = Network::new(candidates);
    let mut targets = trials::refutable(&network, &state, clock)?;
    for length in 1..=longest {
        let mut hopeful = Vec::new();
        for target in targets {
            match search.find(&network, &state, target, length, clock)? {
                Found::Chain(hops) => return Ok(Some(Chain::new(&network, target, &hops))),
                Found::NoneSoShort => hopeful.push(target),
                Found::NoneAtAll => {}
            }
        }
        targets = hopeful;
        if targets.is_empty() {
            break;
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests;
