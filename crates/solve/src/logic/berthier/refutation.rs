//! One elimination by trial and error, cut down to what a reader needs to follow it.

use std::collections::VecDeque;

use unica_model::puzzle::{Clock, Placement, Stop};

use super::Chain;
use super::braids::with_lefts;
use super::network::{Candidate, Network, State};
use super::trials::{Trials, refutable};

/// A proof by trial and error that the target of `chain` is false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial<'a> {
    /// The candidates that fall in turn to shallower trials once the target is assumed. There are none at depth 1.
    pub refuted: Vec<Placement>,
    /// The singles that then leave a variable empty.
    pub chain: Chain<'a>,
}

pub(super) fn find<'a>(
    network: &Network<'a>,
    state: &State,
    deepest: usize,
    clock: &Clock,
) -> Result<Option<Trial<'a>>, Stop> {
    let mut shallow: Option<Trial> = None;
    for target in if deepest == 0 { Vec::new() } else { refutable(network, state, clock)? } {
        clock.check()?;
        let trial = traced(network, state, target, &[]);
        shallow = shallow.into_iter().chain(trial).min_by_key(|trial| trial.chain.links.len());
    }
    if shallow.is_some() {
        return Ok(shallow);
    }
    let mut trials = Trials::new(network, clock);
    for depth in 2..=deepest {
        for target in network.open(state) {
            let (mut assumed, mut refuted) = (state.clone(), Vec::new());
            trials.assume(&mut assumed, target);
            if trials.exhaust(&mut assumed.clone(), depth - 1, &mut |inner| refuted.push(inner))? {
                continue;
            }
            for place in (0..refuted.len()).rev() {
                let spared = refuted.remove(place);
                if !suffice(network, &mut trials, assumed.clone(), &refuted, depth - 1)? {
                    refuted.insert(place, spared);
                }
            }
            return Ok(traced(network, state, target, &refuted));
        }
    }
    Ok(None)
}

/// Whether each of `refuted` falls in its turn to a trial of this depth, and a contradiction follows.
fn suffice(
    network: &Network,
    trials: &mut Trials,
    mut state: State,
    refuted: &[Candidate],
    depth: usize,
) -> Result<bool, Stop> {
    for &candidate in refuted {
        if !network.is_open(&state, candidate) || trials.survives(&state, candidate, depth)? {
            return Ok(false);
        }
        if !trials.deny(&mut state, candidate) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Plays singles breadth first up to a contradiction, and keeps those that it rests on.
fn traced<'a>(
    network: &Network<'a>,
    start: &State,
    target: Candidate,
    refuted: &[Candidate],
) -> Option<Trial<'a>> {
    let (mut lean, mut forced, mut singles) = (start.clone(), VecDeque::new(), Vec::new());
    for &candidate in refuted {
        network.remove(&mut lean, candidate, |variable| forced.push_back(variable));
    }
    let mut state = lean.clone();
    network.assert(&mut state, target, |variable| forced.push_back(variable));
    let emptied = loop {
        if let Some(&variable) = forced.iter().find(|&&variable| state.of(variable) == 0) {
            break variable;
        }
        let variable = forced.pop_front()?;
        if state.of(variable).is_power_of_two() {
            let right = network.member(variable, state.of(variable));
            singles.push((variable, right));
            network.assert(&mut state, right, |variable| forced.push_back(variable));
        }
    };

    // Each candidate that a needed variable lost is put down to the first single that removed it.
    let mut is_needed = vec![false; singles.len()];
    let mut kept = Vec::new();
    for place in (0..=singles.len()).rev() {
        let (variable, right) = match singles.get(place) {
            Some(_) if !is_needed[place] => continue,
            Some(&(variable, right)) => (variable, Some(right)),
            None => (emptied, None),
        };
        kept.push((variable, right));
        let mut lost = lean.of(variable) & !network.cut(target, variable);
        for (earlier, &(_, right)) in singles[..place].iter().enumerate() {
            let cut = network.cut(right, variable);
            is_needed[earlier] |= lost & cut != 0;
            lost &= !cut;
        }
    }
    kept.reverse();
    Some(Trial {
        refuted: refuted.iter().map(|&candidate| network.placement(candidate)).collect(),
        chain: Chain::new(network, target, &with_lefts(network, start, target, &kept)),
    })
}
