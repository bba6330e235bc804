//! The options of `unica generate` that say what the puzzles are to be like.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;

use crate::analysis::generate::{Difficulty, Method, Request, Symmetry};
use crate::charset::read_text;
use crate::cli::Failure;
use crate::cli::input::Input;
use crate::cli::options::{Common, chosen_by_name};
use crate::cli::source::{Source, unreadable};
use crate::format::read::{Options, Variant};
use crate::logic::Level;
use crate::logic::human::Technique;
use crate::logic::ser::Ser;
use crate::puzzle::{BoxSize, Cell, Layout, Plan, Puzzle, Regions, Shape};

const GIVENS: &str = "Givens";
const DIFFICULTY: &str = "Difficulty";
const SHAPE: &str = "Shape (see also --box and --variant)";
const DEFAULT_LARGEST_CAGE: usize = 4;
const LARGEST_PATTERN_FILE: u64 = 1 << 20;

chosen_by_name!(Method, Symmetry, Level);

#[derive(clap::Args)]
pub(super) struct RequestOptions {
    #[arg(long, default_value = "top-down", help_heading = GIVENS)]
    method: Method,
    /// Of the pattern of givens
    #[arg(long, default_value = "none", help_heading = GIVENS)]
    symmetry: Symmetry,
    /// Exactly these cells are given: a grid or a file, with `.` or `0` for each other cell
    #[arg(long, value_name = "GRID", help_heading = GIVENS)]
    pattern: Option<OsString>,
    /// Number of givens, as in 30 or 24..28 [default: as few as the method leaves]
    #[arg(long, visible_alias = "clues", value_name = "LOW..HIGH", value_parser = |text: &str| range(text, 0, usize::MAX), help_heading = GIVENS)]
    givens: Option<RangeInclusive<usize>>,
    /// Every single given is needed, whatever else is asked
    #[arg(long, help_heading = GIVENS)]
    minimal: bool,
    /// Some given is not needed
    #[arg(long, conflicts_with = "minimal", help_heading = GIVENS)]
    not_minimal: bool,
    /// Sudoku Explainer rating, as in 3.0..4.4 or 8..
    #[arg(long, value_name = "LOW..HIGH", value_parser = |text: &str| range(text, Ser(0), Ser::STUCK), help_heading = DIFFICULTY)]
    ser: Option<RangeInclusive<Ser>>,
    /// The weakest level of rules that solves it
    #[arg(long, visible_alias = "rules-level", help_heading = DIFFICULTY)]
    level: Option<Level>,
    /// A technique of `explain`, such as x-wing, that the simpler ones cannot do without
    #[arg(long, visible_alias = "needs", value_name = "NAME", help_heading = DIFFICULTY)]
    technique: Option<Technique>,
    /// Number of values [default: 9, or as --box says]
    #[arg(long, value_name = "N", help_heading = SHAPE)]
    size: Option<usize>,
    #[arg(long, help_heading = SHAPE)]
    layout: Option<Arrangement>,
    /// Random regions in place of the boxes, for each puzzle its own
    #[arg(long, help_heading = SHAPE)]
    jigsaw: bool,
    /// Random killer cages of up to so many cells [default: 4]
    #[arg(long, value_name = "CELLS", help_heading = SHAPE)]
    killer: Option<Option<usize>>,
    /// Take the shape and the rules of this puzzle, without its givens
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "layout"], help_heading = SHAPE)]
    like: Option<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Arrangement {
    Samurai,
    Cube,
}

/// Both ends count, and either may be left out.
fn range<T: FromStr<Err: Display> + Ord + Copy>(
    text: &str,
    least: T,
    most: T,
) -> Result<RangeInclusive<T>, String> {
    let (low, high) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let end = |end: &str, default| match end.trim() {
        "" if !text.trim().is_empty() => Ok(default),
        end => end.parse().map_err(|error| format!("{error}; write a range as LOW..HIGH")),
    };
    Some(end(low, least)?..=end(high, most)?)
        .filter(|range| !range.is_empty())
        .ok_or("the lower end comes first".to_owned())
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give a number of seconds above 0, such as 2.5")
}

impl RequestOptions {
    /// Without its seed, and with the files that it was read from.
    pub fn build(&self, common: &Common) -> Result<(Request, Vec<Source>), Failure> {
        let board = match &self.like {
            Some(source) => {
                let options =
                    Options { boxes: common.boxes, variants: common.variants.clone(), ..Options::default() };
                Input::open(std::slice::from_ref(source), options, common.quiet)?
                    .require_one("--like takes one")?
                    .1
            }
            None => Variant::apply(&common.variants, &Puzzle::empty(&self.shape(common)?))?,
        };
        let request = Request {
            is_jigsaw: self.jigsaw,
            cages: self
                .killer
                .map(|largest| largest.unwrap_or(DEFAULT_LARGEST_CAGE.min(board.shape().size()))),
            method: self.method,
            symmetry: self.symmetry,
            pattern: self.pattern.as_ref().map(|pattern| cells_of(pattern, board.shape())).transpose()?,
            givens: self.givens.clone(),
            is_minimal: (self.minimal || self.not_minimal).then_some(self.minimal),
            difficulty: Difficulty { ser: self.ser.clone(), level: self.level, technique: self.technique },
            seed: 0,
            board,
        };
        Ok((request, self.like.iter().chain(&self.pattern).map(|name| Source::from_argument(name)).collect()))
    }

    fn shape(&self, common: &Common) -> Result<Shape, String> {
        let size = self.size.or(common.boxes.map(BoxSize::size)).unwrap_or(BoxSize::CLASSIC.size());
        let boxes = common.boxes.or(BoxSize::usual_for(size));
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
            shape if boxes.is_some() || self.jigsaw || common.variants.contains(&Variant::Latin) => Ok(shape),
            _ => Err(format!("no boxes fit size {size}; add --jigsaw or --variant latin")),
        }
    }
}

fn cells_of(pattern: &OsString, shape: &Shape) -> Result<Vec<Cell>, String> {
    let path = Path::new(pattern);
    let text = if path.exists() {
        let read = std::fs::File::open(path).and_then(|file| read_text(file.take(LARGEST_PATTERN_FILE)));
        read.map_err(|error| unreadable(&path.display().to_string(), &error))?
    } else {
        pattern.to_string_lossy().into_owned()
    };
    let marks: Vec<char> =
        text.chars().filter(|&mark| !mark.is_whitespace() && !"|+-".contains(mark)).collect();
    if marks.len() != shape.cell_count() {
        let (what, found) = (if path.exists() { "" } else { " is no file, and" }, marks.len());
        return Err(format!(
            "the pattern{what} has {found} cells, but the shape ({shape}) has {}",
            shape.cell_count()
        ));
    }
    Ok(shape.cells().filter(|cell| !".0_".contains(marks[cell.index()])).collect())
}
