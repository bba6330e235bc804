//! What the text and the fields beside a grid say about its puzzle.
//!
//! Each is used, or harmless, or a cause to refuse the puzzle. They are gathered first, since they may
//! stand before the grid, and a puzzle is then held to them.

use itertools::Itertools;
use serde_json::Value as Json;

use super::content::{Content, Field};
use super::description::{cell_names, stated_boxes, states_a_rule};
use super::names::{Name, Role, has_coordinates};
use super::vocabulary::{self, Mention, mentions};
use crate::format::read::entry::Entry;
use crate::format::read::fault::{Fault, Quoted};
use crate::format::read::grid::row::{Row, Split};
use crate::format::read::grid::{array, line};
use crate::format::read::options::Options;
use crate::format::read::variant::Variant;
use crate::puzzle::rule::KINDS;
use crate::puzzle::{BoxSize, Layout, Plan, Puzzle, Regions, Shape, Spec, Symbols, Value};

/// A longer list of numbers is data, such as a model's tokens, and no clues.
const MOST_CLUES: usize = 4096;
/// A field for rules with so few words is a name, and a longer one may say anything.
const WORDS_IN_A_NAME: usize = 5;

#[derive(Clone, Default)]
pub(in super::super) struct Terms {
    /// The rules that are named, each with the place that names it.
    named: Vec<(String, Mention)>,
    /// What the fields add, each with its field's name.
    stated: Vec<(Quoted, Term)>,
    /// The sides of the boxes that prose last gave, and its place.
    boxes: Option<(String, [usize; 2])>,
}

#[derive(Clone)]
enum Term {
    Size(usize),
    /// The height and the width, where they are known.
    Boxes(Option<usize>, Option<usize>),
    /// A label for each cell.
    Regions(Vec<String>),
    Variant(Variant),
    /// Rules as a spec lists them.
    Rules(Json),
    /// The term cannot be used; the text says why.
    Obstacle(String),
}

impl Terms {
    pub fn is_empty(&self) -> bool {
        self.named.is_empty() && self.stated.is_empty() && self.boxes.is_none()
    }

    pub fn append(&mut self, other: Terms) {
        other.named.into_iter().for_each(|(place, mention)| self.name(|| place, mention));
        self.stated.extend(other.stated);
        self.boxes = other.boxes.or(self.boxes.take());
    }

    /// Whether a field says which boxes or regions the grid has.
    pub(super) fn has_regions(&self) -> bool {
        self.stated.iter().any(|(_, term)| matches!(term, Term::Boxes(..) | Term::Regions(_)))
    }

    /// Drops the rules that are only named, where the puzzle states all of its own.
    pub(super) fn forget_words(&mut self) {
        self.named.clear();
        self.boxes = None;
    }

    fn name(&mut self, place: impl FnOnce() -> String, mention: Mention) {
        if self.named.iter().all(|(_, known)| *known != mention) {
            self.named.push((place(), mention));
        }
    }

    /// Takes in a title, a comment or other prose. `place` says where it stands.
    pub fn add_text(
        &mut self,
        text: &str,
        names_a_kind: bool,
        place: impl Fn() -> String,
        options: &Options,
    ) {
        if let Some(sides) = stated_boxes(text) {
            self.boxes = Some((place(), sides));
        }
        let mut found = mentions(text, names_a_kind);
        found.extend(
            text.split(['.', '\n']).filter(|sentence| sentence.len() > 16).find_map(Mention::negative_rule),
        );
        if found.is_empty() && states_a_rule(text) {
            found.push(Mention::in_prose());
        }
        for mention in found.into_iter().filter(|mention| !mention.is_ignored(options)) {
            self.name(&place, mention);
        }
    }

    /// Takes in the name of a field that holds puzzles.
    pub fn add_name(&mut self, name: &Name, options: &Options) {
        // The usual names for a puzzle name no rule, and this runs for every row.
        if name.role == Role::Puzzle {
            return;
        }
        self.add_text(
            &name.text,
            name.role == Role::Switch,
            || format!("the name {}", Quoted::from(&*name.text)),
            options,
        );
    }

