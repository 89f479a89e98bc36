//! What commands share on the command line.

mod flags;
mod words;

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use make24_expr::UnknownName;

pub(crate) use flags::Flags;
pub use words::protect_negative_numbers;

use crate::output::{Content, Output};

/// The file to write.
#[derive(Debug, Args)]
pub(crate) struct OutputArgs {
    /// Write to a file, which is replaced only once it is complete; `-` is standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(help_heading = "Output")]
    pub output: Option<PathBuf>,
}

impl OutputArgs {
    /// Opens the output, unless its name promises other `content`.
    pub fn create(&self, content: Content) -> Result<Output> {
        self.output.as_deref().map_or(Ok(()), |path| content.fits(path))?;
        Output::create(self.output.as_deref())
    }
}

/// A parser for an enum with these `names`, which help and completions then list.
pub(crate) fn choice<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = UnknownName> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}
