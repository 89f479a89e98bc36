//! The input of a command: one hand, or a file of them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, ValueHint};
use make24_dataset::{Batch, BatchError, BatchSummary};
use make24_game::{
    Call, CommonOptions, FieldOptions, Hand, Outcome, SearchOptions, Searcher, Solver,
};

use same_file::Handle;

use crate::args::{Flags, OutputArgs};
use crate::output::{Content, Output, json_line};
use crate::status::{Status, after_hand, after_rows, note};

/// One hand or a file of them, and where the answers go.
#[derive(Debug, Args)]
pub(super) struct HandArgs {
    /// Numbers such as 7, -4, 1/2 and 1.5, or A J Q K T; `= 10` after them sets the target
    #[arg(required_unless_present = "input")]
    pub cards: Vec<String>,

    /// Answer each hand of a file with a line of JSON; `-` is standard input
    ///
    /// The file holds plain lines, CSV or TSV with a header, JSON Lines, JSON or Parquet.
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with = "cards")]
    pub input: Option<PathBuf>,

    #[command(flatten)]
    fields: Flags<FieldOptions>,

    /// Print the answer as JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,

    #[command(flatten)]
    pub output: OutputArgs,
}

impl HandArgs {
    /// The hand on the command line.
    pub fn hand(&self, common: &CommonOptions) -> Result<Hand> {
        Ok(common.rules.hand(&self.cards.join(" ").as_str())?)
    }

    /// The output for one hand, which is `content` unless it is JSON.
    pub fn create(&self, content: Content) -> Result<Output> {
        self.output.create(if self.json { Content::RECORD } else { content })
    }

    /// Asks `call` about the hand or the file. `text` words the record of one hand.
    pub fn ask<C: Call>(
        &self,
        call: &C,
        text: impl FnOnce(&C::Record, Outcome) -> String,
    ) -> Result<Status> {
        if let Some(input) = &self.input {
            return self.run_batch(input, call.common(), |batch, out| batch.ask(call, out));
        }
        let (hand, out) = (self.hand(call.common())?, self.create(Content::TEXT)?);
        let (record, outcome) = call.record(&mut lone_searcher(&call.common().search), &hand)?;
        let text = if self.json { json_line(&record) } else { text(&record, outcome) };
        // With nothing to show, an old file is worth more than an empty one.
        if !text.is_empty() {
            out.finish_with(&text)?;
        }
        Ok(after_hand(outcome))
    }

    pub fn open<'a>(&'a self, input: &Path, common: &'a CommonOptions) -> Result<Batch<'a>> {
        Batch::open(open_input(input, &self.output)?, common, &self.fields.0)
            .with_context(|| cannot_read(input))
    }

    /// Writes a line for each row of `input`.
    pub fn run_batch(
        &self,
        input: &Path,
        common: &CommonOptions,
        run: impl FnOnce(Batch<'_>, &mut Output) -> Result<BatchSummary, BatchError>,
    ) -> Result<Status> {
        let mut out = self.output.create(Content::LINES)?;
        let summary = run(self.open(input, common)?, &mut out).map_err(|error| match error {
            BatchError::Write(error) => anyhow!(error),
            error => anyhow!(error).context(cannot_read(input)),
        })?;
        after_batch(&summary, out, "", "the output gives the line and the cause of each")
    }
}

/// Ends the output of a batch with `text`. An input of which nothing could be read replaces no file.
pub(super) fn after_batch(
    summary: &BatchSummary,
    out: Output,
    text: &str,
    causes: &str,
) -> Result<Status> {
    let BatchSummary { rows, errors, gave_up, .. } = *summary;
    let nothing = match &summary.first_error {
        Some((line, error)) => format!("every row is bad, as in line {line}: {error}"),
        None => "the input holds no hands".to_owned(),
    };
    if errors == rows && out.would_replace() {
        bail!("{nothing}; the output file is left as it was");
    }
    out.finish_with(text)?;
    let status = after_rows(gave_up, rows);
    match (rows, errors) {
        (0, _) => note(nothing),
        (_, 0) => {}
        _ => bail!("{errors} of {rows} rows are bad; {causes}"),
    }
    Ok(status)
}

/// A searcher for one hand, which gets all the threads if it proves hard.
pub(super) fn lone_searcher(search: &SearchOptions) -> Searcher {
    let has_threads = match search.threads {
        // The default pool starts itself when it is first needed.
        0 => true,
        1 => false,
        threads => {
            let threads = make24_dataset::plumbing::thread_count(threads);
            rayon_core::ThreadPoolBuilder::new().num_threads(threads).build_global().is_ok()
        }
    };
    Searcher::new(
        if has_threads { Solver::new().with_threads() } else { Solver::new() },
        search.clone(),
    )
}

/// Opens a file, or standard input for `-`. It refuses the file that `output` would overwrite.
pub(super) fn open_input(path: &Path, output: &OutputArgs) -> Result<Box<dyn Read + Send>> {
    let (handle, reader): (_, Box<dyn Read + Send>) = if path == Path::new("-") {
        (Handle::stdin(), Box::new(io::stdin()))
    } else {
        let file = File::open(path).with_context(|| cannot_read(path))?;
        (file.try_clone().and_then(Handle::from_file), Box::new(file))
    };
    let written = match output.output.as_deref().filter(|&path| path != Path::new("-")) {
        // Opening a named pipe just to look at it would wait for a writer.
        Some(path) => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
        None => Handle::stdout().ok(),
    };
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
    if written.is_some() && handle.ok().filter(is_file) == written {
        bail!("the output is the same file as the input, which would be lost: name another file");
    }
    Ok(reader)
}

/// The start of a message about an input.
pub(super) fn cannot_read(path: &Path) -> String {
    match path == Path::new("-") {
        true => "cannot read standard input".to_owned(),
        false => format!("cannot read {}", path.display()),
    }
}
