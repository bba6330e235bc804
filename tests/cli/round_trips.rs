//! A writer gives back the same puzzle, or refuses. This is tried for every shape, rule and writer.

use unica_model::puzzle::{Grid, Puzzle, Shape, Spec, Values};
use unica_model::testing::variants::arbitrary;
use unica_model::testing::{empty, puzzle, random_puzzle, reference_solutions, seeded};

use super::*;

const TABLES: [&str; 6] = ["csv", "tsv", "jsonl", "xlsx", "csv.gz", "jsonl.zst"];

/// The spec and the claimed solution of each record.
type Essence = Vec<(String, String)>;

fn essence(file: &str) -> Essence {
    let run = unica(&["convert", file, "--columns=spec,solution"]);
    assert_eq!(run.exit, 0, "{file}: {}", run.stderr);
    run.column("spec").into_iter().zip(run.column("solution")).collect()
}

fn specs(file: &str) -> Vec<String> {
    essence(file).into_iter().map(|(spec, _)| spec).collect()
}

fn record(puzzle: &Puzzle, solution: Option<&Grid>) -> String {
    let mut json = Spec::of(puzzle).to_json();
    if let Some(solution) = solution {
        json["solution"] = solution.to_string().into();
    }
    json.to_string()
}

/// Gives records with every kind of rule, every layout, and every size of box up to 12 cells.
fn records() -> Vec<String> {
    let with_rules = (0..54).map(arbitrary).map(|(puzzle, solutions)| record(&puzzle, solutions.first()));
    let samples = std::fs::read_dir("samples/variants").unwrap().map(|entry| entry.unwrap().path());
    let mut samples = Vec::from_iter(samples.flat_map(|path| specs(path.to_str().unwrap())));
    samples.sort();
    let rng = &mut seeded(1);
    let boxes = ["2x2", "2x3", "3x2", "2x4", "4x2", "3x3", "2x5", "5x2", "2x6", "6x2", "3x4", "4x3"];
    let plain = boxes.map(|boxes| record(&random_puzzle(rng, boxes, 0.8), None));
    with_rules.chain(samples).chain(plain).collect()
}

/// The first record decides the columns, so it is plain in one input, and has all that a record can in the other.
fn inputs(scratch: &Scratch) -> [String; 2] {
    let tall = empty("3x2");
    let solution = reference_solutions(&tall, 1).pop();
    let firsts = [
        ("plain.jsonl", format!("{{\"puzzle\":\"{SMALL}\"}}")),
        ("full.jsonl", record(&tall, solution.as_ref())),
    ];
    let rest = records().join("\n");
    firsts.map(|(name, first)| scratch.write(name, format!("{first}\n{rest}\n")))
}

#[test]
fn converted_and_cleaned_files_have_the_same_puzzles_and_solutions() {
    let scratch = Scratch::new();
    for input in inputs(&scratch) {
        let expected = essence(&input);
        for command in [&["convert", "-o"][..], &["audit", "--sample=0", "--drop=unreadable", "--clean"]] {
            for extension in TABLES {
                let output = scratch.path(&format!("{}.{extension}", command[0]));
                let run = unica(&[command, &[&output, &input]].concat());
                assert_eq!(run.exit, 0, "{output}: {}", run.stderr);
                assert_eq!(essence(&output), expected, "{input} as {output}");
            }
        }
    }
}

#[test]
fn the_table_of_every_job_has_the_same_puzzles() {
    let scratch = Scratch::new();
    let jobs = ["check", "solve", "count", "rate", "diagnose"];
    // The JSON Lines of explain are steps, and no table.
    let outputs = jobs.into_iter().flat_map(|job| [(job, "tsv"), (job, "jsonl")]).chain([("explain", "csv")]);
    for input in inputs(&scratch) {
        let expected = specs(&input);
        for (job, extension) in outputs.clone() {
            let output = scratch.path(&format!("{job}.{extension}"));
            let run = unica(&[job, &input, "-o", &output, "--timeout=0.01"]);
            assert_eq!(run.exit, 0, "{output}: {}", run.stderr);
            assert_eq!(specs(&output), expected, "{input} as {output}");
        }
    }
}

