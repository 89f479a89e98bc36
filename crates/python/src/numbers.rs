//! Numbers and hands, from Python and back.

use frac_core::{BigInt, Frac};
use make24_dataset::{Hand, Settings};
use make24_expr::{Faces, MAX_DIGITS, read_card, read_number};
use make24_solver::{MAX_CARDS, Puzzle, PuzzleError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyType};
use smallvec::SmallVec;

use crate::{type_error, value_error};

/// The puzzle of `cards`, which are a sequence of numbers or one string such as `"3 3 8 8"`.
#[inline]
pub fn puzzle(
    cards: &Bound<'_, PyAny>,
    target: Option<&Bound<'_, PyAny>>,
    settings: &Settings,
) -> PyResult<Puzzle> {
    let target = target.filter(|it| !it.is_none()).map(|it| number(it, None)).transpose()?;
    if let Ok(line) = cards.cast::<PyString>() {
        let mut hand = Hand::read(&line.to_string_lossy(), settings.faces).map_err(value_error)?;
        hand.target = hand.target.take().or(target);
        return hand.puzzle(settings).map_err(value_error);
    }
    let mut hand = SmallVec::<[Frac; 6]>::new();
    let mut add =
        |card: Bound<'_, PyAny>| number(&card, Some(settings.faces)).map(|it| hand.push(it));
    // One card past the limit is enough for the error, even from an endless iterator.
    match cards.cast_exact::<PyList>() {
        Ok(list) => list.iter().take(MAX_CARDS + 1).try_for_each(add)?,
        Err(_) => items(cards, "cards")?.take(MAX_CARDS + 1).try_for_each(|card| add(card?))?,
    }
    let target = settings.target_or(target).map_err(value_error)?;
    Ok(Puzzle::new(hand.iter(), target).map_err(value_error)?.with_rules(settings.rules))
}

/// The items of a sequence. Strings, bytes and dicts iterate too, but never mean a sequence here.
pub fn items<'py>(
    sequence: &Bound<'py, PyAny>,
    what: &str,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    let is_other = sequence.is_instance_of::<PyString>()
        || sequence.is_instance_of::<PyBytes>()
        || sequence.is_instance_of::<PyByteArray>()
        || sequence.is_instance_of::<PyDict>();
    let items = if is_other { None } else { sequence.try_iter().ok() };
    items.ok_or_else(|| type_error(what, "a sequence", sequence))
}

/// Reads a card, or a target if there are no `faces`.
#[inline]
pub fn number(value: &Bound<'_, PyAny>, faces: Option<Faces>) -> PyResult<Frac> {
    match value.cast_exact::<PyInt>().ok().and_then(|it| it.extract::<i64>().ok()) {
        Some(integer) => Ok(integer.into()),
        None => other_number(value, faces),
    }
}

fn other_number(value: &Bound<'_, PyAny>, faces: Option<Faces>) -> PyResult<Frac> {
    static DECIMAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = value.py();
    let refusal = || {
        let what = if faces.is_some() { "a card" } else { "the target" };
        type_error(what, "an int, a Fraction or a str such as '1.5'", value)
    };
    if value.is_instance_of::<PyBool>() {
        Err(refusal())
    } else if let Ok(float) = value.cast::<PyFloat>() {
        // Any other float has probably been rounded already.
        let is_exact = float.value().fract() == 0.0 && float.value().abs() < (1_u64 << 53) as f64;
        is_exact.then(|| Frac::from(float.value() as i64)).ok_or_else(refusal)
    } else if let Ok(integer) = value.extract::<i64>() {
        Ok(integer.into())
    } else if value.is_instance_of::<PyString>()
        || value.is_instance(DECIMAL.import(py, "decimal", "Decimal")?)?
    {
        let text = value.str()?;
        let text = text.to_string_lossy();
        faces.map_or_else(|| read_number(&text), |it| read_card(&text, it)).map_err(value_error)
    } else {
        let part = |name| {
            let part = value.getattr(name).and_then(|it| it.extract::<BigInt>());
            match part.map_err(|_| refusal())? {
                // Reducing a huge fraction would take long, only for it to be refused afterwards.
                huge if huge.bits() > 4 * MAX_DIGITS as u64 => {
                    Err(value_error(PuzzleError::TooManyDigits))
                }
                part => Ok(Frac::from(part)),
            }
        };
        let (above, below) = (part(intern!(py, "numerator"))?, part(intern!(py, "denominator"))?);
        above.checked_div(&below).ok_or_else(refusal)
    }
}

/// An `int` if the number is whole, else a `Fraction`.
pub fn to_python<'py>(py: Python<'py>, number: &Frac) -> PyResult<Bound<'py, PyAny>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let fraction = || FRACTION.import(py, "fractions", "Fraction");
    match number.to_pair() {
        Some((integer, 1)) => Ok(integer.into_pyobject(py)?.into_any()),
        Some(pair) => fraction()?.call1(pair),
        None if number.is_integer() => Ok(number.to_big().numer().into_pyobject(py)?.into_any()),
        None => fraction()?.call1(number.to_big().into_owned().into_raw()),
    }
}
