//! Races unica against other solvers on a folder of corpora, and prints the ratios as Markdown.
//!
//! The contestants take turns within each round, each keeps its best round, and all their answers
//! must be equal.

mod files;
mod hunts;
mod library;
mod making;
mod race;
mod tdoku;
mod variants;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::race::Corpus;

/// With this variable set, the benchmark is the `unica` command, built from the same source.
const AS_UNICA: &str = "UNICA_BENCH_AS_UNICA";
/// With this as its first argument, it is the `sudoku` crate behind a peer's command line.
const AS_CRATE: &str = "--as-sudoku-crate";
/// With this, it is tdoku.
const AS_TDOKU: &str = "--as-tdoku";

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Args {
    /// Holds NAME.txt files with one 9x9 grid a line. Those called count_* have all solutions counted.
    /// With --iss it is a file of puzzles in any format
    folder: PathBuf,
    /// A checkout of the Interactive Sudoku Solver, to race on variant puzzles. It needs Node
    #[arg(long, value_name = "PATH")]
    iss: Option<PathBuf>,
    /// tdoku's shared library, libtdoku_shared.so, as its own build makes it
    #[arg(long, value_name = "PATH")]
    tdoku: Option<PathBuf>,
    /// Another solver: `PATH check FILE` or `PATH count FILE` prints what unica's columns `status` and
    /// `solutions` hold, with `inconsistent` for `contradictory`
    #[arg(long, value_name = "NAME=PATH")]
    peer: Vec<String>,
    /// The same, raced against the SAT engine
    #[arg(long, value_name = "NAME=PATH")]
    sat_peer: Vec<String>,
    /// Only these corpora
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Race the generators and the canonical form, and not the solvers
    #[arg(long)]
    generators: bool,
    /// A controlled-bias generator to race: `PATH SEED COUNT` prints so many puzzles, one a line
    #[arg(long, value_name = "NAME=PATH", requires = "generators")]
    controlled_peer: Vec<String>,
    /// Time the hunts against their targets, and not the solvers. The folder must hold 17clue.txt
    #[arg(long)]
    hunts: bool,
    #[arg(long, default_value = "5")]
    rounds: std::num::NonZeroUsize,
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().collect();
    let outcome = match &words[..] {
        _ if std::env::var_os(AS_UNICA).is_some() => {
            return unica::cli::main(std::env::args_os().collect()).into();
        }
        [_, role, task, count] if role == AS_CRATE && task == "generate" => making::generate_by_crate(count),
        [_, role, task, file] if role == AS_CRATE && task == "canon" => making::canon_by_crate(file),
        [_, role, task, file] if role == AS_CRATE => library::as_peer(task == "count", file),
        [_, role, library, task, file] if role == AS_TDOKU => tdoku::as_peer(library, task == "count", file),
        _ => run(&Args::parse()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(args: &Args) -> Outcome<()> {
    if let Some(checkout) = &args.iss {
        return variants::race(&args.folder, checkout, args.rounds.get());
    } else if args.hunts {
        return hunts::measure(&args.folder, args.rounds.get());
    }
    let mut corpora = Corpus::all(&args.folder)?;
    corpora.retain(|corpus| args.only.is_empty() || args.only.contains(&corpus.name));
    if args.generators {
        return making::race(&corpora, &args.controlled_peer, args.rounds.get());
    }
    files::native(&corpora, args.tdoku.as_deref(), &args.peer, args.rounds.get())?;
    library::race(&corpora, args.rounds.get())?;
    files::sat(&corpora, &args.sat_peer, args.rounds.get())
}
