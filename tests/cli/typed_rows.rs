//! A grid whose rows are an argument each.

use super::rate::CHAINS;
use super::*;

fn rows_of(grid: &str) -> Vec<&str> {
    let size = grid.len().isqrt();
    (0..size).map(|row| &grid[row * size..][..size]).collect()
}

fn read(arguments: &[&str]) -> Finished {
    unica(&[&["check", "--columns=puzzle"], arguments].concat())
}

#[test]
fn as_many_rows_as_each_has_cells_are_one_grid() {
    let made = |size| unica(&["generate", "--seed=1", "--size", size]).stdout.trim().to_owned();
    for grid in [SMALL, &made("6"), CHAINS, &made("16")] {
        assert_eq!(read(&rows_of(grid)).column("puzzle"), [grid]);
    }
    let zeros = CHAINS.replace('.', "0");
    let spaced = Vec::from_iter(
        rows_of(&zeros).iter().map(|row| format!("{} {} {}", &row[..3], &row[3..6], &row[6..])),
    );
    assert_eq!(read(&Vec::from_iter(spaced.iter().map(String::as_str))).column("puzzle"), [CHAINS]);
    for command in ["describe", "solve", "enumerate", "encode"] {
        let (typed, whole) = (unica(&[&[command], &rows_of(CHAINS)[..]].concat()), unica(&[command, CHAINS]));
        assert_eq!(typed.stdout.replace(&rows_of(CHAINS).join(" "), CHAINS), whole.stdout, "{command}");
    }
    assert_eq!(unica(&rows_of(&zeros)).drawn(), CHAINS);
}

#[test]
fn a_row_that_is_short_or_missing_is_named() {
    let mut rows = rows_of(CHAINS);
    read(&rows[..8]).assert_fails(2, "the 8 arguments are no files, nor the rows of a grid");
    rows[3] = "......6.";
    read(&rows).assert_fails(2, "row 4 (......6.) has 8 cells, but a grid of 9 rows needs 9 in each");
    read(&["a.md", "b.md", "c.md", "d.md"]).assert_fails(2, "cannot read a.md");
}

#[test]
fn sixteen_small_grids_stay_sixteen_and_no_guess_is_silent() {
    let mut small = vec![SMALL; 16];
    let guessed = read(&small);
    assert_eq!(guessed.column("puzzle"), small);
    guessed.assert_fails(0, "are read as 16 grids; --box 4x4 reads them as the rows of one");
    let told = |boxes| read(&[&small[..], &["--box", boxes]].concat());
    assert_eq!(told("4x4").column("puzzle"), [SMALL.repeat(16)]);
    assert!(told("2x2").rows().len() == 16 && !told("2x2").stderr.contains("warning"));

    small[2] = "1.....1..3.....5";
    assert_eq!((read(&small).exit, read(&small).rows().len()), (2, 16));
    small[1..].fill("1.....G..7.5...9");
    read(&small).assert_fails(0, "are read as the rows of one grid");
}
