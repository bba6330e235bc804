//! Tables that JSON holds by columns, or as a header and rows, as pandas writes them.

use serde_json::{Map, Value as Json};

use crate::format::read::options::Options;
use crate::format::read::record::content::{Content, Field};
use crate::format::read::record::names::Role;

type Object = Map<String, Json>;

pub(super) struct Rows {
    /// Each row with its key.
    pub rows: Vec<(String, Object)>,
    /// Whether each field of the table went into the rows.
    pub is_used: Vec<bool>,
}

pub(super) fn rows(object: &Object, fields: &[Field], options: &Options) -> Option<Rows> {
    split(object).or_else(|| transposed(object, fields, options))
}

fn split(object: &Object) -> Option<Rows> {
    let names: Vec<&str> =
        object.get("columns")?.as_array()?.iter().map(Json::as_str).collect::<Option<_>>()?;
    let row = |(place, row): (usize, &Json)| {
        let cells = row.as_array().filter(|cells| cells.len() == names.len())?;
        Some((
            place.to_string(),
            names.iter().map(|&name| name.to_owned()).zip(cells.iter().cloned()).collect(),
        ))
    };
    let data = object.get("data").filter(|&data| !Content::from(data).is_grid())?;
    let rows = data.as_array()?.iter().enumerate().map(row).collect::<Option<_>>()?;
    Some(Rows { rows, is_used: object.keys().map(|key| key == "columns" || key == "data").collect() })
}

/// The members of a list or an object, each with its key.
fn members(json: &Json) -> Vec<(String, &Json)> {
    match json {
        Json::Array(items) => {
            items.iter().enumerate().map(|(place, item)| (place.to_string(), item)).collect()
        }
        Json::Object(object) => object.iter().map(|(key, json)| (key.clone(), json)).collect(),
        _ => Vec::new(),
    }
}

/// A column is a field with the same keys as the puzzles have.
fn transposed(object: &Object, fields: &[Field], options: &Options) -> Option<Rows> {
    let is_for_puzzles = |field: &Field| match &options.column {
        Some(wanted) => field.name.is(wanted),
        None => field.name.role == Role::Puzzle,
    };
    let is_column_of_grids = |json: &Json| {
        let members = members(json);
        !Content::from(json).is_grid()
            && 2 * members.iter().filter(|(_, member)| Content::from(*member).is_grid()).count()
                > members.len()
    };
    let has_solutions = fields.iter().any(|field| field.name.role == Role::Solution);
    let columns = || fields.iter().zip(object.values());
    let (_, puzzles) =
        columns().find(|(field, json)| is_for_puzzles(field) && is_column_of_grids(json)).or_else(|| {
            columns().find(|(field, json)| {
                has_solutions && field.name.role == Role::Unknown && is_column_of_grids(json)
            })
        })?;
    let is_column = |json: &Json| match (json, puzzles) {
        (Json::Array(items), Json::Array(puzzles)) => items.len() == puzzles.len(),
        (Json::Object(items), Json::Object(puzzles)) => items.keys().eq(puzzles.keys()),
        _ => false,
    };
    let is_used: Vec<bool> = object.values().map(is_column).collect();
    // Lists of puzzles side by side, such as easy and hard ones, are no table.
    let is_other_puzzles = |(field, json): (&Field, &Json)| {
        field.name.role == Role::Unknown && !std::ptr::eq(json, puzzles) && is_column_of_grids(json)
    };
    if is_used.iter().filter(|&&is_used| is_used).count() < 2
        || !has_solutions && columns().any(is_other_puzzles)
    {
        return None;
    }
    let mut rows: Vec<(String, Object)> =
        members(puzzles).into_iter().map(|(key, _)| (key, Object::new())).collect();
    for (name, column) in object.iter().filter(|(_, json)| is_column(json)) {
        for ((_, row), (_, cell)) in rows.iter_mut().zip(members(column)) {
            row.insert(name.clone(), cell.clone());
        }
    }
    Some(Rows { rows, is_used })
}
