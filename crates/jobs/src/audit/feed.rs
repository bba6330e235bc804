//! The records of an audit on their way in.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::puzzle::Record;
use unica_model::words::{counted, grouped, listed};

use crate::run::{Context, Exit, Input, ProgressBar, Source};

const UNREADABLE_SHOWN: u64 = 10;

/// Hands out the records of an input, and tells the user what is wrong with it.
pub(super) struct Feed<'a> {
    length: Option<u64>,
    input: Input,
    bar: ProgressBar<'a>,
    context: &'a Context,
    unreadable: u64,
    /// The names of the sources that have given a puzzle.
    fruitful: HashSet<Arc<str>>,
    error: Option<String>,
}

impl<'a> Feed<'a> {
    pub fn new(input: Input, context: &'a Context) -> Feed<'a> {
        Feed {
            bar: ProgressBar::new(&*context.console),
            length: input.length(),
            input,
            context,
            unreadable: 0,
            fruitful: HashSet::new(),
            error: None,
        }
    }

    /// Gives up to `most` records. The feed ends at a source that cannot be read, since counts of a part would
    /// pass for those of the whole.
    pub fn next(&mut self, most: usize) -> Option<Vec<Record>> {
        if self.error.is_some() {
            return None;
        }
        let batch = self.input.next_batch(most)?;
        self.bar.set(
            batch.bytes_read,
            self.length,
            counted(batch.records_before + batch.records.len() as u64, "puzzle"),
        );
        for warning in &batch.warnings {
            self.context.console.warn(warning);
        }
        for record in &batch.records {
            let Err(cause) = &record.puzzle else { continue };
            self.unreadable += 1;
            if self.unreadable <= UNREADABLE_SHOWN {
                self.context.console.error(&record.locate(cause));
            }
        }
        let readable = batch.records.iter().filter(|record| record.puzzle.is_ok());
        self.fruitful.extend(readable.map(|record| &record.source).dedup().cloned());
        self.error = batch.errors.into_iter().next();
        Some(batch.records)
    }

    /// Gives the name of a source that has had no readable puzzle so far.
    pub fn barren_source(&self) -> Option<String> {
        self.input.sources().iter().map(Source::name).find(|name| !self.fruitful.contains(name.as_str()))
    }

    /// Fails if a source could not be read, or if there was no puzzle at all.
    pub fn finish(self) -> Result<Exit, Refusal> {
        if self.unreadable > UNREADABLE_SHOWN {
            self.context
                .console
                .error(&format!("{} more are unreadable", grouped(self.unreadable - UNREADABLE_SHOWN)));
        }
        match self.error {
            Some(error) => Err(Refusal::Unreadable(error)),
            None if self.fruitful.is_empty() => {
                let names = listed(self.input.sources().iter().map(Source::name));
                Err(Refusal::Unreadable(format!("there is no readable puzzle in {names}")))
            }
            None => Ok(if self.unreadable > 0 { Exit::BadInput } else { Exit::Done }),
        }
    }
}
