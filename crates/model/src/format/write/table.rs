//! Tables as CSV, TSV or JSON Lines, written a batch of rows at a time.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::puzzle::{Grid, Puzzle};
use crate::words::printable;

const IN_MEMORY: &str = "rows of equal length are written to memory";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TableFormat {
    Csv,
    Tsv,
    JsonLines,
    /// The rows are JSON Lines until [`super::xlsx`] packs them.
    Xlsx,
}

/// One cell of a table.
pub enum Field<'a> {
    Empty,
    Number(u64),
    /// The number is finite.
    Real(f64),
    Flag(bool),
    /// One of the program's own words.
    Word(&'static str),
    Grid(&'a Grid),
    /// A table shows the givens, and Python gives the whole puzzle.
    Puzzle(&'a Puzzle),
    /// A rating of which only this lower bound is known. It is text, so that no program takes it for the rating.
    AtLeast(String),
    Infinite,
    /// The text may be a user's, and so must not act as a formula or an escape sequence.
    Text(Cow<'a, str>),
    Json(Json),
    /// The program's own words, or pairs of them. In CSV, spaces part the items and `+` a pair.
    List(Vec<Json>),
}

impl<'a, T: Into<Field<'a>>> From<Option<T>> for Field<'a> {
    fn from(field: Option<T>) -> Field<'a> {
        field.map_or(Field::Empty, T::into)
    }
}

impl<'a> From<&'a Grid> for Field<'a> {
    fn from(grid: &'a Grid) -> Field<'a> {
        Field::Grid(grid)
    }
}

impl<'a> From<&'a str> for Field<'a> {
    fn from(text: &'a str) -> Field<'a> {
        Field::Text(text.into())
    }
}

impl From<String> for Field<'_> {
    fn from(text: String) -> Self {
        Field::Text(text.into())
    }
}

impl From<usize> for Field<'_> {
    fn from(number: usize) -> Self {
        Field::Number(number as u64)
    }
}

/// A format and the names of the columns.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub format: TableFormat,
    pub names: Vec<String>,
}

impl Table {
    pub fn new(format: TableFormat, names: &[&str]) -> Table {
        Table { format, names: names.iter().map(|&name| name.to_owned()).collect() }
    }

    /// What comes before the first row.
    pub fn header(&self) -> Vec<u8> {
        match self.format {
            TableFormat::Csv | TableFormat::Tsv => {
                self.rows([self.names.iter().map(|name| Field::from(&**name))])
            }
            TableFormat::JsonLines | TableFormat::Xlsx => Vec::new(),
        }
    }

    /// The text of `rows`, each of which has a field for each column.
    pub fn rows<'a>(&self, rows: impl IntoIterator<Item = impl Iterator<Item = Field<'a>>>) -> Vec<u8> {
        match self.format {
            TableFormat::Csv | TableFormat::Tsv => {
                let delimiter = if self.format == TableFormat::Tsv { b'\t' } else { b',' };
                let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
                let (mut record, mut scratch) = (csv::ByteRecord::new(), Vec::new());
                for row in rows {
                    record.clear();
                    row.for_each(|field| field.push_to(&mut record, &mut scratch));
                    writer.write_byte_record(&record).expect(IN_MEMORY);
                }
                writer.into_inner().expect(IN_MEMORY)
            }
            TableFormat::JsonLines | TableFormat::Xlsx => {
                let mut text = Vec::new();
                for row in rows {
                    let object: Map<_, _> =
                        self.names.iter().cloned().zip(row.map(Field::into_json)).collect();
                    text.extend(to_json_text(&object.into()).bytes());
                    text.push(b'\n');
                }
                text
            }
        }
    }
}

