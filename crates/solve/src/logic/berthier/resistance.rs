//! How long a puzzle holds out against trial and error. It is no scale, but it is quick, it is the same for equivalent
//! puzzles, and it rises in small steps with the ratings, which is what a search for hard puzzles needs.

use unica_model::puzzle::{Clock, Puzzle};

use super::network::{Network, State};
use super::trials::Trials;
use crate::logic::Candidates;

const ROUNDS: usize = 8;

/// Adds up the candidates that are open after each of a few rounds. A round removes at once all the candidates that
/// singles refute. Rules other than houses are not used.
pub fn resistance(puzzle: &Puzzle) -> usize {
    let (network, mut state) = Network::new(&Candidates::new(puzzle));
    let clock = Clock::default();
    let (mut trials, mut copy, mut total) = (Trials::new(&network, &clock), State::default(), 0);
    trials.settle(&mut state);
    for round in 0..ROUNDS {
        let is_refuted = |&candidate: &usize| {
            copy.copy(&state);
            !trials.assume(&mut copy, candidate)
        };
        let refuted = Vec::from_iter(network.open(&state).filter(is_refuted));
        if refuted.is_empty() {
            return total + (ROUNDS - round) * network.open(&state).count();
        }
        for candidate in refuted {
            if network.is_open(&state, candidate) {
                trials.deny(&mut state, candidate);
            }
        }
        total += network.open(&state).count();
    }
    total
}
