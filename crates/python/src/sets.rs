//! The calls that yield many records.

use std::time::{Duration, Instant};

use make24_dataset::{Layout, PuzzleSet, Table, TableOptions};
use make24_game::GenerateOptions;
use pyo3::prelude::*;
use serde::Serialize;

use crate::arguments::{Arguments, Keywords, Optional, refuse};
use crate::errors::{generate_error, value_error};
use crate::object::{Any, record};
use crate::running::{ROWS_IN_CHUNK, Watch};

const CHUNK_TIME: Duration = Duration::from_millis(20);

/// The record of every hand of a deck, in lexicographic order.
///
/// The keywords are the flags of `make24 table`. A hand that runs out of budget has "solvable": None.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn table(options: Option<&Keywords<'_>>) -> PyResult<Records> {
    refuse(options, &["cards_field", "target_field"], "")?;
    let mut options = Arguments::<TableOptions>::new(options)?.options;
    let watch = Watch::over(&mut options.common.search);
    let mut chunks = Table::new(options).map_err(value_error)?.chunks();
    Ok(Records::new(watch, move || (chunks.next().unwrap_or_default(), None)))
}

/// The records of `count` different puzzles, with an "id" and a "difficulty".
///
/// The keywords are the flags of `make24 generate`, and give the same set. `format` is "verl" or
/// "chat" for the rows of a trainer, and `prompt` is the text of their template. `exclude` is a
/// sequence of hands or rows. A request that cannot be met raises ValueError.
#[pyfunction]
#[pyo3(signature = (count=None, seed=None, *, format=None, prompt=None, exclude=None, **options))]
pub fn generate(
    py: Python<'_>,
    count: Optional<'_, '_>,
    seed: Optional<'_, '_>,
    format: Option<&str>,
    prompt: Option<&str>,
    exclude: Optional<'_, '_>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Records> {
    let mut call = Arguments::<GenerateOptions>::new(options)?;
    count.map_or(Ok(()), |count| call.set("count", count))?;
    seed.map_or(Ok(()), |seed| call.set("seed", seed))?;
    let format @ ("jsonl" | "verl" | "chat") = format.unwrap_or("jsonl") else {
        return Err(value_error("format: choose from jsonl, verl and chat"));
    };
    let layout = Layout::of(format, prompt.map(str::parse).transpose().map_err(value_error)?)
        .ok_or_else(|| value_error("prompt is for the formats verl and chat"))?;
    if let Some(hands) = exclude {
        let common = &call.options.deal.common;
        let hands = call.hands(common, ("exclude", hands), None, |it| Ok(it.cards.to_vec()))?;
        let hands = hands.map(|hand| py.check_signals().and(hand)).collect::<PyResult<_>>()?;
        call.options.deal.exclude.0 = hands;
    }
    let watch = Watch::over(&mut call.options.deal.common.search);
    let set = watch.run(py, || PuzzleSet::new(layout.needs(call.options)))?;
    let mut rows = set.map_err(generate_error)?.rows(&layout).map_err(value_error)?;
    Ok(Records::new(watch, move || {
        // Enough rows to be worth handing over, and few enough to come soon.
        let (began, mut chunk) = (Instant::now(), Vec::new());
        while (chunk.is_empty() || chunk.len() < ROWS_IN_CHUNK && began.elapsed() < CHUNK_TIME)
            && let Some(row) = rows.next()
        {
            match row {
                Ok(row) => chunk.push(row),
                Err(error) => return (chunk, Some(generate_error(error))),
            }
        }
        (chunk, None)
    }))
}

type Next = dyn for<'py> FnMut(Python<'py>) -> PyResult<Option<Any<'py>>> + Send + Sync;

/// An iterator of records, which are computed as they are asked for.
#[pyclass(module = "make24._native")]
pub struct Records(Option<Box<Next>>);

impl Records {
    /// `next_chunk` must search under `watch`. It gives rows, and any error that follows them, or
    /// neither at the end.
    fn new<Row: Serialize + Send + Sync + 'static>(
        watch: Watch,
        mut next_chunk: impl FnMut() -> (Vec<Row>, Option<PyErr>) + Send + Sync + 'static,
    ) -> Self {
        let (mut rows, mut error) = (Vec::new().into_iter(), None);
        Self(Some(Box::new(move |py| {
            if rows.len() == 0 && error.is_none() {
                let chunk;
                (chunk, error) = watch.run(py, &mut next_chunk)?;
                rows = chunk.into_iter();
            }
            match rows.next() {
                Some(row) => record(py, &row).map(Some),
                None => error.take().map_or(Ok(None), Err),
            }
        })))
    }
}

#[pymethods]
impl Records {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        let record = self.0.as_mut().map_or(Ok(None), |next| next(py));
        // Like a generator, it is finished once it has raised: the interrupted rows are gone.
        if !matches!(record, Ok(Some(_))) {
            self.0 = None;
        }
        record
    }
}
