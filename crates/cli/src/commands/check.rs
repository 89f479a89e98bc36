//! `make24 check`

use std::ffi::OsString;
use std::io::{self, Read};

use anyhow::{Context, Result};
use clap::Args;
use make24_game::{JudgeOptions, MAX_REPLY_BYTES};

use super::input::{HandArgs, after_batch, cannot_read, lone_searcher};
use crate::args::Flags;
use crate::output::{Content, json_line};
use crate::status::{Status, after_hand};

const EXAMPLES: &str = "\
Examples:
  make24 check 3 3 8 8 --answer '8 / (3 - 8/3)'
  make24 check 3 3 8 8 --answer - --json < reply.txt
  make24 check 4 4 6 8 --steps --answer '4 + 8 = 12; 6 - 4 = 2; 2 * 12 = 24'
  make24 check --input replies.jsonl --output verdicts.jsonl
  make24 check --input replies.jsonl --summary";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CheckArgs {
    #[command(flatten)]
    hand: HandArgs,

    /// An expression, or a whole reply that holds one; `-` is standard input, as it is for --steps
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(required_unless_present_any = ["input", "steps", "backtracking"], conflicts_with = "input")]
    answer: Option<OsString>,

    /// Print only the accuracy, pass@k and the reasons of a whole file, as JSON
    #[arg(long, requires = "input", conflicts_with = "cards", help_heading = "Output")]
    summary: bool,

    #[command(flatten)]
    options: Flags<JudgeOptions>,
}

impl CheckArgs {
    pub fn run(self) -> Result<Status> {
        let (Flags(options), common) = (&self.options, &self.options.0.common);
        match &self.hand.input {
            Some(input) if self.summary => {
                let out = self.hand.output.create(Content::RECORD)?;
                let batch = self.hand.open(input, common)?;
                let (scores, totals) = batch.score(options).with_context(|| cannot_read(input))?;
                let first = totals
                    .first_error
                    .as_ref()
                    .map(|(line, it)| format!("the first is line {line}: {it}"));
                after_batch(&totals, out, &json_line(&scores), &first.unwrap_or_default())
            }
            Some(input) => {
                self.hand.run_batch(input, common, |batch, out| batch.check(options, out))
            }
            None => {
                let (hand, out) = (self.hand.hand(common)?, self.hand.create(Content::TEXT)?);
                let (mut searcher, answer) = (lone_searcher(&common.search), self.read_answer()?);
                let judged = options.judge(&mut searcher, &hand, &answer.as_str())?;
                match judged.verdicts() {
                    _ if self.hand.json => out.finish_with(json_line(&judged))?,
                    [Ok(verdict)] => out.finish_with(verdict.line(common.lang) + "\n")?,
                    _ => {}
                }
                Ok(after_hand(judged.outcome()))
            }
        }
    }

    /// Bytes that are not text only make the answer wrong, as any other stray character does.
    fn read_answer(&self) -> Result<String> {
        if let Some(answer) = self.answer.as_ref().filter(|&answer| answer != "-") {
            return Ok(answer.to_string_lossy().into_owned());
        }
        // One byte past the limit is enough for the verdict that says so.
        let (mut input, mut bytes) = (io::stdin().take(MAX_REPLY_BYTES as u64 + 1), Vec::new());
        input.read_to_end(&mut bytes).context("cannot read standard input")?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
