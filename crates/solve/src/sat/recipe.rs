//! Recipes: TOML files that say which groups of variables get which constraints.
//!
//! The x_i_j_k fall into groups in four ways: by cell, and by value within each row, column or box.
//! A solution makes exactly one variable of each group true. Each way splits the n³ variables into
//! n² groups, so at-least-one over one way makes at least n² variables true, and at-most-one over
//! one way at most n². Given both, either constraint is enough for each of the other ways. That is
//! the test for a complete recipe, and an incomplete one is refused, as its verdicts would be wrong.

use std::io::Read;
use std::path::Path;
use std::{fs, io};

use serde::Deserialize;
use unica_model::puzzle::{House, HouseKind, Shape};
use unica_model::words::listed;

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 1 << 20;

macro_rules! recipes {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("UNICA_ENCODINGS"), "/", $name, ".toml")))),*] };
}

/// The name and the text of each recipe in `encodings/`. The first is the default.
const BUILT_IN: &[(&str, &str)] = recipes![
    "compact",
    "minimal",
    "efficient",
    "extended",
    "rapin",
    "triads",
    "sequential",
    "commander",
    "product",
    "binary"
];

/// A complete choice of constraints.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    #[serde(skip)]
    name: String,
    #[serde(skip)]
    text: String,
    /// The version is checked on its own, before the rest is read.
    #[serde(default, rename = "version")]
    _version: Option<u32>,
    /// Whether a pair of variables that two houses share gets its pairwise clause only once.
    #[serde(default)]
    pub(super) deduplicate: bool,
    #[serde(default)]
    cells: Constraints,
    #[serde(default)]
    rows: Constraints,
    #[serde(default)]
    columns: Constraints,
    #[serde(default)]
    boxes: Constraints,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Constraints {
    pub at_least_one: Option<AtLeastOne>,
    pub at_most_one: Option<AtMostOne>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum AtLeastOne {
    Clause,
    Triads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum AtMostOne {
    Pairwise,
    Sequential,
    Commander,
    Product,
    Binary,
    Triads,
}

#[derive(Debug, thiserror::Error)]
pub enum RecipeError {
    #[error("it is neither a built-in encoding ({known}) nor a readable file: {0}", known = listed(Recipe::names()))]
    Unreadable(#[from] io::Error),
    #[error("the file is over 1 MB, so it is not a recipe")]
    TooLarge,
    #[error("line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error("the recipe has version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("[cells] cannot use the method \"triads\", which divides houses")]
    TriadsInCells,
    #[error("nothing constrains {0}, so models need not be solutions; add at-least-one or at-most-one there")]
    Unconstrained(String),
    #[error("no group has {0}, so models need not be solutions; add it to any of them")]
    Lacks(&'static str),
}

impl Recipe {
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// The built-in recipe of this name, or else the one in the file of this name.
    pub fn load(name: &Path) -> Result<Recipe, RecipeError> {
        if let Some((name, text)) = BUILT_IN.iter().find(|(built_in, _)| Path::new(built_in) == name) {
            return Recipe::parse(name, text);
        }
        let mut file = fs::File::open(name)?.take(LARGEST_FILE + 1);
        let text = unica_model::charset::read_text(&mut file)?;
        if file.limit() == 0 {
            return Err(RecipeError::TooLarge);
        }
        Recipe::parse(&name.file_name().unwrap_or_default().to_string_lossy(), &text)
    }

    pub fn parse(name: &str, text: &str) -> Result<Recipe, RecipeError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        let syntax = |error: toml::de::Error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            RecipeError::Syntax {
                line: 1 + before.filter(|&byte| byte == b'\n').count(),
                message: error.message().to_owned(),
            }
        };
        let Versioned { version } = toml::from_str(text).map_err(syntax)?;
        if let Some(other) = version.filter(|&version| version != VERSION) {
            return Err(RecipeError::Version(other));
        }
        let recipe =
            Recipe { name: name.to_owned(), text: text.to_owned(), ..toml::from_str(text).map_err(syntax)? };
        recipe.validate()?;
        Ok(recipe)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The counting argument needs all four ways. In other shapes each cell gets exactly one value,
    /// and then either constraint is enough for a house.
    pub(super) fn for_cells(&self, shape: &Shape) -> Constraints {
        match shape.boxes() {
            Some(_) => self.cells,
            None => Constraints {
                at_least_one: Some(AtLeastOne::Clause),
                at_most_one: self.cells.at_most_one.or(Some(AtMostOne::Pairwise)),
            },
        }
    }

    pub(super) fn for_house(&self, house: &House, shape: &Shape) -> Constraints {
        let asked = match house.kind {
            HouseKind::Row => self.rows,
            HouseKind::Column | HouseKind::Pillar => self.columns,
            HouseKind::Box | HouseKind::Extra => self.boxes,
        };
        // Only plain boxes divide every house into triads.
        match shape.boxes() {
            Some(_) => asked,
            None => Constraints {
                at_least_one: asked.at_least_one.map(|_| AtLeastOne::Clause),
                at_most_one: asked
                    .at_most_one
                    .map(|way| if way == AtMostOne::Triads { AtMostOne::Pairwise } else { way }),
            },
        }
    }

    fn validate(&self) -> Result<(), RecipeError> {
        if self.cells.at_least_one == Some(AtLeastOne::Triads)
            || self.cells.at_most_one == Some(AtMostOne::Triads)
        {
            return Err(RecipeError::TriadsInCells);
        }
        let ways = [
            ("[cells]", self.cells),
            ("[rows]", self.rows),
            ("[columns]", self.columns),
            ("[boxes]", self.boxes),
        ];
        let free = ways.iter().filter(|(_, way)| way.at_least_one.is_none() && way.at_most_one.is_none());
        let free = listed(free.map(|(name, _)| name));
        if !free.is_empty() {
            Err(RecipeError::Unconstrained(free))
        } else if ways.iter().all(|(_, way)| way.at_least_one.is_none()) {
            Err(RecipeError::Lacks("at-least-one"))
        } else if ways.iter().all(|(_, way)| way.at_most_one.is_none()) {
            Err(RecipeError::Lacks("at-most-one"))
        } else {
            Ok(())
        }
    }
}

impl Default for Recipe {
    fn default() -> Recipe {
        let (name, text) = BUILT_IN[0];
        Recipe::parse(name, text).expect("the built-in recipes are valid")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> String {
        Recipe::parse("test", text).unwrap_err().to_string()
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        let message = refusal("version = 1\n[cells]\nat-most-one = \"magic\"\n");
        assert!(message.starts_with("line 3: unknown variant `magic`"), "{message}");
        assert!(refusal("[cell]\n").starts_with("line 1: unknown field `cell`"));
    }

    #[test]
    fn a_later_version_is_refused_as_that() {
        assert!(refusal("version = 2\nnovelty = true").contains("version 2"));
    }

    #[test]
    fn a_recipe_that_leaves_out_a_rule_is_refused() {
        let without_boxes = BUILT_IN[0].1.split("[boxes]").next().unwrap();
        assert!(refusal(without_boxes).starts_with("nothing constrains [boxes]"));
        let only_upper_bounds = BUILT_IN[0].1.replace("at-least-one", "# ");
        assert!(refusal(&only_upper_bounds).starts_with("no group has at-least-one"));
    }
}
