//! `merge`: the output of a whole run from its shards. Those of an experiment are merged by the experiments.

use std::path::PathBuf;

use unica_model::Refusal;
use unica_model::format::write::table::{Table, TableFormat};

use crate::generate;
use crate::options::Arity;
use crate::prove::{self, bundle};
use crate::run::shard::{Shards, Work};
use crate::run::{Context, Destination, Exit, Output, Summary};

crate::options! {
    pub struct Options {
        /// What each shard was given as -o, in any order
        #[option(positional, required, arity = Arity::Repeated, value = "SHARD")]
        shards: Vec<PathBuf>,
        destination: Destination,
    }
}

pub fn merge(context: &Context, shards: &Shards, destination: &Destination) -> Result<Exit, Refusal> {
    let is_bundle = shards.job() == prove::command::COMMAND.name;
    let mut output = if is_bundle { open_bundle } else { open }(context, shards, destination)?;
    if let Some(Work::Puzzles { .. }) = shards.works().next() {
        return generate::command::merge(context, shards, output);
    }
    output.write_lines(shards.lines())?;
    let (mut whole, mut worst) = (Summary::default(), Exit::Done);
    for work in shards.works() {
        if let Work::Records { summary, exit, .. } = work {
            whole.merge(summary.clone());
            worst = worst.max(*exit);
        }
    }
    if is_bundle {
        bundle::FRAME.close(&mut output, whole.records(), worst)?;
    }
    output.finish()?;
    match worst {
        Exit::Unmet if is_bundle => context.console.error("some records have no certificate"),
        Exit::Disagreement => context.console.error("the engines disagreed in a shard"),
        Exit::BadInput => context.console.error("some of the shards' input was unreadable"),
        _ => {}
    }
    whole.tell(&*context.console);
    Ok(worst)
}

fn open_bundle(context: &Context, shards: &Shards, destination: &Destination) -> Result<Output, Refusal> {
    bundle::require_fitting(destination)?;
    let mut output = destination.open(&shards.sources(), context)?;
    output.write(bundle::FRAME.header.as_bytes())?;
    Ok(output)
}

/// Opens the output, and writes its header. Only JSON Lines can become something else, namely a workbook.
fn open(context: &Context, shards: &Shards, destination: &Destination) -> Result<Output, Refusal> {
    let own = shards.table().map(|table| table.format);
    let format = match (own, destination.table_format()?) {
        (Some(TableFormat::JsonLines), Some(TableFormat::Xlsx)) => Some(TableFormat::Xlsx),
        (_, wanted @ Some(_)) if own != wanted => {
            let held = match own {
                None => "plain lines",
                Some(TableFormat::Csv) => "CSV",
                Some(TableFormat::Tsv) => "TSV",
                Some(_) => "JSON Lines",
            };
            return Err(Refusal::Usage(format!(
                "the shards hold {held}, which is not what the output's extension says"
            )));
        }
        _ => own,
    };
    match shards.table().zip(format) {
        Some((table, format)) => {
            destination.open_table(&Table { format, ..table.clone() }, &shards.sources(), context)
        }
        None => destination.open(&shards.sources(), context),
    }
}
