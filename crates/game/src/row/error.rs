//! Why a row is not a puzzle.

use make24_expr::CardError;
use make24_solver::{PuzzleError, ReadHandError, Unsupported};

use crate::{OptionProblem, Preset};

/// Why a row, or the arguments of a call, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RowError {
    /// The cards or the target cannot be read, or are past the limits.
    #[error(transparent)]
    Hand(#[from] ReadHandError),
    /// The engine does not take the rules.
    #[error(transparent)]
    Engine(#[from] Unsupported),
    /// The stated rules cannot be read.
    #[error("cannot read the rules: {0}; --rules replaces them")]
    Rules(OptionProblem),
    /// Neither the row nor the rules have a target.
    #[error("the {0} rules have no fixed target, so a target must be given with --target")]
    NoTarget(Preset),
    /// A value is of the wrong kind.
    #[error("{what} must be {expected}, not {found}")]
    Type {
        /// What the value stands for.
        what: &'static str,
        /// What it should be.
        expected: &'static str,
        /// What it is.
        found: String,
    },
    /// A field is missing.
    #[error("there is no {missing}; the fields are {}: {advice}", listed(fields))]
    Missing {
        /// What was looked for.
        missing: String,
        /// The fields that are there.
        fields: Vec<String>,
        /// The flag that would help.
        advice: &'static str,
    },
    /// A field may be the one that was meant, but its name does not say so.
    #[error("the field {field:?} may hold {what}; the fields are {}: {advice}", listed(fields))]
    Doubtful {
        /// Its name.
        field: String,
        /// What it may hold.
        what: &'static str,
        /// The fields that are there.
        fields: Vec<String>,
        /// The flag that would help.
        advice: &'static str,
    },
    /// A text can be read in two ways.
    #[error("{text:?} is ambiguous: {advice}")]
    Ambiguous {
        /// The text as it is written.
        text: String,
        /// Why, and how to write it instead.
        advice: &'static str,
    },
    /// The row is not valid JSON.
    #[error("cannot read the row as JSON: {0}")]
    Json(String),
    /// A list goes on past this many items.
    #[error("the list is too long: the limit is {0} items, so write a range such as 1..100")]
    EndlessList(usize),
    /// The source of a [`Datum`](crate::Datum) failed, for this reason.
    #[error("{0}")]
    Source(String),
}

impl RowError {
    /// The error for a `text` with two meanings.
    pub fn ambiguous(text: &str, advice: &'static str) -> Self {
        Self::Ambiguous { text: text.chars().take(40).collect(), advice }
    }
}

fn listed(fields: &[String]) -> String {
    const MOST_LISTED: usize = 30;
    let names = fields.iter().take(MOST_LISTED).map(|name| format!("{name:.40}"));
    let names: Vec<String> =
        names.chain((fields.len() > MOST_LISTED).then(|| "...".into())).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

impl From<CardError> for RowError {
    fn from(error: CardError) -> Self {
        Self::Hand(error.into())
    }
}

impl From<PuzzleError> for RowError {
    fn from(error: PuzzleError) -> Self {
        Self::Hand(error.into())
    }
}

impl From<serde_json::Error> for RowError {
    fn from(error: serde_json::Error) -> Self {
        // The parser counts lines from the start of the row, which would only mislead.
        Self::Json(error.to_string().replace(" at line 1 column", " at column"))
    }
}
