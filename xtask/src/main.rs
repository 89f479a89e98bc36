//! The project's own commands, run as `cargo xtask`.

mod bench;
mod ci;
mod conformance;
mod fit_rating;
mod process;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use make24_cli::{Status, TableArgs, exit_code, protect_negative_numbers};

/// The project's own commands
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask", args_override_self = true)]
enum Task {
    /// Solve every hand of a deck, by default into table.json
    Table(Box<TableArgs>),
    /// Time make24 beside the fastest other solver; `bench --help` lists the options
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Check the format, the lints, the tests and the docs
    Ci,
    /// Compare with published figures, and compute the counts that are too slow for the tests
    Conformance {
        /// The folder of published data; without it, only the counts are computed
        folder: Option<PathBuf>,
        /// Leave the slow counts out
        #[arg(long, requires = "folder")]
        quick: bool,
    },
    /// Fit the difficulty rating to human solving times, and print its weights and accuracy
    FitRating(fit_rating::FitRating),
}

fn main() -> ExitCode {
    let done = |()| Status::Yes;
    exit_code(match Task::parse_from(protect_negative_numbers(std::env::args_os())) {
        Task::Table(args) => args.run_to_file(),
        Task::Bench { args } => bench::run(&args).map(done),
        Task::Ci => ci::run().map(done),
        Task::Conformance { folder, quick } => conformance::run(folder.as_deref(), quick),
        Task::FitRating(args) => args.run().map(done),
    })
}
