//! Rules beyond rows, columns and regions. A rule is plain data: a kind, some cells and some arguments.
//!
//! Its [`Kind`] declares all else: what it means, the [`Constraint`]s that it comes down to, its sign in a
//! drawing, and its names in other formats. So a new kind needs no change to any solver, reader or writer.

mod argument;
mod filled;
mod json;
mod kind;
mod kinds;
mod parts;
mod scope;
pub mod sign;
pub mod spelling;

use itertools::Itertools;

pub use self::argument::{Argument, Form, Parameter};
use self::filled::Filled;
pub use self::json::RuleError;
pub(super) use self::json::{read_rules, write_rule};
pub use self::kind::Kind;
pub use self::kinds::*;
pub use self::scope::Scope;
use super::{Cell, Constraint, Grid, Shape};
use crate::words::{grouped, listed};

/// The most states and sets that the rules of one puzzle may take together.
const LARGEST_TABLES: usize = 2_000_000;

/// A rule that is well formed for one plan of shape. It may be impossible to obey.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    kind: &'static Kind,
    cells: Vec<Cell>,
    /// There is an argument for each of the kind's parameters.
    arguments: Vec<Argument>,
    /// The other rules of the puzzle that this one depends on, as a negative rule does on the dots.
    heeded: Vec<Rule>,
    constraints: Vec<Constraint>,
}

impl Rule {
    /// Makes a rule, or says what is malformed.
    pub fn new(
        kind: &'static Kind,
        cells: Vec<Cell>,
        arguments: Vec<Argument>,
        shape: &Shape,
    ) -> Result<Rule, String> {
        assert_eq!(arguments.len(), kind.parameters.len(), "the arguments of {}", kind.name);
        kind.scope.admit(&cells, shape)?;
        let admitted =
            kind.parameters.iter().zip(arguments).map(|(own, argument)| own.admit(argument, shape));
        let arguments = admitted.try_collect()?;
        let mut rule = Rule { kind, cells, arguments, heeded: Vec::new(), constraints: Vec::new() };
        if kind.scope == Scope::Enclosing {
            rule.cells = rule.enclosed().iter().flat_map(Rule::cells).copied().unique().collect();
        }
        Ok(Rule { constraints: (kind.constraints)(&rule, shape)?, ..rule })
    }

    /// Makes a rule of a kind that takes one number. A kind that takes nothing ignores it.
    pub fn numbered(
        kind: &'static Kind,
        cells: Vec<Cell>,
        number: i64,
        shape: &Shape,
    ) -> Result<Rule, String> {
        Rule::new(kind, cells, kind.parameters.iter().map(|_| Argument::Number(number)).collect(), shape)
    }

    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    pub fn is(&self, kind: &Kind) -> bool {
        self.kind == kind
    }

    /// The cells that the rule names. Its constraints may speak of others too.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    pub(crate) fn adds_houses(&self) -> bool {
        matches!(self.constraints.first(), Some(Constraint::House { .. }))
    }

    /// Tests a full grid by the rule's plain meaning, which owes nothing to its constraints.
    pub fn holds_in(&self, grid: &Grid, shape: &Shape) -> bool {
        (self.kind.holds)(&Filled::new(self, shape, grid))
    }

    /// Says what the rule is without saying where, as in "cage of 12".
    pub fn noun(&self) -> String {
        match (self.own_name(), self.first_argument()) {
            (Some(name), _) => format!("rule '{name}'"),
            (None, argument) if argument.is_empty() => self.kind.noun.replace(" of #", "").replace(" #", ""),
            (None, argument) => self.kind.noun.replace('#', &argument),
        }
    }

    /// Names the rule in a phrase such as "the cage of 12 at r1c1 and r1c2".
    pub fn describe(&self, shape: &Shape) -> String {
        if self.kind.scope == Scope::Enclosing {
            let parts = self.enclosed().iter().map(|rule| rule.describe(shape));
            return format!("({})", parts.format(&format!(", {} ", self.kind.noun)));
        }
        let (noun, name) = (self.noun(), |cell: &Cell| shape.cell_name(*cell));
        match (&self.kind.scope, &self.cells[..]) {
            (_, []) => format!("the {noun}"),
            (Scope::Sightline | Scope::Diagonal, [first, .., last]) => {
                format!("the {noun} from {} to {}", name(first), name(last))
            }
            (_, cells) => format!("the {noun} at {}", listed(cells.iter().map(name))),
        }
    }
}

/// Gathers the rules that a reader makes, and refuses them as soon as their tables are too large together.
#[derive(Default)]
pub struct RuleList {
    pub rules: Vec<Rule>,
    tables: usize,
}

impl RuleList {
    pub fn push(&mut self, rule: Rule) -> Result<(), String> {
        self.tables += rule.constraints.iter().map(Constraint::table_size).sum::<usize>();
        self.rules.push(rule);
        if self.tables > LARGEST_TABLES {
            return Err(format!("the rules together take over {} states", grouped(LARGEST_TABLES as u64)));
        }
        Ok(())
    }
}

/// Tells each rule of those that it heeds. What it has been told stays even if some of them are dropped later.
pub(super) fn settle(rules: &mut [Rule], shape: &Shape) {
    for place in 0..rules.len() {
        let kind = rules[place].kind;
        if !kind.heeds.is_empty() {
            rules[place].heeded = rules.iter().filter(|other| kind.heeds(other.kind)).cloned().collect();
            rules[place].constraints =
                (kind.constraints)(&rules[place], shape).expect("the rule was well formed before");
        }
    }
}

#[cfg(test)]
mod tests;
