//! Any job with a table, on one puzzle. The answer has the rows as JSON Lines would.

use std::sync::Arc;

use axum::Json;
use serde::Deserialize;
use unica_jobs::job::Limits;
use unica_jobs::options::Settings;
use unica_model::puzzle::{Budget, Record};

use super::{Answer, Posed};
use crate::error::HttpError;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    job: String,
    /// For `generate`, the puzzle gives the shape and the rules, and may be left out.
    puzzle: Option<Posed>,
    #[serde(default)]
    options: Settings,
}

pub(super) fn rows(Question { job, puzzle, options }: Question, budget: Budget) -> Answer {
    let job = unica_jobs::job_named(&job)?;
    let mut local = (job.declarations)().into_iter().filter(|option| option.is_local);
    if let Some(option) = local.find(|option| !options.get(option.name).is_empty()) {
        return Err(HttpError::bad(format!(
            "{} is for the command line, and not for the page",
            option.flag()
        )));
    }
    let records = Vec::from_iter(puzzle.map(|Posed(puzzle)| Record::alone(Ok(puzzle))));
    let rows = job.run(&options, Arc::new(records), &Limits { budget, ..Limits::default() })?;
    Ok(Json((0..rows.count()).map(|row| rows.object(row)).collect()))
}
