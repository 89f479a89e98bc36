//! `make24 table` and `cargo xtask table`

use std::path::Path;

use anyhow::Result;
use clap::Args;
use make24_dataset::{Format, JsonObject, Shard, Summary, Table, TableOptions, Targets};

use crate::args::{DeckArgs, OutputArgs, QueryArgs, ResourceArgs, RuleArgs, choice};
use crate::output::print_line;
use crate::progress::progress;
use crate::status::{Status, after_rows, note};

const EXAMPLES: &str = "\
Examples:
  make24 table --output table.json          All 28,561 ordered hands, with all solutions
  make24 table --unordered --format csv     The 1,820 sets of cards
  make24 table --size 6 --unordered --summary
  make24 table --rules countdown --unordered --targets 101..999 --summary
  make24 table --size 7 --format jsonl --shard 3/16";

/// The flags of a table.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct TableArgs {
    #[command(flatten)]
    deck: DeckArgs,

    /// One row for each set of cards, not for each order of them
    #[arg(long, help_heading = "Deck")]
    unordered: bool,

    /// Make only part I of N, counted from 1; shards of JSON Lines concatenate to the whole
    #[arg(long, value_name = "I/N", help_heading = "Deck")]
    shard: Option<Shard>,

    #[command(flatten)]
    query: QueryArgs,

    /// List which whole numbers from A to B each hand makes, in place of solutions
    #[arg(long, value_name = "A..B", help_heading = "Solutions")]
    #[arg(conflicts_with_all = ["target", "rate"])]
    targets: Option<Targets>,

    #[command(flatten)]
    rules: RuleArgs,

    /// The file format [default: by the extension of --output, else json]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = choice::<Format>(Format::NAMES))]
    format: Option<Format>,

    /// Short for `--format json`
    #[arg(long, overrides_with = "format", help_heading = "Output")]
    json: bool,

    /// Print only the totals, as JSON
    #[arg(long, help_heading = "Output")]
    summary: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl TableArgs {
    /// Writes the table, by default to standard output.
    pub fn run(self) -> Result<Status> {
        let (summary, _) = self.write()?;
        Ok(after_rows(summary.gave_up, summary.hands))
    }

    /// Writes the table, by default to a file named `table.FORMAT`, and prints its totals.
    pub fn run_to_file(mut self) -> Result<Status> {
        if self.summary {
            return self.run();
        }
        let usual = Path::new("table").with_extension(self.format().name());
        let path = self.output.output.get_or_insert(usual).clone();
        let (Summary { hands, solvable, gave_up }, is_stdout) = self.write()?;
        let totals = format!("{}: {hands} hands, {solvable} solvable", path.display());
        if is_stdout {
            note(totals)
        } else {
            print_line(totals)?
        }
        Ok(after_rows(gave_up, hands))
    }

    /// Returns the totals, and whether the table went to standard output.
    fn write(&self) -> Result<(Summary, bool)> {
        let table = Table::new(TableOptions {
            settings: self.rules.settings(),
            deck: self.deck.options(),
            unordered: self.unordered,
            targets: self.targets,
            detail: self.query.detail(),
            query: self.query.query(false),
            shard: self.shard.unwrap_or_default(),
            searcher: self.resources.searcher(self.query.solver()),
            threads: self.resources.threads(),
        })?;
        let mut out = self.output.create()?;
        let (is_stdout, mut last_line) = (out.is_stdout(), String::new());
        let progress = progress(table.row_count(), (!self.summary).then_some(&out));
        let summary = if self.summary {
            let summary = table.summary(progress);
            JsonObject::write_line(&summary, &mut last_line);
            summary
        } else {
            table.write(self.format(), &mut out, progress)?
        };
        out.finish_with(&last_line)?;
        Ok((summary, is_stdout))
    }

    fn format(&self) -> Format {
        let by_name =
            self.output.output.as_deref().filter(|_| !self.json).and_then(Format::of_path);
        self.format.or(by_name).unwrap_or_default()
    }
}
