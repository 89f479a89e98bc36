//! Records as dicts, equal to what `json.loads` makes of the command's output.

use std::time::{Duration, Instant};

use frac_core::Frac;
use make24_dataset::{Fields, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::many::ROWS_IN_CHUNK;
use crate::running::Watch;

/// Turns records into dicts, which share the strings of their keys.
#[derive(Default)]
pub struct Dicts {
    keys: Vec<(&'static str, Py<PyString>)>,
}

impl Dicts {
    pub fn make<'py>(
        &mut self,
        py: Python<'py>,
        record: &(impl Fields + ?Sized),
    ) -> PyResult<Bound<'py, PyDict>> {
        let (dict, mut outcome) = (PyDict::new(py), Ok(()));
        record.fields(&mut |name, value| {
            if outcome.is_ok() {
                outcome =
                    self.value(py, value).and_then(|it| dict.set_item(self.key(py, name), it));
            }
        });
        outcome.map(|()| dict)
    }

    fn key(&mut self, py: Python<'_>, name: &'static str) -> &Py<PyString> {
        let place = self.keys.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
            self.keys.push((name, PyString::intern(py, name).unbind()));
            self.keys.len() - 1
        });
        &self.keys[place].1
    }

    fn value<'py>(&mut self, py: Python<'py>, value: Value<'_>) -> PyResult<Bound<'py, PyAny>> {
        match value {
            Value::Null => Ok(py.None().into_bound(py)),
            Value::Bool(flag) => flag.into_bound_py_any(py),
            Value::Count(count) => count.into_bound_py_any(py),
            Value::Float(float) => float.into_bound_py_any(py),
            Value::Number(number) => JsonNumber(number).into_pyobject(py),
            Value::Numbers(numbers) => {
                PyList::new(py, numbers.iter().map(JsonNumber)).map(Bound::into_any)
            }
            Value::Text(text) => text.into_bound_py_any(py),
            Value::Texts(texts) => texts.into_bound_py_any(py),
            Value::Expr(expr, notation) => expr.render(notation).into_bound_py_any(py),
            Value::Exprs(exprs, notation) => {
                PyList::new(py, exprs.iter().map(|it| it.render(notation))).map(Bound::into_any)
            }
            Value::Object(fields) => self.make(py, fields).map(Bound::into_any),
        }
    }
}

/// An `int` where JSON has an integer, else a `str`.
struct JsonNumber<'a>(&'a Frac);

impl<'py> IntoPyObject<'py> for JsonNumber<'_> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0.to_safe_integer() {
            Some(integer) => integer.into_bound_py_any(py),
            None => self.0.to_string().into_bound_py_any(py),
        }
    }
}

type Next = dyn for<'py> FnMut(Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> + Send + Sync;

/// An iterator of records, which are computed as they are asked for.
#[pyclass(module = "make24._native")]
pub struct Records(Option<Box<Next>>);

impl Records {
    /// `source` must search under `watch`.
    pub fn new<Row: Fields + Send + Sync + 'static>(
        source: impl Iterator<Item = PyResult<Row>> + Send + Sync + 'static,
        watch: Watch,
    ) -> Self {
        let (mut source, mut rows) = (source.fuse(), Vec::new().into_iter());
        let mut dicts = Dicts::default();
        Self(Some(Box::new(move |py| {
            if rows.len() == 0 {
                rows = watch.run(py, || chunk(&mut source))?.into_iter();
            }
            rows.next().map(|row| dicts.make(py, &row?)).transpose()
        })))
    }
}

/// The next rows: enough to be worth handing over, and few enough to come soon.
fn chunk<Row>(source: impl Iterator<Item = Row>) -> Vec<Row> {
    const CHUNK_TIME: Duration = Duration::from_millis(20);
    let (began, mut rows) = (Instant::now(), Vec::new());
    for row in source.take(ROWS_IN_CHUNK) {
        rows.push(row);
        if began.elapsed() > CHUNK_TIME {
            break;
        }
    }
    rows
}

#[pymethods]
impl Records {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let record = self.0.as_mut().map_or(Ok(None), |next| next(py));
        // Like a generator, it is finished once it has raised: the interrupted rows are gone.
        if !matches!(record, Ok(Some(_))) {
            self.0 = None;
        }
        record
    }
}
