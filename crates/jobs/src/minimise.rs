//! `minimise`: a minimal puzzle within each unique one.

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Spec, Status};

use crate::generate::{Minimiser, NotReduced, Reduced, Symmetry};
use crate::job::{self, DefaultOutput, Form, Job, Kind, LINES, Row, Selection, Writer, write_line};
use crate::options::Seed;
use crate::run::{Chunk, Item};

crate::options! {
    pub struct Options {
        /// Keep this symmetry of the givens, by taking them away in groups
        #[option(default = Symmetry::default().name())]
        symmetry: Symmetry,
        random: Seed,
    }
}

type Finding = Result<Reduced, NotReduced>;
type Column = job::Column<Finding, ()>;

const COLUMNS: &[Column] = &[
    Column::SOURCE,
    Column::INDEX,
    Column::ID,
    Column::new("puzzle", Kind::Puzzle, "The givens that are left", |row| {
        Some(Field::Puzzle(&reduced(row)?.puzzle))
    }),
    Column::new("clues", Kind::Integer, "Their number", |row| {
        Some(reduced(row)?.puzzle.givens().filled().into())
    }),
    Column::new("removed", Kind::Cells, "The cells that were emptied", |row| {
        let original = row.puzzle()?;
        let cells = original.givens().differences(reduced(row)?.puzzle.givens());
        Some(Field::list(cells.map(|cell| original.shape().cell_name(cell))))
    }),
    Column::new("reason", Kind::Text, "Why there is no minimal puzzle", |row| match row.finding {
        Some(finding) => Some(reason(finding)?.into()),
        None => row.cause(),
    }),
    Column::new("solution", Kind::Grid, "The one solution", |row| Some((&reduced(row)?.solution).into()))
        .on_request(),
    Column::ORIGINAL,
    Column::spec(|row| Some(Field::Json(Spec::of(&reduced(row)?.puzzle).to_json()))),
];

fn reduced(row: Row<'_, Finding>) -> Option<&Reduced> {
    row.finding?.as_ref().ok()
}

fn reason(finding: &Finding) -> Option<String> {
    Some(match finding {
        Ok(reduced) => format!("it is unique but may not be minimal, as the search {}", reduced.stopped?),
        Err(NotReduced::NotUnique(status)) => {
            format!("its status is {status}, and only a unique puzzle can be minimised")
        }
        Err(NotReduced::NotSymmetric) => "its givens do not have the symmetry".to_owned(),
    })
}

pub struct Minimise {
    minimiser: Minimiser,
    options: Options,
    names_only_givens: bool,
}

impl Job for Minimise {
    const NAME: &str = "minimise";
    const ABOUT: &str = "Take givens away from each unique puzzle until all that are left are needed";
    const DETAILS: &str = "\
The givens are tried in random order, so another seed may leave others, and fewer. It prints a line for each record, \
which is empty unless the puzzle is unique. --columns or --format makes it a table.

Example:
  unica minimise puzzles.txt --seed 1 --columns puzzle,clues,removed";

    type Options = Options;
    type Finding = Finding;
    type Need = ();

    const COLUMNS: &[Column] = COLUMNS;
    const FORMS: &[(Form, Writer<Minimise>)] = &[(LINES, Writer::Each(write))];
    const OUTPUT: DefaultOutput = DefaultOutput::FirstForm;

    fn new(
        options: Options,
        selection: &Selection<Finding, ()>,
        budget: Budget,
    ) -> Result<Minimise, Refusal> {
        Ok(Minimise {
            minimiser: Minimiser::new(budget),
            options,
            names_only_givens: selection.is_named && selection.has("puzzle") && !selection.has("spec"),
        })
    }

    fn work(&self, items: &[Item]) -> Vec<Finding> {
        let numbered = Vec::from_iter(items.iter().map(|item| (item.number, item.puzzle)));
        self.minimiser.minimise(&numbered, self.options.symmetry, self.options.random.seed)
    }

    fn remark(
        &self,
        Item { record, puzzle, .. }: Item,
        finding: &Finding,
        chunk: &mut Chunk,
    ) -> Option<Status> {
        if let Some(reason) = reason(finding) {
            chunk.warn(record, &reason);
        }
        if self.names_only_givens && !puzzle.fits_a_line() {
            chunk.warn_once(record, "the puzzle is more than its givens; add spec with --columns");
        }
        Some(if let Err(NotReduced::NotUnique(status)) = finding { *status } else { Status::Unique })
    }
}

fn write(_: &Minimise, row: Row<Finding>, chunk: &mut Chunk) {
    match reduced(row) {
        Some(reduced) => write_line(&reduced.puzzle, &mut chunk.data),
        None => chunk.data.push(b'\n'),
    }
}
