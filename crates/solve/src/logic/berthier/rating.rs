//! W, B and the depth of trial and error: how much of each it takes, with singles, to solve a puzzle.

use unica_model::puzzle::{Clock, Puzzle, Stop};

use super::braids::Braids;
use super::chain::{Found, Search};
use super::network::{Network, State};
use super::trials::{Trials, refutable};
use super::whips::Whips;
use crate::logic::Candidates;

/// No 9x9 puzzle is known to need deeper trials than this.
const DEEPEST: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rating {
    /// This length or depth solves the puzzle. It is 0 if singles are enough.
    Exact(usize),
    /// Everything lower has been tried and is not enough. Rules beyond houses stop it at 0.
    AtLeast(usize, Stop),
    /// No length is enough, or no depth up to 3. A puzzle that is not unique always gets this rating.
    Beyond,
}

/// The longest whip of a solution that always plays the shortest.
pub fn whip_rating(puzzle: &Puzzle, clock: &Clock) -> Rating {
    rate(puzzle, clock, |network, state, reached| by_chains(Whips::default(), network, state, reached, clock))
}

/// The least length of braids that solves the puzzle.
pub fn braid_rating(puzzle: &Puzzle, clock: &Clock) -> Rating {
    rate(puzzle, clock, |network, state, reached| {
        by_chains(Braids::default(), network, state, reached, clock)
    })
}

/// The least depth of trial and error that solves the puzzle.
pub fn trial_depth(puzzle: &Puzzle, clock: &Clock) -> Rating {
    rate(puzzle, clock, |network, state, reached| {
        let mut trials = Trials::new(network, clock);
        for depth in 1..=DEEPEST {
            *reached = depth;
            if !trials.exhaust(state, depth, &mut |_| {})? || state.is_solved() {
                break;
            }
        }
        Ok(())
    })
}

/// Plays the singles, and then lets `solve` take over. `solve` keeps its last argument at the level that it
/// is trying.
fn rate(
    puzzle: &Puzzle,
    clock: &Clock,
    solve: impl FnOnce(&Network, &mut State, &mut usize) -> Result<(), Stop>,
) -> Rating {
    if puzzle.has_rules() {
        return Rating::AtLeast(0, Stop::Unsupported);
    }
    let (network, mut state) = Network::new(&Candidates::new(puzzle));
    if puzzle.is_contradictory() || !Trials::new(&network, clock).settle(&mut state) {
        return Rating::Beyond;
    }
    if state.is_solved() {
        return Rating::Exact(0);
    }
    let mut reached = 1;
    match solve(&network, &mut state, &mut reached) {
        Ok(()) if state.is_solved() => Rating::Exact(reached),
        Ok(()) => Rating::Beyond,
        Err(stop) => Rating::AtLeast(reached, stop),
    }
}

/// Solves by chains. All those of the least length are played at once, so that no order of scanning is favoured.
fn by_chains<S: Search>(
    mut search: S,
    network: &Network,
    state: &mut State,
    reached: &mut usize,
    clock: &Clock,
) -> Result<(), Stop> {
    // Braids of any length solve just what depth 1 solves, and whips solve no more.
    let (mut trials, mut limit) = (Trials::new(network, clock), state.clone());
    if !trials.exhaust(&mut limit, 1, &mut |_| {})? || !limit.is_solved() {
        return Ok(());
    }
    while !state.is_solved() {
        let (mut targets, mut refuted) = (refutable(network, state, clock)?, Vec::new());
        let mut length = if S::IS_CONFLUENT { *reached } else { 1 };
        while refuted.is_empty() {
            if targets.is_empty() {
                return Ok(());
            }
            *reached = length.max(*reached);
            for target in std::mem::take(&mut targets) {
                match search.find(network, state, target, length, clock)? {
                    Found::Chain(_) => refuted.push(target),
                    Found::NoneSoShort => targets.push(target),
                    Found::NoneAtAll => {}
                }
            }
            length += 1;
        }
        for target in refuted {
            trials.deny(state, target);
        }
    }
    Ok(())
}
