//! A job's rows as Python objects, which are made only when a row or a column is asked for.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use serde_json::Value as Json;
use unica_jobs::job::{Kind, Rows};
use unica_model::format::write::table::Field;
use unica_model::puzzle::Record;

#[pyclass(frozen)]
pub struct Table(pub Rows);

#[pymethods]
impl Table {
    fn __len__(&self) -> usize {
        self.0.count()
    }

    /// Gives the name and the kind of each column.
    fn kinds(&self) -> Vec<(&'static str, String)> {
        self.0.headings().iter().map(|heading| (heading.name, format!("{:?}", heading.kind))).collect()
    }

    /// Gives the position of the record that each row is about.
    fn places(&self) -> Vec<usize> {
        (0..self.0.count()).map(|row| self.0.place(row)).collect()
    }

    /// A column that was not computed has nothing but `None`.
    fn column<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyList>> {
        let (mut maker, column) = (Maker { py, words: Vec::new() }, self.place(name));
        let items: PyResult<Vec<_>> =
            (0..self.0.count()).map(|row| self.field(row, column, &mut maker)).collect();
        PyList::new(py, items?)
    }

    fn row<'py>(&self, py: Python<'py>, row: usize, names: Vec<String>) -> PyResult<Bound<'py, PyTuple>> {
        if row >= self.0.count() {
            return Err(PyIndexError::new_err(row));
        }
        let mut maker = Maker { py, words: Vec::new() };
        let items: PyResult<Vec<_>> =
            names.iter().map(|name| self.field(row, self.place(name), &mut maker)).collect();
        PyTuple::new(py, items?)
    }
}

impl Table {
    fn place(&self, name: &str) -> Option<usize> {
        self.0.headings().iter().position(|heading| heading.name == name)
    }

    fn field<'py>(
        &self,
        row: usize,
        column: Option<usize>,
        maker: &mut Maker<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let Some(column) = column else { return Ok(maker.py.None().into_bound(maker.py)) };
        match self.0.headings()[column] {
            heading if heading.name == "reason" => self.reason(row, column).into_bound_py_any(maker.py),
            heading => self.0.read(row, column, |field, record| maker.object(field, heading.kind, record)),
        }
    }

    /// A rating that is only a bound is `None`, so the reason gives the bound.
    fn reason(&self, row: usize, column: usize) -> Option<String> {
        let mut parts = Vec::from_iter(self.0.json(row, column).as_str().map(str::to_owned));
        for (place, heading) in
            self.0.headings().iter().enumerate().filter(|(_, heading)| heading.kind == Kind::Real)
        {
            self.0.read(row, place, |field, _| {
                if let Field::AtLeast(bound) = field {
                    parts.push(format!("{} >= {bound}", heading.name));
                }
            });
        }
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

struct Maker<'py> {
    py: Python<'py>,
    /// A column has few different words, so it shares their objects.
    words: Vec<(&'static str, Bound<'py, PyString>)>,
}

impl<'py> Maker<'py> {
    fn object(&mut self, field: Field, kind: Kind, record: &Record) -> PyResult<Bound<'py, PyAny>> {
        let py = self.py;
        match (field, &record.puzzle) {
            (Field::Word(word), _) => Ok(self.word(word).into_any()),
            (Field::Puzzle(puzzle), _) => puzzle.to_string().into_bound_py_any(py),
            // A claimed solution may have another size than its puzzle.
            (Field::Grid(grid), Ok(puzzle)) if grid.contents().len() == puzzle.shape().cell_count() => {
                puzzle.shape().line(grid).into_bound_py_any(py)
            }
            (Field::AtLeast(_), _) => Ok(py.None().into_bound(py)),
            (Field::Infinite, _) => f64::INFINITY.into_bound_py_any(py),
            (Field::Scientific(number), _) => match number.parse::<f64>() {
                Ok(real) if real.is_finite() => real.into_bound_py_any(py),
                _ => py.import("decimal")?.call_method1("Decimal", (number,)),
            },
            (number, _) if kind == Kind::Real => number.into_json().as_f64().into_bound_py_any(py),
            (other, _) => self.json(other.into_json(), kind == Kind::Json),
        }
    }

    fn word(&mut self, word: &'static str) -> Bound<'py, PyString> {
        if let Some((_, object)) = self.words.iter().find(|(known, _)| std::ptr::eq(*known, word)) {
            return object.clone();
        }
        self.words.push((word, PyString::new(self.py, word)));
        self.word(word)
    }

    /// An array becomes a tuple, unless it is part of a document.
    fn json(&self, json: Json, is_document: bool) -> PyResult<Bound<'py, PyAny>> {
        let py = self.py;
        match json {
            Json::Null => Ok(py.None().into_bound(py)),
            Json::Bool(flag) => flag.into_bound_py_any(py),
            Json::Number(number) => match number.as_i128() {
                Some(whole) => whole.into_bound_py_any(py),
                None => number.as_f64().into_bound_py_any(py),
            },
            Json::String(text) => text.into_bound_py_any(py),
            Json::Array(items) => {
                let items = items
                    .into_iter()
                    .map(|item| self.json(item, is_document))
                    .collect::<PyResult<Vec<_>>>()?;
                Ok(if is_document {
                    PyList::new(py, items)?.into_any()
                } else {
                    PyTuple::new(py, items)?.into_any()
                })
            }
            Json::Object(fields) => {
                let dict = PyDict::new(py);
                for (name, value) in fields {
                    dict.set_item(name, self.json(value, is_document)?)?;
                }
                Ok(dict.into_any())
            }
        }
    }
}
