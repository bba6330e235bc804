//! The rows that stay in another format, written to a temporary file so that they can be read back first.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};

use serde_json::Value as Json;
use unica_model::format::read::Bytes;
use unica_model::format::write::table::{Field, Table, TableFormat, to_json_text};
use unica_model::format::write::xlsx;

use super::rows::Row;

pub struct Trial {
    /// This is `None` for one JSON array.
    pub table: Option<Table>,
    file: BufWriter<File>,
    separator: &'static str,
}

impl Trial {
    pub fn new(table: Option<Table>) -> io::Result<Trial> {
        let mut file = BufWriter::new(tempfile::tempfile()?);
        file.write_all(&table.as_ref().map_or_else(|| b"[".to_vec(), Table::header))?;
        Ok(Trial { table, file, separator: "" })
    }

    pub fn push(&mut self, row: Row) -> io::Result<()> {
        let object = |row: Row| to_json_text(&row.into_iter().collect());
        let Some(table) = &self.table else {
            return write!(self.file, "{}\n{}", std::mem::replace(&mut self.separator, ","), object(row));
        };
        // JSON Lines need no empty fields for what only other records have.
        if table.format == TableFormat::JsonLines {
            return writeln!(self.file, "{}", object(row));
        }
        let mut row: HashMap<String, Json> = row.into_iter().collect();
        let cells = table.names.iter().map(|name| match row.remove(name) {
            None | Some(Json::Null) => Field::Empty,
            Some(Json::String(text)) => Field::Text(text.into()),
            Some(nested @ (Json::Array(_) | Json::Object(_))) => Field::Text(to_json_text(&nested).into()),
            Some(other) => Field::Json(other),
        });
        self.file.write_all(&table.rows([cells]))
    }

    /// Ends the rows, and gives the file that an output makes of them.
    pub fn finish(&mut self) -> io::Result<Bytes> {
        if self.table.is_none() {
            self.file.write_all(b"\n]\n")?;
        }
        let rows = self.rows()?;
        let Some(Table { format: TableFormat::Xlsx, names }) = &self.table else { return Ok(rows) };
        let mut packed = tempfile::tempfile()?;
        xlsx::pack(names, &mut BufReader::new(rows), &mut packed)?;
        packed.rewind()?;
        Ok(Box::new(packed))
    }

    /// Gives what to write to an output that holds the table.
    pub fn rows(&mut self) -> io::Result<Bytes> {
        self.file.rewind()?;
        Ok(Box::new(self.file.get_ref().try_clone()?))
    }
}
