//! Tables with a column for each cell. Such columns are joined into one field, which holds a grid.

use itertools::Itertools;

use crate::format::read::record::names::{Role, role_of};
use crate::puzzle::Value;

pub(super) struct CellColumns {
    /// The columns of each grid, in the reading order of its cells.
    grids: Vec<Vec<usize>>,
    /// The other columns, which stand before the grids in a joined row.
    others: Vec<usize>,
    /// The number of columns in all.
    pub width: usize,
}

impl CellColumns {
    /// Finds names that differ only in their numbers, such as `r1c1`, `cell_0` or `0`, in any order.
    pub fn of(header: &[String]) -> Option<CellColumns> {
        if header.len() < 16 {
            return None;
        }
        let numbered = (0..header.len()).filter(|&column| !place(&header[column]).is_empty());
        let mut grids = Vec::new();
        for (stem, mut columns) in numbered.into_group_map_by(|&column| stem(&header[column])) {
            columns.sort_by_cached_key(|&column| place(&header[column]));
            // Fewer numbers are the labels above a block of cells.
            let least = if ["rc", "cr", "cell"].contains(&&*stem) { 16 } else { 36 };
            let is_grid =
                |cells: usize| (least..=Value::MAX.pow(2)).contains(&cells) && cells.isqrt().pow(2) == cells;
            let parts = [1, 2]
                .into_iter()
                .find(|&parts| columns.len() % parts == 0 && is_grid(columns.len() / parts));
            if let Some(parts) = parts
                && columns.iter().map(|&column| place(&header[column])).all_unique()
            {
                grids.extend(columns.chunks(columns.len() / parts).map(<[usize]>::to_vec));
            }
        }
        grids.sort();
        let others =
            (0..header.len()).filter(|column| !grids.iter().any(|grid| grid.contains(column))).collect();
        (!grids.is_empty()).then_some(CellColumns { grids, others, width: header.len() })
    }

    pub fn header(&self, names: &[String]) -> Vec<String> {
        self.joined(names, |columns| match stem(&names[columns[0]]) {
            stem if matches!(role_of(&stem), Role::Puzzle | Role::Solution) => stem,
            _ if self.grids.len() == 1 => "puzzle".to_owned(),
            _ => format!("{} to {}", names[columns[0]], names[columns[columns.len() - 1]]),
        })
    }

    pub fn row(&self, mut fields: Vec<String>) -> Vec<String> {
        fields.resize(fields.len().max(self.width), String::new());
        // A separator within a field would make two cells of it.
        let cell = |&column: &usize| match fields[column].trim() {
            "" => ".".to_owned(),
            text => text.replace([' ', '/', ',', ';', '|'], "_"),
        };
        self.joined(&fields, |columns| columns.iter().map(cell).join(" "))
    }

    fn joined(&self, fields: &[String], join: impl Fn(&[usize]) -> String) -> Vec<String> {
        let others = self.others.iter().map(|&column| fields[column].clone());
        others
            .chain(self.grids.iter().map(|grid| join(grid)))
            .chain(fields[self.width..].iter().cloned())
            .collect()
    }
}

fn stem(name: &str) -> String {
    name.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// The numbers in a name, with the row's first.
fn place(name: &str) -> Vec<u32> {
    let mut numbers: Vec<u32> =
        name.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect();
    if ["cr", "colrow", "columnrow", "xy"].contains(&&*stem(name)) {
        numbers.reverse();
    }
    numbers
}
