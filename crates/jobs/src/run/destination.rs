//! The options that name an output.

use std::path::{Path, PathBuf};

use unica_model::Refusal;
use unica_model::format::write::table::{Table, TableFormat};

use super::draft::companions;
use super::name::Name;
use super::{Context, Input, Output, Source};

crate::options! {
    pub struct Destination {
        /// Write to this file instead of standard output
        #[option(incidental, short = 'o', value = "FILE")]
        output: Option<PathBuf>,
    }
}

impl Destination {
    pub fn at(path: &Path) -> Destination {
        Destination { output: Some(path.to_owned()) }
    }

    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn name(&self) -> Name {
        self.path().map(Name::of).unwrap_or_default()
    }

    /// Gives the extension of the path in lower case, without that of a compression.
    pub fn extension(&self) -> Option<String> {
        self.name().extension
    }

    /// Whether a run that wrote to this file is under way, or has left its part to be resumed.
    pub fn has_unfinished_run(&self) -> bool {
        self.path().is_some_and(|path| companions(path)[0].exists())
    }

    pub fn is_compressed(&self) -> bool {
        self.name().compression.is_some()
    }

    /// Refuses a name that promises something else than the plain text which the command writes.
    pub fn require_text(&self) -> Result<(), Refusal> {
        self.name().refuse_structured("it writes plain text")
    }

    /// Refuses a name that promises a table or another format, unless it is one of those that are `written`.
    pub fn require_among(&self, written: &[&str]) -> Result<(), Refusal> {
        self.name().refuse_other_than(written)
    }

    /// Whether a person is looking at the output.
    pub fn is_terminal(&self, context: &Context) -> bool {
        self.path().is_none() && context.console.is_terminal()
    }

    /// Gives the format of table that the extension names, if it names one. It refuses an extension that
    /// promises something else than a table or plain text.
    pub fn table_format(&self) -> Result<Option<TableFormat>, Refusal> {
        match self.extension().as_deref() {
            Some("csv") => Ok(Some(TableFormat::Csv)),
            Some("tsv") => Ok(Some(TableFormat::Tsv)),
            Some("jsonl" | "ndjson") => Ok(Some(TableFormat::JsonLines)),
            Some("xlsx") => Ok(Some(TableFormat::Xlsx)),
            _ => self.name().refuse_structured("name it .csv, .tsv, .jsonl or .xlsx").map(|()| None),
        }
    }

    pub fn open(&self, inputs: &[Source], context: &Context) -> Result<Output, Refusal> {
        Output::create(self.path(), inputs, context)
    }

    pub fn open_pdf(&self, inputs: &[Source], context: &Context) -> Result<Output, Refusal> {
        self.require_among(&["pdf"])?;
        Output::create_pdf(self.path(), inputs, context)
    }

    /// Opens the output, and writes the header of `table`.
    pub fn open_table(&self, table: &Table, inputs: &[Source], context: &Context) -> Result<Output, Refusal> {
        let mut output = self.open(inputs, context)?.holding(table)?;
        output.write(&table.header())?;
        Ok(output)
    }
}

crate::options! {
    /// The destination of a command that writes its records one after another.
    pub struct Resumable {
        destination: Destination,
        /// Refuse to start anew if the unfinished run of this output is another one
        #[option(advanced, incidental)]
        resume: bool,
    }
}

impl Resumable {
    /// Opens the output. To go on with an unfinished run, it reads past the records that are done.
    pub fn open_after(&self, input: &mut Input, context: &Context) -> Result<Output, Refusal> {
        match (self.resume, self.destination.path()) {
            (must, Some(path)) => Output::resume(path, input, context, must),
            (true, None) if self.destination.output.is_none() => {
                Err(Refusal::usage("--resume needs --output"))
            }
            _ => self.destination.open(input.sources(), context),
        }
    }
}

crate::options! {
    /// The destination of a command that writes one table with fixed columns.
    pub struct TableOutput {
        /// Format of the table [default: by the extension of the output, or else csv]
        format: Option<TableFormat>,
        destination: Destination,
    }
}

impl TableOutput {
    pub fn format(&self) -> Result<TableFormat, Refusal> {
        match self.format {
            Some(format) => Ok(format),
            None => Ok(self.destination.table_format()?.unwrap_or(TableFormat::Csv)),
        }
    }
}
