//! CSV and its relatives as a table.

use std::io;
use std::sync::Arc;

use super::{Outcome, Table, TableRow};
use crate::format::read::input::rows::Rows;
use crate::format::read::input::{Bytes, refusal};
use crate::format::read::options::Options;
use crate::format::read::sink::{Decoder, Sink};

pub(in super::super) struct Delimited {
    rows: Rows,
    /// It is `None` after the end.
    table: Option<Table>,
}

impl Delimited {
    pub fn new(text: Bytes, separator: u8, options: Arc<Options>) -> Delimited {
        Delimited { rows: Rows::new(text, separator), table: Some(Table::new(true, options)) }
    }
}

impl Decoder for Delimited {
    fn advance(&mut self, sink: &mut Sink) -> io::Result<bool> {
        let Some(table) = &mut self.table else { return Ok(false) };
        match self.rows.next()? {
            Some((number, Ok(fields))) => table.push(TableRow { number, fields, start: 0 }, sink)?,
            Some((number, Err(fault))) => sink.push_fault(number, fault.into()),
            None => {
                return match self.table.take().map(|table| table.finish(sink)).transpose()? {
                    Some(Outcome::Notes) if sink.count == 0 => {
                        Err(refusal("it is a table, but no row holds a grid; see --column and --corner"))
                    }
                    _ => Ok(false),
                };
            }
        }
        if self.rows.is_drained() && table.has_columns() {
            sink.provisional = 0;
        }
        Ok(true)
    }

    fn is_drained(&self) -> bool {
        self.rows.is_drained()
    }
}
