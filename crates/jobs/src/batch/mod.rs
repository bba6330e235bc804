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
    let source = Mutex::new((0, source));
    let outlet = Outlet {
        state: Mutex::new(State { sink, due: 0, waiting: BTreeMap::new(), is_closed: false, error: None }),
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
        let mut pace = Pace::default();
        while let Some((place, batch)) = take(pace.size()) {
            let started = Instant::now();
            let result = work(batch);
            pace.adjust(started.elapsed());
            outlet.hand_in(place, result);
        }
    };
    pool(threads).map_or_else(worker, |pool| drop(pool.broadcast(|_| worker())));
    lock(&outlet.state).error.take().map_or(Ok(()), Err)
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

struct Outlet<S, R, E> {
    state: Mutex<State<S, R, E>>,
    moved: Condvar,
}

struct State<S, R, E> {
    sink: S,
    /// The place of the next batch to be written.
    due: u64,
    waiting: BTreeMap<u64, R>,
    is_closed: bool,
    error: Option<E>,
}

impl<S: FnMut(R) -> Result<(), E>, R, E> Outlet<S, R, E> {
    /// Waits until the batch at `place` is within `window` of being due. Returns `None` once the outlet is closed.
    fn await_room(&self, place: u64, window: u64) -> Option<()> {
        let state =
            self.moved.wait_while(lock(&self.state), |state| !state.is_closed && place >= state.due + window);
        state.is_ok_and(|state| !state.is_closed).then_some(())
    }

    fn hand_in(&self, place: u64, result: R) {
        let state = &mut *lock(&self.state);
        state.waiting.insert(place, result);
        while !state.is_closed
            && let Some(result) = state.waiting.remove(&state.due)
        {
            state.due += 1;
            state.error = (state.sink)(result).err();
            state.is_closed = state.error.is_some();
        }
        self.moved.notify_all();
    }
}

/// Closes the outlet when a worker panics, or else the others would wait for ever for its batch.
struct CloseOnPanic<'a, S, R, E>(&'a Outlet<S, R, E>);

impl<S, R, E> Drop for CloseOnPanic<'_, S, R, E> {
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
