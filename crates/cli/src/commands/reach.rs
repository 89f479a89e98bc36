//! `make24 reach`

use std::convert::Infallible;

use anyhow::Result;
use clap::Args;
use frac_core::Frac;
use make24_dataset::{JsonObject, Targets};
use make24_solver::Solver;

use crate::args::{HandArgs, OutputArgs, ResourceArgs, RuleArgs};
use crate::batch::run_batch;
use crate::status::{Status, note, note_gave_up};

const EXAMPLES: &str = "\
Examples:
  make24 reach 2 3                       Every value, ascending
  make24 reach 4 4 4 4 --targets 0..20   The whole numbers from 0 to 20 that four fours make";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ReachArgs {
    #[command(flatten)]
    hand: HandArgs,

    /// Keep only the whole numbers from A to B
    #[arg(long, value_name = "A..B")]
    targets: Option<Targets>,

    #[command(flatten)]
    rules: RuleArgs,

    /// Print one JSON object
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl ReachArgs {
    pub fn run(self) -> Result<Status> {
        let mut settings = self.rules.settings();
        // A puzzle has a target, though here it plays no part.
        settings.target = Some(Frac::ZERO);
        if let Some(input) = &self.hand.input {
            let searcher = self.resources.searcher(Solver::new());
            return run_batch(input, &self.output, &settings, self.resources.threads(), || {
                let mut searcher = searcher.clone();
                move |row, reply| {
                    let reach = searcher.reach(row.puzzle, self.targets);
                    reply.fields(&reach);
                    Ok::<_, Infallible>(reach.outcome())
                }
            });
        }

        let (puzzle, out) = (self.hand.puzzle(&settings)?, self.output.create()?);
        let reach = self.resources.lone_searcher(Solver::new()).reach(puzzle, self.targets);
        let mut text = String::new();
        match &reach.reachable {
            _ if self.json => JsonObject::write_line(&reach, &mut text),
            Ok(values) if values.is_empty() => note("the cards make no such value"),
            Ok(values) => values.iter().for_each(|value| {
                value.write_to(&mut text);
                text.push('\n');
            }),
            Err(_) => {}
        }
        if self.json || reach.reachable.is_ok() {
            out.finish_with(&text)?;
        }
        if let Err(reason) = reach.reachable {
            note_gave_up(reason);
        }
        Ok(reach.outcome().into())
    }
}
