//! Runs a command over a whole input: in parallel, in order, with progress and a summary.

use unica_model::Refusal;
use unica_model::format::write::table::Table;
use unica_model::words::counted;

use super::checkpoint::{Checkpoint, Extent};
use super::shard::{Assignment, Work};
use super::{Batch, Chunk, Context, Exit, Input, Note, Output, ProgressBar, Resumable, Summary};
use crate::batch;

/// Beyond this many, unreadable records are left to a table that gives their reasons.
const UNREADABLE_SHOWN_BESIDE_A_TABLE: u64 = 10;

/// The lines around the records of an output that is no table. A shard has none, and `merge` adds them.
#[derive(Clone, Copy)]
pub struct Frame {
    pub header: &'static str,
    /// Makes the last line from the number of records.
    pub trailer: fn(u64) -> String,
}

impl Frame {
    /// Writes the last line, which says that the output is whole, unless a part of the input may be missing.
    pub fn close(self, output: &mut Output, records: u64, exit: Exit) -> Result<(), Refusal> {
        if exit < Exit::BadInput { output.write((self.trailer)(records).as_bytes()) } else { Ok(()) }
    }
}

pub struct Pipeline<'a> {
    context: &'a Context,
    input: Input,
    output: Output,
    table: Option<Table>,
    frame: Option<Frame>,
    assignment: Option<Assignment>,
    /// How an earlier run went that wrote all of this shard.
    finished: Option<Run>,
    takes_plain: bool,
}

/// How a run went.
#[derive(Default)]
pub struct Run {
    pub exit: Exit,
    pub summary: Summary,
    /// The output was closed, or failed, before the input's end.
    pub was_cut_short: bool,
    unreadable: u64,
    causes_told: Vec<String>,
    /// The records that are done. They are counted only if the output can be resumed.
    extent: Extent,
    /// A source could not be read. That is not stored, since it may be mended before a resumption.
    has_source_error: bool,
    has_broken_source: bool,
    /// Whether more than empty lines came of the records.
    has_data: bool,
}

impl<'a> Pipeline<'a> {
    pub fn new(
        context: &'a Context,
        mut input: Input,
        destination: &Resumable,
    ) -> Result<Pipeline<'a>, Refusal> {
        let assignment = Assignment::of(context, &destination.destination)?;
        if let Some(assignment) = &assignment
            && let Some(run) = Run::finished(assignment, &mut input, context)
        {
            assignment.tell_finished(context);
            return Ok(Pipeline { finished: Some(run), ..Pipeline::without_output(context, input) });
        }
        let output = destination.open_after(&mut input, context)?;
        Ok(Pipeline { output, assignment, ..Pipeline::without_output(context, input) })
    }

    /// Makes a pipeline for a command whose results are files of their own.
    pub fn without_output(context: &'a Context, input: Input) -> Pipeline<'a> {
        Pipeline {
            context,
            input,
            output: Output::nowhere(context),
            table: None,
            frame: None,
            assignment: None,
            finished: None,
            takes_plain: false,
        }
    }

    pub fn with_table(self, table: &Table) -> Result<Pipeline<'a>, Refusal> {
        if self.assignment.is_some()
            && let Err(failure) = Assignment::can_hold(table)
        {
            self.output.abandon(false);
            return Err(failure);
        }
        Ok(Pipeline { output: self.output.holding(table)?, table: Some(table.clone()), ..self })
    }

    pub fn within(self, frame: Frame) -> Pipeline<'a> {
        Pipeline { frame: self.context.shard.is_none().then_some(frame), ..self }
    }

    /// Says whether the work can take a batch whose records are in [`Batch::plain`].
    pub fn taking_plain(self, takes_plain: bool) -> Pipeline<'a> {
        Pipeline { takes_plain, ..self }
    }

    pub fn run(self, work: impl Fn(&Batch, &mut Chunk) + Sync) -> Run {
        let Pipeline { context, mut input, mut output, table, frame, assignment, finished, takes_plain } =
            self;
        if let Some(run) = finished {
            run.summary.tell(&*context.console);
            return run;
        }
        let mut header =
            table.as_ref().map(Table::header).or(frame.map(|frame| frame.header.into())).unwrap_or_default();
        let output_has_reasons = table.iter().flat_map(|table| &table.names).any(|name| name == "reason");
        let most_unreadable = if output_has_reasons { UNREADABLE_SHOWN_BESIDE_A_TABLE } else { u64::MAX };
        let (console, length, identity) = (&*context.console, input.length(), context.identity());
        let (progress, mut run) = (ProgressBar::new(console), Run::default());
        progress.set(0, length, counted(0, "puzzle"));
        if let Some(Checkpoint { input, exit, summary, .. }) = output.resumed.take() {
            (run.extent, run.exit, run.summary) = (input, exit, summary);
            run.has_data = true;
            header.clear();
        }
        let can_be_resumed = output.can_be_resumed();
        let work = |mut batch: Batch| {
            let mut chunk =
                Chunk { notes: batch.warnings.drain(..).map(Note::Warning).collect(), ..Chunk::default() };
            let extent = can_be_resumed.then(|| Extent::of(&batch));
            if let Some(shard) = context.shard {
                batch.keep(shard);
            }
            work(&batch, &mut chunk);
            (batch.records, batch.plain) = (Vec::new(), None);
            (chunk, batch, extent)
        };
        let checkpoint =
            |run: &Run| Checkpoint::new(identity.clone(), run.extent, run.exit, run.summary.clone());
        let begun = output.write_reaching(&header, can_be_resumed.then(|| checkpoint(&run)));
        let sink = |(chunk, batch, extent): (Chunk, Batch, Option<Extent>)| {
            run.summary.merge(chunk.summary);
            progress.set(batch.bytes_read, length, counted(run.summary.records(), "puzzle"));
            for note in chunk.notes {
                run.tell(note, context, most_unreadable);
            }
            for error in &batch.errors {
                console.error(error);
            }
            let checkpoint = extent.map(|extent| {
                run.extent.add(extent);
                checkpoint(&run)
            });
            run.has_data = run.has_data || !chunk.data.trim_ascii().is_empty();
            output.write_reaching(&chunk.data, checkpoint)?;
            run.has_source_error |= !batch.errors.is_empty();
            run.has_broken_source |= batch.has_broken_source;
            chunk.failure.map_or(Ok(()), Err)
        };
        let largest = if takes_plain { batch::LARGEST_PLAIN } else { batch::LARGEST };
        let source = |size| if takes_plain { input.next_plain_batch(size) } else { input.next_batch(size) };
        let mut written =
            begun.and_then(|()| batch::stream_up_to(largest, context.threads, source, work, sink));
        drop(progress);
        if let Some(frame) = frame
            && !run.has_source_error
        {
            written = written.and_then(|()| frame.close(&mut output, run.summary.records(), run.exit));
        }
        if run.unreadable > most_unreadable {
            console.error(&format!(
                "{} more are unreadable; the column `reason` says why",
                run.unreadable - most_unreadable
            ));
        }
        if run.end(written, output, context)
            && let Some(assignment) = assignment
        {
            let work = Work::Records { input: run.extent, summary: run.summary.clone(), exit: run.exit };
            let sealed = assignment.seal(context, table.as_ref(), work);
            run.exit = run.exit.max(sealed.map_or_else(|refusal| console.report(refusal), |()| Exit::Done));
        }
        run
    }
}

