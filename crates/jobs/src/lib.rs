//! What users ask, each written once for the command line, the library, Python and the page.
//!
//! ```text
//!   check, count, rate ...     one file or folder a job; in a folder, job.rs has its options and columns
//!   command                    a job as the front ends see it
//!   job                        the trait, columns, and runs on files or in memory
//!   run                        sources, outputs, progress, resumption and shards
//!   options, batch, stats, plot, sheets, html, pdf
//! ```

#![deny(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

mod advice;
pub mod audit;
pub mod batch;
mod canon;
pub mod check;
pub mod claim;
pub mod command;
mod convert;
pub mod count;
mod decode;
pub mod describe;
pub mod diagnose;
pub mod encode;
pub mod engines;
mod enumerate;
pub mod exchange;
pub mod explain;
pub mod generate;
mod hint;
pub mod html;
pub mod job;
pub mod merge;
mod minimise;
pub mod options;
mod pdf;
pub mod plot;
pub mod prove;
pub mod rate;
pub mod reconcile;
pub mod run;
mod score;
pub mod sheets;
mod shuffle;
mod solve;
pub mod stats;
pub mod verify;

use unica_model::Refusal;
use unica_model::refusal::named;

use self::command::{Command, Tabulator};

/// The commands. As a static, it has the jobs compiled here, with this crate's optimisation.
pub static COMMANDS: &[Command] = &[
    Command::of::<check::job::Check>().with_shards(),
    Command::of::<solve::Solve>(),
    Command::of::<count::job::Counting>().with_shards(),
    enumerate::COMMAND,
    diagnose::apply::COMMAND,
    prove::command::COMMAND,
    verify::command::COMMAND,
    prove::expand::COMMAND,
    Command::of::<explain::job::Explain>().with_preface(explain::job::list_of_techniques),
    Command::of::<rate::job::Rate>().with_shards(),
    generate::command::COMMAND,
    Command::of::<minimise::Minimise>().or("minimize"),
    Command::of::<canon::Canon>(),
    Command::of::<shuffle::Shuffle>(),
    audit::command::COMMAND,
    Command::of::<convert::Convert>(),
    encode::COMMAND,
    decode::COMMAND,
    stats::command::COMMAND,
    score::command::COMMAND,
    describe::COMMAND,
    hint::COMMAND,
];

/// The jobs that can run on records in memory, each with its name.
pub fn jobs() -> impl Iterator<Item = (&'static str, Tabulator)> + Clone {
    COMMANDS.iter().filter_map(|command| Some((command.name, command.table?)))
}

pub fn job_named(name: &str) -> Result<Tabulator, Refusal> {
    Ok(named("job", name, jobs(), |job| job.0)?.1)
}
