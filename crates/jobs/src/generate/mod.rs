//! Random puzzles with exactly one solution.
//!
//! ```text
//!   board -> full grid -> top-down, bottom-up, controlled-bias or a pattern -> does it meet the request?
//! ```
//!
//! That is one *try*. Puzzle number i is the first of its tries that meets the request, and each try
//! has its own random numbers. So a puzzle depends on the request and its number, and on nothing else:
//! not on the batch that it was made in, nor on the threads or the processor.

mod bands;
mod boards;
mod bottom_up;
pub mod command;
mod controlled;
mod difficulty;
mod dig;
mod grids;
pub mod job;
mod methods;
mod minimise;
pub mod options;
mod oracle;
mod pattern;
mod request;
mod run;
pub(crate) mod shortcuts;
mod symmetry;

use std::sync::Arc;

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use unica_model::Refusal;
use unica_model::puzzle::{Budget, Clock, Grid, Puzzle, Stop};
use unica_solve::engine::{End, Engine, NATIVE, Witnesses};

pub use self::controlled::{attempts_on_a_grid, sets_of, weight};
pub(crate) use self::difficulty::Criteria;
use self::dig::are_minimal;
use self::grids::Grids;
pub(crate) use self::minimise::{Minimiser, NotReduced, Reduced};
use self::oracle::Oracle;
pub use self::request::{Method, Request};
pub(crate) use self::run::{Deduplicator, Shortfall, Totals, Trace};
use self::shortcuts::Masks;
use self::symmetry::Orbit;
pub(crate) use self::symmetry::Symmetry;

/// This many tries go in step, which fills the lanes several times over. More would leave the cache.
const TRIES_IN_STEP: usize = 1024;

/// The search for a puzzle is given up once this many have had another difficulty than the word that is asked for.
const MOST_MISSES: u64 = 20_000;

/// Random numbers for one item of a seeded run, and for one try at it.
pub fn rng_at(seed: u64, item: u64, attempt: u64) -> ChaCha8Rng {
    let words = [seed, item, attempt, 0].map(u64::to_le_bytes);
    ChaCha8Rng::from_seed(std::array::from_fn(|byte| words[byte / 8][byte % 8]))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub puzzle: Puzzle,
    pub solution: Grid,
    /// The tries that it took, or for controlled-bias the attempts.
    pub attempts: u64,
    /// Whether it is known to need every given.
    pub is_minimal: bool,
    /// Whether it kept a given because that was too hard to test.
    pub has_doubts: bool,
}

/// The search for the puzzle with one number.
struct Slot {
    number: u64,
    puzzle: Option<Generated>,
    /// The tries that had another difficulty than the word that is asked for.
    misses: u64,
}

impl Slot {
    fn is_given_up(&self) -> bool {
        self.misses == MOST_MISSES
    }
}

pub struct Generator {
    request: Request,
    /// The timeout applies to each puzzle separately.
    budget: Budget,
    engine: Box<dyn Engine>,
    orbits: Vec<Orbit>,
    grids: Grids,
    masks: Option<Arc<Masks>>,
}

impl Generator {
    /// Without a timeout in the `budget`, a request that nothing meets may never end.
    pub fn new(mut request: Request, budget: Budget) -> Result<Generator, Refusal> {
        request.board = request.board.with_givens(Grid::empty(request.board.shape()));
        let (orbits, masks) = (request.validate()?, Masks::of(request.board.shape()));
        let mut generator =
            Generator { request, budget, engine: NATIVE.by_default(), orbits, grids: Grids::Searched, masks };
        let (board, oracle) = (&generator.request.board, generator.oracle(generator.budget.start()));
        let stopped = |stop| Refusal::Stopped { work: "the search for a full grid", stop };
        if !board.is_bare() && !generator.request.is_jigsaw {
            let answer = oracle.answer(board, 1, Witnesses::None).map_err(stopped)?;
            request::refuse_if(
                answer.found == 0 && answer.end == End::Exhausted,
                "no full grid obeys these rules",
            )?;
        }
        generator.grids = Grids::of(board, &oracle).map_err(stopped)?;
        Ok(generator)
    }

