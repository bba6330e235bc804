//! `unica enumerate`

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::options::{Common, OneEngine, Sources};
use super::output::Destination;
use super::{Exit, Failure, console, display};
use crate::analysis::solver::Solver;
use crate::puzzle::Stop;

/// Solutions that come faster than this are written together.
const GATHERING_TIME: Duration = Duration::from_millis(2);

/// List every solution of one puzzle, a line each
#[derive(clap::Args)]
#[command(after_help = "Example:\n  unica enumerate 1..4....2....... --limit 10")]
pub(super) struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Stop after this many solutions
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    using: OneEngine,
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let solver = Solver::new(args.using.engine, &args.using.tuning.settings()?)?.with_budget(common.budget());
    let mut input = args.sources.open(common)?;
    let (record, puzzle) = input.require_one("enumerate takes one, and count takes many")?;
    let mut output = args.destination.open(input.sources())?;

    let (mut lines, mut written, mut write_at) = (Vec::new(), Ok(()), Instant::now());
    let mut wanted = args.limit.map_or(u64::MAX, NonZeroU64::get);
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

    let words = display::count_in_words(&count, args.using.engine.name);
    match count.stopped {
        Some(Stop::Faulty) => {
            console::error(&words);
            return Ok(Exit::Disagreement);
        }
        _ if common.quiet => {}
        Some(_) => console::warning(&format!("the list is not complete: {words}")),
        None => console::remark(&words),
    }
    Ok(Exit::Done)
}
