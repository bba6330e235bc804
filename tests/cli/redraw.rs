//! The tables and plots of a race, from rows whose times are fixed.

use std::fs;

use super::experiments::{experiment, table};
use super::*;

const HEADER: &str = "set,puzzle,isomorph,givens,repeat,contestant,engine,mode,task,outcome,seconds,status,solutions,exact,\
    conflicts,size,timeout";

/// Gives each contestant a run on each puzzle, which is a time or the way in which it ended. Its conflicts are 10
/// times the puzzle's number.
fn rows(contestants: &[(&str, &str)]) -> String {
    let mut text = format!("{HEADER}\n");
    for (name, runs) in contestants {
        let (engine, mode) =
            (name.split(' ').next().unwrap(), if name.ends_with("batch") { "batch" } else { "single" });
        for (puzzle, run) in (1..).zip(runs.split(' ')) {
            let ending = match run.parse::<f64>() {
                Ok(_) => format!("solved,{run},unique,1,true"),
                Err(_) => format!("{run},,unknown,0,false"),
            };
            let size = 4 + puzzle % 2 * 5;
            text += &format!(
                "s,{puzzle},0,{},1,{name},{engine},{mode},uniqueness,{ending},{puzzle}0,{size},10\n",
                20 + puzzle
            );
        }
    }
    text
}

fn redraw(scratch: &Scratch, rows: &str, more: &[&str]) -> Finished {
    unica(&[&["redraw", &scratch.write("rows.csv", rows), "-o", &scratch.path("out")], more].concat())
}

fn three() -> String {
    rows(&[
        ("a", "1 1 1 1 1 1"),
        ("b", "0.5 0.4 0.3 0.2 0.1 2"),
        ("c", "0.01 0.02 timeout timeout stalled timeout"),
    ])
}

#[test]
fn the_tests_count_an_unsolved_run_as_a_loss_and_are_corrected() {
    let scratch = Scratch::new();
    let run = redraw(&scratch, &three(), &[]);
    let figures = |place: usize| {
        let names = [
            "wins",
            "losses",
            "p_sign",
            "p_sign_holm",
            "p_wilcoxon",
            "p_wilcoxon_holm",
            "fastest_on",
            "timeouts",
        ];
        names.map(|name| run.rows()[place][name].clone()).join(" ")
    };
    // SciPy gives 0.21875 and 0.09375 for b, and 0.6875 and 1 for c.
    assert_eq!(
        [0, 1, 2].map(figures),
        ["      1 0", "5 1 0.219 0.438 0.0938 0.188 3 0", "2 4 0.688 0.688 1 1 2 3"]
    );
    let best = &table(&scratch, "virtual-best.csv").rows()[0];
    assert_eq!(["solved", "median", "par2"].map(|name| &*best[name]), ["6", "0.15", "0.272"]);
}

#[test]
fn the_table_for_latex_has_the_best_in_bold_and_the_method_in_its_caption() {
    let scratch = Scratch::new();
    redraw(&scratch, &three(), &["--label", "b=50% #b_", "--contestants", "a,b,c"]);
    let latex = scratch.read("out/summary.tex");
    for part in [
        r"50\% \#b\_ & \textbf{6} & \textbf{0.350} & \textbf{0.583} & 2.7 (",
        r"c & 2 & -- & 13.3\phantom{00} & $\leq$0.89 & 1.000 \\",
        r"virtual best & 6 & 0.150 & 0.272 &",
        "wall-clock in s, on one thread, with a timeout of 10 s.",
        "Holm's correction for 2 tests",
    ] {
        assert!(latex.contains(part), "{part} is not in {latex}");
    }
    assert!(scratch.read("out/figures.tex").contains(r"\includegraphics[width=\columnwidth]{scatter-s.pdf}"));
}

