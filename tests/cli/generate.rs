//! `generate` and `minimise`, and the study of the generators.

use super::*;

fn words(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}

fn generate(options: &str) -> Finished {
    unica(&words(&format!("generate --seed 1 {options}")))
}

#[test]
fn a_seed_gives_the_same_different_puzzles_on_any_threads_and_for_any_count() {
    for method in ["top-down", "bottom-up", "controlled-bias --box 2x3"] {
        let run =
            |count, threads| generate(&format!("-n {count} --threads {threads} --method {method}")).stdout;
        let all = run(20, 1);
        assert_eq!(all.lines().collect::<std::collections::HashSet<_>>().len(), 20);
        assert!(all == run(20, 3) && all.starts_with(&run(7, 2)), "{method}");
    }
}

#[test]
fn a_drawn_seed_is_told_and_repeats_the_run() {
    let first = unica(&["generate", "-q"]);
    let seed = first.stderr.trim_matches(|c: char| !c.is_ascii_digit());
    assert_eq!(unica(&["generate", "--seed", seed]).stdout, first.stdout);
}

#[test]
fn what_is_made_for_any_shape_is_read_back_as_unique() {
    let shapes = [
        "--size 4",
        "--box 3x2 --format csv",
        "--size 16 --givens 150",
        "--size 5 --jigsaw",
        "--size 5 --variant latin",
        "--variant diagonal --givens 40 --symmetry central",
        "--box 2x3 --killer 3",
        "--size 4 --layout samurai",
        "--size 4 --layout cube --format jsonl",
    ];
    for options in shapes {
        let made = generate(&format!("-n 2 {options}"));
        assert_eq!(unica_reading(&made.stdout, &["check"]).column("status"), ["unique"; 2], "{options}");
    }
}

#[test]
fn the_difficulty_is_what_rate_and_check_find() {
    let rated = generate("-n 3 --ser 3.0..4.4 --format csv");
    let sers = unica_reading(&rated.stdout, &["rate"]).column("ser");
    assert!(sers.len() == 3 && sers.iter().all(|ser| (3.0..=4.4).contains(&ser.parse::<f64>().unwrap())));
    assert_eq!(rated.column("ser"), sers);
    assert_eq!(
        unica_reading(&generate("-n 2 --level virtual").stdout, &["check"]).column("rules_level"),
        ["virtual"; 2]
    );
}

#[test]
fn a_technique_that_is_asked_for_is_the_hardest_that_explain_uses() {
    let puzzle = generate("--technique xy-wing").stdout;
    let path =
        |techniques| unica(&["explain", puzzle.trim(), "--format", "jsonl", "--techniques", techniques]);
    let placed = |techniques| {
        let steps = path(techniques).stdout;
        let placements = |step: &str| {
            serde_json::from_str::<serde_json::Value>(step).unwrap()["placements"]
                .as_array()
                .map_or(0, Vec::len)
        };
        steps.lines().map(placements).sum::<usize>()
    };
    let open = puzzle.matches('.').count();
    assert!(placed("..xy-wing") == open && placed("..xy-wing,no-xy-wing") < open);
}

#[test]
fn an_impossible_request_is_refused_or_ends_with_a_message() {
    generate("--givens 16").assert_fails(2, "fewer than 17");
    generate("--size 16 --ser 3..").assert_fails(2, "9x9");
    generate("--pattern xx..").assert_fails(2, "has 4 cells");
    generate("--givens 17 --timeout 0.1").assert_fails(1, "may be impossible");
    generate("--size 25 --minimal --time-limit 0.1").assert_fails(1, "--time-limit");
    let all = generate("--size 4 --givens 16 -n 300");
    all.assert_fails(1, "only 288 of 300");
    assert_eq!(all.stdout.lines().count(), 288);
}

#[test]
fn sheets_show_each_puzzle_and_its_solution() {
    let scratch = Scratch::new();
    assert_eq!(unica(&["generate", "-n", "5", "--seed", "1", "-o", &scratch.path("sheets.html")]).exit, 0);
    let page = scratch.read("sheets.html");
    assert_eq!(["<svg", "<h1>Puzzles", "<h1>Solutions"].map(|part| page.matches(part).count()), [10, 2, 1]);
}

#[test]
fn minimise_leaves_no_given_to_spare_and_only_takes_unique_puzzles() {
    let done = unica_reading(&format!("{SMALL_SOLVED}\n{SKY_ONE}\n"), &["minimise", "--seed", "1"]);
    let [minimal, ""] = done.stdout.lines().collect::<Vec<_>>()[..] else { panic!("{}", done.stdout) };
    assert_eq!(unica(&["check", minimal]).column("solution"), [SMALL_SOLVED]);
    assert_eq!(unica(&["diagnose", minimal, "--format", "csv"]).column("redundant"), [""]);
    assert!(done.stderr.contains("line 2: its status is multiple"), "{}", done.stderr);
}

#[test]
fn the_study_estimates_the_number_of_minimal_puzzles() {
    let scratch = Scratch::new();
    let done =
        unica(&["experiment", "experiments/generators.toml", "--first", "4", "-o", &scratch.path("out")]);
    assert_eq!(done.column("generator"), ["top-down", "bottom-up", "controlled-bias", "unbiased"]);
    let count = Finished { stdout: scratch.read("out/count.csv"), ..done };
    let [estimate, error] = ["estimate", "error"].map(|name| count.column(name)[1].parse::<f64>().unwrap());
    assert!(error < estimate && (estimate - 3.1e37).abs() < 3.0 * error, "{estimate:e} {error:e}");
}

#[test]
fn a_set_of_an_experiment_can_name_a_method() {
    let scratch = Scratch::new();
    let run = |more: &str| {
        let text = format!(
            "study = 'rule-levels'\n[[puzzles]]\nname = 'a'\ngenerate = 5\nmethod = 'bottom-up'\n{more}"
        );
        unica(&["experiment", &scratch.write("study.toml", text), "-o", &scratch.path("out")])
    };
    assert_eq!(run("").column("puzzles"), ["5"]);
    run("givens = [30]").assert_fails(2, "line 5: a method makes minimal puzzles");
}

#[test]
fn a_difficulty_is_met_on_any_shape_and_on_any_threads() {
    let classic = ["easy", "medium", "hard", "expert", "extreme"].map(|word| ("--symmetry none", word));
    let others =
        [("--killer", "easy"), ("--killer", "expert"), ("--jigsaw", "medium"), ("--size 12", "medium")];
    for (shape, word) in classic.into_iter().chain(others) {
        let run = |threads| generate(&format!("-n 2 {shape} --difficulty {word} --threads {threads}")).stdout;
        let made = run(1);
        let rated = unica_reading(&made, &["rate", "--columns=difficulty"]);
        assert_eq!(rated.column("difficulty"), [word; 2], "{shape}");
        assert_eq!(made, run(2), "{shape} {word}");
    }
    assert_eq!(generate("--difficulty hard --format csv").column("difficulty"), ["hard"]);
}

#[test]
fn a_hopeless_difficulty_ends_with_its_cause() {
    generate("--size 4 --difficulty extreme").assert_fails(2, "every unique 4x4 puzzle");
    generate("--size 6 --givens 36 --difficulty hard").assert_fails(1, "tries had this difficulty");
    generate("--difficulty tough").assert_fails(2, "easy, medium, hard, expert, extreme");
}
