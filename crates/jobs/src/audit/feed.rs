//! The records of an audit on their way in.

use unica_model::Refusal;
use unica_model::puzzle::Record;
use unica_model::words::{counted, grouped};

use crate::run::{Context, Exit, Input, ProgressBar};

const UNREADABLE_SHOWN: u64 = 10;

/// Hands out the records of an input, and tells the user what is wrong with it.
pub(super) struct Feed<'a> {
    length: Option<u64>,
    input: Input,
    bar: ProgressBar<'a>,
    context: &'a Context,
    unreadable: u64,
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
        self.error = batch.errors.into_iter().next();
        Some(batch.records)
    }

    pub fn finish(self) -> Result<Exit, Refusal> {
        if self.unreadable > UNREADABLE_SHOWN {
            self.context
                .console
                .error(&format!("{} more are unreadable", grouped(self.unreadable - UNREADABLE_SHOWN)));
        }
        match self.error {
            Some(error) => Err(Refusal::Unreadable(error)),
            None => Ok(if self.unreadable > 0 { Exit::BadInput } else { Exit::Done }),
        }
    }
}
