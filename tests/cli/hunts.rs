//! `hunt`. The searches themselves are held to plain ones beside their code.

use std::collections::BTreeSet;
use std::fs;

use super::*;

const SEVENTEEN: &str = ".5.....86...9.....2....4...3............81.5.9......4.........3......2.9.8..6....";
const MINIMAL: &str = ".6.3..5.2..5.4.........2.9.......63...1.65.2.5..9..8....3.....979...........5..1.";

fn lines(finished: &Finished) -> Vec<&str> {
    finished.stdout.lines().collect()
}

/// Gives one column of a command's table for these puzzles.
fn of_each(command: &str, column: &str, puzzles: &str) -> Vec<String> {
    unica_reading(puzzles, &[command, "--columns", column]).column(column)
}

fn classes(puzzles: &str) -> BTreeSet<String> {
    unica_reading(puzzles, &["canon"]).stdout.lines().map(String::from).collect()
}

fn words(line: &str) -> Finished {
    unica(&Vec::from_iter(line.split(' ')))
}

#[test]
fn neighbours_are_unique_and_the_options_sift_them() {
    let neighbours = |options: &str| words(format!("hunt neighbours {MINIMAL} {options}").trim());
    let all = neighbours("");
    all.assert_fails(0, "130 puzzles; the search was complete");
    assert!(of_each("check", "status", &all.stdout).iter().all(|status| status == "unique"));

    let flags = of_each("diagnose", "minimal", &all.stdout);
    let minimal =
        Vec::from_iter(lines(&all).into_iter().zip(flags).filter(|(_, is)| is == "true").map(|own| own.0));
    assert!(minimal.len() == 85 && lines(&neighbours("--minimal")) == minimal);

    let pattern = |line: &str| Vec::from_iter(line.chars().map(|symbol| symbol == '.'));
    let alike = Vec::from_iter(lines(&all).into_iter().filter(|line| pattern(line) == pattern(MINIMAL)));
    assert_eq!(lines(&neighbours("--same-pattern")), alike);

    let folder = tempfile::tempdir().unwrap();
    let known = folder.path().join("known.txt");
    fs::write(&known, unica_reading(&lines(&all)[..50].join("\n"), &["shuffle", "--seed", "1"]).stdout)
        .unwrap();
    assert_eq!(
        lines(&unica(&["hunt", "neighbours", MINIMAL, "--known", known.to_str().unwrap()])),
        lines(&all)[50..]
    );
}

#[test]
fn rounds_go_on_from_the_finds_and_repeat_no_class_on_any_number_of_threads() {
    let small = |options: &str| words(&format!("hunt neighbours {SMALL} {options}"));
    let (one, two) = (small("--rounds 1"), small("--rounds 2"));
    let onward = unica_reading(&one.stdout, &["hunt", "neighbours"]);
    let mut expected = BTreeSet::from_iter(lines(&one).into_iter().chain(lines(&onward)));
    expected.remove(SMALL);
    assert_eq!((lines(&two).len(), BTreeSet::from_iter(lines(&two))), (expected.len(), expected));

    // The 4x4 puzzles with four givens fall into 13 classes.
    let distinct = small("--off 2 --on 2 --rounds 9 --distinct --threads 1");
    assert_eq!((lines(&distinct).len(), classes(&format!("{}{SMALL}", distinct.stdout)).len()), (12, 13));
    assert_eq!(distinct.stdout, small("--off 2 --on 2 --rounds 9 --distinct --threads 3").stdout);
}

#[test]
fn the_neighbours_of_a_variant_keep_its_rules() {
    let found = words("hunt neighbours samples/variants/diagonal.json");
    assert!(lines(&found).len() > 1 && lines(&found).iter().all(|line| line.contains("diagonal")));
    assert!(of_each("check", "status", &found.stdout).iter().all(|status| status == "unique"));
}

