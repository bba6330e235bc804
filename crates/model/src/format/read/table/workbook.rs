//! xlsx and ods workbooks, through calamine. Each sheet is a table, and those without a grid are
//! notes on the others. calamine trusts a file's sizes, so they are measured first.

use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use calamine::{Data, Ods, Reader, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::{FORMULA, Outcome, Table, TableRow};
use crate::format::read::fault::{Fault, Quoted};
use crate::format::read::input::{Bytes, refusal};
use crate::format::read::options::Options;
use crate::format::read::record::names;
use crate::format::read::record::terms::Terms;
use crate::format::read::sink::Sink;
use crate::words::listed;

const LARGEST_PACKED: u64 = 512 << 20;
const LARGEST_UNPACKED: u64 = 1 << 30;
/// A workbook may unpack to this much, and to so many times its size on top. Real ones reach 30 times.
const ALLOWANCE: (u64, u64) = (16 << 20, 200);
/// What a cell costs in memory beyond its text.
const CELL_COST: u64 = 32;
const MOST_COLUMNS: u32 = 16_384;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

fn damaged(error: impl std::fmt::Display) -> io::Error {
    refusal(format!("the workbook is damaged: {error}"))
}

/// The bytes that the workbook may still unpack to.
#[derive(Clone, Copy)]
struct Room(u64);

impl Room {
    fn take(&mut self, bytes: u64) -> io::Result<()> {
        let too_large = || {
            refusal(format!(
                "the workbook unpacks to over 1 GB, or over {} times its size; save it as CSV",
                ALLOWANCE.1
            ))
        };
        self.0 = self.0.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }
}

pub(in super::super) fn read(bytes: Bytes, options: &Arc<Options>, sink: &mut Sink) -> io::Result<()> {
    let mut packed = Vec::new();
    if bytes.take(LARGEST_PACKED).read_to_end(&mut packed)? as u64 == LARGEST_PACKED {
        return Err(refusal("the workbook is over 512 MB; save it as CSV"));
    }
    let room = Room(LARGEST_UNPACKED.min(ALLOWANCE.0 + ALLOWANCE.1 * packed.len() as u64));
    let mut archive = ZipArchive::new(Cursor::new(&packed[..])).map_err(damaged)?;
    let is_ods = archive.index_for_name("content.xml").is_some();
    if !is_ods && archive.index_for_name("[Content_Types].xml").is_none() {
        return Err(refusal("it is a zip archive and no workbook; unpack it first"));
    }
    measure_parts(&mut archive, room)?;
    let mut sheets = Sheets { options, sink, room, notes: Terms::default(), refusal: None };
    if is_ods {
        measure_repeats(&mut archive, room)?;
        sheets.read_ods(&packed)?;
    } else {
        sheets.read_xlsx(&packed)?;
    }
    sheets.sink.provisional = sheets.sink.count as usize;
    // A jigsaw comes as its givens, its map and perhaps its solution, each on a sheet or in a block of its own.
    if 3 * sheets.sink.maps >= sheets.sink.count {
        sheets.sink.amend(|_| Err(Fault::Map));
    }
    if !sheets.notes.is_empty() {
        sheets.sink.amend(|puzzle| sheets.notes.hold(puzzle, options));
    }
    match (sheets.sink.count, sheets.refusal) {
        (0, cause) => Err(cause.unwrap_or_else(|| refusal("no sheet holds a grid"))),
        _ => Ok(()),
    }
}

/// The sizes that an archive states may be false, so its parts are unpacked to count them.
fn measure_parts(archive: &mut Archive, room: Room) -> io::Result<()> {
    let (mut stated, mut real) = (room, room);
    for index in 0..archive.len() {
        stated.take(archive.by_index_raw(index).map_err(damaged)?.size())?;
    }
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(real.0 + 1);
        real.take(io::copy(&mut part, &mut io::sink()).map_err(damaged)?)?;
    }
    Ok(())
}

