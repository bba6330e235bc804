//! A solving path in words, and its steps as drawings.
//!
//! All the drawings of a large grid would take a hundred megabytes, so they are asked for one by one,
//! and the latest paths are kept to draw them from.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use axum::Json;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;
use unica_jobs::explain::Explanation;
use unica_jobs::explain::path::{KEY, drawing};
use unica_model::puzzle::{Budget, Puzzle, Stop};
use unica_model::sync::lock;
use unica_solve::logic::human::{Repertoire, Stage};

use super::{About, Answer, Posed};
use crate::error::HttpError;

const PATHS_KEPT: usize = 8;

/// The last stage only says how the path ends.
type Stages = Arc<[Stage]>;

/// The paths that are kept, the latest first.
#[derive(Clone, Default)]
pub(super) struct Paths(Arc<Mutex<VecDeque<(Puzzle, Stages)>>>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AtStep {
    puzzle: Posed,
    /// The step counts from 0.
    step: usize,
}

impl Paths {
    pub fn in_words(&self, About { puzzle: Posed(puzzle) }: About, budget: Budget) -> Answer {
        let step = |stage: &Stage| json!({"technique": stage.technique, "text": stage.hint.text, "details": stage.hint.details});
        Ok(Json(json!({"steps": self.of(&puzzle, budget)?.iter().map(step).collect_vec(), "key": KEY})))
    }

    pub fn drawn(&self, AtStep { puzzle: Posed(puzzle), step }: AtStep, budget: Budget) -> Answer {
        let stages = self.of(&puzzle, budget)?;
        let stage = stages.get(step).ok_or_else(|| HttpError::bad("the path has no such step"))?;
        Ok(Json(drawing(&puzzle, stage).into()))
    }

    fn of(&self, puzzle: &Puzzle, budget: Budget) -> Result<Stages, HttpError> {
        if let Some((_, stages)) = lock(&self.0).iter().find(|(known, _)| known == puzzle) {
            return Ok(stages.clone());
        }
        let (repertoire, clock) = (Repertoire::default(), budget.start());
        let mut explanation = Explanation::new(puzzle, &[], &repertoire, budget);
        let steps = explanation.by_ref().collect_vec();
        if clock.check() == Err(Stop::Cancelled) {
            return Err(HttpError::failed(format!("the search {}", Stop::Cancelled)));
        } else if let Some(dispute) = explanation.verdict.dispute() {
            return Err(HttpError::failed(dispute));
        }
        let stages: Stages = steps.into_iter().chain([explanation.closing()]).collect();
        let mut kept = lock(&self.0);
        kept.push_front((puzzle.clone(), stages.clone()));
        kept.truncate(PATHS_KEPT);
        Ok(stages)
    }
}
