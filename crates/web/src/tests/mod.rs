//! The guards and the answers, on a real server on loopback. The browser's side is in `tests/web`.

mod crowding;
mod guards;

use std::io::{Cursor, Read, Write};
use std::net::TcpStream;

use serde_json::{Value as Json, json};
use unica_model::puzzle::{Clock, Spec, Status};
use unica_model::testing::puzzle;

use super::*;

const SMALL: &str = "1.....1..3.....2";
const MISCOPIED: &str = ".4....5...31.2...8....476...5.38...1.8..9..6.3...76.2...671....9...3.15...3....7.";

struct Client(SocketAddr);

struct Reply {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Reply {
    fn read(mut stream: TcpStream) -> Reply {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let end = bytes.windows(4).position(|window| window == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(bytes[..end].to_vec()).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body: bytes.split_off(end + 4) }
    }

    fn json(&self) -> Json {
        serde_json::from_slice(&self.body).unwrap()
    }

    /// The values of all lines of a streamed answer that have this key.
    fn lines(&self, key: &str) -> Vec<Json> {
        let lines = serde_json::Deserializer::from_slice(&self.body).into_iter::<Json>();
        lines.filter_map(|line| line.unwrap().get(key).cloned()).collect()
    }

    #[track_caller]
    fn assert_refused(&self, status: u16, cause: &str) {
        let error = self.json()["error"].to_string();
        assert!(self.status == status && error.contains(cause), "{}: {error}", self.status);
    }
}

impl Client {
    fn of(limits: Limits) -> Client {
        let server = Server::bind((Ipv4Addr::LOCALHOST, 0).into(), Vec::new(), limits).unwrap();
        let client = Client(server.address());
        std::thread::spawn(|| server.run());
        client
    }

    fn send(&self, bytes: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(self.0).unwrap();
        // A server that never answers fails the test instead of hanging it.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(bytes).unwrap();
        stream
    }

    /// In HTTP/1.0, a reply is never in chunks and ends with its connection.
    fn get(&self, path: &str, headers: &str) -> Reply {
        Reply::read(self.send(format!("GET {path} HTTP/1.0\r\n{headers}\r\n").as_bytes()))
    }

    /// `length` is what the request claims.
    fn begin(&self, path: &str, length: usize, body: &[u8]) -> TcpStream {
        let head =
            format!("POST /api/{path} HTTP/1.0\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n");
        self.send(&[head.as_bytes(), body].concat())
    }

    fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        Reply::read(self.begin(path, body.as_ref().len(), body.as_ref()))
    }

    /// Begins a long job whose work would go on for many minutes.
    fn begin_endless(&self) -> TcpStream {
        let question = json!({"puzzle": Spec::of(&puzzle(&".".repeat(81))), "from": u32::MAX}).to_string();
        self.begin("solutions", question.len(), question.as_bytes())
    }

    fn ask(&self, path: &str, grid: &str) -> Reply {
        self.post(path, json!({"puzzle": Spec::of(&puzzle(grid))}).to_string())
    }
}

