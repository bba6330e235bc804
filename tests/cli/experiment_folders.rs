//! What an experiment may replace in its folder.

use std::collections::BTreeMap;
use std::fs;

use super::*;

fn race(set: &str) -> String {
    format!("engines = ['dlx', 'mrv']\n[[puzzles]]\nname = '{set}'\ngenerate = 2\nbox = '2x2'\n")
}

fn run_in(scratch: &Scratch, args: &[&str]) -> Finished {
    command(&[&["experiment"], args].concat()).current_dir(scratch.0.path()).output().unwrap().into()
}

fn files(scratch: &Scratch, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(scratch.path(folder)).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
}

fn assert_refused(scratch: &Scratch, args: &[&str], message: &str) {
    let before = files(scratch, "out");
    run_in(scratch, &[args, &["-o", "out"]].concat()).assert_fails(2, message);
    assert_eq!(files(scratch, "out"), before);
}

fn copy(from: &str, scratch: &Scratch, to: &str) {
    fs::create_dir_all(scratch.path(to)).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        scratch.write(&format!("{to}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
    }
}

#[test]
fn a_file_of_the_user_is_never_replaced() {
    for name in [
        "report.html",
        "run.json",
        "summary.csv",
        "box-a.svg",
        "box-a.pdf",
        "summary.tex",
        "puzzles-a.txt",
        "rows.csv.partial",
        "run.json.partial",
    ] {
        let scratch = Scratch::new();
        fs::create_dir(scratch.path("out")).unwrap();
        scratch.write("m.toml", race("a"));
        let path = scratch.write(&format!("out/{name}"), "mine");
        assert_refused(&scratch, &["m.toml", "--restart"], &format!("{name} is no"));

        fs::rename(path, scratch.path("out/box-mine.svg")).unwrap();
        assert_eq!([0, 1].map(|_| run_in(&scratch, &["m.toml", "-o", "out"]).exit), [0, 0]);
        scratch.write("out/report.html", "edited");
        assert_refused(&scratch, &["m.toml"], "report.html has changed");
        assert_eq!(scratch.read("out/box-mine.svg"), "mine");
    }
}

#[test]
fn an_input_is_never_replaced_even_if_the_study_wrote_it() {
    let scratch = Scratch::new();
    scratch.write("m.toml", format!("study = 'ratings'\n[[puzzles]]\nname = 'a'\ngrids = ['{SMALL}']"));
    assert_eq!(run_in(&scratch, &["m.toml", "-o", "out"]).exit, 0);
    scratch.write("m.toml", "study = 'ratings'\n[[puzzles]]\nname = 'a'\nfile = 'out/../out/rows.csv'");
    assert_refused(&scratch, &["m.toml"], "rows.csv is an input");
    scratch.write("out/summary.csv", SMALL);
    scratch.write("m.toml", race("a"));
    assert_refused(&scratch, &["m.toml", "--puzzles", "out/summary.csv"], "summary.csv is an input");
}

#[test]
fn a_folder_belongs_to_one_manifest_and_a_rerun_leaves_no_old_plot() {
    let scratch = Scratch::new();
    scratch.write("m.toml", race("a"));
    assert_eq!(run_in(&scratch, &["m.toml", "-o", "out"]).exit, 0);
    fs::create_dir(scratch.path("other")).unwrap();
    for other in ["n.toml", "other/m.toml"] {
        scratch.write(other, race("b"));
        assert_refused(&scratch, &[other, "--restart"], "the results of another manifest, called m");
    }
    let edited = scratch.write("m.toml", race("b"));
    assert_eq!(unica(&["experiment", &edited, "--seed", "5", "-o", &scratch.path("out")]).exit, 0);
    assert_eq!(
        Vec::from_iter(files(&scratch, "out").into_keys()).join(" "),
        "box-b.pdf box-b.svg cactus-b.pdf cactus-b.svg details.tex figures.tex puzzles-b.txt report.html rows.csv \
        run.json scatter-b.pdf scatter-b.svg summary.csv summary.tex virtual-best.csv"
    );
}

#[test]
fn a_pdf_that_the_user_made_in_a_folder_of_version_1_is_no_result() {
    let scratch = Scratch::new();
    copy("tests/stored/experiment-1", &scratch, ".");
    copy("tests/stored/experiment-1/out", &scratch, "out");
    scratch.write("out/distribution-a.pdf", "mine");
    assert_refused(&scratch, &["study.toml"], "distribution-a.pdf is no result");
}

#[test]
fn a_run_that_was_killed_among_its_files_knows_them_again() {
    let scratch = Scratch::new();
    scratch.write("m.toml", race("a"));
    run_in(&scratch, &["m.toml", "-o", "out"]);
    fs::rename(scratch.path("out/run.json"), scratch.path("out/run.json.unica-draft")).unwrap();
    assert_eq!(run_in(&scratch, &["m.toml", "-o", "out"]).exit, 0);
    assert!(scratch.has("out/run.json") && !scratch.has("out/run.json.unica-draft"));
}

#[test]
fn a_stored_folder_of_each_version_takes_its_own_study_alone() {
    for version in [1, 2] {
        let (scratch, stored) = (Scratch::new(), format!("tests/stored/experiment-{version}"));
        copy(&stored, &scratch, ".");
        copy(&format!("{stored}/out"), &scratch, "out");
        scratch.write("other.toml", race("a"));
        assert_refused(&scratch, &["other.toml"], "another manifest");
        scratch.write("study.toml", scratch.read("study.toml").replace("'a'", "'b'"));
        assert_eq!(run_in(&scratch, &["study.toml", "-o", "out"]).exit, 0);
        assert_eq!(["a", "b"].map(|set| scratch.has(&format!("out/distribution-{set}.svg"))), [false, true]);
    }
}

#[test]
fn a_complete_shard_is_not_computed_again_nor_replaced_by_another() {
    let scratch = Scratch::new();
    scratch.write("m.toml", race("a"));
    scratch.write("n.toml", race("b"));
    let is_kept = |more: &[&str]| {
        let run = run_in(&scratch, &[&["m.toml", "--shard=1/2", "-o", "out"], more].concat());
        assert_eq!(run.exit, 0, "{}", run.stderr);
        run.stderr.contains("complete already")
    };
    assert!(!is_kept(&[]));
    let before = files(&scratch, "out");
    assert!(is_kept(&[]) && files(&scratch, "out") == before);
    assert_refused(&scratch, &["m.toml", "--shard=2/2"], "holds shard 1/2");
    assert_refused(&scratch, &["n.toml", "--shard=1/2"], "another manifest");
    scratch.write("out/shard.jsonl", "");
    assert_eq!([&[][..], &["--restart"], &["--seed=2"]].map(is_kept), [false; 3]);
    fs::remove_file(scratch.path("out/shard.jsonl.shard")).unwrap();
    assert_refused(&scratch, &["m.toml", "--shard=1/2"], "shard.jsonl is no result");
}

#[test]
fn a_stored_shard_can_be_run_again() {
    let scratch = Scratch::new();
    copy("tests/stored/shard-1/race1", &scratch, "out");
    let run = |manifest: &str| unica(&["experiment", manifest, "--shard=1/2", "-o", &scratch.path("out")]);
    run(&scratch.write("race.toml", race("a"))).assert_fails(2, "another manifest");
    assert_eq!(run("tests/stored/shard-1/race.toml").exit, 0);
}
