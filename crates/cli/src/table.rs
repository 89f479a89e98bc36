//! `make24 table` and `cargo xtask table`

use std::path::Path;

use anyhow::Result;
use clap::Args;
use make24_dataset::{Format, Summary, Table, TableOptions};

use crate::args::{Flags, OutputArgs, choice};
use crate::output::{Content, json_line, print_line};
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
    options: Flags<TableOptions>,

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
        let (Summary { hands, solvable, gave_up, .. }, is_stdout) = self.write()?;
        let totals = format!("{}: {hands} hands, {solvable} solvable", path.display());
        if is_stdout {
            note(totals)
        } else {
            print_line(totals)?
        }
        Ok(after_rows(gave_up, hands))
    }

    /// Whether the table is to be in Parquet.
    pub fn is_parquet(&self) -> bool {
        self.format() == Format::Parquet
    }

    /// Whether the rows are the usual ones of the classic game, in a text format.
    pub fn is_classic(&self) -> bool {
        let TableOptions { deck, targets, query, common, .. } = &self.options.0;
        let is_usual = (deck, targets, query, &common.rules)
            == (&<_>::default(), &None, &<_>::default(), &<_>::default());
        is_usual && common.search.engine == <_>::default() && !self.summary && !self.is_parquet()
    }

    /// Returns the totals, and whether the table went to standard output.
    fn write(&self) -> Result<(Summary, bool)> {
        let table = Table::new(self.options.0.clone())?;
        let content = if self.summary { Content::RECORD } else { Content::of(self.format()) };
        let mut out = self.output.create(content)?;
        let is_stdout = out.is_stdout();
        let progress = progress(table.row_count(), (!self.summary).then_some(&out));
        let summary = match self.summary {
            true => table.summary(progress),
            false => table.write(self.format(), &mut out, progress)?,
        };
        out.finish_with(if self.summary { json_line(&summary) } else { String::new() })?;
        Ok((summary, is_stdout))
    }

    fn format(&self) -> Format {
        let by_name =
            self.output.output.as_deref().filter(|_| !self.json).and_then(Format::of_path);
        self.format.or(by_name).unwrap_or_default()
    }
}
