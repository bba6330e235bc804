//! The options that name an output.

use std::path::{Path, PathBuf};

use unica_model::Refusal;
use unica_model::format::write::table::{Table, TableFormat};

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

    /// Gives the extension of the path in lower case.
    pub fn extension(&self) -> Option<String> {
        Some(self.path()?.extension()?.to_str()?.to_ascii_lowercase())
    }

    /// Whether a person is looking at the output.
    pub fn is_terminal(&self, context: &Context) -> bool {
        self.path().is_none() && context.console.is_terminal()
    }

    /// Gives the format of table that the extension names, if it names one. It refuses an extension that
    /// promises a format which unica does not write.
    pub fn table_format(&self) -> Result<Option<TableFormat>, Refusal> {
        match self.extension().as_deref() {
            Some("csv") => Ok(Some(TableFormat::Csv)),
            Some("jsonl" | "ndjson") => Ok(Some(TableFormat::JsonLines)),
            Some("xlsx") => Ok(Some(TableFormat::Xlsx)),
            Some(other @ ("xls" | "ods" | "json" | "gz" | "zst")) => Err(Refusal::Usage(format!(
                "cannot write a .{other} file; name it .csv, .jsonl or .xlsx, or choose with --format"
            ))),
            _ => Ok(None),
        }
    }

    pub fn open(&self, inputs: &[Source], context: &Context) -> Result<Output, Refusal> {
        Output::create(self.path(), inputs, context)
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
        /// Go on from where the same command stopped, if it did
        #[option(incidental)]
        resume: bool,
    }
}

impl Resumable {
    /// Opens the output. To resume, it reads past the records that are done.
    pub fn open_after(&self, input: &mut Input, context: &Context) -> Result<Output, Refusal> {
        match (self.resume, self.destination.path()) {
            (true, Some(path)) => Output::resume(path, input, context),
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
