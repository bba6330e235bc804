//! Runs the work of a request on a thread of its own, within limits on size, time and number.
//!
//! When the browser hangs up, its handler is dropped, and with it the [`Cancel`] that stops the work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use unica_model::puzzle::Budget;
use unica_model::words::{counted, duration, grouped};

use super::error::HttpError;

/// A request waits this long for a place, since the one that it replaces may still be stopping.
const PATIENCE: Duration = Duration::from_secs(1);
/// After its time, work has this long to stop and hand in what it has.
const GRACE: Duration = Duration::from_secs(5);

/// Jobs of one kind. Those of other lanes cannot crowd them out.
#[derive(Clone)]
pub(super) struct Lane {
    /// What one of its jobs is called.
    noun: &'static str,
    width: usize,
    places: Arc<Semaphore>,
    time: Duration,
    bytes: usize,
}

/// A request that has its place and its body.
pub(super) struct Admitted {
    place: OwnedSemaphorePermit,
    body: Vec<u8>,
    time: Duration,
}

struct Cancel(Arc<AtomicBool>);

impl Drop for Cancel {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Lane {
    pub fn new(noun: &'static str, width: usize, time: Duration, bytes: usize) -> Lane {
        Lane { noun, width, places: Semaphore::new(width).into(), time, bytes }
    }

    /// The place comes first, so that the lane's width also bounds the bodies in memory.
    pub async fn admit(&self, body: Body) -> Result<Admitted, HttpError> {
        if body.size_hint().lower() > self.bytes as u64 {
            return Err(self.too_large());
        }
        let Ok(Ok(place)) = timeout(PATIENCE, self.places.clone().acquire_owned()).await else {
            let running = counted(self.width as u64, self.noun);
            let cause = format!("the server is busy with {running} already; try again in a moment");
            return Err(HttpError::new(StatusCode::TOO_MANY_REQUESTS, cause));
        };
        let too_slow = |_| HttpError::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive");
        let body = timeout(self.time, self.receive(body)).await.map_err(too_slow)??;
        Ok(Admitted { place, body, time: self.time })
    }

    async fn receive(&self, body: Body) -> Result<Vec<u8>, HttpError> {
        let (mut parts, mut bytes) = (body.into_data_stream(), Vec::new());
        while let Some(part) = parts.next().await {
            let part = part.map_err(HttpError::bad)?;
            if bytes.len() + part.len() > self.bytes {
                return Err(self.too_large());
            }
            bytes.extend_from_slice(&part);
        }
        Ok(bytes)
    }

    fn too_large(&self) -> HttpError {
        let cause =
            format!("that is over {} bytes; the command line has no limit", grouped(self.bytes as u64));
        HttpError::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
    }
}

impl Admitted {
    /// The work starts at once, and is cancelled if the future is dropped. It keeps its place until its
    /// thread is really done.
    pub fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(Vec<u8>, Budget) -> Result<T, HttpError> + Send + 'static,
    ) -> impl Future<Output = Result<T, HttpError>> {
        let (Admitted { place, body, time }, cancel) = (self, Cancel(Arc::default()));
        // One deadline for all the parts of the work together.
        let budget =
            Budget::default().with_timeout(time).with_cancellation(cancel.0.clone()).start().remainder();
        let thread = tokio::task::spawn_blocking(move || {
            let _place = place;
            work(body, budget)
        });
        async move {
            let _cancel = cancel;
            match timeout(time.saturating_add(GRACE), thread).await {
                Ok(Ok(outcome)) => outcome,
                Ok(Err(_)) => {
                    Err(HttpError::new(StatusCode::INTERNAL_SERVER_ERROR, "the work failed, which is a bug"))
                }
                Err(_) => Err(HttpError::failed(format!(
                    "that takes over {}; the command line has no limit",
                    duration(time.as_secs_f64())
                ))),
            }
        }
    }
}
