//! `unica._native`: the jobs on whole collections, without the interpreter lock. The Python half turns arguments
//! into [`puzzles::Puzzles`] and settings, and a [`table::Table`] into results.

mod audit;
mod cnf;
mod errors;
mod jobs;
mod puzzles;
mod solutions;
mod table;
mod work;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| unica_cli::main(arguments))
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::audit::{audit, harmless_faults, keys};
    #[pymodule_export]
    use super::cnf::Cnf;
    #[pymodule_export]
    use super::errors::{
        BadRecord, DisputedError, ImpossibleError, OptionError, Refusal, RejectedError, StoppedError,
    };
    #[pymodule_export]
    use super::jobs::{default_ratings, draw, expand, generate, jobs, prove, run, verify};
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::puzzles::{Puzzles, Reading};
    #[pymodule_export]
    use super::solutions::Solutions;
    #[pymodule_export]
    use super::table::Table;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