#[test]
fn a_hopeless_request_is_refused_with_its_size() {
    for (request, message) in [
        (format!("neighbours {SEVENTEEN} --off 5 --on 5"), "grids to try, and the limit is 1e12"),
        (format!("neighbours {SEVENTEEN} --off 18"), "no puzzle of the input has more than 17 givens"),
        (format!("fewest {SEVENTEEN} --givens 30"), "nodes and puzzles, and the limit is 1e11"),
        (format!("fewest {SMALL} --givens 17"), "the grid has 16 cells"),
        (format!("unavoidable {SEVENTEEN} --max-size 40"), "nodes, and the limit is 2e10"),
        ("sparse --givens 16".to_owned(), "5,472,730,538"),
        ("sparse --box 4x4".to_owned(), "up to 9 values"),
        (format!("hard {SMALL}"), "classic 9x9 grid only"),
        (format!("hard {SEVENTEEN} --pattern {MINIMAL}"), "does not fit the pattern"),
        (format!("sparse {SEVENTEEN} {SMALL}"), "another shape"),
        ("neighbours 1............... 11..............".to_owned(), "there is no unique puzzle"),
        ("sparse 1...............".to_owned(), "there is no unique puzzle"),
        ("fewest 1............... --givens 4".to_owned(), "it has several solutions"),
        ("unavoidable samples/variants/killer.json".to_owned(), "only rules are houses"),
    ] {
        let refused = words(&format!("hunt {request}"));
        refused.assert_fails(2, message);
        assert_eq!(refused.stdout, "");
    }
    words("census fewest-givens --box 2x4").assert_fails(2, "1,673,187");
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    words(&format!("hunt neighbours {SEVENTEEN} --off 5 --on 5 --time-limit 0.1"))
        .assert_fails(1, "was not complete");
    words(&format!("hunt unavoidable {SEVENTEEN} --max-size 40 --time-limit 0.1"))
        .assert_fails(1, "all the sets of up to");
}

#[test]
fn a_grid_gives_its_sets_and_its_puzzles() {
    let sets = words("hunt unavoidable 1234341221434321 --max-size 4");
    assert_eq!((sets.rows().len(), sets.column("cells")[0].as_str()), (8, "r1c1 r1c2 r3c1 r3c2"));
    let puzzles = words(&format!("hunt fewest {SMALL} --givens 4"));
    puzzles.assert_fails(0, "128 puzzles; the search was complete");
    assert!(lines(&puzzles).contains(&SMALL));
    assert!(of_each("check", "solution", &puzzles.stdout).iter().all(|solution| solution == SMALL_SOLVED));
    words(&format!("hunt fewest {SEVENTEEN} --givens 12"))
        .assert_fails(0, "0 puzzles; the search was complete");
}

#[test]
fn a_sparse_hunt_ends_at_its_target_with_new_puzzles_of_different_classes() {
    let found = words(&format!("hunt sparse {MINIMAL} --givens 19 -n 5 --rounds 1000"));
    assert_eq!((found.exit, classes(&found.stdout).len()), (0, 5));
    assert!(of_each("check", "clues", &found.stdout).iter().all(|clues| clues.parse::<u8>().unwrap() <= 19));
    words(&format!("hunt sparse {MINIMAL} --givens 17 --rounds 1"))
        .assert_fails(1, "only 0 of 1 puzzle with 17 givens");

    let all = words("hunt sparse --box 2x2 --givens 4 -n 14 --rounds 1000");
    all.assert_fails(1, "only 13 of 14 puzzles");
    let diagonal = words("hunt sparse --box 2x3 --variant diagonal --rounds 2");
    assert_eq!(of_each("check", "status", &diagonal.stdout), ["unique"]);
}

#[test]
fn a_hard_hunt_reports_the_ratings_of_rate_and_can_keep_a_pattern() {
    let found = words("hunt hard --ser 9 -n 2 --rounds 1000");
    assert_eq!((found.exit, found.column("ser")), (0, of_each("rate", "ser", &found.stdout)));
    assert!(found.column("ser").iter().all(|ser| ser.parse::<f64>().unwrap() >= 9.0));

    let pattern = |line: &str| Vec::from_iter(line.chars().map(|symbol| symbol == '.'));
    let alike = words(&format!("hunt hard {MINIMAL} --pattern {MINIMAL} -n 3 --rounds 3")).column("puzzle");
    assert!(
        alike.len() == 3 && alike.iter().all(|line| line != MINIMAL && pattern(line) == pattern(MINIMAL))
    );
}

