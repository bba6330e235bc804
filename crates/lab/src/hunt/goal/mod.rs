//! A hunt towards a goal: a best-first search through the neighbours of a pool of puzzles.
//!
//! ```text
//!   frontier -> the best parents -> neighbours -> new classes -> minimal -> promise -> frontier
//!                      |                              |
//!                      v                     for SER: only those that take the most guesses
//!                    finds    for SER: the best two, rated
//! ```
//!
//! A round depends on the pool alone, so the threads and the processor change nothing but how many rounds there are.

pub mod command;
pub mod harvest;
mod pool;
mod run;

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use unica_jobs::batch;
use unica_jobs::rate::ser_up_to;
use unica_model::puzzle::{Grid, Stop};
use unica_model::symmetry::{Fingerprint, Transformation};
use unica_model::words::counted;
use unica_solve::logic::berthier::resistance;
use unica_solve::logic::ser::Ser;

use self::pool::{Entry, Pool};
use super::cells::{Cells, filled};
use super::neighbours::Step;
use super::request::class_of;
use super::tester::Tester;

/// The puzzles whose neighbours one round looks at.
const PARENTS: usize = 16;
/// A rating takes as long as several parents, so only the most promising of a round get one.
const RATED: usize = 2;
/// Only so many neighbours of a parent get the dear measure of their promise.
const SHORTLIST: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    Sparse,
    Hard,
}

impl Goal {
    /// Puts a merit into words. It is the negated number of givens, or the SER in tenths, so that more is better.
    fn describe(self, merit: i32) -> String {
        match self {
            Goal::Sparse => counted(merit.unsigned_abs().into(), "given"),
            Goal::Hard => format!("SER {}", Ser(merit as u8)),
        }
    }
}

struct Hunter {
    goal: Goal,
    tester: Tester,
    /// A sparse puzzle lies within these cells, and a hard one has exactly these.
    pattern: Option<Cells>,
    /// The solver's guesses depend on how a puzzle is written, so they are counted for this image too.
    image: Transformation,
    /// These classes are no finds, though the search may pass through them.
    known: FxHashSet<Fingerprint>,
}

/// What comes of one parent.
struct Brood {
    children: Vec<Entry>,
    finds: Vec<Entry>,
}

impl Hunter {
    fn new(goal: Goal, tester: Tester, pattern: Option<Cells>, known: FxHashSet<Fingerprint>) -> Hunter {
        let image = Transformation::random(tester.board.shape(), &mut ChaCha8Rng::seed_from_u64(0));
        Hunter { goal, tester, pattern, image, known }
    }

    fn class_of(&self, grid: &Grid) -> Fingerprint {
        class_of(&self.tester.board.with_givens(grid.clone()))
    }

    fn keeps_pattern(&self) -> bool {
        self.goal == Goal::Hard && self.pattern.is_some()
    }

    /// Makes entries for the frontier of those puzzles that the pool has not seen, each scored by its promise.
    fn entries(&self, grids: Vec<Grid>, pool: &Pool) -> Result<Vec<Entry>, Stop> {
        let mut entries = Vec::new();
        for grid in if self.keeps_pattern() { grids } else { self.tester.minimised(grids)? } {
            self.tester.clock.check()?;
            let class = self.class_of(&grid);
            if !pool.has_seen(class) {
                let score = match self.goal {
                    Goal::Sparse => -(grid.filled() as i32),
                    Goal::Hard => resistance(&self.tester.board.with_givens(grid.clone())) as i32,
                };
                entries.push(Entry { score, class, grid });
            }
        }
        Ok(entries)
    }

    fn unseen_neighbours(&self, grid: &Grid, distance: usize, pool: &Pool) -> Result<Vec<Grid>, Stop> {
        let step = Step { off: distance, on: distance, within: self.pattern.unwrap_or(Cells::MAX) };
        let mut neighbours = step.neighbours(grid, &self.tester)?;
        neighbours.retain(|neighbour| !pool.has_seen(self.class_of(neighbour)));
        Ok(neighbours)
    }

    fn breed(&self, parent: &Entry, is_rated: bool, pool: &Pool) -> Result<Brood, Stop> {
        // Within a pattern, a given seldom changes its value alone.
        let mut neighbours =
            self.unseen_neighbours(&parent.grid, 1 + usize::from(self.keeps_pattern()), pool)?;
        if self.keeps_pattern() && neighbours.len() < SHORTLIST {
            neighbours = self.unseen_neighbours(&parent.grid, 3, pool)?;
        }
        if self.goal == Goal::Sparse {
            let children = self.entries(neighbours, pool)?;
            return Ok(Brood { finds: children.clone(), children });
        }
        let guesses = |grid: Grid| {
            let fewest = self.tester.guesses(&grid)?.min(self.tester.guesses(&self.image.of_grid(&grid))?);
            Ok::<_, Stop>((Reverse(fewest), grid))
        };
        let ranked: Vec<_> = neighbours.into_iter().map(guesses).try_collect()?;
        let shortlist = ranked.into_iter().k_smallest(SHORTLIST).map(|(_, grid)| grid).collect();
        let finds = if is_rated { vec![self.rated(parent)?] } else { Vec::new() };
        Ok(Brood { children: self.entries(shortlist, pool)?, finds })
    }

    fn rated(&self, entry: &Entry) -> Result<Entry, Stop> {
        let puzzle = self.tester.board.with_givens(entry.grid.clone());
        let ser = ser_up_to(&puzzle, Ser::STUCK, &self.tester.clock)?.unwrap_or(Ser::STUCK);
        Ok(Entry { score: ser.0.into(), ..entry.clone() })
    }

    /// Adds puzzles to start from.
    fn sow(&self, grids: Vec<Grid>, pool: &mut Pool) -> Result<(), Stop> {
        let children = self.entries(grids, pool)?;
        let finds = if self.goal == Goal::Sparse { children.clone() } else { Vec::new() };
        self.adopt(Brood { children, finds }, pool);
        Ok(())
    }

    fn adopt(&self, Brood { children, finds }: Brood, pool: &mut Pool) {
        children.into_iter().for_each(|child| pool.offer(child));
        for find in finds {
            if find.score > pool.peak.0 {
                pool.peak = (find.score, pool.rounds);
            }
            if !self.known.contains(&find.class) {
                pool.record(find);
            }
        }
    }

    /// A round that is stopped leaves the pool as it was.
    fn round(&self, pool: &mut Pool, threads: NonZeroUsize) -> Result<(), Stop> {
        let (parents, mut broods) = (pool.most_promising().take(PARENTS).cloned().collect_vec(), Vec::new());
        let mut tasks = parents.iter().enumerate();
        let work = |(rank, parent)| self.breed(parent, rank < RATED, pool);
        batch::stream(threads, |_| tasks.next(), work, |brood| brood.map(|brood| broods.push(brood)))?;
        pool.end_round(parents.len());
        broods.into_iter().for_each(|brood| self.adopt(brood, pool));
        Ok(())
    }

    fn fits(&self, grid: &Grid) -> bool {
        self.pattern.is_none_or(|cells| {
            if self.keeps_pattern() { filled(grid) == cells } else { filled(grid) & !cells == 0 }
        })
    }
}
