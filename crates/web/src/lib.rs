//! The local page and its server.
//!
//! ```text
//!   request -> guard -+- assets   the page, built into the binary
//!                     +- api      a job on a thread of its lane, which calls the job layer
//! ```
//!
//! The server's own thread never computes, so it answers whatever the jobs are doing.

mod api;
mod assets;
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
    /// The time for a question about one grid. Its body has as long again to arrive.
    pub time: Duration,
    pub bytes: usize,
    /// The questions of one lane that are worked on at once.
    pub jobs: usize,
    pub audit_time: Duration,
    pub audit_bytes: usize,
    /// The threads of an audit. There is only one audit at a time.
    pub threads: NonZeroUsize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: Duration::from_secs(30),
            bytes: 2_000_000,
            jobs: 6,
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
        Ok(Server { address: listener.local_addr()?, listener, router })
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
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, self.router).await
        })
    }
}

#[cfg(test)]
mod tests;
