//! The local page and its server.
//!
//! ```text
//!   connections -> guard -+- assets   the page, built into the binary
//!                         +- api      a job on a thread of its lane, which calls the job layer
//! ```
//!
//! The server's own thread never computes, so it answers whatever the jobs are doing.

mod activity;
mod api;
mod assets;
mod connections;
mod error;
mod guard;
mod lane;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use axum::{Router, middleware};

use self::guard::Hosts;

/// What requests may cost.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The connections that are open at once. The default leaves half of the 256 files that macOS allows.
    pub connections: NonZeroUsize,
    /// A client that keeps the server waiting this long loses its connection.
    pub silence: Duration,
    /// A transfer that makes no progress for this long gives way to a request that needs its place.
    pub stall: Duration,
    /// The time for a question about one grid.
    pub time: Duration,
    /// The size of a question, and the most that any request may hold in memory without a place in a lane.
    pub bytes: usize,
    /// The quick questions, such as verdicts, that are worked on at once.
    pub checks: usize,
    /// The long jobs that are worked on at once. A browser has six connections to a host for all its tabs. The
    /// default, an audit and another that waits take five, which leaves one for verdicts.
    pub long_jobs: usize,
    pub audit_time: Duration,
    pub audit_bytes: usize,
    /// The threads of an audit. There is only one audit at a time.
    pub threads: NonZeroUsize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            connections: const { NonZeroUsize::new(128).unwrap() },
            silence: Duration::from_secs(30),
            stall: Duration::from_secs(2),
            time: Duration::from_secs(30),
            bytes: 2_000_000,
            checks: 6,
            long_jobs: 3,
            audit_time: Duration::from_secs(15 * 60),
            audit_bytes: 256_000_000,
            threads: NonZeroUsize::MIN,
        }
    }
}

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    router: Router,
    limits: Limits,
}

impl Server {
    /// `names` are those that requests may give as their host, besides the machine's own.
    pub fn bind(address: SocketAddr, names: Vec<String>, limits: Limits) -> io::Result<Server> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let hosts = Arc::new(Hosts { bound: address.ip(), names });
        let router = Router::new()
            .nest("/api", api::routes(&limits))
            .fallback(assets::serve)
            .layer(middleware::from_fn_with_state(hosts, guard::check));
        Ok(Server { address: listener.local_addr()?, listener, router, limits })
    }

    /// Where a browser on this machine finds the page.
    pub fn address(&self) -> SocketAddr {
        match self.address {
            SocketAddr::V4(any) if any.ip().is_unspecified() => (Ipv4Addr::LOCALHOST, any.port()).into(),
            address => address,
        }
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let accept = async || Ok(listener.accept().await?.0);
            connections::serve(accept, self.router, &self.limits).await
        })
    }
}

#[cfg(test)]
mod tests;
