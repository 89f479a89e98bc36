//! Values from outside, whether they come as JSON, as a cell of CSV or as a Python object.
//!
//! Rows and options are read through this one view, so every front end reads them alike.

use std::borrow::Cow;
use std::fmt;

use frac_core::{BigInt, Frac};
use make24_expr::{CardError, Faces, MAX_DIGITS, read_card, read_number};
use make24_solver::PuzzleError;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::RowError;

/// What kind of value a [`Datum`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape<'a> {
    /// Nothing.
    Null,
    /// Yes or no.
    Bool(bool),
    /// A number that is held as one.
    Number(Frac),
    /// A text, or a number as it is written.
    Text(Cow<'a, str>),
    /// It has [`items`](Datum::items).
    List,
    /// It has [`fields`](Datum::fields).
    Map,
    /// None of these, but a value of the type with this name.
    Other(String),
}

/// Gets each part of a [`Datum`], and may stop the reading with an error.
pub type Reading = Result<(), RowError>;

/// A value from outside. A binding implements this for its language's values.
pub trait Datum: Clone {
    /// What kind of value it is.
    fn shape(&self) -> Shape<'_>;

    /// Visits the items of a list.
    fn items(&self, each: impl FnMut(Self) -> Reading) -> Reading;

    /// Visits the names and values of a map.
    fn fields(&self, each: impl FnMut(&str, Self) -> Reading) -> Reading;

    /// Whether nothing is given, as in a table that pads its rows.
    #[inline]
    fn is_blank(&self) -> bool {
        self.shape().is_blank()
    }

    /// A short cut to [`number`](Self::number) for the usual card, where there is one.
    #[inline]
    fn small_integer(&self) -> Option<i32> {
        None
    }

    /// The value as a card, or as a target if there are no `faces`.
    #[inline]
    fn number(&self, faces: Option<Faces>) -> Result<Frac, RowError> {
        self.shape().into_number(faces)
    }

    /// Refuses a text of cards that has two meanings where it comes from.
    fn vet_cards(&self) -> Reading {
        Ok(())
    }
}

impl Shape<'_> {
    /// The value as a card, or as a target if there are no `faces`.
    pub fn into_number(self, faces: Option<Faces>) -> Result<Frac, RowError> {
        let what = if faces.is_some() { "a card" } else { "the target" };
        match (self, faces) {
            (Self::Number(number), _) => Ok(number),
            (Self::Text(text), Some(faces)) => with_exponent(&text, |it| read_card(it, faces)),
            (Self::Text(text), None) => with_exponent(&text, read_number),
            (other, _) => Err(other.refusal(what, "a number or a text such as \"1.5\"")),
        }
    }

    /// The error for this value, where `what` must be `expected`.
    #[cold]
    pub(crate) fn refusal(&self, what: &'static str, expected: &'static str) -> RowError {
        let found = match self {
            Self::Null => "null",
            Self::Bool(_) => "true or false",
            Self::Number(_) => "a number",
            Self::Text(_) => "a text",
            Self::List => "a list",
            Self::Map => "an object",
            Self::Other(name) => name,
        };
        RowError::Type { what, expected, found: found.to_owned() }
    }

    #[inline]
    fn is_blank(&self) -> bool {
        matches!(self, Self::Null) || matches!(self, Self::Text(text) if text.trim().is_empty())
    }

    /// Yes or no, also as a spreadsheet or a data frame writes them.
    pub(crate) fn to_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::Number(number) => (number.is_zero() || number.is_one()).then(|| number.is_one()),
            Self::Text(text) => match text.trim() {
                "0" | "1" => Some(text.contains('1')),
                word => word.to_ascii_lowercase().parse().ok(),
            },
            _ => None,
        }
    }
}

/// Reads `text` with `read`, or else as an exact number with an exponent, such as `2.4e1`.
#[inline]
fn with_exponent(
    text: &str,
    read: impl FnOnce(&str) -> Result<Frac, CardError>,
) -> Result<Frac, RowError> {
    read(text).or_else(|error| {
        let parts = text.split_once(['e', 'E']).filter(|_| !text.contains('/'));
        let parts =
            parts.and_then(|(mantissa, it)| Some((mantissa, it.trim().parse::<i32>().ok()?)));
        let (mantissa, exponent) = parts.ok_or(error)?;
        if exponent.unsigned_abs() as usize > 2 * MAX_DIGITS {
            return Err(PuzzleError::TooManyDigits.into());
        }
        let power = |exponent: i32| Frac::from(BigInt::from(10).pow(exponent.max(0) as u32));
        let scaled = &read_number(mantissa)? * &power(exponent);
        Ok(scaled.checked_div(&power(-exponent)).unwrap_or_default())
    })
}

