//! `hint`.

use super::rate::{CHAINS, SINGLES};
use super::*;

fn hint(arguments: &[&str]) -> Finished {
    let finished = unica(&[&["hint"], arguments].concat());
    assert_eq!(finished.exit, 0, "{}", finished.stderr);
    finished
}

fn more(run: &Finished) -> Finished {
    run.follow().pop().unwrap_or_else(|| panic!("{}{}", run.stdout, run.stderr))
}

#[test]
fn each_level_tells_one_thing_more_and_the_move_fills_one_cell() {
    let place = hint(&[SMALL]);
    place.assert_says("Look at box 1. It lets you fill a cell.");
    let technique = more(&place);
    technique.assert_says("The technique is hidden-single: one of the missing values");
    assert!(!place.stdout.contains("single") && !technique.stdout.contains("r2c1"));
    assert_eq!([place.drawn(), technique.drawn()], [SMALL; 2]);
    let last = more(&technique);
    last.assert_says("r2c1 must be 3, which has no other place in box 1.");
    assert_eq!([last.drawn(), more(&last).drawn()], ["1...3.1..3.....2"; 2]);
}

/// Asks for moves until the grid is full, and gives the grid and all that was said.
fn played_out(input: &str) -> (String, String) {
    let (mut run, mut said) = (hint(&[input, "--show=move"]), String::new());
    while let Some(line) = run.stdout.lines().find_map(|line| line.strip_prefix("  unica hint ")) {
        said += &run.prose();
        let words = shell_words::split(line).unwrap();
        run = hint(&Vec::from_iter(words.iter().map(String::as_str).chain(["--show=move"])));
    }
    run.assert_says("That completes the grid.");
    (run.drawn(), said)
}

#[test]
fn the_hints_lead_through_eliminations_to_the_solution() {
    let (grid, said) = played_out(CHAINS);
    assert_eq!(grid, unica(&["solve", CHAINS]).stdout.trim());
    assert!(said.contains("which rules out") && !said.contains("wrong"));
}

#[test]
fn a_variant_gets_its_rules_and_other_symbols_are_kept_in_the_moves() {
    let killer = hint(&["samples/variants/killer.json", "--show=technique"]);
    killer.assert_says("It lets you rule out candidates");
    more(&killer).assert_says("cage");
    let (grid, said) = played_out("AD....A..C.....B");
    assert!(
        !grid.contains('.') && said.contains("for your symbols ABCD") && said.contains("In your symbols")
    );
}

#[test]
fn a_grid_in_numbers_gets_its_move_in_numbers() {
    let full =
        unica(&["generate", "--seed=1", "--size=16", "--givens=256"]).stdout.trim().replacen('C', ".", 1);
    let numbers = Vec::from_iter(full.chars().map(|own| own.to_digit(17).unwrap_or(0).to_string()));
    let rows = Vec::from_iter(numbers.chunks(16).map(|row| row.join(" ")));
    let run = hint(&Vec::from_iter(rows.iter().map(String::as_str).chain(["--show=move"])));
    run.assert_says("so it must be C. In your symbols, r1c");
    run.assert_says("is 12. That completes the grid.");
}

#[test]
fn a_forcing_chain_is_a_hint_by_itself_and_its_elimination_is_carried_on() {
    let mut run = hint(&["samples/variants/diagonal.json", "--show=move"]);
    while !last_move(&run).contains('-') {
        run = more(&more(&more(&run)));
    }
    let next = more(&run);
    assert!(next.exit == 0 && next.prose().contains("Look at") && !next.stdout.contains("wrong"));
}

fn last_move(run: &Finished) -> &str {
    run.stdout.split_whitespace().last().unwrap()
}

#[test]
fn a_wrong_entry_is_found_by_degrees_and_its_right_value_is_not_told() {
    let place = hint(&[SMALL, "--played", "12....1..3.....2"]);
    place.assert_says("One of your moves is wrong. Look at box 1.");
    assert_eq!(place.drawn(), "12....1..3.....2");
    let cell = more(&place);
    cell.assert_says("Look at r1c2.");
    let reason = more(&cell);
    reason.assert_says("r1c2=2 leaves the puzzle without a solution. Take it back.");
    assert_eq!(reason.drawn(), place.drawn());
    hint(&[SMALL, "--played=r1c2=2 r4c1=1"]).assert_says("2 of your moves are wrong.");
    hint(&["12....1..3.....2"])
        .assert_says("has no solution, so no hint would help. If some values are your own");
    hint(&["11.............."]).assert_says("no hint would help: row 1 has 1 twice");
}

#[test]
fn a_finished_or_ambiguous_grid_is_told_so() {
    hint(&[SMALL, "--played", SMALL_SOLVED]).assert_says("The grid is complete and correct.");
    hint(&["1.3...1.21.....1"]).assert_says("The puzzle has several solutions, so the hints may run out");
    hint(&["................"])
        .assert_says("No further cell can be deduced. The puzzle has several solutions");
    unica(&["hint", SMALL, SINGLES]).assert_fails(2, "more than one puzzle");
}
