//! The options of `generate`, and the request that they come to.

use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use unica_model::Refusal;
use unica_model::charset::read_text;
use unica_model::format::read::Variant;
use unica_model::puzzle::{BoxSize, Budget, Cell, Layout, Plan, Puzzle, Regions, Shape};
use unica_solve::logic::Level;
use unica_solve::logic::human::Technique;
use unica_solve::logic::ser::Ser;

use super::{Criteria, Method, Request, Symmetry};
use crate::options::{Arity, Common, Seed, Value, chosen_by_name};
use crate::rate::Difficulty;

const GIVENS: &str = "Givens";
const DIFFICULTY: &str = "Difficulty";
const SHAPE: &str = "Shape (see also --box and --variant)";
const DEFAULT_LARGEST_CAGE: usize = 4;
/// Killers with smaller cages are hardly ever extreme.
const LARGEST_CAGE_FOR_EXTREME: usize = 7;
const LARGEST_PATTERN_FILE: u64 = 1 << 20;
/// Without a limit, a request that nothing meets would never end.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

chosen_by_name!(Method: "method", Symmetry: "symmetry");

crate::options! {
    pub struct Options {
        /// Number of different puzzles
        #[option(local, short = 'n', value = "N", default = 1)]
        count: u64,
        random: Seed,
        /// How the givens are chosen
        #[option(advanced, heading = GIVENS, default = Method::default().name())]
        method: Method,
        /// The symmetry of the pattern of givens
        #[option(heading = GIVENS, default = Symmetry::default().name())]
        symmetry: Symmetry,
        /// Exactly these cells are given: a grid or a file, with `.` or `0` for each other cell
        #[option(advanced, local, heading = GIVENS, value = "GRID")]
        pattern: Option<OsString>,
        /// Number of givens, as in 30 or 24..28 [default: as few as the method leaves]
        #[option(heading = GIVENS, alias = "clues", value = "LOW..HIGH")]
        givens: Option<RangeInclusive<usize>>,
        /// Every single given is needed, whatever else is asked
        #[option(advanced, heading = GIVENS)]
        minimal: bool,
        /// Some given is not needed
        #[option(advanced, heading = GIVENS, conflicts = &["minimal"])]
        not_minimal: bool,
        /// How hard it is for a player, on any shape
        #[option(heading = DIFFICULTY, value = "WORD", conflicts = &["level", "technique"])]
        difficulty: Option<Difficulty>,
        /// Sudoku Explainer rating, as in 3.0..4.4 or 8..
        #[option(advanced, heading = DIFFICULTY, value = "LOW..HIGH")]
        ser: Option<RangeInclusive<Ser>>,
        /// The weakest level of rules that solves it
        #[option(advanced, heading = DIFFICULTY, alias = "rules-level")]
        level: Option<Level>,
        /// A technique of `explain`, such as x-wing, that the simpler ones cannot do without
        #[option(advanced, heading = DIFFICULTY, alias = "needs", value = "NAME")]
        technique: Option<Technique>,
        /// Random regions in place of the boxes, for each puzzle its own
        #[option(heading = SHAPE)]
        jigsaw: bool,
        /// Random killer cages of up to so many cells [default: 4, or 7 if extreme]
        #[option(heading = SHAPE, arity = Arity::ZeroOrOne, value = "CELLS")]
        killer: Option<Cages>,
        /// Number of values [default: 9, or as --box says]
        #[option(heading = SHAPE, value = "N")]
        size: Option<usize>,
        /// Several grids that make one puzzle
        #[option(advanced, heading = SHAPE)]
        layout: Option<Arrangement>,
    }
}

crate::choices! {
    pub enum Arrangement {
        Samurai = "samurai",
        Cube = "cube",
    }
}

/// The number of cells in the largest cage, or `None` for the default.
#[derive(Clone, Copy, Debug)]
pub struct Cages(pub Option<usize>);

