//! Ranges of whole numbers, and what the hands of a table or a set are to make.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use frac_core::Frac;
use make24_expr::read_number;
use make24_solver::{Puzzle, PuzzleError};

use crate::RuleOptions;

/// One or more consecutive whole numbers, written `1..100`, `1..=100`, `1-100` or `24`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Targets {
    pub(crate) first: i64,
    pub(crate) last: i64,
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

/// What the hands of a table or a set are to make. In a file's head it is `target` or `targets`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    /// One number.
    Target(Frac),
    /// Any of a range.
    Targets(Targets),
}

/// Why options give no [`Aim`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AimError {
    /// There is a target as well as a range of them.
    #[error("give --target or --targets, not both")]
    Both,
    /// The target is past the limits.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

impl Aim {
    /// The target that is farthest from 0.
    pub fn widest(&self) -> Frac {
        match self {
            Self::Target(target) => target.clone(),
            Self::Targets(it) => {
                std::cmp::max_by_key(it.first, it.last, |it| it.unsigned_abs()).into()
            }
        }
    }
}

impl RuleOptions {
    /// The `given` range, else the one target, else what a game without a target deals.
    pub fn aim(&self, given: Option<Targets>) -> Result<Aim, AimError> {
        let preset = self.over(None).preset;
        match (given, self.target.clone()) {
            (Some(_), Some(_)) => Err(AimError::Both),
            (None, Some(target)) => Ok(Aim::Target(Puzzle::new([0], target)?.target().clone())),
            (given, None) => Ok(given.map_or_else(|| preset.aim(), Aim::Targets)),
        }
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
