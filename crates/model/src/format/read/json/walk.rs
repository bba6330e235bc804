//! Finds the records in a JSON value: grids, objects with a grid, and containers of either.
//!
//! Each value is visited once. A container's other fields are then applied to all that it holds.

use serde_json::{Map, Value as Json};

use super::columns;
use crate::format::read::entry::Entry;
use crate::format::read::fault::Fault;
use crate::format::read::grid::array;
use crate::format::read::options::Options;
use crate::format::read::record::choice::Choice;
use crate::format::read::record::content::{Content, Field};
use crate::format::read::record::names::{Name, Role};
use crate::format::read::record::object::Named;
use crate::format::read::record::terms::Terms;
use crate::format::read::record::{field, row};

/// A longer list is not the fields of one record.
const LONGEST_TUPLE: usize = 32;

pub(super) struct Walk<'a> {
    pub line: u64,
    pub options: &'a Options,
}

/// Whether a list is a grid, or a puzzle and its solution.
pub(super) fn is_one_record(items: &[Json]) -> bool {
    array::is_grid(items)
        || items.len() == 2
            && puzzle_in_tuple(items).is_some()
            && items.iter().all(|item| Content::from(item).is_grid())
}

/// The place of the only open grid in a short list, whose other items are solutions or remarks.
fn puzzle_in_tuple(items: &[Json]) -> Option<usize> {
    let is_grid = |item: &Json| Content::from(item).is_grid();
    let is_field = |item: &Json| !item.is_object() && (!item.is_array() || is_grid(item));
    if !(2..=LONGEST_TUPLE).contains(&items.len()) || !items.iter().all(is_field) {
        return None;
    }
    let mut open =
        (0..items.len()).filter(|&place| is_grid(&items[place]) && Content::from(&items[place]).is_open());
    let first = open.next()?;
    open.next().is_none().then_some(first)
}