    fn oracle(&self, clock: Clock) -> Oracle<'_> {
        Oracle::exact(&*self.engine, clock).limited_for(self.request.board.shape())
    }

    /// Makes the puzzles with these numbers, which may repeat. If the work is stopped, the last entry says why.
    pub fn puzzles(&self, numbers: impl Iterator<Item = u64>) -> Vec<Result<Generated, Stop>> {
        let in_step = if self.goes_in_step() { TRIES_IN_STEP } else { 1 };
        let mut all = Vec::new();
        for some in &numbers.chunks(in_step) {
            let mut slots = some.map(|number| Slot { number, puzzle: None, misses: 0 }).collect_vec();
            let ended = self.fill(&mut slots, in_step);
            all.extend(slots.into_iter().map_while(|slot| slot.puzzle).map(Ok));
            if let Err(stop) = ended {
                all.push(Err(stop));
                break;
            }
        }
        all
    }

    /// Whether many tries go in step. The other methods make their own batches, or have no use for one.
    fn goes_in_step(&self) -> bool {
        self.request.is_classic()
            && self.request.pattern.is_none()
            && self.request.method != Method::ControlledBias
    }

    /// Tries until each slot has its puzzle. The time starts again whenever one has.
    fn fill(&self, slots: &mut [Slot], in_step: usize) -> Result<(), Stop> {
        let (mut oracle, mut tried) = (self.oracle(self.budget.start()), 0);
        let attempts_in_a_try = match self.request.method {
            Method::ControlledBias => attempts_on_a_grid(self.request.board.shape()),
            _ => 1,
        };
        loop {
            // The slots before one that is given up are still filled, as they would be in a smaller batch.
            let end = slots.iter().position(Slot::is_given_up).unwrap_or(slots.len());
            let outcome = if end < slots.len() { Err(Stop::Stalled) } else { Ok(()) };
            let open: Vec<_> = slots[..end].iter_mut().filter(|slot| slot.puzzle.is_none()).collect();
            let Some(room) = in_step.checked_div(open.len()) else { return outcome };
            oracle.clock.check()?;
            // Once tries have failed, the few slots that are left try several at once.
            let tries = tried..tried + tried.clamp(1, room as u64);
            let rngs = open
                .iter()
                .flat_map(|slot| tries.clone().map(|at| rng_at(self.request.seed, slot.number, at)));
            let mut drafts = self.drafts(rngs.collect(), &oracle)?.into_iter();
            for slot in open {
                for (at, drafts) in tries.clone().zip(&mut drafts) {
                    for mut draft in drafts {
                        if slot.puzzle.is_some() || slot.is_given_up() || !self.admits(&mut draft, &oracle)? {
                            continue;
                        }
                        let difficulty = &self.request.difficulty;
                        if !difficulty.has_word(&draft, &oracle.clock)? {
                            slot.misses += 1;
                        } else if difficulty.admits(&draft.puzzle, &oracle.clock)? {
                            let attempts = at * attempts_in_a_try + draft.attempts;
                            slot.puzzle = Some(Generated { attempts, ..draft });
                            oracle.clock = self.budget.start();
                        }
                    }
                }
            }
            tried = tries.end;
        }
    }

    /// Whether the givens are as requested.
    fn admits(&self, draft: &mut Generated, oracle: &Oracle) -> Result<bool, Stop> {
        let Request { givens, is_minimal, .. } = &self.request;
        if givens.as_ref().is_some_and(|range| !range.contains(&draft.puzzle.givens().filled())) {
            return Ok(false);
        }
        if is_minimal.is_some() && !draft.is_minimal {
            let exact = Oracle::exact(oracle.engine, oracle.clock.clone());
            draft.is_minimal =
                are_minimal([(&draft.puzzle, &draft.solution)], self.masks.as_ref(), &exact)? == [Some(true)];
            draft.has_doubts = false;
        }
        Ok(is_minimal.is_none_or(|wanted| wanted == draft.is_minimal))
    }

    /// Gives all that controlled-bias finds on the grid with this number, in [`attempts_on_a_grid`] attempts.
    /// Grids are independent of each other, and the puzzles of one are not.
    pub fn successes_on_grid(&self, number: u64) -> Result<Vec<Generated>, Stop> {
        self.controlled(&mut rng_at(self.request.seed, number, u64::MAX), &self.oracle(self.budget.start()))
    }
}

#[cfg(test)]
mod tests;
