//! The record of a JSON object.

use serde_json::{Map, Value as Json};

use super::choice::{self, Choice};
use super::content::{Content, Field};
use super::names::{Name, Role};
use super::{claim, row, spec};
use crate::format::read::entry::Entry;
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;

type Object = Map<String, Json>;

/// An object whose keys are known by their roles.
pub(in super::super) struct Named<'a> {
    object: &'a Object,
    names: Vec<Name>,
}

impl<'a> Named<'a> {
    pub fn new(object: &'a Object, options: &Options) -> Named<'a> {
        let mut names: Vec<Name> = object.keys().map(|key| Name::new(key, options)).collect();
        // One well-known service calls the puzzle `value`.
        if let Some(name) =
            names.iter_mut().find(|name| name.text == "value" && object.contains_key("solution"))
        {
            (name.role, name.rank) = (Role::Puzzle, usize::MAX);
        }
        Named { object, names }
    }

    pub fn fields(&self) -> Vec<Field<'_>> {
        self.names
            .iter()
            .zip(self.object.values())
            .map(|(name, json)| Field { name, content: json.into() })
            .collect()
    }

    fn place_of(&self, wanted: &Option<String>) -> Option<usize> {
        self.names.iter().position(|name| wanted.as_ref().is_some_and(|wanted| name.is(wanted)))
    }

    /// The record, if the object plainly is one: it is a spec, or a grid stands under the puzzle's name.
    pub fn plain_record(&self, line: u64, options: &Options) -> Option<Entry> {
        let (fields, chosen) = (self.fields(), self.place_of(&options.column));
        let is_spec = |field: &Field| field.name.role == Role::Spec && !field.content.is_unset();
        if (options.column.is_none()
            || chosen.is_some_and(|place| ["givens", "grid"].contains(&&*self.names[place].text)))
            && !fields.iter().any(is_spec)
            && let Some(entry) = spec::read(line, self.object, options)
        {
            return Some(self.completed(entry, options));
        }
        let is_one = match chosen {
            Some(place) => {
                !matches!(fields[place].content, Content::Json(Json::Array(_) | Json::Object(_)))
                    || fields[place].content.is_grid()
            }
            None if options.column.is_some() => false,
            None => fields.iter().any(|field| {
                is_spec(field)
                    || field.name.role == Role::Puzzle
                        && (field.content.is_grid() || field.content.is_whole_puzzle())
            }),
        };
        is_one.then(|| self.record(line, options))
    }

    /// The record, or why the object is none.
    pub fn record(&self, line: u64, options: &Options) -> Entry {
        let fields = self.fields();
        let puzzle = match &options.column {
            Some(wanted) => self.place_of(&options.column).ok_or_else(|| Fault::NoField((**wanted).into())),
            None => choice::puzzle_among(&fields, options),
        };
        let entry = match puzzle {
            Ok(puzzle) => {
                let mut choice = Choice::around(&fields, puzzle, None);
                if options.solution_column.is_some() {
                    choice.solution = self.place_of(&options.solution_column);
                }
                row::read(line, &fields, choice, options)
            }
            Err(fault) => Entry::new(line, Err(fault)),
        };
        self.with_kept(self.requiring_its_claim(entry, options), options)
    }

    /// A puzzle that was found within the object, with the object's id, solution and kept fields.
    pub fn completed(&self, mut entry: Entry, options: &Options) -> Entry {
        let fields = self.fields();
        let named = choice::with_role(&fields, Role::Solution)
            .into_iter()
            .find(|&place| !choice::is_count(fields[place]));
        let solution =
            if options.solution_column.is_some() { self.place_of(&options.solution_column) } else { named };
        if let Some(solution) = solution {
            entry = claim::attached(entry, fields[solution].content, options);
        }
        if entry.details.id.is_none()
            && let Some(id) = choice::id_among(&fields)
        {
            entry = entry.named(&fields[id].content.text());
        }
        self.with_kept(self.requiring_its_claim(entry, options), options)
    }

    fn requiring_its_claim(&self, mut entry: Entry, options: &Options) -> Entry {
        if let (Some(wanted), None, Ok(_)) = (&options.solution_column, &entry.details.claim, &entry.puzzle) {
            entry.puzzle = Err(Fault::NoField((**wanted).into()));
        }
        entry
    }

    fn with_kept(&self, mut entry: Entry, options: &Options) -> Entry {
        entry.details.kept.resize(options.keep.len(), None);
        for (kept, wanted) in
            entry.details.kept.iter_mut().zip(&options.keep).filter(|(kept, _)| kept.is_none())
        {
            let json = self
                .names
                .iter()
                .zip(self.object.values())
                .find(|(name, json)| name.is(wanted) && !json.is_null());
            *kept = json.map(|(_, json)| Content::from(json).text().into());
        }
        if options.keeps_row && entry.details.row.is_empty() {
            entry.details.row = self.object.clone().into_iter().collect();
        }
        entry
    }
}
