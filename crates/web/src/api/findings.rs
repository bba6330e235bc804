//! The verdict and the diagnosis as the editor draws them, and the solutions page by page.

use std::ops::ControlFlow;

use axum::Json;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;
use unica_jobs::check::Checker;
use unica_jobs::count::Solver;
use unica_jobs::diagnose::{describe_move, describe_repair, job};
use unica_jobs::options::Options;
use unica_model::puzzle::{Budget, Edit, Status, Value};
use unica_model::render::Mark;
use unica_model::words::listed;

use super::{About, Answer, Posed, board};
use crate::error::HttpError;

const SOLUTIONS_IN_A_PAGE: usize = 50;

pub(super) fn verdict(About { puzzle: Posed(puzzle) }: About, budget: Budget) -> Answer {
    let verdict = Checker::default().with_budget(budget).check(&puzzle);
    Ok(Json(json!({
        "status": verdict.status.name(),
        "reason": verdict.reason,
        "solutions": verdict.solutions.iter().map(ToString::to_string).collect_vec(),
        "clashes": puzzle.clashing_cells().iter().map(|cell| cell.index()).collect_vec(),
    })))
}

pub(super) fn diagnosis(About { puzzle: Posed(puzzle) }: About, budget: Budget) -> Answer {
    let mut diagnosis = job::Options::defaults().diagnoser(budget).diagnose(&puzzle);
    let (picture, shape) = (diagnosis.picture(&puzzle), puzzle.shape());
    let marked = |mark| {
        shape.cells().filter(|&cell| picture.marks[cell] == Some(mark)).map(|cell| cell.index()).collect_vec()
    };
    let (faults, notes) = (marked(Mark::Fault), marked(Mark::Note));
    let backdrop = (!picture.blamed.is_empty()).then(|| board::backdrop(&puzzle, picture.blamed));
    let possible =
        picture.candidates.map(|all| all.iter().map(|values| values.iter().join("")).collect_vec());

    // The page makes buttons of these, so the sentences are to leave them out.
    let was_searched = diagnosis.repairs.is_some();
    let singles = diagnosis.repairs.take().into_iter().flatten();
    let singles = singles.map(|repair| mend(describe_repair(&puzzle, &repair), &[repair.edit]));
    let moves = diagnosis.moves.take().into_iter().flatten();
    let moves = moves.map(|edits| mend(describe_move(&puzzle, edits), &edits));
    let additions = diagnosis.additions.take().filter(|edits| edits.len() > 1).map(|edits| {
        mend(format!("add {} together", listed(edits.iter().map(|edit| edit.name(shape)))), &edits)
    });
    Ok(Json(json!({
        "sentences": diagnosis.sentences(&puzzle),
        "faults": faults,
        "notes": notes,
        "backdrop": backdrop,
        "possible": possible,
        "count": diagnosis.count.map(|count| json!({"solutions": count.solutions, "exact": count.exact})),
        "repairs": (was_searched && diagnosis.verdict.status != Status::Unique)
            .then(|| singles.chain(moves).chain(additions).collect_vec()),
    })))
}

fn mend(text: String, edits: &[Edit]) -> serde_json::Value {
    let edit =
        |edit: &Edit| json!({"cell": edit.cell.index(), "symbol": char::from(Value::symbol(edit.content))});
    json!({"text": text, "edits": edits.iter().map(edit).collect_vec()})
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
