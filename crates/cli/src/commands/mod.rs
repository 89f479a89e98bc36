//! The commands, one to a file.

mod completions;
mod reach;
mod solve;
pub(crate) mod table;

use clap::Subcommand;

use crate::status::Status;

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Solve a hand, or a file of hands
    Solve(solve::SolveArgs),
    /// List every value that a hand can make
    Reach(reach::ReachArgs),
    /// Solve every hand of a deck
    Table(table::TableArgs),
    /// Print a completion script for a shell
    Completions(completions::CompletionsArgs),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Reach(args) => args.run(),
            Self::Table(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
