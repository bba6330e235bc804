//! The columns of one run.

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::format::write::table::{Field, Table, TableFormat};
use unica_model::puzzle::{Puzzle, Record};
use unica_model::refusal::named;

use super::column::{Column, Heading, Row, Shown};
use crate::options::{Arity, Choice, Declaration, Settings};

pub struct Selection<F: 'static, N: 'static> {
    columns: Vec<&'static Column<F, N>>,
    /// Whether the user named the columns.
    pub is_named: bool,
    /// Whether a table is written. Any other output has the findings of the default columns.
    pub is_table: bool,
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
                (Shown::If(calls_for_it), Some(record @ Record { puzzle: Ok(puzzle), .. })) => {
                    calls_for_it(record, puzzle)
                }
                _ => false,
            };
            return Ok(Selection {
                columns: all.iter().filter(is_shown).collect(),
                is_named: false,
                is_table: true,
            });
        }
        if let Some(twice) = names.split(',').duplicates().next() {
            return Err(Refusal::Usage(format!("the column {twice} is named twice")));
        }
        let columns = names.split(',').map(|name| named("column", name, all, |column| column.heading.name));
        Ok(Selection { columns: columns.try_collect()?, is_named: true, is_table: true })
    }

    /// Takes the columns that always come unasked.
    pub fn defaults(all: &'static [Column<F, N>]) -> Self {
        Selection::new(all, &Settings::default(), || None).expect("no column is named")
    }

    pub fn extend(&mut self, more: impl Iterator<Item = &'static Column<F, N>>) {
        self.columns.extend(more);
    }

    /// Gives the same columns for an output that is no table.
    pub fn for_form(self) -> Self {
        Selection { is_table: false, ..self }
    }

    pub fn has(&self, name: &str) -> bool {
        self.headings().any(|heading| heading.name == name)
    }

    pub fn needs(&self, need: N) -> bool {
        self.columns.iter().any(|column| column.needs.contains(&need))
    }

    /// Gives what the columns need, with repeats.
    pub fn all_needs(&self) -> impl Iterator<Item = &N> {
        self.columns.iter().flat_map(|column| column.needs)
    }

    /// Gives the tests that would have added a column to the default ones, had the first puzzle passed them.
    pub fn left_out(&self, all: &[Column<F, N>]) -> Vec<fn(&Record, &Puzzle) -> bool> {
        let test = |column: &Column<F, N>| match column.shown {
            Shown::If(test) if self.is_table && !self.is_named && !self.has(column.heading.name) => {
                Some(test)
            }
            _ => None,
        };
        all.iter().filter_map(test).collect()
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

    /// Gives the text of `rows` in `table`, which [`Selection::table`] made.
    pub fn text<'a>(&self, table: &Table, rows: impl Iterator<Item = Row<'a, F>>) -> Vec<u8> {
        table.rows(rows.map(|row| {
            let has_holes = row.puzzle().is_some_and(|puzzle| puzzle.shape().has_holes());
            let own = self.columns.iter().map(move |column| match (column.value)(row).into() {
                field if has_holes => with_spaces(field, row.record),
                field => field,
            });
            let kept = (0..table.names.len() - self.columns.len())
                .map(move |place| row.record.details().kept.get(place).and_then(Option::as_deref).into());
            own.chain(kept)
        }))
    }
}

/// Writes a grid with a space for each hole of its shape.
#[cold]
pub(super) fn with_spaces<'a>(field: Field<'a>, record: &Record) -> Field<'a> {
    match (field, &record.puzzle) {
        (Field::Grid(grid), Ok(puzzle)) => puzzle.shape().line(grid).into(),
        (Field::Puzzle(puzzle), _) => puzzle.shape().line(puzzle.givens()).into(),
        (other, _) => other,
    }
}
