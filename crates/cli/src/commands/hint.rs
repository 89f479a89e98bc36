//! `make24 hint`

use anyhow::Result;
use clap::Args;
use make24_game::{HintLevel, HintOptions};

use super::input::HandArgs;
use crate::args::Flags;
use crate::status::Status;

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

    #[command(flatten)]
    options: Flags<HintOptions>,
}

impl HintArgs {
    pub fn run(self) -> Result<Status> {
        let Flags(options) = &self.options;
        self.hand.ask(options, |record, _| {
            let Some(hint) = &record.hint else { return String::new() };
            let steps = hint.steps.iter().filter(|_| options.level == HintLevel::Solution);
            steps.map(|step| format!("{step}\n")).collect::<String>() + &record.message + "\n"
        })
    }
}