/// A value in JSON text, which is parsed as it is read. Its numbers are exact, however long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Json<'a>(pub &'a str);

impl Datum for Json<'_> {
    #[inline]
    fn shape(&self) -> Shape<'_> {
        match self.0.as_bytes().first() {
            Some(b'{') => Shape::Map,
            Some(b'[') => Shape::List,
            Some(b'"') => self.string(),
            _ => self.0.parse::<i64>().map_or_else(|_| self.word(), |it| Shape::Number(it.into())),
        }
    }

    #[inline]
    fn is_blank(&self) -> bool {
        matches!(self.0.as_bytes(), [] | [b'"' | b'n', ..]) && self.shape().is_blank()
    }

    #[inline(always)]
    fn small_integer(&self) -> Option<i32> {
        self.0.parse().ok()
    }

    #[inline]
    fn items(&self, mut each: impl FnMut(Self) -> Reading) -> Reading {
        let inner = self.0.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        // Plain integers need no pass by the parser.
        let is_plain = |it: &&str| it.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b',' | b' '));
        if let Some(mut rest) = inner.filter(is_plain).map(str::trim_ascii) {
            while !rest.is_empty() {
                let length = rest.bytes().position(|byte| byte == b',').unwrap_or(rest.len());
                each(Json(rest[..length].trim_ascii()))?;
                rest = rest.get(length + 1..).unwrap_or_default();
            }
            return Ok(());
        }
        let items: Vec<&RawValue> = serde_json::from_str(self.0)?;
        items.into_iter().try_for_each(|item| each(Json(item.get())))
    }

    #[inline]
    fn fields(&self, each: impl FnMut(&str, Self) -> Reading) -> Reading {
        let mut parser = serde_json::Deserializer::from_str(self.0);
        let read = parser.deserialize_map(EachField(each))?;
        read.and(parser.end().map_err(RowError::from))
    }
}

impl<'a> Json<'a> {
    fn string(self) -> Shape<'a> {
        match self.0.as_bytes() {
            [b'"', inner @ .., b'"'] if memchr::memchr(b'\\', inner).is_none() => {
                Shape::Text(self.0[1..self.0.len() - 1].into())
            }
            _ => match serde_json::Deserializer::from_str(self.0).deserialize_bytes(Lossy) {
                Ok(text) => Shape::Text(text.into()),
                Err(_) => Shape::Other("a broken string".into()),
            },
        }
    }

    /// A value without quotes or brackets, other than a small integer.
    fn word(self) -> Shape<'a> {
        match self.0 {
            "null" => Shape::Null,
            "true" => Shape::Bool(true),
            "false" => Shape::Bool(false),
            number => Shape::Text(number.into()),
        }
    }
}

struct EachField<F>(F);

impl<'a, F: FnMut(&str, Json<'a>) -> Reading> Visitor<'a> for EachField<F> {
    type Value = Reading;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    #[inline]
    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Reading, A::Error> {
        #[derive(Deserialize)]
        struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

        let mut read = Ok(());
        while let Some((Name(name), value)) = map.next_entry::<Name, &RawValue>()? {
            read = read.and_then(|()| self.0(&name, Json(value.get())));
        }
        Ok(read)
    }
}

/// Reads a string as bytes, since a model's reply may hold half of a surrogate pair.
struct Lossy;

impl Visitor<'_> for Lossy {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}

impl Datum for &Value {
    fn shape(&self) -> Shape<'_> {
        match self {
            Value::Null => Shape::Null,
            Value::Bool(flag) => Shape::Bool(*flag),
            Value::Number(number) => match number.as_i128() {
                Some(whole) => Shape::Number(whole.into()),
                None => Shape::Text(number.to_string().into()),
            },
            Value::String(text) => Shape::Text(text.into()),
            Value::Array(_) => Shape::List,
            Value::Object(_) => Shape::Map,
        }
    }

    fn items(&self, each: impl FnMut(Self) -> Reading) -> Reading {
        self.as_array().into_iter().flatten().try_for_each(each)
    }

    fn fields(&self, mut each: impl FnMut(&str, Self) -> Reading) -> Reading {
        self.as_object().into_iter().flatten().try_for_each(|(name, value)| each(name, value))
    }
}

/// A text that a user typed.
impl Datum for &str {
    #[inline]
    fn shape(&self) -> Shape<'_> {
        Shape::Text((*self).into())
    }

    fn items(&self, _: impl FnMut(Self) -> Reading) -> Reading {
        Ok(())
    }

    fn fields(&self, _: impl FnMut(&str, Self) -> Reading) -> Reading {
        Ok(())
    }
}
