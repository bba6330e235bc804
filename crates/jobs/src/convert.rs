//! `convert`: the puzzles in another format.

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::format::write::{Inexpressible, fpuzzles, iss, text};
use unica_model::puzzle::{Budget, Record, Status};
use unica_model::render::{Picture, svg};
use unica_solve::engine::AUTO;

use crate::check::Checker;
use crate::claim;
use crate::job::{self, DefaultOutput, Form, Job, Kind, LINES, Row, Selection, Writer, whole};
use crate::run::{Chunk, Context, Destination, Exit, Input, Item, ProgressBar};
use crate::sheets::{self, Medium, Sheets};

const MOST_PICTURES: usize = 1000;

crate::options! {
    pub struct Options {
        #[option(heading = "Sheets")]
        sheets: sheets::Options,
    }
}

/// Whether `puzzle` holds the solution too, because the table has no column for it.
type IsWhole = bool;
type Column = job::Column<IsWhole, ()>;

const COLUMNS: &[Column] = &[
    Column::SOURCE.on_request(),
    Column::INDEX.on_request(),
    Column::ID,
    Column::new("puzzle", Kind::Puzzle, "The givens", |row| {
        let puzzle = row.puzzle()?;
        Some(if *row.finding? {
            Field::Json(whole(puzzle, claim::grid(row.record)))
        } else {
            Field::Puzzle(puzzle)
        })
    }),
    Column::new("solution", Kind::Grid, "The solution that came with it", |row| {
        Some(claim::grid(row.record)?.into())
    })
    .shown_if(|record, _| record.details().claim.is_some()),
    Column::SPEC,
];

pub struct Convert {
    has_solution: bool,
    /// The first puzzle came without a solution, so the table has no column for those of later ones.
    lacks_solution: bool,
    /// Finds the solution that a link carries.
    checker: Checker,
}

impl Job for Convert {
    const NAME: &str = "convert";
    const ABOUT: &str = "Write puzzles in another format";
    const DETAILS: &str = "\
A table has id and puzzle, and solution and spec if the first puzzle needs them.
Only links and sheets have their puzzles solved, since they carry the solutions.

Examples:
  unica convert forum-post.txt -o puzzles.xlsx
  unica convert puzzles.txt --per-page 6 -o sheets.pdf";

    type Options = Options;
    type Finding = IsWhole;
    type Need = ();

    const COLUMNS: &[Column] = COLUMNS;
    const FORMS: &[(Form, Writer<Convert>)] = &[
        (LINES, Writer::Each(write_line)),
        (
            Form::new("grid", "Drawn grids under their ids", &["sdk", "ss"]).or(&["grids", "drawn"]),
            Writer::Each(write_drawing),
        ),
        (
            Form::new("fpuzzles", "A link a line, with the rules in words and the solution", &[])
                .or(&["f-puzzles"]),
            Writer::Each(|job, row, chunk| job.write_link(fpuzzles::ON_FPUZZLES, row, chunk)),
        ),
        (
            Form::new("sudokupad", "The same data in a link to SudokuPad", &[]),
            Writer::Each(|job, row, chunk| job.write_link(fpuzzles::ON_SUDOKUPAD, row, chunk)),
        ),
        (
            Form::new("iss", "Text for the Interactive Sudoku Solver, a puzzle a line", &["iss"]),
            Writer::Each(write_iss),
        ),
        (Form::new("svg", "One picture with all the grids", &["svg"]), Writer::Whole(write_picture)),
        (
            sheets::HTML,
            Writer::Whole(|context, options, input| write_sheets(context, options, input, Medium::Html)),
        ),
        (
            sheets::PDF,
            Writer::Whole(|context, options, input| write_sheets(context, options, input, Medium::Pdf)),
        ),
    ];
    const OUTPUT: DefaultOutput = DefaultOutput::FirstForm;

    fn new(options: Options, selection: &Selection<IsWhole, ()>, budget: Budget) -> Result<Convert, Refusal> {
        options.sheets.refuse_if_given()?;
        let lacks_solution = selection.is_table && selection.lacks("solution");
        let checker = Checker::of(vec![(AUTO.name, AUTO.by_default())]).with_budget(budget);
        Ok(Convert { has_solution: selection.has("solution"), lacks_solution, checker })
    }

    fn work(&self, items: &[Item]) -> Vec<IsWhole> {
        items.iter().map(|item| self.lacks_solution && claim::grid(item.record).is_some()).collect()
    }

    #[inline]
    fn remark(&self, item: Item, _: &IsWhole, chunk: &mut Chunk) -> Option<Status> {
        if self.has_solution || self.lacks_solution {
            claim::remark(item.record, chunk);
        }
        None
    }

    fn row_count(finding: Option<&IsWhole>) -> usize {
        usize::from(finding.is_some())
    }
}

