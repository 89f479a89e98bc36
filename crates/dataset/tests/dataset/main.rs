//! The tests of this crate, in one binary so that they build quickly.

mod generate;
mod streams;
mod tables;
