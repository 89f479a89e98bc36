#![doc = include_str!("../README.md")]

mod cards;
mod page;
mod tree;
mod worksheet;

pub use tree::{TreeOptions, TreeStyle};
pub use worksheet::{WorksheetError, WorksheetOptions};
