//! A short summary of many puzzles.

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::puzzle::{Budget, Status};
use unica_model::words::{counted, grouped, listed};

use crate::advice::{Restated, paragraph};
use crate::batch;
use crate::check::Checker;
use crate::claim;
use crate::rate::{Assessment, Difficulty, SCALE};
use crate::run::{Batch, Context, Exit, Input, ProgressBar};

/// Only the sound puzzles among so many records are rated, since that costs far more than a verdict.
const MOST_RATED: u64 = 200;

/// What may be wrong with a record.
#[derive(Clone, Copy)]
enum Fault {
    Ambiguous,
    Unsolvable,
    Undecided,
    Unreadable,
    WrongSolution,
}

/// The words that follow a count of one, and of more, in the order of [`Fault`].
const FAULTS: [[&str; 2]; 5] = [
    ["has several solutions", "have several solutions"],
    ["has no solution", "have no solution"],
    ["was not decided in time", "were not decided in time"],
    ["cannot be read", "cannot be read"],
    ["comes with a solution that is wrong or no grid", "come with solutions that are wrong or no grids"],
];

#[derive(Default)]
struct Totals {
    records: u64,
    sound: u64,
    /// The count of each fault, and the place of its first record.
    faults: [(u64, Option<String>); FAULTS.len()],
    difficulties: [u64; SCALE.len()],
    /// The puzzles whose rating ran out of time.
    unrated: u64,
    dispute: Option<String>,
}

pub(super) fn describe(context: &Context, mut input: Input, budget: &Budget) -> Result<Exit, Refusal> {
    let (restated, length) = (Restated::collection(context, &input), input.length());
    let checker = Checker::default().with_budget(budget.clone());
    let (mut totals, mut exit, bar) = (Totals::default(), Exit::Done, ProgressBar::new(&*context.console));
    bar.set(0, length, counted(0, "puzzle"));
    batch::stream(
        context.threads,
        |size| input.next_batch(size),
        |batch| (Totals::of(&batch, &checker, budget), batch),
        |(more, batch): (Totals, Batch)| {
            for warning in &batch.warnings {
                context.console.warn(warning);
            }
            for error in &batch.errors {
                context.console.error(error);
                exit = Exit::BadInput;
            }
            totals.add(more);
            bar.set(batch.bytes_read, length, counted(totals.records, "puzzle"));
            totals.dispute.take().map_or(Ok(()), |dispute| Err(Refusal::Disputed(dispute)))
        },
    )?;
    drop(bar);
    context.console.show(&totals.text(&restated))?;
    Ok(if totals.faults[Fault::Unreadable as usize].0 > 0 { Exit::BadInput } else { exit })
}

impl Totals {
    fn of(batch: &Batch, checker: &Checker, budget: &Budget) -> Totals {
        let mut totals = Totals { records: batch.records.len() as u64, ..Totals::default() };
        let puzzles = batch.records.iter().filter_map(|record| record.puzzle.as_ref().ok());
        let mut verdicts = checker.check_all(puzzles).into_iter();
        for (number, record) in (batch.records_before + 1..).zip(&batch.records) {
            let place = || record.locate("").trim_end_matches(": ").to_owned();
            let puzzle = match &record.puzzle {
                Ok(puzzle) => puzzle,
                Err(cause) => {
                    totals.count(Fault::Unreadable, || record.locate(cause));
                    continue;
                }
            };
            let verdict = verdicts.next().expect("each puzzle has a verdict");
            if let Some(dispute) = verdict.dispute() {
                totals.dispute.get_or_insert(record.locate(dispute));
            }
            match verdict.status {
                Status::Unique => totals.sound += 1,
                Status::Multiple => totals.count(Fault::Ambiguous, place),
                Status::Contradictory | Status::Inconsistent => totals.count(Fault::Unsolvable, place),
                _ => totals.count(Fault::Undecided, place),
            }
            if record.details().claim.as_ref().is_some_and(|claim| claim::flaw(claim, puzzle).is_some()) {
                totals.count(Fault::WrongSolution, place);
            }
            if verdict.status == Status::Unique && number <= MOST_RATED {
                let (solution, clock) = (&verdict.solutions[0], budget.start());
                match Assessment::of_unique(puzzle, solution, Difficulty::Extreme, &clock).difficulty.exact()
                {
                    Some(difficulty) => totals.difficulties[difficulty as usize] += 1,
                    None => totals.unrated += 1,
                }
            }
        }
        totals
    }

    fn count(&mut self, fault: Fault, place: impl FnOnce() -> String) {
        let (count, first) = &mut self.faults[fault as usize];
        *count += 1;
        first.get_or_insert_with(place);
    }

    /// Adds the totals of later records.
    fn add(&mut self, later: Totals) {
        self.records += later.records;
        self.sound += later.sound;
        self.unrated += later.unrated;
        self.dispute = self.dispute.take().or(later.dispute);
        for ((count, first), (more, place)) in self.faults.iter_mut().zip(later.faults) {
            *count += more;
            *first = first.take().or(place);
        }
        for (count, more) in self.difficulties.iter_mut().zip(later.difficulties) {
            *count += more;
        }
    }

    fn text(&self, input: &Restated) -> String {
        let records = grouped(self.records);
        let mut text = match self.sound {
            sound if sound == self.records => {
                format!("All {records} puzzles are sound: each has exactly one solution.\n")
            }
            0 => format!("None of the {records} entries is known to be a sound puzzle.\n"),
            1 => format!("1 of the {records} entries is a sound puzzle, with exactly one solution.\n"),
            sound => format!(
                "{} of the {records} entries are sound puzzles, with exactly one solution.\n",
                grouped(sound)
            ),
        };
        for ((count, first), [one, more]) in self.faults.iter().zip(FAULTS) {
            match (count, first) {
                (1, Some(place)) => text += &paragraph("  - ", &format!("1 {one} ({place}).")),
                (_, Some(place)) => {
                    text += &paragraph("  - ", &format!("{} {more} (the first: {place}).", grouped(*count)))
                }
                (_, None) => {}
            }
        }
        text += &self.about_difficulty();
        text += "\n";
        text += &input.suggest("For the verdict on each", "check", &["--columns", "index,id,status,reason"]);
        if self.sound > 0 {
            text +=
                &input.suggest("For the difficulty of each", "rate", &["--columns", "index,id,difficulty"]);
        }
        text + &input.suggest("For duplicates and a profile", "audit", &[])
    }

    fn about_difficulty(&self) -> String {
        let counts = self.difficulties.into_iter().zip(SCALE.map(|band| band.word));
        let counts = counts.chain([(self.unrated, "not rated in time")]).filter(|&(count, _)| count > 0);
        let counts = counts.collect_vec();
        let scope = match counts.iter().map(|(count, _)| count).sum() {
            0 => return String::new(),
            rated if rated == self.sound => String::new(),
            rated => format!(" of the first {}", counted(rated, "sound one")),
        };
        let counts = listed(counts.iter().map(|(count, word)| format!("{count} {word}")));
        paragraph("", &format!("Difficulty{scope}: {counts}."))
    }
}
