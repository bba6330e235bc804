//! Accepts connections and bounds their number, so that silent clients cannot use up the process's files.
//!
//! A new connection takes the place of one that keeps the server waiting. One that waits for the server is
//! never closed.

use std::io::{self, ErrorKind};
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::task::JoinHandle;
use tokio::time::sleep;

use super::Limits;
use super::activity::{Activity, Phase, Watched};

/// A connection has this long to send its request before another may take its place.
const HEAD_START: Duration = Duration::from_millis(100);
/// When no connection can be closed, the server looks again after this time.
const RETRY: Duration = Duration::from_millis(20);

struct Connection {
    activity: Activity,
    task: JoinHandle<()>,
}

/// Serves the connections that `accept` gives, whatever errors come between them.
pub(super) async fn serve(
    mut accept: impl AsyncFnMut() -> io::Result<TcpStream>,
    router: Router,
    limits: &Limits,
) -> ! {
    let mut open = Vec::new();
    loop {
        match accept().await {
            Ok(stream) => {
                while count(&mut open) >= limits.connections.get() {
                    make_room(&mut open, limits.stall).await;
                }
                let activity = Activity::new();
                let watched = Watched { stream, activity: activity.clone() };
                let task = tokio::spawn(converse(watched, router.clone(), limits.silence));
                open.push(Connection { activity, task });
            }
            Err(error)
                if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
            // The system is out of files or buffers, which closing a connection gives back.
            Err(_) => make_room(&mut open, limits.stall).await,
        }
    }
}

/// Forgets the connections that have ended, and counts the rest.
fn count(open: &mut Vec<Connection>) -> usize {
    open.retain(|connection| !connection.task.is_finished());
    open.len()
}

/// Closes one connection, or else waits a moment.
async fn make_room(open: &mut Vec<Connection>, stall: Duration) {
    let Some(place) = most_dispensable(open, stall) else {
        return sleep(RETRY).await;
    };
    let Connection { task, .. } = open.swap_remove(place);
    task.abort();
    // The socket is closed only when its task has ended.
    _ = task.await;
}

/// Picks the quietest of the idle connections, or of those in mid-transfer if they are more. So a crowd of idle
/// ones cannot end an upload, and a crowd of stalled uploads cannot shut out a request that has yet to come.
fn most_dispensable(open: &[Connection], stall: Duration) -> Option<usize> {
    let (mut idle, mut transfers) = (Vec::new(), Vec::new());
    for (place, connection) in open.iter().enumerate() {
        match connection.activity.now() {
            _ if connection.task.is_finished() => return Some(place),
            (Phase::Idle, quiet) => idle.push((quiet, place)),
            (Phase::Receiving | Phase::Sending, quiet) => transfers.push((quiet, place)),
            (Phase::Working, _) => {}
        }
    }
    let quietest = |group: &[(Duration, usize)], least| {
        group.iter().max().filter(|&&(quiet, _)| quiet >= least).map(|&(_, place)| place)
    };
    if idle.len() >= transfers.len() {
        quietest(&idle, HEAD_START)
    } else {
        quietest(&transfers, stall).or_else(|| quietest(&idle, stall))
    }
}

async fn converse(stream: Watched, router: Router, silence: Duration) {
    let (activity, router) = (stream.activity.clone(), TowerToHyperService::new(router));
    let service = service_fn(|mut request: Request<_>| {
        activity.enter(Phase::Idle);
        request.extensions_mut().insert(activity.clone());
        router.call(request)
    });
    tokio::select! {
        biased;
        // A connection that fails has nobody left to tell.
        _ = http1::Builder::new().serve_connection(TokioIo::new(stream), service) => {}
        () = fall_silent(&activity, silence) => {}
    }
}

/// Ends when the client has kept the server waiting for `silence`.
async fn fall_silent(activity: &Activity, silence: Duration) {
    loop {
        match activity.now() {
            (Phase::Idle | Phase::Sending, quiet) if quiet >= silence => return,
            (Phase::Idle | Phase::Sending, quiet) => sleep(silence - quiet).await,
            // A lane ends a silent body itself, with an answer that says why.
            (Phase::Receiving | Phase::Working, _) => sleep(silence).await,
        }
    }
}
