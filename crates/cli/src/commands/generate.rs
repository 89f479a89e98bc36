//! `make24 generate`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};
use frac_core::Frac;
use make24_dataset::{
    Batch, Detail, Format, GenerateError, GenerateOptions, PuzzleSet, Query, Split, Targets,
};
use make24_expr::{Distinct, Faces, Notation};
use make24_game::Level;
use make24_solver::Solver;

use crate::args::{DeckArgs, OutputArgs, ResourceArgs, RuleArgs, choice};
use crate::batch::{cannot_read, open_input};
use crate::pages::{Language, Worksheet};
use crate::progress::progress;
use crate::status::{Status, note_gave_up};

const EXAMPLES: &str = "\
Examples:
  make24 generate --count 1000 --seed 1 --split train --output train.jsonl
  make24 generate --count 100 --difficulty hard,expert --exclude benchmark.csv
  make24 generate --count 50000 --values 1..100 --targets 10..100 --format verl
  make24 generate --count 8 --difficulty easy --title 'Class 4B' --output sheet.html";

const PUZZLES_IN_WORKSHEET: u64 = 8;
/// A worksheet is held in memory, as its answers come last.
const MOST_PUZZLES_IN_WORKSHEET: u64 = 10_000;

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct GenerateArgs {
    /// The number of puzzles [default: 100, or 8 on a worksheet]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,

    /// The same seed and flags give the same bytes
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,

    #[command(flatten)]
    deal: DealArgs,

    /// Keep to puzzles with this many distinct solutions, such as 1 or 2..5
    #[arg(long, value_name = "A..B", help_heading = "Puzzles")]
    solutions: Option<Targets>,

    /// The share of puzzles that are proven to have no solution, such as 0.1 or 10%
    #[arg(long, value_name = "SHARE", value_parser = share, default_value = "0")]
    #[arg(help_heading = "Puzzles")]
    unsolvable: f64,

    /// Keep to one of two parts of all hands, which never meet; test is a fifth
    #[arg(long, ignore_case = true, value_parser = choice::<Split>(Split::NAMES))]
    #[arg(help_heading = "Puzzles")]
    split: Option<Split>,

    /// Leave out the hands of a file, in any order and for any target; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Puzzles")]
    exclude: Vec<PathBuf>,

    /// The file format [default: by the extension of --output, else jsonl]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = choice::<SetFormat>(SetFormat::NAMES))]
    format: Option<SetFormat>,

    /// Short for `--format json`
    #[arg(long, overrides_with = "format", help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    /// How many solutions each row lists [default: all for up to four cards, else one]
    #[arg(long, ignore_case = true, value_parser = choice::<Detail>(Detail::NAMES))]
    #[arg(help_heading = "Output")]
    detail: Option<Detail>,

    /// How much two solutions must differ to count as two
    #[arg(
        long,
        value_name = "LEVEL",
        default_value_t,
        ignore_case = true,
        help_heading = "Output"
    )]
    #[arg(value_parser = choice::<Distinct>(Distinct::NAMES))]
    distinct: Distinct,

    /// How to write the solutions of a row
    #[arg(long, default_value_t, ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = choice::<Notation>(Notation::NAMES))]
    notation: Notation,

    /// Add the working of the first solution to each row
    #[arg(long, help_heading = "Output")]
    steps: bool,

    /// The heading of a worksheet
    #[arg(long, value_name = "TEXT", help_heading = "Output", allow_hyphen_values = true)]
    title: Option<String>,

    /// The language of a worksheet [default: en]
    #[arg(long, ignore_case = true, value_parser = choice::<Language>(Language::NAMES))]
    #[arg(help_heading = "Output")]
    lang: Option<Language>,

    #[command(flatten)]
    resources: ResourceArgs,
}

/// The flags that say which puzzles to deal, for `generate` and `play`.
#[derive(Debug, Args)]
pub(super) struct DealArgs {
    #[command(flatten)]
    deck: DeckArgs,

    #[command(flatten)]
    rules: RuleArgs,

    /// Deal each puzzle a target from A to B [default: the preset's]
    #[arg(long, value_name = "A..B", conflicts_with = "target", help_heading = "Puzzles")]
    targets: Option<Targets>,

