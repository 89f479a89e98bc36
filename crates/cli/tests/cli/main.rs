//! The tests of this crate, in one binary so that they build quickly.

mod batch;
mod check;
mod common;
mod docs;
mod faults;
mod files;
mod generate;
mod play;
mod report;
mod round_trip;
mod solve;
mod table;
