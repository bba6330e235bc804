//! `enumerate`: every solution of one puzzle, written as it is found.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use unica_model::Refusal;
use unica_model::puzzle::Stop;

use crate::command::Command;
use crate::count::Solver;
use crate::options::OneEngine;
use crate::run::{Context, Destination, Exit, Sources};

/// Solutions that come faster than this are written together.
const GATHERING_TIME: Duration = Duration::from_millis(2);

pub const COMMAND: Command = Command::new::<Options>(
    "enumerate",
    "List every solution of one puzzle, a line each",
    "Example:\n  unica enumerate 1..4....2....... --limit 10",
    run,
);

crate::options! {
    struct Options {
        /// Stop after this many solutions
        #[option(value = "N")]
        limit: Option<NonZeroU64>,
        destination: Destination,
        using: OneEngine,
        sources: Sources,
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let Options { limit, destination, using, sources } = context.options()?;
    destination.require_text()?;
    let solver = Solver::of(&using)?.with_budget(context.budget());
    let mut input = sources.open(context)?;
    let (record, puzzle) = input.require_one("enumerate takes one, and count takes many")?;
    let mut output = destination.open(input.sources(), context)?;

    let (mut lines, mut written, mut write_at) = (Vec::new(), Ok(()), Instant::now());
    let mut wanted = limit.map_or(u64::MAX, NonZeroU64::get);
    let count = solver.enumerate(&puzzle, |solution| {
        record.details().symbols.write_line(solution, &mut lines);
        lines.push(b'\n');
        if Instant::now() >= write_at {
            written = output.write(&lines);
            lines.clear();
            write_at = Instant::now() + GATHERING_TIME;
        }
        wanted -= 1;
        if wanted > 0 && written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    output.complete(&lines)?;

    let words = count.in_words(using.engine.name);
    match count.stopped {
        Some(Stop::Faulty) => return Err(Refusal::Disputed(words)),
        Some(_) => context.console.warn(&format!("the list is not complete: {words}")),
        None => context.console.remark(&words),
    }
    Ok(Exit::Done)
}
