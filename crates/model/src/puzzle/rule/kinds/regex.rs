//! Rules that a user states as a regular expression. The values are the characters `1` to `9` and then `A` to `P`.

use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::primitives::StateID;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

use super::*;
use crate::puzzle::Value;

/// The most bytes that each stage of compiling a pattern may take.
const LARGEST_TABLE: usize = 4 << 20;

pub const REGEX: Kind = Kind {
    name: "regex",
    noun: "pattern #",
    meaning: "The digits in order match the whole pattern #.",
    scope: Scope::List,
    parameters: &[Form::Text.called("pattern"), NAME],
    holds: |rule| {
        Matcher::of(rule).is_ok_and(|matcher| {
            let end = rule.values.iter().try_fold(matcher.start, |state, &value| matcher.step(state, value));
            end.is_some_and(|end| matcher.accepts(end))
        })
    },
    constraints: |rule, shape| {
        let matcher = Matcher::of(rule)?;
        let step = |_, &state: &StateID, value| matcher.step(state, value);
        accepted(shape, &rule.cells, matcher.start, step, |&end| matcher.accepts(end))
    },
    sign: Sign::Trace,
    iss: Iss::Own("Regex"),
    ..DEFAULTS
};

struct Matcher {
    table: dense::DFA<Vec<u32>>,
    start: StateID,
}

impl Matcher {
    fn of(rule: &Rule) -> Result<Matcher, String> {
        let (pattern, limit) = (rule.text("pattern"), Some(LARGEST_TABLE));
        let is_known = |character: char| character.is_ascii_alphanumeric() || "()[]{}|.*+?^-,".contains(character);
        if let Some(character) = pattern.chars().find(|&character| !is_known(character)) {
            return Err(format!("the pattern has {character:?}, which is neither a value nor an operator"));
        }
        let config = dense::Config::new().match_kind(MatchKind::All).start_kind(StartKind::Anchored);
        let table = dense::Builder::new()
            .configure(config.accelerate(false).dfa_size_limit(limit).determinize_size_limit(limit))
            .syntax(syntax::Config::new().unicode(false).utf8(false).case_insensitive(true))
            .thompson(thompson::Config::new().utf8(false).nfa_size_limit(limit))
            .build(pattern)
            .map_err(|_| "the pattern is malformed or too large".to_owned())?;
        let start = table.start_state(&start::Config::new().anchored(Anchored::Yes));
        Ok(Matcher { start: start.map_err(|error| error.to_string())?, table })
    }

    fn step(&self, state: StateID, value: i64) -> Option<StateID> {
        let next = self.table.next_state(state, Value::symbol(Value::new(value as u8)));
        (!self.table.is_dead_state(next)).then_some(next)
    }

    fn accepts(&self, state: StateID) -> bool {
        self.table.is_match_state(self.table.next_eoi_state(state))
    }
}