#[test]
fn the_table_of_verify_has_the_puzzles_that_were_proved() {
    let scratch = Scratch::new();
    let [input, _] = inputs(&scratch);
    let (folder, output) = (scratch.path("proofs"), scratch.path("verify.csv"));
    assert_eq!(unica(&["prove", &input, "-o", &folder]).exit, 0);
    assert_eq!(unica(&["verify", &folder, "-o", &output]).exit, 0);
    assert_eq!(specs(&output), specs(&input));
}

/// Text shows what a rule leaves of a cell's candidates, and not which rule that is.
fn marks(file: &str) -> (Shape, bool, Vec<Values>) {
    let [spec] = &specs(file)[..] else { panic!("{file} is not one puzzle") };
    let puzzle = puzzle(spec);
    let candidates = puzzle.shape().cells().map(|cell| puzzle.candidates(cell)).collect();
    (puzzle.shape().clone(), puzzle.has_rules(), candidates)
}

#[test]
fn plain_text_has_the_same_puzzle_or_none() {
    let scratch = Scratch::new();
    let (mut written, output) = (0, scratch.path("out.txt"));
    for record in records() {
        let input = scratch.write("in.json", &record);
        for format in ["lines", "grid"] {
            let run = unica(&["convert", &input, "--format", format]);
            if run.exit == 0 {
                scratch.write("out.txt", &run.stdout);
                assert_eq!(marks(&output), marks(&input), "{format}");
                written += 1;
            } else {
                run.assert_fails(2, "this layout cannot show");
                assert_eq!(run.stdout, "");
            }
        }
    }
    assert!(written > 20, "{written}");
}

#[test]
fn new_puzzles_read_back_as_unique_whatever_came_first() {
    let scratch = Scratch::new();
    let kinds: [&[&str]; 5] = [
        &["--size=4"],
        &["--box=3x2"],
        &["--size=4", "--variant=latin"],
        &["--size=6", "--jigsaw"],
        &["--size=4", "--variant=diagonal"],
    ];
    let made = kinds.map(|kind| unica(&[&["generate", "-n2", "--seed=1"], kind].concat()).stdout);
    for first in 0..2 {
        let input = scratch.write("in.txt", [&made[first..], &made[..first]].concat().concat());
        for job in ["minimise", "shuffle"] {
            for extension in ["txt", "csv", "xlsx"] {
                let output = scratch.path(&format!("{job}.{extension}"));
                unica(&[job, &input, "--seed=1", "-o", &output]);
                assert_eq!(unica(&["check", &output]).column("status"), ["unique"; 10], "{output}");
            }
        }
    }
}

#[test]
fn the_minlex_form_keeps_tall_boxes() {
    let form = unica_reading(&unica(&["generate", "--box=3x2", "--seed=1"]).stdout, &["canon"]).stdout;
    assert_eq!(puzzle(form.trim()).shape(), empty("3x2").shape());
}

#[test]
fn a_later_solution_is_shuffled_with_its_puzzle_and_judged() {
    let scratch = Scratch::new();
    let input =
        scratch.write("in.txt", format!("{SMALL}\n{SMALL} {SMALL_SOLVED}\n{SMALL} 1234341221434321\n"));
    for extension in ["txt", "csv"] {
        let output = scratch.path(&format!("out.{extension}"));
        unica(&["shuffle", &input, "--seed=1", "-o", &output]);
        assert_eq!(
            unica(&["check", &output, "--columns=id,claimed"]).column("claimed"),
            ["", "right", "wrong"]
        );
    }
    let reasons = unica(&["check", &input]).column("reason");
    assert_eq!(reasons, ["", "", "the claimed solution does not keep the given r3c2=3"]);
}
