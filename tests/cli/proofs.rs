use super::*;

#[test]
fn each_readable_record_gets_a_certificate_that_verifies() {
    let scratch = Scratch::new();
    let folder = scratch.path("out");
    unica(&["prove", SAMPLE, "samples/shapes.txt", "-o", &folder]).assert_fails(2, "line 13");
    let run = unica(&["verify", &folder]);
    run.assert_fails(0, "12 certificates: 12 accepted, 0 rejected");
    run.assert_fails(0, "has no certificate for 10");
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
        .assert_fails(0, "no certificate");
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
