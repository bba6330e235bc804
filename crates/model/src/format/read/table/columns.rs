//! A table with a puzzle in each row. Its first row with a grid shows which column holds what.

use std::io;

use serde_json::Value as Json;

use super::{FORMULA, TableRow};
use crate::format::read::entry::Entry;
use crate::format::read::fault::{Fault, Quoted};
use crate::format::read::grid::number;
use crate::format::read::input::refusal;
use crate::format::read::options::Options;
use crate::format::read::record::choice::{Choice, puzzle_among};
use crate::format::read::record::content::{Content, Field};
use crate::format::read::record::names::{Name, Role, are_equal, role_of};
use crate::format::read::record::row;
use crate::format::write::table::as_text;
use crate::words::listed;

pub(super) struct Columns {
    /// It is empty if the table has no header.
    header: Vec<Name>,
    /// The name of a column that the header does not reach.
    unnamed: Name,
    choice: Choice,
    kept: Vec<usize>,
    /// Whether a row cannot have more fields than the header, as in CSV.
    is_rectangular: bool,
}

impl Columns {
    /// Whether a row names the puzzles' column and another. One name alone may be a title.
    pub fn are_named_in(row: &[String]) -> bool {
        row.iter().filter(|field| field.contains(char::is_alphabetic)).count() > 1
            && row.iter().any(|name| matches!(role_of(name), Role::Puzzle | Role::Spec))
    }

    /// The place of the header among the rows above the first grid, which `sample` has.
    pub fn find_header(above: &[TableRow], sample: Option<&TableRow>, options: &Options) -> Option<usize> {
        let is_known = |name: &String| match &options.column {
            Some(wanted) if wanted.parse::<usize>().is_err() => are_equal(name, wanted),
            _ => name.len() < 40 && matches!(role_of(name), Role::Puzzle | Role::Spec | Role::Solution),
        };
        let grid = sample.and_then(|row| row.fields.iter().position(|field| Content::Text(field).is_grid()));
        let names_the_grids = |row: &TableRow| {
            !row.field(0).starts_with('#')
                && grid.is_some_and(|column| row.field(column).contains(char::is_alphabetic))
        };
        above
            .iter()
            .rposition(|row| row.fields.iter().any(is_known))
            .or_else(|| above.iter().rposition(names_the_grids))
    }

    /// Gives `None` if no column can be the puzzles'.
    pub fn new(
        names: &[String],
        sample: Option<&TableRow>,
        is_rectangular: bool,
        options: &Options,
    ) -> io::Result<Option<Columns>> {
        let mut header: Vec<Name> = names.iter().map(|name| Name::new(name, options)).collect();
        let unnamed = Name::new("", options);
        if sample.is_some_and(|row| has_row_names(&header, row)) {
            header.insert(0, unnamed.clone());
        }
        let kept = options
            .keep
            .iter()
            .map(|name| column_called(&header, name, "--keep"))
            .collect::<io::Result<_>>()?;
        let called = |wanted: &Option<String>, option| {
            wanted.as_ref().map(|wanted| column_called(&header, wanted, option)).transpose()
        };
        let (chosen, solution) =
            (called(&options.column, "--column")?, called(&options.solution_column, "--solution-column")?);
        let choice = Choice { puzzle: chosen.unwrap_or(0), spec: None, solution, id: None };
        let mut columns = Columns { header, unnamed, choice, kept, is_rectangular };
        let fields = columns.fields(sample.map_or(&[], |row| &row.fields));
        let puzzle = match chosen.map_or_else(|| puzzle_among(&fields, options), Ok) {
            Ok(puzzle) => puzzle,
            Err(Fault::NoGrid) => return Ok(None),
            Err(fault) => {
                return Err(refusal(format!("line {}: {fault}", sample.map_or(1, |row| row.number))));
            }
        };
        let mut choice = Choice::around(&fields, puzzle, solution);
        if names.is_empty() && puzzle == 1 && !fields[0].content.is_grid() {
            choice.id = Some(0);
        }
        columns.choice = choice;
        Ok(Some(columns))
    }

    fn fields<'a>(&'a self, texts: &'a [String]) -> Vec<Field<'a>> {
        let width = texts
            .len()
            .max(self.header.len())
            .max(self.choice.puzzle.max(self.choice.solution.unwrap_or(0)) + 1);
        let field = |column: usize| {
            let text = texts.get(column).map_or("", String::as_str);
            // Spreadsheets are told to keep digits as text by ' or by ="...".
            let marked = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
            let marked = marked
                .or(text.strip_prefix('\'').filter(|rest| is_formula(rest) || Content::Text(rest).is_grid()));
            Field {
                name: self.header.get(column).unwrap_or(&self.unnamed),
                content: Content::Text(marked.unwrap_or(text)),
            }
        };
        (0..width).map(field).collect()
    }

