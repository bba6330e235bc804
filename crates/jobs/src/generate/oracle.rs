//! The questions that the generators put to the native engine.

use std::borrow::Borrow;

use unica_model::puzzle::{Clock, Effort, Grid, Placement, Puzzle, Shape, Stop};
use unica_solve::engine::native::{Answers, Question, suits_vectors};
use unica_solve::engine::{Answer, End, Engine, Goal, Witnesses};
use unica_solve::logic::{Level, Outcome, deduce};

/// Off the vectors, a question may take so many nodes divided by the square of the number of cells.
const WORK_FOR_A_QUESTION: u64 = 1 << 27;
/// A full grid may take so many times the nodes of another question.
const PATIENCE: u64 = 50;

#[derive(Clone)]
pub(super) struct Oracle<'a> {
    pub engine: &'a dyn Engine,
    pub clock: Clock,
    /// The limit on the nodes for one question. Unlike time it is the same on every machine, so a seed still
    /// settles the outcome.
    pub most_nodes: Option<u64>,
    /// If set, a given can go only if the rules of this level then still solve the puzzle.
    pub level: Option<Level>,
}

/// A unique puzzle with one given taken out. It is still unique if no solution has another value in that cell.
pub(super) struct Denial<'a> {
    /// The shape and the rules.
    pub board: &'a Puzzle,
    pub givens: &'a Grid,
    pub denied: Placement,
}

impl<'a> Denial<'a> {
    fn puzzle(&self) -> Puzzle {
        self.board.with_givens(self.givens.clone())
    }

    #[inline]
    fn question(&self) -> Option<Question<'a>> {
        let givens = self.givens.as_classic()?;
        Some(Question { givens, denied: Some(self.denied), ..Question::of(self.board)? })
    }
}

impl<'a> Oracle<'a> {
    pub fn exact(engine: &'a dyn Engine, clock: Clock) -> Oracle<'a> {
        Oracle { engine, clock, most_nodes: None, level: None }
    }

    pub fn limited_for(self, shape: &Shape) -> Oracle<'a> {
        let most_nodes = WORK_FOR_A_QUESTION / (shape.cell_count() as u64).pow(2);
        Oracle { most_nodes: Some(most_nodes.clamp(64, 1 << 15)), ..self }
    }

    pub fn patient(&self) -> Oracle<'a> {
        Oracle { most_nodes: self.most_nodes.map(|nodes| PATIENCE * nodes), ..self.clone() }
    }

    /// An answer that has stopped ran out of nodes. Any other stop is an error.
    pub fn answer(&self, puzzle: &Puzzle, limit: u64, witnesses: Witnesses) -> Result<Answer, Stop> {
        let most_nodes = self.most_nodes.filter(|_| !suits_vectors(puzzle));
        let mut effort = Effort { most_nodes, ..Effort::within(self.clock.clone()) };
        unless_stopped(self.engine.decide(puzzle, Goal { limit, witnesses }, &mut effort))
    }

    pub fn answers(
        &self,
        puzzles: &[impl Borrow<Puzzle>],
        limit: u64,
        witnesses: Witnesses,
    ) -> Result<Vec<Answer>, Stop> {
        let puzzles: Vec<&Puzzle> = puzzles.iter().map(Borrow::borrow).collect();
        if puzzles.len() == 1 || !puzzles.iter().copied().all(suits_vectors) {
            return puzzles.iter().map(|puzzle| self.answer(puzzle, limit, witnesses)).collect();
        }
        let answers = self.engine.answer(&puzzles, Goal { limit, witnesses }, &self.clock.remainder());
        answers.into_iter().map(unless_stopped).collect()
    }

    /// Tells for each denial whether its given can go, or gives `None` where that is too hard to tell.
    pub fn can_do_without<'b>(
        &self,
        denials: impl ExactSizeIterator<Item = Denial<'b>>,
    ) -> Result<Vec<Option<bool>>, Stop> {
        let denials = Vec::from_iter(denials);
        if let Some(level) = self.level {
            return denials.iter().map(|denial| self.solves_at(level, &denial.puzzle())).collect();
        }
        let is_refuted =
            |answer: Answer| (answer.found > 0 || answer.end == End::Exhausted).then_some(answer.found == 0);
        let mut questions = Vec::with_capacity(denials.len());
        questions.extend(denials.iter().map_while(Denial::question));
        let Some(simd) = self.engine.vector_path().filter(|_| questions.len() == denials.len()) else {
            let ask =
                |denial: &Denial| self.answer(&denial.puzzle().denying(denial.denied), 1, Witnesses::None);
            return denials.iter().map(|denial| ask(denial).map(is_refuted)).collect();
        };
        let (goal, budget) = (Goal { limit: 1, witnesses: Witnesses::None }, self.clock.remainder());
        let answers = Answers::to(simd, questions.iter().copied(), goal, &budget);
        let mut verdicts = Vec::with_capacity(questions.len());
        for (place, &question) in questions.iter().enumerate() {
            verdicts.push(is_refuted(unless_stopped(answers.get(place, question))?));
        }
        Ok(verdicts)
    }

    /// Gives `None` if the rules of this level do not solve the puzzle, which says nothing about its solutions.
    fn solves_at(&self, level: Level, puzzle: &Puzzle) -> Result<Option<bool>, Stop> {
        let outcome = deduce(puzzle, &self.clock)?.outcome;
        Ok(matches!(outcome, Outcome::Solved(needed) if needed <= level).then_some(true))
    }
}

#[inline]
fn unless_stopped(answer: Answer) -> Result<Answer, Stop> {
    match answer.end {
        End::Stopped(stop) if stop != Stop::NodeLimit => Err(stop),
        _ => Ok(answer),
    }
}
