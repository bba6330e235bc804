//! Why a request is not met.

use std::fmt::Display;
use std::io;

use crate::puzzle::Stop;
use crate::words::listed;

/// Why a request is not met. The variant is for a program, and the message is for a person.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// No job, option, column or choice has this name.
    #[error("there is no {noun} called {name:?}; there are {}", listed(known))]
    UnknownName {
        /// The kind of thing that was asked for, such as `column`.
        noun: &'static str,
        /// The name as it was given.
        name: String,
        /// The names that would have been taken.
        known: Vec<&'static str>,
    },
    /// An option cannot have this value.
    #[error("--{} {value}: {cause}", option.replace('_', "-"))]
    BadValue {
        /// The name of the option, such as `node_limit`.
        option: &'static str,
        /// The value as it was given.
        value: String,
        /// What is wrong with the value.
        cause: String,
    },
    /// The options do not go together, or do not suit the input or the output.
    #[error("{0}")]
    Usage(String),
    /// An input is missing or damaged, or is no puzzle.
    #[error("{0}")]
    Unreadable(String),
    /// An output cannot be written.
    #[error("cannot write to {name}: {cause}")]
    Unwritable {
        /// The file, folder or stream.
        name: String,
        /// The kind of the system's error.
        kind: io::ErrorKind,
        /// The system's message.
        cause: String,
    },
    /// The method does not apply to this shape or these rules, or the work is past a stated limit.
    #[error("{0}")]
    Unsupported(String),
    /// Nothing can meet the request, as when it asks for a unique 9x9 puzzle with 16 givens.
    #[error("{0}")]
    Impossible(String),
    /// The work ended before it had a result.
    #[error("{work} {stop}")]
    Stopped {
        /// What was being done, as the subject of a sentence.
        work: &'static str,
        /// Why it ended.
        stop: Stop,
    },
    /// A model, a certificate, a partial run or a shard is not what it claims to be.
    #[error("{0}")]
    Rejected(String),
    /// Two engines, or a solver and the checker, contradict each other. That is a bug.
    #[error("{0}")]
    Disputed(String),
}

impl Refusal {
    #[doc(hidden)]
    pub fn usage(cause: impl ToString) -> Refusal {
        Refusal::Usage(cause.to_string())
    }

    #[doc(hidden)]
    pub fn bad_value(option: &'static str, value: impl ToString, cause: impl ToString) -> Refusal {
        Refusal::BadValue { option, value: value.to_string(), cause: cause.to_string() }
    }

    #[doc(hidden)]
    pub fn unreadable(name: impl Display, error: impl Display) -> Refusal {
        Refusal::Unreadable(format!("cannot read {name}: {error}"))
    }

    #[doc(hidden)]
    pub fn unwritable(name: impl ToString, error: io::Error) -> Refusal {
        Refusal::Unwritable { name: name.to_string(), kind: error.kind(), cause: error.to_string() }
    }
}

/// Finds the one of `all` that is called `name`. `noun` says what they are, for the message.
pub fn named<T>(
    noun: &'static str,
    name: &str,
    all: impl IntoIterator<Item = T, IntoIter: Clone>,
    name_of: impl Fn(&T) -> &'static str,
) -> Result<T, Refusal> {
    let all = all.into_iter();
    all.clone().find(|one| name_of(one) == name).ok_or_else(|| Refusal::UnknownName {
        noun,
        name: name.to_owned(),
        known: all.map(|one| name_of(&one)).collect(),
    })
}