#[test]
fn a_batch_has_a_mean_and_is_neither_ranked_nor_plotted() {
    let (scratch, rows) = (Scratch::new(), rows(&[("a", "1 2"), ("b", "3 4"), ("native batch", "0.1 0.1")]));
    let batch = &redraw(&scratch, &rows, &[]).rows()[2];
    assert_eq!(
        ["par2", "median", "p90", "speed_up", "p_sign", "fastest_on"].map(|name| &*batch[name]).concat(),
        "0.1"
    );
    assert_eq!(table(&scratch, "virtual-best.csv").column("median"), ["1.5"]);
    assert!(scratch.read("out/summary.tex").contains(r"a & \textbf{1.50} & \textbf{1.50}"));
    assert!(
        ["cactus", "box", "scatter"]
            .iter()
            .all(|plot| !scratch.read(&format!("out/{plot}-s.svg")).contains("batch"))
    );
    assert_eq!(redraw(&scratch, &rows, &["--baseline", "batch"]).column("speed_up"), [""; 3]);
    assert_eq!(redraw(&scratch, &rows, &["--contestants", "batch"]).column("par2"), ["0.1"]);
}

#[test]
fn the_baseline_the_subset_the_labels_and_the_plots_can_be_chosen() {
    let (scratch, all) = (
        Scratch::new(),
        rows(&[("sat x", "1 1"), ("sat y", "2 2"), ("batsat x", "4 4"), ("batsat y", "8 8")]),
    );
    let options = [
        "--contestants=y,varisat x",
        "--baseline=sat y",
        "--label=sat=V",
        "--label=batsat y=B",
        "--scatter=sat x,batsat",
    ];
    let run =
        redraw(&scratch, &all, &[&options[..], &["--by-givens=conflicts,nodes", "--by-size=time"]].concat());
    assert_eq!([run.column("label"), run.column("speed_up")], [["B", "V y", "V x"], ["0.25", "1", "2"]]);
    let scatter = scratch.read("out/scatter-s.svg");
    assert!(scatter.contains("time of V x") && scatter.contains("time of B"));
    assert!(
        scratch.has("out/conflicts-s.pdf")
            && scratch.has("out/size-time.pdf")
            && !scratch.has("out/nodes-s.svg")
    );
    run.assert_fails(0, "There is no plot nodes-s, since no row has that measure.");

    assert!(redraw(&scratch, &all, &[]).exit == 0 && !scratch.has("out/size-time.pdf"));
    for (option, message) in [
        ("--baseline=dlx", "the baseline is one of \"batsat x\""),
        ("--sets=t", "there is no set called \"t\", but s"),
        ("--label=x=y", "no label of its own"),
        ("--label=x", "is not WORDS=TEXT"),
        ("--scatter=sat x", "two different contestants"),
        ("--timeout=5", "a timeout of 10 s, which only a new run can change"),
    ] {
        redraw(&scratch, &all, &[option]).assert_fails(2, message);
    }
}

#[test]
fn a_median_of_a_counter_never_rests_on_an_unsolved_run() {
    let run = redraw(&Scratch::new(), &rows(&[("a", "1 1 timeout"), ("b", "timeout 1 1")]), &[]);
    assert_eq!(run.column("median_conflicts"), ["20", ""]);
}

#[test]
fn a_run_that_an_earlier_release_did_not_count_is_not_taken_for_0() {
    let all = rows(&[("a", "1 1 1")]);
    let median = |rows: String| redraw(&Scratch::new(), &rows, &[]).column("median_conflicts");
    assert_eq!(median(all.replace("30,9,10", ",9,10")), ["10"]);
    assert_eq!(median(all.replace("30,9,10", ",9,")), [""]);
}

#[test]
fn rows_that_another_program_saved_give_the_same_results() {
    let saved = three().replace(',', ";").replace('.', ",").replace("true", "TRUE").replace('\n', "\r\n");
    let saved = format!("\u{feff}{}{}\r\n", saved.replacen("set", "Set", 1), ";".repeat(16));
    let analysed = three().replace("0,9,10", "0.0,9.0,10.0").replace(",,unknown", ",NA,unknown");
    for rows in [saved, analysed] {
        assert_eq!(redraw(&Scratch::new(), &rows, &[]).stdout, redraw(&Scratch::new(), &three(), &[]).stdout);
    }
}

