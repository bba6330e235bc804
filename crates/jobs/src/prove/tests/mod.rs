mod kinds;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rand::RngExt;
use tempfile::TempDir;
use unica_model::puzzle::{Budget, Cell, Edit, Value};
use unica_model::testing::*;

use unica_proof::{CLAIM_FILE, DRAT_FILE, FORMULA_FILE, Fault, verify};

use unica_model::puzzle::{Constraint, Rule, Spec};

use super::*;

fn prove(puzzle: &Puzzle, id: Option<&str>, folder: &Path, clock: &Clock) -> Result<Status, ProveError> {
    Prover::new(ProofFormat::Drat, false).certify(puzzle, id, folder, clock)
}

struct Proved {
    _root: TempDir,
    folder: PathBuf,
    status: Status,
}

impl Proved {
    fn new(puzzle: &Puzzle) -> Proved {
        Proved::by(ProofFormat::Drat, false, puzzle)
    }

    fn by(format: ProofFormat, counts: bool, puzzle: &Puzzle) -> Proved {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("1");
        let status = Prover::new(format, counts).certify(puzzle, None, &folder, &Clock::default()).unwrap();
        Proved { _root: root, folder, status }
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    /// Gives the verdict while `file` holds `forged`, and then restores the file.
    fn with(&self, file: &str, forged: impl AsRef<[u8]>) -> Result<Certificate, String> {
        let honest = self.read(file);
        fs::write(self.folder.join(file), forged).unwrap();
        let verdict = verify(&self.folder, &Clock::default());
        fs::write(self.folder.join(file), honest).unwrap();
        verdict.map(|checked| checked.certificate).map_err(|rejection| rejection.to_string())
    }

    #[track_caller]
    fn rejects(&self, file: &str, forged: impl AsRef<[u8]>, cause: &str) {
        let rejection = self.with(file, forged).unwrap_err();
        assert!(rejection.contains(cause), "{rejection}");
    }

    /// The formula with one more clause, and a header that admits to it.
    fn formula_with(&self, clause: &str) -> String {
        let formula = self.read(FORMULA_FILE);
        let header = formula.lines().find(|line| line.starts_with('p')).unwrap();
        let (start, count) = header.rsplit_once(' ').unwrap();
        formula.replace(header, &format!("{start} {}", count.parse::<u64>().unwrap() + 1)) + clause
    }
}

/// Different unique puzzles that unit propagation cannot decide.
fn hard_ones() -> Vec<(Puzzle, Proved)> {
    let rng = &mut seeded(5);
    let images = (0..6).map(|_| shuffled(rng, &puzzle(EASTER_MONSTER)));
    images.map(|image| (image.clone(), Proved::new(&image))).collect()
}

#[test]
fn certificates_of_every_status_and_shape_are_true() {
    let shapes = [("2x2", 0.2..1.0), ("3x2", 0.3..0.7), ("3x3", 0.35..0.6)];
    let mut puzzles: Vec<Puzzle> =
        shapes.into_iter().flat_map(|(boxes, densities)| assorted(2, boxes, densities, 40)).collect();
    puzzles.extend([
        puzzle(NORVIG_IMPOSSIBLE),
        random_puzzle(&mut seeded(1), "3x3", 1.0),
        random_puzzle(&mut seeded(1), "4x4", 0.8),
    ]);
    for (index, puzzle) in puzzles.iter().enumerate() {
        let count = if index == 120 { 0 } else { reference_solutions(puzzle, 2).len() };
        let proved = Proved::new(puzzle);
        assert_eq!(proved.status, status_of(puzzle, count as u64, true), "{}", puzzle.givens());
        assert_eq!(verify(&proved.folder, &Clock::default()).unwrap().certificate.puzzle, *puzzle);
        assert_eq!(proved.folder.join(DRAT_FILE).exists(), count < 2);
    }
}

#[test]
fn a_truncated_proof_is_rejected() {
    let rng = &mut seeded(6);
    for (_, proved) in hard_ones() {
        let proof = proved.read(DRAT_FILE);
        for length in (0..8).map(|_| rng.random_range(0..proof.len() - 2)).chain([0, proof.len() - 2]) {
            proved.rejects(DRAT_FILE, &proof[..length], DRAT_FILE);
        }
        let half = &proof[..=proof[..proof.len() / 2].rfind('\n').unwrap()];
        proved.rejects(DRAT_FILE, format!("{half}0\n"), "does not follow");
    }
}

#[test]
fn the_files_of_another_puzzle_are_rejected() {
    for pair in hard_ones().windows(2) {
        let (own, other) = (&pair[0].1, &pair[1].1);
        own.rejects(DRAT_FILE, other.read(DRAT_FILE), "does not follow");
        own.rejects(FORMULA_FILE, other.read(FORMULA_FILE), "not a rule of the puzzle");
        own.rejects(CLAIM_FILE, other.read(CLAIM_FILE), "not a rule of the puzzle");
    }
}

#[test]
fn a_formula_with_an_extra_clause_is_rejected() {
    let rng = &mut seeded(7);
    for (puzzle, proved) in hard_ones() {
        let open = puzzle.shape().cells().find(|&cell| puzzle.givens()[cell].is_none()).unwrap();
        let guess = 9 * open.index() + rng.random_range(1..=9);
        for clause in
            [format!("{guess} 0\n"), format!("-{guess} 0\n"), format!("-1 {guess} 0\n"), "0\n".to_owned()]
        {
            proved.rejects(FORMULA_FILE, proved.formula_with(&clause), "not a rule of the puzzle");
        }
        proved.rejects(FORMULA_FILE, proved.read(FORMULA_FILE) + "-1 -2 0\n", "announces");
    }
}

#[test]
fn a_false_claim_is_rejected_although_its_proof_is_sound() {
    let monster = puzzle(EASTER_MONSTER);
    let proved = Proved::new(&monster);
    let solution = reference_solutions(&monster, 1);
    let claim = |puzzle, status, solutions: &[Grid]| {
        let mut json = Vec::new();
        Certificate::new(None, puzzle, status, solutions.to_vec()).write_json(&mut json).unwrap();
        String::from_utf8(json).unwrap()
    };
    let first = monster.givens().placements().next().unwrap();
    let looser = monster.edited(&[Edit { cell: first.cell, content: None }]);
    let cases = [
        (claim(&looser, Status::Unique, &solution), "not a rule"),
        (claim(&monster, Status::Inconsistent, &[]), "not a rule"),
        (claim(&monster, Status::Contradictory, &[]), "no givens clash"),
        (claim(&monster, Status::Inconsistent, &solution), "takes 0 solutions"),
        (claim(&monster, Status::Multiple, &[solution[0].clone(), solution[0].clone()]), "are the same"),
        (claim(&monster, Status::Unique, &[monster.givens().clone()]), "does not solve"),
        (claim(&monster, Status::Unknown, &[]), "the status is not"),
        (proved.read(CLAIM_FILE).replacen("\"1..", "\"...", 1), "not the givens of"),
        (proved.read(CLAIM_FILE).replacen("\"version\": 1", "\"version\": 3, \"new\": 0", 1), "version 3"),
    ];
    for (forged, cause) in cases {
        proved.rejects(CLAIM_FILE, forged, cause);
    }
}

#[test]
fn absurd_files_are_rejected_with_their_place() {
    let proved = Proved::new(&puzzle(EASTER_MONSTER));
    proved.rejects(FORMULA_FILE, "p cnf 4000000000 1\n", "formula.cnf, line 1: the header has 4000000000");
    proved.rejects(FORMULA_FILE, "p cnf 729 18446744073709551615\n", "announces");
    proved.rejects(DRAT_FILE, "c\n-2147483648 0\n", "proof.drat, line 2: number 1 is not a literal");
    proved.rejects(DRAT_FILE, "1 0 0\n", "not one clause");
    proved.rejects(DRAT_FILE, b"a\x82\x00", "not text");
    proved.rejects(DRAT_FILE, vec![0; 3 << 20], "over 1 MB");
    proved.rejects(CLAIM_FILE, "[".repeat(100_000), CLAIM_FILE);
    proved.rejects(CLAIM_FILE, vec![b' '; 65 << 20], "over 64 MB");
}

#[test]
fn a_proof_that_hoards_true_lemmas_is_rejected() {
    // Three cells share two values, which unit propagation cannot see.
    let mut puzzle = empty("2x3");
    (33..36).for_each(|cell| puzzle.restrict(Cell::at(cell), (1..=2).filter_map(Value::new)));
    let weakened = |bits: u32| {
        (0..16)
            .map(|bit| format!("{}{} ", if bits >> bit & 1 == 1 { "-" } else { "" }, 3 + bit))
            .collect::<String>()
    };
    let hoard: String = (0..40_000).map(|bits| format!("-1 -2 {}0\n", weakened(bits))).collect();
    Proved::new(&puzzle).rejects(DRAT_FILE, hoard, "keeps more clauses");
}

#[test]
fn no_damage_makes_a_false_claim_pass() {
    let rng = &mut seeded(8);
    let proved = Proved::new(&puzzle("1.....1..3.....2"));
    for _ in 0..1500 {
        let file = [CLAIM_FILE, FORMULA_FILE, DRAT_FILE][rng.random_range(0..3)];
        let mut bytes = proved.read(file).into_bytes();
        let at = rng.random_range(0..bytes.len());
        bytes[at] = b"0123459-. \n\"d\xFF"[rng.random_range(0..14)];
        if let Ok(claim) = proved.with(file, bytes) {
            assert_eq!(claim.solutions, reference_solutions(&claim.puzzle, 3));
        }
    }
}

#[test]
fn a_proof_that_runs_out_of_time_leaves_nothing() {
    let root = tempfile::tempdir().unwrap();
    let clock = Budget::default().with_timeout(Duration::ZERO).start();
    let outcome = prove(&puzzle(EASTER_MONSTER), None, &root.path().join("1"), &clock);
    assert!(matches!(outcome, Err(ProveError::Stopped(Stop::TimedOut))));
    assert_eq!(root.path().read_dir().unwrap().count(), 0);
}

#[test]
fn certificates_of_rules_verify_with_the_right_status() {
    for (puzzle, solutions) in variants::of_every_kind(4) {
        assert_eq!(Proved::new(&puzzle).status, status_of(&puzzle, solutions.len() as u64, true));
    }
}

/// The checker is offered clauses at random. Each that it accepts must be true in every solution.
#[test]
fn the_audit_of_rules_accepts_no_clause_that_a_solution_breaks() {
    let (rng, mut accepted) = (&mut seeded(1), 0);
    for (puzzle, solutions) in (0..400).map(variants::arbitrary).filter(|(puzzle, _)| puzzle.has_rules()) {
        let formula = Formula::new(&puzzle, &Encoding { reduce: false, ..Encoding::default() }, &[]);
        let mut certificate = Certificate::new(None, &puzzle, Status::Inconsistent, Vec::new());
        certificate.definitions = definitions(&formula.variables, puzzle.shape());
        let audit = unica_proof::Audit::new(&certificate, &Clock::default()).unwrap();
        let models: Vec<Vec<bool>> =
            solutions.iter().map(|solution| model_of(&puzzle, solution, &formula.variables)).collect();
        // These are near misses: the encoder's own clauses, with a literal dropped, negated or moved.
        for clause in formula.clauses.iter().skip(300).filter(|clause| !clause.is_empty()) {
            let mut clause: Vec<i32> = clause.iter().map(|literal| literal.to_dimacs() as i32).collect();
            let literal = clause.swap_remove(rng.random_range(0..clause.len()));
            let changed = [0, -literal, literal + 1, literal - 4][rng.random_range(0..4)];
            clause.extend(Some(changed).filter(|changed| (1..=audit.variables).contains(&changed.abs())));
            clause.sort_unstable();
            clause.dedup();
            if audit.accepts(&clause) {
                let holds = |model: &Vec<bool>| {
                    clause.iter().any(|&literal| model[literal.unsigned_abs() as usize - 1] == (literal > 0))
                };
                assert!(
                    models.iter().all(holds),
                    "{clause:?} for {}",
                    unica_model::puzzle::Spec::of(&puzzle).to_json()
                );
                accepted += models.len().min(1);
            }
        }
    }
    assert!(accepted > 500, "{accepted}");
}

fn model_of(puzzle: &Puzzle, solution: &Grid, variables: &Variables) -> Vec<bool> {
    fn add_branches<'a>(
        constraints: impl Iterator<Item = &'a Constraint>,
        solution: &Grid,
        holding: &mut Vec<bool>,
    ) {
        for constraint in constraints {
            if let Constraint::AnyOf { branches, .. } = constraint {
                holding.extend(
                    branches.iter().map(|branch| branch.iter().all(|own| !own.is_broken_by(solution))),
                );
                add_branches(branches.iter().flatten(), solution, holding);
            }
        }
    }
    let mut branches = Vec::new();
    add_branches(puzzle.constraints(), solution, &mut branches);
    let mut model: Vec<bool> =
        variables.placements().iter().map(|at| solution[at.cell] == Some(at.value)).collect();
    for meaning in &variables.meanings {
        match meaning {
            Meaning::Any(inputs) => model.push(inputs.iter().any(|input| model[input.index()])),
            Meaning::All(inputs) => model.push(inputs.iter().all(|input| model[input.index()])),
            Meaning::Branch(number) => model.push(branches[*number]),
            Meaning::Diagram(Diagram { cells, layers, .. }) => {
                let mut node = 1;
                for (pair, &cell) in layers.windows(2).zip(cells).take_while(|(pair, _)| !pair[0].is_empty())
                {
                    node = if node == 0 {
                        0
                    } else {
                        pair[0][node - 1][solution[cell].unwrap().index()] as usize
                    };
                    model.extend((1..=pair[1].len()).map(|own| own == node));
                }
            }
            Meaning::Implied(_) => {}
        }
    }
    model
}

