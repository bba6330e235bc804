//! The answer about a single grid, for a person at a terminal: a drawing and a few sentences.

use crate::analysis::check::Report;
use crate::analysis::solver::Count;
use crate::logic::{Outcome, refute};
use crate::puzzle::{Cell, Clock, Puzzle, Status, Verdict};
use crate::render::terminal::draw;
use crate::render::{Mark, Picture};
use crate::words::counted;

pub(super) fn report(puzzle: &Puzzle, report: &Report) -> String {
    let mut text = verdict(puzzle, &report.verdict);
    match report.deduction.as_ref().map(|deduction| (&deduction.outcome, deduction.open_cells())) {
        Some((Outcome::Solved(level), _)) => {
            text += &format!("The rules solve it without guessing, at level \"{}\".\n", level.name())
        }
        Some((Outcome::Stuck, open)) => {
            text += &format!("The rules alone leave {} open.\n", counted(open as u64, "cell"))
        }
        Some((Outcome::Refuted(_), _)) if report.verdict.status == Status::Inconsistent => {
            let refutation = refute(puzzle, &Clock::default()).ok().flatten();
            text += &numbered(&refutation.map(|chain| chain.sentences(puzzle.shape())).unwrap_or_default());
        }
        _ => {}
    }
    text
}

fn numbered(sentences: &[String]) -> String {
    (1..).zip(sentences).map(|(number, sentence)| format!("{number:>4}. {sentence}\n")).collect()
}

fn verdict(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let reason = verdict.reason.as_deref().unwrap_or_default();
    let givens = Picture::unmarked(puzzle, puzzle.givens());
    match (verdict.status, &verdict.solutions[..]) {
        (Status::Unique, [solution]) => {
            draw(&Picture::unmarked(puzzle, solution)) + "Unique: this is the only solution.\n"
        }
        (Status::Multiple, [one, other]) => {
            let marked: Vec<Cell> = one.differences(other).collect();
            let drawings =
                [one, other].map(|grid| draw(&Picture { puzzle, grid, marked: &marked, mark: Mark::Note }));
            let cells = counted(marked.len() as u64, "marked cell");
            format!(
                "{}Multiple: here are two of the solutions. They differ in the {cells}.\n",
                drawings.concat()
            )
        }
        (Status::Contradictory, _) => {
            let drawing = draw(&Picture { marked: &puzzle.clashing_cells(), mark: Mark::Fault, ..givens });
            format!("{drawing}Contradictory: {reason}.\n")
        }
        (Status::Inconsistent, _) => {
            format!("{}Inconsistent, so there is no solution: {reason}.\n", draw(&givens))
        }
        (_, found) => format!(
            "{}Unknown: {reason}.\n",
            draw(&Picture { grid: found.first().unwrap_or(puzzle.givens()), ..givens })
        ),
    }
}

pub(super) fn count(puzzle: &Puzzle, count: &Count, engine: &str) -> String {
    let picture =
        Picture { puzzle, grid: puzzle.givens(), marked: &puzzle.clashing_cells(), mark: Mark::Fault };
    format!("{}It has {}.\n", draw(&picture), count_in_words(count, engine))
}

pub(super) fn count_in_words(count: &Count, engine: &str) -> String {
    let solutions = counted(count.solutions, "solution");
    match count.stopped {
        Some(stop) => format!("at least {solutions}; {engine} {stop}"),
        None if count.exact => solutions,
        None => format!("at least {solutions}; the limit was reached"),
    }
}
