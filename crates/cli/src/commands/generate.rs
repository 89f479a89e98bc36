//! `make24 generate`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};
use make24_dataset::{Format, Layout, PuzzleSet, Source, Template, WriteSetError};
use make24_game::{FieldOptions, GenerateError, GenerateOptions};

use super::input::{cannot_read, open_input};
use super::worksheet;
use crate::args::{Flags, OutputArgs, choice};
use crate::output::Content;
use crate::progress::progress;
use crate::status::{Status, after_hand};

const EXAMPLES: &str = "\
Examples:
  make24 generate --count 1000 --seed 1 --split train --output train.jsonl
  make24 generate --count 100 --difficulty hard,expert --exclude benchmark.csv
  make24 generate --count 50000 --values 1..100 --targets 10..100 --format verl
  make24 generate --count 8 --difficulty easy --title 'Class 4B' --output sheet.html";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct GenerateArgs {
    #[command(flatten)]
    options: Flags<GenerateOptions>,

    /// Leave out the hands of a file, in any order and for any target; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Puzzles")]
    exclude: Vec<PathBuf>,

    #[command(flatten)]
    fields: Flags<FieldOptions>,

    /// The file format; verl and chat are rows for trainers [default: by the extension of --output,
    /// else jsonl]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = choice::<SetFormat>(SetFormat::NAMES))]
    format: Option<SetFormat>,

    /// Short for `--format json`
    #[arg(long, overrides_with = "format", help_heading = "Output")]
    json: bool,

    /// For verl and chat, a template of the prompt with {cards}, {target} and {rules}
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    prompt: Option<PathBuf>,

    /// The heading of a worksheet
    #[arg(long, value_name = "TEXT", help_heading = "Output", allow_hyphen_values = true)]
    title: Option<String>,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SetFormat {
    Jsonl,
    Json,
    Csv,
    Parquet,
    Verl,
    Chat,
    Html,
}

make24_expr::named_enum!(SetFormat {
    Jsonl => "jsonl", Json => "json", Csv => "csv", Parquet => "parquet",
    Verl => "verl", Chat => "chat", Html => "html",
});

impl GenerateArgs {
    pub fn run(mut self) -> Result<Status> {
        let path = self.output.output.as_deref();
        let is_page = path.is_some_and(|path| Content::HTML.is_named_by(path));
        let chosen = self
            .format
            .or(self.json.then_some(SetFormat::Json))
            .or(is_page.then_some(SetFormat::Html));
        let named = path.and_then(Format::of_path);
        let template = self.prompt.as_deref().map(read_template).transpose()?;
        let layout = Layout::of(chosen.map_or("", SetFormat::name), template)
            .context("--prompt is for --format verl or --format chat")?;
        ensure!(
            chosen == Some(SetFormat::Html) || self.title.is_none(),
            "--title is for a worksheet: add --format html"
        );
        self.read_excluded()?;
        let Flags(options) = self.options;
        let format = match chosen {
            None => named.unwrap_or(Format::Jsonl),
            Some(SetFormat::Html) => {
                return worksheet::write(options, self.title.as_deref(), &self.output);
            }
            // Messages are lists within a row, which only JSON Lines and Parquet hold.
            Some(SetFormat::Verl | SetFormat::Chat) => {
                named.filter(|&it| it == Format::Parquet).unwrap_or(Format::Jsonl)
            }
            Some(plain) => plain.name().parse()?,
        };
        let mut out = self.output.create(Content::of(format))?;
        let progress = progress(options.count(), Some(&out));
        let set = PuzzleSet::new(layout.needs(options)).map_err(WriteSetError::from);
        match set.and_then(|set| set.write(&layout, format, &mut out, progress)) {
            Ok(()) => out.finish().map(|()| Status::Yes),
            Err(WriteSetError::Generate(error)) => failure(error),
            // Unwrapped, a closed pipe is still known for one.
            Err(WriteSetError::Write(error)) => Err(error.into()),
            Err(error) => Err(error.into()),
        }
    }

    fn read_excluded(&mut self) -> Result<()> {
        let deal = &mut self.options.0.deal;
        for path in &self.exclude {
            let source =
                Source::open(open_input(path, &self.output)?, &deal.common.rules, &self.fields.0);
            deal.exclude
                .0
                .extend(source.and_then(Source::hands).with_context(|| cannot_read(path))?);
        }
        Ok(())
    }
}

fn read_template(path: &Path) -> Result<Template> {
    Ok(std::fs::read_to_string(path).with_context(|| cannot_read(path))?.parse()?)
}

/// Ends a command whose puzzles could not be dealt.
pub(super) fn failure(error: GenerateError) -> Result<Status> {
    match error {
        GenerateError::GaveUp(reason) => Ok(after_hand(reason.into())),
        error => Err(error.into()),
    }
}
