//! `generate --shard`, and its part of `merge`.

use super::{Args, Format, Task, progress_bar, summarise};
use crate::analysis::generate::{Deduplicator, Shortfall};
use crate::cli::merge::copy;
use crate::cli::options::Common;
use crate::cli::output::Output;
use crate::cli::shard::{Assignment, Shards, Work};
use crate::cli::{Exit, Failure};

pub(super) fn run(args: &Args, common: &Common, assignment: Assignment) -> Result<Exit, Failure> {
    if args.seed.seed.is_none() {
        return Err("the shards of a run need the same --seed".to_owned().into());
    }
    let task = Task::new(args, common)?;
    if task.format == Format::Html {
        return Err("a shard cannot be sheets; write lines, CSV or JSON Lines".to_owned().into());
    }
    task.rows.table.iter().try_for_each(Assignment::can_hold)?;
    let own = assignment.shard.places(args.count).size_hint().0 as u64;
    let (mut output, bar) = (task.open(&args.destination)?, progress_bar(own, common));
    let traces = task.generator.run_shard(
        (assignment.shard, args.count),
        common.threads(),
        |one| task.rows.row(&one),
        |lines| {
            bar.inc(lines.len() as u64);
            output.write(&lines.concat())
        },
    );
    let made = bar.position();
    bar.finish_and_clear();
    match traces? {
        Ok(traces) => {
            output.finish()?;
            assignment.seal(common, task.rows.table.as_ref(), Work::Puzzles { total: args.count, traces })?;
            Ok(Exit::Done)
        }
        Err(stop) => {
            output.abandon(made > 0);
            Ok(task.fall_short(Shortfall::Stopped(stop), made, own))
        }
    }
}

/// `typed` gives the shards' arguments, which are needed only if repeats leave puzzles to be made.
pub(in crate::cli) fn merge(
    typed: impl FnOnce() -> Result<(Args, Common), Failure>,
    common: &Common,
    shards: &Shards,
    mut output: Output,
) -> Result<Exit, Failure> {
    let mut traces: Vec<_> = shards.works().map(|work| work.traces().iter()).collect();
    let count = shards.works().next().map_or(0, Work::total);
    let mut deduplicator = Deduplicator::new(count);
    let fresh =
        shards.lines().zip((0..traces.len()).cycle()).filter_map(|(line, turn)| match traces[turn].next() {
            Some(&trace) => (line.is_err() || deduplicator.takes(trace)).then_some(line),
            None => Some(Err("a shard's label has fewer puzzles than the shard".to_owned())),
        });
    copy(fresh, &mut output)?;
    let (mut tally, mut task) = (deduplicator.tally, None);
    if tally.puzzles < count {
        let (args, common) = typed()?;
        let Task { generator, rows, .. } = task.insert(Task::new(&args, &common)?);
        tally = generator.go_on(
            deduplicator,
            common.threads(),
            |one| rows.row(&one),
            |lines| output.write(&lines.concat()),
        )?;
    }
    output.finish()?;
    if !common.quiet {
        summarise(&tally);
    }
    Ok(task
        .zip(tally.shortfall)
        .map_or(Exit::Done, |(task, shortfall)| task.fall_short(shortfall, tally.puzzles, count)))
}
