//! One puzzle in plain words.

use std::num::NonZeroU64;

use unica_model::Refusal;
use unica_model::puzzle::{Budget, Grid, Puzzle, Record, Status};
use unica_model::render::terminal::draw;
use unica_model::render::{Mark, Picture};
use unica_model::words::grouped;

use crate::advice::{Restated, note_on_symbols, paragraph};
use crate::check::Checker;
use crate::claim;
use crate::count::Solver;
use crate::diagnose::{Aspect, Diagnoser, describe_repair};
use crate::rate::{Assessment, Difficulty};

const MOST_COUNTED: NonZeroU64 = NonZeroU64::new(1000).unwrap();
/// At most so many clashes are named.
const MOST_NAMED: usize = 3;
/// On a larger grid the search for a repair takes long, and is left to `diagnose`.
const MOST_CELLS_TO_REPAIR: usize = 81;

pub(super) fn describe(
    record: &Record,
    puzzle: &Puzzle,
    input: &Restated,
    budget: &Budget,
) -> Result<String, Refusal> {
    let verdict = Checker::default().with_budget(budget.clone()).check(puzzle);
    if let Some(dispute) = verdict.dispute() {
        return Err(Refusal::Disputed(dispute.to_owned()));
    }
    let is_full = puzzle.givens().filled() == puzzle.shape().cell_count();
    let (mut sentences, next) = match verdict.status {
        Status::Unique if is_full => (vec!["The grid is complete and correct.".to_owned()], String::new()),
        Status::Unique => (
            about_sound(puzzle, &verdict.solutions[0], budget),
            input.suggest("For a hint", "hint", &[])
                + &input.suggest("For every step", "explain", &[])
                + &input.suggest("For the solution", "solve", &[]),
        ),
        Status::Multiple => (
            about_ambiguous(puzzle, budget),
            input.suggest("To see where they differ, and what would make it sound", "diagnose", &[]),
        ),
        Status::Contradictory | Status::Inconsistent => {
            (about_broken(puzzle, budget)?, input.suggest("To see why, and how to mend it", "diagnose", &[]))
        }
        _ => (
            vec![format!(
                "It is not known whether this puzzle is sound: {}.",
                verdict.reason.unwrap_or_default()
            )],
            input.suggest("To search without a time limit", "check", &[]),
        ),
    };
    if let Some(flaw) = record.details().claim.as_ref().and_then(|claim| claim::flaw(claim, puzzle)) {
        sentences.push(format!("The solution that came with it {flaw}."));
    }
    let mut text = draw(&Picture::of(puzzle).marking(puzzle.clashing_cells(), Mark::Fault));
    text += &note_on_symbols(record, puzzle);
    text.extend(sentences.iter().map(|sentence| paragraph("", sentence)));
    if !next.is_empty() {
        text += &format!("\n{next}");
    }
    Ok(text)
}

fn about_sound(puzzle: &Puzzle, solution: &Grid, budget: &Budget) -> Vec<String> {
    let assessment = Assessment::of_unique(puzzle, solution, Difficulty::Extreme, &budget.start());
    let mut difficulty = assessment.sentence();
    if let Some(stop) = assessment.stop {
        difficulty += &format!(" The search {stop}; --timeout allows longer.");
    }
    vec!["This puzzle is sound: it has exactly one solution.".to_owned(), difficulty]
}

fn about_ambiguous(puzzle: &Puzzle, budget: &Budget) -> Vec<String> {
    let count = Solver::default().with_budget(budget.clone()).count(puzzle, Some(MOST_COUNTED));
    let bound = if count.exact { "" } else { "at least " };
    vec![
        format!(
            "This puzzle is not sound: it has {bound}{} solutions, and should have one.",
            grouped(count.solutions.max(2))
        ),
        "A given may be missing, or a rule; --variant adds one such as diagonal.".to_owned(),
    ]
}

fn about_broken(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<String>, Refusal> {
    let mut clashes = puzzle.describe_clashes();
    let mut sentences = vec![if clashes.is_empty() {
        "This puzzle is not sound: it has no solution, although no givens clash.".to_owned()
    } else {
        let rest = clashes.len().saturating_sub(MOST_NAMED);
        clashes.truncate(MOST_NAMED);
        clashes.extend((rest > 0).then(|| format!("and {rest} more")));
        format!("This puzzle is not sound: {}.", clashes.join("; "))
    }];
    if puzzle.shape().cell_count() <= MOST_CELLS_TO_REPAIR {
        let diagnosis = Diagnoser::new(&[Aspect::Repairs], NonZeroU64::MIN, budget.clone()).diagnose(puzzle);
        if let Some(dispute) = diagnosis.dispute() {
            return Err(Refusal::Disputed(dispute.to_owned()));
        }
        let repairs = diagnosis.repairs.unwrap_or_default();
        if let Some(likeliest) = repairs.first() {
            let others = match repairs.len() {
                1 => String::new(),
                count => format!(" That is one of {count} single edits that would do."),
            };
            let repair = describe_repair(puzzle, likeliest);
            sentences.push(format!("A value may be miscopied: it is sound if you {repair}.{others}"));
        }
    }
    Ok(sentences)
}
