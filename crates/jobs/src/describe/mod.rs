//! `describe`, which is also what `unica GRID` and `unica FILE` run: whether puzzles are sound and how hard they are,
//! in plain words and without their solutions.

mod many;
mod one;

use std::time::Duration;

use unica_model::Refusal;

use crate::advice::Restated;
use crate::command::Command;
use crate::run::{Context, Exit, Sources};

/// A newcomer should not have to know of `--timeout` to get an answer.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

pub const COMMAND: Command = Command::new::<Sources>(
    "describe",
    "Say whether a puzzle is sound and how hard it is, or sum up a file",
    "\
The word describe may be left out. It never shows a solution, and its text is for people; `check` and `rate` write \
tables. --timeout is 10 seconds unless given.

Examples:
  unica describe puzzles.txt
  unica 1... ..1. .3.. ...2",
    run,
);

fn run(context: &Context) -> Result<Exit, Refusal> {
    let mut input = context.options::<Sources>()?.open(context)?;
    let budget = context.budget().or_timeout(DEFAULT_TIMEOUT);
    if input.has_several() {
        return many::describe(context, input, &budget);
    }
    let (record, puzzle) = input.require_one("")?;
    let restated = Restated::puzzle(context, &input, &record, &puzzle);
    context.console.show(&one::describe(&record, &puzzle, &restated, &budget)?)?;
    Ok(Exit::Done)
}
