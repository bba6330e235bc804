//! Puzzles from files and from text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use unica_jobs::options::parse;
use unica_model::format::read::{self, Options, ParseError};
use unica_model::puzzle::{self, BoxSize, Claim, Grid, Puzzle};

use crate::Refusal;

const RECORDS_IN_A_READ: usize = 256;

/// Reads all the puzzles of a file in any of the formats. A record that is no puzzle is an error, which says
/// where it is; a [`Reader`] goes on past those, and streams.
///
/// ```
/// let puzzles = unica::read("samples/shapes.txt")?;
/// let verdicts = unica::Checker::default().check_all(&puzzles);
/// assert_eq!(verdicts.len(), puzzles.len());
/// assert!(unica::read("samples/puzzles.txt").unwrap_err().to_string().contains("puzzles.txt, line"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<Puzzle>> {
    let puzzle = |record: Record| {
        record.puzzle().cloned().map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))
    };
    Reader::default().open(path)?.map(|record| puzzle(record?)).collect()
}

/// Reads text, CSV, JSON, workbooks and links, compressed or not. The format is told by the content;
/// the options settle what that leaves open.
///
/// ```
/// let records = unica::Reader::default().open("samples/puzzles.txt")?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(records.iter().filter(|record| record.puzzle().is_err()).count(), 1);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader(Arc<Options>);

impl Reader {
    fn changed(mut self, change: impl FnOnce(&mut Options)) -> Reader {
        change(Arc::make_mut(&mut self.0));
        self
    }

    /// Sets the size of the boxes; by default they are as drawn, or else near square and wider than high.
    pub fn with_boxes(self, boxes: BoxSize) -> Reader {
        self.changed(|options| options.boxes = Some(boxes))
    }

    /// Adds a rule or a shape to every puzzle, such as `diagonal`, `anti-knight`, `latin` or `samurai`.
    pub fn with_variant(self, name: &str) -> Result<Reader, Refusal> {
        let variant = parse("variant", name)?;
        Ok(self.changed(|options| options.variants.push(variant)))
    }

    /// Sets the symbols of the values in order, as in `0-F` or `ACEKLOPRW`.
    pub fn with_symbols(self, symbols: &str) -> Result<Reader, Refusal> {
        let symbols = parse("symbols", symbols)?;
        Ok(self.changed(|options| options.symbols = Some(symbols)))
    }

    /// Names the column or field that holds the puzzles, by its name or its number from 1.
    pub fn with_column(self, column: &str) -> Reader {
        self.changed(|options| options.column = Some(column.to_owned()))
    }

    /// Names the column or field that holds the claimed solutions, by its name or its number from 1.
    pub fn with_solution_column(self, column: &str) -> Reader {
        self.changed(|options| options.solution_column = Some(column.to_owned()))
    }

    /// Declares a field, or a word beside the grids, to be no rule of the puzzles.
    pub fn ignoring(self, name: &str) -> Reader {
        self.changed(|options| options.ignore.push(name.to_owned()))
    }

    /// Sets the encoding of text without a byte order mark, such as `windows-1252`; the default is UTF-8.
    pub fn with_charset(self, charset: &str) -> Result<Reader, Refusal> {
        let charset = parse("charset", charset)?;
        Ok(self.changed(|options| options.charset = charset))
    }

    /// Names the sheet of a workbook, by its name or its number from 1.
    pub fn with_sheet(self, sheet: &str) -> Reader {
        self.changed(|options| options.sheet = Some(sheet.to_owned()))
    }

    /// Sets the format, by a name that `--input-format` takes; by default the content tells it.
    pub fn with_format(self, name: &str) -> Result<Reader, Refusal> {
        let format = parse("input_format", name)?;
        Ok(self.changed(|options| options.format = Some(format)))
    }

    /// Names the first cell of a grid that is a block of cells, as in `B3`.
    pub fn with_corner(self, cell: &str) -> Result<Reader, Refusal> {
        let corner = parse("corner", cell)?;
        Ok(self.changed(|options| options.corner = Some(corner)))
    }

