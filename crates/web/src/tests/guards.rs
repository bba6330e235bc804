//! What the server refuses.

use super::*;

/// Makes an archive of under a megabyte that holds the line a billion times.
fn endless_archive(line: &str) -> Vec<u8> {
    let packed_many_times = |bytes: Vec<u8>| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        encoder.write_all(&bytes).and_then(|()| encoder.finish()).unwrap().repeat(1000)
    };
    packed_many_times(packed_many_times(line.repeat(1000).into()))
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let client = Client::of(Limits::default());
    let own = format!("Host: {}\r\n", client.0);
    assert_eq!(client.get("/", &format!("{own}Origin: http://{}\r\n", client.0)).status, 200);
    for path in ["/", "/api/verdict", "/nowhere"] {
        client.get(path, "Host: other.test\r\n").assert_refused(403, "other.test");
        client.get(path, "").assert_refused(403, "the host");
        for origin in ["http://other.test", "null", "http://127.0.0.1:1"] {
            client.get(path, &format!("{own}Origin: {origin}\r\n")).assert_refused(403, origin);
        }
    }
}

#[test]
fn the_page_may_load_nothing_from_elsewhere() {
    let head = Client::of(Limits::default()).get("/", "Host: localhost\r\n").head;
    assert!(
        head.contains("content-security-policy: default-src 'self';") && head.contains("nosniff"),
        "{head}"
    );
}

#[test]
fn no_file_that_a_request_names_is_read() {
    let (client, scratch) = (Client::of(Limits::default()), tempfile::tempdir().unwrap());
    let file = scratch.path().join("puzzle.txt").display().to_string();
    std::fs::write(&file, SMALL).unwrap();
    for path in ["/Cargo.toml", "/../mod.rs", "/%2e%2e/mod.rs", "/styles/../main.js", &format!("/{file}")] {
        client.get(path, "Host: localhost\r\n").assert_refused(404, "no such page");
    }
    for reply in [client.post("read", &file), client.post(&format!("read?name={file}"), "")] {
        assert!(reply.status == 200 && !String::from_utf8_lossy(&reply.body).contains(SMALL));
    }
}

#[test]
fn no_request_can_choose_an_engine_or_a_program() {
    let client = Client::of(Limits::default());
    client.post("read?solver=cadical", SMALL).assert_refused(400, "there is no option called");
    let question = json!({"puzzle": Spec::of(&puzzle(SMALL)), "engines": "dimacs", "solver": "cadical"});
    client.post("verdict", question.to_string()).assert_refused(400, "unknown field `engines`");
}

#[test]
fn a_body_is_capped_whether_or_not_it_states_its_length() {
    let client = Client::of(Limits { bytes: 16, audit_bytes: 17, ..Limits::default() });
    assert_eq!(client.post("read", SMALL).status, 200);
    Reply::read(client.begin("read", 17, b"")).assert_refused(413, "over 16 bytes");
    Reply::read(client.begin("audit", 18, b"")).assert_refused(413, "over 17 bytes");
    let head =
        "POST /api/read HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nTransfer-Encoding: chunked";
    let chunks = format!("{head}\r\n\r\n10\r\n{SMALL}\r\n1\r\n.\r\n0\r\n\r\n");
    Reply::read(client.send(chunks.as_bytes())).assert_refused(413, "over 16 bytes");
}

#[test]
fn time_is_capped_for_the_work_and_for_a_body_that_never_comes() {
    let (time, silence) = (Duration::from_millis(100), Duration::from_secs(1));
    let client = Client::of(Limits { time, silence, ..Limits::default() });
    Reply::read(client.begin_endless()).assert_refused(422, "ran out of time");
    Reply::read(client.begin("verdict", 10, b"")).assert_refused(408, "too long");
}

#[test]
fn a_full_lane_refuses_more_leaves_the_rest_answering_and_is_freed_by_hanging_up() {
    let client = Client::of(Limits { long_jobs: 1, time: Duration::from_secs(3600), ..Limits::default() });
    let mut hard = vec![client.begin_endless(), client.begin_endless()];
    Reply::read(take_answered(&mut hard)).assert_refused(429, "busy with 1 long job");
    client.ask("diagnosis", SMALL).assert_refused(429, "busy with 1 long job");
    assert_eq!(client.ask("verdict", SMALL).json()["status"], "unique");
    assert_eq!(client.get("/", "Host: localhost\r\n").status, 200);
    drop(hard);
    eventually(|| (client.ask("diagnosis", SMALL).status == 200).then_some(()));
}

#[test]
fn reading_ends_with_the_time_even_if_no_record_comes() {
    let client = Client::of(Limits { time: Duration::from_millis(300), ..Limits::default() });
    client.post("read", endless_archive("# nothing\n")).assert_refused(422, "ran out of time");
}

#[test]
fn an_audit_reports_progress_keeps_its_lane_and_stops_when_the_page_hangs_up() {
    let client = Client::of(Limits::default());
    let archive = endless_archive(&format!("{MISCOPIED}\n"));
    let mut running = client.begin("audit", archive.len(), &archive);
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(&mut running));
    assert!(lines.any(|line| line.unwrap().contains(r#""stage":"checking""#)));
    client.post("audit", SMALL).assert_refused(429, "busy with 1 audit");
    drop(running);
    assert!((0..20).any(|_| client.post("audit", SMALL).status == 200));
}