/// Tries until the server has caught up with something that the test did on another connection.
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    for _ in 0..3000 {
        if let Some(outcome) = attempt() {
            return outcome;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("it never happened");
}

/// Waits for the server to answer or close one of the streams, and takes that one out.
fn take_answered(streams: &mut Vec<TcpStream>) -> TcpStream {
    let place = eventually(|| streams.iter().position(|stream| !is_pending(stream)));
    streams.remove(place)
}

/// Tells whether the stream is open and has nothing to read.
fn is_pending(stream: &TcpStream) -> bool {
    stream.set_nonblocking(true).unwrap();
    let outcome = stream.peek(&mut [0]);
    stream.set_nonblocking(false).unwrap();
    outcome.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
}

#[test]
fn a_repair_that_the_diagnosis_offers_gives_the_verdict_unique() {
    let client = Client::of(Limits::default());
    assert_eq!(client.ask("verdict", MISCOPIED).json()["status"], "inconsistent");
    let repairs = &client.ask("diagnosis", MISCOPIED).lines("result")[0]["repairs"];
    assert_eq!(repairs[0]["edits"], json!([{"cell": 28, "symbol": "6"}]));
    let mended = format!("{}6{}", &MISCOPIED[..28], &MISCOPIED[29..]);
    assert_eq!(client.ask("verdict", &mended).json()["status"], "unique");
}

#[test]
fn a_count_is_exact_if_it_is_small_and_else_an_estimate() {
    let client = Client::of(Limits::default());
    assert_eq!(client.ask("count", &".".repeat(16)).lines("result"), [json!({"found": 288, "exact": true})]);
    let large = &client.ask("count", &".".repeat(36)).lines("result")[0];
    let ratio = 10_f64.powf(large["estimate"]["power"].as_f64().unwrap()) / 28_200_960.0;
    assert!(large["exact"] == false && (0.9..1.1).contains(&ratio), "{large}");
}

#[test]
fn the_diagnosis_names_the_rules_that_conflict_and_those_that_can_go() {
    let client = Client::of(Limits::default());
    let diagnose = |givens: &str, sums: [u8; 2]| {
        let cage = |cells, sum| json!({"type": "cage", "cells": cells, "sum": sum});
        let rules = [cage(["r1c1", "r1c2"], sums[0]), cage(["r1c3", "r1c4"], sums[1])];
        let spec = json!({"size": 4, "box": [2, 2], "givens": format!("{givens:.<16}"), "rules": rules});
        client.post("diagnosis", json!({"puzzle": spec}).to_string()).lines("result").remove(0)
    };
    assert_eq!(diagnose("", [3, 4])["conflictingRules"], json!([0, 1]));
    assert_eq!(diagnose("1234", [3, 6])["conflictingRules"], json!([1]));
    assert_eq!(diagnose("123434122143", [3, 7])["spareRules"][1], json!({"rule": 1, "isUnique": true}));
}

#[test]
fn every_kind_of_rule_has_a_tool_with_a_title_of_its_own() {
    let tools = &Client::of(Limits::default()).post("menus", "{}").json()["tools"];
    let titles = Vec::from_iter(tools.as_array().unwrap().iter().map(|tool| tool["title"].to_string()));
    assert_eq!(titles.len(), unica_model::puzzle::rule::KINDS.len());
    assert!(
        itertools::Itertools::all_unique(&mut titles.iter()) && !titles.concat().contains('#'),
        "{titles:?}"
    );
}

#[test]
fn pages_of_solutions_neither_overlap_nor_leave_one_out() {
    let (client, empty, mut all) =
        (Client::of(Limits::default()), Spec::of(&puzzle(&".".repeat(16))), Vec::new());
    for _ in 0..7 {
        let page = client.post("solutions", json!({"puzzle": empty, "from": all.len()}).to_string());
        all.extend(serde_json::from_slice::<Vec<String>>(&page.body).unwrap());
    }
    assert!(all.len() == 288 && itertools::Itertools::all_unique(&mut all.iter()));
}

#[test]
fn the_certificate_unpacks_to_one_that_the_checker_accepts() {
    let (archive, scratch) =
        (Client::of(Limits::default()).ask("certificate", SMALL).body, tempfile::tempdir().unwrap());
    zip::ZipArchive::new(Cursor::new(archive)).unwrap().extract(&scratch).unwrap();
    let checked = unica_proof::verify(&scratch.path().join("certificate"), &Clock::default()).unwrap();
    assert_eq!((checked.certificate.status, checked.certificate.puzzle), (Status::Unique, puzzle(SMALL)));
}

#[test]
fn every_sample_is_in_the_menu_and_has_a_board() {
    let client = Client::of(Limits::default());
    let menus = client.post("menus", "{}").json();
    let samples = menus["samples"].as_array().unwrap();
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("UNICA_SAMPLES"), "/variants"))
            .unwrap()
    {
        let spec: Json = serde_json::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
        let sample = samples.iter().find(|sample| sample["title"] == spec["id"]).expect("it is in the menu");
        let board = client.post("board", json!({"puzzle": sample["puzzle"]}).to_string()).json();
        assert_eq!(board["cells"].as_array().unwrap().len(), board["givens"].as_str().unwrap().len());
    }
}

#[test]
fn kino_is_dealt_unique_with_the_givens_asked_for() {
    let client = Client::of(Limits::default());
    for (givens, seed) in itertools::iproduct!(4..=6, 0..10) {
        let question = json!({"job": "generate", "options": {"size": 4, "givens": givens, "seed": seed}});
        let deal = &client.post("rows", question.to_string()).json()[0];
        let dealt = puzzle(deal["puzzle"].as_str().unwrap());
        let solutions = unica_model::testing::reference_solutions(&dealt, 2);
        assert_eq!((dealt.givens().filled(), solutions.len()), (givens, 1));
        assert_eq!(deal["solution"], solutions[0].to_string());
    }
}

#[test]
fn no_request_can_name_a_file_or_a_program_or_ask_for_endless_rows() {
    let client = Client::of(Limits::default());
    let ask = |job: &str, options| {
        client.post(
            "rows",
            json!({"job": job, "puzzle": Spec::of(&puzzle(SMALL)), "options": options}).to_string(),
        )
    };
    for (job, option) in [
        ("check", "engines"),
        ("check", "solver"),
        ("count", "engine"),
        ("solve", "encoding"),
        ("explain", "played"),
        ("generate", "pattern"),
        ("generate", "count"),
        ("shuffle", "copies"),
    ] {
        ask(job, json!({option: "1"})).assert_refused(400, "is for the command line");
    }
    for option in ["output", "inputs", "like", "timeout"] {
        ask("generate", json!({option: "1", "seed": 1})).assert_refused(400, "there is no option");
    }
    ask("prove", json!({})).assert_refused(400, "there is no job");
}

#[test]
fn a_question_that_makes_no_sense_is_told_why() {
    let client = Client::of(Limits::default());
    client.post("verdict", "{").assert_refused(400, "EOF");
    client.post("verdict", r#"{"puzzle": {"size": 4, "givens": "1"}}"#).assert_refused(400, "1 characters");
    client.post("board", r#"{"puzzle": {"size": 99, "givens": ""}}"#).assert_refused(400, "from 1 to 25\"");
    client.post("read?box=1x9", SMALL).assert_refused(400, "--box 1x9");
    client.post("read", "%PDF-1.7").assert_refused(422, "it is a PDF file");
}
