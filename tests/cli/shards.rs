use super::*;

/// Runs `args` in `count` shards, and returns their outputs.
fn in_shards(scratch: &Scratch, args: &[&str], count: usize, extension: &str) -> Vec<String> {
    let run = |number| {
        let (shard, file) = (format!("{number}/{count}"), scratch.path(&format!("part{number}{extension}")));
        let finished = unica(&[args, &["--shard", &shard, "-o", &file]].concat());
        assert!(scratch.has(&format!("part{number}{extension}")), "{}", finished.stderr);
        file
    };
    (1..=count).map(run).collect()
}

fn merge(parts: &[String], options: &[&str]) -> Finished {
    unica(&[&["merge"], options, &Vec::from_iter(parts.iter().map(String::as_str))].concat())
}

#[test]
fn merged_shards_are_the_whole_run_with_its_summary_and_exit_status() {
    let commands: [(&[&str], &str); 4] = [
        (&["check", SAMPLE, "samples/shapes.txt"], ".csv"),
        (&["check", SAMPLE, "--columns", "id"], ".csv"),
        (&["count", "samples/shapes.txt", "--limit", "5", "--format", "jsonl"], ".jsonl"),
        (&["rate", SKY_ONE, SMALL, "--columns", "index,ser,w,reason"], ".csv"),
    ];
    for (args, extension) in commands {
        let whole = unica(args);
        for count in [1, 3] {
            let scratch = Scratch::new();
            let mut parts = in_shards(&scratch, args, count, extension);
            parts.reverse();
            let merged = merge(&parts, &[]);
            assert_eq!((merged.exit, &merged.stdout), (whole.exit, &whole.stdout), "{args:?}");
            assert_eq!(merged.stderr.lines().last(), whole.stderr.lines().last());
        }
    }
}

#[test]
fn a_complete_shard_is_worked_out_again_only_if_something_has_changed() {
    let scratch = Scratch::new();
    let (input, part) =
        (scratch.write("in.txt", format!("{SMALL}\n{SKY_ONE}\nbad\n")), scratch.path("part.csv"));
    let is_skipped = |more: &[&str]| {
        let run = unica(&[&["check", &input, "--shard=1/2", "-o", &part], more].concat());
        assert_eq!(run.exit, 2, "{}", run.stderr);
        run.stderr.contains("is complete already")
    };
    assert_eq!([is_skipped(&[]), is_skipped(&["--threads=1"])], [false, true]);
    scratch.write("part.csv", "edited");
    assert_eq!([is_skipped(&[]), is_skipped(&[])], [false, true]);
    scratch.write("in.txt", format!("{SMALL}\n{SKY_ONE}\nbad\n{SMALL}\n{SMALL}\n"));
    assert_eq!([is_skipped(&[]), is_skipped(&["--columns=id"])], [false, false]);
    assert_eq!(scratch.read("part.csv").lines().count(), 4);

    let generate = ["generate", "--size=4", "-n4", "--seed=1", "--shard=1/2", "-o", &scratch.path("new.txt")];
    assert!(!unica(&generate).stderr.contains("is complete already"));
    unica(&generate).assert_fails(0, "is complete already");
}

#[test]
fn shards_that_are_longer_than_one_read_merge_too() {
    let scratch = Scratch::new();
    let args = ["check", &scratch.write("in.txt", format!("{SKY_ONE}\n").repeat(1001)), "--engines=native"];
    assert_eq!(merge(&in_shards(&scratch, &args, 2, ".csv"), &[]).stdout, unica(&args).stdout);
}

#[test]
fn json_lines_merge_into_the_workbook_of_the_whole_run() {
    let scratch = Scratch::new();
    let (args, [whole, merged]) =
        (["check", "samples/shapes.txt"], ["a.xlsx", "b.xlsx"].map(|name| scratch.path(name)));
    unica(&[&args[..], &["-o", &whole]].concat());
    let parts = in_shards(&scratch, &args, 2, ".jsonl");
    merge(&parts, &["-o", &merged]);
    assert_eq!(std::fs::read(merged).unwrap(), std::fs::read(&whole).unwrap());
    merge(&parts, &["-o", &scratch.path("c.csv")]).assert_fails(2, "the shards hold JSON Lines");
    unica(&["check", SMALL, "--shard=1/2", "-o", &whole]).assert_fails(2, "cannot be a workbook");
}

