//! `--clean`: a second pass over the input, which leaves out the offending records.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value as Json;

use crate::analysis::audit::clean::{RecordFilter, Selection, fields};
use crate::cli::input::Input;
use crate::cli::output::{Destination, Output};
use crate::cli::source::{Source, unreadable};
use crate::cli::{Failure, columns, console};
use crate::format::read::Options;
use crate::format::write::table::{Field, Table, TableFormat, to_json_text};

const AT_A_TIME: usize = 1024;

type Row = Vec<(String, Json)>;

pub(super) struct Cleaner {
    destination: Destination,
    sources: Vec<Source>,
    /// For when the text cannot be copied. `None` for one JSON array.
    format: Option<TableFormat>,
}

impl Cleaner {
    pub fn new(path: &Path, input: &Input) -> Result<Cleaner, Failure> {
        let destination = Destination::at(path);
        if let Some(stream) = input.sources().iter().find(|source| source.length().is_none()) {
            return Err(format!(
                "--clean reads the input twice, and {} is not a regular file",
                stream.name()
            )
            .into());
        }
        let is_array = destination.extension().as_deref() == Some("json");
        let format = (!is_array).then(|| columns::format_of(&destination)).transpose()?;
        Ok(Cleaner { destination, sources: input.sources().to_vec(), format })
    }

    pub fn destination(&self) -> &Destination {
        &self.destination
    }

    /// Takes the `output` once it is complete.
    pub fn write(
        &self,
        output: &mut Option<Output>,
        selection: &Selection,
        options: Options,
        is_quiet: bool,
    ) -> Result<(), Failure> {
        let table_extension = self
            .destination
            .extension()
            .filter(|name| ["csv", "json", "jsonl", "ndjson", "xlsx"].contains(&&**name));
        let is_converted = |source: &Source| {
            let name = source.name().to_lowercase();
            let name = name.trim_end_matches(".gz").trim_end_matches(".zst");
            table_extension.as_ref().is_some_and(|extension| !name.ends_with(&format!(".{extension}")))
        };
        let filter = match &self.sources[..] {
            [only] if !is_converted(only) => (selection.sift(&only.name(), || only.open(), options.clone()))
                .map_err(|error| unreadable(&only.name(), &error))?,
            _ => None,
        };
        if filter.is_none() && table_extension.is_none() && !is_quiet {
            console::warning("the clean copy is CSV, since the input cannot be copied line by line");
        }
        let table = match (&filter, self.format) {
            (None, Some(format)) => Some(Table { format, names: self.names(selection, &options)? }),
            _ => None,
        };
        if let Some(table) = &table {
            *output = output.take().map(|output| output.holding(table)).transpose()?;
        }
        let Some(open) = output else { return Ok(()) };
        match (filter, table) {
            (Some(filter), _) => self.copy(filter, open),
            (None, Some(table)) => self.write_table(&table, open, selection, &options),
            (None, None) => self.write_array(open, selection, &options),
        }?;
        output.take().map_or(Ok(()), |output| output.complete(&[]))
    }

    fn copy(&self, mut filter: RecordFilter, output: &mut Output) -> Result<(), Failure> {
        let mut buffer = vec![0; 1 << 16];
        while let length @ 1.. =
            filter.read(&mut buffer).map_err(|error| unreadable(&self.sources[0].name(), &error))?
        {
            output.write(&buffer[..length])?;
        }
        Ok(())
    }

    /// Shows `visit` the rows that stay, a few at a time.
    fn rows(
        &self,
        selection: &Selection,
        options: &Options,
        mut visit: impl FnMut(Vec<Row>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let arguments = self.sources.iter().map(Source::argument).collect_vec();
        let (mut input, mut kept) =
            (Input::open(&arguments, Options { keeps_row: true, ..options.clone() }, true)?, 0);
        while let Some(batch) = input.next_batch(AT_A_TIME) {
            batch.errors.into_iter().next().map_or(Ok(()), Err)?;
            let staying =
                (batch.records_before..).zip(&batch.records).filter(|&(number, _)| selection.keeps(number));
            let rows = staying.map(|(_, record)| fields(record)).collect_vec();
            kept += rows.len() as u64;
            visit(rows)?;
        }
        if kept == selection.kept {
            Ok(())
        } else {
            Err("the input changed during the audit".to_owned().into())
        }
    }

    /// Of all the fields, in the order in which they first come.
    fn names(&self, selection: &Selection, options: &Options) -> Result<Vec<String>, Failure> {
        let mut places = HashMap::new();
        self.rows(selection, options, |rows| {
            for (name, _) in rows.into_iter().flatten() {
                let next = places.len();
                places.entry(name).or_insert(next);
            }
            Ok(())
        })?;
        if places.is_empty() {
            places.insert("puzzle".to_owned(), 0);
        }
        Ok(places.into_iter().sorted_by_key(|&(_, place)| place).map(|(name, _)| name).collect())
    }

    fn write_table(
        &self,
        table: &Table,
        output: &mut Output,
        selection: &Selection,
        options: &Options,
    ) -> Result<(), Failure> {
        let cells = |row: Row| {
            let mut row: HashMap<String, Json> = row.into_iter().collect();
            table.names.iter().map(move |name| match row.remove(name) {
                None | Some(Json::Null) => Field::Empty,
                Some(Json::String(text)) => Field::Text(text.into()),
                Some(other) => Field::Json(other),
            })
        };
        output.write(&table.header())?;
        self.rows(selection, options, |rows| output.write(&table.rows(rows.into_iter().map(cells))))
    }

    fn write_array(
        &self,
        output: &mut Output,
        selection: &Selection,
        options: &Options,
    ) -> Result<(), Failure> {
        let mut separator = "";
        let mut item = |row: Row| {
            format!(
                "{}\n{}",
                std::mem::replace(&mut separator, ","),
                to_json_text(&row.into_iter().collect())
            )
        };
        output.write(b"[")?;
        self.rows(selection, options, |rows| {
            output.write(rows.into_iter().map(&mut item).join("").as_bytes())
        })?;
        output.write(b"\n]\n")
    }
}
