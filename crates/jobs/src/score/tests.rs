use unica_model::format::read::Options;
use unica_model::testing::puzzle;

use super::*;

const PUZZLE: &str = "1.....1..3.....2";
const RIGHT: &str = "1423321423414132";
const ONE_WRONG: &str = "1423321423414112";
const HALF: &str = "14233214........";

fn entries(file: &str) -> Result<Vec<Entry>, String> {
    let read = read_entries("answers", file.as_bytes(), &Options::default(), &puzzle(PUZZLE));
    read.map(|(entries, _)| entries).map_err(|error| error.to_string())
}

/// Each player's name, score and fate.
fn round(file: &str, penalty: Option<u32>) -> Result<String, ScoreError> {
    let entries = entries(file).unwrap();
    let pairs = score(&puzzle(PUZZLE), puzzle(RIGHT).givens(), &entries, penalty)?;
    let line = |it: &Standing| {
        let score = it.marks.map_or("?".to_owned(), |marks| marks.score().to_string());
        format!("{} {score} {}", it.entry.name, it.fate.name())
    };
    Ok(pairs.iter().flatten().map(line).join(", "))
}

fn table(rows: &[(&str, &str, &str)]) -> String {
    let rows = rows.iter().map(|(name, grid, call)| format!("{name},{grid},{call}\n"));
    format!("name,answer,call\n{}", rows.format(""))
}

#[test]
fn givens_count_even_when_left_out_but_not_when_changed() {
    let marks = |answer| Marks::of(puzzle(answer).givens(), &puzzle(PUZZLE), puzzle(RIGHT).givens());
    assert_eq!(marks(HALF), Marks { correct: 10, wrong: 0, empty: 6, penalty: 0 });
    assert_eq!(marks("2..............."), Marks { correct: 3, wrong: 1, empty: 12, penalty: 0 });
}

#[test]
fn neighbours_are_a_pair_and_the_odd_one_has_a_bye() {
    let file = format!("Ada {HALF}\nBea {ONE_WRONG}\nCy {RIGHT}\nDi {RIGHT}\nEd {HALF}\n");
    assert_eq!(round(&file, None).unwrap(), "Ada 10 out, Bea 15 through, Cy 16 tie, Di 16 tie, Ed 10 bye");
}

#[test]
fn a_right_call_wins_and_of_two_the_earlier() {
    let duel = |one, other| round(&table(&[("Ada", RIGHT, one), ("Bea", RIGHT, other)]), None).unwrap();
    assert_eq!(duel("", "yes"), "Ada 16 out, Bea 16 through");
    assert_eq!(duel("9:59", "10:00"), "Ada 16 through, Bea 16 out");
    assert_eq!(duel("2", "1"), "Ada 16 out, Bea 16 through");
    assert_eq!(duel("yes", "3:00"), "Ada 16 tie, Bea 16 tie");
}

#[test]
fn a_wrong_call_costs_the_penalty_which_is_never_assumed() {
    let file = table(&[("Ada", ONE_WRONG, "yes"), ("Bea", HALF, "no")]);
    assert_eq!(round(&file, Some(4)).unwrap(), "Ada 11 through, Bea 10 out");
    assert_eq!(round(&file, Some(20)).unwrap(), "Ada -5 out, Bea 10 through");
    assert_eq!(round(&file, None), Err(ScoreError::NoPenalty("Ada".to_owned())));
}

#[test]
fn an_unreadable_answer_decides_nothing_and_moves_no_pair() {
    let file = table(&[("Ada", RIGHT, ""), ("Bea", &RIGHT[1..], ""), ("Cy", HALF, ""), ("Di", RIGHT, "")]);
    assert_eq!(round(&file, None).unwrap(), "Ada 16 undecided, Bea ? undecided, Cy 10 out, Di 16 through");
}

#[test]
fn a_column_names_the_pairs() {
    let file = format!("player,pair,grid\nAda,a,{HALF}\nBea,b,{HALF}\nCy,a,{RIGHT}\n");
    assert_eq!(round(&file, None).unwrap(), "Ada 10 out, Cy 16 through, Bea 10 bye");
    let crowded = round(&file.replace(",b,", ",a,"), None).unwrap_err();
    assert_eq!(crowded.to_string(), "the pair \"a\" has more than two players: Ada, Bea and Cy");
    assert_eq!(entries(&file.replace(",b,", ",,")).unwrap_err(), "line 3: the pair is missing");
}

#[test]
fn a_call_that_is_not_understood_is_refused() {
    assert!(
        entries(&table(&[("Ada", RIGHT, "maybe")])).unwrap_err().starts_with("line 2: the call is \"maybe\"")
    );
}

#[test]
fn a_column_with_the_puzzle_or_with_its_solution_is_not_taken_for_the_answers() {
    let with_puzzle = format!("name,puzzle,answer\nAda,{PUZZLE},{HALF}\nBea,{PUZZLE},{ONE_WRONG}\n");
    let with_solution = format!("name,grid,solution\nAda,{HALF},{RIGHT}\nBea,{ONE_WRONG},{RIGHT}\n");
    for file in [with_puzzle, with_solution] {
        assert_eq!(round(&file, None).unwrap(), "Ada 10 out, Bea 15 through");
    }
}
