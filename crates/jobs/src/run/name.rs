//! What the name of an output promises about its content.

use std::path::Path;

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::format::write::compress::Compression;

/// Programs expect something of these extensions that no command writes, but for the PDF of sheets.
const FOREIGN: &str = "7z arrow avro bz2 db doc docx eps feather gif h5 hdf5 jpeg jpg lz4 mat npy npz ods orc parquet \
    pdf pickle pkl png pptx pt rar rds rtf safetensors sqlite tar tgz tif tiff toml webp xls xlsb xlsm xml xz yaml yml zip";

/// Some commands write these, and the others must not put plain text or CSV under them.
const STRUCTURED: [&str; 7] = ["htm", "html", "json", "jsonl", "ndjson", "svg", "xlsx"];

#[derive(Default)]
pub(super) struct Name {
    /// The extension is in lower case. In `a.csv.gz` it is `csv`.
    pub extension: Option<String>,
    pub compression: Option<Compression>,
}

impl Name {
    pub fn of(path: &Path) -> Name {
        let last = |path: &Path| Some(path.extension()?.to_str()?.to_ascii_lowercase());
        match last(path).as_deref().and_then(Compression::of) {
            None => Name { extension: last(path), compression: None },
            compression => Name { extension: last(&path.with_extension("")), compression },
        }
    }

    pub fn refuse_foreign(&self) -> Result<(), Refusal> {
        match self.extension.as_deref() {
            Some(own) if FOREIGN.split_whitespace().any(|foreign| foreign == own) => {
                Err(Refusal::Usage(format!(
                    "cannot write a .{own} file; a table can be .csv, .tsv, .jsonl or .xlsx, and text can end in .gz or .zst"
                )))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a name that promises a table or another format, unless it is one of those that are `written`.
    pub fn refuse_other_than(&self, written: &[&str]) -> Result<(), Refusal> {
        let advice = || format!("name it {}", written.iter().map(|own| format!(".{own}")).join(" or "));
        match self.extension.as_deref() {
            Some(own) if written.contains(&own) => Ok(()),
            Some(own @ ("csv" | "tsv")) => Err(not_written(own, &advice())),
            _ => self.refuse_structured(&advice()),
        }
    }

    /// Refuses a name that promises more than plain text. `advice` says which names would do.
    pub fn refuse_structured(&self, advice: &str) -> Result<(), Refusal> {
        self.refuse_foreign()?;
        match self.extension.as_deref() {
            Some(own) if STRUCTURED.contains(&own) => Err(not_written(own, advice)),
            _ => Ok(()),
        }
    }
}

fn not_written(extension: &str, advice: &str) -> Refusal {
    Refusal::Usage(format!("this output cannot be a .{extension} file; {advice}"))
}
