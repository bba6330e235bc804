//! `hunt fewest`.

use unica_jobs::batch;
use unica_jobs::command::Command;
use unica_jobs::job::write_line;
use unica_jobs::run::{Context, Destination, Exit, ProgressBar, Sources};
use unica_model::Refusal;
use unica_model::puzzle::Stop;
use unica_model::words::{counted, grouped};

use super::Fewest;
use crate::hunt::cells::{Cells, filled, without};
use crate::hunt::request::{FullGrid, Halt, TimeLimit, admit, conclude};

/// These take two or three days.
const MOST_STEPS: f64 = 1e11;

pub const COMMAND: Command = Command::new::<Options>(
    "fewest",
    "List every puzzle with N givens that has this solution",
    "\
A unique puzzle stands for its solution. The exit status is 0 only if the search was complete.

Example:
  unica hunt fewest grid.txt --givens 17",
    run,
);

unica_jobs::options! {
    struct Options {
        /// The number of givens
        #[option(required, alias = "clues", value = "N")]
        givens: usize,
        time: TimeLimit,
        destination: Destination,
        sources: Sources,
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let Options { givens, time, destination, sources } = context.options()?;
    destination.require_text()?;
    let FullGrid { board, solution, sources } = FullGrid::read(&sources, context)?;
    if givens > solution.filled() {
        let cause = format!("the grid has {}", counted(solution.filled() as u64, "cell"));
        return Err(Refusal::bad_value("givens", givens, cause));
    }
    let clock = time.start(context);
    let stopped = |stop| Refusal::Stopped { work: "the preparation of the search", stop };
    let search = Fewest::new(&board, &solution, &clock).map_err(stopped)?;
    admit(search.size(givens).map_err(stopped)?, MOST_STEPS, "nodes and puzzles", &clock, context)?;
    let mut tasks = search.tasks(givens).map_err(stopped)?.into_iter();

    let (mut output, bar) = (destination.open(&sources, context)?, ProgressBar::new(&*context.console));
    let (total, mut done, mut count) = (tasks.len() as u64, 0, 0);
    let write = |(found, stop): (Vec<Cells>, Option<Stop>)| {
        (done, count) = (done + 1, count + found.len() as u64);
        bar.set(done, Some(total), format!("{} found", grouped(count)));
        let line = |cells: Cells| {
            let (others, mut line) = (filled(&solution) & !cells, Vec::new());
            write_line(&board.with_givens(without(&solution, others)), &mut line);
            Ok(line)
        };
        output.write_lines(found.into_iter().map(line)).map_err(Halt::Refused)?;
        stop.map_or(Ok(()), |stop| Err(Halt::Stopped(stop)))
    };
    let stop = Halt::into_stop(batch::stream(
        context.threads,
        |_| tasks.next(),
        |task| search.puzzles(task),
        write,
    ))?;
    drop(bar);
    output.finish()?;
    Ok(conclude(count, "puzzle", stop, context))
}