/// A certificate keeps its formula and its proof, and is passed off for the puzzle with one rule changed.
#[test]
fn a_certificate_is_none_for_other_rules() {
    let (rng, mut rejected) = (&mut seeded(2), 0);
    for (puzzle, solutions) in
        (0..700).map(variants::arbitrary).filter(|(puzzle, all)| puzzle.has_rules() && all.len() < 2)
    {
        let proved = Proved::new(&puzzle);
        let mut claim: serde_json::Value = serde_json::from_str(&proved.read(CLAIM_FILE)).unwrap();
        for _ in 0..8 {
            let mut rules = puzzle.all_rules();
            let place = rng.random_range(0..rules.len());
            let mut arguments = rules[place].arguments().to_vec();
            if let Some(other) = variants::random_rule(rng, rules[place].kind(), puzzle.shape()) {
                arguments = other.arguments().to_vec();
            }
            let changed =
                Rule::new(rules[place].kind(), rules[place].cells().to_vec(), arguments, puzzle.shape());
            rules.splice(place..=place, changed.ok().filter(|_| rng.random_bool(0.7)));
            let other = puzzle.stating(rules);
            if reference_solutions(&other, usize::MAX)
                .iter()
                .any(|grid| other.is_solved_by(grid) && !solutions.contains(grid))
            {
                claim["spec"] = Spec::of(&other).to_json();
                assert!(proved.with(CLAIM_FILE, claim.to_string()).is_err(), "{puzzle} as {other}");
                rejected += 1;
            }
        }
    }
    assert!(rejected > 200, "{rejected}");
}

