//! Grading the solutions that come with puzzles.

use super::*;

const ANSWERS: &str = "samples/answers.csv";

#[test]
fn a_grade_is_the_same_whatever_the_engines_and_the_other_columns() {
    let columns = ["claimed", "correct_cells", "claimed_reason"];
    let together = unica(&["check", ANSWERS, "--columns", &format!("solution,{}", columns.join(","))]);
    assert_eq!(together.column("correct_cells"), ["16", "15", "15", ""]);
    for engines in ["sat,native,rules", "native", "sat", "dlx", "rules"] {
        for column in columns {
            let alone =
                unica(&["check", ANSWERS, "--engines", engines, "--columns", &format!("id,{column}")]);
            assert_eq!(alone.column(column), together.column(column), "{column} by {engines}");
        }
    }
}

#[test]
fn unreadable_answers_are_counted_and_only_the_first_is_warned_of() {
    let table = format!("puzzle,solution\n{SMALL},{SMALL_SOLVED}\n") + &format!("{SMALL},142\n").repeat(2000);
    let run = unica_reading(&table, &["check", "--columns", "claimed"]);
    run.assert_fails(0, "line 3: the solution is not a grid");
    run.assert_fails(0, "; 2,000 unreadable solutions given");
    assert_eq!(run.stderr.lines().count(), 2, "{}", run.stderr);
    for command in ["convert", "shuffle"] {
        let run = unica_reading(&table, &[command, "--format", "csv"]);
        assert_eq!(run.stderr.matches("the solution is not a grid").count(), 1, "{command}");
    }
}

#[test]
fn audit_drops_an_answer_that_is_no_grid_and_keeps_a_rounded_one() {
    let scratch = Scratch::new();
    let rounded = format!("{EASTER_MONSTER},1.74385962293467E+80\n");
    let input = scratch.write("in.csv", format!("puzzle,solution\n{rounded}{SMALL},142\n"));
    assert_eq!(unica(&["check", &input]).column("claimed"), ["unreadable"; 2]);
    let (clean, summary) = (scratch.path("clean.csv"), scratch.path("summary.json"));
    let run = unica(&["audit", &input, "--sample=0", "--clean", &clean, "--offenders", "-", "-o", &summary]);
    assert_eq!(run.column("faults"), ["wrong-solution"]);
    assert!(run.column("reason")[0].starts_with("the claimed solution is not a grid: "));
    assert_eq!(scratch.read("clean.csv"), format!("puzzle,solution\n{rounded}"));
    let summary: serde_json::Value = serde_json::from_str(&scratch.read("summary.json")).unwrap();
    assert_eq!([&summary["wrong_solutions"], &summary["rounded_solutions"]], [1, 1]);
}