/// In ods, a few bytes can repeat a cell or a row a million times, and calamine fills in all cells
/// up to the last one with content.
fn measure_repeats(archive: &mut Archive, mut room: Room) -> io::Result<()> {
    let mut xml =
        quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml").map_err(damaged)?));
    let number = |tag: &BytesStart, name| {
        let text = tag.try_get_attribute(name).ok().flatten().map(|attribute| attribute.value.into_owned());
        text.map_or(1, |text| text.parse::<u32>().map_or(u64::from(u32::MAX), u64::from))
    };
    let (mut buffer, mut paid) = (Vec::new(), 0_u64);
    let [mut height, mut width, mut column, mut rows, mut copies] = [0_u64; 5];
    loop {
        buffer.clear();
        let event = xml.read_event_into(&mut buffer).map_err(damaged)?;
        let mut content = 0;
        match &event {
            Event::Eof => return Ok(()),
            Event::Start(tag) | Event::Empty(tag) => match tag.name().as_ref() {
                "table:table" => [height, width, paid] = [0; 3],
                "table:table-row" => {
                    rows = number(tag, "table:number-rows-repeated");
                    (height, column) = (height.saturating_add(rows), 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    copies = number(tag, "table:number-columns-repeated");
                    column = column.saturating_add(copies);
                    content = if tag.contains("value") || tag.contains("formula") {
                        tag.len() as u64 / 8 + 1
                    } else {
                        0
                    };
                }
                "text:s" => content = number(tag, "text:c"),
                _ => {}
            },
            Event::Text(text) => content = text.trim().len() as u64,
            _ => {}
        }
        if content > 0 {
            width = width.max(column);
            let area = height.saturating_mul(width).saturating_mul(CELL_COST);
            room.take(
                area.saturating_sub(paid).saturating_add(content.saturating_mul(copies).saturating_mul(rows)),
            )?;
            paid = area;
        }
    }
}

struct Sheets<'a> {
    options: &'a Arc<Options>,
    sink: &'a mut Sink,
    room: Room,
    /// What the sheets without grids say.
    notes: Terms,
    /// Why a sheet without grids is no table of puzzles, in case none is.
    refusal: Option<io::Error>,
}

/// A cell's row and column from 0, and its content.
type SheetCell = ((u32, u32), Data);

impl Sheets<'_> {
    fn read_xlsx(&mut self, packed: &[u8]) -> io::Result<()> {
        let mut workbook = Xlsx::new(Cursor::new(packed)).map_err(damaged)?;
        for name in self.chosen(workbook.sheet_names())? {
            let mut cells = match workbook.worksheet_cells_reader(&name) {
                Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
                cells => cells.map_err(damaged)?,
            };
            let (start, end) = (cells.dimensions().start, cells.dimensions().end);
            let next = || {
                let cell = cells.next_cell_with_formula().map_err(damaged).transpose()?;
                Some(cell.map(|cell| match Data::from(cell.value) {
                    Data::Empty if cell.formula.is_some() => (cell.pos, Data::String(FORMULA.to_owned())),
                    data => (cell.pos, data),
                }))
            };
            self.read_sheet(&name, within(start, end, std::iter::from_fn(next)))?;
        }
        Ok(())
    }

    fn read_ods(&mut self, packed: &[u8]) -> io::Result<()> {
        let mut workbook = Ods::new(Cursor::new(packed)).map_err(damaged)?;
        for name in self.chosen(workbook.sheet_names())? {
            let range = workbook.worksheet_range(&name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            let cells = range
                .used_cells()
                .map(|(row, column, data)| Ok(((top + row as u32, left + column as u32), data.clone())));
            self.read_sheet(&name, cells)?;
        }
        Ok(())
    }

    fn chosen(&self, all: Vec<String>) -> io::Result<Vec<String>> {
        let Some(wanted) = &self.options.sheet else { return Ok(all) };
        let by_number = || all.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        let sheet =
            all.iter().find(|name| names::are_equal(name, wanted)).or_else(by_number).ok_or_else(|| {
                let known = listed(all.iter().take(20).map(|name| Quoted::from(&**name)));
                refusal(format!("--sheet names {}, but there are {known}", Quoted::from(&**wanted)))
            });
        Ok(vec![sheet?.clone()])
    }

    fn read_sheet(
        &mut self,
        name: &str,
        cells: impl Iterator<Item = io::Result<SheetCell>>,
    ) -> io::Result<()> {
        self.sink.sheet = Some(name.into());
        let (mut table, mut outcome) = (Table::new(false, self.options.clone()), Ok(()));
        let (mut row, mut words) = (None::<TableRow>, Terms::default());
        let place = || format!("the sheet {}", Quoted::from(name));
        words.add_text(name, false, place, self.options);
        table.notes.add_terms(words.clone());
        for cell in cells {
            let ((row_index, column), data) = cell?;
            let (number, text) = (u64::from(row_index) + 1, text_of(data));
            if column >= MOST_COLUMNS || row.as_ref().is_some_and(|row| number < row.number) {
                return Err(damaged("its cells are out of place"));
            }
            if let Some(done) = row.take_if(|row| row.number != number) {
                outcome = outcome.and_then(|()| table.push(done, self.sink));
            }
            if !table.has_grid {
                words.add_text(&text, false, place, self.options);
            }
            let column = column as usize;
            let fields =
                &mut row.get_or_insert(TableRow { number, fields: Vec::new(), start: column }).fields;
            self.room
                .take(text.len() as u64 + CELL_COST * (column + 1).saturating_sub(fields.len()) as u64)?;
            fields.resize(fields.len().max(column + 1), String::new());
            fields[column] = text;
        }
        let outcome = outcome.and_then(|()| row.map_or(Ok(()), |row| table.push(row, self.sink)));
        let has_grid = table.has_grid;
        match outcome.and_then(|()| table.finish(self.sink)) {
            Ok(Outcome::Puzzles) => {}
            Ok(Outcome::Notes) => self.notes.append(words),
            Err(error) if has_grid => self.sink.push_fault(1, Fault::Other(error.to_string())),
            Err(error) => {
                self.notes.append(words);
                self.refusal.get_or_insert(refusal(format!("sheet {name}: {error}")));
            }
        }
        self.sink.provisional = 0;
        Ok(())
    }
}