#[test]
fn generated_shards_merge_into_the_same_puzzles_even_with_repeats() {
    let commands: [&[&str]; 3] = [
        &["generate", "-n", "7", "--seed", "3"],
        &["generate", "-n", "60", "--seed", "3", "--box", "2x2", "--givens", "16", "--columns", "solution"],
        &["generate", "-n", "300", "--seed", "3", "--box", "2x2", "--givens", "16"],
    ];
    for (args, has_repeats) in commands.into_iter().zip([false, true, true]) {
        let (whole, scratch) = (unica(args), Scratch::new());
        assert_eq!(whole.stderr.contains("repeat"), has_repeats, "{}", whole.stderr);
        let merged = merge(&in_shards(&scratch, args, 3, ""), &[]);
        assert_eq!((merged.exit, merged.stdout, merged.stderr), (whole.exit, whole.stdout, whole.stderr));
    }
    unica(&["generate", "--shard=1/2", "-o", &Scratch::new().path("a")]).assert_fails(2, "--seed");
}

#[test]
fn a_study_in_shards_has_the_same_files() {
    let scratch = Scratch::new();
    let text = "study = 'ratings'\n[[puzzles]]\nname = 'a'\ngenerate = 7\n";
    let args = ["experiment", &scratch.write("study.toml", text)];
    let whole = unica(&[&args[..], &["-o", &scratch.path("whole")]].concat());
    let parts = in_shards(&scratch, &args, 3, "");
    assert_eq!(merge(&parts, &["-o", &scratch.path("merged")]).stdout, whole.stdout);
    for file in ["rows.csv", "report.html", "run.json"] {
        assert_eq!(scratch.read(&format!("merged/{file}")), scratch.read(&format!("whole/{file}")));
    }
    scratch.write("study.toml", format!("seed = 2\n{text}"));
    merge(&parts, &["-o", &scratch.path("merged")]).assert_fails(2, "are not the same for every shard");
}

#[test]
fn a_race_in_shards_has_the_same_rows_but_for_their_times() {
    let scratch = Scratch::new();
    let text = "engines = ['native', 'dlx']\nrepeats = 2\n[[puzzles]]\nname = 'a'\ngenerate = 4\n";
    let args = ["experiment", &scratch.write("race.toml", text)];
    unica(&[&args[..], &["-o", &scratch.path("whole")]].concat());
    assert_eq!(merge(&in_shards(&scratch, &args, 3, ""), &["-o", &scratch.path("merged")]).exit, 0);
    let [whole, merged] = ["whole", "merged"].map(|folder| {
        let mut rows =
            Finished { exit: 0, stdout: scratch.read(&format!("{folder}/rows.csv")), stderr: String::new() }
                .rows();
        rows.iter_mut().for_each(|row| row.retain(|name, _| !name.ends_with("seconds")));
        rows
    });
    assert!(whole.len() >= 16 && whole == merged);
}

#[test]
fn shards_that_do_not_make_one_whole_run_are_refused() {
    let scratch = Scratch::new();
    let input = scratch.write("in.txt", format!("{SMALL}\n{SKY_ONE}\n{SMALL_SOLVED}\n"));
    let parts = in_shards(&scratch, &["check", &input], 3, ".csv");
    let with_third = |third: &str| {
        let finished =
            merge(&[parts[0].clone(), parts[1].clone(), third.to_owned()], &["-o", &scratch.path("out.csv")]);
        assert!(!scratch.has("out.csv"));
        finished
    };
    let other = |name: &str, options: &[&str]| {
        unica(&[&["check", &input, "-o", &scratch.path(name)], options].concat());
        with_third(&scratch.path(name))
    };
    merge(&parts[..1], &[]).assert_fails(2, "shards 2/3 and 3/3 are missing");
    merge(&parts, &["-o", &parts[0]]).assert_fails(2, "is also the input");
    with_third(&parts[0]).assert_fails(2, "shard 1/3 is given twice");
    with_third(&scratch.write("x.csv.partial", "")).assert_fails(2, "did not finish");
    with_third(&scratch.path("x.csv")).assert_fails(2, "did not finish");
    other("plain.csv", &[]).assert_fails(2, "is not a finished shard");
    other("a.csv", &["--shard=3/4"]).assert_fails(2, "they are shards 1/3 and 3/4");
    other("b.csv", &["--shard=3/3", "--engines=sat"]).assert_fails(2, "the other has engines=sat");
    other("c.jsonl", &["--shard=3/3"]).assert_fails(2, "their columns or formats differ");
    scratch.write("in.txt", format!("{SKY_ONE}\n{SMALL}\n{SMALL_SOLVED}\n"));
    other("d.csv", &["--shard=3/3"]).assert_fails(2, "they read different input");
    let third = scratch.read("part3.csv");
    with_third(&scratch.write("part3.csv", &third[..third.len() - 1])).assert_fails(2, "is cut short");
    with_third(&scratch.write("part3.csv", third.replace("true", "TRUE"))).assert_fails(2, "has changed");
}

