//! Collections of puzzles, from arrays, from text and from files.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use unica_jobs::job::{Column, Kind, Records, Rows, Selection};
use unica_jobs::{batch, options};
use unica_model::Refusal;
use unica_model::format::read::{Options, Reader};
use unica_model::puzzle::{Claim, PlainRecords, Puzzle, Record, classic_cells};

use crate::errors::{BadRecord, raised, refused};
use crate::jobs::Given;
use crate::table::Table;
use crate::work::Work;

const AT_A_TIME: usize = 1024;

/// The fields of the Python class `Record`.
const COLUMNS: &[Column<(), ()>] = &[
    Column::PUZZLE,
    Column::ID,
    Column::new("solution", Kind::Grid, "", |row| {
        if let Some(Claim::Grid(grid)) = &row.record.details().claim { Some(grid.into()) } else { None }
    }),
    Column::new("reason", Kind::Text, "", |row| row.cause()),
];

/// The options that say how to read.
#[pyclass(frozen)]
pub struct Reading(Arc<Options>);

#[pymethods]
impl Reading {
    #[new]
    fn new(options: Given) -> PyResult<Reading> {
        Ok(Reading(options::Reading::of(&options.settings()).map_err(raised)?.into()))
    }
}

pub enum Store {
    /// It has a byte for each cell of each puzzle, and all of them fit the board.
    Numbers {
        board: Puzzle,
        cells: usize,
        numbers: Vec<u8>,
    },
    Records(Vec<Record>),
}

impl Records for Store {
    fn count(&self) -> usize {
        match self {
            Store::Numbers { cells, numbers, .. } => numbers.len() / cells,
            Store::Records(records) => records.len(),
        }
    }

    #[inline]
    fn record(&self, place: usize) -> Cow<'_, Record> {
        match self {
            Store::Numbers { board, cells, numbers } => {
                let puzzle = board
                    .with_numbers(&numbers[place * cells..][..*cells])
                    .expect("the numbers were checked");
                Cow::Owned(Record { index: place as u64 + 1, ..Record::alone(Ok(puzzle)) })
            }
            Store::Records(records) => records.record(place),
        }
    }

    fn stretch(&self, places: Range<usize>) -> Cow<'_, [Record]> {
        match self {
            Store::Numbers { .. } => places.map(|place| self.record(place).into_owned()).collect(),
            Store::Records(records) => records.stretch(places),
        }
    }

    fn plain_stretch(&self, places: Range<usize>) -> Option<PlainRecords> {
        let (Store::Numbers { numbers, .. }, first) = (self, self.record(places.start)) else { return None };
        PlainRecords::grid_of(&first)?;
        let mut plain = PlainRecords::from_place_of(&first, places.len());
        plain.grids.extend(numbers.as_chunks().0[places].iter().map(classic_cells));
        Some(plain)
    }
}

#[pyclass(frozen)]
pub struct Puzzles(pub Arc<Store>);

#[pymethods]
impl Puzzles {
    #[staticmethod]
    fn from_numbers(
        blocks: &Bound<PyAny>,
        count: usize,
        cells: usize,
        reading: &Reading,
    ) -> PyResult<Puzzles> {
        let board =
            Record::parse(&".".repeat(cells), &reading.0).map_err(refused)?.puzzle.map_err(refused)?;
        let mut numbers = Vec::with_capacity(count * cells);
        let largest =
            |numbers: &[u8]| usize::from(numbers.iter().fold(0, |largest, &number| number.max(largest)));
        for block in blocks.try_iter()? {
            let block: PyBackedBytes = block?.extract()?;
            if largest(&block) > board.shape().size() || board.shape().cell_count() != cells {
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
        let parse = |place: usize| {
            let parsed = match solutions.get(place) {
                Some(Some(solution)) => Record::parse_claiming(&texts[place], solution, &reading.0),
                _ => Record::parse(&texts[place], &reading.0),
            };
            parsed.unwrap_or_else(|cause| Record::alone(Err(cause.to_string().into())))
        };
        let work = Work::new(None, (texts.len() <= AT_A_TIME).then_some(1))?;
        let (mut starts, mut records) =
            ((0..texts.len()).step_by(AT_A_TIME), Vec::with_capacity(texts.len()));
        let parse_some =
            |start: usize| Vec::from_iter((start..texts.len().min(start + AT_A_TIME)).map(parse));
        let keep = |some| {
            records.extend(some);
            work.limits.unless_cancelled()
        };
        work.run(py, || batch::stream(work.limits.threads, |_| starts.next(), parse_some, keep))?
            .map_err(raised)?;
        for (place, cause) in faults {
            *records.get_mut(place).ok_or_else(|| refused("a fault has no text"))? =
                Record::alone(Err(cause.into()));
        }
        Ok(Puzzles::numbered(records))
    }

    /// Gives the puzzles and the warnings.
    #[staticmethod]
    fn from_file(py: Python, path: PathBuf, reading: &Reading) -> PyResult<(Puzzles, Vec<String>)> {
        let (work, name) = (Work::new(None, None)?, path.display().to_string());
        let read = || -> io::Result<_> {
            let (mut reader, mut records) =
                (Reader::open(&name, Box::new(File::open(&path)?), &reading.0)?, Vec::new());
            while work.limits.unless_cancelled().is_ok() && reader.read_into(&mut records, AT_A_TIME)? {}
            Ok((Puzzles(Store::Records(records).into()), reader.take_warnings()))
        };
        Ok(work
            .run(py, read)?
            .map_err(|error| io::Error::new(error.kind(), Refusal::unreadable(&name, error)))?)
    }

    /// Gives back the records of which `store` made these lines.
    #[staticmethod]
    fn restore(py: Python, lines: Vec<PyBackedStr>) -> PyResult<Puzzles> {
        let records = py.detach(|| lines.iter().map(|line| Record::restore(line)).collect::<Result<_, _>>());
        Ok(Puzzles::numbered(records.map_err(raised)?))
    }

    /// Gives a line for each record, which holds all that a job can ask of it but its place in its source.
    fn store(&self, py: Python) -> Vec<String> {
        py.detach(|| (0..self.0.count()).map(|place| self.0.record(place).store()).collect())
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    /// Raises for the first record that is no puzzle.
    fn require_readable(&self) -> PyResult<()> {
        let Store::Records(records) = &*self.0 else { return Ok(()) };
        let fault =
            |(place, record): (usize, &Record)| Some((place, record.locate(record.puzzle.as_ref().err()?)));
        records.iter().enumerate().find_map(fault).map_or(Ok(()), |fault| Err(BadRecord::new_err(fault)))
    }

    fn table(&self) -> Table {
        Table(Rows::new(Selection::defaults(COLUMNS), self.0.clone(), Vec::new()))
    }
}

impl Puzzles {
    fn numbered(mut records: Vec<Record>) -> Puzzles {
        for (index, record) in (1..).zip(&mut records) {
            record.index = index;
        }
        Puzzles(Store::Records(records).into())
    }

    pub fn first(&self) -> PyResult<Puzzle> {
        let first = (self.0.count() > 0).then(|| self.0.record(0).into_owned());
        first.ok_or_else(|| refused("there is no puzzle"))?.puzzle.map_err(refused)
    }
}
