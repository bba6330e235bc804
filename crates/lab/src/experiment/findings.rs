//! What a study gives: a page that is built from top to bottom, and the files beside it.

use unica_jobs::html::Page;
use unica_model::format::write::table::{Field, Table, TableFormat};

use super::ledger::REPORT_FILE;
use super::manifest::Manifest;
use super::provenance::Provenance;

/// The header, and then the other rows.
pub(super) type Rows = Vec<Vec<String>>;

enum Block {
    Text(&'static str, String),
    Table(Rows),
    Figure(String),
}

#[derive(Default)]
pub(super) struct Findings {
    parts: Vec<Block>,
    /// The name and the content of each file.
    files: Vec<(String, String)>,
    pub conclusion: Conclusion,
}

/// What the user is told at the end.
#[derive(Default)]
pub struct Conclusion {
    /// The main table, for a program and for a terminal.
    pub csv: String,
    pub text: String,
    /// The verdict is one sentence, or is empty.
    pub verdict: String,
    pub has_dispute: bool,
    /// Whether an outside program failed, or a claim of the manifest does not hold.
    pub has_failure: bool,
}

impl Findings {
    pub fn heading(&mut self, text: &str) {
        self.parts.push(Block::Text("h2", text.to_owned()));
    }

    pub fn text(&mut self, text: &str) {
        self.parts.push(Block::Text("p", text.to_owned()));
    }

    /// Adds a table to the page and as `NAME.csv`. The first one added is the main table.
    pub fn table(&mut self, name: &str, rows: Rows) {
        if self.conclusion.csv.is_empty() {
            (self.conclusion.csv, self.conclusion.text) = (to_csv(&rows), aligned(&rows));
        }
        self.file(format!("{name}.csv"), to_csv(&rows));
        self.show(rows);
    }

    /// Adds a table to the page alone.
    pub fn show(&mut self, rows: Rows) {
        self.parts.push(Block::Table(rows));
    }

    /// Adds a table as `NAME.csv` alone.
    pub fn data(&mut self, name: &str, rows: Rows) {
        self.file(format!("{name}.csv"), to_csv(&rows));
    }

    /// Adds a figure to the page and as `NAME.svg`.
    pub fn figure(&mut self, name: &str, svg: String) {
        self.file(format!("{name}.svg"), svg.clone());
        self.parts.push(Block::Figure(svg));
    }

    pub fn file(&mut self, name: String, content: String) {
        self.files.push((name, content));
    }

    /// Gives the report, the files beside it, and the conclusion.
    pub fn finish(
        mut self,
        manifest: &Manifest,
        provenance: &Provenance,
    ) -> (Vec<(String, String)>, Conclusion) {
        let mut page = Page::new(manifest.entries.title.as_deref().unwrap_or(&manifest.name));
        manifest.entries.notes.iter().for_each(|notes| page.text("p", notes));
        for part in &self.parts {
            match part {
                Block::Text(tag, text) => page.text(tag, text),
                Block::Table(rows) => page.table(rows),
                Block::Figure(svg) => page.figure(svg),
            }
        }
        page.text("pre", &manifest.text_to_share());
        page.text("pre", &provenance.to_json());
        self.file(REPORT_FILE.to_owned(), page.finish());
        (self.files, self.conclusion)
    }
}

fn to_csv(rows: &Rows) -> String {
    let table = Table { format: TableFormat::Csv, names: Vec::new() };
    // Text that starts with a minus sign is defused, which a number must not be.
    let field = |cell: &String| match cell.parse::<f64>() {
        Ok(number) if number < 0.0 && number.is_finite() => Field::Real(number),
        _ => Field::Text(cell.clone().into()),
    };
    String::from_utf8_lossy(&table.rows(rows.iter().map(|row| row.iter().map(field)))).into_owned()
}

/// Lays the rows out in columns, the first aligned to the left and the others to the right.
pub(super) fn aligned(rows: &Rows) -> String {
    let room = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let rest: String =
            (1..row.len()).map(|column| format!("  {:>1$}", row[column], room(column))).collect();
        format!("{:1$}{rest}\n", row[0], room(0))
    };
    rows.iter().map(line).collect()
}

/// Gives the share in percent, or an empty string if the whole is 0.
pub(super) fn share(part: usize, whole: usize) -> String {
    if whole == 0 { String::new() } else { format!("{:.2}", 100.0 * part as f64 / whole as f64) }
}
