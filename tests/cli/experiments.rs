use super::*;

pub const PUZZLES: &str = "[[puzzles]]\nname = \"small\"\ngenerate = 4\nbox = \"2x3\"\n";

pub fn experiment(scratch: &Scratch, manifest: &str, more: &[&str]) -> Finished {
    unica(&[&["experiment", &scratch.write("m.toml", manifest), "-o", &scratch.path("out")], more].concat())
}

pub fn table(scratch: &Scratch, name: &str) -> Finished {
    Finished { exit: 0, stdout: scratch.read(&format!("out/{name}")), stderr: String::new() }
}

#[test]
fn a_manifest_is_crossed_and_its_runs_are_interleaved() {
    let scratch = Scratch::new();
    let head = "title = \"<b>\"\nengines = [\"dlx\", \"batsat\", \"native\"]\nencodings = [\"compact\", \"binary\"]\nrepeats = 2\nisomorphs = 1\n";
    let run = experiment(&scratch, &format!("{head}{PUZZLES}"), &[]);
    assert_eq!(
        run.column("contestant"),
        ["dlx", "batsat compact", "batsat binary", "native single", "native batch"]
    );
    assert_eq!((run.column("solved"), &*run.column("speed_up")[0]), (vec!["8".to_owned(); 5], "1"));
    assert_eq!(run.stdout, scratch.read("out/summary.csv"));

    let rows = table(&scratch, "rows.csv").rows();
    assert!(
        rows.len() == 4 * 2 * 2 * 5
            && rows.iter().all(|row| row["status"] == "unique" && row["agree"] == "true")
    );
    assert!(rows.iter().all(|row| (row["engine"] == "batsat") != row["conflicts"].is_empty()));
    assert!(rows.chunk_by(|a, b| a["contestant"] == b["contestant"]).count() > rows.len() / 2);
    let report = scratch.read("out/report.html");
    assert!(
        report.contains("<h1>&lt;b&gt;</h1>")
            && report.matches("<svg").count() == 3
            && scratch.has("out/cactus-small.svg")
    );

    let inputs = || {
        serde_json::from_str::<serde_json::Value>(&scratch.read("out/run.json")).unwrap()["inputs_sha256"]
            .clone()
    };
    let (first, manifest) = (inputs(), format!("engines = [\"mrv\"]\nisomorphs = 1\n{PUZZLES}"));
    assert_eq!(
        [&[][..], &["--seed", "2"]]
            .map(|more| experiment(&scratch, &manifest, more).exit == 0 && inputs() == first),
        [true, false]
    );
}

#[test]
fn a_timeout_is_never_a_time() {
    let scratch = Scratch::new();
    let manifest = format!(
        "engines = [\"brute\"]\ntimeout = 0.05\n[[puzzles]]\nname = \"hard\"\ngrids = [\"{EASTER_MONSTER}\"]"
    );
    let summary = &experiment(&scratch, &manifest, &[]).rows()[0];
    assert_eq!(
        ["solved", "median", "p90", "par2", "speed_up"].map(|name| &*summary[name]),
        ["0", "", "", "0.1", ""]
    );
    let row = &table(&scratch, "rows.csv").rows()[0];
    assert_eq!(["outcome", "seconds", "status"].map(|name| &*row[name]), ["timeout", "", "unknown"]);
}

#[test]
fn a_mistake_is_named_by_its_line_before_anything_runs() {
    let scratch = Scratch::new();
    let cases = [
        ("engines = [\"sat\",\n\"dxl\"]", "line 2: there is no engine called \"dxl\""),
        ("engines = [\"sat\"]\nrepeat = 2", "line 2: unknown field `repeat`"),
        ("engines = [\"sat\"]\nstrategies = [\"old\"]", "line 2: \"old\" is not one of"),
        ("engines = [\"dlx\"]\nencodings = [\"compact\"]", "line 2: none of the engines has this setting"),
        ("engines = [\"sat\"]\nbaseline = \"dlx\"", "line 2: the baseline is one of \"sat\""),
        ("engines = ['sat',\n'varisat']", "line 2: varisat would run twice"),
        ("engines = ['sat']\nlabels = { dlx = 'x' }", "line 2: no label has the words \"dlx\""),
        ("engines = ['native']\nscatter = ['single', 'batch']", "line 2: batch is a batch"),
        ("engines = ['sat']\nby-size = ['conflict']", "line 2: \"conflict\" is not one of time, "),
        ("engines = ['sat']\nby-givens = ['forced']", "line 2: to plot them, set forced-cells"),
        ("engines = [\"sat\"]\ntimeout = -1", "line 2: give a number of seconds"),
        ("\nstudy = \"rating\"", "line 2: the kinds of study are race, "),
        (
            "study = \"ratings\"\nengines = [\"sat\"]",
            "line 2: unknown field `engines`; the study ratings takes",
        ),
        ("\nversion = 2\nnew = 1", "line 2: this release reads version 1"),
        ("engines = [\"sat\"]\n[[puzzles]]\nname = \"../x\"\ngenerate = 1", "line 3: a name has"),
        (
            "engines = [\"sat\"]\n[[puzzles]]\nname = \"x\"\nfile = \"none.txt\"",
            "line 4: cannot read none.txt",
        ),
        (
            "engines = [\"x\"]\n[[programs]]\nname = \"x\"\nprints = \"model\"\ncommand = [\"no-such\"]",
            "line 5: the program no-such",
        ),
    ];
    for (head, message) in cases {
        experiment(&scratch, &format!("{head}\n{PUZZLES}"), &[])
            .assert_fails(2, &format!("m.toml, {message}"));
    }
    assert!(!scratch.has("out"));
}