    /// Takes in a field that is not the puzzle.
    pub fn add_field(&mut self, Field { name, content }: Field, options: &Options) {
        if matches!(name.role, Role::Harmless | Role::Solution | Role::OtherSolution) || content.is_unset() {
            return;
        }
        let place = || format!("the field {}", Quoted::from(&*name.text));
        let mut state = |term| self.stated.push((Quoted::from(&*name.text), term));
        match name.role {
            Role::Size if content.is_number() => {
                if let Some(size) = integers(&content.text()).into_iter().next() {
                    state(Term::Size(size));
                }
            }
            Role::Size if !content.text().contains(|c: char| c.is_alphabetic() && c != 'x') => {}
            Role::Boxes | Role::BoxHeight | Role::BoxWidth => state(boxes(name.role, content)),
            Role::Regions if content.is_yes() => self.add_text("jigsaw", true, place, options),
            Role::Regions
                if content.is_grid()
                    || content.text().len() >= 16 && !content.text().contains(char::is_lowercase)
                    || name.rank == 0 =>
            {
                state(Term::Regions(labels(content)));
            }
            Role::Rules => self.add_rules(name, content, options),
            Role::Switch => {
                for mention in name.mentions.iter().filter(|mention| !mention.is_ignored(options)) {
                    match mention.variant() {
                        Some(variant @ Variant::Global(_))
                            if content.is_yes() && is_just(&name.text, variant) =>
                        {
                            self.stated.push(((*name.text).into(), Term::Variant(variant)));
                        }
                        _ if content.is_yes() || content.is_number() => self.name(place, mention.clone()),
                        _ => self.obstruct(
                            name,
                            format!("gives the rule '{}' in a form that is not read", mention.words),
                        ),
                    }
                }
            }
            // A column called x is as often a coordinate, but that is never `true`.
            _ if ["x", "isx", "is_x"].iter().any(|x| name.is(x))
                && content.text().eq_ignore_ascii_case("true") =>
            {
                self.add_text("x", true, place, options);
            }
            _ if content.is_number() => {}
            Role::Remark if name.is("source") && is_file_name(&content.text()) => {}
            role => match content.structure() {
                Some(json) => self.add_structure(name, &json, options),
                None if role == Role::Unknown && cell_names(&content.text()) >= 2 => {
                    self.obstruct(name, "names cells, and so may be a rule".to_owned());
                }
                None => self.add_text(&content.text(), role == Role::Kind, place, options),
            },
        }
    }

    fn obstruct(&mut self, name: &Name, cause: String) {
        if !self.stated.iter().any(|(_, term)| matches!(term, Term::Obstacle(_))) {
            self.stated.push(((*name.text).into(), Term::Obstacle(cause)));
        }
    }

    fn add_rules(&mut self, name: &Name, content: Content, options: &Options) {
        let structure = content.structure();
        let text = match structure.as_deref() {
            Some(json @ Json::Array(rules)) if rules.iter().all(|rule| rule["type"].is_string()) => {
                return self.stated.push(((*name.text).into(), Term::Rules(json.clone())));
            }
            Some(Json::Array(names)) if names.iter().all(Json::is_string) => {
                names.iter().filter_map(Json::as_str).join(",")
            }
            _ => content.text().into_owned(),
        };
        let is_global = |variant: &Variant| matches!(variant, Variant::Global(_) | Variant::Latin);
        let variants: Option<Vec<Variant>> =
            text.split([',', ';', '+', '|']).map(|word| word.parse().ok().filter(is_global)).collect();
        let named = mentions(&text, true);
        match variants {
            _ if vocabulary::is_classic(&text) => {}
            Some(variants) => {
                self.stated.extend(
                    variants.into_iter().map(|variant| ((*name.text).into(), Term::Variant(variant))),
                );
            }
            None if !named.is_empty()
                && structure.is_none()
                && text.split_whitespace().count() <= WORDS_IN_A_NAME =>
            {
                self.add_text(&text, true, || format!("the field {}", Quoted::from(&*name.text)), options);
            }
            None => {
                let example = mentions(&text, false)
                    .first()
                    .map_or(Quoted::from(&*text), |first| (*first.words).into());
                self.obstruct(name, format!("has rules that are not read, such as {example}"));
            }
        }
    }

