//! The solvers that are not a part of unica.

use crate::program::Program;

#[derive(Clone, Copy, Debug)]
pub enum Origin {
    /// A crate, with the version to which `Cargo.toml` pins it.
    Crate(&'static str, &'static str),
    Installed(Installed),
}

/// A SAT solver on the `PATH`.
#[derive(Clone, Copy, Debug)]
pub struct Installed {
    /// The command that solves a formula and prints its statistics.
    command: &'static str,
    /// The command that prints the version, if there is one.
    pub version: Option<&'static str>,
}

/// Without `-v`, CaDiCaL leaves out the counters that are 0.
pub(super) const CADICAL: Installed =
    Installed { command: "cadical -v --report=false --profile=0", version: Some("cadical --version") };
pub(super) const MINISAT: Installed =
    Installed { command: "minisat -verb=1 {input} {output}", version: None };
pub(super) const CRYPTOMINISAT: Installed =
    Installed { command: "cryptominisat5 --verb 1", version: Some("cryptominisat5 --version") };

impl Installed {
    pub fn program(self) -> Result<Program, String> {
        Program::from_line(self.command)
    }
}
