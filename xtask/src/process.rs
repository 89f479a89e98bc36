//! Running other programs.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use make24_cli::Status;

/// The top folder of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the checkout")
}

/// A cargo command in the top folder, with `words` split at spaces.
pub fn cargo(words: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(words.split(' ')).current_dir(root()).env_remove("MAKE24_SLIM_BUILD");
    command
}

/// Runs a command that reports its own faults, and gives its status.
pub fn pass_on(command: &mut Command) -> Result<Status> {
    Ok(match command.status().context("cannot start cargo")?.code() {
        Some(0) => Status::Yes,
        Some(1) => Status::No,
        Some(3) => Status::GaveUp,
        _ => Status::Failed,
    })
}

/// Shows a command and runs it. It fails unless the command succeeds.
pub fn run(command: &mut Command) -> Result<()> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}
