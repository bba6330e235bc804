//! A whole puzzle as plain data: its shape, its givens and its rules.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::rule::{KINDS, Kind, Parameter, SEGMENT_NAMES};
use super::shape::position_named;
use super::{BoxSize, Cell, Grid, Layout, ModelError, Plan, Puzzle, Regions, Rule, Shape, Value, Values};
use crate::words::listed;

const VERSION: u32 = 1;

/// A puzzle in its JSON form. An unknown field or rule is an error, since ignoring it would change the puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    #[serde(default = "first_version")]
    version: u32,
    size: usize,
    #[serde(rename = "box", default, skip_serializing_if = "Option::is_none")]
    boxes: Option<[usize; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    regions: Option<String>,
    /// The layout is either a name or a list with the first cell of each grid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layout: Option<Json>,
    #[serde(default)]
    givens: Option<String>,
    #[serde(default)]
    rules: Vec<Map<String, Json>>,
}

fn first_version() -> u32 {
    1
}

#[derive(Debug, thiserror::Error)]
pub enum SpecError {
    #[error("the puzzle has version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("{0}")]
    Form(String),
    #[error("it has both `box` and `regions`; give further regions as rules of the type all-different")]
    BoxAndRegions,
    #[error(
        "the layout {0} is not \"samurai\", \"cube\" or a list of first cells such as [\"r1c1\",\"r7c7\"]"
    )]
    Layout(String),
    #[error("a samurai needs `box`")]
    SamuraiWithoutBoxes,
    #[error("givens: {0}")]
    Givens(ModelError),
    #[error("rule {0} has no `type`")]
    NoType(usize),
    #[error("rule {0} has the unknown type {1:?}; there are {known}", known = listed(KINDS.map(|kind| kind.name)))]
    UnknownType(usize, String),
    #[error("rule {number} ({kind}): {cause}")]
    Rule { number: usize, kind: &'static str, cause: String },
    #[error(transparent)]
    Model(#[from] ModelError),
}

impl Spec {
    pub const FIELDS: [&str; 7] = ["version", "size", "box", "regions", "layout", "givens", "rules"];

    pub fn from_fields(fields: Map<String, Json>) -> Result<Spec, SpecError> {
        // serde does not say which field it could not read.
        type Test = fn(&Json) -> bool;
        let forms: [(&str, &str, Test); 4] = [
            ("size", "a whole number", Json::is_u64),
            ("box", "a height and a width, as in [3,3]", |json| {
                Option::<[usize; 2]>::deserialize(json).is_ok()
            }),
            ("regions", "a string with a symbol for each cell", |json| json.is_string() || json.is_null()),
            ("rules", "a list of objects", |json| {
                json.as_array().is_some_and(|rules| rules.iter().all(Json::is_object))
            }),
        ];
        match forms.into_iter().find(|(name, _, fits)| fields.get(*name).is_some_and(|json| !fits(json))) {
            Some((name, form, _)) => Err(SpecError::Form(format!("`{name}` must be {form}"))),
            None => serde_json::from_value(fields.into()).map_err(|error| SpecError::Form(error.to_string())),
        }
    }

    pub fn of(puzzle: &Puzzle) -> Spec {
        let (shape, plan) = (puzzle.shape(), puzzle.shape().plan());
        let label = |&region: &u8| char::from(Value::symbol(Value::new(region + 1)));
        Spec {
            version: VERSION,
            size: shape.size(),
            boxes: plan.box_size().map(|boxes| [boxes.height(), boxes.width()]),
            regions: if let Regions::Jigsaw(regions) = &plan.regions {
                Some(regions.iter().map(label).collect())
            } else {
                None
            },
            layout: match &plan.layout {
                Layout::Square => None,
                Layout::Cube => Some("cube".into()),
                Layout::Overlapping(_) if plan.is_samurai() => Some("samurai".into()),
                Layout::Overlapping(corners) => {
                    Some(corners.iter().map(|(row, column)| format!("r{}c{}", row + 1, column + 1)).collect())
                }
            },
            givens: Some(shape.line(puzzle.givens())),
            rules: puzzle.all_rules().iter().map(|rule| write_rule(rule, shape)).collect(),
        }
    }

    pub fn to_json(&self) -> Json {
        json!(self)
    }

    pub fn to_puzzle(&self) -> Result<Puzzle, SpecError> {
        if self.version != VERSION {
            return Err(SpecError::Version(self.version));
        }
        let shape = Shape::new(self.plan()?)?;
        let givens = match &self.givens {
            Some(line) => shape.read_line(line).map_err(SpecError::Givens)?,
            None => Grid::empty(&shape),
        };
        let rule = |(number, fields): (usize, &Map<String, Json>)| {
            let name = fields.get("type").and_then(Json::as_str).ok_or(SpecError::NoType(number))?;
            let kind = Kind::named(name).ok_or_else(|| SpecError::UnknownType(number, name.to_owned()))?;
            read_rule(kind, fields, &shape).map_err(|cause| SpecError::Rule {
                number,
                kind: kind.name,
                cause,
            })
        };
        let rules: Vec<Rule> = (1..).zip(&self.rules).map(rule).collect::<Result<_, _>>()?;
        let puzzle = Puzzle::new(shape, givens)?;
        Ok(if rules.is_empty() { puzzle } else { puzzle.with_rules(rules) })
    }

    fn plan(&self) -> Result<Plan, SpecError> {
        let mut plan = Plan { size: self.size, layout: Layout::Square, regions: Regions::None };
        plan.validate()?;
        plan.regions = match (self.boxes, &self.regions) {
            (Some(_), Some(_)) => return Err(SpecError::BoxAndRegions),
            (Some([height, width]), None) => Regions::Boxes(BoxSize::new(height, width)?),
            (None, Some(labels)) => Regions::labelled(self.size, &labels.chars().collect::<Vec<_>>())?,
            (None, None) => Regions::None,
        };
        plan.layout = match &self.layout {
            None => Layout::Square,
            Some(name) if name == "cube" => Layout::Cube,
            Some(name) if name == "samurai" => {
                Layout::samurai(plan.box_size().ok_or(SpecError::SamuraiWithoutBoxes)?)
            }
            Some(list) => {
                let corners = list
                    .as_array()
                    .and_then(|names| names.iter().map(|name| position_named(name.as_str()?)).collect());
                Layout::Overlapping(corners.ok_or_else(|| SpecError::Layout(list.to_string()))?)
            }
        };
        Ok(plan)
    }
}

fn write_rule(rule: &Rule, shape: &Shape) -> Map<String, Json> {
    let mut fields = Map::from_iter([("type".to_owned(), rule.kind().name.into())]);
    if !rule.kind().is_global() {
        fields.insert("cells".to_owned(), rule.cells().iter().map(|&cell| shape.cell_name(cell)).collect());
    }
    fields.extend(rule.kind().parameter.map(|parameter| {
        let content = match parameter {
            Parameter::Sum | Parameter::Min => rule.number().into(),
            Parameter::Values => Values::from_bits(rule.number()).iter().map(Value::number).collect(),
            Parameter::Segments => rule.lit_segments().collect::<String>().into(),
        };
        (parameter.name().to_owned(), content)
    }));
    fields
}

fn read_rule(kind: &'static Kind, fields: &Map<String, Json>, shape: &Shape) -> Result<Rule, String> {
    let is_known =
        |key: &str| ["type", "cells"].contains(&key) || kind.parameter.is_some_and(|own| own.name() == key);
    if let Some(key) = fields.keys().find(|key| !is_known(key)) {
        return Err(format!("it takes no field {key:?}"));
    }
    let field = |key: &str| fields.get(key).ok_or_else(|| format!("it has no `{key}`"));
    let list = |key: &str| field(key)?.as_array().ok_or_else(|| format!("`{key}` is not a list"));
    let cell = |name: &Json| {
        name.as_str()
            .and_then(|name| shape.cell_named(name))
            .ok_or_else(|| format!("{name} is not a cell of the grid"))
    };
    let cells: Vec<Cell> = match kind.is_global() && !fields.contains_key("cells") {
        true => Vec::new(),
        false => list("cells")?.iter().map(cell).collect::<Result<_, _>>()?,
    };
    let whole = |json: &Json| {
        json.as_f64().filter(|&number| f64::from(number as u32) == number).map(|number| number as u32)
    };
    let number = match kind.parameter {
        None => 0,
        Some(own @ (Parameter::Sum | Parameter::Min)) => {
            let json = field(own.name())?;
            whole(json)
                .ok_or_else(|| format!("`{}` is {json}, which is not a whole number from 0", own.name()))?
        }
        Some(Parameter::Values) => list("values")?.iter().try_fold(0, |bits, json| {
            let number = whole(json).filter(|&number| (1..=shape.size()).contains(&(number as usize)));
            number
                .map(|number| bits | 1 << (number - 1))
                .ok_or_else(|| format!("{json} is not a value of the grid"))
        })?,
        Some(Parameter::Segments) => {
            let json = field("segments")?;
            let add =
                |bits: u32, name: char| Some(bits | 1 << SEGMENT_NAMES.find(name.to_ascii_lowercase())?);
            let bits = json.as_str().and_then(|names| names.chars().try_fold(0, add));
            bits.ok_or_else(|| {
                format!("`segments` is {json}, which is not some of the letters {SEGMENT_NAMES}")
            })?
        }
    };
    Rule::new(kind, cells, number, shape)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_survives_the_trip_through_json() {
        let mut puzzle = Puzzle::parse(&format!("{:.<36}", 6), "3x2".parse().ok()).unwrap();
        puzzle
            .restrict(puzzle.shape().cell_named("r2c3").unwrap(), [2, 4].into_iter().filter_map(Value::new));
        let json = Spec::of(&puzzle).to_json().to_string();
        assert!(
            json.ends_with(r#""rules":[{"type":"candidates","cells":["r2c3"],"values":[2,4]}]}"#),
            "{json}"
        );
        assert_eq!(serde_json::from_str::<Spec>(&json).unwrap().to_puzzle().unwrap(), puzzle);
    }

    #[test]
    fn an_unknown_rule_is_refused_by_name() {
        let json = r#"{"size":4,"box":[2,2],"givens":"................","rules":[{"type":"quantum"}]}"#;
        assert!(
            serde_json::from_str::<Spec>(json)
                .unwrap()
                .to_puzzle()
                .unwrap_err()
                .to_string()
                .contains("quantum")
        );
    }
}
