//! `make24 completions`

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use crate::output::Output;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  make24 completions bash > ~/.local/share/bash-completion/completions/make24
  make24 completions fish > ~/.config/fish/completions/make24.fish";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CompletionsArgs {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self) -> Result<Status> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "make24", &mut script);
        Output::create(None)?.finish_with(&String::from_utf8(script)?)?;
        Ok(Status::Yes)
    }
}
