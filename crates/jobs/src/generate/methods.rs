//! One try by each method.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use unica_model::puzzle::{Grid, Puzzle, Stop};

use super::boards::{with_cages, with_jigsaw};
use super::bottom_up::{Pile, pile_all};
use super::difficulty::ease;
use super::dig::{Dig, dig_all};
use super::grids::Grids;
use super::oracle::Oracle;
use super::symmetry::Orbit;
use super::{Generated, Generator, Method, Request, Symmetry, controlled, pattern};

/// Beyond this size, jigsaw regions are fitted to a grid, since random ones are too hard to fill.
const LARGEST_FREE_JIGSAW: usize = 9;
/// Beyond so many cells, the rules hardly ever solve a minimal puzzle.
const MOST_CELLS_FOR_MINIMAL_LEVELS: usize = 81;

impl Generator {
    /// The unique puzzles that each try gives, which for most is one.
    pub(super) fn drafts(
        &self,
        mut rngs: Vec<ChaCha8Rng>,
        oracle: &Oracle,
    ) -> Result<Vec<Vec<Generated>>, Stop> {
        if self.request.method == Method::ControlledBias {
            return rngs.iter_mut().map(|rng| self.controlled(rng, oracle)).collect();
        }
        let mut starts = rngs.iter_mut().map(|rng| self.board(oracle, rng)).collect::<Result<Vec<_>, _>>()?;
        if let Some(cells) = &self.request.pattern {
            let search = |(start, rng): (Option<(Puzzle, Grid)>, _)| {
                let found = start
                    .map(|(board, grid)| pattern::search(&board, &grid, cells, oracle, rng))
                    .transpose()?;
                Ok(Vec::from_iter(found.flatten().map(|(puzzle, solution)| Generated::new(puzzle, solution))))
            };
            return starts.into_iter().zip(&mut rngs).map(search).collect();
        }
        if self.request.method == Method::BottomUp {
            let pile = |(start, rng): (&Option<(Puzzle, Grid)>, _)| {
                start.clone().map(|(board, grid)| Pile::new(board, grid, self.orbits.clone(), rng))
            };
            let mut piles: Vec<Pile> = starts.iter().zip(&mut rngs).filter_map(pile).collect();
            pile_all(&mut piles, oracle)?;
            starts
                .iter_mut()
                .flatten()
                .zip(piles)
                .for_each(|(start, pile)| *start = (pile.puzzle, pile.solution));
        } else {
            starts.iter_mut().flatten().for_each(|(puzzle, grid)| *puzzle = puzzle.with_givens(grid.clone()));
        }
        let mut digs: Vec<Option<Dig>> =
            starts.into_iter().zip(&mut rngs).map(|(start, rng)| Some(self.dig(start?, rng))).collect();
        dig_all(digs.iter_mut().flatten(), &self.for_digging(oracle))?;
        let mut drafts: Vec<_> =
            digs.into_iter().map(|dig| Vec::from_iter(dig.map(|dig| self.dug(dig)))).collect();
        // Minimal 9x9 puzzles of every difficulty are common. Larger ones and variants are nearly all too hard.
        if let Some(word) = self.request.difficulty.word
            && !self.request.is_classic()
            && self.request.is_minimal != Some(true)
        {
            for (own, rng) in drafts.iter_mut().zip(&mut rngs) {
                for draft in own {
                    ease(draft, &self.spare_orbits(&draft.puzzle, rng), word, &oracle.clock)?;
                }
            }
        }
        Ok(drafts)
    }

