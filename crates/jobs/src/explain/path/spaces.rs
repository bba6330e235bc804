//! Berthier's four views of the candidates. In rc a cell lists its values. In rn, cn and bn, a row,
//! column or box lists the places of each value. A naked subset in one view is a hidden subset or a
//! fish in another.

use itertools::Itertools;
use unica_model::puzzle::{House, HouseKind, Shape, Value, Values};
use unica_solve::logic::human::Stage;

pub(super) struct Space {
    pub name: &'static str,
    pub title: &'static str,
    /// The head of each column.
    pub heads: Vec<String>,
    /// A house's name and its entries. A place is written as the value of its number.
    pub rows: Vec<(String, Vec<Values>)>,
}

/// The spaces that the shape has houses for.
pub(super) fn of(shape: &Shape, stage: &Stage) -> Vec<Space> {
    let contents = |house: &House| house.cells.iter().map(|&cell| stage.candidates[cell]).collect_vec();
    let places = |house: &House| {
        let numbered = |value: Value| {
            let places = shape.values().iter().zip(&house.cells);
            places
                .filter(|&(_, &cell)| stage.candidates[cell].contains(value))
                .map(|(place, _)| place)
                .collect()
        };
        shape.values().iter().map(numbered).collect_vec()
    };
    let space = |name: &'static str, title, kind| {
        let houses = shape.houses().iter().filter(|house| house.kind == kind);
        let head = if name == "rc" { 'c' } else { 'n' };
        let entries = |house| if name == "rc" { contents(house) } else { places(house) };
        let heads = shape.values().iter().map(|value| format!("{head}{value}")).collect();
        Space { name, title, heads, rows: houses.map(|house| (house.to_string(), entries(house))).collect() }
    };
    let spaces = [
        space("rc", "the values of each cell", HouseKind::Row),
        space("rn", "the columns in which each row can have each value", HouseKind::Row),
        space("cn", "the rows in which each column can have each value", HouseKind::Column),
        space("bn", "the cells, in reading order, in which each box can have each value", HouseKind::Box),
    ];
    spaces.into_iter().filter(|space| !space.rows.is_empty()).collect()
}

impl Space {
    pub fn caption(&self) -> String {
        format!("{}: {}", self.name, self.title)
    }

    /// Gives the space as a table, with the heads as its first row and column.
    pub fn table(&self) -> Vec<Vec<String>> {
        let entry = |values: &Values| if values.is_empty() { "-".to_owned() } else { values.to_string() };
        let row = |(name, entries): &(String, Vec<Values>)| {
            [name.clone()].into_iter().chain(entries.iter().map(entry)).collect()
        };
        [[vec![String::new()], self.heads.clone()].concat()]
            .into_iter()
            .chain(self.rows.iter().map(row))
            .collect()
    }
}