#[test]
fn every_study_runs_on_its_own_puzzles_or_on_a_file() {
    for study in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/experiments")).unwrap() {
        let (scratch, study) = (Scratch::new(), study.unwrap().path());
        let manifest = std::fs::read_to_string(&study).unwrap();
        let is_race = !manifest.contains("\nstudy = ");
        let timeout = if is_race { "0.01" } else { "60" };
        let args = [
            "experiment",
            study.to_str().unwrap(),
            "--first",
            "1",
            "--timeout",
            timeout,
            "-o",
            &scratch.path("out"),
        ];
        let run = unica(&args);
        if run.stderr.contains("is not installed") && std::env::var_os("UNICA_TEST_PROGRAMS").is_none() {
            continue;
        }
        run.assert_fails(0, if is_race { "No answers disagree" } else { "The report is" });
        assert!(!run.rows().is_empty() && scratch.has("out/report.html") && scratch.has("out/run.json"));
        if manifest.contains("[[puzzles]]") {
            let on_a_file = unica(&[&args[..], &["--puzzles", "samples/shapes.txt"]].concat());
            assert_eq!(on_a_file.column("set")[0], "shapes");
        }
    }
}

/// An unfinished run can be resumed only as long as its seed gives the same puzzles.
#[test]
fn the_seeds_still_give_the_puzzles_of_the_stored_results() {
    let inputs =
        |json: &str| serde_json::from_str::<serde_json::Value>(json).unwrap()["inputs_sha256"].clone();
    let stored = [
        ("against-backtracking", include_str!("../../results/against-backtracking/run.json")),
        ("engines", include_str!("../../results/engines/run.json")),
    ];
    for (study, stored) in stored {
        let scratch = Scratch::new();
        unica(&[
            "experiment",
            &format!("experiments/{study}.toml"),
            "--timeout",
            "1e-9",
            "-o",
            &scratch.path("out"),
        ]);
        assert_eq!(inputs(&scratch.read("out/run.json")), inputs(stored));
    }
}

#[test]
fn a_set_is_dug_down_to_its_givens_or_until_it_is_minimal() {
    let scratch = Scratch::new();
    let manifest = scratch
        .write("race.toml", "engines = ['dlx']\n[[puzzles]]\nname = 'a'\ngenerate = 3\ngivens = [10, 40]\n");
    assert_eq!(unica(&["experiment", &manifest, "-o", &scratch.path("out")]).exit, 0);
    let rows = Finished { exit: 0, stdout: scratch.read("out/rows.csv"), stderr: String::new() };
    let givens = Vec::from_iter(rows.column("givens").iter().map(|givens| givens.parse::<usize>().unwrap()));
    assert!(
        givens[..3].iter().all(|givens| (17..40).contains(givens)) && givens[3..] == [40; 3],
        "{givens:?}"
    );
    assert_eq!(rows.column("status"), ["unique"; 6]);
}

pub fn with_program(prints: &str, command: &[&str]) -> String {
    format!(
        "engines = [\"dlx\", \"theirs\"]\n{PUZZLES}[[programs]]\nname = \"theirs\"\nprints = \"{prints}\"\ncommand = {command:?}\n"
    )
}

