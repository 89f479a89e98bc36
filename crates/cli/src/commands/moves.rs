//! `make24 moves`

use anyhow::Result;
use clap::Args;
use make24_game::MovesOptions;

use super::input::HandArgs;
use crate::args::Flags;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  make24 moves 3 3 8 8
  make24 moves --input hands.jsonl --output labelled.jsonl";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct MovesArgs {
    #[command(flatten)]
    hand: HandArgs,

    #[command(flatten)]
    options: Flags<MovesOptions>,
}

impl MovesArgs {
    pub fn run(self) -> Result<Status> {
        let Flags(options) = &self.options;
        self.hand.ask(options, |record, _| record.text(options.common.lang))
    }
}