#[test]
fn a_climb_that_has_stalled_gives_way_to_another() {
    let folder = tempfile::tempdir().unwrap();
    let (file, path) = (folder.path().join("finds.csv"), folder.path().join("finds.csv.pool"));
    let hunt = |rounds: &str| {
        assert_eq!(unica(&["hunt", "hard", "--rounds", rounds, "-o", file.to_str().unwrap()]).exit, 0);
        serde_json::from_slice::<serde_json::Value>(&fs::read(&path).unwrap()).unwrap()
    };
    let mut pool = hunt("2");
    assert_eq!(pool["sown"], 16);
    pool["rounds"] = 50.into();
    fs::write(&path, pool.to_string()).unwrap();
    let later = hunt("51");
    assert_eq!((&later["sown"], &later["peak"][1]), (&32.into(), &51.into()));
}

#[test]
fn a_hunt_goes_on_from_its_pool_to_the_bytes_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("finds.csv");
    let hunt = |goal: &str, more: &[&str]| {
        unica(&[&["hunt", goal, "-n", "6", "-o", file.to_str().unwrap()], more].concat())
    };
    for goal in ["sparse", "hard"] {
        hunt(goal, &["--rounds", "4", "--resume"]).assert_fails(2, "has a pool beside it");
        hunt(goal, &["--rounds", "2", "--threads", "1"]);
        hunt(goal, &["--rounds", "4", "--seed", "5"]).assert_fails(2, "its hunt had another seed");
        hunt(goal, &["--rounds", "4", "--threads", "3"]).assert_fails(0, "goes on after 2 rounds");
        let mut portable = Command::from_std(command(&["hunt", goal, "-n", "6", "--rounds", "4"]));
        let whole = Finished::from(portable.env("UNICA_SIMD", "portable").output().unwrap());
        assert_eq!(fs::read_to_string(&file).unwrap(), whole.stdout);
        fs::remove_file(folder.path().join("finds.csv.pool")).unwrap();
    }
}

#[test]
fn a_pool_of_version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (file, pool) = (folder.path().join("finds.csv"), folder.path().join("finds.csv.pool"));
    fs::copy("tests/stored/hunt-1/finds.csv.pool", &pool).unwrap();
    let hunt = || {
        unica(&["hunt", "sparse", "--box", "2x2", "-n", "3", "--rounds", "1", "-o", file.to_str().unwrap()])
    };
    hunt().assert_fails(0, "goes on after 1 round");
    for (own, stored) in [(&file, "finds.csv"), (&pool, "finds.csv.pool")] {
        assert_eq!(fs::read(own).unwrap(), fs::read(format!("tests/stored/hunt-1/{stored}")).unwrap());
    }
    fs::write(&pool, "my notes").unwrap();
    hunt().assert_fails(2, "not version 1 of the format unica-pool");
    assert_eq!(fs::read_to_string(&pool).unwrap(), "my notes");
}

#[test]
fn shards_hunt_apart_and_merge_keeps_the_best_of_all() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["1", "2"].map(|number| folder.path().join(format!("{number}.csv")).display().to_string());
    let mut parts = Vec::new();
    for (file, shard) in files.iter().zip(["1/2", "2/2"]) {
        assert_eq!(
            unica(&["hunt", "sparse", "-n", "4", "--rounds", "2", "--shard", shard, "-o", file]).exit,
            0
        );
        parts.extend(of_each("check", "clues", &fs::read_to_string(file).unwrap()));
    }
    assert_ne!(fs::read(&files[0]).unwrap(), fs::read(&files[1]).unwrap());
    parts.sort();
    assert_eq!(unica(&["merge", &files[1], &files[0]]).column("clues"), parts[..4]);
    unica(&["merge", &files[0]]).assert_fails(2, "shard 2/2 is missing");
}

#[test]
fn backdoors_are_rated_by_their_size_and_number() {
    let rated = unica(&["rate", SMALL, MINIMAL, EASTER_MONSTER, "--columns", "backdoor_size,backdoors"]);
    assert_eq!(rated.column("backdoor_size"), ["0", "1", "3"]);
    assert_eq!(rated.column("backdoors")[..2], ["1", "21"]);
    let killer = words("rate samples/variants/killer.json --columns backdoor_size,reason");
    assert!(killer.column("backdoor_size") == [""] && killer.stdout.contains("beyond houses"));
}
