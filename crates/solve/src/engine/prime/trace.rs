//! A run of the prime model, step by step in words.

use unica_model::puzzle::{Cell, Effort, House, HouseKind, PerCell, Puzzle, Shape};
use unica_model::words::{counted, listed};

use super::virtuals::Virtual;
use super::{DeadEnd, Model, PRIMES, product};

pub(super) enum Event<'a> {
    /// A part of a pass begins.
    Part(u64, HouseKind),
    Virtuals,
    Virtual(Virtual<'a>),
    Placed {
        cell: Cell,
        prime: u64,
        selected_in: Option<&'a House>,
    },
    /// The candidate indices as they stand at the end of a pass.
    Indices(PerCell<u64>),
}

/// Returns the lines of the trace. There are none for a grid that the model cannot take.
pub fn trace(puzzle: &Puzzle) -> Vec<String> {
    let Some(model) = Model::new(puzzle) else { return Vec::new() };
    let (shape, mut model) = (puzzle.shape(), Model { events: Some(Vec::new()), ..model });
    let values = listed(shape.values().iter().map(|value| format!("{value} is {}", PRIMES[value.index()])));
    let mut lines = vec![
        format!("As primes, {values}; M is {}.", product(shape.values())),
        "Index matrix of the givens:".to_owned(),
    ];
    lines.extend(matrix(
        shape,
        &PerCell::new(shape, |cell| if model.cells[cell] == 1 { product(puzzle.unseen(cell)) } else { 1 }),
    ));

    let outcome = model.run(&mut Effort::default());
    let mut stage = String::new();
    let names = |cells: &[Cell]| listed(cells.iter().map(|&cell| shape.cell_name(cell)));
    for event in model.events.iter().flatten() {
        match event {
            Event::Part(pass, part) => {
                stage = format!("pass {pass}, {}", ["rows", "columns", "boxes"][*part as usize])
            }
            Event::Virtuals => stage = format!("after {}", stage.split(',').next().unwrap_or_default()),
            Event::Virtual(Virtual { name, house, cells, index, others }) => {
                lines.push(format!(
                    "{stage}: {name} {index} in {house} at {}, divided out of {}",
                    names(cells),
                    names(others)
                ));
            }
            Event::Placed { cell, prime, selected_in } => {
                let value = PRIMES.iter().take_while(|&smaller| smaller <= prime).count();
                let way =
                    selected_in.map_or("elimination".to_owned(), |house| format!("selection in {house}"));
                lines.push(format!("{stage}: {}={value} ({prime}) by {way}", shape.cell_name(*cell)));
            }
            Event::Indices(indices) => {
                lines.push(format!(
                    "Index matrix at the end of {}:",
                    stage.split(',').next().unwrap_or_default()
                ));
                lines.extend(matrix(shape, indices));
            }
        }
    }
    lines.push(match outcome {
        Ok(()) => "Solved.".to_owned(),
        Err(DeadEnd::Refuted(cause)) => format!("No solution: {cause}."),
        Err(DeadEnd::Stopped(_)) => {
            format!("Stalled with {} missing: {}", counted(model.missing() as u64, "cell"), model.grid())
        }
    });
    lines
}

fn matrix(shape: &Shape, indices: &[u64]) -> Vec<String> {
    let room = indices.iter().max().map_or(0, |largest| largest.to_string().len()) + 2;
    indices
        .chunks(shape.size())
        .map(|row| row.iter().map(|index| format!("{index:room$}")).collect())
        .collect()
}

#[cfg(test)]
mod tests {
    use unica_model::testing::puzzle;

    use super::*;

    #[test]
    fn the_trace_has_the_indices_and_each_placement_with_its_pass_and_part() {
        let lines = trace(&puzzle("1.....1..3.....2"));
        assert_eq!(lines[0], "As primes, 1 is 5, 2 is 7, 3 is 11 and 4 is 13; M is 5005.");
        // The candidates of the empty cells are 2 or 4; 2, 3 or 4; and 3 or 4.
        assert_eq!(lines[2].split_whitespace().collect::<Vec<_>>(), ["1", "91", "1001", "143"]);
        assert!(lines.contains(&"pass 1, rows: r4c1=4 (13) by elimination".to_owned()), "{lines:#?}");
        assert_eq!(lines.iter().filter(|line| line.starts_with("pass")).count(), 12);
        // The 1s of the other boxes leave row 1 a single place for it.
        let selection = "pass 1, rows: r1c1=1 (5) by selection in row 1".to_owned();
        assert!(trace(&puzzle("......1..1......")).contains(&selection));
    }

    #[test]
    fn a_run_ends_with_its_place_or_its_partial_grid() {
        let end = |grid| trace(&puzzle(grid)).pop().unwrap();
        assert_eq!(
            end("11.............."),
            "No solution: contradiction in row 1: its presence index 25 does not divide M."
        );
        assert_eq!(end("12.....3...4...."), "No solution: inconsistency in r2c2: its candidate index is 1.");
        assert_eq!(end("..343412..43432."), "Stalled with 4 cells missing: ..343412..434321");
    }
}
