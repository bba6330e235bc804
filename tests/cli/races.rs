//! What a race measures and records besides its times.

use serde_json::Value as Json;

use super::experiments::{PUZZLES, experiment, table, with_program};
use super::*;

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} is {:?}", row[column]))
}

fn run_file(scratch: &Scratch) -> Json {
    serde_json::from_str(&scratch.read("out/run.json")).unwrap()
}

fn on_one_hard_puzzle(engines: &str) -> Scratch {
    let scratch = Scratch::new();
    let run = experiment(
        &scratch,
        &format!("engines = {engines}\n[[puzzles]]\nname = 'a'\ngrids = ['{EASTER_MONSTER}']"),
        &[],
    );
    assert_eq!(run.exit, 0, "{}", run.stderr);
    scratch
}

#[test]
fn each_solver_has_the_counters_that_it_tells_and_no_others() {
    let scratch = on_one_hard_puzzle("['varisat', 'batsat', 'native']");
    let columns =
        ["nodes", "clauses", "conflicts", "decisions", "propagations", "encode_seconds", "solve_seconds"];
    for row in table(&scratch, "rows.csv").rows() {
        let filled = Vec::from_iter(
            columns.into_iter().filter(|&name| !row[name].is_empty() && number(&row, name) > 0.0),
        );
        let expected = match &*row["contestant"] {
            "varisat" => vec!["clauses", "encode_seconds", "solve_seconds"],
            "batsat" => columns[1..].to_vec(),
            "native single" => vec!["nodes"],
            _ => vec![],
        };
        assert_eq!(
            (filled, &*row["startup_seconds"], row["cpu_seconds"].is_empty()),
            (expected, "", !cfg!(unix))
        );
        if !row["encode_seconds"].is_empty() {
            let parts = number(&row, "encode_seconds") + number(&row, "solve_seconds");
            assert!((parts / number(&row, "seconds") - 1.0).abs() < 0.002);
        }
    }
}

#[test]
fn the_versions_of_the_built_in_solvers_are_those_that_are_linked() {
    let solvers = &run_file(&on_one_hard_puzzle("['sat', 'batsat', 'bdd']\nnode-limit = 10"))["solvers"];
    let lock = include_str!("../../Cargo.lock").replace('\r', "");
    assert_eq!(solvers.as_object().unwrap().len(), 3);
    for (name, version) in solvers.as_object().unwrap() {
        assert!(lock.contains(&format!("name = \"{name}\"\nversion = {version}")), "{name} {version}");
    }
}

#[test]
fn debians_solvers_tell_their_counters_and_their_versions() {
    for (engine, program, has_version) in [
        ("cadical", "cadical", true),
        ("minisat", "minisat", false),
        ("cryptominisat", "cryptominisat5", true),
    ] {
        if !engines::is_installed(program) {
            continue;
        }
        let scratch = on_one_hard_puzzle(&format!("['{engine}']"));
        let row = &table(&scratch, "rows.csv").rows()[0];
        let [conflicts, decisions, propagations] =
            ["conflicts", "decisions", "propagations"].map(|name| number(row, name));
        assert!(conflicts > 10.0 && decisions > 10.0 && propagations > decisions, "{row:?}");
        assert!(number(row, "startup_seconds") > 0.0 && scratch.read("out/summary.tex").contains("start-up"));
        let run = run_file(&scratch);
        assert_eq!(
            (run["solvers"][engine].is_string(), run["programs_sha256"][engine].is_string()),
            (has_version, true)
        );
    }
}

#[test]
fn a_program_of_the_manifest_has_its_start_up_and_the_version_that_its_command_prints() {
    let (scratch, own) = (Scratch::new(), env!("CARGO_BIN_EXE_unica"));
    let manifest = |option: &str| {
        format!("{}version = {:?}", with_program("all-solutions", &[own, "enumerate"]), [own, option])
    };
    experiment(&scratch, &manifest("--no-such"), &[])
        .assert_fails(2, "line 10: the command for the version failed");
    let summary = experiment(&scratch, &manifest("--version"), &[]).rows();
    assert_eq!(run_file(&scratch)["solvers"]["theirs"], unica(&["--version"]).stdout.trim());
    assert!(
        summary[0]["median_startup_seconds"].is_empty()
            && number(&summary[1], "median_startup_seconds") > 0.0
    );
}

#[test]
fn sat_keeps_its_name_in_the_rows_and_is_varisat_for_the_reader() {
    let scratch = Scratch::new();
    let run =
        experiment(&scratch, &format!("engines = ['dlx', 'sat']\nbaseline = 'varisat'\n{PUZZLES}"), &[]);
    assert_eq!([run.column("contestant"), run.column("label")], [["dlx", "sat"], ["dlx", "varisat"]]);
    assert_eq!(run.column("speed_up")[1], "1");
    assert!(
        ["summary.tex", "cactus-small.svg", "box-small.svg"]
            .iter()
            .all(|name| scratch.read(&format!("out/{name}")).contains("varisat"))
    );
    assert_eq!(
        unica(&["check", SMALL, "--engines", "varisat"]).stdout,
        unica(&["check", SMALL, "--engines", "sat"]).stdout
    );
}

#[test]
fn the_saved_puzzles_are_those_that_ran() {
    let (scratch, again) = (Scratch::new(), Scratch::new());
    let set = "[[puzzles]]\nname = 'a'\n";
    experiment(&scratch, &format!("engines = ['dlx']\nisomorphs = 1\n{set}generate = 3\nbox = '3x2'"), &[]);
    again.write("in.txt", scratch.read("out/puzzles-a.txt"));
    experiment(&again, &format!("engines = ['dlx']\n{set}file = 'in.txt'"), &[]);
    assert_eq!(run_file(&scratch)["inputs_sha256"], run_file(&again)["inputs_sha256"]);
    assert!(scratch.read("out/puzzles-a.txt").lines().count() == 6 && !again.has("out/puzzles-a.txt"));
}

#[test]
fn the_forced_cells_are_a_share_of_the_empty_ones() {
    let scratch = Scratch::new();
    let grids = ["..343412..43432.", SMALL, "................", SMALL_SOLVED, "12....3.......4."];
    let head = "engines = ['dlx']\nforced-cells = true\nby-givens = ['forced', 'nodes']";
    experiment(&scratch, &format!("{head}\n[[puzzles]]\nname = 'a'\ngrids = {grids:?}"), &[]);
    let rows = table(&scratch, "rows.csv");
    assert_eq!([rows.column("forced_low"), rows.column("forced_high")], [["0.2", "1.0", "0.0", "", ""]; 2]);
    assert!(scratch.has("out/forced-a.pdf") && scratch.has("out/nodes-a.svg"));
}
