//! The unique puzzles that some givens off and some on can make: the forums' {-p+q}.
//!
//! Givens go on in a fixed order, so each set of them is tried once. Two solutions of one trial are a witness against
//! every trial that lies within their common cells. Witnesses are looked for while they pay, and the trials that are
//! left go to the bit-sliced search in batches.

pub mod command;

use itertools::Itertools;
use unica_model::puzzle::{Grid, Placement, Stop, Value};

use super::cells::{Cells, LARGEST_SIZE, binomial, filled, members, only, set_of, without};
use super::tester::Tester;

const BATCH: usize = 8192;
/// A trial that gives its solutions takes about as long as this many in a batch.
const COST_OF_A_WITNESS: usize = 4;
/// The search for witnesses may waste this much before it gives way to the batch.
const CREDIT: usize = 3 * COST_OF_A_WITNESS;
/// More witnesses than this take longer to look through than they save.
const MOST_WITNESSES: usize = 4096;

/// A set of placements, as the cells of each value.
type Placements = [Cells; LARGEST_SIZE];

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub off: usize,
    pub on: usize,
    /// Givens go on only in these cells.
    pub within: Cells,
}

impl Step {
    /// Lists the grids that are left when the givens are off.
    pub fn bases(self, grid: &Grid) -> impl Iterator<Item = Grid> + use<> {
        let grid = grid.clone();
        members(filled(&grid)).combinations(self.off).map(move |cells| without(&grid, set_of(cells)))
    }

    /// Estimates the number of trials, from a base with givens missing all over the grid.
    pub fn size(self, grid: &Grid, tester: &Tester) -> f64 {
        let givens = members(filled(grid)).collect_vec();
        let spread = (0..self.off.min(givens.len())).map(|number| givens[number * givens.len() / self.off]);
        let open = self.open(&without(grid, set_of(spread)), tester);
        let cells = open.iter().fold(0, |all, cells| all | cells).count_ones() as usize;
        let values_a_cell = count(&open) as f64 / cells.max(1) as f64;
        binomial(givens.len(), self.off) * binomial(cells, self.on) * values_a_cell.powi(self.on as i32)
    }

    /// Lists the unique puzzles that the givens going on make of these bases. The list may have repeats.
    pub fn completions(self, bases: impl Iterator<Item = Grid>, tester: &Tester) -> Result<Vec<Grid>, Stop> {
        let mut search = Search { tester, witnesses: Vec::new(), waiting: Vec::new(), found: Vec::new() };
        for mut base in bases {
            search.witnesses.clear();
            let open = self.open(&base, tester);
            search.add(&mut base, &mut Vec::new(), open, self.on)?;
        }
        search.flush()?;
        Ok(search.found)
    }

    /// Lists the neighbours of a puzzle, in order and without the puzzle itself.
    pub fn neighbours(self, grid: &Grid, tester: &Tester) -> Result<Vec<Grid>, Stop> {
        let found = self.completions(self.bases(grid), tester)?;
        Ok(found.into_iter().filter(|other| other != grid).sorted_unstable().dedup().collect())
    }

    fn open(self, base: &Grid, tester: &Tester) -> Placements {
        let (shape, mut open) = (tester.board.shape(), Placements::default());
        open[..shape.size()].fill(set_of(shape.cells()) & self.within);
        base.placements().for_each(|given| exclude(&mut open, given, tester));
        open
    }
}

struct Search<'a> {
    tester: &'a Tester,
    /// Each is the common part of two solutions of the base.
    witnesses: Vec<Placements>,
    waiting: Vec<Grid>,
    found: Vec<Grid>,
}

impl Search<'_> {
    /// Puts `left` more of the `open` placements on a grid that has those of `added` already.
    fn add(
        &mut self,
        grid: &mut Grid,
        added: &mut Vec<Placement>,
        mut open: Placements,
        left: usize,
    ) -> Result<(), Stop> {
        match left {
            0 => return self.defer(grid.clone()),
            1 => return self.add_last(grid, added, open),
            _ => self.tester.clock.check()?,
        }
        while let Some(next) = take_first(&mut open) {
            grid[next.cell] = Some(next.value);
            if !self.tester.solutions(grid, 1)?.is_empty() {
                let mut later = open;
                exclude(&mut later, next, self.tester);
                added.push(next);
                self.add(grid, added, later, left - 1)?;
                added.pop();
            }
            grid[next.cell] = None;
        }
        Ok(())
    }

    fn add_last(&mut self, grid: &Grid, added: &[Placement], mut open: Placements) -> Result<(), Stop> {
        for witness in &self.witnesses {
            if added.iter().all(|own| witness[own.value.index()] & only(own.cell) != 0) {
                remove(&mut open, witness);
            }
        }
        let mut credit = CREDIT;
        while let Some(last) = take_first(&mut open) {
            let mut trial = grid.clone();
            trial[last.cell] = Some(last.value);
            if credit < COST_OF_A_WITNESS {
                self.defer(trial)?;
                continue;
            }
            credit -= COST_OF_A_WITNESS;
            match &self.tester.solutions(&trial, 2)?[..] {
                [] => {}
                [_] => self.found.push(trial),
                [first, second, ..] => {
                    let (before, mut witness) = (count(&open), Placements::default());
                    for own in first.placements().filter(|own| second[own.cell] == Some(own.value)) {
                        witness[own.value.index()] |= only(own.cell);
                    }
                    remove(&mut open, &witness);
                    credit = CREDIT.min(credit + before - count(&open));
                    if self.witnesses.len() == MOST_WITNESSES {
                        self.witnesses.clear();
                    }
                    self.witnesses.push(witness);
                }
            }
        }
        Ok(())
    }

    fn defer(&mut self, trial: Grid) -> Result<(), Stop> {
        self.waiting.push(trial);
        if self.waiting.len() < BATCH { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<(), Stop> {
        let are_unique = self.tester.are_unique(self.waiting.iter().cloned())?;
        self.found.extend(self.waiting.drain(..).zip(are_unique).filter_map(|(grid, is)| is.then_some(grid)));
        Ok(())
    }
}

/// Takes out the placements that clash with one that is made.
fn exclude(open: &mut Placements, Placement { cell, value }: Placement, tester: &Tester) {
    open.iter_mut().for_each(|cells| *cells &= !only(cell));
    open[value.index()] &= !set_of(tester.board.shape().peers(cell).iter().copied());
}

fn remove(open: &mut Placements, others: &Placements) {
    open.iter_mut().zip(others).for_each(|(cells, others)| *cells &= !others);
}

fn count(placements: &Placements) -> usize {
    placements.iter().map(|cells| cells.count_ones() as usize).sum()
}

fn take_first(open: &mut Placements) -> Option<Placement> {
    let (number, cells) = (1..).zip(open).find(|(_, cells)| **cells != 0)?;
    let cell = members(*cells).next()?;
    *cells &= !only(cell);
    Some(cell.holding(Value::new(number)?))
}
