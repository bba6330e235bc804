//! The answer about a single grid, for a person at a terminal: a drawing and a few sentences.

use crate::analysis::check::Report;
use crate::analysis::diagnose::Diagnosis;
use crate::analysis::solver::Count;
use crate::logic::{Outcome, refute};
use crate::puzzle::{Cell, Clock, Puzzle, Status, Verdict};
use crate::render::terminal::draw;
use crate::render::{Mark, Picture, wrap};
use crate::words::counted;

const TEXT_COLUMNS: usize = 80;

pub(super) fn report(puzzle: &Puzzle, report: &Report) -> String {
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

pub(super) fn diagnosis(puzzle: &Puzzle, diagnosis: &Diagnosis) -> String {
    let lines = diagnosis.sentences(puzzle).into_iter().flat_map(|paragraph| wrap(&paragraph, TEXT_COLUMNS));
    draw(&diagnosis.picture(puzzle)) + &lines.map(|line| line + "\n").collect::<String>()
}

pub(super) fn count(puzzle: &Puzzle, count: &Count, engine: &str) -> String {
    let picture = Picture::of(puzzle).marking(puzzle.clashing_cells(), Mark::Fault);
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
