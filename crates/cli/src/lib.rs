#![doc = include_str!("../README.md")]
// Without the other commands, a table leaves some of what they share unused.
#![cfg_attr(not(feature = "commands"), allow(dead_code))]

mod args;
#[cfg(feature = "commands")]
mod commands;
mod output;
mod progress;
mod status;
mod table;

#[cfg(feature = "commands")]
pub use commands::main;
#[doc(hidden)]
pub use {
    args::protect_negative_numbers,
    output::print_line,
    status::{Status, exit_code},
    table::TableArgs,
};
