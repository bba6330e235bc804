//! A verdict for a person at a terminal: a drawing and a few sentences.

use unica_model::puzzle::{Cell, Clock, Puzzle, Status, Verdict};
use unica_model::render::terminal::draw;
use unica_model::render::{Mark, Picture};
use unica_model::words::{counted, printable};
use unica_solve::logic::{Outcome, refute};

use super::Report;
use crate::claim::{self, Claimed};
use crate::run::Item;

pub fn report(Item { record, puzzle, .. }: Item, report: &Report) -> String {
    let mut text = verdict(puzzle, &report.verdict);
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
    let reason = verdict.reason.as_deref().unwrap_or_default();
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
        (Status::Contradictory, _) => {
            let drawing = draw(&givens.marking(puzzle.clashing_cells(), Mark::Fault));
            format!("{drawing}Contradictory: {reason}.\n")
        }
        (Status::Inconsistent, _) => {
            format!("{}Inconsistent, so there is no solution: {reason}.\n", draw(&givens))
        }
        (_, found) => {
            format!("{}Unknown: {reason}.\n", draw(&givens.showing(found.first().unwrap_or(puzzle.givens()))))
        }
    }
}
