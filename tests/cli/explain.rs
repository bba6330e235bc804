use serde_json::{Value, json};

use super::*;

const HARD: &str = "....675...36.1..7....3....84...9.8.5...4.5...5.7.8...93....6....6..5.79...913....";
const DEEP_FAULT: &str = "....675...36.1..7....3....84...9.8.5...4.5...5.7.8...93....6....6..5.79...917....";

fn steps(args: &[&str]) -> Vec<Value> {
    let run = unica(&[&["explain", "--format", "jsonl"], args].concat());
    assert_eq!(run.exit, 0, "{}", run.stderr);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_placements_of_a_path_spell_the_solution() {
    let mut grid = HARD.as_bytes().to_vec();
    for step in steps(&[HARD]) {
        assert!(step["text"].as_str().unwrap().ends_with('.') && step["eliminations"].is_array());
        for placement in step["placements"].as_array().unwrap() {
            let &[b'r', row, b'c', column, b'=', value] = placement.as_str().unwrap().as_bytes() else {
                panic!("{placement}")
            };
            grid[usize::from(9 * (row - b'1') + column - b'1')] = value;
        }
    }
    assert_eq!(String::from_utf8(grid).unwrap(), unica(&["solve", HARD]).stdout.trim());
}

#[test]
fn a_hint_starts_from_what_has_been_played() {
    let path = steps(&[SMALL]);
    assert_eq!(steps(&[SMALL, "--next"]), path[..1]);
    let scratch = Scratch::new();
    let file = scratch.write("moves.txt", path[0]["placements"][0].as_str().unwrap());
    assert_eq!(steps(&[SMALL, "--next", "--played", &file])[0]["text"], path[1]["text"]);
    assert_eq!(steps(&[SMALL, "--next", "--played", "12....1..3.....2"])[0]["technique"], "mistake");
    assert_eq!(steps(&["142332142341413.", "--next"])[0]["placements"], json!(["r4c4=2"]));
    assert!(unica(&["explain", SMALL_SOLVED, "--next"]).stdout.ends_with("The puzzle is solved.\n"));
}

#[test]
fn a_grid_without_a_solution_ends_at_the_contradiction_and_gets_no_hint() {
    let path = steps(&[DEEP_FAULT]);
    assert!(path.len() > 1 && path[path.len() - 1]["technique"] == "contradiction");
    assert_eq!(steps(&[DEEP_FAULT, "--next"])[0]["technique"], "contradiction");
    assert!(steps(&["11.............."])[0]["text"].as_str().unwrap().contains("row 1 has 1 twice"));
}

#[test]
fn an_ambiguous_grid_ends_where_logic_does() {
    let run = unica(&["explain", SKY_ONE]);
    assert!(run.exit == 0 && run.stdout.contains("The puzzle has several solutions"), "{}", run.stdout);
}

#[test]
fn the_four_spaces_show_the_same_candidates() {
    let spaces = &steps(&[SMALL, "--next", "--spaces"])[0]["spaces"];
    assert_eq!(spaces["rc"][0], json!(["1", "24", "234", "34"]));
    assert_eq!(spaces["rn"][0], json!(["1", "23", "34", "234"]));
    assert_eq!(spaces["cn"][0], json!(["1", "23", "2", "234"]));
    assert_eq!(spaces["bn"][0], json!(["1", "234", "3", "234"]));
}

#[test]
fn a_page_has_a_drawing_for_each_step_and_keeps_the_name_as_text() {
    let scratch = Scratch::new();
    let input = scratch.write("in.jsonl", json!({"id": "<b>&", "puzzle": SMALL}).to_string());
    assert_eq!(unica(&["explain", &input, "-o", &scratch.path("path.html")]).exit, 0);
    let page = scratch.read("path.html");
    assert_eq!(page.matches("<svg").count(), steps(&[SMALL]).len() + 1);
    assert!(page.contains("&lt;b&gt;&amp;") && !page.contains("<b>"));
}

fn collection() -> String {
    format!("id,puzzle\na,{HARD}\nb,12345\nc,{SKY_ONE}\nd,{DEEP_FAULT}\ne,{SMALL}\n")
}

#[test]
fn each_of_many_puzzles_has_the_path_that_it_has_alone() {
    let run = unica_reading(&collection(), &["explain", "--format", "jsonl"]);
    let mut lines = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    for (index, id, puzzle) in [(1, "a", HARD), (3, "c", SKY_ONE), (4, "d", DEEP_FAULT), (5, "e", SMALL)] {
        for mut step in steps(&[puzzle]) {
            assert_eq!(step["index"], 1);
            (step["source"], step["index"], step["id"]) = ("stdin".into(), index.into(), id.into());
            assert_eq!(lines.next(), Some(step));
        }
        if puzzle == SKY_ONE {
            let end = lines.next().unwrap();
            assert_eq!((&end["index"], &end["technique"]), (&index.into(), &"ambiguous".into()));
        }
    }
    assert_eq!(lines.next(), None);
    for message in [
        "error: stdin, line 3: ",
        "line 4: the puzzle has several solutions",
        "line 5: the puzzle has no solution",
        "the grids differ in shape",
        "5 puzzles: 2 unique",
    ] {
        run.assert_fails(2, message);
    }
    assert_eq!(run.stderr.lines().count(), 5, "{}", run.stderr);
}

#[test]
fn the_text_of_many_puzzles_has_headings_and_is_the_same_on_any_number_of_threads() {
    let [one, four] =
        ["1", "4"].map(|threads| unica_reading(&collection(), &["explain", "--threads", threads]));
    assert_eq!((&one.stdout, &one.stderr), (&four.stdout, &four.stderr));
    let last = format!("\n\nPuzzle 5 of stdin: e\n{SMALL}\n{}\n", unica(&["explain", SMALL]).stdout);
    assert!(
        one.stdout.starts_with("Puzzle 1 of stdin: a\n") && one.stdout.ends_with(&last),
        "{}",
        one.stdout
    );
}

#[test]
fn each_unfinished_path_is_marked_and_only_the_first_is_warned_of() {
    let input = format!("{HARD}\n").repeat(30);
    let run = unica_reading(&input, &["explain", "--techniques", "singles", "--format", "jsonl"]);
    run.assert_fails(0, "line 1: these techniques do not finish the puzzle");
    assert_eq!(run.stderr.lines().count(), 2, "{}", run.stderr);
    assert_eq!(run.stdout.matches(r#""technique":"stuck""#).count(), 30);
    assert_eq!(steps(&[SMALL, HARD, "--next"]).len(), 2);
}

#[test]
fn a_missing_file_loses_no_other_puzzle() {
    let run = unica(&["explain", "missing.txt", SMALL, "--format", "jsonl"]);
    run.assert_fails(2, "cannot read missing.txt");
    assert_eq!(run.stdout.lines().count(), steps(&[SMALL]).len());
}

#[test]
fn what_cannot_be_done_is_refused() {
    let scratch = Scratch::new();
    let moves = scratch.write("moves.txt", "r1c2=4");
    unica(&["explain", SMALL, "--played", &moves, "-o", &moves]).assert_fails(2, "would overwrite");
    assert_eq!(scratch.read("moves.txt"), "r1c2=4");
    unica(&["explain", SMALL, HARD, "--played", "r1c2=4"]).assert_fails(2, "--played is for one at a time");
    unica(&["explain", SMALL, HARD, "-o", &scratch.path("path.html")]).assert_fails(2, "write text or jsonl");
    unica(&["explain", SMALL, "--techniques", "guess"]).assert_fails(2, "no technique or family");
    unica(&["explain", SMALL, "--played", "r9c9=1"]).assert_fails(2, "r9c9=1: there is no such cell");
    unica(&["explain", SMALL, "--format", "svg"]).assert_fails(2, "add --next");
    unica(&["explain", SMALL, "-o", &scratch.path("path.pdf")]).assert_fails(2, "cannot write a .pdf");
    unica(&["explain", SMALL, "--next", "-o", &scratch.path("path.csv")])
        .assert_fails(2, "do not apply to a table");
    assert!(!scratch.has("path.csv") && !scratch.has("path.html"));
}
