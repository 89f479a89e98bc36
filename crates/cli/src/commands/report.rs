//! `make24 report`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};
use make24_dataset::SavedTable;
use make24_solver::Solver;

use crate::args::{OutputArgs, ResourceArgs, RuleArgs};
use crate::batch::{cannot_read, open_input};
use crate::pages::Report;
use crate::progress::progress;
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
    rules: RuleArgs,

    /// The heading of the page
    #[arg(long, value_name = "TEXT", help_heading = "Output", allow_hyphen_values = true)]
    title: Option<String>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl ReportArgs {
    pub fn run(self) -> Result<Status> {
        let (input, out) = (open_input(&self.table, &self.output)?, self.output.create()?);
        let mut table = SavedTable::read(input).with_context(|| cannot_read(&self.table))?;
        let settings = self.rules.settings();
        let rules = table.rules.unwrap_or(settings.rules);
        ensure!(
            rules == settings.rules || settings.rules == Default::default(),
            "the table states other rules than the flags do: leave the flags out"
        );

        let searcher = self.resources.searcher(Solver::new());
        let progress = progress(table.hands.len() as u64, None);
        table.complete(rules, &searcher, self.resources.threads(), progress);
        let solvable = table.hands.iter().filter(|hand| hand.solvable == Some(true));
        let unrated = solvable.filter(|hand| hand.difficulty.is_none()).count();
        if unrated > 0 && table.target.is_some() {
            note(format_args!(
                "found no solution to rate for {unrated} solvable hands: give the rule flags that \
                 made the table, or raise --timeout"
            ));
        }

        let report =
            Report { table: &table, title: self.title.as_deref(), rules, faces: settings.faces };
        out.finish_with(&report.render()).map(|()| Status::Yes)
    }
}
