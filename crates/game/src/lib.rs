#![doc = include_str!("../README.md")]

mod check;
mod hint;
mod rating;

pub use check::{
    MAX_REPLY_BYTES, Reason, StepsVerdict, Verdict, check, check_steps, claims_no_solution,
};
pub use hint::{Hint, HintLevel, hint};
pub use make24_expr::Faces;
pub use make24_solver::{Puzzle, Solver};
#[doc(hidden)]
pub use rating::model;
pub use rating::{Difficulty, Level, Rater, rate};
