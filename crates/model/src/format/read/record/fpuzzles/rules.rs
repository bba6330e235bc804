//! The constraints of f-puzzles as rules. One that has no exact equal here is refused by name.

use serde_json::{Map, Value as Json};

use super::{HARMLESS, is_set};
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;
use crate::puzzle::rule::*;
use crate::puzzle::{Cell, Shape, Values};

pub(super) fn read(object: &Map<String, Json>, shape: &Shape, options: &Options) -> Result<Vec<Rule>, Fault> {
    let mut rules = Vec::new();
    for (name, json) in object
        .iter()
        .filter(|(name, json)| !HARMLESS.contains(&name.as_str()) && is_set(json) && !options.ignores(name))
    {
        let mut field = Field { name, object, shape, rules: &mut rules };
        match json {
            Json::Bool(_) => field.switch()?,
            Json::Array(items) => items.iter().try_for_each(|item| field.item(item))?,
            _ => return Err(field.unknown("")),
        }
    }
    Ok(rules)
}

struct Field<'a> {
    name: &'a str,
    object: &'a Map<String, Json>,
    shape: &'a Shape,
    rules: &'a mut Vec<Rule>,
}

impl Field<'_> {
    fn unknown(&self, detail: &str) -> Fault {
        Fault::UnknownRule(format!("{} {detail}", self.name).trim_end().into())
    }

    fn malformed(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::Other(format!("{}: {cause}", self.name))
    }

    fn has(&self, name: &str) -> bool {
        self.object.get(name).is_some_and(is_set)
    }

    fn add(&mut self, kind: &'static Kind, cells: Vec<Cell>, number: u32) -> Result<(), Fault> {
        let rule = Rule::new(kind, cells, number, self.shape).map_err(|cause| self.malformed(cause))?;
        self.rules.push(rule);
        Ok(())
    }

    fn cell(&self, name: &Json) -> Result<Cell, Fault> {
        let cell = name.as_str().and_then(|name| self.shape.cell_named(name));
        cell.ok_or_else(|| self.malformed(format!("{name} is not a cell of the grid")))
    }

    fn cells(&self, names: &Json) -> Result<Vec<Cell>, Fault> {
        names
            .as_array()
            .ok_or_else(|| self.malformed("it lists no cells"))?
            .iter()
            .map(|name| self.cell(name))
            .collect()
    }

    fn lines(&self, item: &Json) -> Result<Vec<Vec<Cell>>, Fault> {
        let lines = item["lines"].as_array().ok_or_else(|| self.malformed("it lists no lines"))?;
        lines.iter().map(|line| self.cells(line)).collect()
    }

    fn switch(&mut self) -> Result<(), Fault> {
        let kind = match self.name {
            "diagonal+" => &RISING_DIAGONAL,
            "diagonal-" => &FALLING_DIAGONAL,
            "antiknight" => &ANTI_KNIGHT,
            "antiking" => &ANTI_KING,
            // It spares the pairs with a dot, and is half of the negative Kropki rule.
            "nonconsecutive" if self.has("negative") => &KROPKI_NEGATIVE,
            "nonconsecutive" if self.has("difference") || self.has("ratio") => {
                return Err(self.unknown("with dots"));
            }
            "nonconsecutive" => &NON_CONSECUTIVE,
            "disjointgroups" => return self.disjoint_groups(),
            _ => return Err(self.unknown("")),
        };
        self.add(kind, Vec::new(), 0)
    }

    /// The cells that have the same place in their boxes differ.
    fn disjoint_groups(&mut self) -> Result<(), Fault> {
        let shape = self.shape;
        let boxes = shape.boxes().ok_or_else(|| self.unknown("without boxes"))?;
        itertools::iproduct!(0..boxes.height(), 0..boxes.width()).try_for_each(|place| {
            let is_there = |&cell: &Cell| {
                (shape.position(cell).0 % boxes.height(), shape.position(cell).1 % boxes.width()) == place
            };
            self.add(&ALL_DIFFERENT, shape.cells().filter(is_there).collect(), 0)
        })
    }

    fn item(&mut self, item: &Json) -> Result<(), Fault> {
        let value = match &item["value"] {
            Json::Null => String::new(),
            Json::String(text) => text.trim().to_owned(),
            other => other.to_string(),
        };
        let (kind, number) = match (self.name, value.as_str(), value.parse::<u32>()) {
            ("negative", ..) if item == "ratio" && self.has("nonconsecutive") => return Ok(()),
            ("negative", ..) => return Err(self.unknown(item.as_str().unwrap_or_default())),
            ("line", ..) if self.draws_a_whisper(item) => return Ok(()),
            ("odd" | "even", "", _) => {
                let is_odd = self.name == "odd";
                let values: Values =
                    self.shape.values().iter().filter(|value| (value.number() % 2 == 1) == is_odd).collect();
                return self.add(&CANDIDATES, vec![self.cell(&item["cell"])?], values.bits());
            }
            ("thermometer", "", _) => return self.along(item, &THERMO, 0),
            ("whispers", "", _) => return self.along(item, &WHISPER, self.shape.size().div_ceil(2) as u32),
            ("whispers", _, Ok(least)) => return self.along(item, &WHISPER, least),
            ("arrow", "", _) => return self.arrow(item),
            ("killercage" | "extraregion", "", _) => (&ALL_DIFFERENT, 0),
            ("killercage", _, Ok(sum @ 1..)) => (&CAGE, sum),
            ("difference", "" | "1", _) => (&KROPKI_WHITE, 0),
            ("ratio", "" | "2", _) => (&KROPKI_BLACK, 0),
            ("xv", "X" | "x", _) => (&SUM, 10),
            ("xv", "V" | "v", _) => (&SUM, 5),
            ("killercage" | "difference" | "ratio" | "xv", ..) => return Err(self.unknown(&value)),
            _ => return Err(self.unknown("")),
        };
        self.add(kind, self.cells(&item["cells"])?, number)
    }

    /// The editor lacks whispers. The extension that adds them also saves each as a drawing.
    fn draws_a_whisper(&self, line: &Json) -> bool {
        let whispers = self.object.get("whispers").and_then(Json::as_array);
        whispers.is_some_and(|whispers| whispers.iter().any(|whisper| whisper["lines"] == line["lines"]))
    }

    fn along(&mut self, item: &Json, kind: &'static Kind, number: u32) -> Result<(), Fault> {
        self.lines(item)?.into_iter().try_for_each(|line| self.add(kind, line, number))
    }

    /// Each line starts in the circle.
    fn arrow(&mut self, item: &Json) -> Result<(), Fault> {
        let [circle] = self.cells(&item["cells"])?[..] else {
            return Err(self.unknown("from several digits"));
        };
        match self.lines(item)?.iter().all(|line| line.first() == Some(&circle)) {
            true => self.along(item, &ARROW, 0),
            false => Err(self.malformed("a line does not start in its circle")),
        }
    }
}
