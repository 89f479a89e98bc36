//! Advice on a position.

mod hint;

pub use hint::{Hint, HintLevel, hint};
