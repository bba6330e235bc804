//! `--clean`: the input without its offending records.
//!
//! A copy in the input's own format is its text with lines or JSON values cut out. One in another format is a
//! row for each record, and is made only of an input that is no more than its records. Either is read back
//! before it is written, and refused unless it gives just the records that stay.

mod document;
mod records;
mod rows;
mod scan;
mod selection;
mod table;

use std::collections::HashMap;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::format::read::{Bytes, Options, filled_sheets, unpacked};
use unica_model::format::write::table::{Table, TableFormat};
use unica_model::puzzle::Record;
use unica_model::words::{listed, printable};

use self::records::{Records, digest_of, essence, fields_digest};
pub(super) use self::rows::spec_if_needed;
use self::rows::{Originals, Row};
pub(super) use self::selection::Selection;
use self::table::Trial;
use crate::run::{Context, Destination, Input, Output, Source};

const BUFFER: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Lines, drawings or a table.
    Text,
    JsonLines,
    JsonDocument,
    Xml,
    Workbook,
    NumPy,
}

/// A clean copy that has been checked, and is still to be written.
pub(super) struct CleanCopy {
    bytes: Bytes,
    /// The table whose rows the bytes are, unless they are the file itself.
    table: Option<Table>,
}

impl CleanCopy {
    fn of(bytes: impl Read + Send + 'static) -> CleanCopy {
        CleanCopy { bytes: Box::new(bytes), table: None }
    }

    /// Takes `output` out of its option once the copy is complete.
    pub fn write(mut self, output: &mut Option<Output>) -> Result<(), Refusal> {
        if let Some(table) = &self.table {
            *output = output.take().map(|output| output.holding(table)).transpose()?;
        }
        let mut buffer = vec![0; BUFFER];
        while let Some(open) = output
            && let length @ 1.. =
                self.bytes.read(&mut buffer).map_err(|error| Refusal::unreadable("the input again", error))?
        {
            open.write(&buffer[..length])?;
        }
        output.take().map_or(Ok(()), |output| output.complete(&[]))
    }
}

pub(super) struct Cleaner<'a> {
    context: &'a Context,
    source: Source,
    options: Options,
    /// These are the extensions of the input and of the copy.
    from: Option<String>,
    to: Option<String>,
    /// The table that the copy's extension names, if it names one.
    format: Option<TableFormat>,
}

fn extension(path: &Path) -> Option<String> {
    Some(Destination::at(path).extension()?.replace("ndjson", "jsonl"))
}

fn temporary(error: io::Error) -> Refusal {
    Refusal::unwritable("the clean copy", error)
}

impl<'a> Cleaner<'a> {
    pub fn new(
        path: &Path,
        input: &mut Input,
        options: Options,
        context: &'a Context,
    ) -> Result<Self, Refusal> {
        if input.sources().len() > 1 {
            return Err(Refusal::usage(
                "--clean takes one input, since it would merge several; clean each --against those before it",
            ));
        }
        input.spool_pipes()?;
        let source = &input.sources()[0];
        let (from, to) = (extension(Path::new(&source.name())), extension(path));
        let format =
            if to.as_deref() == Some("json") { None } else { Destination::at(path).table_format()? };
        Ok(Cleaner { context, source: source.clone(), options, from, to, format })
    }

    pub fn copy(&self, selection: &Selection) -> Result<CleanCopy, Refusal> {
        let (layout, is_same) = (self.layout(selection)?, self.from == self.to);
        let is_json = self.to.as_deref() == Some("json");
        let keeps_format = match layout {
            Layout::Workbook | Layout::NumPy => is_same && self.to.is_some() && self.options.sheet.is_none(),
            Layout::JsonDocument => is_same || self.format.is_none(),
            _ => is_same || self.format.is_none() && !is_json,
        };
        if keeps_format && let Some(copy) = self.in_its_own_format(layout, selection)? {
            return Ok(copy);
        } else if self.format.is_none() && !is_json {
            return Err(self.cannot(
                "its records cannot be cut out of it as it is; name the copy .csv, .jsonl, .json or .xlsx",
            ));
        }
        self.as_rows(layout, selection)
    }

