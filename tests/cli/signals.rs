#![cfg(unix)]

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use super::*;

fn send(name: &str, child: &Child) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
    );
}

/// Starts a check whose outside solver is slow, and gives a pipe that stays open while that solver lives.
fn with_a_slow_solver(scratch: &Scratch, before: &str) -> (Child, File) {
    Command::new("mkfifo").arg(scratch.path("pipe")).status().unwrap();
    std::fs::create_dir(scratch.path("tmp")).unwrap();
    let solver = format!("sh -c '(sleep 60; echo survived) > {} & wait'", scratch.path("pipe"));
    let child = Command::new("sh")
        .args(["-c", &format!("{before} exec \"$@\""), "sh", env!("CARGO_BIN_EXE_unica")])
        .args(["check", SMALL, "--engines", "dimacs", "--solver", &solver])
        .env("TMPDIR", scratch.path("tmp"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    (child, File::open(scratch.path("pipe")).unwrap())
}

#[test]
fn a_signal_ends_the_solver_removes_its_files_and_is_the_cause_of_death() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        // Under `nohup` the tests inherit an ignored signal, and no shell can undo that.
        if Command::new("sh").args(["-c", &format!("kill -{name} $$")]).status().unwrap().success() {
            continue;
        }
        let (scratch, mut said) = (Scratch::new(), String::new());
        let (mut child, mut pipe) = with_a_slow_solver(&scratch, "");
        let files = || std::fs::read_dir(scratch.path("tmp")).unwrap().count();
        assert_ne!(files(), 0);
        send(name, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        pipe.read_to_string(&mut said).unwrap();
        assert_eq!((&*said, files()), ("", 0), "{name}");
    }
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let scratch = Scratch::new();
    let (mut child, _pipe) = with_a_slow_solver(&scratch, "trap '' HUP;");
    send("HUP", &child);
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn a_killed_prove_does_not_verify_until_it_is_resumed() {
    let scratch = Scratch::new();
    let folder = scratch.path("out");
    let mut child = command(&["prove", "-o", &folder]).stdin(Stdio::piped()).spawn().unwrap();
    let first = format!("{EASTER_MONSTER}\n").repeat(3);
    child.stdin.as_mut().unwrap().write_all(first.as_bytes()).unwrap();
    while !["out/1", "out/2", "out/3"].iter().all(|name| scratch.has(name)) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    unica(&["verify", &folder]).assert_fails(1, "has not certified the whole of its input");
    unica_reading(&format!("{first}{SKY_ONE}\n"), &["prove", "-o", &folder, "--resume"])
        .assert_fails(0, "4 puzzles");
    unica(&["verify", &folder]).assert_fails(0, "4 accepted");
}
