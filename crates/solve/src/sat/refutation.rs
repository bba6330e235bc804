//! Solving a whole formula while writing a DRAT proof.
//!
//! varisat panics if DRAT meets assumptions or later clauses, so this takes a solver of its own.

use std::io::{self, Write};
use std::rc::Rc;

use unica_model::puzzle::Clock;
use varisat::solver::SolverError;
use varisat::{CnfFormula, ExtendFormula, Lit, ProofFormat, Solver};

use super::backend::Alarm;

const CLAUSES_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 1 << 12;

/// Returns a model of `formula`, or else returns `None` and writes to `proof` a refutation that ends with the
/// empty clause. It fails if writing fails or `clock` runs out.
pub fn model_or_proof(
    formula: &CnfFormula,
    clock: &Clock,
    proof: impl Write,
) -> io::Result<Option<Vec<Lit>>> {
    let mut proof = Tail { proof, last: *b"\n\n\n" };
    let model = {
        let mut solver = Solver::new();
        solver.write_proof(
            Alarm { clock: Rc::new(clock.clone().into()), proof: &mut proof },
            ProofFormat::Drat,
        );
        for (count, clause) in formula.iter().enumerate() {
            if count % CLAUSES_BETWEEN_LOOKS_AT_THE_CLOCK == 0 {
                clock.check().map_err(io::Error::other)?;
            }
            solver.add_clause(clause);
        }
        solver.solve().and_then(|_| solver.close_proof()).map_err(|error| match error {
            SolverError::ProofIoError { cause } => cause,
            other => io::Error::other(other),
        })?;
        solver.model()
    };
    // varisat leaves out the empty clause when loading the formula refutes it.
    if proof.last != *b"\n0\n" {
        proof.write_all(b"0\n")?;
    }
    proof.flush()?;
    Ok(model)
}

/// Remembers the last bytes written.
struct Tail<W> {
    proof: W,
    last: [u8; 3],
}

impl<W: Write> Write for Tail<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.proof.write(bytes)?;
        for &byte in &bytes[written.saturating_sub(3)..written] {
            self.last = [self.last[1], self.last[2], byte];
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.proof.flush()
    }
}
