//! `unica decode`

use std::io::Read;
use std::path::PathBuf;

use super::options::Common;
use super::output::{self, Destination};
use super::source::{Source, unreadable};
use super::{Exit, Failure, console};
use crate::analysis::exchange::Legend;
use crate::charset::read_text;
use crate::render::Picture;
use crate::render::terminal::draw;
use crate::sat::dimacs::{SolverAnswer, read_answer};

/// Room for the log of a talkative solver.
const LONGEST_ANSWER: u64 = 256 << 20;

/// Turn a SAT solver's answer about an encoded puzzle back into a grid, and check it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cadical puzzle.cnf | unica decode puzzle.cnf")]
pub(super) struct Args {
    /// The file that `unica encode` wrote, or any formula with the variables 111 to 999
    formula: PathBuf,
    /// The solver's output; `-` reads standard input
    #[arg(default_value = "-")]
    answer: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let sources = [&args.formula, &args.answer].map(|path| Source::from_path(path));
    let [formula_name, answer_name] = sources.each_ref().map(Source::name);
    let formula = sources[0].open().map_err(|error| unreadable(&formula_name, &error))?;
    let legend = Legend::read(formula, common.boxes, &common.variants)
        .map_err(|error| format!("{formula_name}: {error}"))?;
    let answer = sources[1].open().and_then(|bytes| read_text(bytes.take(LONGEST_ANSWER)));
    let answer = answer.map_err(|error| unreadable(&answer_name, &error))?;
    let answer = read_answer(&answer).map_err(|error| format!("{answer_name}: {error}"))?;
    let solution = match answer {
        SolverAnswer::Satisfiable(model) => Ok(legend
            .decode(&model)
            .map_err(|fault| format!("{answer_name} does not answer {formula_name}: {fault}"))?),
        SolverAnswer::Unsatisfiable => Err(legend.meaning_of_no_model()),
        SolverAnswer::Unknown => Err("the solver gave up"),
    };
    match &solution {
        Ok(grid) if args.destination.is_terminal() => {
            output::show(&draw(&Picture::of(&legend.puzzle).showing(grid)))?
        }
        Ok(grid) => args
            .destination
            .open(&sources)?
            .complete(format!("{}\n", legend.puzzle.shape().line(grid)).as_bytes())?,
        Err(_) => args.destination.open(&sources)?.complete(b"\n")?,
    }
    if let (Err(reason), false) = (solution, common.quiet) {
        console::remark(reason);
    }
    Ok(Exit::Done)
}
