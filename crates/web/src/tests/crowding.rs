//! Idle connections, stalled bodies and long jobs leave room for everyone else.

use std::sync::mpsc;

use super::*;

const NEVER: Duration = Duration::from_secs(3600);
const BROWSER_CONNECTIONS: usize = 6;

/// Limits under which no timeout comes to a test's help.
fn patient() -> Limits {
    Limits { silence: NEVER, time: NEVER, stall: Duration::from_millis(200), ..Limits::default() }
}

fn with_connections(connections: usize) -> Limits {
    Limits { connections: NonZeroUsize::new(connections).unwrap(), ..patient() }
}

/// A file of so many puzzles, at 17 bytes each.
fn file(puzzles: usize) -> Vec<u8> {
    format!("{SMALL}\n").repeat(puzzles).into()
}

/// Sends a head, and returns when the server has begun to wait for the body.
fn begin_awaited(client: &Client, path: &str, length: usize) -> TcpStream {
    let headers =
        format!("Host: localhost\r\nConnection: close\r\nExpect: 100-continue\r\nContent-Length: {length}");
    let mut stream = client.send(format!("POST /api/{path} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes());
    let mut go_on = [0; 25];
    stream.read_exact(&mut go_on).unwrap();
    assert_eq!(&go_on, b"HTTP/1.1 100 Continue\r\n\r\n");
    stream
}

#[track_caller]
fn assert_verdict_comes(client: &Client) {
    assert_eq!(client.ask("verdict", SMALL).json()["status"], "unique");
}

#[track_caller]
fn assert_audited(reply: Reply) {
    let text = String::from_utf8_lossy(&reply.body);
    assert!(reply.status == 200 && text.contains(r#"{"result":"#), "{}: {text}", reply.status);
}

#[track_caller]
fn assert_gets_closed(mut stream: TcpStream) {
    let outcome = stream.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
    assert!(matches!(outcome, Ok(_) | Err(io::ErrorKind::ConnectionReset)), "{outcome:?}");
}

#[test]
fn a_silent_connection_is_closed_before_within_and_after_a_request() {
    let client = Client::of(Limits { silence: Duration::from_millis(300), ..patient() });
    for sent in ["", "GET / HTTP/1.1\r\nHo", "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"] {
        assert_gets_closed(client.send(sent.as_bytes()));
    }
}

#[test]
fn a_trickle_counts_as_silence() {
    let client = Client::of(Limits { silence: Duration::from_millis(300), ..patient() });
    for mut stream in [client.send(b"GET / HTTP/1.1\r\nName: "), client.begin("verdict", 100_000, b"")] {
        eventually(|| stream.write_all(b"a").err());
    }
}

#[test]
fn a_client_that_reads_no_answers_is_closed() {
    let client = Client::of(Limits { silence: Duration::from_millis(300), ..patient() });
    let requests = "GET /styles/base.css HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(1000);
    let mut stream = client.send(b"");
    stream.set_write_timeout(Some(Duration::from_secs(120))).unwrap();
    let error = eventually(|| stream.write_all(requests.as_bytes()).err());
    assert!(!matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut), "{error}");
}

#[test]
fn work_may_take_longer_than_a_client_may_be_silent() {
    let client =
        Client::of(Limits { silence: Duration::from_secs(1), time: Duration::from_secs(2), ..patient() });
    Reply::read(client.begin_endless()).assert_refused(422, "ran out of time");
}

#[test]
fn the_oldest_idle_connections_give_way_and_neither_a_job_nor_an_upload_does() {
    let client = Client::of(with_connections(8));
    let (job, mut upload) = (client.begin_endless(), begin_awaited(&client, "audit", file(1).len()));
    let mut idle: Vec<_> =
        ["", "GET / HT"].repeat(10).iter().map(|sent| client.send(sent.as_bytes())).collect();
    assert_verdict_comes(&client);
    let newest = idle.split_off(15);
    idle.into_iter().for_each(assert_gets_closed);
    assert!(newest.iter().all(is_pending) && is_pending(&job));
    upload.write_all(&file(1)).unwrap();
    assert_audited(Reply::read(upload));
}

#[test]
fn stalled_bodies_give_up_their_connections() {
    let client = Client::of(with_connections(4));
    let mut stalled: Vec<_> = (0..10).map(|_| client.begin("verdict", 100, b"{")).collect();
    assert_verdict_comes(&client);
    stalled.drain(..6).for_each(assert_gets_closed);
}

#[test]
fn a_failure_to_accept_closes_an_idle_connection_and_the_server_goes_on() {
    let server = Server::bind((Ipv4Addr::LOCALHOST, 0).into(), Vec::new(), patient()).unwrap();
    let (client, (mend, mended)) = (Client(server.address()), mpsc::channel::<()>());
    std::thread::spawn(move || {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let (listener, mut is_first) =
                (tokio::net::TcpListener::from_std(server.listener).unwrap(), true);
            let accept = async || {
                if !std::mem::take(&mut is_first) && mended.try_recv() == Err(mpsc::TryRecvError::Empty) {
                    return Err(io::Error::other("too many open files"));
                }
                Ok(listener.accept().await?.0)
            };
            connections::serve(accept, server.router, &server.limits).await
        })
    });
    assert_gets_closed(client.send(b""));
    drop(mend);
    assert_verdict_comes(&client);
}

#[test]
fn stalled_bodies_hold_no_place_in_any_lane_and_may_still_arrive() {
    let client = Client::of(patient());
    let paths = ["verdict", "diagnosis", "audit"].repeat(8);
    let mut stalled: Vec<_> = paths.iter().map(|path| begin_awaited(&client, path, file(1).len())).collect();
    assert_verdict_comes(&client);
    assert_eq!(client.ask("diagnosis", SMALL).status, 200);
    assert_audited(client.post("audit", file(1)));
    let mut last = stalled.pop().unwrap();
    last.write_all(&file(1)).unwrap();
    assert_audited(Reply::read(last));
}

#[test]
fn only_one_large_upload_is_held_and_a_stalled_one_gives_way() {
    let client = Client::of(Limits { bytes: 100, ..patient() });
    let mut stalled: Vec<_> = (0..2).map(|_| client.begin("audit", 10_000, &file(10))).collect();
    Reply::read(take_answered(&mut stalled)).assert_refused(408, "stalled while another was waiting");
    assert_audited(client.post("audit", file(10)));
    Reply::read(take_answered(&mut stalled)).assert_refused(408, "stalled while another was waiting");
}

#[test]
fn a_steady_upload_may_take_longer_than_any_pause_and_keeps_its_place() {
    let (silence, stall) = (Duration::from_secs(3), Duration::from_secs(1));
    let client = Client::of(Limits { bytes: 100, silence, stall, ..patient() });
    // Comments make the file long and leave its audit short.
    let (comment, parts) = (format!("# {}\n", "-".repeat(1000)), 250);
    let mut upload = begin_awaited(&client, "audit", file(1).len() + comment.len() * parts);
    upload.write_all(&file(1)).unwrap();
    let mut rival = None;
    for sent in 0..parts {
        std::thread::sleep(Duration::from_millis(20));
        upload.write_all(comment.as_bytes()).unwrap();
        if sent == 20 {
            rival = Some(client.begin("audit", 10_000, &file(10)));
        }
    }
    assert_audited(Reply::read(upload));
    Reply::read(rival.unwrap()).assert_refused(429, "busy with 1 audit");
}

#[test]
fn long_jobs_and_audits_leave_a_browser_one_connection() {
    // With no end to the patience, a request that is let wait stays to be counted.
    let client = Client::of(Limits { bytes: 200, stall: NEVER, ..patient() });
    let jobs = (0..BROWSER_CONNECTIONS).map(|_| client.begin_endless());
    let audits = (0..BROWSER_CONNECTIONS).map(|_| client.begin("audit", 10_000, &file(20)));
    let mut open: Vec<_> = jobs.chain(audits).collect();
    while open.len() >= BROWSER_CONNECTIONS {
        Reply::read(take_answered(&mut open)).assert_refused(429, "the server is busy");
    }
    assert_verdict_comes(&client);
}
