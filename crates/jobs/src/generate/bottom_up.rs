//! Adds random givens to an empty grid until it has one solution. Many puzzles go in step.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use unica_model::puzzle::{Cell, Edit, Grid, Puzzle, Stop, Value};
use unica_solve::engine::{Answer, End, Witnesses};

use super::oracle::Oracle;
use super::symmetry::Orbit;

pub(super) struct Pile<'a> {
    pub puzzle: Puzzle,
    /// One of the puzzle's solutions.
    pub solution: Grid,
    rng: &'a mut ChaCha8Rng,
    empty: Vec<Orbit>,
    /// The cells that the latest orbit still lacks.
    due: Orbit,
    is_unique: bool,
}

impl<'a> Pile<'a> {
    pub fn new(board: Puzzle, solution: Grid, orbits: Vec<Orbit>, rng: &'a mut ChaCha8Rng) -> Pile<'a> {
        Pile { puzzle: board, solution, rng, empty: orbits, due: Orbit::default(), is_unique: false }
    }

    /// Draws an empty cell and a value that clashes with no given. After a clash both are drawn afresh.
    fn proposal(&mut self) -> Option<Edit> {
        while self.is_unique
            && let Some(&cell) = self.due.last()
        {
            self.add(cell, self.solution[cell]);
        }
        loop {
            let cell = self
                .due
                .last()
                .or_else(|| self.empty.choose(self.rng)?.last())
                .filter(|_| !self.is_unique)
                .copied()?;
            let content = Value::new(self.rng.random_range(1..=self.puzzle.shape().size() as u8));
            if content.is_some_and(|value| self.puzzle.unseen(cell).contains(value)) {
                return Some(Edit { cell, content });
            }
        }
    }

    fn add(&mut self, cell: Cell, content: Option<Value>) {
        if let Some(place) = self.empty.iter().position(|orbit| orbit.last() == Some(&cell)) {
            self.due = self.empty.swap_remove(place);
        }
        self.due.pop();
        self.puzzle = self.puzzle.edited(&[Edit { cell, content }]);
    }

    fn settle(&mut self, proposal: Edit, mut answer: Answer) {
        self.is_unique = answer.is_unique();
        match answer.witnesses.pop() {
            Some(solution) => {
                self.solution = solution;
                self.add(proposal.cell, proposal.content)
            }
            None if answer.end == End::Exhausted => {}
            // The question was too hard, so the cell gets a value that is known to fit.
            None => self.add(proposal.cell, self.solution[proposal.cell]),
        }
    }
}

pub(super) fn pile_all(piles: &mut [Pile], oracle: &Oracle) -> Result<(), Stop> {
    let mut going: Vec<&mut Pile> = piles.iter_mut().collect();
    while !going.is_empty() {
        let proposals: Vec<_> = going.into_iter().filter_map(|pile| Some((pile.proposal()?, pile))).collect();
        let trials: Vec<Puzzle> =
            proposals.iter().map(|(proposal, pile)| pile.puzzle.edited(&[*proposal])).collect();
        // Vectors give any one solution, but they always answer, so only the last and only one is used.
        let answers = oracle.answers(&trials, 2, Witnesses::Any)?;
        going = Vec::new();
        for ((proposal, pile), answer) in proposals.into_iter().zip(answers) {
            pile.settle(proposal, answer);
            going.push(pile);
        }
    }
    Ok(())
}
