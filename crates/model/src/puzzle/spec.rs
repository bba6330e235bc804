//! A whole puzzle as plain data: its shape, its givens and its rules.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::rule::{RuleError, read_rules, write_rule};
use super::shape::position_named;
use super::{BoxSize, Grid, Layout, ModelError, Plan, Puzzle, Regions, Shape, Value};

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
    #[error(transparent)]
    Rule(#[from] RuleError),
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
        let rules = read_rules(&self.rules, &shape)?;
        let puzzle = Puzzle::new(shape, givens)?;
        Ok(if rules.is_empty() { puzzle } else { puzzle.stating(rules) })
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
