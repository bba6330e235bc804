//! The records of one source, in whatever format it has.

use std::io;
use std::sync::Arc;

use super::detect::{Layout, detect};
use super::input::unpack::{self, Content};
use super::input::{Bytes, refusal};
use super::options::{InputFormat, Options};
use super::sink::{Decoder, Sink};
use super::{dimacs, json, npy, opensudoku, table, text};
use crate::puzzle::{PlainRecords, Record};

pub struct Reader {
    /// It is `None` after the end or an error.
    decoder: Option<Box<dyn Decoder>>,
    sink: Sink,
    /// It is given once the records before it have been.
    error: Option<io::Error>,
}

impl Reader {
    /// Reads just as much as it takes to tell the format.
    pub fn open(source: &str, bytes: Bytes, options: &Arc<Options>) -> io::Result<Reader> {
        options.large_shape().map_err(refusal)?;
        let (mut sink, options) = (Sink::new(source, &options.variants), options.clone());
        let no_columns = || refusal("it has no named columns for --keep");
        let decoder: Box<dyn Decoder> = match unpack::open(bytes)? {
            Content::Workbook(_) if !matches!(options.format, None | Some(InputFormat::Workbook)) => {
                return Err(refusal("it is a workbook, and --input-format says otherwise"));
            }
            Content::Workbook(bytes) => {
                table::workbook::read(bytes, &options, &mut sink)?;
                sink.close()?;
                return Ok(Reader { decoder: None, sink, error: None });
            }
            Content::NumPy(_) if !options.keep.is_empty() => return Err(no_columns()),
            Content::NumPy(bytes) => Box::new(npy::Npy::open(bytes, options)?),
            Content::Text(bytes) => {
                let mut head = unpack::text(bytes, options.charset);
                match (detect(&mut head, source, &options)?, head.into_bytes()) {
                    (Layout::Table(separator), text) => {
                        Box::new(table::Delimited::new(text, separator, options))
                    }
                    (Layout::Json, text) => Box::new(json::Json::new(text, options)),
                    _ if !options.keep.is_empty() => return Err(no_columns()),
                    (Layout::Text { is_saved_game }, text) => {
                        Box::new(text::Text::new(text, options, is_saved_game))
                    }
                    (Layout::Dimacs, text) => Box::new(dimacs::Dimacs::new(text, options)),
                    (Layout::OpenSudoku, text) => Box::new(opensudoku::OpenSudoku::new(text, options)),
                }
            }
        };
        Ok(Reader { decoder: Some(decoder), sink, error: None })
    }

    /// Whether the next record may have to wait for more input.
    pub fn is_drained(&self) -> bool {
        self.sink.ready() == 0 && self.decoder.as_ref().is_some_and(|decoder| decoder.is_drained())
    }

    /// Adds from one to `most` records, and says whether there were any. It waits only for the first.
    pub fn read_into(&mut self, records: &mut Vec<Record>, most: usize) -> io::Result<bool> {
        self.fill(most);
        if self.sink.ready() == 0 {
            return self.error.take().map_or(Ok(false), Err);
        }
        self.sink.hand_out(records);
        Ok(true)
    }

    /// Gives from one to `most` records, for as long as they are plain and follow each other line by line. Returns
    /// `None` if the next is not such a record. It waits only for the first.
    pub fn read_plain(&mut self, most: usize) -> Option<PlainRecords> {
        self.fill(1);
        let first = self.sink.first_ready().filter(|record| PlainRecords::grid_of(record).is_some())?;
        let mut plain = PlainRecords::from_place_of(first, most + 1);
        loop {
            self.sink.hand_out_plain(&mut plain, most);
            let Some(decoder) = &mut self.decoder else { return Some(plain) };
            if self.sink.can_be_bypassed() {
                let before = plain.grids.len();
                decoder.skim(&mut plain, most - before);
                self.sink.count += (plain.grids.len() - before) as u64;
            }
            if plain.grids.len() == most || self.sink.ready() > 0 || decoder.is_drained() {
                return Some(plain);
            }
            self.fill(1);
        }
    }

    /// Reads until `most` records are ready, or until one is and the rest would have to be waited for.
    fn fill(&mut self, most: usize) {
        self.sink.want(most);
        while let Some(decoder) = &mut self.decoder
            && (self.sink.ready() == 0 || !self.sink.is_full() && !decoder.is_drained())
        {
            let has_more = decoder.advance(&mut self.sink);
            if !matches!(has_more, Ok(true)) || self.sink.is_hopeless() {
                let closed = self.sink.close();
                (self.decoder, self.error) = (None, closed.and(has_more).err());
            }
        }
    }

    /// What was skipped since the last call, each with its place.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.sink.warnings)
    }
}
