mod patterns;
mod regression_library;
mod soundness;
mod variants;

use std::ops::ControlFlow;

use itertools::Itertools;
use unica_model::puzzle::{Effort, Grid, Puzzle, Status, Verdict};

use super::*;
use crate::engine::AUTO;

/// Shows `visit` the finds of a technique, until it returns false.
fn each_hint(position: &Position, technique: Technique, mut visit: impl FnMut(Hint) -> bool) {
    _ = technique.search(position, &mut |hint| if visit(hint) { GO_ON } else { ControlFlow::Break(()) });
}

fn solutions(puzzle: &Puzzle, limit: usize) -> Vec<Grid> {
    let mut found = Vec::new();
    AUTO.by_default().enumerate(puzzle, &mut Effort::default(), &mut |solution| {
        found.push(solution);
        if found.len() < limit { GO_ON } else { ControlFlow::Break(()) }
    });
    found
}

/// Uniqueness is proved by a list of all solutions. Nothing tells the techniques which candidates are true.
fn knowledge(puzzle: &Puzzle, solutions: &[Grid]) -> Knowledge {
    let status = if solutions.len() == 1 { Status::Unique } else { Status::Multiple };
    let verdict = Verdict::new(status, solutions.to_vec(), None, None);
    Knowledge { possible: None, ..Knowledge::of(&verdict, puzzle) }
}

fn names(list: &str) -> Vec<&'static str> {
    list.parse::<Repertoire>().unwrap().techniques().iter().map(|technique| technique.name).collect()
}

#[test]
fn techniques_are_chosen_by_name_by_family_and_by_rank() {
    assert_eq!(names("x-wing, Locked"), ["pointing", "claiming", "x-wing"]);
    assert_eq!(names("..pointing,no-singles"), ["rule", "pointing"]);
    assert_eq!(names("all").len(), TECHNIQUES.len());
    assert_eq!(names("no-bug").len(), names("default").len() - 1);
    assert!(names("..whip").ends_with(&["als-aic", "whip"]));
    for wrong in ["", "x-wing,", "xwing", "no-", "..", "no-..fish"] {
        assert!(wrong.parse::<Repertoire>().unwrap_err().contains("no technique or family"), "{wrong}");
    }
}

#[test]
fn no_name_stands_for_two_things() {
    let families = Technique::families().into_iter().map(|(family, _)| family);
    assert!(families.chain(names("all")).chain(["all", "basic", "default"]).all_unique());
}
