//! `unica diagnose`

use std::num::NonZeroU64;

use clap::ValueEnum;
use serde_json::json;

use super::columns::{self, Layout, format_of};
use super::input::Input;
use super::options::{Common, Sources};
use super::output::{self, Resumable};
use super::pipeline::{Chunk, Pipeline};
use super::{Exit, Failure, console, display};
use crate::analysis::diagnose::{Aspect, Diagnoser, Diagnosis, Incomplete};
use crate::format::write::table::{Field, TableFormat};
use crate::puzzle::{Cell, Edit, Puzzle, Record, Status};
use crate::render::svg;
use crate::words::printable;

/// Say why a puzzle is broken or ambiguous and how to mend it, or which givens it can spare
#[derive(clap::Args)]
#[command(after_help = "Example:\n  unica diagnose puzzle.txt -o diagnosis.svg")]
pub(super) struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Stop counting a puzzle's solutions at this many
    #[arg(long, value_name = "N", default_value = "10000")]
    limit: NonZeroU64,
    /// The columns to compute and print, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    columns: Vec<Column>,
    /// Columns or fields of the input to carry into the table
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    keep: Vec<String>,
    /// [default: text for one grid on a terminal, or by the extension of the output, or else csv]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Resumable,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Csv,
    Jsonl,
    Xlsx,
    /// A drawing and a few sentences for each puzzle
    Text,
    /// The same as a picture, for one puzzle
    Svg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Column {
    Source,
    Index,
    Id,
    Puzzle,
    Status,
    Reason,
    Clashes,
    Core,
    Chain,
    Solutions,
    Exact,
    Forced,
    Possible,
    Additions,
    Repairs,
    Moves,
    Redundant,
    Minimal,
    Complete,
    CoreRules,
}

impl Column {
    fn part(self) -> Option<Aspect> {
        match self {
            Column::Core | Column::CoreRules => Some(Aspect::Core),
            Column::Chain => Some(Aspect::Chain),
            Column::Solutions | Column::Exact => Some(Aspect::Count),
            Column::Forced | Column::Possible => Some(Aspect::Possible),
            Column::Additions => Some(Aspect::Additions),
            Column::Repairs => Some(Aspect::Repairs),
            Column::Moves => Some(Aspect::Moves),
            Column::Redundant | Column::Minimal => Some(Aspect::Redundant),
            _ => None,
        }
    }

    fn finding<'a>(self, puzzle: &Puzzle, found: &'a Diagnosis) -> Option<Field<'a>> {
        let (shape, status) = (puzzle.shape(), found.verdict.status);
        let (cell, edit) = (|&cell: &Cell| shape.cell_name(cell), |edit: &Edit| edit.name(shape));
        Some(match self {
            Column::Status => Field::Word(status.name()),
            Column::Reason => found.verdict.reason.as_deref().into(),
            Column::Clashes => {
                Field::list(puzzle.clashing_pairs().iter().map(|pair| json!(pair.each_ref().map(cell))))
            }
            Column::Core => found.core.as_ref().into(),
            Column::CoreRules => {
                Field::list(found.core_rules.as_ref()?.iter().map(|rule| rule.describe(shape)))
            }
            Column::Chain => Field::list(found.chain.as_ref()?.iter().cloned()),
            Column::Solutions => Field::Number(found.count?.solutions),
            Column::Exact => Field::Flag(found.count?.exact),
            Column::Forced => Field::Text(shape.line(&found.forced()?).into()),
            Column::Possible => {
                let possible = found.possible.as_ref()?;
                let free = shape.cells().filter(|&cell| possible[cell].has_several());
                Field::list(free.map(|free| format!("{}={}", cell(&free), possible[free])))
            }
            Column::Additions => Field::list(found.additions.as_ref()?.iter().map(edit)),
            Column::Repairs => Field::list(found.repairs.as_ref()?.iter().map(|repair| edit(&repair.edit))),
            Column::Moves => {
                Field::list(found.moves.as_ref()?.iter().map(|pair| json!(pair.each_ref().map(edit))))
            }
            Column::Redundant => Field::list(found.redundant.as_ref()?.iter().map(cell)),
            Column::Minimal => {
                Field::Flag(found.redundant.as_ref().filter(|_| status == Status::Unique)?.is_empty())
            }
            Column::Complete => Field::Flag(status != Status::Unknown && found.halt.is_none()),
            Column::Source | Column::Index | Column::Id | Column::Puzzle => return None,
        })
    }
}

impl columns::Column for Column {
    type Finding = Diagnosis;
    const OPTIONAL: &[Column] = &[Column::CoreRules];

