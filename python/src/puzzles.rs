//! Collections of puzzles, from arrays, from text and from files.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use rayon::prelude::*;
use unica::{BoxSize, Puzzle, Reader, Record, Refusal};

use crate::refused;
use crate::table::{Field, Table};
use crate::work::Limits;

create_exception!(unica._native, BadRecord, PyValueError, "Its arguments are the position and the cause.");

/// The options that say how to read.
#[pyclass(frozen)]
pub struct Reading(pub Reader);

/// The same options as a dict, under the names that users give them.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Spelling {
    #[pyo3(item("box"))]
    boxes: Option<(usize, usize)>,
    variant: Vec<String>,
    ignore: Vec<String>,
    pad_zeros: bool,
    symbols: Option<String>,
    column: Option<String>,
    solution_column: Option<String>,
    sheet: Option<String>,
    corner: Option<String>,
    charset: Option<String>,
    input_format: Option<String>,
}

impl Spelling {
    fn reader(&self) -> Result<Reader, Box<dyn std::error::Error>> {
        type Setter = fn(Reader, &str) -> Result<Reader, Refusal>;
        let settings: [(&[String], Setter); 9] = [
            (&self.variant, Reader::with_variant),
            (&self.ignore, |reader, name| Ok(reader.ignoring(name))),
            (self.symbols.as_slice(), Reader::with_symbols),
            (self.column.as_slice(), |reader, name| Ok(reader.with_column(name))),
            (self.solution_column.as_slice(), |reader, name| Ok(reader.with_solution_column(name))),
            (self.sheet.as_slice(), |reader, name| Ok(reader.with_sheet(name))),
            (self.corner.as_slice(), Reader::with_corner),
            (self.charset.as_slice(), Reader::with_charset),
            (self.input_format.as_slice(), Reader::with_format),
        ];
        let mut reader = if self.pad_zeros { Reader::default().padding_zeros() } else { Reader::default() };
        if let Some((height, width)) = self.boxes {
            reader = reader.with_boxes(BoxSize::new(height, width)?);
        }
        for (values, set) in settings {
            for value in values {
                reader = set(reader, value)?;
            }
        }
        Ok(reader)
    }
}

#[pymethods]
impl Reading {
    #[new]
    fn new(spelling: Spelling) -> PyResult<Reading> {
        spelling.reader().map(Reading).map_err(refused)
    }
}

impl Reading {
    pub fn puzzle(&self, text: &str) -> PyResult<Puzzle> {
        self.0.parse(text, None).map_err(refused)?.puzzle().cloned().map_err(refused)
    }
}

enum Store {
    /// A byte for each cell of each puzzle. All fit the board.
    Numbers {
        board: Puzzle,
        cells: usize,
        numbers: Vec<u8>,
    },
    Records(Vec<Record>),
}

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Puzzles(Arc<Store>);

#[pymethods]
impl Puzzles {
    #[staticmethod]
    fn from_numbers(
        blocks: &Bound<PyAny>,
        count: usize,
        cells: usize,
        reading: &Reading,
    ) -> PyResult<Puzzles> {
        let (board, mut numbers) = (reading.puzzle(&".".repeat(cells))?, Vec::with_capacity(count * cells));
        let largest =
            |numbers: &[u8]| usize::from(numbers.iter().fold(0, |largest, &number| number.max(largest)));
        for block in blocks.try_iter()? {
            let block: PyBackedBytes = block?.extract()?;
            if largest(&block) > board.shape().size() || board.shape().cells().count() != cells {
                for (place, grid) in (numbers.len() / cells..).zip(block.chunks(cells)) {
                    board
                        .with_numbers(grid)
                        .map_err(|cause| BadRecord::new_err((place, cause.to_string())))?;
                }
            }
            numbers.extend_from_slice(&block);
            blocks.py().check_signals()?;
        }
        Ok(Puzzles(Store::Numbers { board, cells, numbers }.into()))
    }

