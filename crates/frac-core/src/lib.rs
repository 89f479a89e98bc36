#![doc = include_str!("../README.md")]

mod arithmetic;
mod frac;
mod powers;
pub mod search;
#[cfg(feature = "serde")]
mod serde_impl;
mod text;

pub use frac::Frac;
pub use num_bigint::BigInt;
pub use num_rational::BigRational;
pub use text::ParseFracError;
