//! Solutions that are found as they are asked for.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;
use unica_jobs::count::Solver;
use unica_jobs::options::{OneEngine, Options};
use unica_model::puzzle::Stop;

use crate::errors::raised;
use crate::jobs::Given;
use crate::puzzles::Puzzles;
use crate::work::{Work, wait};

const FOUND_AHEAD: usize = 256;

#[pyclass(frozen)]
pub struct Solutions {
    found: Mutex<Receiver<Result<String, Stop>>>,
    work: Work,
}

#[pymethods]
impl Solutions {
    /// Starts on the solutions of the first puzzle.
    #[new]
    fn new(puzzles: &Puzzles, options: Given, work: Work) -> PyResult<Solutions> {
        let (puzzle, settings) = (puzzles.first()?, options.checked(&OneEngine::declarations())?);
        let solver = settings.read().and_then(|options| Solver::of(&options)).map_err(raised)?;
        let solver = solver.with_budget(work.limits.budget.clone());
        let (sender, receiver) = mpsc::sync_channel(FOUND_AHEAD);
        std::thread::Builder::new().spawn(move || {
            let count =
                solver.enumerate(&puzzle, |solution| match sender.send(Ok(puzzle.shape().line(solution))) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                });
            count.stopped.map(|stop| sender.send(Err(stop)))
        })?;
        Ok(Solutions { found: receiver.into(), work })
    }

    fn __iter__(own: PyRef<Self>) -> PyRef<Self> {
        own
    }

    /// A list that is cut short must not look complete, so that raises.
    fn __next__(&self, py: Python) -> PyResult<Option<String>> {
        wait(py, &self.found)?.transpose().map_err(|stop| match stop {
            Stop::TimedOut => PyTimeoutError::new_err(format!("the engine {stop}")),
            _ => PyRuntimeError::new_err(format!("the engine {stop}")),
        })
    }
}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.work.cancel();
    }
}
