//! `diagnose --apply`: the puzzles themselves, each with one of its repairs.
//!
//! Invariant: every puzzle that is written has been found unique by a default `check`.

use std::ffi::OsStr;
use std::num::{NonZeroU64, NonZeroUsize};

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Edit, Grid, Puzzle, Spec, Status, Verdict};
use unica_model::words::counted;

use super::job::Diagnose;
use super::mends::{ASPECTS, Mend};
use super::{Diagnoser, Diagnosis};
use crate::check::Checker;
use crate::claim;
use crate::command::{Action, Command};
use crate::job::{self, DefaultOutput, Form, Job, Kind, Row, Selection, Writer};
use crate::options::{Declaration, Options as _, Value};
use crate::run::{Chunk, Context, Exit, Item};

/// The command `diagnose`, which runs one job with `--apply` and another without.
pub const COMMAND: Command =
    Command { action: Action::Run { declarations, run }, ..Command::of::<Diagnose>() };

const LINES: Form =
    Form::new("lines", "With --apply: a puzzle a line, as JSON if it is more than its givens", &[]);

crate::options! {
    pub struct Options {
        /// Write the puzzles with the repair of this number, or with the only one that there is
        #[option(value = "N|only")]
        apply: Option<Pick>,
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Pick {
    Number(NonZeroUsize),
    Only,
}

impl Value for Pick {
    fn parse(text: &OsStr) -> Result<Pick, Refusal> {
        if text == "only" {
            return Ok(Pick::Only);
        }
        let number = NonZeroUsize::parse(text);
        number
            .map(Pick::Number)
            .map_err(|_| Refusal::usage("give the number of a repair, from 1, or the word only"))
    }
}

fn declarations() -> Vec<Declaration> {
    let mut all = [Options::declarations(), job::declarations::<Diagnose>()].concat();
    if let Some(format) = all.iter_mut().find(|option| option.name == "format") {
        format.choices.push(LINES.choice);
    }
    all
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let options: Options = context.options()?;
    let format = context.settings.get("format").last().and_then(|name| name.to_str());
    match (options.apply, format) {
        (Some(_), Some("text" | "svg")) => {
            Err(Refusal::usage("--apply writes puzzles, as lines or in a table; convert can draw them"))
        }
        (Some(_), _) => job::stream::<Apply>(context, options),
        (None, Some("lines")) => Err(Refusal::usage("--format lines needs --apply")),
        (None, _) => job::stream::<Diagnose>(context, context.options()?),
    }
}

pub struct Outcome {
    /// The status of the puzzle as it came.
    status: Status,
    result: Result<Sound, Failure>,
}

/// A unique puzzle, and how it came about.
struct Sound {
    puzzle: Puzzle,
    solution: Grid,
    edits: Vec<Edit>,
    removed_rule: Option<usize>,
    /// What was changed, unless the puzzle was unique already.
    change: Option<String>,
}

struct Failure {
    exit: Exit,
    reason: String,
}

type Column = job::Column<Outcome, ()>;

/// Each name is also that of a column of `diagnose`, which declares the option `columns` for both jobs.
const COLUMNS: &[Column] = &[
    Column::SOURCE,
    Column::INDEX,
    Column::ID,
    Column::new("puzzle", Kind::Puzzle, "The repaired givens", |row| {
        Some(Field::Puzzle(&sound(row)?.puzzle))
    }),
    Column::new("repairs", Kind::Edits, "The edits that were made", |row| {
        let sound = sound(row)?;
        Some(Field::list(sound.edits.iter().map(|edit| edit.name(sound.puzzle.shape()))))
    }),
    Column::new("mending_rules", Kind::List, "The place of the rule that was removed", |row| {
        Some(Field::list(sound(row)?.removed_rule.into_iter()))
    }),
    Column::new("reason", Kind::Text, "Why there is no puzzle", |row| match row.finding {
        Some(outcome) => Some(outcome.result.as_ref().err()?.reason.as_str().into()),
        None => row.cause(),
    }),
    Column::new("text", Kind::Text, "The change in words", |row| Some(sound(row)?.change.as_deref()?.into()))
        .on_request(),
    Column::spec(|row| Some(Field::Json(Spec::of(&sound(row)?.puzzle).to_json()))),
];

fn sound(row: Row<'_, Outcome>) -> Option<&Sound> {
    row.finding?.result.as_ref().ok()
}

pub struct Apply {
    pick: Pick,
    diagnoser: Diagnoser,
    checker: Checker,
    names_only_givens: bool,
}

impl Job for Apply {
    const NAME: &str = Diagnose::NAME;
    const ABOUT: &str = Diagnose::ABOUT;
    const DETAILS: &str = Diagnose::DETAILS;

    type Options = Options;
    type Finding = Outcome;
    type Need = ();

    const COLUMNS: &[Column] = COLUMNS;
    const FORMS: &[(Form, Writer<Apply>)] = &[(LINES, Writer::Each(write_line))];
    const OUTPUT: DefaultOutput = DefaultOutput::FirstForm;

    fn new(options: Options, selection: &Selection<Outcome, ()>, budget: Budget) -> Result<Apply, Refusal> {
        Ok(Apply {
            pick: options.apply.ok_or_else(|| Refusal::usage("--apply is needed"))?,
            diagnoser: Diagnoser::new(&ASPECTS, NonZeroU64::MIN, budget.clone()),
            checker: Checker::default().with_budget(budget),
            names_only_givens: selection.is_named && selection.has("puzzle") && !selection.has("spec"),
        })
    }

    fn work(&self, items: &[Item]) -> Vec<Outcome> {
        let verdicts = self.checker.check_all(Item::puzzles(items));
        let mut outcomes = Vec::new();
        for (item, mut verdict) in items.iter().zip(verdicts) {
            let result = match verdict.status {
                Status::Unique => Ok(Sound {
                    puzzle: item.puzzle.clone(),
                    solution: verdict.solutions.swap_remove(0),
                    edits: Vec::new(),
                    removed_rule: None,
                    change: None,
                }),
                Status::Unknown => Err(undecided("its status is unknown", &verdict)),
                _ => self.repair(item.puzzle),
            };
            outcomes.push(Outcome { status: verdict.status, result });
        }
        outcomes
    }

    fn remark(
        &self,
        Item { record, puzzle, .. }: Item,
        outcome: &Outcome,
        chunk: &mut Chunk,
    ) -> Option<Status> {
        match &outcome.result {
            Ok(Sound { change: Some(change), solution, .. }) => {
                chunk.warn(record, change);
                if claim::grid(record).is_some_and(|claimed| claimed != solution) {
                    chunk.warn(
                        record,
                        "the repaired puzzle has another solution than the one that came with it",
                    );
                }
            }
            Ok(_) => {}
            Err(Failure { exit, reason }) => {
                chunk.report_error(*exit, record, &format!("not repaired: {reason}"))
            }
        }
        if self.names_only_givens && !puzzle.fits_a_line() {
            chunk.warn_once(record, "the puzzle is more than its givens; add spec with --columns");
        }
        Some(outcome.status)
    }
}

impl Apply {
    fn repair(&self, puzzle: &Puzzle) -> Result<Sound, Failure> {
        let diagnosis = self.diagnoser.diagnose(puzzle);
        if let Some(dispute) = diagnosis.dispute() {
            return Err(Failure { exit: Exit::Disagreement, reason: dispute.to_owned() });
        }
        let mends = diagnosis.mends();
        let number = self.choose(&mends, &diagnosis)?;
        let mend = mends[number - 1];
        let repaired = mend.applied_to(puzzle);
        let mut verdict = self.checker.check(&repaired);
        match verdict.status {
            Status::Unique => {}
            Status::Unknown => return Err(undecided("the repair could not be confirmed", &verdict)),
            other => {
                let reason = format!("repair {number} was found to make it unique, and then {other}");
                return Err(Failure { exit: Exit::Disagreement, reason });
            }
        }
        let which = match mends.len() {
            _ if !diagnosis.is_complete() => format!("repair {number} of a list that the timeout cut short"),
            1 if !matches!(mend, Mend::Additions(_)) => "the only repair listed".to_owned(),
            1 => "one of many ways to add givens".to_owned(),
            count => format!("repair {number} of {count}, of which any may be the intended one"),
        };
        Ok(Sound {
            puzzle: repaired,
            solution: verdict.solutions.swap_remove(0),
            edits: mend.edits().to_vec(),
            removed_rule: mend.removed_rule(),
            change: Some(format!("applied {which}: {}", mend.describe(puzzle))),
        })
    }

    /// Gives the number of the repair that was asked for, or says why there is no such repair.
    fn choose(&self, mends: &[Mend], diagnosis: &Diagnosis) -> Result<usize, Failure> {
        let repairs = counted(mends.len() as u64, "repair");
        let reason = match (self.pick, mends) {
            (Pick::Number(number), _) if number.get() <= mends.len() => return Ok(number.get()),
            (Pick::Only, [_, _, ..]) => {
                let at_least = if diagnosis.is_complete() { "" } else { "at least " };
                format!("it has {at_least}{repairs}; --format text lists them, and --apply N takes one")
            }
            _ if !diagnosis.is_complete() => {
                "the search for repairs was cut short; --timeout allows longer".to_owned()
            }
            (_, []) => "no single edit, move or removal of a rule makes it unique".to_owned(),
            (Pick::Only, [Mend::Additions(edits)]) => format!(
                "it needs several more givens, which can be chosen in many ways; --apply 1 adds {}",
                edits.len()
            ),
            (Pick::Only, _) => return Ok(1),
            (Pick::Number(number), _) => {
                let reason = format!("there is no repair {number}, since it has {repairs}");
                return Err(Failure { exit: Exit::BadInput, reason });
            }
        };
        Err(Failure { exit: Exit::Unmet, reason })
    }
}

fn undecided(lead: &str, verdict: &Verdict) -> Failure {
    let exit = if verdict.dispute().is_some() { Exit::Disagreement } else { Exit::Unmet };
    let cause = verdict.reason.iter().map(|reason| format!(": {reason}"));
    Failure { exit, reason: lead.to_owned() + &cause.collect::<String>() }
}

/// A record without a puzzle keeps its place as an empty line.
fn write_line(_: &Apply, row: Row<Outcome>, chunk: &mut Chunk) {
    if let Some(sound) = sound(row) {
        chunk.data.extend(sound.puzzle.to_string().bytes());
    }
    chunk.data.push(b'\n');
}
