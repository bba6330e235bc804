//! `hunt unavoidable`.

use unica_jobs::command::Command;
use unica_jobs::run::{Context, Exit, ProgressBar, Sources, TableOutput};
use unica_model::Refusal;
use unica_model::format::write::table::{Field, Table};
use unica_model::puzzle::Values;

use super::Lister;
use crate::hunt::cells::{Cells, members};
use crate::hunt::request::{FullGrid, TimeLimit, admit, conclude};

/// These take most of an hour, and their sets are about a million.
const MOST_NODES: f64 = 2e10;
/// From this size on, the nodes of a large grid grow by a steady factor. A smaller grid runs out of sets instead.
const STEADY_SIZE: usize = 14;
const LARGEST_SMALL_GRID: usize = 36;

pub const COMMAND: Command = Command::new::<Options>(
    "unavoidable",
    "List the minimal unavoidable sets of a full grid",
    "\
The values in such a set can be rearranged into another grid, so each puzzle needs a given in it. A unique puzzle \
stands for its solution.

Example:
  unica hunt unavoidable grid.txt --max-size 12",
    run,
);

unica_jobs::options! {
    struct Options {
        /// The most cells in a set
        #[option(value = "N", default = 12)]
        max_size: usize,
        time: TimeLimit,
        output: TableOutput,
        sources: Sources,
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let Options { max_size, time, output, sources } = context.options()?;
    let table = Table::new(output.format()?, &["size", "values", "cells"]);
    let FullGrid { board, solution, sources } = FullGrid::read(&sources, context)?;
    let (shape, clock, bar) = (board.shape(), time.start(context), ProgressBar::new(&*context.console));
    let (largest, mut lister, mut stop) =
        (max_size.min(shape.cell_count()), Lister::new(shape, &solution), None);
    let file = output.destination.open(&sources, context)?.holding(&table)?;
    while lister.size < largest && stop.is_none() {
        let before = lister.nodes;
        bar.count(lister.size as u64, largest as u64, "size");
        stop = lister.grow(&clock).err();
        if lister.size == STEADY_SIZE && stop.is_none() && shape.cell_count() > LARGEST_SMALL_GRID {
            let growth = (lister.nodes as f64 / before as f64).powi((largest - lister.size) as i32);
            if let Err(refusal) = admit(lister.nodes as f64 * growth, MOST_NODES, "nodes", &clock, context) {
                file.abandon(false);
                return Err(refusal);
            }
        }
    }
    drop(bar);
    let row = |&set: &Cells| {
        let values = members(set).filter_map(|cell| solution[cell]).collect::<Values>();
        let cells = Field::list(members(set).map(|cell| shape.cell_name(cell)));
        [Field::Number(set.count_ones().into()), Field::Number(values.len() as u64), cells].into_iter()
    };
    file.complete(&[table.header(), table.rows(lister.sets.iter().map(row))].concat())?;
    let exit = conclude(lister.sets.len() as u64, "set", stop, context);
    if stop.is_some() {
        context.console.warn(&format!("the list has all the sets of up to {} cells", lister.size));
    }
    Ok(exit)
}