#[test]
fn a_shard_needs_a_file_and_a_command_that_has_shards() {
    unica(&["check", SMALL, "--shard=1/2"]).assert_fails(2, "name one with -o");
    unica(&["solve", SMALL, "--shard=1/2"]).assert_fails(2, "--shard is for");
    unica(&["check", SMALL, "--shard=3/2"]).assert_fails(2, "K from 1 to N");
    let empty =
        unica(&["check", SMALL, "--expect=unique", "--shard=2/2", "-o", &Scratch::new().path("a.csv")]);
    assert_eq!((empty.exit, &*empty.stderr), (0, ""));
}

#[test]
fn the_manuals_recipe_for_gnu_parallel_works() {
    if !engines::is_installed("parallel") {
        return;
    }
    let (scratch, manual) = (Scratch::new(), include_str!("../../docs/shards.md"));
    let recipe = manual.split("```bash\n").nth(1).unwrap().split("```").next().unwrap();
    let puzzles = scratch.write("puzzles.txt", unica(&["generate", "-n", "6", "--seed", "1"]).stdout);
    let folder = Path::new(env!("CARGO_BIN_EXE_unica")).parent().unwrap().display();
    let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
    Command::new("sh").args(["-ec", recipe]).env("PATH", path).current_dir(&scratch.0).assert().success();
    assert_eq!(scratch.read("ratings.csv"), unica(&["rate", &puzzles]).stdout);
}

#[test]
fn stored_shards_of_each_version_still_merge() {
    for version in [1, 2] {
        let parts = [1, 2].map(|number| format!("tests/stored/shard-{version}/part{number}.csv"));
        assert_eq!(merge(&parts, &[]).column("status"), ["unique", "multiple", "unique"]);
    }
}

/// The repeats among these leave puzzles to be made, from the options that the labels hold.
#[test]
fn stored_shards_of_generate_are_completed() {
    let parts = [1, 2].map(|number| format!("tests/stored/shard-1/made{number}.txt"));
    let whole = unica(&["generate", "-n", "40", "--seed", "1", "--box", "2x2", "--givens", "16"]);
    assert!(whole.stderr.contains("repeat"), "{}", whole.stderr);
    assert_eq!(merge(&parts, &[]).stdout, whole.stdout);
}

/// Their seed gives other puzzles now, which the report of a race does not need.
#[test]
fn stored_shards_of_a_race_still_merge() {
    let (scratch, parts) =
        (Scratch::new(), [1, 2].map(|number| format!("tests/stored/shard-1/race{number}")));
    assert_eq!(merge(&parts, &["-o", &scratch.path("merged")]).column("solved"), ["2"]);
    let label: serde_json::Value =
        serde_json::from_str(include_str!("../stored/shard-1/race1/shard.jsonl.shard")).unwrap();
    assert!(
        scratch
            .read("merged/run.json")
            .contains(label["work"]["provenance"]["inputs_sha256"]["a"].as_str().unwrap())
    );
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(unica(&["completions", shell]).stdout.contains("expect"), "{shell}");
    }
    let scratch = Scratch::new();
    assert_eq!(unica(&["man", "-o", &scratch.path("man1")]).exit, 0);
    assert_eq!(scratch.read("man1/unica.1"), unica(&["man"]).stdout);
    assert!(scratch.read("man1/unica-check.1").contains("expect"));
}
