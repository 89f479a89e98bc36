//! The verdict as a Python object.

use frac_core::Frac;
use make24_game::Reason;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::options::parse_text;
use crate::{numbers, value_error};

/// The judgement of an answer. It is true when the answer is correct.
#[pyclass(frozen, eq, hash, module = "make24")]
#[derive(PartialEq, Eq, Hash)]
pub struct Verdict {
    reason: Reason,
    value: Option<Frac>,
    /// The reason in words for the player.
    #[pyo3(get)]
    message: String,
}

impl From<make24_game::Verdict> for Verdict {
    fn from(make24_game::Verdict { reason, value, message, .. }: make24_game::Verdict) -> Self {
        Self { reason, value, message }
    }
}

#[pymethods]
impl Verdict {
    /// The value is read from its text, as it may have more digits than a card can.
    #[new]
    fn new(reason: &str, value: Option<&Bound<'_, PyAny>>, message: String) -> PyResult<Self> {
        let value = value.map(|it| it.to_string().parse()).transpose().map_err(value_error)?;
        Ok(Self { reason: parse_text("reason", reason)?, value, message })
    }

    /// Whether the answer is correct.
    #[getter]
    fn correct(&self) -> bool {
        self.reason == Reason::Ok
    }

    /// "ok", or the kind of fault, such as "wrong_cards".
    #[getter]
    fn reason(&self) -> &'static str {
        self.reason.name()
    }

    /// The exact value of the answer as an int or a Fraction, or None if it has none.
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.value.as_ref().map(|value| numbers::to_python(py, value)).transpose()
    }

    fn __bool__(&self) -> bool {
        self.correct()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (&str, Option<String>, &str)) {
        let value = self.value.as_ref().map(Frac::to_string);
        (py.get_type::<Self>(), (self.reason(), value, &self.message))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let value = self.value(py)?.into_pyobject(py)?.repr()?;
        let message = PyString::new(py, &self.message).repr()?;
        Ok(format!("Verdict(reason='{}', value={value}, message={message})", self.reason))
    }
}