#[test]
fn rows_that_cannot_be_compared_are_refused() {
    let (scratch, good) = (Scratch::new(), rows(&[("a", "1 2"), ("b", "3 4")]));
    let last = good.lines().last().unwrap();
    let cases = [
        (good.replace(last, ""), "b has no row for puzzle 2 of the set s"),
        (format!("{good}{last}"), "b has the same run twice for puzzle 2"),
        (good.replace("solved,3", "solved,"), "row 3: a run has seconds if"),
        (good.replace("solved,3", "solved,NaN"), "row 3: a time is a number"),
        (good.replace("solved,3", "solved,x"), "row 3: in the column seconds"),
        (good.replace("solved,3", "solved,30"), "longer than the timeout"),
        (good.replacen(",10\n", ",9\n", 1), "different timeouts"),
        (good.replace("\ns,", "\n../s,"), "row 1: the name of a set"),
        (good.replace(",timeout", ",other"), "give that with --timeout"),
        ("a,b\n1,2\n".to_owned(), "its first line has no column set"),
        (HEADER.to_owned(), "it has no row"),
    ];
    for (rows, message) in cases {
        redraw(&scratch, &rows, &[]).assert_fails(2, message);
    }
    assert!(!scratch.has("out"));
}

#[test]
fn a_dispute_stays_one_when_a_side_of_it_is_left_out() {
    let (scratch, rows) =
        (Scratch::new(), rows(&[("a", "1 2"), ("b", "3 4")]).replace("3,unique,1", "3,inconsistent,0"));
    redraw(&scratch, &rows, &["--contestants", "a"]).assert_fails(3, "disagree on 1 puzzle");
    assert!(scratch.read("out/summary.tex").contains("DISAGREE"));
}

#[test]
fn without_options_it_makes_the_files_of_the_race_and_never_replaces_those() {
    let scratch = Scratch::new();
    let head = "engines = ['mrv', 'sat', 'native']\nbaseline = 'sat'\nrepeats = 2\nseed = 7\nlabels = { mrv = 'MRV' }\nby-givens = ['nodes']";
    experiment(
        &scratch,
        &format!("{head}\n[[puzzles]]\nname = 'a'\ngenerate = 3\nbox = '2x3'\ngivens = [20, 14]"),
        &[],
    );
    assert_eq!(unica(&["redraw", &scratch.path("out")]).exit, 0);
    let names = fs::read_dir(scratch.path("out/redrawn"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names = Vec::from_iter(names.filter(|name| name != "report.html" && name != "run.json"));
    assert_eq!(names.len(), 13);
    for name in names {
        let [first, again] =
            ["out", "out/redrawn"].map(|folder| fs::read(scratch.path(&format!("{folder}/{name}"))).unwrap());
        assert!(first == again, "{name}");
    }
    unica(&["redraw", &scratch.path("out"), "-o", &scratch.path("out")])
        .assert_fails(2, "holds the results of an experiment");
    let other = scratch.write("other.csv", scratch.read("out/rows.csv"));
    unica(&["redraw", &other, "-o", &scratch.path("out/redrawn")]).assert_fails(2, "from other rows");
    scratch.write("out/redrawn/summary.tex", "edited");
    unica(&["redraw", &scratch.path("out")]).assert_fails(2, "summary.tex has changed");
}

#[test]
fn the_stored_rows_of_each_version_are_drawn_again() {
    for (version, labels) in [(1, ["dlx", "varisat"]), (2, ["V", "dlx"])] {
        let (scratch, stored) = (Scratch::new(), format!("tests/stored/race-{version}"));
        let run = unica(&["redraw", &stored, "-o", &scratch.path("out")]);
        assert_eq!(run.column("label"), labels);
        assert!(scratch.read("out/summary.tex").contains("timeout of 3 s"));
    }
}
