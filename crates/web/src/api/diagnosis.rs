//! The diagnosis as the editor draws it. All that has been found so far is news, so each part shows as it comes.

use std::num::NonZeroU64;

use itertools::Itertools;
use serde_json::{Value as Json, json};
use unica_jobs::diagnose::{Aspect, Diagnoser, Diagnosis, Mend, Removal};
use unica_model::puzzle::{Budget, Edit, Puzzle, Rule, Status, Value};
use unica_model::render::Mark;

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
    let edit =
        |edit: &Edit| json!({"cell": edit.cell.index(), "symbol": char::from(Value::symbol(edit.content))});
    let offer = |mend: Mend| {
        let together = if let Mend::Additions(_) = mend { " together" } else { "" };
        json!({"text": mend.describe(puzzle) + together, "edits": mend.edits().iter().map(edit).collect_vec()})
    };
    // The rules to remove have a list of their own.
    let offers =
        diagnosis.mends().into_iter().filter(|mend| mend.removed_rule().is_none()).map(offer).collect();
    let was_searched = diagnosis.repairs.take().is_some();
    (diagnosis.moves, diagnosis.additions) = (None, None);
    (was_searched && diagnosis.verdict.status != Status::Unique).then_some(offers)
}
