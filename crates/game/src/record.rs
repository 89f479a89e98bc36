//! What is known about one hand: the one shape of `--json`, batches, tables and sets.

use frac_core::Frac;
use make24_solver::{Cards, GaveUp};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Level, Ruleset, Targets};

/// A hand, and what was found out about it. Every format writes and reads this one definition.
///
/// A field that was not asked for is `None`. Where there are two `Option`s, the inner one is `None`
/// for a `null`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a row of a table")]
#[non_exhaustive]
pub struct Record {
    /// Its place in a generated set, from 0.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub id: Option<u64>,
    /// The cards in the order given.
    pub cards: Cards,
    /// The number to make. A record of what the cards reach has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Frac>,
    /// Whether there is a solution; null if the budget ran out.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub solvable: Option<Option<bool>>,
    /// The number of distinct solutions; null if the budget ran out.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub count: Option<Option<u64>>,
    /// Whether a limit ended the search early, so that there may be more than `count`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not", deserialize_with = "is_true")]
    pub count_is_lower_bound: bool,
    /// Whether there are solutions and each has a fractional step; null if the budget ran out.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub needs_fractions: Option<Option<bool>>,
    /// The values that the cards make, ascending; null if the budget ran out.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub reachable: Option<Option<Vec<Frac>>>,
    /// The solutions, simplest first, or one for each value of `reachable`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<String>>,
    /// On a miss, the nearest value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closest: Option<Box<Nearest>>,
    /// The working of the first solution, or of the closest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<String>>,
    /// How hard the hand is; null without a solution.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub difficulty: Option<Option<Rating>>,
    /// The lines of a search as a person might make it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<String>>,
    /// In an unordered table, the number of orders that the cards can stand in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orderings: Option<u64>,
    /// In a table for a range of targets, that range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub targets: Option<Targets>,
    /// The rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Ruleset>,
    /// The limit that left some of this unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gave_up: Option<Limit>,
}

/// The reachable value nearest to a target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Nearest {
    /// The value.
    pub value: Frac,
    /// An expression that makes it.
    pub solution: String,
}

/// A [`Difficulty`](crate::Difficulty) in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// From 0 to 1.
    pub score: f64,
    /// The band that the score falls in.
    pub level: Level,
    /// What makes the puzzle easy or hard.
    #[serde(default)]
    pub reasons: Vec<String>,
}

/// The part of a budget that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// The time.
    Time,
    /// The memory.
    Memory,
}

/// How a question about one hand ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Solved, or correct.
    Yes,
    /// No solution, or incorrect.
    No,
    /// The budget ran out before all that was asked for was known.
    GaveUp(Limit),
}

impl Record {
    /// A record that says nothing yet about `cards`.
    #[inline]
    pub fn new(cards: Cards, rules: Ruleset) -> Self {
        Self {
            id: None,
            cards,
            target: None,
            solvable: None,
            count: None,
            count_is_lower_bound: false,
            needs_fractions: None,
            reachable: None,
            solutions: None,
            closest: None,
            steps: None,
            difficulty: None,
            trace: None,
            orderings: None,
            targets: None,
            rules: rules.stated(),
            gave_up: None,
        }
    }

    /// How many of the targets that were asked about the hand makes, if that is known.
    #[inline]
    pub fn targets_made(&self) -> Option<u64> {
        let reached = self.reachable.as_ref().and_then(Option::as_ref).map(|it| it.len() as u64);
        reached.or(self.solvable.flatten().map(u64::from))
    }

    /// Whether the hand makes what was asked for.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.gave_up
            .map_or(self.targets_made().is_some_and(|made| made > 0).into(), Outcome::GaveUp)
    }
}

/// Tells a `null` from a field that is left out.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

/// In a format with fixed columns, a flag that is left out is null.
fn is_true<'de, D: Deserializer<'de>>(value: D) -> Result<bool, D::Error> {
    Option::deserialize(value).map(Option::unwrap_or_default)
}

impl From<GaveUp> for Limit {
    fn from(reason: GaveUp) -> Self {
        if reason == GaveUp::Memory { Self::Memory } else { Self::Time }
    }
}

impl From<bool> for Outcome {
    #[inline]
    fn from(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

impl From<GaveUp> for Outcome {
    fn from(reason: GaveUp) -> Self {
        Self::GaveUp(reason.into())
    }
}
