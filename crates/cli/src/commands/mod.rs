//! The commands, one to a file.

mod check;
mod completions;
mod generate;
mod guesses;
mod hint;
mod input;
mod moves;
mod play;
mod reach;
mod report;
mod solve;
mod worksheet;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::status::{Status, exit_code, note};
use crate::{protect_negative_numbers, table};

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
    command: Command,
}

#[derive(Debug, Subcommand)]
#[expect(clippy::large_enum_variant, reason = "there is one in a process")]
enum Command {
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
    /// List each legal move, and whether the game can still be won after it
    Moves(moves::MovesArgs),
    /// Make a set of different, rated puzzles, or a worksheet to print
    Generate(generate::GenerateArgs),
    /// Play the game in the terminal
    Play(play::PlayArgs),
    /// Turn a table into a web page of charts
    Report(report::ReportArgs),
    /// Print a completion script for a shell
    Completions(completions::CompletionsArgs),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let words = guesses::with_default_command(protect_negative_numbers(std::env::args_os()));
    let error = match Cli::try_parse_from(&words) {
        Ok(cli) => return exit_code(cli.command.run()),
        Err(error) => error,
    };
    let Some(tip) = guesses::tip(&words).filter(|_| error.use_stderr()) else { error.exit() };
    note(format_args!("error: that is not how make24 is called\n\n  tip: {tip}"));
    exit_code(Ok(Status::Failed))
}

impl Command {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Reach(args) => args.run(),
            Self::Table(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Hint(args) => args.run(),
            Self::Moves(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Play(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