    /// Puts back the leading zeros that a spreadsheet dropped from a grid.
    pub fn padding_zeros(self) -> Reader {
        self.changed(|options| options.pad_zeros = true)
    }

    /// Opens a file, and gives its records.
    pub fn open(&self, path: impl AsRef<Path>) -> io::Result<Records> {
        let name = path.as_ref().display().to_string();
        self.stream(&name, File::open(path).map_err(|error| unreadable(&name, error))?)
    }

    /// Gives the records in `bytes`. Messages call the source `name`.
    pub fn stream(&self, name: &str, bytes: impl Read + Send + 'static) -> io::Result<Records> {
        let reader =
            read::Reader::open(name, Box::new(bytes), &self.0).map_err(|error| unreadable(name, error))?;
        Ok(Records { name: name.to_owned(), reader, ready: Vec::new().into_iter() })
    }

    /// Parses the one puzzle in `text`, and the solution that is claimed for it in the same symbols.
    pub fn parse(&self, text: &str, solution: Option<&str>) -> Result<Record, ParseError> {
        Ok(Record(match solution {
            Some(solution) => puzzle::Record::parse_claiming(text, solution, &self.0)?,
            None => puzzle::Record::parse(text, &self.0)?,
        }))
    }
}

fn unreadable(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot read {name}: {error}"))
}

/// The records of one source, in order. An error means that the rest cannot be read.
pub struct Records {
    name: String,
    reader: read::Reader,
    ready: std::vec::IntoIter<puzzle::Record>,
}

impl Records {
    /// Takes the warnings about what was skipped or assumed since the last call, each with its place.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.reader.take_warnings()
    }
}

impl Iterator for Records {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        if self.ready.len() == 0 {
            let mut records = Vec::new();
            if let Err(error) = self.reader.read_into(&mut records, RECORDS_IN_A_READ) {
                return Some(Err(unreadable(&self.name, error)));
            }
            self.ready = records.into_iter();
        }
        self.ready.next().map(|record| Ok(Record(record)))
    }
}

/// One entry of a collection: a puzzle with what came with it, or something that is no puzzle.
#[derive(Clone, Debug)]
pub struct Record(pub(crate) puzzle::Record);

impl Record {
    /// Stands for an entry that is no puzzle.
    pub fn unreadable(cause: &str) -> Record {
        Record(puzzle::Record::alone(Err(cause.into())))
    }

    /// Gives the puzzle, or says where and why the record is none.
    pub fn puzzle(&self) -> Result<&Puzzle, Refusal> {
        self.0.puzzle.as_ref().map_err(|cause| Refusal::Unreadable(self.0.locate(cause)))
    }

    /// The record's own name.
    pub fn id(&self) -> Option<&str> {
        self.0.id()
    }

    /// The solution that came with the record, which may be wrong.
    pub fn claimed_solution(&self) -> Option<&Grid> {
        if let Some(Claim::Grid(grid)) = &self.0.details().claim { Some(grid) } else { None }
    }

    /// One line from which [`Record::restore`] gives back the puzzle or the reason why there is none, the
    /// id and the claimed solution. The line is no file format, and may change between releases.
    ///
    /// ```
    /// let record = unica::Reader::default().parse("1.....1..3.....2", Some("1423321423414132"))?;
    /// let restored = unica::Record::restore(&record.store())?;
    /// assert_eq!((restored.puzzle(), restored.claimed_solution()), (record.puzzle(), record.claimed_solution()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn store(&self) -> String {
        self.0.store()
    }

    /// Gives back the record of which [`Record::store`] made `line`.
    pub fn restore(line: &str) -> Result<Record, Refusal> {
        puzzle::Record::restore(line).map(Record)
    }
}

impl From<Puzzle> for Record {
    fn from(puzzle: Puzzle) -> Record {
        Record(puzzle::Record::alone(Ok(puzzle)))
    }
}