impl Convert {
    /// A link has the solution of a unique puzzle. Of any other, it keeps the one that came with it.
    fn write_link(&self, site: &str, row: Row<IsWhole>, chunk: &mut Chunk) {
        let Some(puzzle) = row.puzzle() else { return };
        let link = |solution| fpuzzles::link(site, puzzle, row.record.id(), solution);
        // What the format cannot hold is refused before any search.
        if let Err(error) = link(None) {
            return write_foreign(Err(error), row, chunk);
        }
        let verdict = self.checker.check(puzzle);
        let found = verdict.solutions.first().filter(|_| verdict.status == Status::Unique);
        let solution = found.or(claim::grid(row.record).filter(|claimed| puzzle.is_solved_by(claimed)));
        if solution.is_none() {
            chunk.warn(
                row.record,
                &format!("the link has no solution, since the puzzle is {}", verdict.status),
            );
        }
        write_foreign(link(solution), row, chunk);
    }
}

fn write_iss(_: &Convert, row: Row<IsWhole>, chunk: &mut Chunk) {
    if let Some(puzzle) = row.puzzle() {
        write_foreign(iss::text(puzzle), row, chunk);
    }
}

fn write_foreign(text: Result<String, Inexpressible>, row: Row<IsWhole>, chunk: &mut Chunk) {
    match text {
        Ok(text) => chunk.data.extend(text.bytes().chain([b'\n'])),
        Err(error) => chunk.report_error(Exit::BadInput, row.record, &error.to_string()),
    }
}

fn write_line(_: &Convert, row: Row<IsWhole>, chunk: &mut Chunk) {
    let Some(puzzle) = row.puzzle() else { return };
    if let Err(error) = text::line(puzzle, &mut chunk.data) {
        chunk.report_error(Exit::BadInput, row.record, &error.to_string());
    }
}

fn write_drawing(_: &Convert, row: Row<IsWhole>, chunk: &mut Chunk) {
    let Some(puzzle) = row.puzzle() else { return };
    if let Err(error) = text::drawing(puzzle, row.record.id(), &mut chunk.data) {
        chunk.report_error(Exit::BadInput, row.record, &error.to_string());
    }
}

/// Reads the whole input, and reports what is no puzzle. `too_many` refuses a count past the output's limit.
fn read_all(
    context: &Context,
    input: &mut Input,
    too_many: impl Fn(usize) -> Result<(), Refusal>,
) -> Result<(Vec<Record>, Exit), Refusal> {
    let (mut records, mut errors) = (Vec::new(), Vec::new());
    while let Some(batch) = input.next_batch(MOST_PICTURES) {
        for warning in &batch.warnings {
            context.console.warn(warning);
        }
        errors.extend(batch.errors);
        records.extend(batch.records);
        too_many(records.len())?;
    }
    errors.extend(records.iter().filter_map(|record| Some(record.locate(record.puzzle.as_ref().err()?))));
    for error in &errors {
        context.console.error(error);
    }
    if records.iter().all(|record| record.puzzle.is_err()) {
        return Err(Refusal::Unreadable("the input holds no puzzle".to_owned()));
    }
    Ok((records, if errors.is_empty() { Exit::Done } else { Exit::BadInput }))
}

fn write_picture(context: &Context, options: Options, mut input: Input) -> Result<Exit, Refusal> {
    options.sheets.refuse_if_given()?;
    let (records, exit) = read_all(context, &mut input, |count| match count {
        ..=MOST_PICTURES => Ok(()),
        _ => Err(Refusal::Unsupported(format!("a picture holds at most {MOST_PICTURES} puzzles"))),
    })?;
    let mut panels = Vec::new();
    for record in &records {
        if let Ok(puzzle) = &record.puzzle {
            panels.push((Picture::of(puzzle), Vec::from_iter(record.id().map(String::from))));
        }
    }
    context
        .options::<Destination>()?
        .open(input.sources(), context)?
        .complete(svg::draw(&panels).as_bytes())?;
    Ok(exit)
}

fn write_sheets(
    context: &Context,
    options: Options,
    mut input: Input,
    medium: Medium,
) -> Result<Exit, Refusal> {
    let mut sheets = Sheets::new(&options.sheets, medium)?;
    let (records, exit) = read_all(context, &mut input, |count| sheets::admit_count(count as u64))?;
    let output = medium.open(&context.options()?, input.sources(), context)?;
    let bar = ProgressBar::new(&*context.console);
    let added = sheets.add_records(&records, context.budget(), |done| {
        bar.count(done, records.len() as u64, "puzzle");
    });
    drop(bar);
    match added {
        Ok(()) => sheets.write_to(output, context).map(|()| exit),
        Err(refusal) => {
            output.abandon(false);
            Err(refusal)
        }
    }
}