impl Field<'_> {
    pub fn list(items: impl Iterator<Item = impl Into<Json>>) -> Self {
        Field::List(items.map(Into::into).collect())
    }

    #[inline]
    fn push_to(self, record: &mut csv::ByteRecord, scratch: &mut Vec<u8>) {
        let mut push_grid = |grid: &Grid| {
            scratch.clear();
            grid.write_line(scratch);
            record.push_field(scratch);
        };
        match self {
            Field::Empty => record.push_field(b""),
            Field::Number(number) => record.push_field(itoa::Buffer::new().format(number).as_bytes()),
            Field::Real(real) => record.push_field(real.to_string().as_bytes()),
            Field::Flag(flag) => record.push_field(if flag { b"true" } else { b"false" }),
            Field::Word(word) => record.push_field(word.as_bytes()),
            Field::Grid(grid) => push_grid(grid),
            Field::Puzzle(puzzle) => push_grid(puzzle.givens()),
            Field::AtLeast(bound) => record.push_field(format!(">={bound}").as_bytes()),
            Field::Infinite => record.push_field(b"inf"),
            Field::Text(text) => record.push_field(inert(&text).as_bytes()),
            Field::Json(json) => record.push_field(json.to_string().as_bytes()),
            Field::List(items) => record.push_field(as_text(&items.into()).as_bytes()),
        }
    }

    pub fn into_json(self) -> Json {
        match self {
            Field::Empty => Json::Null,
            Field::Number(number) => number.into(),
            Field::Real(real) if real.fract() == 0.0 && real.abs() < 1e15 => (real as i64).into(),
            Field::Real(real) => real.into(),
            Field::Flag(flag) => flag.into(),
            Field::Word(word) => word.into(),
            Field::Grid(grid) => grid.to_string().into(),
            Field::Puzzle(puzzle) => puzzle.givens().to_string().into(),
            Field::AtLeast(bound) => format!(">={bound}").into(),
            Field::Infinite => "inf".into(),
            Field::Text(text) => text.into(),
            Field::Json(json) => json,
            Field::List(items) => items.into(),
        }
    }
}

/// Writes JSON on one line. It escapes the control characters that JSON allows, since a terminal may obey them.
pub fn to_json_text(json: &Json) -> String {
    let text = json.to_string();
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    if text.contains(char::is_control) { text.chars().map(escape).collect() } else { text }
}

/// Turns a field of JSON Lines into the text of one cell.
pub(crate) fn as_text(json: &Json) -> String {
    let joined = |items: &[Json], separator| items.iter().map(as_text).collect::<Vec<_>>().join(separator);
    match json {
        Json::String(text) => text.clone(),
        Json::Array(items) => {
            let item = |item: &Json| item.as_array().map_or_else(|| as_text(item), |pair| joined(pair, "+"));
            items.iter().map(item).collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    }
}

/// Text that a spreadsheet would take for a formula gets the apostrophe that marks it as text. A number is none.
fn inert(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number() {
        format!("'{text}").into()
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(format: TableFormat) -> String {
        let table = Table { format, names: ["a", "b", "c", "d"].map(String::from).into() };
        let row = [Field::from("=1+1"), Field::from("x,\"y\"\x1b"), Field::Empty, Field::Number(7)];
        String::from_utf8([table.header(), table.rows([row.into_iter()])].concat()).unwrap()
    }

    #[test]
    fn users_text_stays_text_in_csv() {
        assert_eq!(written(TableFormat::Csv), "a,b,c,d\n'=1+1,\"x,\"\"y\"\"\\u{1b}\",,7\n");
    }

    #[test]
    fn a_signed_number_stays_a_number_and_a_formula_does_not() {
        for number in ["-1.5", "+3", "-2e-7"] {
            assert_eq!(inert(number), number);
        }
        for formula in ["-1+2", "-inf", "+A1", "-", "@1"] {
            assert_eq!(inert(formula), format!("'{formula}"));
        }
    }

    #[test]
    fn json_lines_keep_types_and_the_text_as_it_was() {
        assert_eq!(
            written(TableFormat::JsonLines),
            "{\"a\":\"=1+1\",\"b\":\"x,\\\"y\\\"\\u001b\",\"c\":null,\"d\":7}\n"
        );
    }
}
