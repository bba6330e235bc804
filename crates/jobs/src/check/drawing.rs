//! A verdict for a person at a terminal: a drawing and a few sentences.

use unica_model::puzzle::{Cell, Clock, Grid, Puzzle, Status, Verdict};
use unica_model::render::terminal::draw;
use unica_model::render::{Mark, Picture};
use unica_model::words::{counted, printable};
use unica_solve::logic::{Outcome, refute};

use super::Report;
use crate::claim::{self, Claimed};
use crate::run::Item;

/// Tells the verdict, and gives no value of a solution away.
pub fn without_solutions(item: Item, report: &Report) -> String {
    let (givens, verdict) = (Picture::of(item.puzzle), &report.verdict);
    let text = match (verdict.status, &verdict.solutions[..]) {
        (Status::Unique, _) => {
            draw(&givens) + "Unique: it has exactly one solution, which `unica solve` shows.\n"
        }
        (Status::Multiple, [one, other]) => {
            let cells = counted(one.differences(other).count() as u64, "marked cell");
            let drawing = draw(&givens.marking(one.differences(other), Mark::Note));
            format!(
                "{drawing}Multiple: two of the solutions differ in the {cells}. `unica solve` shows them.\n"
            )
        }
        _ => unsolved(item.puzzle, item.puzzle.givens(), verdict),
    };
    text + &remarks(item, report)
}

pub fn with_solutions(item: Item, report: &Report) -> String {
    verdict(item.puzzle, &report.verdict) + &remarks(item, report)
}

/// Says what the rules make of the puzzle, and what is wrong with a solution that came with it.
fn remarks(Item { record, puzzle, .. }: Item, report: &Report) -> String {
    let mut text = String::new();
    match report.deduction().map(|deduction| (&deduction.outcome, deduction.open_cells())) {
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
    if let (Some(claimed), Some(claim)) =
        (Claimed::of(record, report.verdict.status), &record.details().claim)
    {
        let reason = claim::reason(claim, puzzle)
            .map(|reason| format!(": {}", printable(&reason)))
            .unwrap_or_default();
        text += &format!("The solution that came with it is {}{reason}.\n", claimed.name().replace('-', " "));
    }
    text
}

fn numbered(sentences: &[String]) -> String {
    (1..).zip(sentences).map(|(number, sentence)| format!("{number:>4}. {sentence}\n")).collect()
}

fn verdict(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let givens = Picture::of(puzzle);
    match (verdict.status, &verdict.solutions[..]) {
        (Status::Unique, [solution]) => {
            draw(&givens.showing(solution)) + "Unique: this is the only solution.\n"
        }
        (Status::Multiple, [one, other]) => {
            let marked: Vec<Cell> = one.differences(other).collect();
            let drawings = [one, other]
                .map(|grid| draw(&Picture::of(puzzle).showing(grid).marking(marked.clone(), Mark::Note)));
            let cells = counted(marked.len() as u64, "marked cell");
            format!(
                "{}Multiple: here are two of the solutions. They differ in the {cells}.\n",
                drawings.concat()
            )
        }
        (_, found) => unsolved(puzzle, found.first().unwrap_or(puzzle.givens()), verdict),
    }
}

/// Tells any verdict but unique and multiple, below `grid`.
fn unsolved(puzzle: &Puzzle, grid: &Grid, verdict: &Verdict) -> String {
    let lead = match verdict.status {
        Status::Contradictory => "Contradictory",
        Status::Inconsistent => "Inconsistent, so there is no solution",
        _ => "Unknown",
    };
    let drawing = draw(&Picture::of(puzzle).showing(grid).marking(puzzle.clashing_cells(), Mark::Fault));
    format!("{drawing}{lead}: {}.\n", verdict.reason.as_deref().unwrap_or_default())
}