    /// Whether a row is no record: a comment, a total, a program's footer, or the header again.
    pub fn is_note(&self, row: &TableRow) -> bool {
        let (first, puzzle) = (row.field(0), row.field(self.choice.puzzle));
        // An id such as #12 and an error such as #N/A start like comments.
        let is_word = |rest: &str| {
            rest.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
                && !rest.contains([' ', ':'])
        };
        let is_comment = first
            .strip_prefix('#')
            .is_some_and(|rest| !is_word(rest) || row.fields.len() < self.header.len());
        let is_footer = row.fields.len() == 1 && first.contains(" generated in ");
        let repeats_header = self
            .header
            .get(self.choice.puzzle)
            .is_some_and(|name| !name.text.is_empty() && name.text == puzzle.trim());
        repeats_header || (is_comment || is_footer || row.is_total()) && !Content::Text(puzzle).is_grid()
    }

    pub fn repeats_header(&self, row: &TableRow) -> bool {
        self.header.iter().enumerate().all(|(column, name)| name.text == row.field(column).trim())
    }

    pub fn read(&self, row: &TableRow, options: &Options) -> Entry {
        let fields = self.fields(&row.fields);
        let mut entry = row::read(row.number, &fields, self.choice, options);
        if let Some(fault) = self.misfit(row, &fields, entry.puzzle.is_err()) {
            entry.puzzle = Err(fault);
        }
        entry.details.kept =
            self.kept.iter().map(|&column| Some(as_typed(row.field(column)).into())).collect();
        if options.keeps_row {
            entry.details.row = self.named(row);
        }
        entry
    }

    fn misfit(&self, row: &TableRow, fields: &[Field], is_unreadable: bool) -> Option<Fault> {
        let (found, expected, puzzle) = (row.fields.len(), self.header.len(), fields[self.choice.puzzle]);
        let has_extra = self.is_rectangular
            && expected > 0
            && row.fields.iter().skip(expected).any(|field| !field.trim().is_empty());
        // With a field missing, the solution may have moved into the puzzle's place.
        let is_shifted = || {
            fields[..self.choice.puzzle].iter().any(|field| field.content.is_grid())
                && !puzzle.content.is_open()
        };
        if has_extra || found < expected && is_shifted() {
            Some(Fault::FieldCount { found, expected })
        } else if !is_unreadable || self.choice.spec.is_some_and(|spec| !fields[spec].content.is_unset()) {
            None
        } else if puzzle.content.text() == FORMULA {
            Some(Fault::Formula)
        } else {
            let name = if puzzle.name.text.is_empty() {
                &(self.choice.puzzle + 1).to_string()
            } else {
                &puzzle.name.text
            };
            puzzle.content.text().trim().is_empty().then(|| Fault::EmptyField((**name).into()))
        }
    }

    /// A column without a name of its own gets one, and a short number is no longer text.
    fn named(&self, row: &TableRow) -> Vec<(String, Json)> {
        let is_own = |column: usize, name: &Name| {
            !name.text.is_empty() && self.header[..column].iter().all(|earlier| earlier.text != name.text)
        };
        let name = |column: usize| match self.header.get(column) {
            Some(name) if is_own(column, name) => name.text.clone(),
            _ if column == self.choice.puzzle && self.header.is_empty() => "puzzle".to_owned(),
            _ => format!("column_{}", column + 1),
        };
        let json = |text: &str| {
            let number = text
                .parse()
                .ok()
                .map(Json::Number)
                .filter(|number| text.len() < 16 && as_text(number) == text);
            number.unwrap_or_else(|| text.into())
        };
        (0..row.fields.len().max(self.header.len()))
            .map(|column| (name(column), json(as_typed(row.field(column)))))
            .collect()
    }
}

/// R writes the names of the rows with no header above them.
fn has_row_names(header: &[Name], sample: &TableRow) -> bool {
    let is_grid = |column: usize| Content::Text(sample.field(column)).is_grid();
    let mut named = (0..header.len())
        .filter(|&column| matches!(header[column].role, Role::Puzzle | Role::Solution))
        .peekable();
    sample.fields.len() == header.len() + 1
        && !sample.field(header.len()).trim().is_empty()
        && !is_grid(0)
        && match named.peek() {
            Some(_) => named.all(|column| is_grid(column + 1)),
            None => !header.is_empty() && number::is_digits(sample.field(0)),
        }
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// The text without the apostrophe that keeps a spreadsheet from taking it for a formula.
fn as_typed(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(field).trim()
}

fn column_called(header: &[Name], wanted: &str, option: &str) -> io::Result<usize> {
    let by_number = || wanted.parse::<u16>().ok().map(usize::from)?.checked_sub(1);
    header.iter().position(|name| name.is(wanted)).or_else(by_number).ok_or_else(|| {
        let known = match header {
            [] => "no header names it".to_owned(),
            _ => {
                format!("there are {}", listed(header.iter().take(20).map(|name| Quoted::from(&*name.text))))
            }
        };
        refusal(format!("{option} names the column {}, but {known}", Quoted::from(wanted)))
    })
}
