//! `make24 reach`

use anyhow::Result;
use clap::Args;
use make24_game::{Outcome, ReachOptions};

use super::input::HandArgs;
use crate::args::Flags;
use crate::status::{Status, note};

const EXAMPLES: &str = "\
Examples:
  make24 reach 2 3                       Every value, ascending
  make24 reach 4 4 4 4 --targets 0..20   The whole numbers from 0 to 20 that four fours make";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ReachArgs {
    #[command(flatten)]
    hand: HandArgs,

    #[command(flatten)]
    options: Flags<ReachOptions>,
}

impl ReachArgs {
    pub fn run(self) -> Result<Status> {
        self.hand.ask(&self.options.0, |record, outcome| {
            if outcome == Outcome::No {
                note("the cards make no such value");
            }
            let (mut text, mut solutions) = (String::new(), record.solutions.iter().flatten());
            for value in record.reachable.iter().flatten().flatten() {
                value.write_to(&mut text);
                text.extend(solutions.next().into_iter().flat_map(|it| [" = ", it]));
                text.push('\n');
            }
            text
        })
    }
}
