//! Fractions in serde formats.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Frac;
use crate::text::with_fraction;

impl Serialize for Frac {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.to_safe_integer(), self.to_pair()) {
            (Some(integer), _) => serializer.serialize_i64(integer),
            (_, Some((above, below @ 2..))) => {
                with_fraction(above, below, |text| serializer.serialize_str(text))
            }
            _ => serializer.collect_str(self),
        }
    }
}

/// Takes an integer or a string. A float is refused, as it has already been rounded.
impl<'de> Deserialize<'de> for Frac {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FracVisitor)
    }
}

struct FracVisitor;

impl Visitor<'_> for FracVisitor {
    type Value = Frac;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an integer, or a number in a string such as \"1/3\"")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Frac, E> {
        Ok(value.into())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Frac, E> {
        Ok(value.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Frac, E> {
        text.parse().map_err(E::custom)
    }
}
