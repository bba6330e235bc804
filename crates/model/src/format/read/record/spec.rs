//! Objects that state a whole puzzle, with its shape and rules: our own spec, and f-puzzles'.

use serde_json::{Map, Value as Json};

use super::content::{Content, Field};
use super::fpuzzles;
use super::names::{Name, Role, role_of};
use super::terms::{Terms, lists_rules};
use crate::format::read::entry::Entry;
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;
use crate::puzzle::rule::{Form, KINDS};
use crate::puzzle::{BoxSize, Spec, Symbols};

type Object = Map<String, Json>;

/// The puzzle of such an object, held to its other fields. `None` if it is another kind of object.
pub(super) fn read(line: u64, object: &Object, options: &Options) -> Option<Entry> {
    if fpuzzles::is_one(object) {
        return Some(fpuzzles::read(line, object, options));
    } else if !is_spec(object) {
        return None;
    }
    let is_own = |key: &str| Spec::FIELDS.contains(&key) && !options.ignores(key);
    let mut terms = Terms::default();
    for (key, json) in object.iter().filter(|(key, _)| !is_own(key)) {
        // A stored spec keeps its meaning, whatever a user has added to it, unless that is plainly a rule.
        let name = Name::new(key, options);
        if !object.contains_key("version")
            || matches!(name.role, Role::Rules | Role::Switch)
            || lists_rules(json)
        {
            terms.add_field(Field { name: &name, content: json.into() }, options);
        }
    }
    if object.contains_key("version") {
        terms.forget_words();
    }
    let mut fields: Object = object
        .iter()
        .filter(|(key, _)| is_own(key))
        .map(|(key, json)| (key.clone(), tidied(key, json)))
        .collect();
    let usual = fields
        .get("size")
        .and_then(Json::as_u64)
        .and_then(|size| BoxSize::default_for(size.try_into().ok()?));
    let is_settled = ["version", "box", "regions"].iter().any(|&key| object.contains_key(key));
    if let Some(usual) = usual
        && !is_settled
        && !options.is_latin()
        && !says_latin(object)
    {
        let Some(boxes) = options.boxes.or(terms.has_regions().then_some(usual)) else {
            return Some(Entry::new(line, Err(Fault::BoxesUnsaid(usual.height(), usual.width()))));
        };
        fields.insert("box".to_owned(), [boxes.height(), boxes.width()].into());
    }
    // A field such as `"layout": null` or `"rules": null` says that there is none.
    fields.retain(|_, json| !json.is_null());
    let puzzle = Spec::from_fields(fields).and_then(|spec| spec.to_puzzle());
    let reading = puzzle.map_err(|error| Fault::Other(error.to_string())).map(|puzzle| {
        let symbols = Symbols::of(puzzle.shape());
        (puzzle, symbols)
    });
    Some(terms.applied_to(Entry::new(line, reading), options))
}

/// A field of a spec as the spec has it, where people and other programs write `9.0`, `"9"` or `"Cage"`.
fn tidied(key: &str, json: &Json) -> Json {
    let is_text = |form| matches!(form, Form::Letters(_) | Form::Text | Form::Name);
    let mut parameters = KINDS.iter().flat_map(|kind| kind.parameters);
    let is_numeric = ["version", "size", "box"].contains(&key)
        || parameters.any(|own| own.name == key && !is_text(own.form));
    match json {
        Json::Array(items) => items.iter().map(|item| tidied(key, item)).collect(),
        Json::Object(fields) => fields.iter().map(|(key, json)| (key.clone(), tidied(key, json))).collect(),
        Json::String(name) if key == "type" => name.trim().to_lowercase().into(),
        _ if is_numeric => {
            let text = Content::from(json).text();
            text.trim().trim_end_matches(".0").parse::<i64>().map_or_else(|_| json.clone(), Json::from)
        }
        _ => json.clone(),
    }
}

/// A spec without `givens` is an empty grid, but only if no other field could be its grid.
fn is_spec(object: &Object) -> bool {
    let is_plain = |(key, json): (&String, &Json)| {
        Spec::FIELDS.contains(&key.as_str())
            || matches!(role_of(key), Role::Solution | Role::OtherSolution | Role::Harmless)
            || role_of(key) != Role::Puzzle
                && !json.is_array()
                && !json.is_object()
                && !Content::from(json).is_grid()
    };
    object.contains_key("size")
        && match object.get("givens") {
            Some(givens) => givens.is_string(),
            None => {
                let has_rules = object.get("rules").is_some_and(Json::is_array);
                let has_shape = ["box", "regions"].iter().any(|&key| object.contains_key(key));
                let is_only_spec =
                    object.len() > 1 && object.keys().all(|key| Spec::FIELDS.contains(&key.as_str()));
                let has_solution = object.keys().any(|key| role_of(key) == Role::Solution);
                (has_rules || is_only_spec || has_shape && !has_solution) && object.iter().all(is_plain)
            }
        }
}

fn says_latin(object: &Object) -> bool {
    let is_named = |key: &String| matches!(role_of(key), Role::Id | Role::Kind | Role::Rules);
    let says_so = |text: &str| super::vocabulary::words_of(text).split(' ').any(|word| word == "latin");
    object.iter().any(|(key, json)| is_named(key) && json.as_str().is_some_and(says_so))
}