    fn cannot(&self, cause: &str) -> Refusal {
        Refusal::Unsupported(format!("cannot clean {}: {cause}", self.source.name()))
    }

    fn unreadable(&self, error: io::Error) -> Refusal {
        Refusal::unreadable(self.source.name(), error)
    }

    fn open(&self) -> io::Result<Bytes> {
        self.source.open(&*self.context.console)
    }

    /// Opens the input unpacked, and says whether it is text.
    fn content(&self) -> Result<(Bytes, bool), Refusal> {
        self.open().and_then(unpacked).map_err(|error| self.unreadable(error))
    }

    fn first_bytes(&self, most: u64) -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        self.content()?.0.take(most).read_to_end(&mut bytes).map_err(|error| self.unreadable(error))?;
        Ok(bytes)
    }

    fn layout(&self, selection: &Selection) -> Result<Layout, Refusal> {
        let head = self.first_bytes(16 * BUFFER as u64)?;
        if !self.content()?.1 {
            return Ok(if head.starts_with(b"PK") { Layout::Workbook } else { Layout::NumPy });
        }
        let start = scan::next_token(&head, 0);
        let is_in_lines = || {
            let first = &head[start..scan::end_of(&head, start)];
            selection.records > 1 && selection.has_own_lines && !first.contains(&b'\n')
        };
        Ok(match head.get(start) {
            Some(b'<') => Layout::Xml,
            Some(b'[' | b'{') if is_in_lines() => Layout::JsonLines,
            Some(b'[' | b'{') => Layout::JsonDocument,
            _ => Layout::Text,
        })
    }

    fn in_its_own_format(&self, layout: Layout, selection: &Selection) -> Result<Option<CleanCopy>, Refusal> {
        let name = self.source.name();
        if selection.kept == selection.records {
            return Ok(Some(CleanCopy::of(self.content()?.0)));
        } else if matches!(layout, Layout::Text | Layout::JsonLines)
            && let Some(filter) = selection
                .sift(&name, || self.open(), self.options.clone())
                .map_err(|error| self.unreadable(error))?
        {
            return Ok(Some(CleanCopy::of(filter)));
        } else if !matches!(layout, Layout::JsonLines | Layout::JsonDocument) {
            return Ok(None);
        }
        let pruned = document::pruned(&name, self.first_bytes(u64::MAX)?.into(), selection, &self.options)?;
        Ok(pruned.map(|text| CleanCopy::of(Cursor::new(text))))
    }

    fn as_rows(&self, layout: Layout, selection: &Selection) -> Result<CleanCopy, Refusal> {
        let (mut places, mut has_own_fields, mut sheet) = (HashMap::new(), false, None);
        self.each_row(layout, selection, |record, row| {
            has_own_fields |= !record.details().row.is_empty();
            sheet = sheet.take().or_else(|| record.details().sheet.clone());
            for (name, _) in row {
                let next = places.len();
                places.entry(name).or_insert(next);
            }
            Ok(())
        })?;
        if places.is_empty() {
            places.insert("puzzle".to_owned(), 0);
        }
        let names = places.into_iter().sorted_by_key(|&(_, place)| place).map(|(name, _)| name).collect_vec();
        if layout == Layout::Workbook {
            self.check_sheets(sheet.as_deref(), selection.records, names.len())?;
        }
        // A table of one column is read as lines, and so without the name of that column.
        let has_fields = names.len() > 1;
        let digest =
            |record: &Record, row: &Row| digest_of((essence(record), has_fields.then(|| fields_digest(row))));
        let mut trial = Trial::new(self.format.map(|format| Table { format, names })).map_err(temporary)?;
        let mut expected = Vec::new();
        self.each_row(layout, selection, |record, row| {
            expected.push((digest(record, &row), record.index));
            trial.push(row).map_err(temporary)
        })?;

        // The copy is read as the input was, unless its rows have been made from the puzzles.
        let Options { boxes, variants, symbols, column, solution_column, ignore, pad_zeros, .. } =
            self.options.clone();
        let mut options = Options { ignore, ..Options::default() };
        if has_own_fields {
            options = Options { boxes, variants, symbols, column, solution_column, pad_zeros, ..options };
        }
        let mut found = Records::open("", trial.finish().map_err(temporary)?, &options).into_iter().flatten();
        let mut comes_back =
            |own| matches!(found.next(), Some(Ok(record)) if digest(&record, &record.details().row) == own);
        if let Some((_, index)) = expected.into_iter().find(|&(own, _)| !comes_back(own)) {
            return Err(self.cannot(&format!(
                "record {index} would not read back with the same puzzle and fields; give the copy the input's format"
            )));
        }
        Ok(CleanCopy { bytes: trial.rows().map_err(temporary)?, table: trial.table })
    }

    /// Refuses a workbook of which a single table would leave something out.
    fn check_sheets(&self, own: Option<&str>, records: u64, columns: usize) -> Result<(), Refusal> {
        let sheets = filled_sheets(&self.first_bytes(u64::MAX)?).map_err(|error| self.unreadable(error))?;
        if sheets.len() > 1 && self.options.sheet.is_none() {
            let names = listed(sheets.iter().take(20).map(|sheet| printable(&sheet.name)));
            return Err(self
                .cannot(&format!("the copy has one sheet, and this has {names}; choose one with --sheet")));
        }
        let sheet = sheets.iter().find(|sheet| Some(&*sheet.name) == own);
        if self.format == Some(TableFormat::Xlsx)
            && sheet.is_some_and(|sheet| sheet.rows as u64 > records + 1 || sheet.columns > columns)
        {
            return Err(self.cannot(
                "its sheet is more than a header and a row for each puzzle; a .csv or .jsonl copy takes just the records",
            ));
        }
        Ok(())
    }

    /// Shows `visit` each record that stays, with its row.
    fn each_row(
        &self,
        layout: Layout,
        selection: &Selection,
        mut visit: impl FnMut(&Record, Row) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let nested = || match self.to.as_deref() {
            Some("json") if self.from == self.to => {
                self.cannot("its records cannot be cut out without harm to the rest; --offenders lists them")
            }
            _ => {
                self.cannot("it is more than a list of records, and rows would lose that; keep its extension")
            }
        };
        let document = if layout == Layout::JsonDocument { self.first_bytes(u64::MAX)? } else { Vec::new() };
        let mut originals = match layout {
            Layout::Xml => {
                return Err(self.cannot("rows would lose what else the XML says; convert it first"));
            }
            Layout::JsonDocument => Originals::values(&document, selection.records).ok_or_else(nested)?,
            Layout::Text | Layout::JsonLines if selection.has_own_lines => {
                Originals::lines(BufReader::with_capacity(BUFFER, self.content()?.0))
            }
            _ => Originals::Unknown,
        };
        let is_json = matches!(layout, Layout::JsonLines | Layout::JsonDocument);
        let has_cells = self.format.is_some_and(|format| format != TableFormat::JsonLines);
        let (bytes, mut number) = (self.open().map_err(|error| self.unreadable(error))?, 0);
        for record in Records::open(&self.source.name(), bytes, &self.options)? {
            let record = record?;
            let original = originals.of(&record).map_err(|error| self.unreadable(error))?;
            number += 1;
            if !selection.keeps(number - 1) {
                continue;
            }
            let row =
                if is_json { rows::of_json(&record, &original) } else { rows::of_text(&record, &original) };
            let row = row.ok_or_else(|| match record.puzzle {
                Ok(_) => nested(),
                Err(_) => self.cannot(&format!("record {} is unreadable, and makes no row", record.index)),
            })?;
            visit(
                &record,
                if is_json && has_cells { rows::with_spec_in_one_cell(row, &record) } else { row },
            )?;
        }
        if number == selection.records {
            Ok(())
        } else {
            Err(Refusal::Unreadable("the input changed during the audit".to_owned()))
        }
    }
}
