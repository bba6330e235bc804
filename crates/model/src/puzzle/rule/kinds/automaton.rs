//! Rules that a user states as a finite automaton, which need not be deterministic. States are any whole numbers.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::*;

/// A state of the table is a set of the user's states. This bounds the members of all those sets together.
const MOST_STEPS: usize = 20_000_000;

type States = SmallVec<[i64; 2]>;

pub const AUTOMATON: Kind = Kind {
    name: "automaton",
    noun: "automaton",
    meaning: "The digits in order lead the automaton from a state of its start to one that accepts. \
        A transition is a state, a digit and the next state.",
    scope: Scope::List,
    parameters: &[
        Form::Numbers.called("start"),
        Form::Numbers.called("accept"),
        Form::Rows(3).called("transitions"),
        NAME,
    ],
    holds: |rule| {
        let mut states = rule.numbers("start").to_vec();
        for &value in &rule.values {
            let taken = rule.rows("transitions").iter().filter(|own| own[1] == value && states.contains(&own[0]));
            states = taken.map(|own| own[2]).unique().collect();
        }
        states.iter().any(|state| rule.numbers("accept").contains(state))
    },
    constraints: |rule, shape| {
        let transitions = rule.rows("transitions");
        if rule.numbers("start").is_empty() || rule.numbers("accept").is_empty() {
            return Err("it needs a state in `start`, and one in `accept`".to_owned());
        } else if let Some(own) = transitions.iter().find(|own| !(1..=shape.size() as i64).contains(&own[1])) {
            return Err(format!("the transition {own:?} reads no value of the grid; write [from, value, to]"));
        }
        let targets: FxHashMap<(i64, i64), Vec<i64>> =
            transitions.iter().map(|own| ((own[0], own[1]), own[2])).into_group_map().into_iter().collect();
        let work = std::cell::Cell::new(0);
        let step = |_, states: &States, value: i64| {
            work.set(work.get() + states.len());
            let reached = states.iter().take_while(|_| work.get() <= MOST_STEPS);
            let mut next: States = reached.filter_map(|&from| targets.get(&(from, value))).flatten().copied().collect();
            work.set(work.get() + next.len());
            next.sort_unstable();
            next.dedup();
            (!next.is_empty()).then_some(next)
        };
        let accepting: FxHashSet<i64> = rule.numbers("accept").iter().copied().collect();
        let accepts = |states: &States| states.iter().any(|state| accepting.contains(state));
        let parts = accepted(shape, &rule.cells, rule.numbers("start").into(), step, accepts);
        if work.get() > MOST_STEPS { Err("it takes too long to make deterministic".to_owned()) } else { parts }
    },
    sign: Sign::Trace,
    iss: Iss::Own("NFA"),
    ..DEFAULTS
};
