//! The keyword arguments that every function shares: the rules, the budget and the threads.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use make24_dataset::{Limits, RuleOptions, Settings, Threads};
use make24_solver::Engine;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use crate::{type_error, value_error};

/// The `**options` of a call.
pub type Keywords<'py> = Bound<'py, PyDict>;

#[derive(Default)]
pub struct Options {
    pub rules: RuleOptions,
    pub search: Search,
    pub threads: Threads,
}

/// The engine, and what it may spend on one hand.
#[derive(Clone, Copy, PartialEq)]
pub struct Search {
    pub engine: Engine,
    pub timeout: Duration,
    pub max_memory: usize,
}

impl Default for Search {
    fn default() -> Self {
        let Limits { timeout, max_memory, .. } = Limits::default();
        Self { engine: Engine::default(), timeout, max_memory }
    }
}

impl Options {
    #[inline]
    pub fn new(keywords: Option<&Keywords<'_>>) -> PyResult<Self> {
        let mut options = Self::default();
        options.update(keywords)?;
        Ok(options)
    }

    #[inline]
    pub fn settings(&self) -> Settings {
        self.rules.clone().resolve()
    }

    #[inline]
    pub fn update(&mut self, keywords: Option<&Keywords<'_>>) -> PyResult<()> {
        let Some(keywords) = keywords else { return Ok(()) };
        // What stands in a dict of rules gives way to the keywords beside it.
        if let Some(rules) = keywords.get_item(pyo3::intern!(keywords.py(), "rules"))? {
            self.set_rules(&rules)?;
        }
        let mut others = keywords.iter();
        others.try_for_each(|(name, value)| match name.extract()? {
            "rules" => Ok(()),
            name => self.set(name, &value),
        })
    }

    /// Takes the name of a preset, or a dict of rule keywords.
    pub fn set_rules(&mut self, rules: &Bound<'_, PyAny>) -> PyResult<()> {
        match rules.cast::<PyDict>() {
            Ok(rules) => rules.items().iter().try_for_each(|item| {
                let (name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
                self.set(name.extract()?, &value)
            }),
            Err(_) => self.set("rules", rules),
        }
    }

    /// `None` leaves an option as it is, since tables of data pad their rows with it.
    fn set(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let given = Some(value).filter(|it| !it.is_none());
        let flag = || {
            let read =
                |it: &Bound<'_, PyAny>| it.extract().map_err(|_| type_error(name, "a bool", it));
            given.map(read).transpose()
        };
        let opposite = || flag().map(|it| it.map(|it: bool| !it));
        let (rules, search) = (&mut self.rules, &mut self.search);
        match name {
            "rules" => rules.preset = parse(name, given)?.unwrap_or(rules.preset),
            "ops" => rules.ops = parse(name, given)?.or(rules.ops),
            "fractions" => rules.fractions = flag()?.or(rules.fractions),
            "negatives" => rules.negatives = flag()?.or(rules.negatives),
            "no_fractions" => rules.fractions = opposite()?.or(rules.fractions),
            "no_negatives" => rules.negatives = opposite()?.or(rules.negatives),
            "positive" => rules.positive = flag()?.or(rules.positive),
            "any_subset" => rules.any_subset = flag()?.or(rules.any_subset),
            "faces_as_10" => rules.faces_as_10 = flag()?.unwrap_or(rules.faces_as_10),
            "engine" => search.engine = parse(name, given)?.unwrap_or(search.engine),
            "timeout" => search.timeout = given.map_or(Ok(search.timeout), seconds)?,
            "max_memory" => search.max_memory = count(name, given)?.unwrap_or(search.max_memory),
            "threads" => self.threads = count(name, given)?.map_or(self.threads, Threads),
            _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))),
        }
        Ok(())
    }
}

fn seconds(value: &Bound<'_, PyAny>) -> PyResult<Duration> {
    match value.extract::<f64>().map_err(|_| type_error("timeout", "a number of seconds", value))? {
        seconds if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err(value_error("timeout must be above 0")),
    }
}

/// Reads the argument `name` from its text.
pub fn parse<T: FromStr<Err: Display>>(
    name: &str,
    value: Option<&Bound<'_, PyAny>>,
) -> PyResult<Option<T>> {
    let Some(value) = value else { return Ok(None) };
    let text = value.cast::<PyString>().map_err(|_| type_error(name, "a str", value))?;
    parse_text(name, &text.to_string_lossy()).map(Some)
}

pub fn parse_text<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| value_error(format_args!("bad {name}: {error}")))
}

/// Reads a whole number that is not negative. PyO3 would take `True`, and raise `OverflowError`.
pub fn count<T: TryFrom<u64>>(name: &str, value: Option<&Bound<'_, PyAny>>) -> PyResult<Option<T>> {
    let Some(value) = value else { return Ok(None) };
    if value.is_instance_of::<PyBool>() || !value.hasattr("__index__")? {
        return Err(type_error(name, "an int", value));
    }
    let count = value.extract::<u64>().ok().and_then(|it| it.try_into().ok());
    count.map(Some).ok_or_else(|| value_error(format_args!("{name} must be from 0 to 2**64 - 1")))
}

/// The text that the command line would take for a range or a list.
///
/// A string stands as it is, a `range` becomes `1..13`, and other sequences are joined by commas.
pub fn list_text(name: &str, value: Option<&Bound<'_, PyAny>>) -> PyResult<Option<String>> {
    let Some(value) = value else { return Ok(None) };
    if value.is_instance_of::<pyo3::types::PyRange>() && value.getattr("step")?.eq(1)? {
        return Ok(Some(format!(
            "{}..{}",
            value.getattr("start")?,
            value.getattr("stop")?.sub(1)?
        )));
    }
    if value.is_instance_of::<PyString>() || value.try_iter().is_err() {
        return Ok(Some(value.to_string()));
    }
    let items = crate::numbers::items(value, name)?.map(|item| item.map(|it| it.to_string()));
    Ok(Some(items.collect::<PyResult<Vec<_>>>()?.join(",")))
}

/// Reads a range, which must have a step of 1, from a `range`, a number or a string.
pub fn range<T: FromStr<Err: Display>>(
    name: &str,
    value: Option<&Bound<'_, PyAny>>,
) -> PyResult<Option<T>> {
    list_text(name, value)?.map(|text| parse_text(name, &text)).transpose()
}
