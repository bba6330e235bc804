//! The verdict, the number of solutions, and the solutions page by page.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::Duration;

use axum::Json;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;
use unica_jobs::check::Checker;
use unica_jobs::count::Solver;
use unica_jobs::count::estimate::{Estimator, Quantity, Samples};
use unica_model::puzzle::Budget;

use super::stream::News;
use super::{About, Answer, Posed};
use crate::error::HttpError;

const SOLUTIONS_IN_A_PAGE: usize = 50;
/// A count that needs more solutions or time than this gives way to an estimate.
const MOST_COUNTED: NonZeroU64 = NonZeroU64::new(10_000).unwrap();
const TIME_TO_COUNT: Duration = Duration::from_secs(2);

pub(super) fn verdict(About { puzzle: Posed(puzzle) }: About, budget: Budget) -> Answer {
    let verdict = Checker::default().with_budget(budget).check(&puzzle);
    Ok(Json(json!({
        "status": verdict.status.name(),
        "reason": verdict.reason,
        "solutions": verdict.solutions.iter().map(ToString::to_string).collect_vec(),
        "clashes": puzzle.clashing_cells().iter().map(|cell| cell.index()).collect_vec(),
    })))
}

/// If the count is not exact, it is news, and so is a quick estimate before the full one.
pub(super) fn count(
    About { puzzle: Posed(puzzle) }: About,
    budget: Budget,
    news: &News,
) -> Result<serde_json::Value, HttpError> {
    let clock = budget.start();
    let count =
        Solver::default().with_budget(budget.with_timeout(TIME_TO_COUNT)).count(&puzzle, Some(MOST_COUNTED));
    let mut answer = json!({"found": count.solutions, "exact": count.exact});
    for samples in [Samples::FEW, Samples::default()] {
        if answer["exact"] == true {
            break;
        }
        news.tell(answer.clone());
        let estimate = Estimator::new(0, samples).estimate(&puzzle, &clock);
        match estimate.value {
            Some(Quantity::Exact(found)) => answer = json!({"found": found, "exact": true}),
            Some(Quantity::Power(power)) if power >= (count.solutions.max(2) as f64).log10() => {
                answer["estimate"] = json!({"power": power, "isRough": estimate.interval.is_none()});
            }
            _ => {}
        }
    }
    Ok(answer)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Page {
    puzzle: Posed,
    /// The place of the first solution, from 0 in the order of `enumerate`.
    from: u32,
}

pub(super) fn solutions(Page { puzzle: Posed(puzzle), from }: Page, budget: Budget) -> Answer {
    let (mut skipped, mut page) = (0, Vec::new());
    let count = Solver::default().with_budget(budget).enumerate(&puzzle, |solution| {
        match skipped < from {
            true => skipped += 1,
            false => page.push(solution.to_string()),
        }
        if page.len() < SOLUTIONS_IN_A_PAGE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    match count.stopped.filter(|_| page.is_empty()) {
        Some(stop) => Err(HttpError::failed(format!("the search for solutions {stop}"))),
        None => Ok(Json(page.into())),
    }
}
