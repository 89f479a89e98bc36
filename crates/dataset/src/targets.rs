//! Ranges of whole numbers.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use make24_expr::read_number;

/// One or more consecutive whole numbers, written `1..100`, `1..=100`, `1-100` or `24`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Targets {
    first: i64,
    last: i64,
}

/// A text that is not a range of whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a range of whole numbers below 2^63, the smaller end first, such as 1..100")]
pub struct ParseTargetsError;

impl Targets {
    /// The numbers from `first` to `last`, or `None` if there are none.
    pub fn new(first: i64, last: i64) -> Option<Self> {
        (first <= last).then_some(Self { first, last })
    }

    /// The numbers.
    pub fn range(self) -> RangeInclusive<i64> {
        self.first..=self.last
    }
}

impl FromStr for Targets {
    type Err = ParseTargetsError;

    fn from_str(text: &str) -> Result<Self, ParseTargetsError> {
        let (first, last) = split_range(text).unwrap_or((text, text));
        let end = |text| read_number(text).ok().and_then(|it| it.to_i64()).ok_or(ParseTargetsError);
        Self::new(end(first)?, end(last)?).ok_or(ParseTargetsError)
    }
}

impl fmt::Display for Targets {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}..{}", self.first, self.last)
    }
}

/// The two ends of `1..13`, `1..=13` or `1-13`.
pub(crate) fn split_range(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    if let Some((first, last)) = text.split_once("..") {
        return Some((first, last.strip_prefix(['=', '.']).unwrap_or(last)));
    }
    // A dash at the start is the sign of the first end.
    let (place, dash) = text.match_indices(['-', '–']).find(|&(place, _)| place > 0)?;
    Some((&text[..place], &text[place + dash.len()..]))
}
