//! `unica GRID` and `unica FILE`.

use super::rate::CHAINS;
use super::*;

#[test]
fn a_sound_puzzle_gets_its_difficulty_and_commands_that_work_but_not_its_solution() {
    let run = unica(&[CHAINS]);
    run.assert_says("This puzzle is sound: it has exactly one solution. Difficulty: expert (4 of 5).");
    assert_eq!(
        (run.exit, run.drawn(), &run.stdout),
        (0, CHAINS.into(), &unica(&["describe", CHAINS]).stdout)
    );
    let followed = run.follow();
    assert!(followed.len() == 3 && followed.iter().all(|next| next.exit == 0));
    assert!(!run.stdout.contains(followed[2].stdout.trim()));
    unica(&[SMALL_SOLVED]).assert_says("The grid is complete and correct.");
}

#[test]
fn the_commands_keep_the_options_for_reading_and_spell_out_what_came_through_a_pipe() {
    let (scratch, diagonal) = (Scratch::new(), "...2....4...1...");
    let file = scratch.write("it's a grid.txt", diagonal);
    for run in [
        unica(&["--variant", "diagonal", &file]),
        unica(&["--symbols", "1234", diagonal, "--variant=diagonal"]),
        unica_reading(diagonal, &["-", "--variant", "diagonal"]),
    ] {
        let solved = run.follow().pop().unwrap();
        assert!(solved.stderr.contains("1 unique"), "{}{}", run.stdout, solved.stderr);
    }
}

#[test]
fn a_faulty_puzzle_is_told_what_is_wrong() {
    unica(&["................"]).assert_says("not sound: it has 288 solutions");
    unica(&[&".".repeat(81)]).assert_says("it has at least 1,000 solutions");
    unica(&["1..1............"]).assert_says("not sound: row 1 has 1 twice (r1c1 and r1c4).");
    let miscopied = unica(&["samples/miscopied.txt"]);
    miscopied.assert_says("it has no solution, although no givens clash.");
    miscopied.assert_says("it is sound if you change r4c2 from 5 to 6");
    assert_eq!(miscopied.exit, 0);
    unica(&[&format!("{SMALL} 1234341221434321")]).assert_says("The solution that came with it does not");
    unica(&[&CHAINS[1..]]).assert_fails(2, "80 cells");
}

#[test]
fn a_file_of_many_gets_a_summary() {
    let run = unica(&[SAMPLE]);
    assert_eq!(run.exit, 2);
    for sentence in [
        "5 of the 10 entries are sound",
        "1 has several solutions (samples/puzzles.txt, line 7).",
        "3 have no solution (the first: samples/puzzles.txt, line 8).",
        "1 cannot be read (samples/puzzles.txt, line 13: 80 cells",
        "Difficulty: 2 easy, 2 medium and 1 hard.",
    ] {
        run.assert_says(sentence);
    }
    assert!(run.follow().iter().all(|next| !next.stdout.is_empty()));

    let many = unica_reading(&format!("{SMALL}\n").repeat(1200), &["-"]);
    many.assert_says("All 1,200 puzzles are sound");
    many.assert_says("Difficulty of the first 200 sound ones: 200 easy.");
    unica(&["samples/answers.csv"]).assert_says("3 come with solutions that are wrong or no grids");
}

#[test]
fn a_mistyped_command_is_not_taken_for_a_file_nor_a_missing_file_for_a_command() {
    unica(&["slove", SMALL]).assert_fails(2, "'solve'");
    // There is a folder of this name.
    unica(&["experiments"]).assert_fails(2, "'experiment'");
    unica(&["design", "4"]).assert_fails(2, "unrecognized subcommand '4'");
    unica(&["newspaper"]).assert_fails(2, "there is no file of that name either");
    unica(&["missing.txt"]).assert_fails(2, "cannot read missing.txt");
    unica(&["tests"]).assert_fails(2, "a folder is no input");
    unica(&[SMALL, "--bogus"]).assert_fails(2, "unexpected argument '--bogus'");
    unica_reading("", &["-"]).assert_fails(2, "the input holds no puzzle");
}
