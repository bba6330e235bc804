//! The columns of one run.

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::format::write::table::{Field, Table, TableFormat};
use unica_model::puzzle::{Puzzle, Record};
use unica_model::refusal::named;

use super::column::{Column, Heading, Row, Shown};
use super::{RowsBy, whole};
use crate::options::{Arity, Choice, Declaration, Settings};

pub struct Selection<F: 'static, N: 'static> {
    columns: Vec<&'static Column<F, N>>,
    /// Whether the user named the columns.
    pub is_named: bool,
    /// Whether a table is written. Any other output has the findings of the default columns.
    pub is_table: bool,
    is_form_named: bool,
}

impl<F, N: PartialEq> Selection<F, N> {
    /// Declares the option `columns`.
    pub fn declaration(all: &[Column<F, N>]) -> Declaration {
        let mut option = Declaration::new("columns", "The columns to compute and print, separated by commas");
        option.choices =
            all.iter().map(|column| Choice::new(column.heading.name, column.heading.help)).collect();
        option.arity(Arity::List).value("LIST")
    }

    /// Takes the columns that `settings` name, or else the default ones. `first` is asked for the first
    /// record that is a puzzle only if those depend on it.
    pub fn new(
        all: &'static [Column<F, N>],
        settings: &Settings,
        first: impl FnOnce() -> Option<Record>,
    ) -> Result<Self, Refusal> {
        let names = settings.get("columns").iter().map(|text| text.to_string_lossy()).join(",");
        if settings.get("columns").is_empty() {
            let depends_on_input = all.iter().any(|column| matches!(column.shown, Shown::If(_)));
            let first = if depends_on_input { first() } else { None };
            let is_shown = |column: &&Column<F, N>| match (column.shown, &first) {
                (Shown::Always, _) => true,
                (Shown::ByFlag(flag, is_given), _) => settings.has(flag) == is_given,
                (Shown::If(calls_for_it), Some(record @ Record { puzzle: Ok(puzzle), .. })) => {
                    calls_for_it(record, puzzle)
                }
                _ => false,
            };
            return Ok(Selection {
                columns: all.iter().filter(is_shown).collect(),
                is_named: false,
                is_table: true,
                is_form_named: false,
            });
        }
        if let Some(twice) = names.split(',').duplicates().next() {
            return Err(Refusal::Usage(format!("the column {twice} is named twice")));
        }
        let columns = names.split(',').map(|name| named("column", name, all, |column| column.heading.name));
        Ok(Selection {
            columns: columns.try_collect()?,
            is_named: true,
            is_table: true,
            is_form_named: false,
        })
    }

    /// Takes the columns that always come unasked.
    pub fn defaults(all: &'static [Column<F, N>]) -> Self {
        Selection::new(all, &Settings::default(), || None).expect("no column is named")
    }

    pub fn extend(&mut self, more: impl Iterator<Item = &'static Column<F, N>>) {
        self.columns.extend(more);
    }

    pub(super) fn leave_out(&mut self, names: &[&str]) {
        self.columns.retain(|column| !names.contains(&column.heading.name));
    }

    /// Adds the columns that come unasked in this format alone.
    pub(super) fn for_table(mut self, format: TableFormat, all: &'static [Column<F, N>]) -> Self {
        if format == TableFormat::JsonLines && !self.is_named {
            self.extend(all.iter().filter(|column| matches!(column.shown, Shown::InJson)));
        }
        self
    }

    /// Gives the same columns for an output that is no table.
    pub fn for_form(self, is_form_named: bool) -> Self {
        Selection { is_table: false, is_form_named, ..self }
    }

    pub fn has(&self, name: &str) -> bool {
        self.headings().any(|heading| heading.name == name)
    }

    pub fn needs(&self, need: N) -> bool {
        self.columns.iter().any(|column| column.needs.contains(&need))
    }

    pub(super) fn rows_by(&self) -> RowsBy {
        if self.columns.iter().all(|column| column.is_by_finding) { RowsBy::Finding } else { RowsBy::Record }
    }

    /// Gives what the columns need, with repeats.
    pub fn all_needs(&self) -> impl Iterator<Item = &N> {
        self.columns.iter().flat_map(|column| column.needs)
    }

    /// Whether the output has no room for a column, although the user did not choose to do without it.
    pub fn lacks(&self, name: &str) -> bool {
        if self.is_table { !self.is_named && !self.has(name) } else { !self.is_form_named }
    }

    pub fn headings(&self) -> impl Iterator<Item = Heading> {
        self.columns.iter().map(|column| column.heading)
    }

    /// Gives the table with these columns, followed by the `kept` ones of the input.
    pub fn table(&self, format: TableFormat, kept: &[String]) -> Result<Table, Refusal> {
        let kept =
            kept.iter().map(|name| if self.has(name) { format!("input_{name}") } else { name.clone() });
        let names: Vec<String> = self.headings().map(|heading| heading.name.to_owned()).chain(kept).collect();
        match names.iter().duplicates().next() {
            Some(twice) => Err(Refusal::Usage(format!("the column {twice} is named twice"))),
            None => Ok(Table { format, names }),
        }
    }

    #[inline]
    pub fn field<'a>(&self, row: Row<'a, F>, column: usize) -> Field<'a> {
        (self.columns[column].value)(row).into()
    }

    /// Appends a row of `table`, which [`Selection::table`] made.
    #[inline(always)]
    pub fn write(&self, table: &Table, row: Row<F>, text: &mut Vec<u8>) {
        if self.columns.len() == table.names.len() && row.puzzle().is_none_or(Puzzle::fits_a_line) {
            table.write_row(|column| (self.columns[column].value)(row), text);
        } else {
            self.write_in_full(table, row, text);
        }
    }

    /// Appends a row that has kept columns, or whose puzzle is more than a line of givens.
    fn write_in_full(&self, table: &Table, row: Row<F>, text: &mut Vec<u8>) {
        let is_special = row.puzzle().is_some_and(|puzzle| !puzzle.fits_a_line());
        let field = |place: usize| match self.columns.get(place) {
            Some(column) if is_special => {
                Some(as_written((column.value)(row)?, row.record, self.lacks("spec")))
            }
            Some(column) => (column.value)(row),
            None => Some(row.record.details().kept.get(place - self.columns.len())?.as_deref()?.into()),
        };
        table.write_row(field, text);
    }

    /// Gives the text of a row of `table`.
    pub fn text(&self, table: &Table, row: Row<F>) -> Vec<u8> {
        let mut text = Vec::new();
        self.write(table, row, &mut text);
        text
    }
}

/// Writes a grid with a space for each hole of its shape. In a table that lacks `spec`, a puzzle that is more than
/// its givens is written whole, or it would read back as another.
#[cold]
pub(super) fn as_written<'a>(field: Field<'a>, record: &Record, lacks_spec: bool) -> Field<'a> {
    match (field, &record.puzzle) {
        (Field::Grid(grid), Ok(puzzle)) => puzzle.shape().line(grid).into(),
        (Field::Puzzle(puzzle), _) if lacks_spec && !puzzle.fits_a_line() => Field::Json(whole(puzzle, None)),
        (Field::Puzzle(puzzle), _) => puzzle.shape().line(puzzle.givens()).into(),
        (other, _) => other,
    }
}
