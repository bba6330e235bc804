//! `--clean`: a second pass over the input, which leaves out the offending records.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value as Json;
use unica_model::Refusal;
use unica_model::format::read::Options;
use unica_model::format::write::table::{Field, Table, TableFormat, to_json_text};

use super::clean::{RecordFilter, Selection, fields};
use crate::run::{Context, Destination, Input, Output, Source};

const AT_A_TIME: usize = 1024;

type Row = Vec<(String, Json)>;

pub(super) struct Cleaner<'a> {
    context: &'a Context,
    destination: Destination,
    sources: Vec<Source>,
    /// The format of the copy if the text cannot be copied as it is. `None` stands for one JSON array.
    format: Option<TableFormat>,
}

impl<'a> Cleaner<'a> {
    pub fn new(path: &Path, input: &Input, context: &'a Context) -> Result<Cleaner<'a>, Refusal> {
        let destination = Destination::at(path);
        if let Some(stream) = input.sources().iter().find(|source| source.length().is_none()) {
            return Err(Refusal::Usage(format!(
                "--clean reads the input twice, and {} is not a regular file",
                stream.name()
            )));
        }
        let is_array = destination.extension().as_deref() == Some("json");
        let format =
            if is_array { None } else { Some(destination.table_format()?.unwrap_or(TableFormat::Csv)) };
        Ok(Cleaner { context, destination, sources: input.sources().to_vec(), format })
    }

    /// Writes the clean copy, and takes `output` out of its option once the copy is complete.
    pub fn write(
        &self,
        output: &mut Option<Output>,
        selection: &Selection,
        options: Options,
    ) -> Result<(), Refusal> {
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
            [only] if !is_converted(only) => {
                (selection.sift(&only.name(), || only.open(&*self.context.console), options.clone()))
                    .map_err(|error| Refusal::unreadable(only.name(), error))?
            }
            _ => None,
        };
        if filter.is_none() && table_extension.is_none() {
            self.context.console.warn("the clean copy is CSV, since the input cannot be copied line by line");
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

    fn copy(&self, mut filter: RecordFilter, output: &mut Output) -> Result<(), Refusal> {
        let mut buffer = vec![0; 1 << 16];
        while let length @ 1.. =
            filter.read(&mut buffer).map_err(|error| Refusal::unreadable(self.sources[0].name(), error))?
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
        mut visit: impl FnMut(Vec<Row>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let arguments = self.sources.iter().map(Source::argument).collect_vec();
        let (mut input, mut kept) =
            (Input::open(&arguments, Options { keeps_row: true, ..options.clone() }, self.context)?, 0);
        while let Some(batch) = input.next_batch(AT_A_TIME) {
            batch.errors.into_iter().next().map_or(Ok(()), |error| Err(Refusal::Unreadable(error)))?;
            let staying =
                (batch.records_before..).zip(&batch.records).filter(|&(number, _)| selection.keeps(number));
            let rows = staying.map(|(_, record)| fields(record)).collect_vec();
            kept += rows.len() as u64;
            visit(rows)?;
        }
        if kept == selection.kept {
            Ok(())
        } else {
            Err(Refusal::Unreadable("the input changed during the audit".to_owned()))
        }
    }

    /// Gives the names of all the fields, in the order in which they first come.
    fn names(&self, selection: &Selection, options: &Options) -> Result<Vec<String>, Refusal> {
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
    ) -> Result<(), Refusal> {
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
    ) -> Result<(), Refusal> {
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
