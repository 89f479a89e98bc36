#![doc = include_str!("../README.md")]

mod budget;
mod dp;
mod exhaustive;
mod hand;
mod listing;
mod ops;
mod puzzle;
mod reach;
mod rules;
mod solver;

pub use budget::{Budget, GaveUp};
pub use frac_core::Frac;
pub use listing::Solutions;
pub use make24_expr::{Distinct, Expr, MAX_DIGITS, Op};
pub use ops::{Ops, ParseOpsError};
pub use puzzle::{MAX_CARDS, Puzzle, PuzzleError};
pub use reach::Closest;
pub use rules::{IllegalStep, Rules, Sign};
pub use solver::{Engine, Solver};
