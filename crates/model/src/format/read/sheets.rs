//! How much each sheet of a workbook holds, so that a copy of its records can tell what it would leave out.

use std::io::{self, Cursor};

use calamine::{Data, DataRef, Ods, Reader, Xlsx};
use itertools::Itertools;

/// A sheet that is not empty.
pub struct Sheet {
    pub name: String,
    /// These count the rows, and the columns, that have a filled cell.
    pub rows: usize,
    pub columns: usize,
}

/// Lists the filled sheets of an xlsx or ods file. The file must have been read for its records before, since
/// only that guards against one which unpacks to too much.
pub fn filled_sheets(packed: &[u8]) -> io::Result<Vec<Sheet>> {
    let mut sheets = Vec::new();
    let mut add = |name, cells: &mut dyn Iterator<Item = (usize, usize)>| {
        let mut rows = 0;
        let lines = cells.chunk_by(|&(row, _)| row);
        let columns = lines.into_iter().inspect(|_| rows += 1).flat_map(|(_, cells)| cells);
        let columns = columns.map(|(_, column)| column).unique().count();
        sheets.extend((rows > 0).then_some(Sheet { name, rows, columns }));
    };
    if let Ok(mut workbook) = Ods::new(Cursor::new(packed)) {
        for (name, range) in workbook.worksheets() {
            let filled = range.used_cells().filter(|(.., data)| **data != Data::Empty);
            add(name, &mut filled.map(|(row, column, _)| (row, column)));
        }
    } else {
        let mut workbook = Xlsx::new(Cursor::new(packed)).map_err(io::Error::other)?;
        for name in workbook.sheet_names() {
            let Ok(mut reader) = workbook.worksheet_cells_reader(&name) else {
                // A sheet with a chart has no cells, and is not empty.
                add(name, &mut [(0, 0)].into_iter());
                continue;
            };
            let cells = std::iter::from_fn(|| reader.next_cell().ok().flatten());
            let filled =
                cells.filter(|cell| *cell.get_value() != DataRef::Empty).map(|cell| cell.get_position());
            add(name, &mut filled.map(|(row, column)| (row as usize, column as usize)));
        }
    }
    Ok(sheets)
}
