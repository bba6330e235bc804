//! What a connection is waiting for, and since when.
//!
//! The time starts again at each change of phase, and when a body makes progress. The bytes of a head do not
//! count, so a head that trickles in is as idle as none.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use unica_model::sync::lock;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// The server waits for the head of a request.
    Idle,
    /// The server waits for more of a body.
    Receiving,
    /// The client waits for the server.
    Working,
    /// The server waits for the client to read on.
    Sending,
}

/// The record of one connection. Each of its requests has a handle among its extensions.
#[derive(Clone)]
pub(super) struct Activity(Arc<Mutex<State>>);

struct State {
    phase: Phase,
    /// An audit writes while it works, so a blocked write is kept apart from the request's phase.
    is_blocked: bool,
    since: Instant,
}

impl Activity {
    pub fn new() -> Activity {
        Activity(Arc::new(Mutex::new(State { phase: Phase::Idle, is_blocked: false, since: Instant::now() })))
    }

    /// Gives the phase, and the time that it has gone without progress.
    pub fn now(&self) -> (Phase, Duration) {
        let state = lock(&self.0);
        (if state.is_blocked { Phase::Sending } else { state.phase }, state.since.elapsed())
    }

    /// Starts the time again, even if the phase is the same.
    pub fn enter(&self, phase: Phase) {
        let mut state = lock(&self.0);
        (state.phase, state.since) = (phase, Instant::now());
    }

    fn note_write<T>(&self, outcome: Poll<T>) -> Poll<T> {
        let mut state = lock(&self.0);
        if state.is_blocked != outcome.is_pending() {
            (state.is_blocked, state.since) = (outcome.is_pending(), Instant::now());
        }
        outcome
    }
}

/// A request in progress. Its connection is idle again when this is dropped.
pub(super) struct Exchange(pub Activity);

impl Drop for Exchange {
    fn drop(&mut self) {
        self.0.enter(Phase::Idle);
    }
}

/// A stream that records when its writes are blocked.
pub(super) struct Watched {
    pub stream: TcpStream,
    pub activity: Activity,
}

impl AsyncRead for Watched {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Watched {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        parts: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let outcome = Pin::new(&mut self.stream).poll_write_vectored(context, parts);
        self.activity.note_write(outcome)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
