use std::collections::HashSet;

use super::*;

#[test]
fn solve_keeps_a_line_for_every_record() {
    let run = unica_reading(
        &format!("{SMALL}\n11..............\nnonsense\n12343412..43..21\n..343412..434321\n"),
        &["solve"],
    );
    assert_eq!(run.stdout.lines().map(str::len).collect::<Vec<_>>(), [16, 0, 0, 16, 16]);
    assert!(run.stdout.starts_with(SMALL_SOLVED));
    for message in [
        "line 2: contradictory: row 1 has 1 twice",
        "line 3: 'nonsense' is not a grid",
        "line 5: there are several",
    ] {
        run.assert_fails(2, message);
    }
}

#[test]
fn solve_answers_in_the_inputs_own_letters() {
    assert!(unica(&["solve", &format!("{:.<144}", "123456789abc")]).stdout.starts_with("123456789abc"));
}

#[test]
fn sky_one_counts_and_lists_1905_by_either_engine() {
    for engine in ["native", "sat"] {
        let count = unica(&["count", SKY_ONE, "--engine", engine]);
        assert_eq!(
            count.stdout,
            format!("source,index,id,puzzle,solutions,exact\nargument,1,,{SKY_ONE},1905,true\n")
        );
        let list = unica(&["enumerate", SKY_ONE, "--engine", engine]).stdout;
        assert_eq!((list.lines().count(), list.lines().collect::<HashSet<_>>().len()), (1905, 1905));
    }
}

#[test]
fn a_limit_makes_a_count_inexact() {
    assert_eq!(
        unica(&["count", SKY_ONE, SMALL, "--limit", "7", "--columns", "solutions,exact"]).stdout,
        "solutions,exact\n7,false\n1,true\n"
    );
    assert_eq!(unica(&["enumerate", SKY_ONE, "--limit", "7"]).stdout.lines().count(), 7);
}

#[test]
fn enumerate_takes_one_puzzle() {
    unica(&["enumerate", SMALL, SKY_ONE]).assert_fails(2, "more than one puzzle");
    unica(&["enumerate"]).assert_fails(2, "no puzzle");
}

#[test]
fn a_timeout_gives_unknown_on_every_engine() {
    for engine in ["sat", "native", "rules"] {
        let run = unica(&[
            "check",
            EASTER_MONSTER,
            "--engines",
            engine,
            "--timeout",
            "1e-9",
            "--columns",
            "status,reason",
        ]);
        assert_eq!((run.exit, run.stdout), (0, format!("status,reason\nunknown,{engine} ran out of time\n")));
    }
    let endless = unica(&["count", &".".repeat(81), "--timeout", "0.05"]);
    assert!(endless.column("exact") == ["false"] && endless.stderr.contains("ran out of time"));
}

#[test]
fn an_estimate_depends_on_its_seed_alone_and_is_exact_where_listing_is_quick() {
    let empty = ".".repeat(36);
    let run = |more: &[&str]| {
        unica(&[&["count", &empty, SKY_ONE, "--estimate", "--samples", "2000"], more].concat())
    };
    let first = run(&["--seed", "1", "--threads", "1"]);
    assert!(first.stdout.starts_with("source,index,id,puzzle,estimate,low,high,reason\n"));
    let [estimate, low, high] = ["estimate", "low", "high"].map(|name| first.column(name));
    assert_eq!([&estimate[1], &low[1], &high[1]], ["1905"; 3]);
    let [estimate, low, high] = [estimate, low, high].map(|column| column[0].parse::<f64>().unwrap());
    assert!(low < estimate && estimate < high && (estimate / 28_200_960.0 - 1.0).abs() < 0.1);
    assert_eq!(first.stdout, run(&["--seed", "1", "--threads", "3"]).stdout);
    assert_ne!(first.stdout, run(&["--seed", "2"]).stdout);

    let late = run(&["--timeout", "1e-9"]);
    assert_eq!(
        [&late.column("estimate")[0], &late.column("reason")[0]],
        ["", "the estimate ran out of time"]
    );
    run(&["--limit", "5"]).assert_fails(2, "no bearing on an estimate");
    run(&["--columns", "solutions"]).assert_fails(2, "name one of them");
}
