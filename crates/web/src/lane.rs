//! Runs the work of a request on a thread of its own, within limits on size, time and number.
//!
//! A body arrives before its request takes a place, so a stalled one holds up nobody; the number of connections
//! bounds the memory of such bodies. Only an upload that outgrows a question needs its place to go on, and it
//! gives the place up if it stalls while another request waits.
//!
//! When the browser hangs up, its handler is dropped, and with it the [`Cancel`] that stops the work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::StatusCode;
use futures_util::StreamExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use unica_model::puzzle::Budget;
use unica_model::words::{counted, duration, grouped};

use super::Limits;
use super::activity::{Activity, Exchange, Phase};
use super::error::HttpError;

/// A body makes progress with each this many bytes, so that a trickle counts as a stall.
const PROGRESS: usize = 1000;
/// A body that is silent is looked at this often.
const TICK: Duration = Duration::from_millis(100);
/// After its time, work has this long to stop and hand in what it has.
const GRACE: Duration = Duration::from_secs(5);

/// Jobs of one kind. Those of other lanes cannot crowd them out.
#[derive(Clone)]
pub(super) struct Lane {
    /// What one of its jobs is called.
    noun: &'static str,
    width: usize,
    places: Arc<Semaphore>,
    /// The number of requests that may wait for a place. Each holds one of its browser's connections meanwhile.
    queue_length: usize,
    queue: Arc<Semaphore>,
    time: Duration,
    bytes: usize,
    limits: Limits,
}

/// A request that has its place and its body.
pub(super) struct Admitted {
    place: OwnedSemaphorePermit,
    exchange: Exchange,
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
    /// Checks may wait for a place, since the one that a check replaces may still be stopping.
    pub fn of_checks(limits: &Limits) -> Lane {
        Lane::new("check", limits.checks, limits.connections.get(), limits)
    }

    /// Long jobs never wait here. The page asks again, and holds no connection in between.
    pub fn of_long_jobs(limits: &Limits) -> Lane {
        Lane::new("long job", limits.long_jobs, 0, limits)
    }

    /// One audit may wait, for the one that it replaces to stop or for a stalled upload to give way.
    pub fn of_audits(limits: &Limits) -> Lane {
        Lane { time: limits.audit_time, bytes: limits.audit_bytes, ..Lane::new("audit", 1, 1, limits) }
    }

    fn new(noun: &'static str, width: usize, queue_length: usize, limits: &Limits) -> Lane {
        let (places, queue) = (Semaphore::new(width).into(), Semaphore::new(queue_length).into());
        let (time, bytes, limits) = (limits.time, limits.bytes, limits.clone());
        Lane { noun, width, places, queue_length, queue, time, bytes, limits }
    }

    pub async fn admit(&self, request: Request) -> Result<Admitted, HttpError> {
        if request.body().size_hint().lower() > self.bytes as u64 {
            return Err(self.too_large());
        }
        let exchange = Exchange(request.extensions().get().cloned().unwrap_or_else(Activity::new));
        let Exchange(activity) = &exchange;
        let (mut parts, mut body, mut place) = (request.into_body().into_data_stream(), Vec::new(), None);
        activity.enter(Phase::Receiving);
        loop {
            match timeout(TICK, parts.next()).await {
                Ok(None) => break,
                Ok(Some(part)) => {
                    let part = part.map_err(HttpError::bad)?;
                    let length = body.len() + part.len();
                    if length > self.bytes {
                        return Err(self.too_large());
                    }
                    if length > self.limits.bytes && place.is_none() {
                        place = Some(self.take_place(activity).await?);
                        activity.enter(Phase::Receiving);
                    } else if length / PROGRESS > body.len() / PROGRESS {
                        activity.enter(Phase::Receiving);
                    }
                    body.extend_from_slice(&part);
                }
                Err(_) => {}
            }
            self.check_progress(activity, place.is_some())?;
        }
        let place = match place {
            Some(place) => place,
            None => self.take_place(activity).await?,
        };
        activity.enter(Phase::Working);
        Ok(Admitted { place, exchange, body, time: self.time })
    }

    async fn take_place(&self, activity: &Activity) -> Result<OwnedSemaphorePermit, HttpError> {
        if let Ok(place) = self.places.clone().try_acquire_owned() {
            return Ok(place);
        }
        activity.enter(Phase::Working);
        // The wait is long enough for an upload that has only just stalled to give way.
        let patience = self.limits.stall.saturating_add(TICK).saturating_mul(2);
        if let Ok(_waiting) = self.queue.try_acquire()
            && let Ok(Ok(place)) = timeout(patience, self.places.clone().acquire_owned()).await
        {
            return Ok(place);
        }
        let running = counted(self.width as u64, self.noun);
        let cause = format!("the server is busy with {running} already; try again in a moment");
        Err(HttpError::new(StatusCode::TOO_MANY_REQUESTS, cause))
    }

    /// Refuses a body that has fallen silent, or that has stalled in a place that another request waits for.
    fn check_progress(&self, activity: &Activity, has_place: bool) -> Result<(), HttpError> {
        let (_, quiet) = activity.now();
        let is_in_the_way = has_place && self.queue.available_permits() < self.queue_length;
        let cause = if quiet >= self.limits.silence {
            "the request took too long to arrive"
        } else if quiet >= self.limits.stall && is_in_the_way {
            "the upload stalled while another was waiting; send it again"
        } else {
            return Ok(());
        };
        Err(HttpError::new(StatusCode::REQUEST_TIMEOUT, cause))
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
        let (Admitted { place, exchange, body, time }, cancel) = (self, Cancel(Arc::default()));
        // One deadline for all the parts of the work together.
        let budget =
            Budget::default().with_timeout(time).with_cancellation(cancel.0.clone()).start().remainder();
        let thread = tokio::task::spawn_blocking(move || {
            let _place = place;
            work(body, budget)
        });
        async move {
            let _held = (cancel, exchange);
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
