//! Minimality and difficulty, which take far longer than a verdict and so come from a sample.

use std::collections::BTreeMap;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use unica_model::puzzle::{Budget, Grid, Puzzle};
use unica_solve::logic::ser::Ser;
use unica_solve::logic::{Level, Outcome, deduce};

use crate::generate::{Minimiser, rng_at};
use crate::rate::ser_up_to;

/// The profile rates no higher, since that takes nested chains and up to seconds for a puzzle.
pub(super) const HIGHEST_SER: Ser = Ser(89);

/// How many of the unique puzzles are rated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    AtMost(usize),
    All,
}

impl Sample {
    /// With a sample of this size, a share is right to within 2.2 points, 19 times in 20.
    pub(super) const DEFAULT_SIZE: usize = 2000;
}

/// A sample in which each choice of the puzzles on offer is equally likely (Vitter's algorithm R).
pub(super) struct Reservoir {
    room: usize,
    offered: u64,
    puzzles: Vec<(Puzzle, Grid)>,
    rng: ChaCha8Rng,
}

impl Reservoir {
    pub fn new(sample: Sample, seed: u64) -> Reservoir {
        let room = if let Sample::AtMost(room) = sample { room } else { 0 };
        Reservoir { room, offered: 0, puzzles: Vec::new(), rng: rng_at(seed, 0, 0) }
    }

    pub fn offer(&mut self, puzzle: &Puzzle, solution: &Grid) {
        self.offered += 1;
        if self.puzzles.len() < self.room {
            self.puzzles.push((puzzle.clone(), solution.clone()));
        } else if let Some(slot) = self.puzzles.get_mut(self.rng.random_range(0..self.offered) as usize) {
            *slot = (puzzle.clone(), solution.clone());
        }
    }

    pub fn puzzles(&self) -> &[(Puzzle, Grid)] {
        &self.puzzles
    }
}

/// A trait is `None` if it was too hard to tell, or does not apply.
pub(super) struct Traits {
    is_minimal: Option<bool>,
    /// This is `Some(None)` if the puzzle is beyond the highest level.
    level: Option<Option<Level>>,
    /// This is `Some(None)` if the rating is above [`HIGHEST_SER`].
    ser: Option<Option<Ser>>,
}

pub(super) struct Profiler {
    minimiser: Minimiser,
    budget: Budget,
}

impl Profiler {
    pub fn new(budget: Budget) -> Profiler {
        Profiler { minimiser: Minimiser::new(budget.clone()).impatient(), budget }
    }

    /// `solution` must be the only one of `puzzle`.
    pub fn traits(&self, puzzle: &Puzzle, solution: &Grid) -> Traits {
        let level = |outcome| if let Outcome::Solved(level) = outcome { Some(level) } else { None };
        Traits {
            is_minimal: self.minimiser.are_minimal(&[(puzzle, solution)])[0],
            level: deduce(puzzle, &self.budget.start()).ok().map(|deduction| level(deduction.outcome)),
            ser: ser_up_to(puzzle, HIGHEST_SER, &self.budget.start()).ok(),
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Profile {
    pub puzzles: u64,
    pub minimal: u64,
    pub not_minimal: u64,
    pub levels: [u64; Level::ALL.len()],
    pub beyond_levels: u64,
    pub sers: BTreeMap<Ser, u64>,
    pub beyond_sers: u64,
}

impl Profile {
    pub fn add(&mut self, Traits { is_minimal, level, ser }: Traits) {
        self.puzzles += 1;
        self.minimal += u64::from(is_minimal == Some(true));
        self.not_minimal += u64::from(is_minimal == Some(false));
        if let Some(level) = level {
            *level.map_or(&mut self.beyond_levels, |level| &mut self.levels[level as usize]) += 1;
        }
        if let Some(ser) = ser {
            *ser.map_or(&mut self.beyond_sers, |ser| self.sers.entry(ser).or_default()) += 1;
        }
    }
}