    fn add_structure(&mut self, name: &Name, json: &Json, options: &Options) {
        let is_clue = |item: &Json| item.is_i64() || item.is_null();
        match json {
            _ if lists_rules(json) => {
                self.obstruct(name, "lists rules, which belong in a field called rules".to_owned())
            }
            Json::Object(fields) if name.role == Role::Unknown && is_position(fields.keys()) => {
                self.obstruct(name, "names cells, and so may be a rule".to_owned());
            }
            Json::Object(fields) => {
                for (key, json) in fields {
                    let mut inner = Name::new(key, options);
                    // The size of a picture or a file says nothing of the grid.
                    if inner.role == Role::Size || inner.role == Role::Unknown && name.role != Role::Unknown {
                        inner.role = Role::Remark;
                    }
                    self.add_inner(&inner, json, options);
                }
            }
            Json::Array(items) if items.iter().all(is_clue) => {
                let may_be_clues = name.role == Role::Unknown && (2..=MOST_CLUES).contains(&items.len());
                if may_be_clues {
                    self.obstruct(name, "lists numbers, which may be clues or cells".to_owned());
                }
            }
            Json::Array(items)
                if name.role == Role::Unknown
                    && items.iter().filter_map(Json::as_str).map(cell_names).sum::<usize>() >= 2 =>
            {
                self.obstruct(name, "names cells, and so may be a rule".to_owned());
            }
            Json::Array(items) => items.iter().for_each(|item| self.add_inner(name, item, options)),
            _ => {}
        }
    }

    fn add_inner(&mut self, name: &Name, json: &Json, options: &Options) {
        let content = Content::from(json);
        let could_be_the_puzzle =
            matches!(name.role, Role::Puzzle | Role::Unknown) && options.column.is_none();
        let is_puzzle = |text: &str| Entry::new(0, line::read(text, options)).is_open();
        if could_be_the_puzzle
            && content.is_grid()
            && json.as_str().is_none_or(is_puzzle)
            && content.is_open()
        {
            self.obstruct(name, "holds another grid, which may be the puzzle".to_owned());
        } else {
            self.add_field(Field { name, content }, options);
        }
    }

    /// The entry with what the terms add to its puzzle, or with the cause why they cannot be met.
    pub fn applied_to(&self, mut entry: Entry, options: &Options) -> Entry {
        if !self.is_empty() {
            entry.puzzle = entry.puzzle.and_then(|puzzle| self.hold(puzzle, options));
            if let Ok(puzzle) = &entry.puzzle {
                entry.details.symbols.holes = Symbols::of(puzzle.shape()).holes;
            }
        }
        entry
    }

    pub fn hold(&self, mut puzzle: Puzzle, options: &Options) -> Result<Puzzle, Fault> {
        for (name, term) in &self.stated {
            puzzle = term
                .apply(puzzle, options)
                .map_err(|cause| Fault::Unaccounted { name: name.clone(), cause })?;
        }
        // People give the height first or the width first, so only --box can settle a difference.
        if let (Some((place, [first, second])), Some(boxes), None) =
            (&self.boxes, puzzle.shape().plan().box_size(), options.boxes)
            && first.checked_mul(*second) == Some(boxes.size())
            && *first != boxes.height()
        {
            return Err(Fault::StatedBoxes(place.clone(), *first, *second));
        }
        match self.named.iter().find(|(_, mention)| !mention.is_met(&puzzle, options)) {
            Some((place, mention)) if *mention == Mention::in_prose() => {
                Err(Fault::DescribedRule(place.clone()))
            }
            Some((place, mention)) => Err(Fault::NamedRule {
                place: place.clone(),
                word: (*mention.words).into(),
                remedy: mention.remedy(),
            }),
            None => Ok(puzzle),
        }
    }
}

impl Term {
    fn apply(&self, puzzle: Puzzle, options: &Options) -> Result<Puzzle, String> {
        let (size, plan) = (puzzle.shape().size(), puzzle.shape().plan());
        let with_regions = |regions: Regions| {
            if regions == plan.regions {
                return Ok(puzzle.clone());
            } else if options.boxes.is_some()
                || plan.layout != Layout::Square
                || !matches!(plan.regions, Regions::Boxes(_))
            {
                return Err(format!("does not agree with the shape, which is {plan}"));
            }
            let reshaped = Shape::new(Plan { regions, ..plan.clone() })
                .and_then(|shape| Puzzle::new(shape, puzzle.givens().clone()));
            let reshaped = reshaped.map_err(|error| format!("does not fit: {error}"))?;
            with_listed_rules(&reshaped, &Spec::of(&puzzle).to_json()["rules"])
        };
        match self {
            &Term::Size(stated) => {
                let (height, width) = puzzle.shape().extent();
                let fits = [size, size.isqrt(), height, width].contains(&stated)
                    || !(4..=Value::MAX).contains(&stated);
                if fits { Ok(puzzle) } else { Err(format!("is {stated}, and the grid is {size}x{size}")) }
            }
            &Term::Boxes(height, width) => {
                let height = height.or(width.map(|width| size / width)).unwrap_or(size);
                let boxes = BoxSize::new(height, width.unwrap_or(size / height.max(1))).ok();
                let boxes = boxes.filter(|boxes| boxes.size() == size);
                with_regions(Regions::Boxes(boxes.ok_or(format!("gives no boxes of a {size}x{size} grid"))?))
            }
            Term::Regions(labels) => with_regions(
                Regions::labelled(size, labels).map_err(|error| format!("is no map of regions: {error}"))?,
            ),
            Term::Variant(variant) => Variant::apply(&[*variant], &puzzle),
            Term::Rules(rules) => with_listed_rules(&puzzle, rules),
            Term::Obstacle(cause) => Err(cause.clone()),
        }
    }
}

