//! `make24 report`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use make24_dataset::{SavedTable, Source};
use make24_game::{CommonOptions, FieldOptions};

use super::input::{cannot_read, open_input};
use crate::args::{Flags, OutputArgs};
use crate::output::Content;
use crate::pages::Report;
use crate::status::{Status, note};

const EXAMPLES: &str = "\
A JSON table states its rules. For JSON Lines or CSV, give the rule flags that made the table.

Examples:
  make24 report table.json --output report.html
  make24 table --size 5 --unordered | make24 report - --output five.html
  make24 report whole.csv --rules whole --title 'No fractions' --output whole.html";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ReportArgs {
    /// A table in JSON, JSON Lines or CSV; `-` is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    table: PathBuf,

    #[command(flatten)]
    common: Flags<CommonOptions>,

    /// The heading of the page
    #[arg(long, value_name = "TEXT", help_heading = "Output", allow_hyphen_values = true)]
    title: Option<String>,

    #[command(flatten)]
    output: OutputArgs,
}

impl ReportArgs {
    pub fn run(self) -> Result<Status> {
        let (input, out) =
            (open_input(&self.table, &self.output)?, self.output.create(Content::HTML)?);
        let (Flags(common), fields) = (&self.common, FieldOptions::default());
        let source = Source::open(input, &common.rules, &fields);
        let mut table =
            source.and_then(SavedTable::read).with_context(|| cannot_read(&self.table))?;
        table.complete(&common.search);
        let solvable = table.hands.iter().filter(|hand| hand.solvable == Some(Some(true)));
        let unrated = solvable.filter(|hand| hand.difficulty.iter().flatten().count() == 0).count();
        if unrated > 0 && table.target.is_some() {
            note(format_args!(
                "found no solution to rate for {unrated} solvable hands: give the rule flags that \
                 made the table, or raise --timeout"
            ));
        }

        let report = Report {
            table: &table,
            title: self.title.as_deref(),
            rules: table.ruleset.rules,
            faces: table.ruleset.faces,
        };
        out.finish_with(&report.render()).map(|()| Status::Yes)
    }
}
