//! A job that has a row for each record.
//!
//! ```text
//!   Settings -> Options -+
//!                        +-> Job -> a finding for each puzzle -> Column -> Field
//!   columns --> Needs ---+
//! ```
//!
//! [`stream()`] runs one from files to a file, and [`Rows`] on records in memory. No front end knows a job by name,
//! so a job that is listed in [`COMMANDS`](crate::COMMANDS) is in all of them.

mod column;
mod format;
mod rows;
mod selection;
mod stream;
mod work;

use unica_model::Refusal;
use unica_model::puzzle::{Budget, Puzzle, Record, Status};
use unica_solve::engine::Answer;

pub(crate) use self::column::Heading;
pub use self::column::{Column, Kind, Row};
pub use self::format::write_line;
pub(crate) use self::format::{Chosen, Form, LINES, whole};
pub use self::rows::{Limits, Records, Rows};
pub use self::selection::Selection;
pub(crate) use self::stream::stream_into;
pub use self::stream::{declarations, stream};
use self::work::NoConclusion;
pub(crate) use self::work::RowsBy;
pub use self::work::ShortWay;
use crate::options::Options;
use crate::run::{Chunk, Context, Exit, Input, Item, Run};

pub trait Job: Sized + Sync + 'static {
    const NAME: &str;
    /// One line for the list of commands.
    const ABOUT: &str;
    /// The end of the command's help, with at least one example.
    const DETAILS: &str;

    type Options: Options;
    /// What the job works out about one puzzle.
    type Finding: Send + Sync + 'static;
    /// A part of the work that is done only if a column needs it.
    type Need: Copy + PartialEq + Sync + 'static;

    const COLUMNS: &[Column<Self::Finding, Self::Need>];
    /// The outputs that are no tables.
    const FORMS: &[(Form, Writer<Self>)] = &[];
    const OUTPUT: DefaultOutput = DefaultOutput::Table;
    /// Draws one puzzle with its finding, for a person at a terminal.
    const DRAW: Option<Drawing<Self>> = None;
    /// The default columns that a person at a terminal sees only by asking for columns or for a format.
    const SPOILERS: &[&str] = &[];

    fn new(
        options: Self::Options,
        selection: &Selection<Self::Finding, Self::Need>,
        budget: Budget,
    ) -> Result<Self, Refusal>;

    /// Gives a finding for each item, or none at all if no column needs them.
    fn work(&self, items: &[Item]) -> Vec<Self::Finding>;

    /// Gives a quicker way to the same findings for plain 9x9 puzzles, each of which must have one row.
    fn short_way(&self) -> Option<ShortWay<impl Fn(&Puzzle, Answer) -> Self::Finding>> {
        None::<ShortWay<NoConclusion<Self>>>
    }

    /// Reports what the user should hear about a finding, and gives the status for the summary.
    fn remark(&self, item: Item, finding: &Self::Finding, chunk: &mut Chunk) -> Option<Status>;

    /// Gives the number of rows for a record, which has no finding if it is unreadable.
    fn row_count(_finding: Option<&Self::Finding>) -> usize {
        1
    }

    /// Completes the job's own files, once the run has ended.
    fn finish(&self, _run: &Run) -> Result<(), Refusal> {
        Ok(())
    }

    /// Says how the whole run fails what the options demand of it, if it does.
    fn shortfall(&self, _run: &Run) -> Option<String> {
        None
    }
}

pub type Drawing<J> = fn(&J, Item, &<J as Job>::Finding) -> String;

/// How a [`Form`] is written.
pub enum Writer<J: Job> {
    /// The function appends the text of one row.
    Each(fn(&J, Row<J::Finding>, &mut Chunk)),
    /// The function does the whole run.
    Whole(fn(&Context, J::Options, Input) -> Result<Exit, Refusal>),
}

/// What is written if no option and no extension says it.
pub enum DefaultOutput {
    Table,
    FirstForm,
    /// The first form, unless the first puzzle's record calls for a table.
    TableIf(fn(&Record) -> bool),
}
