//! Tables on the command line: the choice of format and of columns.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::Failure;
use super::output::{Destination, Resumable};
use super::pipeline::Chunk;
use crate::format::write::table::{Field, Table, TableFormat};
use crate::puzzle::{Claim, Record, Shape};

impl ValueEnum for TableFormat {
    fn value_variants<'a>() -> &'a [TableFormat] {
        &[TableFormat::Csv, TableFormat::JsonLines, TableFormat::Xlsx]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            TableFormat::Csv => "csv",
            TableFormat::JsonLines => "jsonl",
            TableFormat::Xlsx => "xlsx",
        }))
    }
}

/// A column of a command's table.
pub(super) trait Column: ValueEnum + Copy + PartialEq + Send + Sync + 'static {
    /// What the command works out about a puzzle.
    type Finding;
    /// The columns that come only when they are named.
    const OPTIONAL: &[Self] = &[];

    /// The record has a finding unless it is unreadable, or no column needs one.
    fn field<'a>(self, record: &'a Record, finding: Option<&'a Self::Finding>) -> Field<'a>;
}

#[derive(clap::Args)]
pub(super) struct TableOptions<C: Column> {
    /// The columns to compute and print, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = clap::builder::EnumValueParser::<C>::new())]
    columns: Vec<C>,
    /// Format of the table [default: by the extension of the output, or else csv]
    #[arg(long)]
    format: Option<TableFormat>,
    /// Columns or fields of the input to carry into the table
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub keep: Vec<String>,
    #[command(flatten)]
    pub destination: Resumable,
}

impl<C: Column> TableOptions<C> {
    /// Whether a person is looking, and has not asked for a table.
    pub fn prefers_drawing(&self) -> bool {
        self.destination.is_terminal()
            && self.format.is_none()
            && self.columns.is_empty()
            && self.keep.is_empty()
    }

    /// For a command that prints lines unless an option or the output's name calls for a table.
    pub fn asks_for_table(&self) -> bool {
        let is_named =
            matches!(self.destination.extension().as_deref(), Some("csv" | "jsonl" | "ndjson" | "xlsx"));
        is_named || self.format.is_some() || !self.columns.is_empty() || !self.keep.is_empty()
    }

    /// The columns that the user named.
    pub fn named(&self) -> &[C] {
        &self.columns
    }

    /// `added` are optional columns that this input calls for.
    pub fn layout(&self, added: &[C]) -> Result<Layout<C>, Failure> {
        Layout::new(
            &self.columns,
            added,
            &self.keep,
            self.format.map_or_else(|| format_of(&self.destination), Ok)?,
        )
    }
}

/// The format that the output's extension asks for.
pub(super) fn format_of(destination: &Destination) -> Result<TableFormat, Failure> {
    match destination.extension().as_deref() {
        Some("jsonl" | "ndjson") => Ok(TableFormat::JsonLines),
        Some("xlsx") => Ok(TableFormat::Xlsx),
        Some(other @ ("xls" | "ods" | "json" | "gz" | "zst")) => Err(format!(
            "cannot write a .{other} file; name it .csv, .jsonl or .xlsx, or choose with --format"
        )
        .into()),
        _ => Ok(TableFormat::Csv),
    }
}

/// The chosen columns in the chosen format.
pub(super) struct Layout<C> {
    pub columns: Vec<C>,
    pub table: Table,
}

impl<C: Column> Layout<C> {
    /// With no columns `named`, the usual ones and those `added`. The `kept` ones of the input follow.
    pub fn new(named: &[C], added: &[C], kept: &[String], format: TableFormat) -> Result<Layout<C>, Failure> {
        let usual = C::value_variants()
            .iter()
            .copied()
            .filter(|column| !C::OPTIONAL.contains(column) || added.contains(column));
        let columns: Vec<C> = if named.is_empty() { usual.collect() } else { named.to_vec() };
        let own: Vec<String> = columns
            .iter()
            .filter_map(C::to_possible_value)
            .map(|value| value.get_name().to_owned())
            .collect();
        let kept =
            kept.iter().map(|name| if own.contains(name) { format!("input_{name}") } else { name.clone() });
        let names: Vec<String> = own.iter().cloned().chain(kept).collect();
        match (0..names.len()).find(|&index| names[..index].contains(&names[index])) {
            Some(index) => Err(format!("the column {} is named twice", names[index]).into()),
            None => Ok(Layout { columns, table: Table { format, names } }),
        }
    }

    pub fn has_any(&self, columns: &[C]) -> bool {
        self.columns.iter().any(|column| columns.contains(column))
    }

    pub fn rows<'a>(&self, rows: impl Iterator<Item = (&'a Record, Option<&'a C::Finding>)>) -> Vec<u8> {
        self.table.rows(rows.map(|(record, finding)| {
            let kept = (0..self.table.names.len() - self.columns.len())
                .map(|place| record.details().kept.get(place).and_then(Option::as_deref).into());
            let with_holes = record.details().symbols.holes.as_ref();
            let field = move |&column: &C| match with_holes {
                None => column.field(record, finding),
                Some(shape) => with_spaces(column.field(record, finding), shape),
            };
            self.columns.iter().map(field).chain(kept)
        }))
    }
}

/// A grid is written with a space for each hole of its shape.
#[cold]
fn with_spaces<'a>(field: Field<'a>, shape: &Shape) -> Field<'a> {
    if let Field::Grid(grid) = field { Field::Text(shape.line(grid).into()) } else { field }
}

/// The `puzzle` column.
pub(super) fn givens(record: &Record) -> Field<'_> {
    record.puzzle.as_ref().ok().map(|puzzle| puzzle.givens()).into()
}

/// The `reason` column of a record that is unreadable.
pub(super) fn cause(record: &Record) -> Field<'_> {
    record.puzzle.as_ref().err().map(|cause| Field::Text(record.locate(cause).into())).into()
}

/// Warns if the solution that came with a record is no grid.
/// Thousands of a model's answers may be none, so only the first gets a warning.
pub(super) fn remark_on(claim: &Claim, record: &Record, chunk: &mut Chunk) {
    match claim {
        Claim::NotAGrid(_) => {
            chunk.warn_once(record, "the solution is not a grid; check's column claimed_reason says why")
        }
        Claim::Destroyed => {
            chunk.warn_once(record, "a spreadsheet rounded the solution, so its digits are lost")
        }
        Claim::Missing | Claim::Grid(_) => {}
    }
}
