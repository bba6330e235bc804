//! The constraints of f-puzzles as rules, by the spellings that the kinds declare.

use itertools::Itertools;
use serde_json::{Map, Value as Json};

use super::{HARMLESS, drawings, is_set, number};
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;
use crate::puzzle::rule::spelling::{Fpuzzles, Item, ItemValue};
use crate::puzzle::rule::*;
use crate::puzzle::{Cell, Shape};

type Spelling = (&'static Kind, Fpuzzles);

pub(super) fn read(object: &Map<String, Json>, shape: &Shape, options: &Options) -> Result<Vec<Rule>, Fault> {
    let mut list = RuleList::default();
    let is_rule =
        |key: &str| !HARMLESS.contains(&key) && !drawings::KEYS.contains(&key) && !options.ignores(key);
    for (key, json) in object.iter().filter(|(key, json)| is_rule(key) && is_set(json)) {
        let mut field = Field { key, shape, list: &mut list };
        match json {
            Json::Bool(_) => field.switch(key, Item::Switch)?,
            Json::Array(words) if key == "negative" => words
                .iter()
                .try_for_each(|word| field.switch(word.as_str().unwrap_or_default(), Item::Negative))?,
            Json::Array(items) => field.items(items)?,
            _ => return Err(field.unknown("")),
        }
    }
    with_negatives_settled(list.rules, shape).map_err(Fault::Other)
}

/// `nonconsecutive` spares the pairs with a dot, and with the negative ratio of 2 it is the negative Kropki rule.
fn with_negatives_settled(mut rules: Vec<Rule>, shape: &Shape) -> Result<Vec<Rule>, String> {
    let Some(place) = rules.iter().position(|rule| rule.is(&NON_CONSECUTIVE)) else { return Ok(rules) };
    let has = |kind: &Kind| rules.iter().any(|rule| rule.is(kind));
    let kind = if has(&NEGATIVE_RATIO) && !has(&RATIO) {
        &KROPKI_NEGATIVE
    } else if [KROPKI_WHITE, KROPKI_BLACK, DIFFERENCE, RATIO].iter().any(has) {
        &NEGATIVE_DIFFERENCE
    } else {
        return Ok(rules);
    };
    rules[place] = Rule::new(kind, Vec::new(), Vec::new(), shape)?;
    rules.retain(|rule| *kind != KROPKI_NEGATIVE || !rule.is(&NEGATIVE_RATIO));
    Ok(rules)
}

fn spellings(key: &str) -> impl Iterator<Item = Spelling> {
    let all = KINDS.iter().flat_map(|&kind| kind.fpuzzles.iter().map(move |&spelling| (kind, spelling)));
    all.filter(move |(_, spelling)| spelling.key == key)
}

fn item_spellings(key: &str) -> impl Iterator<Item = Spelling> {
    spellings(key).filter(|(kind, _)| !kind.is_global())
}

struct Field<'a> {
    key: &'a str,
    shape: &'a Shape,
    list: &'a mut RuleList,
}

