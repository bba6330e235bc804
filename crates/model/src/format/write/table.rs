//! Tables as CSV, TSV or JSON Lines, written a batch of rows at a time.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::puzzle::{Grid, Puzzle};
use crate::words::printable;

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
    /// A number such as `6.671e21`. One that is beyond a float is text in JSON.
    Scientific(String),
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
        let mut text = Vec::new();
        for row in rows {
            let mut fields = Vec::from_iter(row).into_iter();
            self.write_fields(fields.len(), |_| fields.next(), &mut text);
        }
        text
    }

    /// Appends one row. `field` is asked for each column in turn, and may give `None` for an empty field. An
    /// iterator would move each field once more, which takes longer than writing it.
    #[inline(always)]
    pub fn write_row<'a>(&self, field: impl FnMut(usize) -> Option<Field<'a>>, text: &mut Vec<u8>) {
        self.write_fields(self.names.len(), field, text);
    }

    #[inline(always)]
    fn write_fields<'a>(
        &self,
        count: usize,
        mut field: impl FnMut(usize) -> Option<Field<'a>>,
        text: &mut Vec<u8>,
    ) {
        let separator = match self.format {
            TableFormat::Csv => b',',
            TableFormat::Tsv => b'\t',
            TableFormat::JsonLines | TableFormat::Xlsx => return self.write_object(&mut field, text),
        };
        let start = text.len();
        for column in 0..count {
            if column > 0 {
                text.push(separator);
            }
            if let Some(field) = &field(column) {
                field.write(separator, text);
            }
        }
        // Readers skip an empty line.
        if text.len() == start {
            text.extend_from_slice(b"\"\"");
        }
        text.push(b'\n');
    }

    fn write_object<'a>(&self, field: &mut dyn FnMut(usize) -> Option<Field<'a>>, text: &mut Vec<u8>) {
        let values = (0..).map(|column| Field::from(field(column)).into_json());
        let object: Map<_, _> = self.names.iter().cloned().zip(values).collect();
        text.extend(to_json_text(&object.into()).bytes());
        text.push(b'\n');
    }
}

impl Field<'_> {
    pub fn list(items: impl Iterator<Item = impl Into<Json>>) -> Self {
        Field::List(items.map(Into::into).collect())
    }

    /// Appends the field as CSV has it. Numbers and grids never need quotes.
    #[inline]
    fn write(&self, separator: u8, text: &mut Vec<u8>) {
        match *self {
            Field::Empty => {}
            Field::Number(number) => text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Field::Real(real) => text.extend_from_slice(real.to_string().as_bytes()),
            Field::Scientific(ref number) => text.extend_from_slice(number.as_bytes()),
            Field::Flag(flag) => text.extend_from_slice(if flag { b"true" } else { b"false" }),
            Field::Word(word) => write_quoted(word, separator, text),
            Field::Grid(grid) => grid.write_line(text),
            Field::Puzzle(puzzle) => puzzle.givens().write_line(text),
            Field::AtLeast(ref bound) => write_quoted(&format!(">={bound}"), separator, text),
            Field::Infinite => text.extend_from_slice(b"inf"),
            Field::Text(ref words) => write_quoted(&inert(words), separator, text),
            Field::Json(ref json) => write_quoted(&json.to_string(), separator, text),
            Field::List(ref items) => write_quoted(&as_text(&items.clone().into()), separator, text),
        }
    }

    pub fn into_json(self) -> Json {
        match self {
            Field::Empty => Json::Null,
            Field::Number(number) => number.into(),
            Field::Real(real) if real.fract() == 0.0 && real.abs() < 1e15 => (real as i64).into(),
            Field::Real(real) => real.into(),
            Field::Scientific(number) => match number.parse::<f64>() {
                Ok(real) if real.is_finite() => Field::Real(real).into_json(),
                _ => number.into(),
            },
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

/// Appends a field, in quotes if it needs them. The `csv` crate writes the same, but its row takes a quarter of the
/// time that deciding an easy puzzle does.
fn write_quoted(field: &str, separator: u8, text: &mut Vec<u8>) {
    if field.bytes().any(|byte| matches!(byte, b'"' | b'\r' | b'\n') || byte == separator) {
        text.extend_from_slice(format!("\"{}\"", field.replace('"', "\"\"")).as_bytes());
    } else {
        text.extend_from_slice(field.as_bytes());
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
    fn rows_are_written_as_the_csv_crate_would() {
        let texts = ["", "a", "a,b", "a\tb", "\"", "say \"no\"", " é ", "a\nb", "a\rb", "#a"];
        let pairs = texts.iter().flat_map(|&first| texts.map(|second| vec![first, second]));
        for row in pairs.chain(texts.map(|only| vec![only])) {
            for (format, separator) in [(TableFormat::Csv, b','), (TableFormat::Tsv, b'\t')] {
                let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
                writer.write_record(&row).unwrap();
                let own = Table::new(format, &row).rows([row.iter().copied().map(Field::Word)]);
                assert_eq!(own, writer.into_inner().unwrap(), "{row:?}");
            }
        }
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
