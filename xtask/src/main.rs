//! The project's own commands, run as `cargo xtask`.
//!
//! A newcomer's first command is `table`, so the alias builds only what the classic table needs.
//! For other tables this binary starts a full build of itself, and the other tasks are programs of
//! their own.

mod ci;
mod process;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser};
use make24_cli::{Status, TableArgs, exit_code, protect_negative_numbers};

use crate::process::cargo;

/// The project's own commands
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask", args_override_self = true)]
enum Task {
    /// Solve every hand of a deck, by default into table.json
    Table(Box<TableArgs>),
    /// Build the browser app into target/web, and serve it; with --build, only build it
    Web(Passed),
    /// Pack the npm package into target/npm
    Npm(Passed),
    /// Time make24 beside the fastest other solver
    Bench(Passed),
    /// Check the format, the lints, the tests and the docs
    Ci,
    /// Compare with published figures, and compute the counts that are too slow for the tests
    Conformance(Passed),
    /// Fit the difficulty rating to human solving times, and print its weights and accuracy
    FitRating(Passed),
}

/// The words for another program, which also gives their help.
#[derive(Debug, Args)]
#[command(disable_help_flag = true)]
struct Passed {
    #[arg(allow_hyphen_values = true)]
    words: Vec<OsString>,
}

impl Passed {
    /// Runs what `program` names for `cargo run`, and ends as it does.
    fn to(self, program: &str) -> Result<Status> {
        let mut command = cargo(&format!("run --quiet {program}"));
        process::pass_on(command.current_dir(".").args(self.words))
    }
}

fn main() -> ExitCode {
    exit_code(match Task::parse_from(protect_negative_numbers(std::env::args_os())) {
        Task::Table(args) if option_env!("MAKE24_SLIM_BUILD").is_some() && !args.is_classic() => {
            let words = std::env::args_os().skip(1).collect();
            Passed { words }.to(&format!(
                "--release --package xtask {}--",
                if args.is_parquet() { "--features parquet " } else { "" }
            ))
        }
        Task::Table(args) => args.run_to_file(),
        Task::Web(words) => words.to("--package make24-web-tasks --features tools -- web"),
        Task::Npm(words) => words.to("--package make24-web-tasks --features tools -- npm"),
        Task::Bench(words) => {
            process::run(&mut cargo("build --quiet --release --package make24-cli"))
                .and_then(|()| words.to("--release --package make24-bench --features peer --"))
        }
        Task::Ci => ci::run().map(|()| Status::Yes),
        Task::Conformance(words) => {
            words.to("--release --package xtask --bin checks -- conformance")
        }
        Task::FitRating(words) => words.to("--release --package xtask --bin checks -- fit-rating"),
    })
}
