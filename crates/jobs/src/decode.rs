//! `decode`: a SAT solver's answer as a grid.

use std::io::Read;
use std::path::PathBuf;

use unica_model::Refusal;
use unica_model::charset::read_text;
use unica_model::render::Picture;
use unica_model::render::terminal::draw;
use unica_solve::sat::dimacs::{SolverAnswer, read_answer};

use crate::command::Command;
use crate::exchange::Legend;
use crate::run::{Context, Destination, Exit, Source};

/// This limit on an answer's length leaves room for the log of a talkative solver.
const LONGEST_ANSWER: u64 = 256 << 20;

pub const COMMAND: Command = Command::new::<Options>(
    "decode",
    "Turn a SAT solver's answer about an encoded puzzle back into a grid, and check it",
    "Example:\n  cadical puzzle.cnf | unica decode puzzle.cnf",
    run,
);

crate::options! {
    struct Options {
        /// The file that `unica encode` wrote, or any formula with the variables 111 to 999
        #[option(positional)]
        formula: PathBuf,
        /// The solver's output; `-` reads standard input
        #[option(positional, default = "-")]
        answer: PathBuf,
        destination: Destination,
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let (Options { formula, answer, destination }, console) = (context.options()?, &*context.console);
    destination.require_text()?;
    let sources = [&formula, &answer].map(|path| Source::from_path(path));
    let [formula_name, answer_name] = sources.each_ref().map(Source::name);
    let formula = sources[0].open(console).map_err(|error| Refusal::unreadable(&formula_name, error))?;
    let legend = Legend::read(formula, context.common.r#box, &context.common.variant)
        .map_err(|error| Refusal::Unreadable(format!("{formula_name}: {error}")))?;
    let answer = sources[1].open(console).and_then(|bytes| read_text(bytes.take(LONGEST_ANSWER)));
    let answer = answer.map_err(|error| Refusal::unreadable(&answer_name, error))?;
    let answer =
        read_answer(&answer).map_err(|error| Refusal::Unreadable(format!("{answer_name}: {error}")))?;
    let wrong = |fault| Refusal::Rejected(format!("{answer_name} does not answer {formula_name}: {fault}"));
    let solution = match answer {
        SolverAnswer::Satisfiable(model) => Ok(legend.decode(&model).map_err(wrong)?),
        SolverAnswer::Unsatisfiable => Err(legend.meaning_of_no_model()),
        SolverAnswer::Unknown => Err("the solver gave up"),
    };
    match solution {
        Ok(grid) if destination.is_terminal(context) => {
            console.show(&draw(&Picture::of(&legend.puzzle).showing(&grid)))?
        }
        Ok(grid) => {
            let line = format!("{}\n", legend.puzzle.shape().line(&grid));
            destination.open(&sources, context)?.complete(line.as_bytes())?;
        }
        Err(reason) => {
            destination.open(&sources, context)?.complete(b"\n")?;
            console.remark(reason);
        }
    }
    Ok(Exit::Done)
}
