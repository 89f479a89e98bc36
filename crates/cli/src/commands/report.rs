//! `make24 report`

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use make24_dataset::{SavedTable, Source, Summary};
use make24_game::{CommonOptions, FieldOptions, Record, Targets};
use make24_pages::{Origin, Report, Totals};

use super::input::{cannot_read, open_input};
use crate::args::{Flags, OutputArgs};
use crate::output::Content;
use crate::progress::progress;
use crate::status::{Status, note};

const EXAMPLES: &str = "\
A file states its rules. For JSON Lines or CSV of 0.1.0, give the rule flags that made the table.

Examples:
  make24 report table.json --output report.html
  make24 table --size 5 --unordered | make24 report - --output five.html
  make24 report set.csv --lang zh --title '四年级' --output set.html";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ReportArgs {
    /// A table, a shard or a generated set, in any format; `-` is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    table: PathBuf,

    #[command(flatten)]
    common: Flags<CommonOptions>,

    /// The range of a table made with --targets, if its file does not state it
    #[arg(long, value_name = "A..B", help_heading = "Rules", allow_hyphen_values = true)]
    targets: Option<Targets>,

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
        let (mut report, bytes_read) = (Report::new(common.lang), &AtomicU64::new(0));
        // How long a pipe is cannot be known, so its bar shows the work on what has come so far.
        let length = self.table.metadata().map_or(0, |it| it.len()) as f64;
        let (mut show, report_so_far) = (progress(100, None), &mut report);
        let visit = move |record: &Record, done: f64| {
            report_so_far.add(record);
            show((100.0 * done * (bytes_read.load(Relaxed) as f64 / length).min(1.0)) as u64);
        };
        let table = Source::open(Counted(input, bytes_read), &common.rules, &fields)
            .and_then(|source| SavedTable::read(source, common, self.targets, visit))
            .with_context(|| cannot_read(&self.table))?;
        let Ok(table) = table else {
            note("gave up: telling the file's hands apart takes more memory (see --max-memory)");
            return Ok(Status::GaveUp);
        };
        if table.unrated > 0 {
            note(format_args!(
                "found no solution to rate for {} solvable hands: give the rule flags that made the \
                 table, or raise --timeout",
                table.unrated
            ));
        }

        let (Summary { hands, solvable, gave_up, .. }, mut origin) =
            (table.summary, Origin::default());
        origin.rows = Some(Totals { all: hands, solvable, undecided: gave_up });
        (origin.deck, origin.targets, origin.shard) = (table.deck, table.targets, table.shard);
        (origin.is_set, origin.distinct) = (table.is_set, table.distinct);
        origin.assumes_rules = !table.names_rules;
        out.finish_with(report.render(self.title.as_deref(), &origin)).map(|()| Status::Yes)
    }
}

/// An input, and the number of bytes that have been read from it.
struct Counted<'a, R>(R, &'a AtomicU64);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&bytes| _ = self.1.fetch_add(bytes as u64, Relaxed))
    }
}
