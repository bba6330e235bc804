//! Tables with a column for each cell. Such columns are joined into one field, which holds a grid.

use std::ops::Range;

use itertools::Itertools;

use crate::format::read::record::names::{Role, role_of};
use crate::puzzle::Value;

pub(super) struct CellColumns {
    /// The columns of each grid, from left to right.
    grids: Vec<Range<usize>>,
    /// The number of columns in all.
    pub width: usize,
}

impl CellColumns {
    /// Finds runs of names that differ only in their numbers, such as `r1c1`, `cell_0` or `0`.
    pub fn of(header: &[String]) -> Option<CellColumns> {
        let (mut grids, mut start) = (Vec::new(), 0);
        for run in header.chunk_by(|a, b| stem(a) == stem(b) && a.is_empty() == b.is_empty()) {
            let is_grid = |cells: usize| {
                // Fewer numbers are the labels above a block of cells.
                let least = if ["rc", "cell"].contains(&&*stem(&run[0])) { 16 } else { 36 };
                (least..=Value::MAX.pow(2)).contains(&cells) && cells.isqrt().pow(2) == cells
            };
            let parts =
                [1, 2].into_iter().find(|&parts| run.len() % parts == 0 && is_grid(run.len() / parts));
            if let Some(parts) = parts.filter(|_| is_in_order(run)) {
                let cells = run.len() / parts;
                grids.extend((0..parts).map(|part| start + part * cells..start + (part + 1) * cells));
            }
            start += run.len();
        }
        (!grids.is_empty()).then_some(CellColumns { grids, width: header.len() })
    }

    pub fn header(&self, names: Vec<String>) -> Vec<String> {
        let count = self.grids.len();
        self.joined(names, |names| match stem(&names[0]) {
            stem if matches!(role_of(&stem), Role::Puzzle | Role::Solution) => stem,
            _ if count == 1 => "puzzle".to_owned(),
            _ => format!("{} to {}", names[0], names[names.len() - 1]),
        })
    }

    pub fn row(&self, mut fields: Vec<String>) -> Vec<String> {
        fields.resize(fields.len().max(self.width), String::new());
        self.joined(fields, |cells| {
            cells
                .iter()
                .map(
                    |cell| {
                        if cell.trim().is_empty() { ".".to_owned() } else { cell.trim().replace(' ', "_") }
                    },
                )
                .join(" ")
        })
    }

    fn joined(&self, mut fields: Vec<String>, join: impl Fn(&[String]) -> String) -> Vec<String> {
        for grid in self.grids.iter().rev() {
            let field = join(&fields[grid.clone()]);
            fields.splice(grid.clone(), [field]);
        }
        fields
    }
}

fn stem(name: &str) -> String {
    name.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// Names in another order, such as the alphabet's or by columns, would shuffle the cells.
fn is_in_order(names: &[String]) -> bool {
    let numbers = |name: &String| {
        name.split(|c: char| !c.is_ascii_digit())
            .filter_map(|number| number.parse::<u32>().ok())
            .collect_vec()
    };
    names.iter().map(numbers).tuple_windows().all(|(before, after)| before < after)
        && !stem(&names[0]).starts_with("cr")
}
