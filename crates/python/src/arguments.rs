//! Keywords as the game's options, and cards or rows as its hands.

use std::collections::BTreeMap;

use make24_dataset::TableOptions;
use make24_game::{
    CommonOptions, Datum, FieldOptions, GenerateOptions, Hand, Head, HintOptions, Json,
    JudgeOptions, MovesOptions, Options, ReachOptions, Row, RowError, RowReader, RuleOptions,
    Shape, SolveOptions,
};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyRange};

use crate::errors::{at_index, option_error, row_error, unexpected, value_error};
use crate::object::{Any, Object, is_sequence, sequence};

/// The `**options` of a call.
pub type Keywords<'py> = Bound<'py, PyDict>;
/// An argument that may be left out.
pub type Optional<'a, 'py> = Option<&'a Any<'py>>;

/// The options of a call, and where its rows keep their cards and their target.
#[derive(Default)]
pub struct Arguments<T> {
    pub options: T,
    fields: FieldOptions,
}

impl<T: Options> Arguments<T> {
    #[inline]
    pub fn new(keywords: Option<&Keywords<'_>>) -> PyResult<Self> {
        let mut arguments = Self::default();
        if let Some(keywords) = keywords {
            keywords.iter().try_for_each(|(name, value)| arguments.set(name.extract()?, &value))?;
        }
        Ok(arguments)
    }

    pub fn set(&mut self, name: &str, value: &Any<'_>) -> PyResult<()> {
        match is_field_option(name) {
            true => set(&mut self.fields, name, value),
            false => set(&mut self.options, name, value),
        }
    }

    /// The hand of some cards or of a row. `target` is for one that brings none of its own.
    #[inline]
    pub fn hand(
        &self,
        common: &CommonOptions,
        cards: &Any<'_>,
        target: Optional<'_, '_>,
    ) -> PyResult<Hand> {
        let cards = Object(cards.clone());
        let hand = match target.filter(|it| !it.is_none()) {
            None => self.read(&common.rules, cards),
            Some(target) => {
                let mut rules = common.rules.clone();
                rules.target = Some(Object(target.clone()).number(None).map_err(row_error)?);
                self.read(&rules, cards)
            }
        };
        hand.map_err(row_error)
    }

    #[inline]
    fn read(&self, rules: &RuleOptions, cards: Object<'_>) -> Result<Hand, RowError> {
        let reader = RowReader { rules, fields: &self.fields, head: Head::NONE };
        match cards.shape() {
            Shape::Map => reader.hand(&Row::new(cards.clone())?),
            Shape::Text(text) if is_json(&text) => reader.hand(&Row::new(Json(text.trim()))?),
            _ => rules.hand(&cards),
        }
    }

    /// What `then` makes of each of `hands`. `target` is one for all, or a sequence of them.
    pub fn hands<'py, U>(
        &self,
        common: &CommonOptions,
        (name, hands): (&'static str, &Any<'py>),
        target: Optional<'_, 'py>,
        then: impl Fn(Hand) -> Result<U, RowError>,
    ) -> PyResult<impl Iterator<Item = PyResult<U>>> {
        let (py, mut hands) = (hands.py(), sequence(hands, name)?.enumerate());
        let mut targets =
            target.filter(|it| is_sequence(it)).map(|it| it.try_iter()).transpose()?;
        Ok(std::iter::from_fn(move || {
            let ((index, cards), own) = match (hands.next(), targets.as_mut().map(Iterator::next)) {
                (None, None | Some(None)) => return None,
                (Some(cards), own @ (None | Some(Some(_)))) => (cards, own.flatten().transpose()),
                _ => return Some(Err(value_error("there must be as many targets as hands"))),
            };
            Some(cards.and_then(|cards| {
                let hand = self.hand(common, &cards, own?.as_ref().or(target));
                let made = hand.and_then(|hand| then(hand).map_err(row_error));
                made.map_err(|error| at_index(py, error, name, index))
            }))
        }))
    }
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub fn is_field_option(name: &str) -> bool {
    matches!(name, "cards_field" | "target_field")
}

/// Sets one option. A `range` is written as the command takes it, and so is a float.
pub fn set(options: &mut impl Options, name: &str, value: &Any<'_>) -> PyResult<()> {
    let object = Object(value.clone());
    let text = match object.shape() {
        Shape::List if value.is_instance_of::<PyRange>() && value.getattr("step")?.eq(1)? => {
            format!("{}..{}", value.getattr("start")?, value.getattr("stop")?.sub(1)?)
        }
        // A time or a share may be rounded, but never a target.
        Shape::Other(_) if name != "target" && value.extract::<f64>().is_ok() => value.to_string(),
        _ => {
            let Err(error) = options.set(name, &object) else { return Ok(()) };
            // A wrong name matters more than its value.
            let none = Object(value.py().None().into_bound(value.py()));
            return Err(option_error(options.set(name, &none).err().unwrap_or(error)));
        }
    };
    options.set(name, &text.as_str()).map_err(option_error)
}

/// Refuses the flags of a command that could not show in what a function returns.
#[inline]
pub fn refuse(keywords: Option<&Keywords<'_>>, names: &[&str], advice: &str) -> PyResult<()> {
    keywords.into_iter().flatten().try_for_each(|(name, _)| match name.extract()? {
        name if names.contains(&name) => Err(unexpected(name, advice)),
        _ => Ok(()),
    })
}

type Choices = BTreeMap<String, &'static [&'static str]>;

/// The flags of each command, with their choices. The type stubs are held to them.
#[pyfunction]
pub fn _flags() -> BTreeMap<&'static str, Choices> {
    fn of<T: Options>() -> Choices {
        T::flags().into_iter().map(|it| (it.name.replace('-', "_"), it.choices)).collect()
    }
    BTreeMap::from([
        ("solve", of::<SolveOptions>()),
        ("reachable", of::<ReachOptions>()),
        ("hint", of::<HintOptions>()),
        ("moves", of::<MovesOptions>()),
        ("check", of::<JudgeOptions>()),
        ("table", of::<TableOptions>()),
        ("generate", of::<GenerateOptions>()),
    ])
}
