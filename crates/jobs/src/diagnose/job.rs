//! `diagnose`: its options and its columns.

use std::num::NonZeroU64;

use itertools::Itertools;
use serde_json::json;
use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Cell, Edit, Puzzle, Shape, Status};
use unica_model::render::{svg, terminal, wrap};
use unica_model::words::printable;

use super::{Aspect, Diagnoser, Diagnosis, Incomplete, Removal};
use crate::job::{self, Drawing, Form, Job, Kind, Row, Selection, Writer};
use crate::run::{Chunk, Context, Destination, Exit, Input, Item};

const TEXT_COLUMNS: usize = 80;

crate::options! {
    pub struct Options {
        /// Stop counting a puzzle's solutions at this many
        #[option(value = "N", default = 10_000)]
        limit: NonZeroU64,
    }
}

impl Options {
    /// Gives the diagnoser that works out every aspect.
    pub fn diagnoser(&self, budget: Budget) -> Diagnoser {
        Diagnoser::new(&Aspect::ALL, self.limit, budget)
    }
}

type Column = job::Column<Diagnosis, Aspect>;

const COLUMNS: &[Column] = &[
    Column::SOURCE,
    Column::INDEX,
    Column::ID,
    Column::PUZZLE,
    Column::new("status", Kind::Text, "The verdict in one word", |row| {
        Some(Field::Word(row.finding.map_or(Status::Unreadable, |found| found.verdict.status).name()))
    }),
    Column::new(
        "reason",
        Kind::Text,
        "Why it is neither unique nor multiple, or what the engines dispute",
        |row| match row.finding {
            Some(found) => Some(found.dispute().or(found.verdict.reason.as_deref())?.into()),
            None => row.cause(),
        },
    ),
    Column::new("clashes", Kind::Cells, "The pairs of givens that break a rule", |row| {
        let puzzle = row.puzzle()?;
        let names = |pair: [Cell; 2]| json!(pair.map(|cell| puzzle.shape().cell_name(cell)));
        Some(Field::list(puzzle.clashing_pairs().into_iter().map(names)))
    }),
    Column::new("core", Kind::Grid, "Givens that have no solution together, none to spare", |row| {
        Some(row.finding?.core.as_ref()?.into())
    })
    .needs(&[Aspect::Core]),
    Column::new("chain", Kind::List, "The steps by which the rules refute it", |row| {
        Some(Field::list(row.finding?.chain.as_ref()?.iter().cloned()))
    })
    .needs(&[Aspect::Chain]),
    Column::new("solutions", Kind::Integer, "The number of solutions found", |row| {
        Some(Field::Number(row.finding?.count?.solutions))
    })
    .needs(&[Aspect::Count]),
    Column::new("exact", Kind::Flag, "Whether there are no more", |row| {
        Some(Field::Flag(row.finding?.count?.exact))
    })
    .needs(&[Aspect::Count]),
    Column::new("forced", Kind::Grid, "The cells that are the same in every solution", |row| {
        Some(shape(row)?.line(&row.finding?.forced()?).into())
    })
    .needs(&[Aspect::Possible]),
    Column::new("possible", Kind::List, "The values that each other cell can hold", |row| {
        let (shape, possible) = (shape(row)?, row.finding?.possible.as_ref()?);
        let free = shape.cells().filter(|&cell| possible[cell].has_several());
        Some(Field::list(free.map(|cell| format!("{}={}", shape.cell_name(cell), possible[cell]))))
    })
    .needs(&[Aspect::Possible]),
    Column::new("additions", Kind::Edits, "Givens that make it unique when all are added", |row| {
        edits(row, row.finding?.additions.as_ref()?.iter().copied())
    })
    .needs(&[Aspect::Additions]),
    Column::new("repairs", Kind::Edits, "Every single edit that makes it unique", |row| {
        edits(row, row.finding?.repairs.as_ref()?.iter().map(|repair| repair.edit))
    })
    .needs(&[Aspect::Repairs]),
    Column::new("moves", Kind::Edits, "Every exchange of two neighbours that does", |row| {
        let shape = shape(row)?;
        Some(Field::list(
            row.finding?.moves.as_ref()?.iter().map(|pair| json!(pair.map(|edit| edit.name(shape)))),
        ))
    })
    .needs(&[Aspect::Moves]),
    Column::new(
        "redundant",
        Kind::Cells,
        "The givens that a unique puzzle can spare, one at a time",
        |row| {
            let shape = shape(row)?;
            Some(Field::list(row.finding?.redundant.as_ref()?.iter().map(|&cell| shape.cell_name(cell))))
        },
    )
    .needs(&[Aspect::Redundant]),
    Column::new("minimal", Kind::Flag, "Whether a unique puzzle can spare none", |row| {
        let found = row.finding.filter(|found| found.verdict.status == Status::Unique)?;
        Some(Field::Flag(found.redundant.as_ref()?.is_empty()))
    })
    .needs(&[Aspect::Redundant]),
    Column::new("complete", Kind::Flag, "Whether all of it was worked out", |row| {
        Some(Field::Flag(row.finding?.is_complete()))
    }),
    Column::new("core_rules", Kind::List, "The rules that the core needs", |row| {
        let shape = shape(row)?;
        Some(Field::list(row.finding?.core_rules.as_ref()?.iter().map(|rule| rule.describe(shape))))
    })
    .needs(&[Aspect::Core])
    .shown_if(|_, puzzle| !puzzle.is_bare()),
    Column::new(
        "redundant_rules",
        Kind::List,
        "The places of the rules that a unique puzzle can spare, one at a time",
        |row| Some(places(row.finding?.redundant_rules.as_ref()?)),
    )
    .needs(&[Aspect::RedundantRules])
    .shown_in_json(),
    Column::new(
        "mending_rules",
        Kind::List,
        "The places of the rules without any one of which it has a solution",
        |row| Some(places(row.finding?.mending_rules.as_ref()?)),
    )
    .needs(&[Aspect::MendingRules])
    .shown_in_json(),
    Column::new("text", Kind::Text, "All of this in sentences", |row| {
        Some(row.finding?.sentences(row.puzzle()?).join("\n").into())
    })
    .needs(&Aspect::ALL)
    .on_request(),
    Column::SPEC,
];

