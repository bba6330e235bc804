//! A solving path: again and again, the first find of the simplest technique that has one.

use std::ops::ControlFlow;

use unica_model::puzzle::{Clock, Grid, PerCell, Puzzle, Stop, Values};

use super::{Figure, GO_ON, Hint, Knowledge, Position, Repertoire, Role, Technique};
use crate::logic::{Candidates, Contradiction};

/// A step of a path, with the grid as it stood before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub technique: &'static str,
    pub hint: Hint,
    pub placed: Grid,
    pub candidates: PerCell<Values>,
}

impl Stage {
    pub fn new(technique: &'static str, hint: Hint, before: &Candidates) -> Stage {
        let (placed, candidates) = before.clone().into_parts();
        Stage { technique, hint, placed, candidates }
    }
}

/// Why a path goes no further.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Solved,
    /// The grid has no solution. The contradiction is told as a hint that has no effect.
    Broken(Box<Hint>),
    /// Some solution uses each candidate that is left, so no sound step could remove one.
    Ambiguous,
    /// None of the techniques finds anything.
    Stuck,
    Stopped(Stop),
}

#[derive(Clone)]
pub struct Walk<'a> {
    puzzle: &'a Puzzle,
    candidates: Candidates<'a>,
    pub knowledge: Knowledge,
    clock: Clock,
}

impl<'a> Walk<'a> {
    /// Starts a walk at the givens. `knowledge` must be about `puzzle`.
    pub fn new(puzzle: &'a Puzzle, knowledge: Knowledge, clock: Clock) -> Walk<'a> {
        Walk { puzzle, candidates: Candidates::new(puzzle), knowledge, clock }
    }

    pub fn candidates(&self) -> &Candidates<'a> {
        &self.candidates
    }

    /// Takes a step that a technique or a player has found.
    pub fn take(&mut self, hint: &Hint) {
        hint.apply_to(&mut self.candidates);
    }

    /// Takes all the steps that `technique` finds in the grid as it stands, and returns whether there were any.
    pub fn take_all(&mut self, technique: Technique) -> Result<bool, Stop> {
        let position = Position::new(self.puzzle, &self.candidates, &self.knowledge, &self.clock);
        let mut after = None;
        _ = technique.search(&position, &mut |hint| {
            hint.apply_to(after.get_or_insert_with(|| self.candidates.clone()));
            GO_ON
        });
        // A search that the clock broke off may have missed steps.
        self.clock.check()?;
        let Some(after) = after else { return Ok(false) };
        self.candidates = after;
        Ok(true)
    }

    /// Gives the first step of `technique` that is `wanted`, without taking it.
    pub fn find(&self, technique: Technique, wanted: impl Fn(&Hint) -> bool) -> Option<Hint> {
        let position = Position::new(self.puzzle, &self.candidates, &self.knowledge, &self.clock);
        let mut found = None;
        _ = technique.search(&position, &mut |hint| {
            if !wanted(&hint) {
                return GO_ON;
            }
            found = Some(hint);
            ControlFlow::Break(())
        });
        found
    }

    /// Finds the next step without taking it.
    pub fn look(&self, repertoire: &Repertoire) -> Result<(Technique, Hint), End> {
        if let Some(end) = self.end() {
            return Err(end);
        }
        let position = Position::new(self.puzzle, &self.candidates, &self.knowledge, &self.clock);
        let can_remove = self.has_refutable_candidate();
        for &technique in repertoire.techniques().iter().filter(|own| can_remove || own.family == "singles") {
            let mut found = None;
            _ = technique.search(&position, &mut |hint| {
                found = Some(hint);
                ControlFlow::Break(())
            });
            if let Some(hint) = found {
                return Ok((technique, hint));
            }
            self.clock.check().map_err(End::Stopped)?;
        }
        let has_single = position.open().any(|cell| !position.of(cell).has_several());
        Err(if can_remove || has_single { End::Stuck } else { End::Ambiguous })
    }

    fn has_refutable_candidate(&self) -> bool {
        let shape = self.puzzle.shape();
        let candidates = shape
            .cells()
            .flat_map(|cell| self.candidates.of(cell).iter().map(move |value| cell.holding(value)));
        candidates.into_iter().any(|candidate| self.knowledge.may_be_refuted(candidate))
    }

    /// Returns the end that the path has reached, if that is clear without trying any technique.
    pub fn end(&self) -> Option<End> {
        let broken = |text, figure| Some(End::Broken(Box::new(Hint { text, figure, ..Hint::default() })));
        let so_far = self.puzzle.with_givens(self.candidates.placed().clone());
        if so_far.is_contradictory() {
            let text = format!("There is no solution: {}.", so_far.describe_clashes().join("; "));
            return broken(text, Figure::default().cells(so_far.clashing_cells(), Role::Second));
        }
        if let Some(contradiction) = Contradiction::all(&self.candidates).next() {
            let figure = match contradiction {
                Contradiction::NoCandidate(cell) => Figure::default().cells([cell], Role::Second),
                Contradiction::NoPlace(_, house) => Figure::default().houses([house], Role::Second),
            };
            return broken(
                format!("There is no solution: {}.", contradiction.describe(self.puzzle.shape())),
                figure,
            );
        }
        if self.candidates.is_complete() {
            return Some(End::Solved);
        }
        self.clock.check().err().map(End::Stopped)
    }
}
