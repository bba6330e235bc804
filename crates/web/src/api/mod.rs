//! What the page can ask. Each question is a POST, and a plain function from its body to its answer.
//!
//! A puzzle travels as its [`Spec`], a grid as a line without holes, and a cell as its place in that line.

mod audit;
mod board;
mod diagnosis;
mod downloads;
mod findings;
mod path;
mod read;
mod rows;
mod samples;
mod stream;
mod tools;

use axum::Router;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, Request};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, post};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::json;
use unica_model::puzzle::{Budget, Puzzle, Spec};

use self::path::Paths;
use self::read::Upload;
use self::stream::News;
use super::Limits;
use super::error::HttpError;
use super::lane::{Admitted, Lane};

type Answer = Result<axum::Json<serde_json::Value>, HttpError>;

pub(super) fn routes(limits: &Limits) -> Router {
    // An edit needs only the quick lane for its verdict, however many long searches are running.
    let (quick, long, audits) =
        (Lane::of_checks(limits), Lane::of_long_jobs(limits), Lane::of_audits(limits));
    let (paths, limits) = (Paths::default(), limits.clone());
    let same_paths = paths.clone();
    let audit = move |job, upload| async move {
        Ok(stream::of(job, move |bytes, budget, news| audit::audit(&upload, bytes, budget, &limits, news)))
    };
    Router::new()
        .route("/read", upload(&quick, read::first_records))
        .route("/verdict", ask(&quick, findings::verdict))
        .route("/menus", ask(&quick, menus))
        .route("/board", ask(&quick, board::describe))
        .route("/picture", ask(&quick, downloads::picture))
        .route("/cnf", ask(&quick, downloads::cnf))
        .route("/links", ask(&quick, downloads::links))
        .route("/diagnosis", follow(&long, diagnosis::in_parts))
        .route("/count", follow(&long, findings::count))
        .route("/solutions", ask(&long, findings::solutions))
        .route("/rows", ask(&long, rows::rows))
        .route("/sheet", ask(&long, downloads::sheet))
        .route("/certificate", ask(&long, downloads::certificate))
        .route("/path", ask(&long, move |question, budget| paths.in_words(question, budget)))
        .route("/step", ask(&long, move |question, budget| same_paths.drawn(question, budget)))
        .route("/audit", upload(&audits, audit))
}

/// Lists all that the page has to choose from.
fn menus(_: IgnoredAny, budget: Budget) -> Answer {
    let difficulties = unica_jobs::rate::SCALE.map(|band| band.word);
    Ok(axum::Json(
        json!({"samples": samples::all(&budget)?, "tools": tools::all(), "difficulties": difficulties}),
    ))
}

/// The route for a question in JSON.
fn ask<Q: DeserializeOwned, A: IntoResponse>(
    lane: &Lane,
    answer: impl Fn(Q, Budget) -> Result<A, HttpError> + Clone + Send + Sync + 'static,
) -> MethodRouter {
    let lane = lane.clone();
    post(|request: Request| async move {
        let work = move |body: Vec<u8>, budget| answer(parse(&body)?, budget).map(A::into_response);
        lane.admit(request).await?.run(work).await
    })
}

/// The route for a question in JSON whose answer comes as a [`stream`].
fn follow<Q: DeserializeOwned + 'static>(
    lane: &Lane,
    answer: fn(Q, Budget, &News) -> Result<serde_json::Value, HttpError>,
) -> MethodRouter {
    let lane = lane.clone();
    post(move |request: Request| async move {
        let job = lane.admit(request).await?;
        Ok::<_, HttpError>(stream::of(job, move |body, budget, news| answer(parse(&body)?, budget, news)))
    })
}

/// Parsing takes two steps, so that a refused rule is not reported with a place in JSON that nobody saw.
fn parse<Q: DeserializeOwned>(body: &[u8]) -> Result<Q, HttpError> {
    serde_json::from_slice(body).and_then(serde_json::from_value).map_err(HttpError::bad)
}

/// The route for text or a file to be read.
fn upload<A: IntoResponse, F: Future<Output = Result<A, HttpError>> + Send>(
    lane: &Lane,
    answer: impl FnOnce(Admitted, Upload) -> F + Clone + Send + Sync + 'static,
) -> MethodRouter {
    let lane = lane.clone();
    post(|query: Result<Query<Upload>, QueryRejection>, request: Request| async move {
        let Query(upload) = query.map_err(HttpError::bad)?;
        answer(lane.admit(request).await?, upload).await.map(A::into_response)
    })
}

/// A puzzle, read from its spec.
#[derive(Deserialize)]
#[serde(try_from = "Spec")]
struct Posed(Puzzle);

impl TryFrom<Spec> for Posed {
    type Error = unica_model::puzzle::SpecError;

    fn try_from(spec: Spec) -> Result<Posed, Self::Error> {
        spec.to_puzzle().map(Posed)
    }
}

/// A question with nothing but a puzzle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct About {
    puzzle: Posed,
}
