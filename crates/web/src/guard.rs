//! Keeps other sites out. Any page that the user has open can send requests to loopback: it then has
//! a foreign `Origin` or, if it has pointed its own name at this machine, a foreign `Host`.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::error::HttpError;

/// The page may load and run only what this server gives it, and no other page may frame it.
const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) struct Hosts {
    pub bound: IpAddr,
    pub names: Vec<String>,
}

impl Hosts {
    /// The port is not compared, since a tunnel may change it.
    fn include(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else {
            return false;
        };
        let name = authority.host();
        let is_own = |ip: IpAddr| ip.is_loopback() || ip == self.bound || self.bound.is_unspecified();
        name.trim_matches(['[', ']']).parse().is_ok_and(is_own)
            || self
                .names
                .iter()
                .map(String::as_str)
                .chain(["localhost"])
                .any(|own| own.eq_ignore_ascii_case(name))
    }

    fn admit(&self, headers: &HeaderMap) -> Result<(), HttpError> {
        let refuse = |cause: String| Err(HttpError::new(StatusCode::FORBIDDEN, cause));
        let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
        let host = headers.get(header::HOST).map(text).unwrap_or_default();
        if !self.include(&host) {
            return refuse(format!(
                "the host {host:?} is not this server's; if it is a name of this machine, give it with --allow-host"
            ));
        }
        let is_own = |origin: &str| {
            let rest = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            rest.is_some_and(|rest| rest.eq_ignore_ascii_case(&host))
        };
        match headers.get_all(header::ORIGIN).iter().map(text).find(|origin| !is_own(origin)) {
            Some(origin) => refuse(format!("the origin {origin:?} is not this server's own page")),
            None => Ok(()),
        }
    }
}

pub(super) async fn check(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match hosts.admit(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    fn included(bound: &str, hosts: &[&str]) -> Vec<bool> {
        let own = Hosts { bound: bound.parse().unwrap(), names: vec!["lab.test".to_owned()] };
        hosts.iter().map(|host| own.include(host)).collect()
    }

    #[test]
    fn only_loopback_and_the_names_given_are_own() {
        let own = ["localhost", "LOCALHOST:80", "127.0.0.1:8181", "[::1]:8181", "lab.test:1"];
        assert_eq!(included("127.0.0.1", &own), [true; 5]);
        let foreign =
            ["", "localhost.other.test", "127.0.0.1.other.test", "a@localhost", "192.0.2.1", "0.0.0.0"];
        assert_eq!(included("127.0.0.1", &foreign), [false; 6]);
    }

    #[test]
    fn a_wider_address_admits_addresses_and_still_no_names() {
        let hosts = ["192.0.2.1:8181", "192.0.2.2", "other.test"];
        assert_eq!(included("192.0.2.1", &hosts), [true, false, false]);
        assert_eq!(included("0.0.0.0", &hosts), [true, true, false]);
    }
}
