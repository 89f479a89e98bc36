#![doc = include_str!("../README.md")]

mod advance;
mod calls;
mod check;
mod coach;
mod datum;
mod deal;
mod deck;
mod language;
mod options;
mod play;
mod rating;
mod record;
mod row;
mod ruleset;
mod searcher;
mod targets;
mod words;

pub use calls::*;
pub use check::*;
pub use coach::*;
pub use datum::{Datum, Json, Reading, Shape};
pub use deal::{DealOptions, Dealt, GenerateError, GenerateOptions, PuzzleSet, Split};
pub use deck::{Deck, DeckError, DeckOptions};
pub use language::Language;
pub use make24_expr::{Distinct, Expr, Faces, Frac, Notation, Op};
pub use make24_solver::{Cards, Engine, GaveUp, Move, Position, Puzzle, Rules, Solver, Step};
pub use options::{Flag, Internal, OptionError, OptionProblem, Options, RuleOptions, Toggle};
pub use play::*;
pub use rating::*;
pub use record::{Limit, Nearest, Outcome, Rating, Record};
pub use row::{FieldOptions, Hand, Head, Replies, Row, RowError, RowReader};
pub use ruleset::{ParseRulesetError, Preset, Ruleset};
pub use searcher::{Bytes, Interrupt, SearchOptions, Searcher};
pub use targets::{Aim, AimError, ParseTargetsError, Targets};
pub use words::{no_solution, rules_in_print, rules_in_words};

/// What the project's other crates share with this one. It may change in any release.
#[doc(hidden)]
pub mod plumbing {
    pub use serde;

    pub use crate::deal::{Attempt, Crew};
    pub use crate::deck::{Hands, Picks, orderings};
    pub use crate::options::{Given, OptionValue, Setting, deserialize};
    pub use crate::row::known_field;
}
