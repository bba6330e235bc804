//! `shuffle`: random equivalents of each puzzle.

use std::ffi::OsStr;

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Grid, Puzzle, Spec, Status};
use unica_model::symmetry::Transformation;

use crate::claim;
use crate::generate::rng_at;
use crate::job::{self, DefaultOutput, Form, Job, Kind, LINES, Row, Selection, Writer, whole, write_line};
use crate::options::{Seed, Value};
use crate::run::{Chunk, Exit, Item};

const MOST_COPIES: usize = 10_000;

#[derive(Clone, Copy, Debug)]
pub struct Copies(usize);

impl Value for Copies {
    fn parse(text: &OsStr) -> Result<Copies, Refusal> {
        match usize::parse(text) {
            Ok(copies @ 1..=MOST_COPIES) => Ok(Copies(copies)),
            _ => Err(Refusal::Usage(format!("give a number from 1 to {MOST_COPIES}"))),
        }
    }
}

crate::options! {
    pub struct Options {
        /// Equivalents of each puzzle; each is drawn anew, so two may be the same
        #[option(local, short = 'n', value = "N", default = 1)]
        copies: Copies,
        random: Seed,
    }
}

pub struct Image {
    puzzle: Puzzle,
    solution: Option<Grid>,
    /// The solution is written with the puzzle, because the output has no other place for it.
    is_whole: bool,
}

/// The error says why a puzzle has no images.
type Finding = Result<Vec<Image>, &'static str>;
type Column = job::Column<Finding, ()>;

const COLUMNS: &[Column] = &[
    Column::SOURCE,
    Column::INDEX,
    Column::ID,
    Column::new("puzzle", Kind::Puzzle, "The givens of the equivalent", |row| {
        let Image { puzzle, solution, is_whole } = image(row)?;
        Some(if *is_whole { Field::Json(whole(puzzle, solution.as_ref())) } else { Field::Puzzle(puzzle) })
    }),
    Column::new("solution", Kind::Grid, "The solution that came with it, transformed alike", |row| {
        Some(image(row)?.solution.as_ref()?.into())
    })
    .shown_if(|record, _| record.details().claim.is_some()),
    Column::ORIGINAL,
    Column::spec(|row| Some(Field::Json(Spec::of(&image(row)?.puzzle).to_json()))),
];

fn image(row: Row<'_, Finding>) -> Option<&Image> {
    row.finding?.as_ref().ok()?.get(row.copy)
}

pub struct Shuffle {
    options: Options,
    /// The first puzzle came without a solution, so the output has no place for those of later ones.
    lacks_solution: bool,
}

impl Job for Shuffle {
    const NAME: &str = "shuffle";
    const ABOUT: &str = "Print random equivalents of each puzzle, with its solution transformed alike";
    const DETAILS: &str = "\
It prints lines, or a table if the input has solutions or an option asks for one.

Example:
  unica shuffle train.csv --copies 10 --seed 1 -o augmented.csv";

    type Options = Options;
    type Finding = Finding;
    type Need = ();

    const COLUMNS: &[Column] = COLUMNS;
    const FORMS: &[(Form, Writer<Shuffle>)] = &[(LINES, Writer::Each(write))];
    const OUTPUT: DefaultOutput = DefaultOutput::TableIf(|record| record.details().claim.is_some());

    fn new(options: Options, selection: &Selection<Finding, ()>, _: Budget) -> Result<Shuffle, Refusal> {
        Ok(Shuffle { options, lacks_solution: selection.lacks("solution") })
    }

    fn work(&self, items: &[Item]) -> Vec<Finding> {
        items.iter().map(|&item| self.images(item)).collect()
    }

    fn remark(
        &self,
        Item { record, puzzle, .. }: Item,
        finding: &Finding,
        chunk: &mut Chunk,
    ) -> Option<Status> {
        match finding {
            Err(cause) => chunk.report_error(Exit::BadInput, record, cause),
            Ok(_) if puzzle.shape().boxes().is_none() => {
                chunk.warn_once(record, "a shape with more than boxes is only relabelled")
            }
            Ok(_) => {}
        }
        claim::remark(record, chunk);
        None
    }

    fn row_count(finding: Option<&Finding>) -> usize {
        if let Some(Ok(images)) = finding { images.len() } else { 0 }
    }
}

impl Shuffle {
    fn images(&self, Item { record, puzzle, number }: Item) -> Finding {
        if puzzle.has_rules() {
            return Err("it has rules beyond houses, which shuffling would break");
        }
        let rng = &mut rng_at(self.options.random.seed, number, 0);
        let image = |_| {
            let transformation = Transformation::random(puzzle.shape(), rng);
            let solution = claim::grid(record).map(|claim| transformation.of_grid(claim));
            let is_whole = self.lacks_solution && solution.is_some();
            Image { puzzle: transformation.of_puzzle(puzzle), solution, is_whole }
        };
        Ok((0..self.options.copies.0).map(image).collect())
    }
}

fn write(_: &Shuffle, row: Row<Finding>, chunk: &mut Chunk) {
    match image(row) {
        Some(Image { puzzle, solution, is_whole: true }) => {
            chunk.data.extend(format!("{}\n", whole(puzzle, solution.as_ref())).bytes())
        }
        Some(image) => write_line(&image.puzzle, &mut chunk.data),
        None => {}
    }
}
