//! Python's objects as the game reads them, and the game's values as objects.

use frac_core::{BigInt, Frac};
use make24_game::{Datum, Reading, Shape};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyInt, PyIterator, PyList, PyMapping, PyString,
    PyTuple, PyType,
};
use pythonize::{PythonizeNamedMappingType, PythonizeTypes};
use serde::Serialize;

use crate::errors::carried;

/// Far past the limit of digits in a card, and still quick to reduce.
const MOST_BITS: u64 = 4096;

pub type Any<'py> = Bound<'py, PyAny>;

/// Any object, as a [`Datum`].
#[derive(Clone)]
pub struct Object<'py>(pub Any<'py>);

impl Datum for Object<'_> {
    #[inline(always)] // Most callers only ask for the kind, and then little of it is left.
    fn shape(&self) -> Shape<'_> {
        let it = &self.0;
        if it.is_exact_instance_of::<PyList>() || it.is_exact_instance_of::<PyTuple>() {
            Shape::List
        } else if it.is_exact_instance_of::<PyDict>() {
            Shape::Map
        } else if let Some(integer) = self.small_integer() {
            Shape::Number(integer.into())
        } else {
            other_shape(it)
        }
    }

    #[inline]
    fn items(&self, mut each: impl FnMut(Self) -> Reading) -> Reading {
        if let Ok(list) = self.0.cast_exact::<PyList>() {
            return list.iter().try_for_each(|item| each(Self(item)));
        }
        self.0.try_iter().map_err(carried)?.try_for_each(|item| each(Self(item.map_err(carried)?)))
    }

    #[inline]
    fn fields(&self, mut each: impl FnMut(&str, Self) -> Reading) -> Reading {
        let mut visit = |(name, value): (Any<'_>, _)| match name.cast::<PyString>() {
            Ok(name) => each(&name.to_string_lossy(), Self(without_nan(value))),
            Err(_) => Ok(()),
        };
        if let Ok(dict) = self.0.cast_exact::<PyDict>() {
            return dict.iter().try_for_each(visit);
        }
        let Ok(map) = self.0.cast::<PyMapping>() else { return Ok(()) };
        let items = map.items().map_err(carried)?;
        items.iter().try_for_each(|item| visit(item.extract().map_err(carried)?))
    }

    #[inline(always)]
    fn small_integer(&self) -> Option<i32> {
        self.0.cast_exact::<PyInt>().ok()?.extract().ok()
    }
}

fn other_shape<'a>(it: &'a Any<'_>) -> Shape<'a> {
    match it.cast::<PyString>() {
        // A model's text may hold lone surrogates.
        Ok(text) => Shape::Text(text.to_string_lossy()),
        Err(_) => rarer_shape(it).unwrap_or_else(|| Shape::Other(type_name(it))),
    }
}

