use super::*;

const KILLER: &str = "samples/variants/killer.json";

fn listed(scratch: &Scratch, name: &str, puzzles: &[&str]) -> String {
    scratch.write(name, puzzles.join("\n") + "\n")
}

#[test]
fn a_bundle_proves_the_verdicts_of_any_puzzles_in_the_same_bytes_on_any_threads() {
    let (scratch, inputs) = (Scratch::new(), ["samples/shapes.txt", KILLER, SKY_ONE, EASTER_MONSTER]);
    let prove = |name, threads| {
        unica(
            &[&["prove", "--bundle", "--threads", threads, "-o", &scratch.path(name)], &inputs[..]].concat(),
        )
        .exit
    };
    assert_eq!([prove("one", "1"), prove("three", "3"), prove("packed.jsonl.gz", "2")], [0; 3]);
    assert_eq!(scratch.read("one"), scratch.read("three"));
    let checked = unica(&[&["check"], &inputs[..]].concat());
    for name in ["one", "packed.jsonl.gz"] {
        let against = inputs.map(|input| ["--puzzles", input]).concat();
        let run = unica(&[&["verify", &scratch.path(name)], &against[..]].concat());
        assert_eq!(
            (run.exit, run.column("status"), run.column("id")),
            (0, checked.column("status"), checked.column("id"))
        );
        assert_eq!(run.column("certificate")[1], scratch.path(name) + "#2");
    }
}

#[test]
fn with_puzzles_only_exactly_those_are_accepted_in_a_bundle_or_a_folder() {
    let (scratch, all) = (Scratch::new(), [SMALL, SKY_ONE, EASTER_MONSTER]);
    let (own, bundle, folder) =
        (listed(&scratch, "own.txt", &all), scratch.path("bundle"), scratch.path("folder"));
    unica(&["prove", &own, "--bundle", "-o", &bundle]);
    unica(&["prove", &own, "-o", &folder]);
    for proofs in [&bundle, &folder] {
        let against = |puzzles: &[&str]| {
            unica(&["verify", proofs, "--puzzles", &listed(&scratch, "other.txt", puzzles)])
        };
        against(&all).assert_fails(0, "3 accepted");
        against(&all[..2]).assert_fails(1, "one too many for the 2 puzzles");
        against(&[&all[..], &[SMALL, SMALL]].concat()).assert_fails(1, "no certificate for record 4 of");
        against(&[SMALL, "1234", EASTER_MONSTER]).assert_fails(1, "which is unreadable");
        let swapped = against(&[SMALL, EASTER_MONSTER, SKY_ONE]);
        swapped.assert_fails(1, "another puzzle than record 2 of");
        assert_eq!(swapped.column("accepted"), ["true", "false", "false"]);
        unica(&["verify", proofs, "--puzzles", &own, "--variant", "diagonal"]).assert_fails(1, "0 accepted");
        unica(&["verify", proofs, "--puzzles", &own, "--puzzles", "none.txt"]).assert_fails(2, "none.txt");
        unica(&["verify", proofs, "--puzzles", &own, "-o", &own]).assert_fails(2, "is also the input");
    }
    std::fs::remove_dir_all(scratch.path("folder/2")).unwrap();
    assert_eq!(unica(&["verify", &folder, "--puzzles", &own]).column("accepted"), ["true", "true", "false"]);
}

#[test]
fn a_bundle_that_is_not_whole_is_rejected() {
    let (scratch, bundle) = (Scratch::new(), "bundle.jsonl");
    unica(&["prove", SMALL, SKY_ONE, "--bundle", "-o", &scratch.path(bundle)]);
    let whole = scratch.read(bundle);
    let lines = Vec::from_iter(whole.lines());
    let verify = |text: String| unica(&["verify", &scratch.write("changed", text)]);
    verify(whole.replace('\n', "\r\n\r\n").replace(':', ": ")).assert_fails(0, "2 accepted");
    verify(lines[..3].join("\n")).assert_fails(1, "lacks its last line");
    verify([lines[0], lines[2], lines[3]].join("\n")).assert_fails(1, "its last line says otherwise");
    verify(whole.repeat(2)).assert_fails(1, "goes on after its last line");
    verify(format!("{}\n{{\"records\":0}}\n", lines[0])).assert_fails(1, "holds no certificate");
    verify(whole.replace("\"version\":1", "\"version\":2")).assert_fails(2, "has version 2");
    verify(SKY_ONE.to_owned()).assert_fails(2, "does not start like a bundle");

    let late = scratch.path("late");
    unica(&["prove", SKY_ONE, "--bundle", "--timeout", "1e-9", "-o", &late]).assert_fails(1, "is incomplete");
    unica(&["verify", &late]).assert_fails(1, "made no certificate for this record");
    unica(&["prove", SMALL, "none.txt", "--bundle", "-o", &late]).assert_fails(2, "none.txt");
    unica(&["verify", &late]).assert_fails(1, "could not read all of its input");
}

