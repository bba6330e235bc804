//! `census`: a command for each thing that can be counted.

use std::sync::atomic::{AtomicU64, Ordering};

use unica_jobs::command::Command;
use unica_jobs::run::{Context, Destination, Exit, ProgressBar, TableOutput};
use unica_model::Refusal;
use unica_model::format::write::table::{Field, Table};
use unica_model::puzzle::BoxSize;

use super::{Census, CensusError, puzzles};

pub const COMMAND: Command = Command::group(
    "census",
    "Count all grids, their classes, Latin or magic squares, or prove the fewest givens",
    "Every number is computed afresh.\n\nExample:\n  unica census grids --box 3x3",
    &[
        Command::new::<Destination>(
            "grids",
            "Full grids, for boxes 2x2, 2x3, 2x4 or 3x3 (the default)",
            "Example:\n  unica census grids --box 2x3",
            |context| write_number(Census::Grids(boxes(context)?.unwrap_or(BoxSize::CLASSIC)), context),
        ),
        Command::new::<Destination>(
            "classes",
            "Essentially different grids, for boxes 2x2, 2x3, 2x4 or 3x3 (the default)",
            "Example:\n  unica census classes --box 2x3",
            |context| write_number(Census::Classes(boxes(context)?.unwrap_or(BoxSize::CLASSIC)), context),
        ),
        Command::new::<TableOutput>(
            "puzzles",
            "Unique and minimal 4x4 puzzles, by their number of givens",
            "Example:\n  unica census puzzles --box 2x2",
            write_puzzles,
        ),
        Command::new::<Destination>(
            "fewest-givens",
            "The fewest givens of a unique puzzle, for boxes 2x2 or 2x3",
            "Example:\n  unica census fewest-givens --box 2x3",
            |context| {
                write_number(Census::FewestGivens(boxes(context)?.unwrap_or(BoxSize::CLASSIC)), context)
            },
        ),
        Command::new::<Squares>(
            "latin",
            "Latin squares, up to order 7",
            "Example:\n  unica census latin --order 6",
            |context| write_number(Census::Latin(order(context)?), context),
        ),
        Command::new::<Squares>(
            "magic",
            "Magic squares, up to order 4; rotations and reflections all count",
            "Example:\n  unica census magic --order 4",
            |context| write_number(Census::Magic(order(context)?), context),
        ),
    ],
);

unica_jobs::options! {
    struct Squares {
        /// The number of rows
        #[option(value = "N")]
        order: usize,
        _destination: Destination,
    }
}

fn boxes(context: &Context) -> Result<Option<BoxSize>, Refusal> {
    if context.common.variant.is_empty() {
        Ok(context.common.r#box)
    } else {
        Err(Refusal::usage("a census is of plain grids; leave out --variant"))
    }
}

fn order(context: &Context) -> Result<usize, Refusal> {
    match boxes(context)? {
        Some(_) => Err(Refusal::usage("these squares have no boxes; leave out --box")),
        None => Ok(context.options::<Squares>()?.order),
    }
}

fn refusal(error: CensusError) -> Refusal {
    Refusal::Unsupported(error.to_string())
}

fn write_number(census: Census, context: &Context) -> Result<Exit, Refusal> {
    census.check_reach().map_err(refusal)?;
    let destination: Destination = context.options()?;
    destination.require_text()?;
    let (output, bar, done) =
        (destination.open(&[], context)?, ProgressBar::new(&*context.console), AtomicU64::new(1));
    let progress = |total| {
        let done = done.fetch_add(1, Ordering::Relaxed);
        bar.set(done, Some(total as u64), format!("{done} of {total} classes of symmetries"));
    };
    match unica_jobs::batch::within(context.threads, || census.count(&context.budget().start(), &progress)) {
        Ok(count) => output.complete(format!("{count}\n").as_bytes()).map(|()| Exit::Done),
        Err(error) => {
            output.abandon(false);
            Err(refusal(error))
        }
    }
}

fn write_puzzles(context: &Context) -> Result<Exit, Refusal> {
    let output: TableOutput = context.options()?;
    let table = Table::new(output.format()?, &["clues", "unique", "minimal"]);
    let boxes = boxes(context)?.or(BoxSize::default_for(4)).expect("a 4x4 grid has boxes");
    let counts = puzzles(boxes, &context.budget().start()).map_err(refusal)?;
    let rows = (0..)
        .zip(counts)
        .map(|(clues, count)| [clues, count.unique, count.minimal].map(Field::Number).into_iter());
    output.destination.open_table(&table, &[], context)?.complete(&table.rows(rows))?;
    Ok(Exit::Done)
}
