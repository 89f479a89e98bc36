#![doc = include_str!("../README.md")]

mod all;
mod budget;
mod dp;
mod exhaustive;
mod hand;
mod listing;
mod ops;
mod passes;
mod position;
mod puzzle;
mod reach;
mod rules;
mod solver;
mod step;
mod text;
mod walk;
mod wide;

pub use budget::{Budget, GaveUp};
pub use frac_core::Frac;
pub use listing::Solutions;
pub use make24_expr::{Distinct, Expr, MAX_DIGITS, Op, Operands};
pub use ops::{Ops, ParseOpsError};
pub use position::{Move, Position};
pub use puzzle::{Cards, MAX_CARDS, Puzzle, PuzzleError};
pub use reach::Closest;
pub use rules::{IllegalStep, Rules, Sign};
pub use solver::{Engine, Solver};
pub use step::Step;
pub use text::{ParseRuleError, ReadHandError, RuleChange, Switch, TypedHand};
pub use wide::Unsupported;
