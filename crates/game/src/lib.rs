#![doc = include_str!("../README.md")]

mod rating;

#[doc(hidden)]
pub use rating::model;
pub use rating::{Difficulty, Level, rate};
