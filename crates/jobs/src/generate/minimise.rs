//! Minimal puzzles within given ones.

use std::sync::Arc;

use rand::seq::SliceRandom;
use unica_model::puzzle::{Budget, Clock, Grid, Puzzle, Shape, Status, Stop};
use unica_solve::engine::native::suits_vectors;
use unica_solve::engine::{End, Engine, Goal, NATIVE, Witnesses};

use super::dig::{Dig, are_minimal, dig_all};
use super::oracle::Oracle;
use super::shortcuts::Masks;
use super::{Symmetry, rng_at};
use crate::reconcile::status_of;

pub struct Minimiser {
    engine: Box<dyn Engine>,
    masks: Option<Arc<Masks>>,
    budget: Budget,
    is_exact: bool,
}

/// A unique puzzle with some of its givens gone.
pub struct Reduced {
    pub puzzle: Puzzle,
    pub solution: Grid,
    /// Why more givens might go.
    pub stopped: Option<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotReduced {
    NotUnique(Status),
    /// The puzzle's givens do not have the symmetry that was to be kept.
    NotSymmetric,
}

impl Minimiser {
    pub fn new(budget: Budget) -> Minimiser {
        Minimiser { engine: NATIVE.by_default(), masks: Masks::of(&Shape::classic()), budget, is_exact: true }
    }

    /// Makes the minimiser leave a question open rather than search for long.
    pub fn impatient(self) -> Minimiser {
        Minimiser { is_exact: false, ..self }
    }

    /// A puzzle on vectors takes microseconds, so many can go together and need no clock.
    fn oracle_for(&self, puzzle: &Puzzle) -> Oracle<'_> {
        let clock = if suits_vectors(puzzle) { Clock::default() } else { self.budget.start() };
        let oracle = Oracle::exact(&*self.engine, clock);
        if self.is_exact { oracle } else { oracle.limited_for(puzzle.shape()) }
    }

    /// Tries the givens in an order that depends on `seed` and on the number that comes with the puzzle.
    pub fn minimise(
        &self,
        puzzles: &[(u64, &Puzzle)],
        symmetry: Symmetry,
        seed: u64,
    ) -> Vec<Result<Reduced, NotReduced>> {
        let mut all = Vec::new();
        for run in puzzles.chunk_by(|a, b| suits_vectors(a.1) && suits_vectors(b.1)) {
            let oracle = self.oracle_for(run[0].1);
            let (bare, goal) = (
                Vec::from_iter(run.iter().map(|entry| entry.1)),
                Goal { limit: 2, witnesses: Witnesses::Any },
            );
            let mut digs = Vec::new();
            for (&(number, puzzle), mut answer) in
                run.iter().zip(self.engine.answer(&bare, goal, &oracle.clock.remainder()))
            {
                let is_alike = |cells: &[_]| {
                    cells
                        .iter()
                        .all(|&cell| puzzle.givens()[cell].is_some() == puzzle.givens()[cells[0]].is_some())
                };
                let orbits = symmetry
                    .orbits(puzzle.shape())
                    .filter(|orbits| orbits.iter().all(|orbit| is_alike(orbit)));
                digs.push(match (answer.witnesses.pop().filter(|_| answer.is_unique()), orbits) {
                    (None, _) => Err(NotReduced::NotUnique(status_of(
                        puzzle,
                        answer.found,
                        answer.end == End::Exhausted,
                    ))),
                    (_, None) => Err(NotReduced::NotSymmetric),
                    (Some(solution), Some(mut orbits)) => {
                        orbits.shuffle(&mut rng_at(seed, number, 0));
                        Ok(Dig::new(puzzle.clone(), solution, orbits, self.masks.as_ref()))
                    }
                });
            }
            let stopped = dig_all(digs.iter_mut().flatten(), &oracle).err();
            all.extend(
                digs.into_iter().map(|dig| {
                    dig.map(|dig| Reduced { puzzle: dig.puzzle(), solution: dig.solution, stopped })
                }),
            );
        }
        all
    }

    /// Tells whether each unique puzzle, with its solution, needs every given, or gives `None` if that stays open.
    pub fn are_minimal(&self, puzzles: &[(&Puzzle, &Grid)]) -> Vec<Option<bool>> {
        let of_run = |run: &[(&Puzzle, &Grid)]| {
            are_minimal(run.iter().copied(), self.masks.as_ref(), &self.oracle_for(run[0].0))
                .unwrap_or_else(|_| vec![None; run.len()])
        };
        puzzles.chunk_by(|a, b| suits_vectors(a.0) && suits_vectors(b.0)).flat_map(of_run).collect()
    }
}
