//! A whole puzzle as plain data: its shape, its givens and its rules.

use serde::{Deserialize, Serialize};

use super::{BoxSize, Grid, ModelError, Puzzle, Shape, Value, Values};

const VERSION: u32 = 1;

/// A field or a rule that is not known is an error, since ignoring it would change the puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spec {
    #[serde(default = "first_version")]
    version: u32,
    size: usize,
    #[serde(rename = "box")]
    boxes: [usize; 2],
    givens: String,
    #[serde(default)]
    rules: Vec<Rule>,
}

fn first_version() -> u32 {
    1
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
enum Rule {
    /// Each of `cells` takes one of `values`.
    Candidates { cells: Vec<String>, values: Vec<u8> },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SpecError {
    #[error("the puzzle has version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("{boxes} boxes do not fit size {size}")]
    BoxAndSize { boxes: BoxSize, size: usize },
    #[error("the givens hold a character that is not '.', 1-9 or A-P")]
    Givens,
    #[error("a rule names {0:?}, which is not a cell of the grid")]
    Cell(String),
    #[error("a rule names {0}, which is not a value of the grid")]
    Value(u8),
    #[error(transparent)]
    Model(#[from] ModelError),
}

impl Spec {
    pub fn of(puzzle: &Puzzle) -> Spec {
        let shape = puzzle.shape();
        let restricted = shape.cells().filter(|&cell| puzzle.allowed(cell) != shape.values());
        let rule = |cell| Rule::Candidates {
            cells: vec![shape.cell_name(cell)],
            values: puzzle.allowed(cell).iter().map(Value::number).collect(),
        };
        Spec {
            version: VERSION,
            size: shape.size(),
            boxes: [shape.boxes().height(), shape.boxes().width()],
            givens: puzzle.givens().to_string(),
            rules: restricted.map(rule).collect(),
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self)
    }

    pub fn to_puzzle(&self) -> Result<Puzzle, SpecError> {
        if self.version != VERSION {
            return Err(SpecError::Version(self.version));
        }
        let boxes = BoxSize::new(self.boxes[0], self.boxes[1])?;
        if boxes.size() != self.size {
            return Err(SpecError::BoxAndSize { boxes, size: self.size });
        }
        let givens = Grid::from_line(&self.givens).ok_or(SpecError::Givens)?;
        let mut puzzle = Puzzle::new(Shape::with_boxes(boxes), givens)?;
        for Rule::Candidates { cells, values } in &self.rules {
            let value = |&number| {
                Value::new(number).filter(|value| value.index() < self.size).ok_or(SpecError::Value(number))
            };
            let values = values.iter().map(value).collect::<Result<Values, _>>()?;
            for name in cells {
                let cell = puzzle.shape().cell_named(name).ok_or_else(|| SpecError::Cell(name.clone()))?;
                puzzle.restrict(cell, values.iter());
            }
        }
        Ok(puzzle)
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
        assert!(serde_json::from_str::<Spec>(json).unwrap_err().to_string().contains("quantum"));
    }
}
