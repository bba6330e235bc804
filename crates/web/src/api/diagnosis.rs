//! The diagnosis as the editor draws it. All that has been found so far is news, so each part shows as it comes.

use std::num::NonZeroU64;

use itertools::Itertools;
use serde_json::{Value as Json, json};
use unica_jobs::diagnose::{Aspect, Diagnoser, Diagnosis, Removal, describe_move, describe_repair};
use unica_model::puzzle::{Budget, Edit, Puzzle, Rule, Status, Value};
use unica_model::render::Mark;
use unica_model::words::listed;

use super::stream::News;
use super::{About, Posed, board};
use crate::error::HttpError;

pub(super) fn in_parts(
    About { puzzle: Posed(puzzle) }: About,
    budget: Budget,
    news: &News,
) -> Result<Json, HttpError> {
    // The count is a question of its own, so that it holds up nothing here.
    let aspects = Aspect::ALL.into_iter().filter(|&aspect| aspect != Aspect::Count).collect_vec();
    let diagnoser = Diagnoser::new(&aspects, NonZeroU64::MIN, budget);
    let diagnosis = diagnoser.diagnose_in_parts(&puzzle, |so_far, next| {
        let mut shown = shown(&puzzle, so_far.clone());
        shown["next"] = sought(next).into();
        news.tell(shown);
    });
    Ok(shown(&puzzle, diagnosis))
}

fn sought(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Chain => "a short refutation",
        Aspect::Core => "the givens and rules that conflict",
        Aspect::Count => "the number of solutions",
        Aspect::Possible => "each cell's candidates",
        Aspect::Redundant => "givens that can go",
        Aspect::RedundantRules => "rules that can go",
        Aspect::MendingRules => "a rule to drop",
        Aspect::Repairs | Aspect::Moves => "repairs",
        Aspect::Additions => "a few givens to add",
    }
}

fn shown(puzzle: &Puzzle, mut diagnosis: Diagnosis) -> Json {
    let (picture, shape) = (diagnosis.picture(puzzle), puzzle.shape());
    let marked = |mark| {
        shape.cells().filter(|&cell| picture.marks[cell] == Some(mark)).map(|cell| cell.index()).collect_vec()
    };
    let (faults, notes) = (marked(Mark::Fault), marked(Mark::Note));
    let possible =
        picture.candidates.map(|all| all.iter().map(|values| values.iter().join("")).collect_vec());
    let blamed = conflicting(puzzle, &diagnosis);
    let places = puzzle.all_rules().iter().positions(|rule| blamed.contains(rule)).collect_vec();

    // The page makes buttons of these, so the sentences are to leave them out.
    let repairs = take_repairs(puzzle, &mut diagnosis);
    let (spare, mending) = (diagnosis.redundant_rules.take(), diagnosis.mending_rules.take());
    json!({
        "sentences": diagnosis.sentences(puzzle),
        "faults": faults,
        "notes": notes,
        "backdrop": (!blamed.is_empty()).then(|| board::backdrop(puzzle, &blamed)),
        "possible": possible,
        "repairs": repairs,
        "conflictingRules": places,
        "spareRules": spare.filter(|_| diagnosis.verdict.status == Status::Unique).map(removals),
        "mendingRules": mending.map(removals),
    })
}

/// Lists the rules of the core, or those that the givens break as they stand.
fn conflicting(puzzle: &Puzzle, diagnosis: &Diagnosis) -> Vec<Rule> {
    if diagnosis.verdict.status != Status::Contradictory {
        return diagnosis.core_rules.clone().unwrap_or_default();
    }
    let clashes = |rules| puzzle.with_only(rules).clashing_cells();
    let without_rules = clashes(Vec::new());
    puzzle.all_rules().into_iter().filter(|rule| clashes(vec![rule.clone()]) != without_rules).collect()
}

fn removals(all: Vec<Removal>) -> Json {
    all.iter().map(|removal| json!({"rule": removal.place - 1, "isUnique": removal.is_unique})).collect()
}

/// Gives `None` if there is nothing to repair, or until the search for single edits has ended.
fn take_repairs(puzzle: &Puzzle, diagnosis: &mut Diagnosis) -> Option<Vec<Json>> {
    let offer = |text: String, edits: &[Edit]| {
        let edit = |edit: &Edit| json!({"cell": edit.cell.index(), "symbol": char::from(Value::symbol(edit.content))});
        json!({"text": text, "edits": edits.iter().map(edit).collect_vec()})
    };
    let singles = diagnosis.repairs.take().filter(|_| diagnosis.verdict.status != Status::Unique)?;
    let mut all = singles.iter().map(|one| offer(describe_repair(puzzle, one), &[one.edit])).collect_vec();
    for edits in diagnosis.moves.take().into_iter().flatten() {
        all.push(offer(describe_move(puzzle, edits), &edits));
    }
    if let Some(edits) = diagnosis.additions.take().filter(|edits| edits.len() > 1) {
        let names = listed(edits.iter().map(|edit| edit.name(puzzle.shape())));
        all.push(offer(format!("add {names} together"), &edits));
    }
    Some(all)
}
