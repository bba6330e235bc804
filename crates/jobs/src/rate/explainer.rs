//! The Sudoku Explainer's three figures, read off a solving path.

use unica_model::puzzle::{Clock, Puzzle, Stop};
use unica_solve::logic::ser::{NoStep, Path, Ser, Step};

use super::Score;

/// How far a path is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Until {
    FirstStep,
    FirstPlacement,
    Solved,
}

/// A solving path, as far as it was followed.
#[derive(Clone, Debug)]
pub struct Explained {
    pub steps: Vec<Step>,
    /// Why the path ends before it was asked to.
    pub halt: Option<NoStep>,
}

impl Explained {
    /// Follows the path of a puzzle that must be unique. Returns `None` if the scale does not cover it.
    pub fn of_unique(puzzle: &Puzzle, until: Until, ceiling: Ser, clock: &Clock) -> Option<Explained> {
        let (mut path, mut steps) = (Path::of_unique(puzzle)?, Vec::with_capacity(96));
        let halt = loop {
            match path.advance(ceiling, clock) {
                Err(halt) => break Some(halt),
                Ok(None) => break None,
                Ok(Some(step)) if step.value > ceiling => break Some(NoStep::Above(step.value)),
                Ok(Some(step)) => {
                    let is_last =
                        until == Until::FirstStep || until == Until::FirstPlacement && step.is_placement();
                    steps.push(step);
                    if is_last {
                        break None;
                    }
                }
            }
        };
        Some(Explained { steps, halt })
    }

    /// The highest value of all the steps.
    pub fn er(&self) -> Score<Ser> {
        self.highest_through(None)
    }

    /// The highest value up to and including the first placement.
    pub fn ep(&self) -> Score<Ser> {
        self.highest_through(self.steps.iter().position(Step::is_placement))
    }

    /// The value of the first step.
    pub fn ed(&self) -> Score<Ser> {
        self.highest_through((!self.steps.is_empty()).then_some(0))
    }

    /// The technique of the first step that has the highest value, if the path is whole.
    pub fn hardest(&self) -> Option<&'static str> {
        let hardest = self.steps.iter().rev().max_by_key(|step| step.value);
        hardest.filter(|_| self.halt.is_none()).map(|step| step.technique)
    }

    /// With no `last` step, the one at which the path halted counts too.
    fn highest_through(&self, last: Option<usize>) -> Score<Ser> {
        let steps = last.map_or(&self.steps[..], |last| &self.steps[..=last]);
        let highest = steps.iter().map(|step| step.value).max().unwrap_or_default();
        match self.halt.filter(|_| last.is_none()) {
            None => Score::Exactly(highest),
            Some(NoStep::Stuck) => Score::Exactly(Ser::STUCK),
            Some(NoStep::Above(least) | NoStep::Stopped(least, _)) => Score::AtLeast(highest.max(least)),
        }
    }
}

/// The SER of a puzzle that is known to be unique, or `None` as soon as it is seen to be above
/// `ceiling`. A puzzle that the scale does not cover is [`Stop::Unsupported`].
pub fn ser_up_to(puzzle: &Puzzle, ceiling: Ser, clock: &Clock) -> Result<Option<Ser>, Stop> {
    let explained = Explained::of_unique(puzzle, Until::Solved, ceiling, clock).ok_or(Stop::Unsupported)?;
    match explained.halt {
        Some(NoStep::Stopped(_, stop)) => Err(stop),
        _ => Ok(explained.er().exact().filter(|&ser| ser <= ceiling)),
    }
}
