use super::*;

#[test]
fn each_readable_record_gets_a_certificate_that_verifies() {
    let scratch = Scratch::new();
    let folder = scratch.path("out");
    unica(&["prove", SAMPLE, "samples/shapes.txt", "-o", &folder]).assert_fails(2, "line 13");
    let run = unica(&["verify", &folder]);
    run.assert_fails(1, "12 certificates: 12 accepted, 0 rejected; 1 folder incomplete");
    run.assert_fails(1, "has no certificate for 10");
    assert_eq!(
        run.column("status")[4..10],
        ["unique", "multiple", "contradictory", "inconsistent", "inconsistent", "unique"]
    );
    assert_eq!(run.column("id")[11], "Sixteen");
    assert_eq!(unica(&["verify", &scratch.path("out/5")]).column("accepted"), ["true"]);
    unica(&["prove", SMALL, "-o", &folder]).assert_fails(2, "is already there");
}

#[test]
fn a_rejection_names_the_certificate_and_the_step_and_the_others_are_still_checked() {
    let scratch = Scratch::new();
    unica(&["prove", SMALL, EASTER_MONSTER, SMALL, SKY_ONE, "-o", &scratch.path("out")]);
    scratch.write("out/2/proof.drat", "c forged\n0\n");
    std::fs::remove_file(scratch.path("out/3/certificate.json")).unwrap();
    let run = unica(&["verify", &scratch.path("out")]);
    run.assert_fails(1, "2 is rejected: proof.drat, line 2: the lemma does not follow");
    run.assert_fails(1, "3 is rejected: certificate.json");
    assert_eq!(run.column("accepted"), ["true", "false", "false", "true"]);
    assert_eq!(run.column("status"), ["unique", "", "", "multiple"]);
}

#[test]
fn a_folder_without_certificates_is_rejected() {
    let scratch = Scratch::new();
    unica(&["prove", EASTER_MONSTER, "--timeout", "1e-9", "-o", &scratch.path("out")])
        .assert_fails(1, "no certificate");
    unica(&["verify", &scratch.path("out")]).assert_fails(1, "holds no certificate");
    unica(&["verify", &scratch.path("missing")]).assert_fails(2, "cannot read");
}

#[test]
#[cfg(unix)]
fn a_file_that_never_ends_is_not_read() {
    let scratch = Scratch::new();
    unica(&["prove", SMALL, "-o", &scratch.path("out")]);
    std::fs::remove_file(scratch.path("out/1/proof.drat")).unwrap();
    std::os::unix::fs::symlink("/dev/zero", scratch.path("out/1/proof.drat")).unwrap();
    unica(&["verify", &scratch.path("out")]).assert_fails(1, "not a regular file");
}

#[test]
fn a_stored_certificate_of_format_1_verifies() {
    let run = unica(&["verify", "tests/stored/certificate-1"]);
    assert_eq!((run.exit, run.column("puzzle")), (0, vec![SMALL.to_owned()]));
}

/// A whole folder with three certificates.
fn proved(scratch: &Scratch) -> String {
    let folder = scratch.path("out");
    unica(&["prove", SMALL, SKY_ONE, SMALL_SOLVED, "-o", &folder]).assert_fails(0, "3 puzzles");
    folder
}

#[test]
fn a_missing_last_certificate_fails_until_it_is_written_again() {
    let scratch = Scratch::new();
    let folder = proved(&scratch);
    let [one, two, three, inventory] =
        ["1", "2", "3", "inventory.json"].map(|name| format!("{folder}/{name}"));
    unica(&["verify", &one, &two, &three, &inventory]).assert_fails(0, "3 accepted");
    std::fs::remove_dir_all(three).unwrap();
    let run = unica(&["verify", &folder]);
    run.assert_fails(1, "it has no certificate for 3");
    assert_eq!(run.column("accepted"), ["true", "true", "false"]);
    unica(&["verify", &one, &two, &inventory]).assert_fails(1, "it has no certificate for 3");
    assert!(unica::verify_all(&folder, &unica::Budget::default()).is_err());

    unica(&["prove", SMALL, SKY_ONE, "-o", &folder, "--resume"]).assert_fails(2, "is for 3 records");
    unica(&["verify", &folder]).assert_fails(1, "it has no certificate for 3");
    unica(&["prove", SMALL, SKY_ONE, SMALL_SOLVED, "-o", &folder, "--resume"]).assert_fails(0, "3 puzzles");
    unica(&["verify", &folder]).assert_fails(0, "3 accepted");
}

