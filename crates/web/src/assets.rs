//! The files of the page. They are built into the program, so no path is ever opened.

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use super::error::HttpError;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

pub(super) async fn serve(method: Method, uri: Uri) -> Result<Response, HttpError> {
    let wanted = match uri.path() {
        "/" | "/kino" => "index.html",
        path => path.strip_prefix('/').unwrap_or_default(),
    };
    let file = PAGE.get_file(wanted).filter(|_| matches!(method, Method::GET | Method::HEAD));
    let file = file.ok_or_else(|| HttpError::new(StatusCode::NOT_FOUND, "there is no such page"))?;
    let kind = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], file.contents()).into_response())
}