/// Adds empty cells at the corners of the range that a sheet says it uses, where it has none there.
fn within(
    start: (u32, u32),
    end: (u32, u32),
    cells: impl Iterator<Item = io::Result<SheetCell>>,
) -> impl Iterator<Item = io::Result<SheetCell>> {
    let mut cells = cells.fuse().peekable();
    let is_small = end.0 < 1000 && end.1 < 1000 && start < end;
    let comes_later = |cell: &io::Result<SheetCell>| cell.as_ref().is_ok_and(|&(place, _)| place > start);
    let first = (is_small && cells.peek().is_some_and(comes_later)).then_some(Ok((start, Data::Empty)));
    let mut last = is_small.then_some(end);
    first.into_iter().chain(std::iter::from_fn(move || {
        let cell = cells.next().or_else(|| Some(Ok((last?, Data::Empty))))?;
        last = last.filter(|&last| cell.as_ref().is_ok_and(|&(place, _)| place < last));
        Some(cell)
    }))
}

/// Only here can a grid that was stored as a number be told from one whose digits are all there. Other long
/// numbers, such as ids, keep their digits.
fn may_be_a_rounded_grid(number: f64) -> bool {
    let is_4x4 = || number.abs() < 1e16 && number.to_string().bytes().all(|digit| digit <= b'4');
    number.abs() >= 1e15 && (number.abs() >= 1e21 || is_4x4())
}

fn iso_8601(moment: &calamine::ExcelDateTime) -> String {
    if moment.is_duration() {
        return format!("PT{}S", (moment.as_f64() * 86_400_000.0).round() / 1000.0);
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let fraction = if milli == 0 { String::new() } else { format!(".{milli:03}") };
    let time = format!("{hour:02}:{minute:02}:{second:02}{fraction}");
    match moment.as_f64() {
        days if days < 1.0 => time,
        days if days.fract() == 0.0 => date,
        _ => format!("{date}T{time}"),
    }
}

fn text_of(data: Data) -> String {
    match data {
        Data::Float(number) if may_be_a_rounded_grid(number) => format!("{number:E}").replace('E', "E+"),
        Data::String(text) => text,
        Data::DateTime(moment) => iso_8601(&moment),
        other => other.to_string(),
    }
}
