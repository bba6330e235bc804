//! The declaration of a kind of rule.

use super::sign::Sign;
use super::spelling::{Fpuzzles, Iss};
use super::{Filled, KINDS, Parameter, Rule, Scope};
use crate::puzzle::{Constraint, Shape};

/// The constraints of a rule, or why the shape cannot have the rule.
pub(super) type Parts = Result<Vec<Constraint>, String>;

#[derive(Debug)]
pub struct Kind {
    /// The name is the `type` of the rule in JSON.
    pub name: &'static str,
    /// What a message calls such a rule. Here and in `meaning`, `#` stands for its first argument.
    pub noun: &'static str,
    /// The rule in a sentence for players.
    pub meaning: &'static str,
    pub scope: Scope,
    pub parameters: &'static [Parameter],
    /// The kinds of other rules on which its meaning depends.
    pub(super) heeds: &'static [&'static Kind],
    /// The plain meaning: whether a full grid, whose houses are sound, obeys the rule.
    pub(super) holds: fn(&Filled) -> bool,
    pub(super) constraints: fn(&Rule, &Shape) -> Parts,
    pub sign: Sign,
    /// The words that written rules use for it, between commas. Text beside a puzzle may use such a word only if
    /// the puzzle has a rule that answers to it.
    pub words: &'static str,
    pub fpuzzles: &'static [Fpuzzles],
    pub iss: Iss,
}

/// The fields that a declaration may leave out. The others are filled so that the shared suite fails on them.
pub(super) const DEFAULTS: Kind = Kind {
    name: "",
    noun: "",
    meaning: "",
    scope: Scope::Grid,
    parameters: &[],
    heeds: &[],
    holds: |_| false,
    constraints: |_, _| Ok(Vec::new()),
    sign: Sign::None,
    words: "",
    fpuzzles: &[],
    iss: Iss::None,
};

impl Kind {
    pub fn named(name: &str) -> Option<&'static Kind> {
        KINDS.iter().copied().find(|kind| kind.name == name)
    }

    pub fn heeds(&self, other: &Kind) -> bool {
        self.heeds.contains(&other)
    }

    /// Whether a rule of this kind holds for the whole grid, and so names no cells.
    pub fn is_global(&self) -> bool {
        self.scope == Scope::Grid
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Kind) -> bool {
        self.name == other.name
    }
}

impl Eq for Kind {}