impl Value for Cages {
    fn parse(text: &OsStr) -> Result<Cages, Refusal> {
        Ok(Cages(if text == "true" { None } else { Some(usize::parse(text)?) }))
    }
}

/// Adds the default time for each puzzle to a budget that has none.
pub fn patient(budget: Budget) -> Budget {
    budget.or_timeout(DEFAULT_TIMEOUT)
}

impl Options {
    /// Gives the request. Its shape and rules are those of `like`, or else those that the options name.
    pub fn request(&self, like: Option<Puzzle>, common: &Common) -> Result<Request, Refusal> {
        let board = match like {
            Some(_) if self.size.is_some() || self.layout.is_some() => {
                return Err(Refusal::usage("--like cannot be used with --size or --layout"));
            }
            Some(board) => board,
            None => {
                let empty = self.shape(common).map(|shape| Puzzle::empty(&shape));
                empty.and_then(|empty| Variant::apply(&common.variant, &empty)).map_err(Refusal::Usage)?
            }
        };
        let is_extreme = self.difficulty == Some(Difficulty::Extreme);
        let default_cage = if is_extreme { LARGEST_CAGE_FOR_EXTREME } else { DEFAULT_LARGEST_CAGE };
        Ok(Request {
            is_jigsaw: self.jigsaw,
            cages: self
                .killer
                .map(|Cages(largest)| largest.unwrap_or(default_cage.min(board.shape().size()))),
            method: self.method,
            symmetry: self.symmetry,
            pattern: self.pattern.as_ref().map(|pattern| cells_of(pattern, board.shape())).transpose()?,
            givens: self.givens.clone(),
            floor: None,
            is_minimal: (self.minimal || self.not_minimal).then_some(self.minimal),
            difficulty: Criteria {
                word: self.difficulty,
                ser: self.ser.clone(),
                level: self.level,
                technique: self.technique,
            },
            seed: self.random.seed,
            board,
        })
    }

    fn shape(&self, common: &Common) -> Result<Shape, String> {
        let size = self.size.or(common.r#box.map(BoxSize::size)).unwrap_or(BoxSize::CLASSIC.size());
        let boxes = common.r#box.or(BoxSize::default_for(size));
        let layout = match (self.layout, boxes) {
            (Some(Arrangement::Samurai), Some(boxes)) => Layout::samurai(boxes),
            (Some(Arrangement::Samurai), None) => {
                return Err(format!("a samurai needs boxes, and none fit size {size}"));
            }
            (Some(Arrangement::Cube), _) => Layout::Cube,
            (None, _) => Layout::Square,
        };
        let shape = Shape::new(Plan { size, layout, regions: boxes.map_or(Regions::None, Regions::Boxes) });
        match shape.map_err(|error| error.to_string())? {
            shape if boxes.is_some() || self.jigsaw || common.variant.contains(&Variant::Latin) => Ok(shape),
            _ => Err(format!("no boxes fit size {size}; add --jigsaw or --variant latin")),
        }
    }
}

fn cells_of(pattern: &OsStr, shape: &Shape) -> Result<Vec<Cell>, Refusal> {
    let path = Path::new(pattern);
    let text = if path.exists() {
        let read = std::fs::File::open(path).and_then(|file| read_text(file.take(LARGEST_PATTERN_FILE)));
        read.map_err(|error| Refusal::unreadable(path.display(), error))?
    } else {
        pattern.to_string_lossy().into_owned()
    };
    let marks: Vec<char> =
        text.chars().filter(|&mark| !mark.is_whitespace() && !"|+-".contains(mark)).collect();
    if marks.len() != shape.cell_count() {
        let (what, found) = (if path.exists() { "" } else { " is no file, and" }, marks.len());
        return Err(Refusal::Usage(format!(
            "the pattern{what} has {found} cells, but the shape ({shape}) has {}",
            shape.cell_count()
        )));
    }
    Ok(shape.cells().filter(|cell| !".0_".contains(marks[cell.index()])).collect())
}
