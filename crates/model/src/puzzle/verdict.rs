//! What can be said about a puzzle's solutions.

use std::fmt;

use super::{Grid, Stop};

/// The verdict on a record in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The puzzle has exactly one solution. A correctly completed grid is unique.
    Unique,
    /// The puzzle has two or more solutions.
    Multiple,
    /// The givens break a rule as they stand, such as a value twice in a house.
    Contradictory,
    /// No givens clash, yet there is no solution.
    Inconsistent,
    /// The budget ran out, the method stalled, or the engines disagree. A status is never guessed.
    Unknown,
    /// The record is not a puzzle.
    Unreadable,
}

impl Status {
    /// Every status, each at the place of its discriminant.
    #[doc(hidden)]
    pub const ALL: [Status; 6] = [
        Status::Unique,
        Status::Multiple,
        Status::Contradictory,
        Status::Inconsistent,
        Status::Unknown,
        Status::Unreadable,
    ];

    /// The word used in reports.
    pub fn name(self) -> &'static str {
        match self {
            Status::Unique => "unique",
            Status::Multiple => "multiple",
            Status::Contradictory => "contradictory",
            Status::Inconsistent => "inconsistent",
            Status::Unknown => "unknown",
            Status::Unreadable => "unreadable",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A status with its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The verdict in one word.
    pub status: Status,
    /// The solution of a unique puzzle, or two different ones of a puzzle with several.
    /// If the status is unknown, this holds any solution that was found before the budget ran out.
    pub solutions: Vec<Grid>,
    /// Why the status is neither unique nor multiple.
    pub reason: Option<String>,
    /// What kind of cause an unknown status has. It is `None` for every other status.
    pub undecided: Option<Undecided>,
}

/// Why a status is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Undecided {
    /// Every engine stopped. If one ran out of time or was cancelled, this is that cause.
    Stopped(Stop),
    /// The engines contradict each other, which is a bug. The reason says who said what.
    Disputed,
}

impl Undecided {
    /// The word used in reports.
    pub fn name(self) -> &'static str {
        match self {
            Undecided::Disputed => "disputed",
            Undecided::Stopped(Stop::TimedOut) => "timed-out",
            Undecided::Stopped(Stop::Cancelled) => "cancelled",
            Undecided::Stopped(Stop::Stalled) => "stalled",
            Undecided::Stopped(Stop::Faulty) => "faulty",
            Undecided::Stopped(Stop::NodeLimit) => "node-limit",
            Undecided::Stopped(Stop::Unsupported) => "unsupported",
            Undecided::Stopped(Stop::Failed) => "failed",
        }
    }
}

impl Verdict {
    #[doc(hidden)]
    #[inline]
    pub fn new(
        status: Status,
        solutions: Vec<Grid>,
        reason: Option<String>,
        undecided: Option<Undecided>,
    ) -> Verdict {
        Verdict { status, solutions, reason, undecided }
    }

    /// Says which engine gave which answer, if the engines contradict each other.
    pub fn dispute(&self) -> Option<&str> {
        if self.undecided == Some(Undecided::Disputed) { self.reason.as_deref() } else { None }
    }
}
