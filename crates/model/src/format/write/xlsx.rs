//! A table as a workbook. All text goes into text cells, so grids keep their digits and nothing is
//! a formula.

use std::io::{self, BufRead, Write};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use serde_json::{Map, Value as Json};

/// The number of rows that one sheet holds below its header; further rows go on further sheets.
const ROWS_IN_A_SHEET: u32 = (1 << 20) - 1;

const LONGEST_CELL: usize = 32_767;

/// Says why a row of JSON Lines does not fit into a sheet, if it does not.
pub fn misfit(row: &[u8]) -> Option<String> {
    if row.len() <= LONGEST_CELL {
        return None;
    }
    let fields: Map<String, Json> = serde_json::from_slice(row).ok()?;
    fields.iter().find_map(|(name, field)| {
        let length = super::table::as_text(field).encode_utf16().count();
        (length > LONGEST_CELL).then(|| {
            format!("`{name}` has {length} characters, and a cell holds {LONGEST_CELL}; write .csv or .jsonl")
        })
    })
}

/// Turns `rows` of JSON Lines, whose fields are `names`, into a workbook.
pub fn pack(names: &[String], rows: &mut dyn BufRead, output: &mut (dyn Write + Send)) -> io::Result<()> {
    pack_in_sheets_of(ROWS_IN_A_SHEET, names, rows, output).map_err(|error| match error {
        XlsxError::IoError(error) => error,
        other => io::Error::other(other.to_string()),
    })
}

fn pack_in_sheets_of(
    capacity: u32,
    names: &[String],
    rows: impl BufRead,
    output: impl Write + Send,
) -> Result<(), XlsxError> {
    let mut workbook = Workbook::new();
    // With the present time, equal tables would not be equal files.
    workbook
        .set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    let as_text = Format::new().set_num_format("@");
    let (mut sheet, mut row) = (start_sheet(&mut workbook, names)?, 0);
    for line in rows.lines() {
        if row == capacity {
            (sheet, row) = (start_sheet(&mut workbook, names)?, 0);
        }
        row += 1;
        let fields: Map<String, Json> = serde_json::from_str(&line?).map_err(io::Error::from)?;
        for (column, field) in (0..).zip(fields.values()) {
            match field {
                Json::Null => continue,
                Json::Bool(flag) => sheet.write_boolean(row, column, *flag)?,
                Json::Number(number) if number.as_f64() < Some(1e15) => {
                    sheet.write_number(row, column, number.as_f64().unwrap_or_default())?
                }
                other => {
                    sheet.write_string_with_format(row, column, super::table::as_text(other), &as_text)?
                }
            };
        }
    }
    workbook.save_to_writer(output)
}

fn start_sheet<'a>(workbook: &'a mut Workbook, names: &[String]) -> Result<&'a mut Worksheet, XlsxError> {
    let sheet = workbook.add_worksheet_with_constant_memory()?;
    for (column, name) in (0..).zip(names) {
        sheet.write_string_with_format(0, column, name, &Format::new().set_bold())?;
        let is_grid =
            ["puzzle", "solution", "other_solution", "partial", "core", "forced"].contains(&name.as_str());
        sheet.set_column_width(column, if is_grid { 84 } else { 14 })?;
    }
    sheet.set_freeze_panes(1, 0)
}

#[cfg(test)]
mod tests {
    use calamine::{Data, Reader, Xlsx};

    use super::*;

    #[test]
    fn text_stays_text_and_rows_run_on_to_further_sheets() {
        let rows =
            "{\"a\":\"=1+1\",\"b\":7}\n{\"a\":\"0012\",\"b\":true}\n{\"a\":[\"x\",\"y\"],\"b\":null}\n";
        let mut bytes = Vec::new();
        pack_in_sheets_of(2, &["a".into(), "b".into()], rows.as_bytes(), &mut bytes).unwrap();
        let sheets = Xlsx::new(io::Cursor::new(bytes)).unwrap().worksheets();
        let cells: Vec<Vec<Data>> =
            sheets.iter().map(|(_, sheet)| sheet.cells().map(|cell| cell.2.clone()).collect()).collect();
        let text = |text: &str| Data::String(text.into());
        assert_eq!(cells[0][2..], [text("=1+1"), Data::Float(7.0), text("0012"), Data::Bool(true)]);
        assert_eq!(cells[1], [text("a"), text("b"), text("x y"), Data::Empty]);
    }
}