#[test]
fn an_implied_sum_and_a_run_must_be_borne_out_by_the_puzzle() {
    let cage = r#""size":4,"box":[2,2],"rules":[{"type":"cage","sum":3,"cells":["r1c1","r1c2"]}]"#;
    let claim =
        Certificate::new(None, &variants::described(cage, &".".repeat(16)), Status::Inconsistent, Vec::new());
    let is_taken = |definition: serde_json::Value| {
        let certificate =
            Certificate { definitions: vec![serde_json::from_value(definition).unwrap()], ..claim.clone() };
        unica_proof::Audit::new(&certificate, &Clock::default()).is_ok()
    };
    let implied = |total: i64| serde_json::json!({"is": "implied", "by": [{"terms": "-1*r1c2 -1*r1c1", "total": total}]});
    let run = |cell: &str| {
        let nodes = [["1 1 1 1"], ["1 1 1 1"]];
        serde_json::json!({"is": "diagram", "variable": 65, "cells": ["r1c1", cell], "runs": [2], "nodes": nodes})
    };
    assert_eq!(
        [implied(-3), implied(-4), run("r2c2"), run("r2c3")].map(is_taken),
        [true, false, true, false]
    );
}

#[test]
fn the_certificate_of_a_killer_is_none_for_other_cages() {
    let proved = Proved::new(&puzzle(include_str!("../../../../../samples/variants/killer.json")));
    let mut claim: serde_json::Value = serde_json::from_str(&proved.read(CLAIM_FILE)).unwrap();
    assert_eq!(proved.with(CLAIM_FILE, claim.to_string()).unwrap().status, Status::Unique);
    claim["spec"]["rules"].as_array_mut().unwrap().remove(0);
    proved.rejects(CLAIM_FILE, claim.to_string(), "the puzzle");
}

