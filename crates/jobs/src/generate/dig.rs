//! Takes givens away from unique puzzles for as long as they stay unique.
//!
//! Each puzzle's questions depend on the answers before, so many puzzles go in step: a round asks one
//! question for each, which makes a batch for the vector lanes.

use std::sync::Arc;

use unica_model::puzzle::{Cell, Grid, Puzzle, Stop, Values};

use super::oracle::Oracle;
use super::shortcuts::{Cells, Masks, Shortcuts, only};
use super::symmetry::Orbit;

pub(super) struct Dig {
    /// The shape and the rules.
    board: Puzzle,
    pub solution: Grid,
    /// This puzzle is unique between questions. During one, the cell in question is empty and must not hold the
    /// solution's value. The puzzle is changed in place, since a new one for each question would take a fifth
    /// of the time.
    trial: Puzzle,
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
        let shortcuts = Shortcuts::new(&puzzle, &solution, masks)
            .map(|shortcuts| (shortcuts, givens.placements().fold(0, |set, given| set | only(given.cell))));
        Dig {
            filled: givens.filled(),
            trial: puzzle.clone(),
            board: puzzle,
            solution,
            shortcuts,
            orbits,
            orbit: Orbit::new(),
            gone: 0,
            enough: 0,
            fewest: 0,
            has_doubts: false,
            latest: Orbit::new(),
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        self.board.with_givens(self.trial.givens().clone())
    }

    /// Whether every orbit has been tried.
    pub fn is_exhausted(&self) -> bool {
        self.orbits.is_empty() && self.fewest == 0 && !self.has_doubts
    }

    /// Puts back the orbit that went last, so that the puzzle has a given to spare.
    pub fn step_back(&mut self) {
        std::mem::take(&mut self.latest).into_iter().for_each(|cell| self.toggle(cell));
    }

    fn toggle(&mut self, cell: Cell) {
        let content = self.trial.givens()[cell].xor(self.solution[cell]);
        self.trial.overwrite(cell, content, self.board.allowed(cell));
        self.filled = if content.is_some() { self.filled + 1 } else { self.filled - 1 };
        if let Some((_, givens)) = &mut self.shortcuts {
            *givens ^= only(cell);
        }
    }

    /// Sets up the next question that takes the oracle, and returns its cell, or `None` at the end.
    fn question(&mut self) -> Option<Cell> {
        loop {
            while self.orbit.is_empty() {
                let next = self.orbits.pop_if(|_| self.filled > self.enough)?;
                self.orbit = if self.filled - next.len() >= self.fewest { next } else { Orbit::new() };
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
                    self.trial.overwrite(cell, None, self.board.allowed(cell) - Values::only(value));
                    return Some(cell);
                }
            }
        }
    }

    fn answer(&mut self, cell: Cell, can_go: Option<bool>) {
        self.trial.overwrite(cell, self.solution[cell], self.board.allowed(cell));
        self.settle(can_go);
    }

    /// An orbit goes as a whole or not at all.
    fn settle(&mut self, can_go: Option<bool>) {
        self.has_doubts |= can_go.is_none();
        if can_go == Some(true) {
            self.toggle(self.orbit[self.gone]);
            self.gone += 1;
            if self.gone == self.orbit.len() {
                (self.latest, self.gone) = (std::mem::take(&mut self.orbit), 0);
            }
        } else {
            (0..std::mem::take(&mut self.gone)).for_each(|place| self.toggle(self.orbit[place]));
            self.orbit.clear();
        }
    }
}

/// Digs all the puzzles in step. If the work is stopped, each is left unique and with its orbits whole.
pub(super) fn dig_all<'a>(digs: impl IntoIterator<Item = &'a mut Dig>, oracle: &Oracle) -> Result<(), Stop> {
    let ask = |dig: &'a mut Dig| dig.question().map(|cell| (dig, cell));
    let mut asking: Vec<(&mut Dig, Cell)> = digs.into_iter().filter_map(ask).collect();
    while !asking.is_empty() {
        let answers = match oracle.level {
            Some(level) => asking.iter().map(|(dig, _)| oracle.solves_at(level, &dig.puzzle())).collect(),
            None => oracle.are_unsolvable(&Vec::from_iter(asking.iter().map(|(dig, _)| &dig.trial))),
        };
        let answers =
            answers.inspect_err(|_| asking.iter_mut().for_each(|(dig, cell)| dig.answer(*cell, None)))?;
        asking.iter_mut().zip(answers).for_each(|((dig, cell), can_go)| dig.answer(*cell, can_go));
        asking = asking.into_iter().filter_map(|(dig, _)| ask(dig)).collect();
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
        let singly = puzzle.givens().placements().map(|given| Orbit::from_slice(&[given.cell])).collect();
        let dig = Dig::new(puzzle.clone(), solution.clone(), singly, masks);
        Dig { enough: dig.filled.saturating_sub(1), ..dig }
    };
    let mut digs: Vec<Dig> = puzzles.into_iter().map(start).collect();
    dig_all(&mut digs, oracle)?;
    let verdict =
        |dig: &Dig| if dig.latest.is_empty() { (!dig.has_doubts).then_some(true) } else { Some(false) };
    Ok(digs.iter().map(verdict).collect())
}
