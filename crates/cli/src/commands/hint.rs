//! `make24 hint`

use std::convert::Infallible;

use anyhow::Result;
use clap::Args;
use make24_dataset::JsonObject;
use make24_game::HintLevel;
use make24_solver::Solver;

use crate::args::{HandArgs, OutputArgs, ResourceArgs, RuleArgs, choice};
use crate::batch::run_batch;
use crate::status::{Status, note_gave_up};

const EXAMPLES: &str = "\
Examples:
  make24 hint 3 3 8 8
  make24 hint 3 8 8/3 --level 2     The numbers left in mid-game
  make24 hint --input hands.txt --level 3";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct HintArgs {
    #[command(flatten)]
    hand: HandArgs,

    /// 1 is a nudge, 2 a next move, 3 all the remaining steps
    #[arg(short, long, default_value_t, value_parser = choice::<HintLevel>(HintLevel::NAMES))]
    level: HintLevel,

    #[command(flatten)]
    rules: RuleArgs,

    /// Print the hint as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl HintArgs {
    pub fn run(self) -> Result<Status> {
        let (settings, level) = (self.rules.settings(), self.level);
        if let Some(input) = &self.hand.input {
            let searcher = self.resources.searcher(Solver::new());
            return run_batch(input, &self.output, &settings, self.resources.threads(), || {
                let mut searcher = searcher.clone();
                move |row, reply| {
                    let record = searcher.hint(row.puzzle, level);
                    reply.fields(&record);
                    Ok::<_, Infallible>(record.outcome())
                }
            });
        }

        let (position, out) = (self.hand.puzzle(&settings)?, self.output.create()?);
        let record = self.resources.lone_searcher(Solver::new()).hint(position, level);
        let mut text = String::new();
        if self.json {
            JsonObject::write_line(&record, &mut text);
        } else if let Ok(hint) = &record.hint {
            let steps = hint.steps.iter().filter(|_| level == HintLevel::Solution);
            text = steps.map(|step| format!("{step}\n")).collect::<String>() + &hint.message + "\n";
        }
        if !text.is_empty() {
            out.finish_with(&text)?;
        }
        if let Err(reason) = record.hint {
            note_gave_up(reason);
        }
        Ok(record.outcome().into())
    }
}
