//! Limits on how long work may go on.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long an engine may work on each puzzle. The default is no limit.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    timeout: Option<Duration>,
    /// The deadline applies to all the puzzles together.
    deadline: Option<Instant>,
    cancelled: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// Gives each engine this much time for each puzzle.
    pub fn with_timeout(self, timeout: Duration) -> Budget {
        Budget { timeout: Some(timeout), ..self }
    }

    /// Stops all work soon after `flag` is set, from any thread.
    pub fn with_cancellation(self, flag: Arc<AtomicBool>) -> Budget {
        Budget { cancelled: Some(flag), ..self }
    }

    /// Sets the time for each puzzle, unless it is set already.
    #[doc(hidden)]
    pub fn or_timeout(self, timeout: Duration) -> Budget {
        Budget { timeout: self.timeout.or(Some(timeout)), ..self }
    }

    /// Returns a copy of this budget whose time for each puzzle is divided by `parts`.
    #[doc(hidden)]
    pub fn divided_by(&self, parts: u32) -> Budget {
        Budget { timeout: self.timeout.map(|timeout| timeout / parts), ..self.clone() }
    }

    /// Starts the time for one puzzle.
    #[doc(hidden)]
    #[inline]
    pub fn start(&self) -> Clock {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Clock { deadline: deadline.into_iter().chain(self.deadline).min(), cancelled: self.cancelled.clone() }
    }
}

/// A running budget, which engines consult as they work.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    deadline: Option<Instant>,
    cancelled: Option<Arc<AtomicBool>>,
}

impl Clock {
    pub fn can_run_out(&self) -> bool {
        self.deadline.is_some() || self.cancelled.is_some()
    }

    /// Returns the time that is left, as a budget that any number of puzzles can share.
    pub fn remainder(&self) -> Budget {
        Budget { timeout: None, deadline: self.deadline, cancelled: self.cancelled.clone() }
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.cancelled.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::TimedOut)
        } else {
            Ok(())
        }
    }
}

/// Why an engine gave up before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time for the puzzle ran out.
    TimedOut,
    /// The caller cancelled the work.
    Cancelled,
    /// The method does not search, and has nothing more to deduce.
    Stalled,
    /// The engine gave a grid that is not a solution, which is a bug.
    Faulty,
    /// A decision diagram or a search grew past its limit.
    NodeLimit,
    /// The method does not apply to this shape or these rules.
    Unsupported,
    /// An outside program could not be run, or gave no answer.
    Failed,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Stop::TimedOut => "ran out of time",
            Stop::Cancelled => "was cancelled",
            Stop::Stalled => "stalled",
            Stop::NodeLimit => "reached its node limit",
            Stop::Unsupported => "cannot take this kind of puzzle",
            Stop::Failed => "failed",
            Stop::Faulty => "gave a grid that is not a solution",
        })
    }
}

impl std::error::Error for Stop {}
