//! Work that goes on without the interpreter lock, and stops on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use unica_jobs::job::Limits;
use unica_jobs::options::parse;
use unica_jobs::run::thread_count;
use unica_model::puzzle::Budget;

use crate::errors::raised;

const BETWEEN_LOOKS_FOR_SIGNALS: Duration = Duration::from_millis(50);

/// The arguments `timeout` and `threads`, and the flag that cancels the work.
pub struct Work {
    pub limits: Limits,
    cancelled: Arc<AtomicBool>,
}

impl<'py> FromPyObject<'_, 'py> for Work {
    type Error = PyErr;

    fn extract(pair: Borrowed<'_, 'py, PyAny>) -> PyResult<Work> {
        let (timeout, threads) = pair.extract()?;
        Work::new(timeout, threads)
    }
}

impl Work {
    pub fn new(timeout: Option<f64>, threads: Option<usize>) -> PyResult<Work> {
        let cancelled = Arc::new(AtomicBool::new(false));
        let mut budget = Budget::default().with_cancellation(cancelled.clone());
        if let Some(seconds) = timeout {
            budget = budget.with_timeout(parse("timeout", &seconds.to_string()).map_err(raised)?);
        }
        Ok(Work { limits: Limits { budget, threads: thread_count(threads).map_err(raised)? }, cancelled })
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Runs `work` on another thread, since only this one can be told of a signal.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            let worker =
                std::thread::Builder::new().spawn_scoped(scope, move || drop(sender.send(work())))?;
            let result = wait(py, &Mutex::new(receiver)).inspect_err(|_| self.cancel());
            py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            result?.ok_or_else(|| PyRuntimeError::new_err("the work ended without a result"))
        })
    }
}

/// Waits for the next item, or `None` if no more will come.
pub fn wait<T: Send>(py: Python, receiver: &Mutex<Receiver<T>>) -> PyResult<Option<T>> {
    let receive =
        || receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(BETWEEN_LOOKS_FOR_SIGNALS);
    loop {
        match py.detach(receive) {
            Ok(item) => return Ok(Some(item)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
        }
    }
}
