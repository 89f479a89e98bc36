//! `make24 check`

use std::ffi::OsString;
use std::io::{self, Read};

use anyhow::{Context, Result};
use clap::Args;
use make24_dataset::{Fields, JsonObject, Outcome};
use make24_game::{MAX_REPLY_BYTES, Verdict, check, check_steps};
use make24_solver::Solver;

use crate::args::{HandArgs, OutputArgs, ResourceArgs, RuleArgs};
use crate::batch::run_batch;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  make24 check 3 3 8 8 --answer '8 / (3 - 8/3)'
  make24 check 3 3 8 8 --answer - --json < reply.txt
  make24 check 4 4 6 8 --steps --answer '4 + 8 = 12; 6 - 4 = 2; 2 * 12 = 24'
  make24 check --input replies.jsonl --output verdicts.jsonl";

const NO_ANSWER: &str = "the row has no answer: put it under answer, completion or response";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CheckArgs {
    #[command(flatten)]
    hand: HandArgs,

    /// An expression, or a whole reply that holds one; `-` is standard input
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(required_unless_present_any = ["input", "steps"], conflicts_with = "input")]
    answer: Option<OsString>,

    /// Judge a worked solution, one step a line; without --answer it is read from standard input
    #[arg(long)]
    steps: bool,

    #[command(flatten)]
    rules: RuleArgs,

    /// Print the verdict as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl CheckArgs {
    pub fn run(self) -> Result<Status> {
        let settings = self.rules.settings();
        let (faces, steps) = (settings.faces, self.steps);
        let mut searcher = self.resources.searcher(Solver::new());
        if let Some(input) = &self.hand.input {
            return run_batch(input, &self.output, &settings, self.resources.threads(), || {
                let mut searcher = searcher.clone();
                move |row, reply| {
                    let answer = row.answer.ok_or(NO_ANSWER)?;
                    if steps {
                        let judged = check_steps(searcher.next_hand(), answer, &row.puzzle, faces);
                        reply.fields(&judged);
                        return Ok(outcome(&judged.verdict));
                    }
                    let verdict = check(answer, &row.puzzle, faces);
                    reply.fields(&verdict);
                    Ok::<_, &str>(outcome(&verdict))
                }
            });
        }

        let (puzzle, answer) = (self.hand.puzzle(&settings)?, self.read_answer()?);
        if steps {
            let judged = check_steps(searcher.next_hand(), &answer, &puzzle, faces);
            self.print(&judged, &judged.verdict)
        } else {
            let verdict = check(&answer, &puzzle, faces);
            self.print(&verdict, &verdict)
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

    fn print(&self, record: &impl Fields, verdict: &Verdict) -> Result<Status> {
        let mut text = String::new();
        if self.json {
            JsonObject::write_line(record, &mut text);
        } else {
            text = format!("{verdict}\n");
        }
        self.output.create()?.finish_with(&text)?;
        Ok(outcome(verdict).into())
    }
}

fn outcome(verdict: &Verdict) -> Outcome {
    Some(verdict.is_correct()).into()
}
