//! Every shape and rule through the same commands.

use super::*;

fn samples() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/variants");
    let mut paths: Vec<String> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path().display().to_string()).collect();
    paths.sort();
    paths
}

fn over_samples(words: &[&str]) -> Finished {
    let finished =
        unica(&words.iter().copied().chain(samples().iter().map(String::as_str)).collect::<Vec<_>>());
    assert_eq!(finished.exit, 0, "{}", finished.stderr);
    finished
}

fn solution_of(path: &str) -> String {
    let sample: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    sample["solution"].as_str().unwrap().to_owned()
}

#[test]
fn each_sample_has_its_one_solution_by_sat_and_by_search() {
    let solutions: Vec<String> = samples().iter().map(|path| solution_of(path)).collect();
    for engine in ["sat", "native"] {
        let checked = over_samples(&["check", "--expect=unique", "--engines", engine]);
        assert_eq!(checked.column("solution"), solutions);
        assert!(checked.column("claimed").iter().all(|claimed| claimed == "right"));
    }
    assert_eq!(over_samples(&["solve"]).stdout, solutions.join("\n") + "\n");
    assert!(over_samples(&["count"]).column("solutions").iter().all(|count| count == "1"));
}

#[test]
fn a_setters_text_is_a_puzzle_on_the_command_line_and_links_carry_the_solution() {
    let sample = "samples/variants/lines.json";
    for format in ["iss", "fpuzzles", "sudokupad"] {
        let written = unica(&["convert", sample, "--format", format]).stdout;
        let checked = unica(&["check", written.trim(), "--columns=solution,claimed"]);
        assert_eq!(checked.column("solution"), [solution_of(sample)]);
        assert_eq!(checked.column("claimed"), [if format == "iss" { "" } else { "right" }]);
    }
    unica(&["convert", "samples/variants/outside.json", "--format=fpuzzles"])
        .assert_fails(2, "numbered room");
}

#[test]
fn a_report_reads_back_as_the_same_puzzles() {
    let report = over_samples(&["check", "--columns=id,puzzle,agree,spec"]);
    assert!(report.column("agree").iter().all(|agree| agree == "true"));
    let again = unica_reading(&report.stdout, &["check", "--columns=id,puzzle,agree,spec"]);
    assert_eq!(again.stdout, report.stdout);
    unica(&["convert", "samples/variants/killer.json"]).assert_fails(2, "write it as jsonl or csv");
}

#[test]
fn each_sample_has_a_certificate_that_verifies() {
    let scratch = Scratch::new();
    over_samples(&["prove", "-o", &scratch.path("proofs")]);
    let verified = unica(&["verify", &scratch.path("proofs")]);
    assert_eq!((verified.exit, verified.column("status")), (0, vec!["unique".to_owned(); samples().len()]));
}

#[test]
fn a_samurai_keeps_its_holes_in_every_line() {
    let (path, scratch) = ("samples/variants/samurai.json", Scratch::new());
    let solution = solution_of(&format!("{}/{path}", env!("CARGO_MANIFEST_DIR")));
    assert_eq!(unica(&["enumerate", path]).stdout, format!("{solution}\n"));
    assert_eq!(unica(&["diagnose", path, "--columns=forced"]).column("forced"), [&*solution]);
    assert_eq!(unica_reading(&solution, &["check", "--variant=samurai"]).column("status"), ["unique"]);
    assert_eq!(unica_reading(&solution, &["check"]).column("solution"), [&*solution]);

    let formula = scratch.write("samurai.cnf", unica(&["encode", path]).stdout);
    let number =
        |(place, digit): (usize, char)| format!("{} ", 9 * place + digit.to_digit(10).unwrap() as usize);
    let model: String = solution.replace(' ', "").chars().enumerate().map(number).collect();
    assert_eq!(
        unica_reading(&format!("SAT\n{model}0"), &["decode", &formula]).stdout,
        format!("{solution}\n")
    );
    assert_eq!(unica(&["encode", path, "--block", &solution]).exit, 0);
}

#[test]
fn the_variant_option_adds_rules_to_plain_lines() {
    let count =
        |variants| unica(&["count", &".".repeat(16), "--variant", variants]).column("solutions").concat();
    assert_eq!(
        ["diagonal", "latin", "latin,diagonal", "anti-knight", "non-consecutive"].map(count),
        ["48", "576", "48", "24", "0"]
    );
    unica(&["count", SMALL, "--variant=killer"]).assert_fails(2, "written in JSON");
    unica(&["count", &".".repeat(36), "--variant=windoku"])
        .assert_fails(2, "windows need a size of 4, 9, 16 or 25");
}

#[test]
fn an_engine_that_cannot_take_a_puzzle_says_so() {
    let killer = "samples/variants/killer.json";
    let alone = unica(&["check", killer, "--engines=dlx"]);
    assert_eq!(
        [alone.column("status"), alone.column("reason")].concat(),
        ["unknown", "dlx cannot take this kind of puzzle"]
    );
    let beside = unica(&["check", killer, "--engines=dlx,native"]);
    assert_eq!(beside.column("status"), ["unique"]);
    beside.assert_fails(0, "dlx cannot take this kind of puzzle");
}

#[test]
fn a_drawing_shows_regions_and_cages_and_names_other_rules() {
    let puzzle = r#"{"size":4,"regions":"AAABCABBCCDBCDDD","givens":"1...............","rules":[
        {"type":"cage","sum":10,"cells":["r1c2","r1c3","r1c4"]},{"type":"anti-king"}]}"#;
    let expected = "\
┏━━━━10━━━━━┳━━━┓
┃ 1 │ .   . ┇ . ┃
┣━━━┓───┏━━━┛───┃
┃ . ┃ . ┃ .   . ┃
┃   ┗━━━╋━━━┓   ┃
┃ .   . ┃ . ┃ . ┃
┃   ┏━━━┛   ┗━━━┫
┃ . ┃ .   .   . ┃
┗━━━┻━━━━━━━━━━━┛
With the anti-king rule.
";
    let drawn = unica_reading(puzzle, &["diagnose", "--format=text"]).stdout;
    assert!(drawn.contains(expected) && drawn.contains("- the cage of 10 at r1c2, r1c3 and r1c4"), "{drawn}");
}
