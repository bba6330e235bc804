//! Ordered parallel streaming in bounded memory.
//!
//! Each worker takes a batch from the source, works on it, and hands it in. Whoever hands in the
//! batch that is due writes it, and any that were waiting for it. There is no reader or writer
//! thread, so one worker runs at the speed of a plain loop.

mod pace;
mod shard;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex};
use std::time::Instant;

use unica_model::sync::lock;

use self::pace::Pace;
pub(crate) use self::pace::{LARGEST, LARGEST_PLAIN};
pub use self::shard::Shard;

/// How many finished batches may wait behind a slow one.
const BACKLOG: u64 = 32;

/// Passes the batches from `source` through `work` on `threads` threads, and gives the results to
/// `sink` in their order. `source` is told the most items that it should put in a batch.
///
/// The first error from `sink` ends the stream.
pub fn stream<B, R: Send, E: Send>(
    threads: NonZeroUsize,
    source: impl FnMut(usize) -> Option<B> + Send,
    work: impl Fn(B) -> R + Sync,
    sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    stream_up_to(LARGEST, threads, source, work, sink)
}

/// Works like [`stream`], with another bound on the size of a batch.
pub(crate) fn stream_up_to<B, R: Send, E: Send>(
    largest: usize,
    threads: NonZeroUsize,
    mut source: impl FnMut(usize) -> Option<B> + Send,
    work: impl Fn(B) -> R + Sync,
    sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (work, outlet) = (&work, &Mutex::new((sink, None)));
    run(largest, threads, &mut |size| {
        let batch = source(size)?;
        Some(Box::new(move || {
            let result = work(batch);
            Box::new(move || {
                let (sink, error) = &mut *lock(outlet);
                *error = sink(result).err();
                error.is_none()
            })
        }))
    });
    lock(outlet).1.take().map_or(Ok(()), Err)
}

/// Does the work on one batch. The types are erased so that the threads' code is compiled only once.
type Task<'a> = Box<dyn FnOnce() -> Delivery<'a> + 'a>;
/// Gives one result to the sink, and says whether to go on.
type Delivery<'a> = Box<dyn FnOnce() -> bool + Send + 'a>;

fn run<'a>(
    largest: usize,
    threads: NonZeroUsize,
    source: &mut (dyn FnMut(usize) -> Option<Task<'a>> + Send),
) {
    let source = Mutex::new((0, source));
    let outlet = Outlet {
        state: Mutex::new(State { due: 0, waiting: BTreeMap::new(), is_closed: false }),
        moved: Condvar::new(),
    };
    let take = |size| {
        let (next, source) = &mut *lock(&source);
        outlet.await_room(*next, threads.get() as u64 + BACKLOG)?;
        *next += 1;
        Some((*next - 1, source(size)?))
    };
    let worker = || {
        let _guard = CloseOnPanic(&outlet);
        let mut pace = Pace::up_to(largest);
        while let Some((place, task)) = take(pace.size()) {
            let started = Instant::now();
            let delivery = task();
            pace.adjust(started.elapsed());
            outlet.hand_in(place, delivery);
        }
    };
    pool(threads).map_or_else(worker, |pool| drop(pool.broadcast(|_| worker())));
}

/// Runs `work` where it can share its tasks among `threads` threads.
pub fn within<R: Send>(threads: NonZeroUsize, work: impl FnOnce() -> R + Send) -> R {
    match pool(threads) {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// Gives `None` for one thread, or if the system refuses more. One thread gives the same results.
fn pool(threads: NonZeroUsize) -> Option<rayon::ThreadPool> {
    (threads.get() > 1)
        .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build().ok())
        .flatten()
}

struct Outlet<'a> {
    state: Mutex<State<'a>>,
    moved: Condvar,
}

struct State<'a> {
    /// The place of the next batch to be written.
    due: u64,
    waiting: BTreeMap<u64, Delivery<'a>>,
    is_closed: bool,
}

impl<'a> Outlet<'a> {
    /// Waits until the batch at `place` is within `window` of being due. Returns `None` once the outlet is closed.
    fn await_room(&self, place: u64, window: u64) -> Option<()> {
        let state =
            self.moved.wait_while(lock(&self.state), |state| !state.is_closed && place >= state.due + window);
        state.is_ok_and(|state| !state.is_closed).then_some(())
    }

    fn hand_in(&self, place: u64, delivery: Delivery<'a>) {
        let state = &mut *lock(&self.state);
        state.waiting.insert(place, delivery);
        while !state.is_closed
            && let Some(deliver) = state.waiting.remove(&state.due)
        {
            state.due += 1;
            state.is_closed = !deliver();
        }
        self.moved.notify_all();
    }
}

/// Closes the outlet when a worker panics, or else the others would wait for ever for its batch.
struct CloseOnPanic<'a, 'b>(&'a Outlet<'b>);

impl Drop for CloseOnPanic<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.state).is_closed = true;
            self.0.moved.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};
    use std::time::Duration;

    use super::*;

    const FOUR: NonZeroUsize = NonZeroUsize::new(4).unwrap();

    #[test]
    fn results_keep_their_order_and_a_slow_batch_holds_back_reading() {
        let (read, mut numbers, mut written) = (AtomicU64::new(0), 0..500, Vec::new());
        let source = |_| numbers.next().inspect(|&number| read.store(number, Ordering::SeqCst));
        let work = |number| {
            std::thread::sleep(Duration::from_millis(if number % 100 == 0 { 20 } else { 0 }));
            number
        };
        let sink = |number| {
            written.push(number);
            if read.load(Ordering::SeqCst) < number + 4 + BACKLOG { Ok(()) } else { Err(number) }
        };
        assert_eq!(stream(FOUR, source, work, sink), Ok(()));
        assert_eq!(written, (0..500).collect::<Vec<_>>());
    }

    #[test]
    fn an_error_in_the_sink_ends_an_endless_source() {
        let mut numbers = 0..;
        let sink = |number| if number < 50 { Ok(()) } else { Err(number) };
        assert_eq!(stream(FOUR, |_| numbers.next(), |number: u64| number, sink), Err(50));
    }

    #[test]
    #[should_panic(expected = "third")]
    fn a_panic_in_one_worker_is_passed_on_and_hangs_none() {
        let mut numbers = 0..;
        let _ = stream(FOUR, |_| numbers.next(), |number: u64| assert_ne!(number, 3, "third"), Ok::<(), ()>);
    }
}