#[test]
fn a_claim_past_the_limits_is_refused() {
    let proved = Proved::new(&puzzle("1..............."));
    let mut claim: serde_json::Value = serde_json::from_str(&proved.read(CLAIM_FILE)).unwrap();
    claim["definitions"] = serde_json::json!([{"variable": 65, "is": "any", "of": vec![1; 5000]}]);
    proved.rejects(CLAIM_FILE, claim.to_string(), "definition 1 has over 4096 inputs");
    proved.rejects(CLAIM_FILE, format!("[{}1]", "1,".repeat(4_000_000)), "over 4,000,000 entries");
}

#[test]
fn the_clock_holds_for_a_claim_without_a_proof_and_for_a_certificate_that_is_kept() {
    let (loose, clock) = (puzzle("1..............."), Budget::default().with_timeout(Duration::ZERO).start());
    let proved = Proved::new(&loose);
    assert_eq!(verify(&proved.folder, &clock).unwrap_err().fault, Fault::Stopped(Stop::TimedOut));
    assert!(matches!(prove(&loose, None, &proved.folder, &clock), Err(ProveError::Stopped(Stop::TimedOut))));
    assert!(Session::new(Varisat::new(&clock), &loose, &Encoding::default(), &clock).is_err());
}

#[test]
fn a_users_folder_with_the_name_of_the_draft_is_kept() {
    let root = tempfile::tempdir().unwrap();
    let notes = root.path().join("a.partial/notes.txt");
    fs::create_dir(notes.parent().unwrap()).unwrap();
    fs::write(&notes, "mine").unwrap();
    let into = |name| prove(&puzzle("1..............."), None, &root.path().join(name), &Clock::default());
    assert!(matches!(into("a"), Err(ProveError::Taken(_))) && into("a.b").is_ok() && notes.exists());
}

#[test]
fn a_puzzle_keeps_its_digest_in_its_certificate() {
    for (puzzle, _) in (0..40).map(variants::arbitrary) {
        let read = verify(&Proved::new(&puzzle).folder, &Clock::default()).unwrap().certificate.puzzle;
        assert_eq!(inventory::digest_of(1, &read), inventory::digest_of(1, &puzzle));
    }
}