    /// Keep to these levels, such as easy or hard,expert [default: any]
    #[arg(long, visible_alias = "level", value_name = "LEVELS", help_heading = "Puzzles")]
    #[arg(value_delimiter = ',', ignore_case = true, value_parser = choice::<Level>(Level::NAMES))]
    difficulty: Vec<Level>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SetFormat {
    Jsonl,
    Json,
    Csv,
    Verl,
    Html,
}

make24_expr::named_enum!(SetFormat {
    Jsonl => "jsonl", Json => "json", Csv => "csv", Verl => "verl", Html => "html"
});

impl GenerateArgs {
    pub fn run(self) -> Result<Status> {
        let (format, mut out) = (self.format(), self.output.create()?);
        let options = self.options(format)?;
        let (rules, seed) = (options.settings.rules, options.seed);
        let progress = progress(options.count, Some(&out));
        let mut page = String::new();
        let written = PuzzleSet::new(options).and_then(|set| match format {
            SetFormat::Jsonl => set.write(Format::Jsonl, &mut out, progress),
            SetFormat::Json => set.write(Format::Json, &mut out, progress),
            SetFormat::Csv => set.write(Format::Csv, &mut out, progress),
            SetFormat::Verl => set.write_verl(&mut out, progress),
            SetFormat::Html => {
                let (title, language) = (self.title.as_deref(), self.lang.unwrap_or_default());
                let deck = &set.deck().clone();
                let puzzles = set.rows().map(|row| Ok(row?.record));
                let puzzles = &puzzles.collect::<Result<Vec<_>, GenerateError>>()?;
                page = Worksheet { title, language, rules, deck, seed, puzzles }.render();
                Ok(())
            }
        });
        match written {
            Ok(()) => out.finish_with(&page).map(|()| Status::Yes),
            Err(error) => failure(error),
        }
    }

    fn format(&self) -> SetFormat {
        let by_name = self.output.output.as_deref().and_then(|path| {
            let extension = path.extension()?.to_str()?;
            extension
                .parse()
                .ok()
                .or(extension.eq_ignore_ascii_case("htm").then_some(SetFormat::Html))
        });
        self.format.or(self.json.then_some(SetFormat::Json)).or(by_name).unwrap_or(SetFormat::Jsonl)
    }

    fn options(&self, format: SetFormat) -> Result<GenerateOptions> {
        let usual = self.deal.options(&self.resources);
        let is_sheet = format == SetFormat::Html;
        let count = self.count.unwrap_or(if is_sheet { PUZZLES_IN_WORKSHEET } else { usual.count });
        ensure!(
            !is_sheet || count <= MOST_PUZZLES_IN_WORKSHEET,
            "too many puzzles: the limit is {MOST_PUZZLES_IN_WORKSHEET} on a worksheet"
        );
        ensure!(
            is_sheet || self.title.is_none() && self.lang.is_none(),
            "--title and --lang are for a worksheet: add --format html"
        );
        let mut exclude = Vec::new();
        for path in &self.exclude {
            exclude.extend(self.hands(path, usual.settings.faces)?);
        }
        let Self { seed, solutions, unsolvable, split, distinct, notation, steps, .. } = *self;
        let detail = if is_sheet { Some(Detail::One) } else { self.detail };
        let query = Query { distinct, notation, steps, ..Query::default() };
        Ok(GenerateOptions {
            count,
            seed,
            solutions,
            unsolvable,
            split,
            exclude,
            detail,
            query,
            ..usual
        })
    }

    /// A row that cannot be read is an error, since its hand could leak into the set.
    fn hands(&self, path: &Path, faces: Faces) -> Result<Vec<Vec<Frac>>> {
        let reader = open_input(path, &self.output)?;
        let read = || -> Result<_> {
            let hands = Batch::new(reader)?.hands(faces).map(|row| {
                let (line, hand) = row?;
                Ok(hand.with_context(|| format!("line {line}"))?.cards().to_vec())
            });
            hands.collect()
        };
        read().with_context(|| cannot_read(path))
    }
}

impl DealArgs {
    pub fn options(&self, resources: &ResourceArgs) -> GenerateOptions {
        GenerateOptions {
            settings: self.rules.settings(),
            deck: self.deck.options(),
            targets: self.targets,
            levels: self.difficulty.clone(),
            patience: resources.limits().timeout / 3,
            searcher: resources.searcher(Solver::new()),
            threads: resources.threads(),
            ..GenerateOptions::default()
        }
    }
}

/// Ends a command whose puzzles could not be dealt, and names the flags that would help.
pub(super) fn failure(error: GenerateError) -> Result<Status> {
    match error {
        GenerateError::GaveUp(reason) => {
            note_gave_up(reason);
            Ok(Status::GaveUp)
        }
        GenerateError::Write(error) => Err(error.into()),
        GenerateError::TooFew { .. } => {
            bail!("{error}; lower --count, loosen the filters, or widen --values or --targets")
        }
        GenerateError::TooRare { .. } => {
            bail!("{error}; lower --count, loosen the filters, or raise --timeout to look longer")
        }
        error => Err(error.into()),
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    let text = text.trim();
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.parse::<Frac>().ok().map(|number| number.to_f64() / whole);
    share
        .filter(|it| (0.0..=1.0).contains(it))
        .ok_or("expected a share from 0 to 1, such as 0.1 or 10%")
}
