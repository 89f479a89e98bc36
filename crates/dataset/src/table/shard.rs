//! One of several equal parts of a table.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// A run of consecutive rows, written `2/8` for the second of eight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    of: u64,
}

/// A text that is not a shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 1/8 for the first of eight shards")]
pub struct ParseShardError;

impl Shard {
    /// The whole table.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// The ranks of its rows in a table of `rows`.
    pub(super) fn ranks(self, rows: u128) -> Range<u128> {
        let of = u128::from(self.of);
        let end =
            |number: u64| rows / of * u128::from(number) + rows % of * u128::from(number) / of;
        end(self.number - 1)..end(self.number)
    }
}

make24_game::option_values!(Shard);

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Self, ParseShardError> {
        let (number, of) = text.split_once('/').ok_or(ParseShardError)?;
        match (number.trim().parse(), of.trim().parse()) {
            (Ok(number), Ok(of)) if (1..=of).contains(&number) => Ok(Self { number, of }),
            _ => Err(ParseShardError),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.of)
    }
}
