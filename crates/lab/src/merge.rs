//! `merge`, which is here since it must know the shards of an experiment and of a hunt too.

use unica_jobs::command::Command;
use unica_jobs::merge::{Options, merge};
use unica_jobs::run::shard::{Shards, Work};
use unica_jobs::run::{Context, Exit};
use unica_model::Refusal;

use crate::{experiment, hunt};

pub const COMMAND: Command = Command::new::<Options>(
    "merge",
    "Join the shards of a run into the output of the whole run",
    "\
It refuses shards that are missing, repeated, unfinished, changed or of different runs.

Example:
  unica rate puzzles.txt --shard 1/2 -o part1.csv
  unica rate puzzles.txt --shard 2/2 -o part2.csv
  unica merge part1.csv part2.csv -o ratings.csv",
    run,
);

fn run(context: &Context) -> Result<Exit, Refusal> {
    let Options { shards, destination } = context.options()?;
    let shards = Shards::open(&shards)?;
    if shards.works().any(|work| matches!(work, Work::Experiment { .. })) {
        experiment::command::merge(context, &shards, destination.path())
    } else if shards.works().any(|work| matches!(work, Work::Hunt { .. })) {
        hunt::merge(context, &shards, &destination)
    } else {
        merge(context, &shards, &destination)
    }
}
