//! The value of an option, before it is read as its type.

use std::fmt::{Display, Write};
use std::str::FromStr;

use super::OptionProblem;
use crate::{Datum, RowError, Shape};

/// A longer list is refused, as it may have no end.
const MOST_ITEMS: usize = 1_000_000;

/// What was given for an option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Given {
    /// Nothing, which leaves the option as it is.
    Null,
    /// On or off.
    Bool(bool),
    /// What the command line would hold. A list has commas between its items.
    Text(String),
    /// Options within an option.
    Map(Vec<(String, Given)>),
}

impl Given {
    pub(crate) fn new(value: &impl Datum) -> Result<Self, OptionProblem> {
        Self::read(value, true).map_err(|error| match error {
            RowError::Type { expected, .. } => OptionProblem::Type(expected),
            error => OptionProblem::Value(error.to_string()),
        })
    }

    fn read<D: Datum>(value: &D, is_outermost: bool) -> Result<Self, RowError> {
        Ok(match value.shape() {
            Shape::Null => Self::Null,
            Shape::Bool(flag) => Self::Bool(flag),
            Shape::Number(number) => Self::Text(number.to_string()),
            Shape::Text(text) => Self::Text(text.into_owned()),
            Shape::List if is_outermost => {
                let (mut text, mut count) = (String::new(), 0);
                value.items(|item| {
                    count += 1;
                    match Self::read(&item, false)? {
                        _ if count > MOST_ITEMS => return Err(RowError::EndlessList(MOST_ITEMS)),
                        Self::Text(item) => {
                            _ = write!(text, "{}{item}", if count > 1 { "," } else { "" })
                        }
                        _ => return Err(item.shape().refusal("an item", "numbers or texts")),
                    }
                    Ok(())
                })?;
                Self::Text(text)
            }
            Shape::Map if is_outermost => {
                let mut fields = Vec::new();
                value.fields(|name, value| {
                    fields.push((name.replace('_', "-"), Self::read(&value, false)?));
                    Ok(())
                })?;
                Self::Map(fields)
            }
            other => return Err(other.refusal("it", "an exact number, a text, or true or false")),
        })
    }

    /// The value as a text.
    pub fn text(&self) -> Result<&str, OptionProblem> {
        match self {
            Self::Text(text) => Ok(text.trim()),
            _ => Err(OptionProblem::Type("a text or a number")),
        }
    }

    /// The value of a type that reads its text.
    pub fn parse<T: FromStr<Err: Display>>(&self) -> Result<T, OptionProblem> {
        self.text()?.parse().map_err(|error: T::Err| OptionProblem::Value(error.to_string()))
    }
}
