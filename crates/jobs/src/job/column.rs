//! One column of a job's table: its name, its help, the work that it needs, and how to get its value.

use unica_model::format::write::table::Field;
use unica_model::puzzle::{Puzzle, Record, Spec};

/// What one row is about.
pub struct Row<'a, F> {
    pub record: &'a Record,
    /// The number counts all records of the run, from 1.
    pub number: u64,
    /// There is a finding unless the record is unreadable, or no column needs one.
    pub finding: Option<&'a F>,
    /// The place of this row among those of its record.
    pub copy: usize,
}

impl<F> Clone for Row<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Copy for Row<'_, F> {}

impl<'a, F> Row<'a, F> {
    pub fn alone(record: &'a Record, finding: Option<&'a F>) -> Row<'a, F> {
        Row { record, number: 1, finding, copy: 0 }
    }

    #[inline]
    pub fn puzzle(self) -> Option<&'a Puzzle> {
        self.record.puzzle.as_ref().ok()
    }

    /// Gives the `reason` of a record that is unreadable.
    pub fn cause(self) -> Option<Field<'a>> {
        Some(self.record.locate(self.record.puzzle.as_ref().err()?).into())
    }
}

/// The type of a column's values, for front ends that have types of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Integer,
    Real,
    Flag,
    /// A puzzle that stands by itself.
    Puzzle,
    /// A filling of the row's puzzle.
    Grid,
    Json,
    List,
    /// Names such as `r3c5`, or pairs of them.
    Cells,
    /// Changes such as `r3c5=7`, or pairs of them.
    Edits,
    /// The steps of an explanation.
    Steps,
}

#[derive(Clone, Copy, Debug)]
pub struct Heading {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
}

/// When a column comes without being named.
#[derive(Clone, Copy)]
pub(super) enum Shown {
    Always,
    Never,
    /// The column comes in JSON, where a further field upsets no reader.
    InJson,
    /// The function is asked about the first record that is a puzzle.
    If(fn(&Record, &Puzzle) -> bool),
    /// The column comes if the flag with this name is given, or if it is not.
    ByFlag(&'static str, bool),
}

/// Gives `None` for an empty field.
type Getter<F> = for<'a> fn(Row<'a, F>) -> Option<Field<'a>>;

pub struct Column<F, N: 'static> {
    pub heading: Heading,
    pub(super) shown: Shown,
    pub(super) needs: &'static [N],
    pub(super) value: Getter<F>,
    pub(super) is_by_finding: bool,
}

impl<F, N> Column<F, N> {
    pub const SOURCE: Self = Column::new("source", Kind::Text, "The file, or stdin, or argument", |row| {
        Some((*row.record.source).into())
    });
    pub const INDEX: Self =
        Column::new("index", Kind::Integer, "The record's number in its source, from 1", |row| {
            Some(Field::Number(row.record.index))
        });
    pub const ID: Self =
        Column::new("id", Kind::Text, "The record's own name", |row| Some(row.record.id()?.into()));
    pub const PUZZLE: Self =
        Column::new("puzzle", Kind::Puzzle, "The givens", |row| Some(Field::Puzzle(row.puzzle()?)));
    pub const ORIGINAL: Self =
        Column::new("original", Kind::Puzzle, "The givens as they came", Self::PUZZLE.value).on_request();
    pub const CLUES: Self = Column::new("clues", Kind::Integer, "The number of givens", |row| {
        Some(row.puzzle()?.givens().filled().into())
    });
    pub const SPEC: Self = Column::spec(|row| Some(Field::Json(Spec::of(row.puzzle()?).to_json())));

    pub const fn new(name: &'static str, kind: Kind, help: &'static str, value: Getter<F>) -> Self {
        Column {
            heading: Heading { name, help, kind },
            shown: Shown::Always,
            needs: &[],
            value,
            is_by_finding: false,
        }
    }

    /// Makes the column `spec`, which comes unasked if the first puzzle is more than its givens.
    pub const fn spec(value: Getter<F>) -> Self {
        Column::new("spec", Kind::Json, "The whole puzzle as JSON", value)
            .shown_if(|_, puzzle| !puzzle.fits_a_line())
    }

    pub const fn needs(self, needs: &'static [N]) -> Self {
        Column { needs, ..self }
    }

    /// Promises that the value for a puzzle depends on its finding alone, so that equal findings can share a row.
    pub const fn by_finding(self) -> Self {
        Column { is_by_finding: true, ..self }
    }

    /// The column comes only when it is named.
    pub const fn on_request(self) -> Self {
        Column { shown: Shown::Never, ..self }
    }

    /// The column comes unasked only in JSON.
    pub const fn shown_in_json(self) -> Self {
        Column { shown: Shown::InJson, ..self }
    }

    /// The column comes unasked only if `flag` is given or, without `is_given`, only if it is not.
    pub const fn shown_by(self, flag: &'static str, is_given: bool) -> Self {
        Column { shown: Shown::ByFlag(flag, is_given), ..self }
    }

    /// The column comes unasked only if the first puzzle calls for it.
    pub const fn shown_if(self, calls_for_it: fn(&Record, &Puzzle) -> bool) -> Self {
        Column { shown: Shown::If(calls_for_it), ..self }
    }
}