#[test]
fn each_rejection_has_its_reason_in_the_table_or_in_a_message() {
    let scratch = Scratch::new();
    let (input, bundle) = (listed(&scratch, "in.txt", &[SMALL; 25]), scratch.path("bundle"));
    unica(&["prove", &input, "--bundle", "--timeout", "1e-9", "-o", &bundle]);
    unica(&["verify", &bundle]).assert_fails(1, "5 more are rejected");
    unica(&["verify", &bundle, "--columns", "accepted"]).assert_fails(1, "#25 is rejected");
}

#[test]
fn shards_merge_into_the_bundle_of_one_run() {
    let scratch = Scratch::new();
    let input = listed(&scratch, "in.txt", &[SMALL, SKY_ONE, EASTER_MONSTER, SMALL_SOLVED, SKY_ONE]);
    let [whole, first, second, merged] =
        ["whole", "1.jsonl", "2.jsonl", "merged.jsonl"].map(|name| scratch.path(name));
    unica(&["prove", &input, "--bundle", "-o", &whole]);
    for (shard, file) in [("1/2", &first), ("2/2", &second)] {
        unica(&["prove", &input, "--bundle", "--shard", shard, "-o", file]);
    }
    unica(&["merge", &second, &first, "-o", &merged]).assert_fails(0, "5 puzzles");
    assert_eq!(scratch.read("merged.jsonl"), scratch.read("whole"));
    unica(&["verify", &first]).assert_fails(2, "merge the shards first");
    unica(&["merge", &first, &second, "-o", &scratch.path("a.csv")]).assert_fails(2, "name it .jsonl");
    unica(&["prove", &input, "--shard", "1/2", "-o", &whole]).assert_fails(2, "add --bundle");
}

#[test]
fn any_entry_expands_to_a_folder_that_verifies() {
    let (scratch, statuses) = (Scratch::new(), ["unique", "multiple", "unique", "contradictory"]);
    let bundle = scratch.path("bundle");
    unica(&["prove", EASTER_MONSTER, SKY_ONE, KILLER, "11..............", "--bundle", "-o", &bundle]);
    for (number, status) in ["1", "2", "3", "4"].into_iter().zip(statuses) {
        for format in ["drat", "lrat"] {
            let name = format!("{format}{number}");
            unica(&["expand", &bundle, number, "--proof", format, "-o", &scratch.path(&name)])
                .assert_fails(0, &name);
            assert_eq!(unica(&["verify", &scratch.path(&name)]).column("status"), [status]);
            assert_eq!(scratch.has(&format!("{name}/proof.{format}")), status != "multiple");
        }
    }
    unica(&["expand", &bundle, "5", "-o", &scratch.path("none")]).assert_fails(2, "has 4 certificates");
    unica(&["expand", &bundle, "2", "-o", &scratch.path("drat1")]).assert_fails(2, "is already there");
    let forged = scratch.write("forged", scratch.read("bundle").replace("multiple", "unique"));
    unica(&["expand", &forged, "2", "-o", &scratch.path("none")]).assert_fails(2, "#2 is rejected");
    assert!(!scratch.has("none"));
}

#[test]
fn a_certified_count_is_shown_and_is_not_mixed_with_other_certificates() {
    let scratch = Scratch::new();
    let (folder, bundle) = (scratch.path("folder"), scratch.path("bundle"));
    unica(&["prove", SKY_ONE, SMALL, "--count", "-o", &folder]);
    unica(&["prove", SKY_ONE, SMALL, "--count", "--bundle", "-o", &bundle]);
    assert_eq!(unica(&["verify", &folder, &bundle]).column("count"), ["1905", "1", "1905", "1"]);

    let plain = scratch.path("plain");
    unica(&["prove", SMALL, SKY_ONE, "-o", &plain]);
    assert_eq!(
        unica(&["verify", &plain, "--columns", "count,status"]).stdout,
        "count,status\n1,unique\n,multiple\n"
    );
    for other in [&["--count"][..], &["--proof", "lrat"]] {
        unica(&[&["prove", SMALL, SKY_ONE, "--resume", "-o", &plain], other].concat())
            .assert_fails(2, "another kind");
    }
}

#[test]
fn stored_certificates_with_each_kind_of_definition_still_verify() {
    let run = unica(&["verify", "tests/stored/certificate-1-sums", "tests/stored/certificate-2-rules"]);
    assert_eq!((run.exit, run.column("status")), (0, ["unique", "inconsistent"].map(String::from).to_vec()));
}

#[test]
fn the_stored_bundle_and_count_still_verify() {
    let run = unica(&[
        "verify",
        "tests/stored/bundle-1/proofs.jsonl",
        "tests/stored/certificate-2",
        "--columns",
        "count",
    ]);
    assert_eq!(
        (run.exit, run.column("count")),
        (0, ["1", "1905", "0", "2", "12"].map(String::from).to_vec())
    );
}
