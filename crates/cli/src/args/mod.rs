//! The groups of flags that commands share.

mod query;
mod rules;
mod words;

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use make24_dataset::{DeckOptions, Hand, Limits, RowError, Searcher, Settings, Threads};
use make24_expr::UnknownName;
use make24_solver::{Puzzle, Solver};

pub(crate) use query::QueryArgs;
pub(crate) use rules::RuleArgs;
pub use words::protect_negative_numbers;
pub(crate) use words::with_default_command;

use crate::output::Output;

/// One hand, or a file of them.
#[derive(Debug, Args)]
pub(crate) struct HandArgs {
    /// Numbers such as 7, -4, 1/2 and 1.5, or A J Q K T; `= 10` after them sets the target
    #[arg(required_unless_present = "input")]
    pub cards: Vec<String>,

    /// Answer each hand of a file with a line of JSON; `-` is standard input
    ///
    /// The file holds plain lines, CSV or TSV with a header, JSON Lines or a JSON array.
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with = "cards")]
    pub input: Option<PathBuf>,
}

impl HandArgs {
    /// The puzzle on the command line.
    pub fn puzzle(&self, settings: &Settings) -> Result<Puzzle> {
        let hand = Hand::read(&self.cards.join(" "), settings.faces)?;
        hand.puzzle(settings).map_err(|error| match error {
            RowError::NoTarget(_) => anyhow!("{error} with --target"),
            error => error.into(),
        })
    }
}

/// The deck that hands are dealt from.
#[derive(Debug, Args)]
#[command(next_help_heading = "Deck")]
pub(crate) struct DeckArgs {
    /// Cards in a hand [default: the preset's, 4]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// Ranges and cards, such as 1..10,25,50; 1..10x2 is two of each [default: the preset's, 1..13]
    #[arg(long, value_name = "LIST")]
    values: Option<String>,

    /// Copies of each value in the deck [default: the preset's, no limit]
    #[arg(long, value_name = "N")]
    copies: Option<usize>,
}

impl DeckArgs {
    pub fn options(&self) -> DeckOptions {
        DeckOptions { size: self.size, values: self.values.clone(), copies: self.copies }
    }
}

/// The file to write.
#[derive(Debug, Args)]
pub(crate) struct OutputArgs {
    /// Write to a file, which is replaced only once it is complete; `-` is standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(help_heading = "Output")]
    pub output: Option<PathBuf>,
}

impl OutputArgs {
    pub fn create(&self) -> Result<Output> {
        Output::create(self.output.as_deref())
    }
}

/// The threads to use, and what each hand may spend.
#[derive(Debug, Args)]
#[command(next_help_heading = "Resources")]
pub(crate) struct ResourceArgs {
    /// Threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Give up on a hand after this long; `inf` never does [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// Give up on a hand that needs more memory, such as 500M [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    max_memory: Option<usize>,
}

impl ResourceArgs {
    pub fn threads(&self) -> Threads {
        Threads(self.threads.unwrap_or(0))
    }

    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        let timeout = self.timeout.unwrap_or(usual.timeout);
        Limits { timeout, max_memory: self.max_memory.unwrap_or(usual.max_memory), ..usual }
    }

    /// For many hands: each thread takes a clone, and hands of its own.
    pub fn searcher(&self, solver: Solver) -> Searcher {
        Searcher::new(solver, self.limits())
    }

    /// For one hand, which gets all the threads if it proves hard.
    pub fn lone_searcher(&self, solver: Solver) -> Searcher {
        let pool = rayon::ThreadPoolBuilder::new();
        let has_threads = match self.threads() {
            // The default pool starts itself when it is first needed.
            Threads(0) => true,
            Threads(1) => false,
            threads => pool.num_threads(threads.count()).build_global().is_ok(),
        };
        self.searcher(if has_threads { solver.with_threads() } else { solver })
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.trim().trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds above 0, such as 10 or 0.5, or inf"),
    }
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    match parse_size::Config::new().with_binary().parse_size(text.trim()) {
        Ok(bytes @ 1..) => Ok(bytes.try_into().unwrap_or(usize::MAX)),
        _ => Err("expected a size above 0, such as 500M or 4G"),
    }
}

/// A parser for an enum with these `names`, which help and completions then list.
pub(crate) fn choice<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = UnknownName> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// The value of a flag and its opposite, if either was given.
fn either(yes: bool, no: bool) -> Option<bool> {
    (yes || no).then_some(yes)
}
