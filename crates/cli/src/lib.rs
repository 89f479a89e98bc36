#![doc = include_str!("../README.md")]

mod args;
mod batch;
mod commands;
mod output;
mod pages;
mod progress;
mod status;
mod tree;

use std::process::ExitCode;

use clap::Parser;

#[doc(hidden)]
pub use {
    args::protect_negative_numbers,
    commands::table::TableArgs,
    output::print_line,
    status::{Status, exit_code},
};

const EXAMPLES: &str = "\
Examples:
  make24 3 3 8 8                    Solve a hand (short for `make24 solve`)
  make24 A 5 5 5 --steps            Show the working
  make24 1 2 3 4 --all              List every distinct solution
  make24 --rules countdown 25 50 75 100 3 6 --target 952
  make24 solve --input hands.csv    Solve a file of hands
  make24 table --output table.json  Solve every hand of the deck

Exit status: 0 solved or correct, 1 no solution or incorrect, 2 bad input or failure, 3 gave up.";

/// An exact, fast solver for the 24 game and its relatives
#[derive(Debug, Parser)]
#[command(name = "make24", version, after_help = EXAMPLES)]
#[command(arg_required_else_help = true, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let words = protect_negative_numbers(std::env::args_os());
    exit_code(Cli::parse_from(args::with_default_command(words)).command.run())
}
