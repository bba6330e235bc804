//! The library's interface to the larger jobs. It wraps what the commands use in plain, owned data,
//! so that those internals stay free to change.

mod audit;
mod diagnose;
mod explain;
mod generate;
mod grade;
mod puzzle;
mod rate;
mod read;
mod stored;

pub use self::audit::{Audit, Auditor, Offender};
pub use self::diagnose::{Diagnoser, Diagnosis};
pub use self::explain::{Explainer, Explanation, Step};
pub use self::generate::{Generated, Generator};
pub use self::grade::Grade;
pub use self::rate::{Rater, Ratings, Scale};
pub use self::read::{Reader, Record, Records, read};

/// Why a request cannot be met, in words for a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    fn new(cause: impl ToString) -> Refusal {
        Refusal(cause.to_string())
    }
}

/// The one of `all` that is called `name`.
fn named<T: Copy>(noun: &str, name: &str, all: &[T], name_of: fn(T) -> &'static str) -> Result<T, Refusal> {
    all.iter().copied().find(|&one| name_of(one) == name).ok_or_else(|| {
        let known = crate::words::listed(all.iter().map(|&one| name_of(one)));
        Refusal(format!("there is no {noun} called {name:?}; there are {known}"))
    })
}
