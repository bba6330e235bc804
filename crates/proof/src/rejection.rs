//! Why a certificate fails.

use unica_model::puzzle::{Clock, Stop};

/// The first step at which a certificate fails.
#[derive(Debug, thiserror::Error)]
#[error("{part}{}: {cause}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct Rejection {
    /// The file of a folder, or the field of a bundle's entry.
    part: &'static str,
    line: Option<u64>,
    cause: String,
    pub fault: Fault,
}

/// Whether a rejection says anything about the certificate's truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The certificate is damaged or false.
    Unsound,
    /// The certificate is past a limit of the checker.
    TooLarge,
    Stopped(Stop),
}

impl Rejection {
    pub(super) fn unsound(part: &'static str, cause: impl ToString) -> Rejection {
        Rejection { part, line: None, cause: cause.to_string(), fault: Fault::Unsound }
    }

    pub(super) fn too_large(part: &'static str, cause: impl ToString) -> Rejection {
        Rejection { fault: Fault::TooLarge, ..Rejection::unsound(part, cause) }
    }

    pub(super) fn at(self, line: u64) -> Rejection {
        Rejection { line: Some(line), ..self }
    }

    /// Any step fails once the time is over, and then its own cause means nothing.
    pub(super) fn unless_stopped(self, clock: &Clock) -> Rejection {
        match clock.check() {
            Ok(()) => self,
            Err(stop) => {
                Rejection { cause: format!("the check {stop}"), fault: Fault::Stopped(stop), ..self }
            }
        }
    }
}
