//! `unica count`

use std::num::NonZeroU64;

use clap::ValueEnum;

use super::columns::{self, TableOptions};
use super::options::{Common, OneEngine, Sources};
use super::pipeline::Pipeline;
use super::{Exit, Failure, display, output};
use crate::analysis::solver::{Count, Solver};
use crate::format::write::table::Field;
use crate::puzzle::{Record, Stop};

/// Count the solutions of each puzzle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  unica count puzzles.txt --limit 1000")]
pub(super) struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Stop counting a puzzle at this many solutions
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    table: TableOptions<Column>,
    #[command(flatten)]
    using: OneEngine,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Column {
    Source,
    Index,
    Id,
    Puzzle,
    Solutions,
    Exact,
}

impl columns::Column for Column {
    type Finding = Count;

    fn field<'a>(self, record: &'a Record, count: Option<&'a Count>) -> Field<'a> {
        match self {
            Column::Source => (*record.source).into(),
            Column::Index => Field::Number(record.index),
            Column::Id => record.id().into(),
            Column::Puzzle => columns::givens(record),
            Column::Solutions => count.map(|count| Field::Number(count.solutions)).into(),
            Column::Exact => count.map(|count| Field::Flag(count.exact)).into(),
        }
    }
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let layout = args.table.layout(&[])?;
    let solver = Solver::new(args.using.engine, &args.using.tuning.settings()?)?.with_budget(common.budget());
    let mut input = args.sources.open_keeping(common, &args.table.keep)?;
    if args.table.prefers_drawing()
        && let Some((_, puzzle)) = input.lone_puzzle()
    {
        let count = crate::batch::within(common.threads(), || solver.count(&puzzle, args.limit));
        output::show(&display::count(&puzzle, &count, args.using.engine.name))?;
        return Ok(Exit::Done);
    }

    let needs_counts = layout.has_any(&[Column::Solutions, Column::Exact]);
    let run = Pipeline::new(common, input, &args.table.destination)?.with_table(&layout.table)?.run(
        |batch, chunk| {
            let counts =
                if needs_counts { solver.count_all(batch.puzzles(), args.limit) } else { Vec::new() };
            chunk.data = layout.rows(batch.with(&counts));
            chunk.survey(batch.with(&counts), |chunk, record, puzzle, count| {
                if count.stopped == Some(Stop::Faulty) {
                    chunk.report_error(
                        Exit::Disagreement,
                        record,
                        &display::count_in_words(count, args.using.engine.name),
                    );
                } else if count.stopped.is_some() {
                    chunk.warn(record, &display::count_in_words(count, args.using.engine.name));
                }
                Some(count.status(puzzle))
            });
        },
    );
    Ok(run.exit)
}