    /// `faults` are the entries that are already known to be no puzzle, each with its position.
    #[staticmethod]
    fn from_texts(
        py: Python,
        texts: Vec<PyBackedStr>,
        solutions: Vec<Option<PyBackedStr>>,
        faults: Vec<(usize, String)>,
        reading: &Reading,
    ) -> PyResult<Puzzles> {
        let limits = Limits::new(None, None)?;
        let parse = |(place, text): (usize, &PyBackedStr)| {
            let record = || reading.0.parse(text, solutions.get(place).and_then(Option::as_deref));
            (!limits.is_cancelled())
                .then(|| record().unwrap_or_else(|cause| Record::unreadable(&cause.to_string())))
        };
        let all = || texts.par_iter().enumerate().map(parse).collect::<Option<Vec<_>>>();
        let mut records = limits.run_in_pool(py, texts.len() / 1000, all)?.unwrap_or_default();
        for (place, cause) in faults {
            *records.get_mut(place).ok_or_else(|| refused("a fault has no text"))? =
                Record::unreadable(&cause);
        }
        Ok(Puzzles(Store::Records(records).into()))
    }

    /// With the warnings.
    #[staticmethod]
    fn from_file(py: Python, path: PathBuf, reading: &Reading) -> PyResult<(Puzzles, Vec<String>)> {
        let limits = Limits::new(None, None)?;
        limits.run(py, || {
            let mut source = reading.0.open(path)?;
            let records = source.by_ref().take_while(|_| !limits.is_cancelled()).collect::<Result<_, _>>()?;
            Ok((Puzzles(Store::Records(records).into()), source.take_warnings()))
        })?
    }

    /// The inverse of `store`.
    #[staticmethod]
    fn restore(py: Python, lines: Vec<PyBackedStr>) -> PyResult<Puzzles> {
        let records = py.detach(|| lines.iter().map(|line| Record::restore(line)).collect::<Result<_, _>>());
        Ok(Puzzles(Store::Records(records.map_err(refused)?).into()))
    }

    /// A line for each record, which holds all that a job can ask of it.
    fn store(&self, py: Python) -> Vec<String> {
        py.detach(|| (0..self.__len__()).map(|place| self.record(place).store()).collect())
    }

    pub fn __len__(&self) -> usize {
        match &*self.0 {
            Store::Numbers { cells, numbers, .. } => numbers.len() / cells,
            Store::Records(records) => records.len(),
        }
    }

    /// Raises for the first record that is no puzzle.
    fn require_readable(&self) -> PyResult<()> {
        let Store::Records(records) = &*self.0 else { return Ok(()) };
        let fault = records
            .iter()
            .enumerate()
            .find_map(|(place, record)| Some((place, record.puzzle().err()?.to_string())));
        fault.map_or(Ok(()), |fault| Err(BadRecord::new_err(fault)))
    }

    fn table(&self) -> Table {
        let puzzles = self.clone();
        Table::new(self.__len__(), move |place, name| {
            let record = puzzles.record(place);
            match (name, record.puzzle()) {
                ("id", _) => record.id().map(str::to_owned).into(),
                ("puzzle", Ok(puzzle)) => puzzle.to_string().into(),
                ("solution", Ok(puzzle)) => Field::grid(puzzle, record.claimed_solution()),
                ("reason", Err(cause)) => cause.to_string().into(),
                _ => Field::None,
            }
        })
    }
}

impl Puzzles {
    pub fn get(&self, place: usize) -> Result<Cow<'_, Puzzle>, Refusal> {
        match &*self.0 {
            Store::Numbers { board, cells, numbers } => Ok(Cow::Owned(
                board.with_numbers(&numbers[place * cells..][..*cells]).expect("the numbers were checked"),
            )),
            Store::Records(records) => records[place].puzzle().map(Cow::Borrowed),
        }
    }

    pub fn record(&self, place: usize) -> Record {
        match &*self.0 {
            Store::Records(records) => records[place].clone(),
            Store::Numbers { .. } => self.get(place).expect("numbers are puzzles").into_owned().into(),
        }
    }

    pub fn is_readable(&self, place: usize) -> bool {
        match &*self.0 {
            Store::Numbers { .. } => true,
            Store::Records(records) => records[place].puzzle().is_ok(),
        }
    }
}
