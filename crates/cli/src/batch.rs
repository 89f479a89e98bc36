//! Runs a command over the rows of `--input`.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use make24_dataset::{Batch, BatchError, BatchRow, JsonObject, Outcome, Settings, Threads};
use same_file::Handle;

use crate::args::OutputArgs;
use crate::status::{Status, after_rows, note};

/// Answers each row of `input` with a job from `start`, as [`Batch::run`] describes.
pub(crate) fn run_batch<Job, E: Display>(
    input: &Path,
    output: &OutputArgs,
    settings: &Settings,
    threads: Threads,
    start: impl Fn() -> Job + Sync,
) -> Result<Status>
where
    Job: FnMut(BatchRow<'_>, &mut JsonObject<'_>) -> Result<Outcome, E>,
{
    let reader = open_input(input, output)?;
    let mut out = output.create()?;
    let ran = Batch::new(reader).and_then(|batch| batch.run(settings, threads, &mut out, start));
    let summary = ran.map_err(|error| match error {
        BatchError::Write(error) => anyhow!(error),
        error => anyhow!(error).context(cannot_read(input)),
    })?;
    out.finish()?;
    if summary.rows == 0 {
        note("the input holds no hands");
    }
    let status = after_rows(summary.gave_up, summary.rows);
    if summary.errors == 0 {
        return Ok(status);
    }
    note(format_args!(
        "error: {} of {} rows are bad; the output gives the line and the cause of each",
        summary.errors, summary.rows
    ));
    Ok(Status::Failed)
}

/// Opens a file, or standard input for `-`. It refuses the file that `output` would overwrite.
pub(crate) fn open_input(path: &Path, output: &OutputArgs) -> Result<Box<dyn Read + Send>> {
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
pub(crate) fn cannot_read(path: &Path) -> String {
    match path == Path::new("-") {
        true => "cannot read standard input".to_owned(),
        false => format!("cannot read {}", path.display()),
    }
}