impl Run {
    /// Gives the run that has just these records, and wrote nothing.
    pub fn of(summary: Summary) -> Run {
        Run { summary, ..Run::default() }
    }

    /// Gives the run that wrote the whole shard from the same records, if there was one.
    fn finished(assignment: &Assignment, input: &mut Input, context: &Context) -> Option<Run> {
        // A pipe that turns out to hold other records could not be read again.
        input.length()?;
        let Work::Records { input: extent, summary, exit } = assignment.finished(context)? else {
            return None;
        };
        if extent.is_next_in(input) && input.next_batch(1).is_none() {
            return Some(Run { extent, summary, exit, ..Run::default() });
        }
        input.rewind();
        None
    }

    /// Whether the input had a record, even if that was for another shard.
    pub fn has_records(&self) -> bool {
        self.summary.records() > 0 || self.extent.count > 0
    }

    /// Gives the file its name, unless it lacks a part of a source or all the sources. Returns whether it did.
    fn end(&mut self, written: Result<(), Refusal>, mut output: Output, context: &Context) -> bool {
        let has_records = self.has_records();
        let is_whole = !self.has_broken_source && (has_records || !self.has_source_error);
        let has_puzzles = self.summary.records() > self.unreadable || context.shard.is_some() && has_records;
        let is_all_refused = !self.has_data && self.exit >= Exit::BadInput && context.shard.is_none();
        if written.is_ok() && is_whole && (!has_puzzles || is_all_refused) && output.would_replace() {
            let cause = if has_puzzles { "no puzzle could be written" } else { "the input holds no puzzle" };
            self.exit = self.exit.max(context.console.report(output.leave_earlier(cause)));
            return false;
        }
        let ended = written
            .and_then(|()| if is_whole || !output.can_be_resumed() { output.finish() } else { Ok(()) });
        self.was_cut_short = ended.is_err();
        match ended {
            Ok(()) if !has_records && self.has_source_error => {}
            Ok(()) if has_records && self.summary.records() == 0 => {}
            Ok(()) => self.summary.tell(&*context.console),
            Err(failure) => self.exit = self.exit.max(context.console.report(failure)),
        }
        if self.was_cut_short || !is_whole {
            output.abandon(has_records);
        }
        self.exit = self.exit.max(if self.has_source_error { Exit::BadInput } else { Exit::Done });
        is_whole && !self.was_cut_short
    }

    fn tell(&mut self, note: Note, context: &Context, most_unreadable: u64) {
        match note {
            Note::FirstOfItsKind { cause, .. } if self.causes_told.contains(&cause) => {}
            Note::FirstOfItsKind { cause, message } => {
                self.causes_told.push(cause);
                context.console.warn(&message);
            }
            Note::Warning(message) => context.console.warn(&message),
            Note::Unreadable(message) => {
                self.exit = self.exit.max(Exit::BadInput);
                self.unreadable += 1;
                if self.unreadable <= most_unreadable {
                    context.console.error(&message);
                }
            }
            Note::Error(exit, message) => {
                self.exit = self.exit.max(exit);
                context.console.error(&message);
            }
        }
    }
}
