//! Patterns that random puzzles seldom have, and that the regression library has no case of.

use unica_model::puzzle::{Clock, Value, Values};
use unica_model::testing::empty;

use super::*;
use crate::logic::Candidates;

/// Whether the technique removes just `effect` from a blank grid in which each group of cells has lost
/// some values. Uniqueness is taken on trust.
fn finds(technique: &str, losses: &[(&str, &str)], effect: &str) -> bool {
    let (blank, clock) = (empty("3x3"), Clock::default());
    let (shape, mut candidates) = (blank.shape(), Candidates::new(&blank));
    for (cells, values) in losses {
        let cells = cells.split(' ').map(|name| shape.cell_named(name).unwrap());
        let values: Values = values.chars().filter_map(Value::from_symbol).collect();
        candidates.matching(cells, values).into_iter().for_each(|lost| candidates.remove(lost));
    }
    let (knowledge, mut is_found) = (knowledge(&blank, &solutions(&blank, 1)), false);
    each_hint(&Position::new(&blank, &candidates, &knowledge, &clock), technique.parse().unwrap(), |hint| {
        is_found = hint.eliminations.iter().map(|&gone| shape.placement_name(gone)).join(" ") == effect;
        !is_found
    });
    is_found
}

fn cells(rows: &str, columns: &str, suffix: &str) -> String {
    rows.chars().cartesian_product(columns.chars()).map(|(r, c)| format!("r{r}c{c}{suffix}")).join(" ")
}

#[test]
fn a_squirmbag_clears_its_cover_and_with_a_fin_only_what_sees_the_fin() {
    let four = cells("1245", "3689", "");
    let with_row_7 = |technique, columns, effect: &str| {
        finds(technique, &[(&four, "1"), (&cells("7", columns, ""), "1")], effect)
    };
    assert!(with_row_7("squirmbag", "3689", &cells("3689", "12457", "=1")));
    assert!(with_row_7("finned-squirmbag", "369", "r8c7=1 r9c7=1"));
    assert!(with_row_7("sashimi-squirmbag", "2345679", "r8c7=1 r9c7=1"));
    assert!(!with_row_7("squirmbag", "369", "r8c7=1 r9c7=1"));
}

#[test]
fn the_only_roof_of_a_loop_of_six_takes_its_extra() {
    let losses = [("r1c1 r1c4 r2c4 r2c7 r3c7", "3456789"), ("r3c1", "456789")];
    assert!(finds("unique-loop", &losses, "r3c1=1 r3c1=2"));
}

#[test]
fn aligned_cells_leave_a_value_for_each_cell_that_sees_them_all() {
    let shared = [("r1c1", "3456789"), ("r1c2", "1256789"), ("r2c1", "2356789")];
    assert!(finds("aligned-pair", &[&shared[..], &[("r1c5", "2456789")]].concat(), "r1c1=1"));
    let third = [("r1c3", "1234789"), ("r1c5", "246789"), ("r1c6", "245789")];
    assert!(finds("aligned-triple", &[shared, third].concat(), "r1c1=1"));
}
