//! `unica serve` as a command. What the server answers and refuses is tested in `crates/web`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use super::*;

/// A server on loopback, which is ended when this is dropped.
pub struct Server(Child, String);

impl Server {
    pub fn start() -> Server {
        let child = command(&["serve", "--port", "0", "--quiet"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut server = Server(child, String::new());
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut server.1).unwrap();
        server
    }

    /// Gives the body of the answer to a request such as `GET /`.
    pub fn ask(&self, request: &str, body: &str) -> String {
        let mut stream =
            TcpStream::connect(self.1.trim().trim_start_matches("http://").trim_end_matches('/')).unwrap();
        write!(
            stream,
            "{request} HTTP/1.0\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer.split_once("\r\n\r\n").unwrap().1.to_owned()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn it_listens_on_loopback_and_prints_where() {
    let server = Server::start();
    assert!(server.1.starts_with("http://127.0.0.1:"), "{}", server.1);
    assert!(server.ask("GET /kino", "").contains("<h2>Kino"));
}

#[test]
fn a_taken_port_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    unica(&["serve", "--port", &port]).assert_fails(2, &format!("port {port} is taken"));
}
