//! Research beyond single puzzles: experiments, hunts, censuses and designs.

#![deny(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

mod census;
mod design;
pub mod experiment;
mod hunt;
mod merge;

use unica_jobs::command::Command;

/// The commands, in the order of the help.
pub static COMMANDS: &[Command] = &[
    census::command::COMMAND,
    design::command::COMMAND,
    experiment::command::COMMAND,
    experiment::REDRAW,
    hunt::COMMAND,
    merge::COMMAND,
];