#[test]
fn the_same_command_goes_on_when_the_first_puzzle_was_left_out() {
    let scratch = Scratch::new();
    let (folder, input) = (scratch.path("out"), scratch.path("in.txt"));
    let prove = |puzzles: [&str; 2]| {
        scratch.write("in.txt", puzzles.join("\n") + "\n");
        unica(&["prove", &input, "-o", &folder])
    };
    prove([&SKY_ONE[1..], SKY_ONE]).assert_fails(2, "line 1");
    assert!(scratch.has("out/2") && !scratch.has("out/1"));
    prove([SKY_ONE, EASTER_MONSTER]).assert_fails(2, "is already there");
    prove([EASTER_MONSTER, SKY_ONE]).assert_fails(0, "2 puzzles");
    unica(&["verify", &folder]).assert_fails(0, "2 accepted");
}

#[test]
fn a_true_certificate_does_not_stand_in_for_another() {
    let scratch = Scratch::new();
    let folder = proved(&scratch);
    std::fs::remove_dir_all(scratch.path("out/3")).unwrap();
    unica(&["prove", SMALL, "-o", &scratch.path("other")]);
    std::fs::rename(scratch.path("other/1"), scratch.path("out/3")).unwrap();
    unica(&["verify", &folder]).assert_fails(1, "not for the puzzles that `prove` was given");
}

#[test]
fn a_resumption_that_runs_out_of_time_spoils_only_a_folder_that_it_extends() {
    let scratch = Scratch::new();
    let folder = proved(&scratch);
    let again = ["prove", "-o", &folder, "--resume", "--timeout", "1e-9", SMALL, SKY_ONE, SMALL_SOLVED];
    unica(&again).assert_fails(1, "ran out of time");
    unica(&["verify", &folder]).assert_fails(0, "3 accepted");
    unica(&[&again[..], &[EASTER_MONSTER]].concat()).assert_fails(1, "ran out of time");
    unica(&["verify", &folder]).assert_fails(1, "it has no certificate for 4");
}

#[test]
fn a_source_that_cannot_be_read_leaves_the_folder_incomplete() {
    let scratch = Scratch::new();
    unica(&["prove", SMALL, &scratch.path("gone.txt"), "-o", &scratch.path("out")])
        .assert_fails(2, "gone.txt");
    unica(&["verify", &scratch.path("out")]).assert_fails(1, "has not certified the whole of its input");
}

#[test]
fn a_folder_without_an_inventory_verifies_unless_it_has_a_gap_or_a_draft() {
    let scratch = Scratch::new();
    let folder = proved(&scratch);
    std::fs::remove_file(scratch.path("out/inventory.json")).unwrap();
    unica(&["verify", &folder]).assert_fails(0, "nothing shows whether 3 is its last");
    std::fs::create_dir(scratch.path("out/4.partial")).unwrap();
    unica(&["verify", &folder]).assert_fails(1, "4.partial was never finished");
    std::fs::remove_dir(scratch.path("out/4.partial")).unwrap();
    std::fs::remove_dir_all(scratch.path("out/2")).unwrap();
    unica(&["verify", &folder]).assert_fails(1, "it has no certificate for 2");
}

#[test]
fn a_foreign_inventory_is_neither_believed_nor_written_over() {
    let scratch = Scratch::new();
    let folder = proved(&scratch);
    scratch.write("out/inventory.json", "[1]");
    unica(&["verify", &folder]).assert_fails(1, "cannot read inventory.json");
    unica(&["prove", SMALL, "-o", &folder, "--resume"]).assert_fails(2, "inventory.json");
    assert_eq!(scratch.read("out/inventory.json"), "[1]");
}

#[test]
fn a_stored_inventory_of_format_1_verifies() {
    let run = unica(&["verify", "tests/stored/inventory-1"]);
    assert_eq!((run.exit, &*run.stderr), (0, "2 certificates: 2 accepted, 0 rejected\n"));
}
