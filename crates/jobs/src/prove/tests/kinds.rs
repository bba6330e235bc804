//! LRAT, certified counts and the entries of bundles.

use serde_json::{Value as Json, json};
use unica_proof::LRAT_FILE;

use super::*;

/// Puzzles of every status, with and without rules, each with all its solutions.
fn known() -> Vec<(Puzzle, Vec<Grid>)> {
    let plain = [
        assorted(3, "2x2", 0.1..0.8, 15),
        assorted(3, "2x3", 0.3..0.6, 15),
        assorted(3, "3x3", 0.35..0.5, 10),
    ];
    let plain = plain.concat().into_iter().map(|puzzle| (puzzle.clone(), reference_solutions(&puzzle, 500)));
    plain.chain((0..60).map(variants::arbitrary)).filter(|(_, solutions)| solutions.len() < 500).collect()
}

fn entry(puzzle: &Puzzle, counts: bool) -> Json {
    let (_, line) = Prover::new(ProofFormat::Drat, counts).entry(puzzle, None, &Clock::default()).unwrap();
    serde_json::from_slice(&line).unwrap()
}

#[track_caller]
fn assert_rejected(entry: &Json, field: &str, forged: Json, cause: &str) {
    let mut entry = entry.clone();
    entry[field] = forged;
    let rejection = verify_entry(entry.to_string().as_bytes(), &Clock::default()).unwrap_err().to_string();
    assert!(rejection.contains(cause), "{rejection}");
}

#[test]
fn every_kind_of_certificate_has_the_true_status_and_count() {
    for (place, (puzzle, solutions)) in known().into_iter().enumerate() {
        let (format, counts) =
            ([ProofFormat::Lrat, ProofFormat::Drat][usize::from(place % 3 == 0)], place % 2 == 0);
        let count = solutions.len() as u64;
        let wanted = (status_of(&puzzle, count, true), (counts || count < 2).then_some(count));
        let (proved, line) = (Proved::by(format, counts, &puzzle), entry(&puzzle, counts).to_string());
        let clock = &Clock::default();
        for checked in [verify(&proved.folder, clock).unwrap(), verify_entry(line.as_bytes(), clock).unwrap()]
        {
            assert_eq!((checked.certificate.status, checked.count), wanted, "{puzzle}");
            assert_eq!(
                inventory::digest_of(1, &checked.certificate.puzzle),
                inventory::digest_of(1, &puzzle)
            );
        }
        assert_eq!(proved.folder.join(LRAT_FILE).exists(), wanted.1.is_some() && format == ProofFormat::Lrat);
        assert_eq!(proved.folder.join(DRAT_FILE).exists(), wanted.1.is_some() && format == ProofFormat::Drat);
    }
}

#[test]
fn an_lrat_proof_needs_each_of_its_lemmas() {
    let proved = Proved::by(ProofFormat::Lrat, false, &puzzle(NORVIG_IMPOSSIBLE));
    let proof = proved.read(LRAT_FILE);
    let lines = Vec::from_iter(proof.lines());
    for left_out in (0..lines.len()).step_by(lines.len() / 20 + 1).chain([lines.len() - 1]) {
        proved.rejects(
            LRAT_FILE,
            [&lines[..left_out], &lines[left_out + 1..]].concat().join("\n"),
            LRAT_FILE,
        );
    }
    proved.rejects(LRAT_FILE, "99999 0 0\n", "line 1: the lemma does not follow");
    proved.rejects(LRAT_FILE, "99999 0 -1 0\n", "RAT steps are not read");
    proved.rejects(LRAT_FILE, format!("{}\n{proof}", lines[0]), "line 2: the lemma's number is not above");
    fs::write(proved.folder.join(DRAT_FILE), "0\n").unwrap();
    proved.rejects(LRAT_FILE, proof, DRAT_FILE);
}

