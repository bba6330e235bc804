//! `generate`: its columns, and its rows in memory.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{BoxSize, Budget, Grid, Record, Stop};
use unica_model::words::grouped;
use unica_solve::logic::ser::Ser;
use unica_solve::logic::{Level, Outcome, deduce};

use super::difficulty::difficulty_up_to;
use super::options::{Options, patient};
use super::{Generated, Generator, MOST_MISSES, Method, Minimiser, Request, Shortfall};
use crate::command::Tabulator;
use crate::job::{self, Kind, Limits, Records, Rows, Selection};
use crate::options::{Common, Options as _, Settings};
use crate::rate::{Difficulty, ser_up_to};
use crate::stats::rounded;

/// The one record that it may be given is the board, whose shape and rules the puzzles get.
pub const TABULATOR: Tabulator = Tabulator {
    declarations: || {
        let shape = Common::declarations().into_iter().filter(|option| option.name != "timeout");
        Options::declarations().into_iter().chain(shape).chain([Selection::declaration(COLUMNS)]).collect()
    },
    run: |settings, board, limits| rows(settings, &*board, limits, None),
};

/// What is known about a new puzzle. A part is `None` if it was not needed, or if the time ran out.
pub struct Finding {
    pub solution: Grid,
    attempts: u64,
    weight: Option<f64>,
    is_minimal: Option<bool>,
    difficulty: Option<Difficulty>,
    pub ser: Option<Ser>,
    level: Option<Level>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Minimal,
    Difficulty,
    Ser,
    Level,
}

type Column = job::Column<Finding, Need>;

pub(super) const COLUMNS: &[Column] = &[
    Column::PUZZLE,
    Column::new("solution", Kind::Grid, "Its one solution", |row| Some((&row.finding?.solution).into())),
    Column::CLUES,
    Column::new("minimal", Kind::Flag, "Whether it needs every given", |row| {
        Some(Field::Flag(row.finding?.is_minimal?))
    })
    .needs(&[Need::Minimal])
    .on_request(),
    Column::new("difficulty", Kind::Text, "From easy to extreme", |row| {
        Some(Field::Word(row.finding?.difficulty?.name()))
    })
    .needs(&[Need::Difficulty])
    .on_request(),
    Column::new("ser", Kind::Real, "Its Sudoku Explainer rating", |row| {
        Some(Field::Json(row.finding?.ser?.value().into()))
    })
    .needs(&[Need::Ser])
    .on_request(),
    Column::new("rules_level", Kind::Text, "The weakest level of rules that solves it", |row| {
        Some(Field::Word(row.finding?.level?.name()))
    })
    .needs(&[Need::Level])
    .on_request(),
    Column::new("attempts", Kind::Integer, "The tries that it took", |row| {
        Some(Field::Number(row.finding?.attempts))
    })
    .on_request(),
    Column::new("weight", Kind::Real, "Under controlled-bias, what takes the bias out of a mean", |row| {
        Some(Field::Real(rounded(row.finding?.weight?, 6)))
    })
    .on_request(),
    Column::SPEC.on_request(),
];

pub(super) fn needs_spec(request: &Request) -> bool {
    let shape = request.board.shape();
    !request.is_bare() || shape.boxes() != BoxSize::default_for(shape.size())
}

/// Works out what the columns need of each new puzzle.
pub(super) struct Describer {
    pub selection: Selection<Finding, Need>,
    method: Method,
    minimiser: Minimiser,
    budget: Budget,
}

impl Describer {
    /// The default columns are the first three, and those that the method or the shape calls for.
    pub fn new(settings: &Settings, request: &Request, budget: Budget) -> Result<Describer, Refusal> {
        let is_weighted = request.method == Method::ControlledBias;
        let mut selection = Selection::new(COLUMNS, settings, || None)?;
        if !selection.is_named {
            let is_called_for = |name: &str| match name {
                "difficulty" => request.difficulty.word.is_some(),
                "ser" => request.difficulty.ser.is_some(),
                "attempts" | "weight" => is_weighted,
                "spec" => needs_spec(request),
                _ => false,
            };
            selection.extend(COLUMNS.iter().filter(|column| is_called_for(column.heading.name)));
        } else if selection.needs(Need::Ser) && !request.is_classic() {
            return Err(Refusal::Unsupported("SER is a scale for the classic 9x9 grid only".to_owned()));
        }
        Ok(Describer { selection, method: request.method, minimiser: Minimiser::new(budget.clone()), budget })
    }