    /// Gives empty orbits in random order, as many as the request has room for.
    fn spare_orbits(&self, puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> Vec<Orbit> {
        let mut spare = self.orbits.clone();
        spare.retain(|orbit| puzzle.givens()[orbit[0]].is_none());
        spare.shuffle(rng);
        let most = self.request.givens.as_ref().map_or(usize::MAX, |range| *range.end());
        let mut filled = puzzle.givens().filled();
        spare.retain(|orbit| {
            filled += orbit.len();
            filled <= most
        });
        spare
    }

    /// The shape and rules of one try, and a full grid that obeys them.
    fn board(&self, oracle: &Oracle, rng: &mut ChaCha8Rng) -> Result<Option<(Puzzle, Grid)>, Stop> {
        let Request { board, is_jigsaw, cages, .. } = &self.request;
        let shape = board.shape();
        let start = if *is_jigsaw
            && (shape.size() <= LARGEST_FREE_JIGSAW || shape.plan().box_size().is_none())
        {
            let Some(board) = with_jigsaw(board, None, rng) else { return Ok(None) };
            Grids::Searched.draw(&board, oracle, rng)?.map(|grid| (board, grid))
        } else {
            self.grids.draw(board, oracle, rng)?.and_then(|grid| {
                Some((if *is_jigsaw { with_jigsaw(board, Some(&grid), rng)? } else { board.clone() }, grid))
            })
        };
        Ok(start.map(|(board, grid)| match *cages {
            Some(largest) => (with_cages(&board, &grid, largest, rng), grid),
            None => (board, grid),
        }))
    }

    fn dig(&self, (puzzle, solution): (Puzzle, Grid), rng: &mut ChaCha8Rng) -> Dig {
        let Request { givens, floor, is_minimal, method, .. } = &self.request;
        let mut orbits = self.orbits.clone();
        let cells = solution.filled();
        orbits.shuffle(rng);
        let mut dig = Dig::new(puzzle, solution, orbits, self.masks.as_ref());
        if let Some(range) =
            givens.as_ref().filter(|_| *is_minimal != Some(true) && *method == Method::TopDown)
        {
            dig.fewest = *range.start();
            dig.enough = rng.random_range(*range.start() as u32..=cells.min(*range.end()) as u32) as usize;
        } else if let Some(floor) = *floor {
            (dig.fewest, dig.enough) = (floor, floor);
        }
        dig
    }

    fn for_digging<'a>(&self, oracle: &Oracle<'a>) -> Oracle<'a> {
        let Request { board, floor, is_minimal, method, difficulty, .. } = &self.request;
        let is_large = board.shape().cell_count() > MOST_CELLS_FOR_MINIMAL_LEVELS || !self.request.is_bare();
        // A given that stays because it was hard to test would bias a sample towards easy puzzles.
        if *is_minimal == Some(true) || floor.is_some() {
            return Oracle::exact(oracle.engine, oracle.clock.clone());
        }
        let level = if is_large && *method == Method::TopDown { difficulty.level } else { None };
        Oracle { level, ..oracle.clone() }
    }

    fn dug(&self, mut dig: Dig) -> Generated {
        let Request { symmetry, is_minimal, difficulty, .. } = &self.request;
        let needs_spare = dig.is_exhausted() && *is_minimal == Some(false);
        if needs_spare {
            dig.step_back();
        }
        Generated {
            is_minimal: dig.is_exhausted() && !needs_spare && *symmetry == Symmetry::None,
            has_doubts: dig.has_doubts && difficulty.level.is_none(),
            ..Generated::new(dig.puzzle(), dig.solution)
        }
    }

    /// The oracle's limit is lifted, since a question left open would change the bias.
    pub(super) fn controlled(&self, rng: &mut ChaCha8Rng, oracle: &Oracle) -> Result<Vec<Generated>, Stop> {
        let Some((board, grid)) = self.board(oracle, rng)? else { return Ok(Vec::new()) };
        let exact = Oracle::exact(oracle.engine, oracle.clock.clone());
        let generated = |(attempts, puzzle)| Generated {
            attempts,
            is_minimal: true,
            ..Generated::new(puzzle, grid.clone())
        };
        Ok(controlled::successes(&board, &grid, self.masks.as_ref(), &exact, rng)?
            .into_iter()
            .map(generated)
            .collect())
    }
}

impl Generated {
    fn new(puzzle: Puzzle, solution: Grid) -> Generated {
        Generated { puzzle, solution, attempts: 1, is_minimal: false, has_doubts: false }
    }
}