fn shape(row: Row<'_, Diagnosis>) -> Option<&Shape> {
    Some(row.puzzle()?.shape())
}

fn places(removals: &[Removal]) -> Field<'static> {
    Field::list(removals.iter().map(|removal| removal.place))
}

fn edits(row: Row<'_, Diagnosis>, edits: impl Iterator<Item = Edit>) -> Option<Field<'_>> {
    let shape = shape(row)?;
    Some(Field::list(edits.map(|edit| edit.name(shape))))
}

pub struct Diagnose(Diagnoser);

impl Job for Diagnose {
    const NAME: &str = "diagnose";
    const ABOUT: &str =
        "Say why a puzzle is broken or ambiguous and how to mend it, or which givens it can spare";
    const DETAILS: &str = "\
Examples:
  unica diagnose puzzle.txt -o diagnosis.svg
  unica diagnose puzzle.txt --apply 1 -o repaired.txt";

    type Options = Options;
    type Finding = Diagnosis;
    type Need = Aspect;

    const COLUMNS: &[Column] = COLUMNS;
    const FORMS: &[(Form, Writer<Diagnose>)] = &[
        (Form::new("text", "A drawing and a few sentences for each puzzle", &[]), Writer::Each(write_text)),
        (Form::new("svg", "The same as a picture, for one puzzle", &["svg"]), Writer::Whole(write_picture)),
    ];
    const DRAW: Option<Drawing<Diagnose>> = Some(|_, item, diagnosis| {
        let advice = if diagnosis.mends().is_empty() { "" } else { "--apply N writes it with repair [N].\n" };
        drawn(item.puzzle, diagnosis) + advice
    });

    fn new(
        options: Options,
        selection: &Selection<Diagnosis, Aspect>,
        budget: Budget,
    ) -> Result<Diagnose, Refusal> {
        let aspects = if selection.is_table {
            selection.all_needs().copied().collect_vec()
        } else {
            Aspect::ALL.into()
        };
        Ok(Diagnose(Diagnoser::new(&aspects, options.limit, budget)))
    }

    fn work(&self, items: &[Item]) -> Vec<Diagnosis> {
        items.iter().map(|item| self.0.diagnose(item.puzzle)).collect()
    }

    fn remark(&self, item: Item, diagnosis: &Diagnosis, chunk: &mut Chunk) -> Option<Status> {
        match &diagnosis.halt {
            Some(Incomplete::Dispute(dispute)) => {
                chunk.report_error(Exit::Disagreement, item.record, dispute)
            }
            Some(halt) => chunk.warn(item.record, &halt.to_string()),
            None => {}
        }
        Some(diagnosis.verdict.status)
    }
}

fn drawn(puzzle: &Puzzle, diagnosis: &Diagnosis) -> String {
    let lines = diagnosis.sentences(puzzle).into_iter().flat_map(|paragraph| wrap(&paragraph, TEXT_COLUMNS));
    terminal::draw(&diagnosis.picture(puzzle)) + &lines.map(|line| line + "\n").collect::<String>()
}

fn write_text(_: &Diagnose, row: Row<Diagnosis>, chunk: &mut Chunk) {
    let (Some(puzzle), Some(diagnosis)) = (row.puzzle(), row.finding) else { return };
    let title = row.record.locate(row.record.id().unwrap_or_default());
    let gap = if row.number > 1 { "\n" } else { "" };
    let text = format!("{gap}{}\n{}", printable(title.trim_end()), drawn(puzzle, diagnosis));
    chunk.data.extend(anstream::adapter::strip_str(&text).flat_map(str::bytes));
}

fn write_picture(context: &Context, options: Options, mut input: Input) -> Result<Exit, Refusal> {
    let (record, puzzle) = input.require_one("a picture shows one, and --format text shows many")?;
    let output = context.options::<Destination>()?.open(input.sources(), context)?;
    let diagnosis = options.diagnoser(context.budget()).diagnose(&puzzle);
    let caption = record.id().map(String::from).into_iter().chain(diagnosis.sentences(&puzzle)).collect();
    output.complete(svg::draw(&[(diagnosis.picture(&puzzle), caption)]).as_bytes())?;
    diagnosis.dispute().map_or(Ok(Exit::Done), |dispute| Err(Refusal::Disputed(dispute.to_owned())))
}