    pub fn describe(
        &self,
        Generated { puzzle, solution, attempts, is_minimal, .. }: Generated,
    ) -> (Record, Finding) {
        let needs = |need| self.selection.needs(need);
        let mut finding = Finding {
            solution,
            attempts,
            weight: self.method.weight_of(&puzzle),
            is_minimal: None,
            difficulty: None,
            ser: None,
            level: None,
        };
        if needs(Need::Minimal) {
            finding.is_minimal = if is_minimal {
                Some(true)
            } else {
                self.minimiser.are_minimal(&[(&puzzle, &finding.solution)])[0]
            };
        }
        if needs(Need::Difficulty) {
            let found =
                difficulty_up_to(&puzzle, &finding.solution, Difficulty::Extreme, &self.budget.start());
            finding.difficulty = found.ok().flatten();
        }
        if needs(Need::Ser) {
            finding.ser = ser_up_to(&puzzle, Ser::STUCK, &self.budget.start()).ok().flatten();
        }
        if needs(Need::Level)
            && let Ok(Outcome::Solved(level)) = deduce(&puzzle, &self.budget.start()).map(|it| it.outcome)
        {
            finding.level = Some(level);
        }
        (Record::alone(Ok(puzzle)), finding)
    }
}

/// Gives the rows of different puzzles or, with a `start`, those of the puzzles with the numbers from there,
/// which may repeat.
pub fn rows(
    settings: &Settings,
    board: &dyn Records,
    limits: &Limits,
    start: Option<u64>,
) -> Result<Rows, Refusal> {
    let like = match board.count() {
        0 => None,
        1 if settings.has("box") || settings.has("variant") => {
            return Err(Refusal::usage(
                "the puzzle gives the shape and the rules; leave out --box and --variant",
            ));
        }
        1 => Some(board.record(0).puzzle.clone().map_err(|cause| Refusal::Unreadable(cause.into()))?),
        _ => return Err(Refusal::usage("generate takes one puzzle for its shape and rules, or none")),
    };
    let (options, budget): (Options, _) = (settings.read()?, patient(limits.budget.clone()));
    let request = options.request(like, &settings.read()?)?;
    let describer = Describer::new(settings, &request, budget.clone())?;
    let (generator, describe) = (Generator::new(request, budget)?, |one| describer.describe(one));
    let made = match start {
        None => different(&generator, options.count, limits.threads, describe)?,
        Some(start) => numbered(&generator, start..start.saturating_add(options.count))?
            .into_iter()
            .map(describe)
            .collect(),
    };
    let (records, findings): (Vec<_>, Vec<_>) =
        made.into_iter().map(|(record, finding)| (record, Some(finding))).unzip();
    Ok(Rows::new(describer.selection, Arc::new(records), findings))
}

/// Makes `count` different puzzles, or none at all.
pub fn different<T: Send>(
    generator: &Generator,
    count: u64,
    threads: NonZeroUsize,
    describe: impl Fn(Generated) -> T + Sync,
) -> Result<Vec<T>, Refusal> {
    let mut made = Vec::new();
    let Ok(totals) = generator.run(count, threads, describe, |some| {
        made.extend(some);
        Ok::<(), Infallible>(())
    });
    match totals.shortfall {
        None => Ok(made),
        Some(Shortfall::Stopped(stop)) => Err(stopped(stop)),
        Some(Shortfall::OnlyRepeats(_)) => Err(Refusal::Impossible(format!(
            "only {} different puzzles came, and then only repeats",
            made.len()
        ))),
    }
}

/// Makes the puzzles with these numbers, which may repeat.
pub fn numbered(generator: &Generator, numbers: Range<u64>) -> Result<Vec<Generated>, Refusal> {
    generator.puzzles(numbers).into_iter().map(|one| one.map_err(stopped)).collect()
}

/// Says why a search has [`Stop::Stalled`].
pub(super) fn given_up() -> String {
    format!(
        "none of {} tries had this difficulty, so such puzzles are very rare or do not exist",
        grouped(MOST_MISSES)
    )
}

fn stopped(stop: Stop) -> Refusal {
    if stop == Stop::Stalled {
        return Refusal::Impossible(given_up());
    }
    Refusal::Stopped { work: "the search for a puzzle, which may be impossible,", stop }
}