fn with_listed_rules(puzzle: &Puzzle, rules: &Json) -> Result<Puzzle, String> {
    let Json::Object(mut spec) = Spec::of(puzzle).to_json() else { unreachable!("a spec is an object") };
    spec["rules"] =
        [&spec["rules"], rules].into_iter().filter_map(Json::as_array).flatten().cloned().collect();
    Spec::from_fields(spec)
        .and_then(|spec| spec.to_puzzle())
        .map_err(|error| format!("cannot be read: {error}"))
}

/// Whether it is a list of rules as a spec has them.
pub(super) fn lists_rules(json: &Json) -> bool {
    KINDS.iter().any(|kind| json[0]["type"] == kind.name)
}

/// Whether a name says no more than the variant's, unlike `anti_diagonal` or `diagonal+`.
fn is_just(name: &str, variant: Variant) -> bool {
    let words = vocabulary::words_of(name);
    let own = ["is ", "has "].iter().find_map(|prefix| words.strip_prefix(prefix)).unwrap_or(&words);
    own.replace(' ', "") == variant.name().replace('-', "") && name.ends_with(char::is_alphabetic)
}

fn integers(text: &str) -> Vec<usize> {
    let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    numbers.filter_map(|number| number.strip_suffix(".0").unwrap_or(number).parse().ok()).collect()
}

fn boxes(role: Role, content: Content) -> Term {
    let text = content.text();
    let is_plain = !text.contains(|c: char| c.is_alphabetic() && !"xX".contains(c));
    match (role, &integers(&text)[..]) {
        (Role::BoxHeight, &[height @ (1..)]) => Term::Boxes(Some(height), None),
        (Role::BoxWidth, &[width @ (1..)]) => Term::Boxes(None, Some(width)),
        (Role::Boxes, &[side]) if is_plain => Term::Boxes(Some(side), Some(side)),
        (Role::Boxes, &[height, width]) if is_plain || height == width => {
            Term::Boxes(Some(height), Some(width))
        }
        _ if content.is_grid() => Term::Regions(labels(content)),
        _ => Term::Obstacle("does not give the boxes as a height and a width, as in [2,3]".to_owned()),
    }
}

/// The label of each cell in a map.
fn labels(content: Content) -> Vec<String> {
    if let Some(Json::Array(items)) = content.structure().as_deref() {
        return array::words(items).map(|(words, _)| words).unwrap_or_default();
    }
    let text = content.text();
    let [words, characters] = [Split::Words, Split::Characters].map(|split| Row::split(&text, split).cells);
    let are_words = words.len() > Value::MAX && words.len().isqrt().pow(2) == words.len();
    if are_words { words } else { characters }.into_iter().map(String::from).collect()
}

/// Whether an object with these keys stands for a cell or a group of cells.
fn is_position<'a>(keys: impl Iterator<Item = &'a String>) -> bool {
    let keys: Vec<&str> = keys.take(16).map(String::as_str).collect();
    has_coordinates(|name| keys.contains(&name))
        || keys.contains(&"cells")
        || keys.iter().any(|key| cell_names(key) > 0)
}

/// Reports name the file that a puzzle came from, and a file's name is no part of its content.
fn is_file_name(text: &str) -> bool {
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    (2..=10).contains(&extension.len())
        && extension.chars().all(|c| c.is_ascii_alphanumeric())
        && !text.contains("://")
}
