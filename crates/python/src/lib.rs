//! The native half of the Python package. It converts values and holds no logic of its own.
//!
//! The doc comments of exported items are Python's docstrings.

#![cfg(feature = "extension")]

mod check;
mod many;
mod numbers;
mod options;
mod records;
mod running;
mod sets;
mod solve;
mod verdict;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        check::{check, check_many, check_steps, compute_score},
        records::Records,
        running::GaveUp,
        sets::{generate, table},
        solve::{hint, rate, reachable, solve, solve_all, solve_many},
        verdict::Verdict,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}

fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// A `TypeError` that says what `what` must be, and what it is.
fn type_error(what: &str, expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let found = found.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    pyo3::exceptions::PyTypeError::new_err(format!("{what} must be {expected}, not {found}"))
}
