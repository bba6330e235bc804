//! `convert`: the puzzles in another format.

use unica_model::Refusal;
use unica_model::format::write::text;
use unica_model::puzzle::{BoxSize, Budget, Claim, Puzzle, Status};
use unica_model::render::{Picture, svg};

use crate::claim;
use crate::job::{self, DefaultOutput, Form, Job, Kind, LINES, Row, Selection, Writer};
use crate::run::{Chunk, Context, Destination, Exit, Input, Item};

const MOST_PICTURES: usize = 1000;

type Column = job::Column<(), ()>;

const COLUMNS: &[Column] = &[
    Column::SOURCE.on_request(),
    Column::INDEX.on_request(),
    Column::ID,
    Column::PUZZLE,
    Column::new("solution", Kind::Grid, "The solution that came with it", |row| {
        if let Some(Claim::Grid(grid)) = &row.record.details().claim { Some(grid.into()) } else { None }
    })
    .shown_if(|record, _| record.details().claim.is_some()),
    Column::SPEC.shown_if(|_, puzzle| needs_spec(puzzle)),
];

fn has_default_boxes(puzzle: &Puzzle) -> bool {
    puzzle.shape().is_classic() || puzzle.shape().boxes() == BoxSize::default_for(puzzle.shape().size())
}

fn needs_spec(puzzle: &Puzzle) -> bool {
    !puzzle.is_bare() || !has_default_boxes(puzzle)
}

pub struct Convert {
    /// Whether a table with the default columns is written, which should lose nothing.
    is_default_table: bool,
    has_solution: bool,
    has_spec: bool,
}

impl Job for Convert {
    const NAME: &str = "convert";
    const ABOUT: &str = "Write puzzles in another format, without solving them";
    const DETAILS: &str = "\
A table has id and puzzle, and solution and spec if the first puzzle needs them.

Example:
  unica convert forum-post.txt -o puzzles.xlsx";

    type Options = ();
    type Finding = ();
    type Need = ();

    const COLUMNS: &[Column] = COLUMNS;
    const FORMS: &[(Form, Writer<Convert>)] = &[
        (LINES, Writer::Each(write_line)),
        (
            Form::new("grid", "Drawn grids under their ids", &["sdk", "ss"]).or(&["grids", "drawn"]),
            Writer::Each(write_drawing),
        ),
        (Form::new("svg", "One picture with all the grids", &["svg"]), Writer::Whole(write_picture)),
    ];
    const OUTPUT: DefaultOutput = DefaultOutput::FirstForm;

    fn new((): (), selection: &Selection<(), ()>, _: Budget) -> Result<Convert, Refusal> {
        let is_default_table = selection.is_table && !selection.is_named;
        Ok(Convert {
            is_default_table,
            has_solution: selection.has("solution"),
            has_spec: selection.has("spec"),
        })
    }

    fn work(&self, items: &[Item]) -> Vec<()> {
        vec![(); items.len()]
    }

    #[inline]
    fn remark(&self, Item { record, puzzle, .. }: Item, (): &(), chunk: &mut Chunk) -> Option<Status> {
        if self.is_default_table && !self.has_spec && needs_spec(puzzle) {
            chunk.report_error(
                Exit::BadInput,
                record,
                "the puzzle is more than its givens; add spec with --columns",
            );
        }
        if self.has_solution {
            claim::remark(record, chunk);
        } else if self.is_default_table && matches!(record.details().claim, Some(Claim::Grid(_))) {
            chunk.warn_once(record, "the solution is left out; add it with --columns");
        }
        None
    }

    fn row_count(finding: Option<&()>) -> usize {
        usize::from(finding.is_some())
    }
}

fn write_line(_: &Convert, row: Row<()>, chunk: &mut Chunk) {
    let Some(puzzle) = row.puzzle() else { return };
    if let Err(error) = text::line(puzzle, &mut chunk.data) {
        chunk.report_error(Exit::BadInput, row.record, &error.to_string());
    } else if !has_default_boxes(puzzle) {
        chunk.warn_once(row.record, "a line does not show the boxes, so reading it back will need --box");
    }
}

fn write_drawing(_: &Convert, row: Row<()>, chunk: &mut Chunk) {
    let Some(puzzle) = row.puzzle() else { return };
    if let Err(error) = text::drawing(puzzle, row.record.id(), &mut chunk.data) {
        chunk.report_error(Exit::BadInput, row.record, &error.to_string());
    }
}

fn write_picture(context: &Context, (): (), mut input: Input) -> Result<Exit, Refusal> {
    let (mut records, mut errors) = (Vec::new(), Vec::new());
    while let Some(batch) = input.next_batch(MOST_PICTURES) {
        for warning in &batch.warnings {
            context.console.warn(warning);
        }
        errors.extend(batch.errors);
        records.extend(batch.records);
        if records.len() > MOST_PICTURES {
            return Err(Refusal::Unsupported(format!("a picture holds at most {MOST_PICTURES} puzzles")));
        }
    }
    let mut panels = Vec::new();
    for record in &records {
        match &record.puzzle {
            Ok(puzzle) => panels.push((Picture::of(puzzle), Vec::from_iter(record.id().map(String::from)))),
            Err(cause) => errors.push(record.locate(cause)),
        }
    }
    for error in &errors {
        context.console.error(error);
    }
    if panels.is_empty() {
        return Err(Refusal::Unreadable("the input holds no puzzle".to_owned()));
    }
    context
        .options::<Destination>()?
        .open(input.sources(), context)?
        .complete(svg::draw(&panels).as_bytes())?;
    Ok(if errors.is_empty() { Exit::Done } else { Exit::BadInput })
}