fn rarer_shape(it: &Any<'_>) -> Option<Shape<'static>> {
    static DECIMAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = it.py();
    if it.is_none() {
        return Some(Shape::Null);
    } else if let Ok(flag) = it.cast::<PyBool>() {
        return Some(Shape::Bool(flag.is_true()));
    } else if let Ok(float) = it.cast::<PyFloat>().map(|it| it.value()) {
        // Any other float has probably been rounded already.
        let is_exact = float.fract() == 0.0 && float.abs() < (1_u64 << 53) as f64;
        return is_exact.then(|| Shape::Number((float as i64).into()));
    } else if it.is_instance_of::<PyBytes>() || it.is_instance_of::<PyByteArray>() {
        return None;
    } else if let Ok(integer) = it.extract::<i64>() {
        return Some(Shape::Number(integer.into()));
    } else if it.try_iter().is_ok() {
        return Some(if it.is_instance_of::<PyMapping>() { Shape::Map } else { Shape::List });
    } else if let Ok(numpy_flag) = it.extract() {
        return Some(Shape::Bool(numpy_flag));
    } else if it.is_instance(DECIMAL.import(py, "decimal", "Decimal").ok()?).ok()? {
        let text = Shape::Text(it.to_string().into());
        return Some(text.clone().into_number(None).map_or(text, Shape::Number));
    }
    let part = |name| it.getattr(name).and_then(|it| it.extract::<BigInt>()).ok();
    let parts = [part(intern!(py, "numerator"))?, part(intern!(py, "denominator"))?];
    // A huge fraction is slow to reduce. Its huge part is refused just as it would be.
    if parts.iter().any(|it| it.bits() > MOST_BITS) {
        return Some(Shape::Number((BigInt::from(1) << MOST_BITS).into()));
    }
    let [above, below] = parts.map(Frac::from);
    above.checked_div(&below).map(Shape::Number)
}

/// A data frame pads its rows with NaN.
#[inline]
fn without_nan(value: Any<'_>) -> Any<'_> {
    match value.cast_exact::<PyFloat>() {
        Ok(float) if float.value().is_nan() => value.py().None().into_bound(value.py()),
        _ => value,
    }
}

fn type_name(value: &Any<'_>) -> String {
    value.get_type().name().map(|name| name.to_string()).unwrap_or_default()
}

/// A `TypeError` that says what `what` must be, and what it is.
pub fn type_error(what: &str, expected: &str, found: &Any<'_>) -> PyErr {
    PyTypeError::new_err(format!("{what} must be {expected}, not {}", type_name(found)))
}

pub fn is_sequence(value: &Any<'_>) -> bool {
    Object(value.clone()).shape() == Shape::List
}

/// The items of a sequence. Strings, bytes and dicts iterate too, but never mean one here.
pub fn sequence<'py>(value: &Any<'py>, what: &str) -> PyResult<Bound<'py, PyIterator>> {
    if is_sequence(value) { value.try_iter() } else { Err(type_error(what, "a sequence", value)) }
}

/// What `json.loads` makes of the record as the command prints it.
pub fn record<'py>(py: Python<'py>, record: &impl Serialize) -> PyResult<Any<'py>> {
    let record = pythonize::pythonize_custom::<SharedKeys, _>(py, record)?;
    // To serde a field that is an array is a tuple, such as the one message of a prompt.
    for (name, value) in record.cast::<PyDict>().into_iter().flatten() {
        if let Ok(items) = value.cast_exact::<PyTuple>() {
            record.set_item(name, items.to_list())?;
        }
    }
    Ok(record)
}

/// Makes dicts that share the strings of their keys, which would else be most of their memory.
struct SharedKeys;

impl PythonizeTypes for SharedKeys {
    type Map = PyDict;
    type NamedMap = Self;
    type List = PyList;
}

impl PythonizeNamedMappingType for SharedKeys {
    type Builder<'py> = Bound<'py, PyDict>;

    fn builder<'py>(py: Python<'py>, _: usize, _: &str) -> PyResult<Self::Builder<'py>> {
        Ok(PyDict::new(py))
    }

    fn push_field<'py>(
        dict: &mut Self::Builder<'py>,
        name: Bound<'py, PyString>,
        value: Any<'py>,
    ) -> PyResult<()> {
        static KEYS: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
        let py = dict.py();
        let keys = KEYS.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
        match keys.get_item(&name)? {
            Some(key) => dict.set_item(key, value),
            None => keys.set_item(&name, &name).and_then(|()| dict.set_item(name, value)),
        }
    }

    fn finish<'py>(dict: Self::Builder<'py>) -> PyResult<Bound<'py, PyMapping>> {
        Ok(dict.into_mapping())
    }
}

/// An `int` if the number is whole, else a `Fraction`.
pub fn number<'py>(py: Python<'py>, number: &Frac) -> PyResult<Any<'py>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let fraction = || FRACTION.import(py, "fractions", "Fraction");
    match number.to_pair() {
        Some((integer, 1)) => Ok(integer.into_pyobject(py)?.into_any()),
        Some(pair) => fraction()?.call1(pair),
        None if number.is_integer() => Ok(number.to_big().numer().into_pyobject(py)?.into_any()),
        None => fraction()?.call1(number.to_big().into_owned().into_raw()),
    }
}