#[test]
fn a_count_that_leaves_out_or_repeats_a_solution_is_rejected() {
    let proved = Proved::by(ProofFormat::Drat, true, &puzzle("12..34.........."));
    let claim: Json = serde_json::from_str(&proved.read(CLAIM_FILE)).unwrap();
    let solutions = claim["solutions"].as_array().unwrap();
    assert_eq!((solutions.len(), &claim["exact"], &claim["version"]), (12, &json!(true), &json!(2)));
    for (field, forged, cause) in [
        ("solutions", json!(solutions[1..]), "not a rule of the puzzle"),
        ("solutions", json!([solutions, &solutions[..1]].concat()), "are the same"),
        ("exact", json!(false), "takes 2 solutions"),
        ("status", json!("unique"), "takes 1 solution"),
        ("version", json!(1), "no field `exact`"),
    ] {
        let mut claim = claim.clone();
        claim[field] = forged;
        proved.rejects(CLAIM_FILE, claim.to_string(), cause);
    }
    proved.rejects(DRAT_FILE, "0\n", "does not follow");
}

#[test]
fn a_forged_entry_is_rejected() {
    let monster = entry(&puzzle(EASTER_MONSTER), false);
    let splits = monster["splits"].as_str().unwrap();
    for (field, forged, cause) in [
        ("splits", json!(splits[..splits.len() - 2]), "end before every case is closed"),
        ("splits", json!([splits, "01"].concat()), "go on after"),
        ("splits", json!("01"), "number 1 is no open candidate"),
        ("splits", json!("ka"), "no variable"),
        ("splits", json!("0a1"), "split 2 is no variable"),
        ("splits", json!("00"), "no variable"),
        ("splits", Json::Null, "either `splits` or `drat`"),
        ("status", json!("multiple"), "takes 2 solutions, and it shows 1"),
        ("status", json!("inconsistent"), "takes 0 solutions"),
        ("count", json!(2), "its count is 2, and its tree has 1"),
        ("puzzle", json!(EASTER_MONSTER.replacen('1', ".", 1)), "its "),
        ("puzzle", json!("12"), "not a line of givens"),
        ("rules", json!([]), "unknown field"),
    ] {
        assert_rejected(&monster, field, forged, cause);
    }
    // The tree of a puzzle with several solutions stops at the second, so it proves no count.
    assert_rejected(&entry(&puzzle("1..............."), false), "count", json!(2), "end before");

    let killer = entry(&puzzle(include_str!("../../../../../samples/variants/killer.json")), false);
    let mut looser = killer["spec"].clone();
    looser["rules"].as_array_mut().unwrap().truncate(3);
    assert_rejected(&killer, "spec", looser, "sums that the puzzle lacks");
    assert_rejected(&killer, "count", json!(2), "not the number of solutions");
}

#[test]
fn no_damage_makes_a_false_entry_pass() {
    let (rng, mut accepted) = (&mut seeded(9), 0);
    for (puzzle, _) in
        known().into_iter().filter(|(puzzle, _)| puzzle.fits_a_line() && puzzle.shape().size() < 9)
    {
        let line = entry(&puzzle, rng.random()).to_string().into_bytes();
        for _ in 0..300 {
            let mut damaged = line.clone();
            damaged[rng.random_range(0..line.len())] = b"01234.,"[rng.random_range(0..7)];
            if let Ok(checked) = verify_entry(&damaged, &Clock::default()) {
                let (about, limit) =
                    (&checked.certificate.puzzle, checked.count.map_or(2, |count| count + 1));
                let found = reference_solutions(about, limit as usize).len() as u64;
                assert_eq!(found, checked.count.unwrap_or(2), "{}", String::from_utf8_lossy(&damaged));
                accepted += usize::from(*about != puzzle);
            }
        }
    }
    assert!(accepted > 50, "{accepted}");
}

#[test]
fn a_count_past_the_limit_is_refused() {
    let (prover, root) = (Prover::new(ProofFormat::Drat, true), tempfile::tempdir().unwrap());
    let in_folder = prover.certify(&empty("3x3"), None, &root.path().join("1"), &Clock::default());
    assert!(matches!(in_folder, Err(ProveError::TooManySolutions(20_000))));
    let in_bundle = prover.entry(&empty("3x3"), None, &Clock::default());
    assert!(matches!(in_bundle, Err(ProveError::TooManySolutions(1_000_000))));
}
