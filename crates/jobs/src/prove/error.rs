//! Why a puzzle gets no certificate.

use std::io;
use std::path::{Path, PathBuf};

use unica_model::Refusal;
use unica_model::puzzle::{Clock, Stop};
use unica_model::words::grouped;
use unica_proof::{Fault, Rejection, TreeError};
use unica_solve::sat::TrimError;

#[derive(Debug, thiserror::Error)]
pub enum ProveError {
    #[error("the proof {0}")]
    Stopped(#[from] Stop),
    #[error("the formula has over {} clauses", grouped(*.0 as u64))]
    TooManyClauses(usize),
    #[error("it has over {} solutions, which is the most that this kind of certificate counts", grouped(*.0))]
    TooManySolutions(u64),
    #[error("the proof is too large for the checker ({0})")]
    TooLarge(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the checker rejects the solver's certificate: {0}")]
    Rejected(String),
    #[error("{} is there already, and is no certificate of this puzzle, or one of another kind", .0.display())]
    Taken(PathBuf),
}

impl From<Rejection> for ProveError {
    fn from(rejection: Rejection) -> ProveError {
        match rejection.fault {
            Fault::Unsound => ProveError::Rejected(rejection.to_string()),
            Fault::TooLarge => ProveError::TooLarge(rejection.to_string()),
            Fault::Stopped(stop) => ProveError::Stopped(stop),
        }
    }
}

impl From<TrimError> for ProveError {
    fn from(error: TrimError) -> ProveError {
        match error {
            TrimError::Stopped(stop) => ProveError::Stopped(stop),
            TrimError::Unsound(_) => ProveError::Rejected(error.to_string()),
            TrimError::TooLarge => ProveError::TooLarge(error.to_string()),
        }
    }
}

impl From<TreeError> for ProveError {
    fn from(error: TreeError) -> ProveError {
        match error {
            TreeError::Stopped(stop) => ProveError::Stopped(stop),
            TreeError::TooDeep => ProveError::TooLarge(error.to_string()),
            _ => ProveError::Rejected(format!("its splits: {error}")),
        }
    }
}

impl ProveError {
    /// The clock stops the solver and the writers through their streams, so their errors may mean only that.
    pub(super) fn unless_stopped(self, clock: &Clock) -> ProveError {
        match (self, clock.check()) {
            (ProveError::Io(_), Err(stop)) => stop.into(),
            (error, _) => error,
        }
    }

    /// `target` is the certificate's folder, or the bundle.
    pub fn into_refusal(self, target: &Path) -> Refusal {
        match self {
            ProveError::Stopped(stop) => Refusal::Stopped { work: "the proof", stop },
            ProveError::TooManyClauses(_) | ProveError::TooManySolutions(_) | ProveError::TooLarge(_) => {
                Refusal::Unsupported(self.to_string())
            }
            ProveError::Io(error) => Refusal::unwritable(target.display(), error),
            ProveError::Rejected(_) => Refusal::Disputed(self.to_string()),
            ProveError::Taken(_) => Refusal::usage(self),
        }
    }
}