impl Field<'_> {
    fn unknown(&self, detail: &str) -> Fault {
        Fault::UnknownRule(format!("{} {detail}", self.key).trim_end().into())
    }

    fn malformed(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::Other(format!("{}: {cause}", self.key))
    }

    fn push(&mut self, rule: Result<Rule, String>) -> Result<(), Fault> {
        rule.and_then(|rule| self.list.push(rule)).map_err(|cause| self.malformed(cause))
    }

    fn add(&mut self, kind: &'static Kind, cells: Vec<Cell>, number: i64) -> Result<(), Fault> {
        self.push(Rule::numbered(kind, cells, number, self.shape))
    }

    fn cell(&self, name: &Json) -> Result<Cell, Fault> {
        let cell = name.as_str().and_then(|name| self.shape.cell_named(name));
        cell.ok_or_else(|| self.malformed(format!("{name} is not a cell of the grid")))
    }

    fn cells(&self, names: &Json) -> Result<Vec<Cell>, Fault> {
        let names = names.as_array().ok_or_else(|| self.malformed("it lists no cells"))?;
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// The editor leaves a line of one cell where the mouse was not moved.
    fn lines(&self, item: &Json) -> Result<Vec<Vec<Cell>>, Fault> {
        let lines = item["lines"].as_array().ok_or_else(|| self.malformed("it lists no lines"))?;
        lines.iter().map(|line| self.cells(line)).filter_ok(|line| line.len() > 1).collect()
    }

    fn switch(&mut self, key: &str, form: Item) -> Result<(), Fault> {
        match spellings(key).find(|(kind, spelling)| spelling.form == form && kind.fpuzzles.len() == 1) {
            Some((kind, _)) => self.add(kind, Vec::new(), 0),
            None => Err(self.unknown(if form == Item::Negative { key } else { "" })),
        }
    }

    fn items(&mut self, items: &[Json]) -> Result<(), Fault> {
        match item_spellings(self.key).next() {
            Some((kind, Fpuzzles { form: Item::Area, .. })) => {
                let cells: Vec<Cell> = items.iter().map(|item| self.cell(&item["cell"])).try_collect()?;
                self.shape.areas(&cells).into_iter().try_for_each(|area| self.add(kind, area, 0))
            }
            None => Err(self.unknown("")),
            Some(_) => items.iter().try_for_each(|item| self.item(item)),
        }
    }

    fn item(&mut self, item: &Json) -> Result<(), Fault> {
        let value = match &item["value"] {
            Json::Null => String::new(),
            Json::String(text) => text.trim().to_owned(),
            other => other.to_string(),
        };
        let is_pill = item["cells"].as_array().is_some_and(|cells| cells.len() > 1);
        let fitting = item_spellings(self.key)
            .filter(|(_, own)| own.form != if is_pill { Item::Arrow } else { Item::Pill });
        let size = self.shape.size() as i64;
        let read = |(kind, own): Spelling| Some((kind, own.form, number_in(own.value, &value, size)?));
        let Some((kind, form, number)) = fitting.filter_map(read).next() else {
            // A clue or a mark that has no value says nothing.
            return if value.is_empty() { Ok(()) } else { Err(self.unknown(&value)) };
        };
        match form {
            Item::Cell => self.add(kind, vec![self.cell(&item["cell"])?], number),
            Item::Clone => self.clones(kind, item),
            Item::Lines => self.lines(item)?.into_iter().try_for_each(|line| self.line(kind, line, number)),
            Item::Arrow | Item::Pill => self.arrows(kind, item),
            Item::Clue => self.add(kind, self.seen_by(kind, item)?, number),
            _ if kind.parameters.iter().any(|own| own.form == Form::Values) => self.with_values(kind, item),
            _ => self.add(kind, self.cells(&item["cells"])?, number),
        }
    }

    /// A line whose order is of no account may have been drawn through a cell twice.
    fn line(&mut self, kind: &'static Kind, cells: Vec<Cell>, number: i64) -> Result<(), Fault> {
        let is_set =
            matches!((kind.scope, kind.sign), (Scope::Cells(_), sign::Sign::Line(_, sign::Ends::Plain)));
        self.add(kind, if is_set { cells.into_iter().unique().collect() } else { cells }, number)
    }

    fn clones(&mut self, kind: &'static Kind, item: &Json) -> Result<(), Fault> {
        let (original, copy) = (self.cells(&item["cells"])?, self.cells(&item["cloneCells"])?);
        if original.len() != copy.len() {
            return Err(self.malformed("the copy does not have as many cells as the original"));
        }
        self.add(kind, [original, copy].concat(), 0)
    }

    fn with_values(&mut self, kind: &'static Kind, item: &Json) -> Result<(), Fault> {
        let listed = item["values"].as_array().ok_or_else(|| self.malformed("it lists no values"))?;
        let value = |json: &Json| number(json).and_then(|number| i64::try_from(number).ok());
        let values = listed
            .iter()
            .map(|json| value(json).ok_or_else(|| self.malformed(format!("{json} is no value"))));
        self.push(Rule::new(
            kind,
            self.cells(&item["cells"])?,
            vec![Argument::Numbers(values.try_collect()?)],
            self.shape,
        ))
    }

    /// Each line starts in the circle or the pill, and that cell is not added.
    fn arrows(&mut self, kind: &'static Kind, item: &Json) -> Result<(), Fault> {
        let (head, lines) = (self.cells(&item["cells"])?, self.lines(item)?);
        if lines.is_empty() {
            return Err(self.unknown("without a line"));
        } else if lines.iter().any(|line| !head.contains(&line[0])) {
            return Err(self.malformed("a line does not start in its circle"));
        }
        lines.iter().try_for_each(|line| self.add(kind, [&head, &line[1..]].concat(), head.len() as i64))
    }

    /// Lists the cells that a clue in the margin looks along.
    fn seen_by(&self, kind: &Kind, item: &Json) -> Result<Vec<Cell>, Fault> {
        let (name, beyond) = (&item["cell"], self.shape.size() as isize + 1);
        let seen = || {
            let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
            let (row, column) =
                (isize::from(row.parse::<u8>().ok()?), isize::from(column.parse::<u8>().ok()?));
            let inwards = |place: isize| isize::from(place == 0) - isize::from(place == beyond);
            let step = match (kind.scope, item["direction"].as_str()) {
                (Scope::Sightline, _) => (inwards(row), inwards(column)),
                (_, Some("UL")) => (-1, -1),
                (_, Some("UR")) => (-1, 1),
                (_, Some("DL")) => (1, -1),
                (_, Some("DR")) => (1, 1),
                _ => return None,
            };
            let first = self
                .shape
                .cell_at((row + step.0 - 1).try_into().ok()?, (column + step.1 - 1).try_into().ok()?)?;
            ((inwards(row), inwards(column)) != (0, 0)).then(|| self.shape.ray(first, step).collect_vec())
        };
        let seen =
            seen().ok_or_else(|| self.malformed(format!("a clue at {name} does not look into the grid")))?;
        if is_set(&item["cells"]) && !self.cells(&item["cells"])?.iter().sorted().eq(seen.iter().sorted()) {
            return Err(self.malformed(format!("the clue at {name} lists other cells than it looks along")));
        }
        Ok(seen)
    }
}

/// The rule's number, if the text is a value that the spelling takes.
fn number_in(spelling: ItemValue, text: &str, size: i64) -> Option<i64> {
    match spelling {
        ItemValue::Words(words) => {
            words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|word| word.1)
        }
        ItemValue::NumberOr(usual) | ItemValue::Implied(usual) if text.is_empty() => Some(usual(size)),
        ItemValue::From(least) => text.parse().ok().filter(|&number| number >= least),
        ItemValue::NumberOr(_) => text.parse().ok(),
        ItemValue::Implied(_) => None,
    }
}
