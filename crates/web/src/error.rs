//! Why a request gets no answer, in words for the person at the page.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;
use unica_model::Refusal;

#[derive(Debug)]
pub(super) struct HttpError {
    pub status: StatusCode,
    pub cause: String,
}

impl HttpError {
    pub fn new(status: StatusCode, cause: impl ToString) -> HttpError {
        HttpError { status, cause: cause.to_string() }
    }

    /// The request itself is at fault.
    pub fn bad(cause: impl ToString) -> HttpError {
        HttpError::new(StatusCode::BAD_REQUEST, cause)
    }

    /// The request is sound, and the work on it came to nothing.
    pub fn failed(cause: impl ToString) -> HttpError {
        HttpError::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }
}

impl From<Refusal> for HttpError {
    fn from(refusal: Refusal) -> HttpError {
        match refusal {
            Refusal::UnknownName { .. } | Refusal::BadValue { .. } | Refusal::Usage(_) => {
                HttpError::bad(refusal)
            }
            _ => HttpError::failed(refusal),
        }
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.status, Json(json!({"error": self.cause}))).into_response()
    }
}
