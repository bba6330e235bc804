//! Engines: independent ways to find out how many solutions a puzzle has.
//!
//! An engine works from the givens alone. To add one, implement [`Engine`] and list it in
//! [`ENGINES`]; the conformance suite then tests it.

pub(crate) mod native;
mod rules;
mod sat;

use std::ops::ControlFlow;

use crate::logic::Deduction;
use crate::puzzle::{Budget, Clock, Grid, Puzzle, Stop};
use crate::sat::Encoding;

/// Every engine, in the order in which a default `check` runs them.
pub(crate) const ENGINES: [Listing; 3] = [SAT, NATIVE, RULES];

pub(crate) const SAT: Listing = Listing {
    name: "sat",
    summary: "CNF and the varisat solver",
    build: |settings| Box::new(sat::Sat(settings.encoding.clone())),
};

pub(crate) const NATIVE: Listing = Listing {
    name: "native",
    summary: "Propagating search, on vectors for 9x9",
    build: |settings| Box::new(native::Native(settings.simd)),
};

pub(crate) const RULES: Listing = Listing {
    name: "rules",
    summary: "Deduction without guessing, which may stall",
    build: |_| Box::new(rules::Rules),
};

/// An engine as users choose it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listing {
    pub name: &'static str,
    pub summary: &'static str,
    pub build: fn(&Settings) -> Box<dyn Engine>,
}

impl Listing {
    pub fn named(name: &str) -> Option<Listing> {
        ENGINES.into_iter().find(|listing| listing.name == name)
    }
}

/// Choices that change how engines work, but never what they conclude.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub encoding: Encoding,
    pub simd: native::Simd,
}

/// Takes solutions one at a time, and says whether to go on.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(Grid) -> ControlFlow<()>;

pub(crate) trait Engine: Send + Sync {
    /// Shows `visit` each solution once, in an order that depends on the puzzle alone.
    fn enumerate(&self, puzzle: &Puzzle, clock: &Clock, visit: Visitor) -> End;

    /// An answer for each puzzle, the same whatever else is in the batch.
    fn answer(&self, puzzles: &[&Puzzle], goal: Goal, budget: &Budget) -> Vec<Answer> {
        puzzles.iter().map(|puzzle| Answer::by_enumeration(self, puzzle, goal, &budget.start())).collect()
    }
}

/// What is asked about each puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// Stop at this many solutions, which is at least 1.
    pub limit: u64,
    /// Whether to keep the first two solutions.
    pub witnesses: bool,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// There are no more solutions.
    Exhausted,
    /// It found as many as were wanted.
    Limit,
    Stopped(Stop),
}

/// What one engine found out about one puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    /// The number of solutions if the search is exhausted, and otherwise a lower bound.
    pub found: u64,
    pub end: End,
    /// If asked for: the first solutions in the order of `enumerate`, two at most.
    pub witnesses: Vec<Grid>,
    /// From an engine that deduces.
    pub deduction: Option<Box<Deduction>>,
}

impl Answer {
    pub fn new(found: u64, end: End) -> Answer {
        Answer { found, end, witnesses: Vec::new(), deduction: None }
    }

    fn by_enumeration(engine: &(impl Engine + ?Sized), puzzle: &Puzzle, goal: Goal, clock: &Clock) -> Answer {
        let (mut found, mut witnesses) = (0, Vec::new());
        let end = engine.enumerate(puzzle, clock, &mut |solution| {
            found += 1;
            if goal.witnesses && found <= 2 {
                witnesses.push(solution);
            }
            if found < goal.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Answer { witnesses, ..Answer::new(found, end) }
    }
}

/// Feeds `visit` from `next`, which gives `None` when there are no more solutions.
fn visit_each(mut next: impl FnMut() -> Result<Option<Grid>, Stop>, visit: Visitor) -> End {
    loop {
        match next().map(|solution| solution.map(&mut *visit)) {
            Ok(Some(ControlFlow::Continue(()))) => {}
            Ok(Some(ControlFlow::Break(()))) => return End::Limit,
            Ok(None) => return End::Exhausted,
            Err(stop) => return End::Stopped(stop),
        }
    }
}

#[cfg(test)]
mod conformance;
