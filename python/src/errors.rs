//! Refusals as exceptions.

use std::io;

use pyo3::create_exception;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

create_exception!(unica._native, BadRecord, PyValueError, "Its arguments are the position and the cause.");
create_exception!(unica._native, Refusal, PyValueError, "A request is not met.");
create_exception!(
    unica._native,
    OptionError,
    Refusal,
    "An option has a wrong value, or does not go with another."
);
create_exception!(unica._native, ImpossibleError, Refusal, "Nothing can meet the request.");
create_exception!(unica._native, StoppedError, Refusal, "The work ended before it had a result.");
create_exception!(
    unica._native,
    RejectedError,
    Refusal,
    "A model or a certificate is not what it claims to be."
);
create_exception!(
    unica._native,
    DisputedError,
    Refusal,
    "Two engines contradict each other, which is a bug."
);

pub fn raised(refusal: unica_model::Refusal) -> PyErr {
    use unica_model::Refusal::*;
    let message = refusal.to_string();
    match refusal {
        UnknownName { noun: "option", .. } => PyTypeError::new_err(message),
        UnknownName { .. } | BadValue { .. } | Usage(_) => OptionError::new_err(message),
        Unwritable { kind, .. } => io::Error::new(kind, message).into(),
        Impossible(_) => ImpossibleError::new_err(message),
        Stopped { .. } => StoppedError::new_err(message),
        Rejected(_) => RejectedError::new_err(message),
        Disputed(_) => DisputedError::new_err(message),
        _ => Refusal::new_err(message),
    }
}

pub fn refused(cause: impl ToString) -> PyErr {
    Refusal::new_err(cause.to_string())
}