/// A `path` such as `/puzzles/3` says where a value stands within the one that starts on the line.
impl Walk<'_> {
    /// The records of a value that must be a puzzle or hold some.
    pub fn item(&self, json: &Json, path: &str, is_in_list: bool) -> Vec<Entry> {
        let found = self.search(json, path, is_in_list);
        if found.is_empty() { self.reported(json, path).into_iter().collect() } else { found }
    }

    /// The records in a field of an object that is no record.
    pub fn field(&self, name: &Name, json: &Json) -> Vec<Entry> {
        self.within(Field { name, content: json.into() }, json, "")
    }

    pub fn search(&self, json: &Json, path: &str, is_in_list: bool) -> Vec<Entry> {
        match json {
            _ if Content::from(json).is_grid_with(self.options) => {
                vec![placed(field::read(self.line, json.into(), self.options), path)]
            }
            Json::Array(items) => match puzzle_in_tuple(items) {
                Some(puzzle) if is_in_list || is_one_record(items) => {
                    vec![placed(self.tuple(items, puzzle), path)]
                }
                _ => self.list(items, path),
            },
            Json::Object(object) => self.object(object, path, is_in_list),
            _ => Vec::new(),
        }
    }

    /// Says why a value in which nothing was found is no puzzle, or reads it the one way that is left.
    fn reported(&self, json: &Json, path: &str) -> Option<Entry> {
        let entry = match json {
            Json::Array(items) if items.is_empty() => return None,
            Json::Object(object) => Named::new(object, self.options).record(self.line, self.options),
            _ => field::read(self.line, json.into(), self.options),
        };
        Some(placed(entry, path))
    }

    fn tuple(&self, items: &[Json], puzzle: usize) -> Entry {
        let names: Vec<Name> =
            (1..=items.len()).map(|number| Name::new(&number.to_string(), self.options)).collect();
        let fields: Vec<Field> =
            names.iter().zip(items).map(|(name, json)| Field { name, content: json.into() }).collect();
        row::read(self.line, &fields, Choice::around(&fields, puzzle, None), self.options)
    }

    /// If one item of a list holds a puzzle, all must.
    fn list(&self, items: &[Json], path: &str) -> Vec<Entry> {
        let path_of = |place: usize| format!("{path}/{place}");
        let (mut entries, mut reported) = (Vec::new(), 0);
        for (place, item) in items.iter().enumerate().filter(|(_, item)| !item.is_number()) {
            let found = self.search(item, &path_of(place), true);
            if !found.is_empty() {
                entries.extend(
                    (reported..place).filter_map(|barren| self.reported(&items[barren], &path_of(barren))),
                );
                entries.extend(found);
                reported = place + 1;
            }
        }
        if reported > 0 {
            entries.extend(
                (reported..items.len()).filter_map(|barren| self.reported(&items[barren], &path_of(barren))),
            );
        }
        entries
    }

    fn object(&self, object: &Map<String, Json>, path: &str, is_in_list: bool) -> Vec<Entry> {
        let (named, options) = (Named::new(object, self.options), self.options);
        if let Some(entry) = named.plain_record(self.line, options) {
            return vec![placed(entry, path)];
        }
        let fields = named.fields();
        if let Some(columns::Rows { rows, is_used }) = columns::rows(object, &fields, options) {
            let record = |(key, row): &(String, _)| {
                placed(Named::new(row, options).record(self.line, options), &format!("{path}/{key}"))
            };
            return self.held(rows.iter().map(record).collect(), &fields, &is_used);
        }
        let is_chosen = |field: &Field| options.column.as_ref().is_some_and(|wanted| field.name.is(wanted));
        let has_chosen = fields.iter().any(is_chosen);
        let mut found: Vec<Vec<Entry>> = Vec::new();
        for (&field, json) in fields.iter().zip(object.values()) {
            found.push(if has_chosen && !is_chosen(&field) {
                Vec::new()
            } else {
                self.within(field, json, path)
            });
        }
        let is_used: Vec<bool> = found.iter().map(|entries| !entries.is_empty()).collect();
        let mut entries: Vec<Entry> = found.into_iter().flatten().collect();
        let has_solution =
            fields.iter().any(|field| field.name.role == Role::Solution && field.content.is_grid());
        let is_flat =
            fields.iter().zip(&is_used).all(|(field, &is_used)| !is_used || field.content.is_grid());
        // Puzzles side by side under names of their own are a dictionary. Other grids side by side are a record.
        let is_dictionary = entries.len() > 1
            && !is_in_list
            && !has_solution
            && (entries.iter().all(Entry::is_full) || !entries.iter().any(Entry::is_full));
        if is_flat && !is_dictionary && (!entries.is_empty() || has_solution || has_chosen) {
            let record = placed(named.record(self.line, options), path);
            let key = match entries.pop() {
                Some(only) if entries.is_empty() && !is_in_list && !has_solution => only.details.id,
                _ => None,
            };
            return vec![if record.details.id.is_none() {
                record.named(&key.unwrap_or_default())
            } else {
                record
            }];
        } else if entries.len() == 1 {
            entries = entries.into_iter().map(|only| named.completed(only, options)).collect();
        }
        self.held(entries, &fields, &is_used)
    }

    fn within(&self, field: Field, json: &Json, path: &str) -> Vec<Entry> {
        let (name, is_grid) = (field.name, field.content.is_grid());
        let is_chosen = self.options.column.as_ref().is_some_and(|wanted| name.is(wanted));
        let is_beside_puzzles = match name.role {
            Role::Solution | Role::OtherSolution | Role::Harmless | Role::Rules => true,
            Role::Mask | Role::Boxes | Role::Regions | Role::Switch => is_grid,
            _ => is_grid && self.options.column.is_some(),
        };
        if is_beside_puzzles && !is_chosen {
            return Vec::new();
        }
        let (mut terms, found) =
            (Terms::default(), self.search(json, &format!("{path}/{}", name.text), false));
        if !found.is_empty() {
            terms.add_name(name, self.options);
        }
        let id = if is_grid && name.role != Role::Puzzle { &*name.text } else { "" };
        found.into_iter().map(|entry| terms.applied_to(entry, self.options).named(id)).collect()
    }

    /// The entries, held to those fields of their container that gave none.
    fn held(&self, entries: Vec<Entry>, fields: &[Field], is_used: &[bool]) -> Vec<Entry> {
        let mut terms = Terms::default();
        for (&field, _) in fields.iter().zip(is_used).filter(|&(_, &is_used)| !is_used && !entries.is_empty())
        {
            terms.add_field(field, self.options);
        }
        if terms.is_empty() {
            entries
        } else {
            entries.into_iter().map(|entry| terms.applied_to(entry, self.options)).collect()
        }
    }
}

fn placed(mut entry: Entry, path: &str) -> Entry {
    if !path.is_empty() {
        entry.puzzle = entry.puzzle.map_err(|fault| Fault::Within(path.to_owned(), fault.into()));
    }
    entry
}
