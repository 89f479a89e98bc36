//! The game's errors as exceptions.

use std::cell::Cell;
use std::fmt::Display;

use make24_game::{GenerateError, Limit, OptionError, OptionProblem, RowError};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    make24,
    GaveUp,
    PyRuntimeError,
    "The search ran out of time or memory, so the hand may or may not have a solution."
);

thread_local! {
    /// What Python raised while the game was reading an object.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Stands for an exception on its way through the game's code, after which it is raised again.
pub fn carried(error: PyErr) -> RowError {
    let text = error.to_string();
    RAISED.set(Some(error));
    RowError::Source(text)
}

pub fn row_error(error: RowError) -> PyErr {
    match error {
        RowError::Type { .. } => PyTypeError::new_err(error.to_string()),
        error => value_error(error),
    }
}

pub fn option_error(error: OptionError) -> PyErr {
    match error.problem {
        OptionProblem::Unknown => unexpected(&error.name, ""),
        OptionProblem::Type(_) => PyTypeError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

pub fn generate_error(error: GenerateError) -> PyErr {
    match error {
        GenerateError::GaveUp(reason) => gave_up(reason),
        error => value_error(error),
    }
}

pub fn unexpected(keyword: &str, advice: &str) -> PyErr {
    PyTypeError::new_err(format!("unexpected keyword argument '{keyword}'{advice}"))
}

pub fn gave_up(limit: impl Into<Limit>) -> PyErr {
    GaveUp::new_err(match limit.into() {
        Limit::Memory => "the search reached its limit of memory (see max_memory)",
        _ => "the search reached its limit of time (see timeout)",
    })
}

/// Flags in the message are spelt as keywords.
pub fn value_error(error: impl Display) -> PyErr {
    let text = error.to_string();
    if let Some(raised) = RAISED.take().filter(|it| text.contains(&it.to_string())) {
        return raised;
    }
    let words = text.split(' ').map(|word| match word.strip_prefix("--") {
        Some(flag) if flag.starts_with(char::is_lowercase) => flag.replace('-', "_"),
        _ => word.to_owned(),
    });
    PyValueError::new_err(words.collect::<Vec<_>>().join(" "))
}

/// Says which item of a sequence a `ValueError` or a `TypeError` is about.
#[cold]
pub fn at_index(py: Python<'_>, error: PyErr, sequence: &str, index: usize) -> PyErr {
    let kind = error.get_type(py);
    match kind.is(py.get_type::<PyValueError>()) || kind.is(py.get_type::<PyTypeError>()) {
        true => PyErr::from_type(kind, format!("{sequence}[{index}]: {}", error.value(py))),
        false => error,
    }
}
