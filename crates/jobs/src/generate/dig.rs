//! Takes givens away from unique puzzles for as long as they stay unique.
//!
//! Each puzzle's questions depend on the answers before, so many puzzles go in step: a round asks one
//! question for each, which makes a batch for the vector lanes.

use std::sync::Arc;

use unica_model::puzzle::{Cell, Grid, Placement, Puzzle, Stop};
use unica_solve::engine::native::suits_vectors;

use super::oracle::{Denial, Oracle};
use super::shortcuts::{Cells, Masks, Shortcuts, filled_cells, only};
use super::symmetry::Orbit;

pub(super) struct Dig {
    /// The shape and the rules.
    board: Puzzle,
    pub solution: Grid,
    /// They make a unique puzzle between questions. During one, the cell in question is empty.
    givens: Grid,
    filled: usize,
    /// The shortcuts come with the set of the given cells.
    shortcuts: Option<(Shortcuts, Cells)>,
    /// The orbits that are still to be tried, from the last to the first.
    orbits: Vec<Orbit>,
    /// The orbit that is being tried, and how many of its cells are gone.
    orbit: Orbit,
    gone: usize,
    /// The dig stops at `enough` givens or fewer, and never goes below `fewest`.
    pub enough: usize,
    pub fewest: usize,
    /// Whether a given has stayed that nobody proved necessary.
    pub has_doubts: bool,
    /// The orbit that went last.
    latest: Orbit,
}

impl Dig {
    /// `solution` must be the only one of `puzzle`. Of the `orbits`, those that are given throughout may go.
    pub fn new(puzzle: Puzzle, solution: Grid, mut orbits: Vec<Orbit>, masks: Option<&Arc<Masks>>) -> Dig {
        let givens = puzzle.givens();
        orbits.retain(|orbit| orbit.iter().all(|&cell| givens[cell].is_some()));
        let mut shortcuts = Shortcuts::new(&puzzle, &solution, masks);
        // On vectors a question costs less than the unavoidable sets that would save it.
        if !suits_vectors(&puzzle) {
            shortcuts = shortcuts.map(|shortcuts| shortcuts.with_sets(&puzzle, &solution));
        }
        let shortcuts = shortcuts.map(|shortcuts| (shortcuts, filled_cells(givens)));
        Dig {
            filled: givens.filled(),
            givens: givens.clone(),
            board: puzzle,
            solution,
            shortcuts,
            orbits,
            orbit: Orbit::default(),
            gone: 0,
            enough: 0,
            fewest: 0,
            has_doubts: false,
            latest: Orbit::default(),
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        self.board.with_givens(self.givens.clone())
    }

    /// Whether every orbit has been tried.
    pub fn is_exhausted(&self) -> bool {
        self.orbits.is_empty() && self.fewest == 0 && !self.has_doubts
    }

    /// Puts back the orbit that went last, so that the puzzle has a given to spare.
    pub fn step_back(&mut self) {
        for &cell in &*std::mem::take(&mut self.latest) {
            self.toggle(cell);
        }
    }

    #[inline]
    fn toggle(&mut self, cell: Cell) {
        let content = self.givens[cell].xor(self.solution[cell]);
        self.givens[cell] = content;
        self.filled = if content.is_some() { self.filled + 1 } else { self.filled - 1 };
        if let Some((_, givens)) = &mut self.shortcuts {
            *givens ^= only(cell);
        }
    }

    /// Sets up the next question that takes the oracle, and returns the given in question, or `None` at the end.
    fn question(&mut self) -> Option<Placement> {
        loop {
            while self.orbit.is_empty() {
                let next = self.orbits.pop_if(|_| self.filled > self.enough)?;
                self.orbit = if self.filled - next.len() >= self.fewest { next } else { Orbit::default() };
            }
            let cell = self.orbit[self.gone];
            let value = self.solution[cell]?;
            match &self.shortcuts {
                Some((shortcuts, givens)) if shortcuts.follows(cell, value, *givens) => {
                    self.settle(Some(true))
                }
                Some((shortcuts, givens)) if shortcuts.are_too_few(givens ^ only(cell)) => {
                    self.settle(Some(false))
                }
                _ => {
                    self.givens[cell] = None;
                    return Some(cell.holding(value));
                }
            }
        }
    }

    fn answer(&mut self, given: Placement, can_go: Option<bool>) {
        self.givens[given.cell] = Some(given.value);
        self.settle(can_go);
    }

    /// An orbit goes as a whole or not at all.
    #[inline]
    fn settle(&mut self, can_go: Option<bool>) {
        self.has_doubts |= can_go.is_none();
        if can_go == Some(true) {
            self.toggle(self.orbit[self.gone]);
            self.gone += 1;
            if self.gone == self.orbit.len() {
                (self.latest, self.gone) = (std::mem::take(&mut self.orbit), 0);
            }
        } else {
            for place in 0..std::mem::take(&mut self.gone) {
                self.toggle(self.orbit[place]);
            }
            self.orbit = Orbit::default();
        }
    }
}

/// Digs all the puzzles in step. If the work is stopped, each is left unique and with its orbits whole.
pub(super) fn dig_all<'a>(digs: impl IntoIterator<Item = &'a mut Dig>, oracle: &Oracle) -> Result<(), Stop> {
    let mut asking = Vec::from_iter(digs.into_iter().filter_map(|dig| Some((dig.question()?, dig))));
    while !asking.is_empty() {
        let denials = asking.iter().map(|(given, dig)| Denial {
            board: &dig.board,
            givens: &dig.givens,
            denied: *given,
        });
        let mut answers = match oracle.can_do_without(denials) {
            Ok(answers) => answers.into_iter(),
            Err(stop) => {
                for (given, dig) in asking {
                    dig.answer(given, None);
                }
                return Err(stop);
            }
        };
        asking.retain_mut(|(given, dig)| {
            dig.answer(*given, answers.next().flatten());
            dig.question().map(|next| *given = next).is_some()
        });
    }
    Ok(())
}

/// Tells whether each unique puzzle, with its solution, needs every given, or gives `None` if the oracle cannot tell.
pub(super) fn are_minimal<'a>(
    puzzles: impl IntoIterator<Item = (&'a Puzzle, &'a Grid)>,
    masks: Option<&Arc<Masks>>,
    oracle: &Oracle,
) -> Result<Vec<Option<bool>>, Stop> {
    let start = |(puzzle, solution): (&Puzzle, &Grid)| {
        let singly = puzzle.givens().placements().map(|given| Orbit::of(given.cell)).collect();
        let dig = Dig::new(puzzle.clone(), solution.clone(), singly, masks);
        Dig { enough: dig.filled.saturating_sub(1), ..dig }
    };
    let mut digs: Vec<Dig> = puzzles.into_iter().map(start).collect();
    dig_all(&mut digs, oracle)?;
    let verdict =
        |dig: &Dig| if dig.latest.is_empty() { (!dig.has_doubts).then_some(true) } else { Some(false) };
    Ok(digs.iter().map(verdict).collect())
}
