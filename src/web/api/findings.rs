//! The verdict on a puzzle, its diagnosis, its solutions and its ratings.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use axum::Json;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::{About, Answer, Posed, board};
use crate::analysis::check::Checker;
use crate::analysis::diagnose::{Aspect, Diagnoser, describe_move, describe_repair};
use crate::analysis::rate::{Rater, Scales, Until};
use crate::analysis::solver::Solver;
use crate::puzzle::{Budget, Edit, Status, Value};
use crate::render::Mark;
use crate::web::refusal::Refusal;
use crate::words::listed;

const MOST_COUNTED: NonZeroU64 = NonZeroU64::new(10_000).unwrap();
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
    let mut diagnosis = Diagnoser::new(&Aspect::ALL, MOST_COUNTED, budget).diagnose(&puzzle);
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
    /// From 0, in the order of `enumerate`.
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
        Some(stop) => Err(Refusal::failed(format!("the search for solutions {stop}"))),
        None => Ok(Json(page.into())),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OnScale {
    puzzle: Posed,
    scale: Scale,
}

/// Each is asked for by itself, since one may take far longer than another.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Scale {
    Ser,
    Type,
    W,
    B,
    Depth,
}

pub(super) fn rating(OnScale { puzzle: Posed(puzzle), scale }: OnScale, budget: Budget) -> Answer {
    let [five_types, w, b, te_depth] = [Scale::Type, Scale::W, Scale::B, Scale::Depth].map(|it| it == scale);
    let ser = (scale == Scale::Ser).then_some(Until::Solved);
    let scales = Scales { ser, five_types, w, b, te_depth, canonical: false };
    let ratings = Rater::new(scales, budget).rate_all(&[&puzzle]).swap_remove(0);
    let explained = ratings.explained.as_ref();
    let value = (explained.map(|explained| explained.er().to_string()))
        .or(ratings.five_types.map(|number| number.to_string()))
        .or(ratings.w.or(ratings.b).or(ratings.te_depth).map(|score| score.to_string()));
    let detail = explained.map(|explained| {
        let hardest = explained.hardest().map(|name| format!("Hardest step: {name}. ")).unwrap_or_default();
        format!(
            "{hardest}Up to the first placement {}, and the first step {}.",
            explained.ep(),
            explained.ed()
        )
    });
    Ok(Json(json!({"value": value, "detail": detail, "reasons": ratings.reasons})))
}