    fn field<'a>(self, record: &'a Record, diagnosis: Option<&'a Diagnosis>) -> Field<'a> {
        match (self, record.puzzle.as_ref().ok().zip(diagnosis)) {
            (Column::Source, _) => (*record.source).into(),
            (Column::Index, _) => Field::Number(record.index),
            (Column::Id, _) => record.id().into(),
            (Column::Puzzle, _) => columns::givens(record),
            (_, Some((puzzle, diagnosis))) => self.finding(puzzle, diagnosis).into(),
            (Column::Status, None) => Field::Word(Status::Unreadable.name()),
            (Column::Reason, None) => columns::cause(record),
            (_, None) => Field::Empty,
        }
    }
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let mut input = args.sources.open_keeping(common, &args.keep)?;
    let wants_columns = !args.columns.is_empty() || !args.keep.is_empty();
    let is_watched = args.destination.is_terminal() && !wants_columns;
    let table_format = match args.format {
        Some(Format::Csv) => TableFormat::Csv,
        Some(Format::Jsonl) => TableFormat::JsonLines,
        Some(Format::Xlsx) => TableFormat::Xlsx,
        Some(Format::Text | Format::Svg) if wants_columns => {
            return Err("--columns and --keep apply only to tables".to_owned().into());
        }
        Some(Format::Text) => return args.as_text(input, common),
        Some(Format::Svg) => return args.as_svg(input, common),
        None if args.destination.extension().as_deref() == Some("svg") => return args.as_svg(input, common),
        None if is_watched && input.lone_puzzle().is_some() => return args.as_text(input, common),
        None => format_of(&args.destination)?,
    };
    let has_rules = input.first_readable().is_some_and(|(_, puzzle)| !puzzle.is_bare());
    let layout = Layout::new(
        &args.columns,
        Vec::from_iter(has_rules.then_some(Column::CoreRules)).as_slice(),
        &args.keep,
        table_format,
    )?;
    let parts: Vec<Aspect> = layout.columns.iter().filter_map(|column| column.part()).collect();
    let diagnoser = Diagnoser::new(&parts, args.limit, common.budget());
    let run =
        Pipeline::new(common, input, &args.destination)?.with_table(&layout.table)?.run(|batch, chunk| {
            let diagnoses: Vec<Diagnosis> =
                batch.puzzles().into_iter().map(|puzzle| diagnoser.diagnose(puzzle)).collect();
            chunk.data = layout.rows(batch.with(&diagnoses));
            chunk.survey(batch.with(&diagnoses), |chunk, record, _, diagnosis| {
                remark(chunk, record, diagnosis)
            });
        });
    Ok(run.exit)
}

fn remark(chunk: &mut Chunk, record: &Record, diagnosis: &Diagnosis) -> Option<Status> {
    match &diagnosis.halt {
        Some(Incomplete::Dispute(dispute)) => chunk.report_error(Exit::Disagreement, record, dispute),
        Some(halt) => chunk.warn(record, &halt.to_string()),
        None => {}
    }
    Some(diagnosis.verdict.status)
}

fn exit_for(diagnosis: &Diagnosis) -> Exit {
    let Some(dispute) = diagnosis.dispute() else { return Exit::Done };
    console::error(dispute);
    Exit::Disagreement
}

impl Args {
    fn as_text(&self, mut input: Input, common: &Common) -> Result<Exit, Failure> {
        let diagnoser = Diagnoser::new(&Aspect::ALL, self.limit, common.budget());
        if self.destination.is_terminal()
            && let Some((_, puzzle)) = input.lone_puzzle()
        {
            let diagnosis = diagnoser.diagnose(&puzzle);
            output::show(&display::diagnosis(&puzzle, &diagnosis))?;
            return Ok(exit_for(&diagnosis));
        }
        let run = Pipeline::new(common, input, &self.destination)?.run(|batch, chunk| {
            let numbers = batch.numbers();
            chunk.survey(batch.with(&numbers), |chunk, record, puzzle, &number| {
                let diagnosis = diagnoser.diagnose(puzzle);
                let title = record.locate(record.id().unwrap_or_default());
                let gap = if number > 1 { "\n" } else { "" };
                let text = format!(
                    "{gap}{}\n{}",
                    printable(title.trim_end()),
                    display::diagnosis(puzzle, &diagnosis)
                );
                chunk.data.extend(anstream::adapter::strip_str(&text).flat_map(str::bytes));
                remark(chunk, record, &diagnosis)
            });
        });
        Ok(run.exit)
    }

    fn as_svg(&self, mut input: Input, common: &Common) -> Result<Exit, Failure> {
        let (record, puzzle) = input.require_one("a picture shows one, and --format text shows many")?;
        let output = self.destination.open(input.sources())?;
        let diagnosis = Diagnoser::new(&Aspect::ALL, self.limit, common.budget()).diagnose(&puzzle);
        let caption: Vec<String> =
            record.id().map(String::from).into_iter().chain(diagnosis.sentences(&puzzle)).collect();
        output.complete(svg::draw(&[(diagnosis.picture(&puzzle), caption)]).as_bytes())?;
        Ok(exit_for(&diagnosis))
    }
}
