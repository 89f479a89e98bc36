//! The commands, one to a file.

mod check;
mod completions;
mod generate;
mod hint;
mod play;
mod reach;
mod report;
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
    /// Judge an answer, a worked solution, or a file of replies
    Check(check::CheckArgs),
    /// Give a hint for a hand or a position in mid-game
    Hint(hint::HintArgs),
    /// Make a set of different, rated puzzles, or a worksheet to print
    Generate(generate::GenerateArgs),
    /// Play the game in the terminal
    Play(play::PlayArgs),
    /// Turn a table into a web page of charts
    Report(report::ReportArgs),
    /// Print a completion script for a shell
    Completions(completions::CompletionsArgs),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Reach(args) => args.run(),
            Self::Table(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Hint(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Play(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
