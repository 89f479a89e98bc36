//! The tasks that hold the product to published data.

mod conformance;
mod fit_rating;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use make24_cli::{Status, exit_code};

#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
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
    exit_code(match Task::parse() {
        Task::Conformance { folder, quick } => conformance::run(folder.as_deref(), quick),
        Task::FitRating(args) => args.run().map(|()| Status::Yes),
    })
}
