//! What an engine is asked, and what it answers.

use std::ops::ControlFlow;

use unica_model::puzzle::{Effort, Grid, Stop};

use super::Visitor;
use crate::logic::Deduction;

/// What is asked about each puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The search stops at this many solutions, which is at least 1.
    pub limit: u64,
    pub witnesses: Witnesses,
}

/// Which solutions to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Witnesses {
    None,
    /// At least one solution is kept, whichever comes cheapest.
    Any,
    /// The first two solutions in the order of `enumerate` are kept.
    First,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// There are no more solutions.
    Exhausted,
    /// The search found as many solutions as were wanted.
    Limit,
    Stopped(Stop),
}

impl From<Stop> for End {
    fn from(stop: Stop) -> End {
        End::Stopped(stop)
    }
}

/// What one engine found out about one puzzle.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The number of solutions if the search is exhausted, and otherwise a lower bound.
    pub found: u64,
    pub end: End,
    pub witnesses: Vec<Grid>,
    pub remark: Option<Box<Remark>>,
}

/// What only some engines can add.
#[derive(Clone, Debug)]
pub enum Remark {
    ByTheRules(Deduction),
    /// The grid as far as a method got before it stalled.
    Partial(Grid),
    /// Why there is no solution, or why the engine failed.
    Cause(String),
}

impl Answer {
    pub fn new(found: u64, end: End) -> Answer {
        Answer { found, end, witnesses: Vec::new(), remark: None }
    }

    /// The answer of a method that has shown `solution` to be the only one.
    pub(super) fn deduced(solution: &Grid, goal: Goal) -> Answer {
        let witnesses = Vec::from_iter((goal.witnesses != Witnesses::None).then(|| solution.clone()));
        Answer { witnesses, ..Answer::new(1, if goal.limit == 1 { End::Limit } else { End::Exhausted }) }
    }

    /// Runs `enumerate` until the goal is reached, and collects its solutions into an answer.
    pub(super) fn gather(goal: Goal, enumerate: impl FnOnce(Visitor) -> End) -> Answer {
        let (mut found, mut witnesses) = (0, Vec::new());
        let end = enumerate(&mut |solution| {
            found += 1;
            if goal.witnesses != Witnesses::None && found <= 2 {
                witnesses.push(solution);
            }
            if found < goal.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Answer { witnesses, ..Answer::new(found, end) }
    }

    pub(super) fn with(self, remark: Remark) -> Answer {
        Answer { remark: Some(Box::new(remark)), ..self }
    }

    pub(super) fn explained_by(self, effort: &Effort) -> Answer {
        match &effort.failure {
            Some(cause) => self.with(Remark::Cause(cause.clone())),
            None => self,
        }
    }

    pub fn is_unique(&self) -> bool {
        self.found == 1 && self.end == End::Exhausted
    }

    pub fn deduction(&self) -> Option<&Deduction> {
        self.remark.as_deref()?.deduction()
    }
}

impl Remark {
    pub fn deduction(&self) -> Option<&Deduction> {
        if let Remark::ByTheRules(deduction) = self { Some(deduction) } else { None }
    }

    pub fn partial(&self) -> Option<&Grid> {
        match self {
            Remark::ByTheRules(deduction) => Some(&deduction.partial),
            Remark::Partial(grid) => Some(grid),
            Remark::Cause(_) => None,
        }
    }
}
