#![doc = include_str!("../README.md")]

mod cards;
mod page;
mod report;
mod tree;
mod worksheet;

pub use report::{Origin, Report, Totals};
pub use tree::{TreeOptions, TreeStyle};
pub use worksheet::{WorksheetError, WorksheetOptions};