#[test]
#[cfg(unix)]
fn the_answers_of_an_outside_solver_are_checked() {
    let (scratch, own) = (Scratch::new(), env!("CARGO_BIN_EXE_unica"));
    let cases = [
        (with_program("all-solutions", &[own, "enumerate", "{puzzle}", "--limit", "{limit}"]), 0, "solved"),
        (with_program("one-solution", &[own, "solve"]), 0, "stalled"),
        (with_program("all-solutions", &["echo", &"123456".repeat(6)]), 3, "wrong"),
        (with_program("all-solutions", &["echo", "No solution."]), 3, "solved"),
        (with_program("all-solutions", &["false"]), 2, "failed"),
    ];
    for (manifest, exit, outcome) in cases {
        let run = experiment(&scratch, &manifest, &[]);
        assert_eq!(
            (run.exit, &*run.column("disagreements")[1]),
            (exit, if exit == 3 { "4" } else { "0" }),
            "{manifest}"
        );
        assert!(
            table(&scratch, "rows.csv")
                .rows()
                .iter()
                .all(|row| row["engine"] == "dlx" || row["outcome"] == outcome),
            "{manifest}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_run_that_is_killed_goes_on_and_keeps_its_rows() {
    let scratch = Scratch::new();
    // The solver kills the experiment that runs it, in its third run. Each has a second launch, for its start-up.
    let calls = scratch.path("calls");
    let script = format!(
        "echo >> {calls}; [ $(wc -l < {calls}) = 5 ] && kill -9 $PPID; exec {} enumerate",
        env!("CARGO_BIN_EXE_unica")
    );
    let manifest = with_program("all-solutions", &["sh", "-c", &script]);
    let killed = command(&["experiment", &scratch.write("m.toml", &manifest), "-o", &scratch.path("out")])
        .env("TMPDIR", scratch.0.path())
        .status();
    assert!(killed.unwrap().code().is_none() && !scratch.has("out/rows.csv"));
    let before = scratch.read("out/rows.csv.partial");
    // Version 1 had the columns up to `agree`, and did not record its programs.
    let before = String::from_iter(
        before.lines().map(|line| Vec::from_iter(line.split(',').take(28)).join(",") + "\n"),
    );
    scratch.write("out/rows.csv.partial", format!("{before}small,3,0,1"));

    let begun = scratch.read("out/run.json.partial");
    let mut begun: serde_json::Value = serde_json::from_str(&begun).unwrap();
    begun["programs_sha256"]["theirs"] = "another".into();
    scratch.write("out/run.json.partial", begun.to_string());
    experiment(&scratch, &manifest, &[]).assert_fails(2, "--restart");
    begun["version"] = 1.into();
    begun.as_object_mut().unwrap().remove("programs_sha256");
    scratch.write("out/run.json.partial", begun.to_string());

    experiment(&scratch, &manifest, &["--shard", "2/2"]).assert_fails(2, "--restart");
    experiment(&scratch, &manifest, &["--seed", "9"]).assert_fails(2, "--restart");
    experiment(&scratch, &manifest, &[]).assert_fails(0, "Going on after");
    let after = scratch.read("out/rows.csv");
    assert!(
        before.lines().count() >= 5
            && before.lines().zip(after.lines()).all(|(old, new)| new.starts_with(old))
    );
    assert_eq!(
        (after.lines().count(), scratch.read("calls").len(), scratch.has("out/rows.csv.partial")),
        (9, 5 + 4, false)
    );
}

#[test]
fn stats_summarises_a_report_in_each_format() {
    let report = |format| unica(&["check", SAMPLE, "--format", format]).stdout;
    let csv = unica_reading(&report("csv"), &["stats", "--by", "rules_outcome"]).stdout;
    assert!(
        csv.contains("\nsolved,,rows,,4\n") && csv.contains("\nstuck,status,count,multiple,1\n"),
        "{csv}"
    );
    assert_eq!(unica_reading(&report("jsonl"), &["stats", "--by", "rules_outcome"]).stdout, csv);

    let json: serde_json::Value =
        serde_json::from_str(&unica_reading(&report("csv"), &["stats", "--format", "json"]).stdout).unwrap();
    assert_eq!(
        [&json[0]["columns"]["status"]["count"]["unique"], &json[0]["columns"]["rules_open"]["min"]],
        [5, 0]
    );
    assert!(unica_reading("a\n<b>\n", &["stats", "--format", "svg"]).stdout.contains("&lt;b&gt;"));
    unica_reading("a,b\n1,2\n3\n", &["stats"]).assert_fails(2, "line 3 has 1 field,");
    unica_reading("a,b\n1,2\n", &["stats", "--by", "c"]).assert_fails(2, "no column c, but a and b");
}

#[test]
fn stats_gives_no_figure_that_rests_on_an_unsolved_run() {
    let rows = "who,outcome,seconds,nodes\na,solved,0.1,5\na,timeout,,1\na,stalled,,2\n\
        b,solved,1,5\nb,solved,2,6\nb,timeout,,9\nc,timeout,,\n";
    let csv = unica_reading(rows, &["stats", "--by", "who"]).stdout;
    for figure in [
        "a,seconds,unsolved,,2",
        "a,seconds,min,,0.1",
        "b,seconds,median,,2",
        "b,nodes,median,,6",
        "c,seconds,unsolved,,1",
    ] {
        assert!(csv.lines().any(|line| line == figure), "{figure} is not in {csv}");
    }
    for figure in ["a,seconds,median", "a,nodes,median", "b,seconds,max", "b,nodes,max", "mean", "pearson"] {
        assert!(!csv.contains(figure), "{figure} is in {csv}");
    }
    assert!(unica_reading(rows, &["stats", "--format", "svg"]).stdout.contains("unsolved"));
}

#[test]
fn stats_gives_times_logarithmic_bins_and_a_batch_only_its_mean() {
    let rows = "mode,seconds,size\nsingle,0.001,1\nsingle,30,30\nbatch,0.5,1\nbatch,0.5,1\n";
    let csv = unica_reading(rows, &["stats", "--by", "mode"]).stdout;
    for figure in [
        "single,seconds,histogram,\"[0.001, 0.002)\",1",
        "single,seconds,histogram,\"[20, 50)\",1",
        "batch,seconds,batch_mean,,0.5",
    ] {
        assert!(csv.lines().any(|line| line == figure), "{figure} is not in {csv}");
    }
    assert!(csv.contains("single,size,histogram,\"[2, 4)\",0"));
    let alone = unica_reading("mode,seconds\nbatch,0.5\nbatch,0.5\n", &["stats"]).stdout;
    assert_eq!([csv.matches("batch,seconds,").count(), alone.matches(",seconds,").count()], [2, 2]);
}

#[test]
fn stats_correlates_only_a_few_columns() {
    let line = |start: &str| Vec::from_iter((0..60).map(|column| format!("{start}{column}"))).join(",");
    let rows = ["c", "1", "2"].map(line).join("\n");
    let all = unica_reading(&rows, &["stats"]);
    all.assert_fails(0, "too many columns for correlations");
    assert!(all.stdout.contains(",c59,median,") && !all.stdout.contains("pearson"));
    assert!(unica_reading(&rows, &["stats", "--columns", "c1,c59"]).stdout.contains(",c1,pearson,c59,1"));
}

#[test]
fn an_unsolved_puzzle_turns_the_speed_up_into_a_bound() {
    let filled = |engines: &str| {
        let run = experiment(&Scratch::new(), &format!("engines = {engines}\n{}", three_levels()), &[]);
        let row = run.rows().pop().unwrap();
        let figures = ["speed_up", "speed_up_low", "speed_up_at_least", "speed_up_at_most"];
        Vec::from_iter(figures.into_iter().filter(|&name| !row[name].is_empty()))
    };
    assert_eq!(filled("['mrv', 'dlx']"), ["speed_up", "speed_up_low"]);
    assert_eq!(filled("['dlx', 'rules']"), ["speed_up_at_most"]);
    assert_eq!(filled("['rules', 'dlx']"), ["speed_up_at_least"]);
    assert!(filled("['rules', 'safe-cells']").is_empty());
}

#[test]
fn a_long_lived_solver_starts_anew_for_each_set_and_repeat() {
    let scratch = Scratch::new();
    let set = |name| format!("[[puzzles]]\nname = '{name}'\ngrids = ['{EASTER_MONSTER}']\n");
    let head = "engines = ['batsat']\nstrategies = ['long-lived']\nrepeats = 2\n";
    experiment(&scratch, &format!("{head}{}{}", set("a"), set("b")), &[]);
    let conflicts = table(&scratch, "rows.csv").column("conflicts");
    assert!(conflicts[0] != "0" && conflicts == [&*conflicts[0]; 4], "{conflicts:?}");
}

#[test]
fn a_box_or_variant_is_for_the_files_of_the_command_line_alone() {
    let (scratch, manifest) = (Scratch::new(), format!("engines = ['dlx']\n{PUZZLES}"));
    for option in ["--variant=diagonal", "--box=2x2"] {
        experiment(&scratch, &manifest, &[option]).assert_fails(2, "do not change a manifest's own puzzles");
    }
    let empty = scratch.write("empty.txt", format!("1{}", ".".repeat(15)));
    experiment(&scratch, &format!("task = 'count'\n{manifest}"), &["--variant=latin", "--puzzles", &empty]);
    assert_eq!(table(&scratch, "rows.csv").column("solutions"), ["144"]);
}

#[test]
#[cfg(unix)]
fn no_result_has_an_absolute_path() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_unica"), scratch.path("program")).unwrap();
    let set = format!("[[puzzles]]\nname = 'a'\nfile = '{}'\n", scratch.write("in.txt", SMALL));
    let recipe = scratch.write("mine.toml", include_str!("../../encodings/compact.toml"));
    let heads = [
        format!("engines = ['batsat']\nencodings = ['minimal', '{recipe}']\n"),
        "study = 'rule-levels'\n[labeller]\ncommand = ['./program', 'no-such']\nlabels = ['a']\n".to_owned(),
    ];
    for head in heads {
        experiment(&scratch, &format!("{head}{set}"), &[]);
        assert!(scratch.read("out/report.html").contains("…/in.txt"));
        for file in std::fs::read_dir(scratch.path("out")).unwrap().map(|entry| entry.unwrap().path()) {
            let text = String::from_utf8_lossy(&std::fs::read(&file).unwrap()).into_owned();
            assert!(!text.contains(scratch.0.path().to_str().unwrap()), "{file:?}");
        }
    }
}

#[test]
fn a_rating_that_runs_out_of_time_leaves_no_mean() {
    for study in [format!("study = 'ratings'\n{}", three_levels()), "study = 'generators'".to_owned()] {
        let run = experiment(&Scratch::new(), &study, &["--timeout", "1e-9", "--first", "3"]);
        run.assert_fails(2, "The time ran out on");
        assert_eq!(run.column(if study.contains("ratings") { "mean_w" } else { "w" })[0], "");
    }
}

/// Naked singles solve the first, singles the second, and no rule the third.
pub fn three_levels() -> String {
    format!(
        "[[puzzles]]\nname = \"three\"\ngrids = [\"{}\", \"{}\", \"{}\"]\n",
        rate::NAKED_SINGLES,
        rate::SINGLES,
        rate::CHAINS
    )
}

#[test]
fn without_a_labeller_a_set_is_a_label() {
    let run = experiment(&Scratch::new(), &format!("study = \"rule-levels\"\n{}", three_levels()), &[]);
    assert_eq!(
        run.stdout,
        "set,label,puzzles,naked_singles,singles,virtual,basic\nthree,three,3,33.33,66.67,66.67,66.67\n"
    );
}

#[test]
fn a_labeller_sorts_the_puzzles_and_one_that_it_leaves_out_is_reported() {
    let labelled = |labels: &[&str]| {
        let command = [env!("CARGO_BIN_EXE_unica"), "rate", "--columns", "type"];
        let labeller = format!("[labeller]\ncommand = {command:?}\nlabels = {labels:?}\n");
        experiment(&Scratch::new(), &format!("study = \"rule-levels\"\n{labeller}{}", three_levels()), &[])
    };
    let run = labelled(&["4", "1", "5"]);
    assert_eq!((run.exit, run.column("puzzles")), (0, ["1", "2", "0"].map(String::from).into()));
    assert_eq!(run.column("naked_singles"), ["0.00", "50.00", ""]);
    labelled(&["1"]).assert_fails(2, "The table lacks 1 puzzle; the first is puzzle 3 of three");
}

#[test]
fn the_study_of_ratings_leaves_out_what_has_none() {
    let (scratch, set) = (Scratch::new(), three_levels().replace("\"]", &format!("\", \"{SKY_ONE}\"]")));
    let run = experiment(&scratch, &format!("study = \"ratings\"\n{set}"), &[]);
    assert_eq!([run.column("puzzles"), run.column("rated")], [["4"; 2], ["3"; 2]]);
    let rows = table(&scratch, "rows.csv");
    let w: f64 = rows.column("w")[2].parse().unwrap();
    assert_eq!(run.column("mean_w"), [w / 3.0, (w + 1.8) / 3.0].map(|mean| format!("{mean:.3}")));
    assert_eq!(rows.column("ser")[3], "");
    assert_eq!(table(&scratch, "w-three.csv").column("percent"), ["66.67", "33.33"]);
}
