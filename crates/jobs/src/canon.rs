//! `canon`: the minlex form of each puzzle, and the transformation that leads to it.

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Puzzle, Status};
use unica_model::symmetry::{Canonical, NoForm};

use crate::claim;
use crate::job::{self, DefaultOutput, Form, Job, Kind, LINES, Row, Selection, Writer, write_line};
use crate::run::{Chunk, Exit, Item};

/// The puzzle is the minlex form together with its shape.
type Finding = Result<(Canonical, Puzzle), NoForm>;
type Column = job::Column<Finding, ()>;

const COLUMNS: &[Column] = &[
    Column::SOURCE,
    Column::INDEX,
    Column::ID,
    Column::PUZZLE,
    Column::new("minlex", Kind::Puzzle, "The least equivalent grid", |row| {
        Some(Field::Puzzle(&row.finding?.as_ref().ok()?.1))
    }),
    Column::new("automorphisms", Kind::Integer, "The transformations that leave it as it is", |row| {
        Some(Field::Number(canonical(row)?.automorphisms))
    }),
    Column::new("transposed", Kind::Flag, "Whether the way to the form begins by transposing", |row| {
        Some(Field::Flag(canonical(row)?.is_transposed()))
    }),
    Column::new("row_order", Kind::List, "The order in which it then takes the rows", |row| {
        Some(Field::list(canonical(row)?.rows()))
    }),
    Column::new("column_order", Kind::List, "The order in which it takes the columns", |row| {
        Some(Field::list(canonical(row)?.columns()))
    }),
    Column::new("labels", Kind::List, "The new label of each value", |row| {
        Some(Field::list(canonical(row)?.labels().map(|label| label.number())))
    }),
    Column::new("solution", Kind::Grid, "The solution that came with it, transformed alike", |row| {
        Some(canonical(row)?.transformation().of_grid(claim::grid(row.record)?).to_string().into())
    })
    .on_request(),
    Column::new("reason", Kind::Text, "Why there is no form", |row| match row.finding {
        Some(finding) => Some(finding.as_ref().err()?.to_string().into()),
        None => row.cause(),
    })
    .on_request(),
];

fn canonical(row: Row<'_, Finding>) -> Option<&Canonical> {
    Some(&row.finding?.as_ref().ok()?.0)
}

pub struct Canon;

impl Job for Canon {
    const NAME: &str = "canon";
    const ABOUT: &str = "Print the least equivalent grid (minlex) of each puzzle, up to 9x9";
    const DETAILS: &str = "\
It prints a line for each record, which is empty where there is no form. --columns or --format makes it a table.

Example:
  unica canon puzzles.txt --columns puzzle,minlex,automorphisms";

    type Options = ();
    type Finding = Finding;
    type Need = ();

    const COLUMNS: &[Column] = COLUMNS;
    const FORMS: &[(Form, Writer<Canon>)] = &[(LINES, Writer::Each(write))];
    const OUTPUT: DefaultOutput = DefaultOutput::FirstForm;

    fn new((): (), _: &Selection<Finding, ()>, _: Budget) -> Result<Canon, Refusal> {
        Ok(Canon)
    }

    fn work(&self, items: &[Item]) -> Vec<Finding> {
        let form = |item: &Item| {
            let canonical = Canonical::of(item.puzzle)?;
            let form = item.puzzle.with_givens(canonical.form.clone());
            Ok((canonical, form))
        };
        items.iter().map(form).collect()
    }

    fn remark(&self, item: Item, finding: &Finding, chunk: &mut Chunk) -> Option<Status> {
        if let Err(cause) = finding {
            chunk.report_error(Exit::BadInput, item.record, &cause.to_string());
        }
        None
    }
}

fn write(_: &Canon, row: Row<Finding>, chunk: &mut Chunk) {
    match row.finding {
        Some(Ok((_, form))) => write_line(form, &mut chunk.data),
        _ => chunk.data.push(b'\n'),
    }
}
