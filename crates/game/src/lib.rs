#![doc = include_str!("../README.md")]

mod check;
mod coach;
mod language;
mod rating;

pub use check::*;
pub use coach::*;
pub use language::Language;
pub use make24_expr::Faces;
pub use make24_solver::{Puzzle, Solver};
pub use rating::*;
