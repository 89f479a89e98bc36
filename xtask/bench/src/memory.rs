//! The peak memory of a command.
//!
//! A child's peak starts from its parent's, and the benchmark grows large. So a fresh copy of the
//! benchmark starts the command and reports on it.

use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use wait4::Wait4;

pub fn peak_megabytes(command: &Command) -> Result<u64> {
    let mut weigher = Command::new(std::env::current_exe()?);
    let output =
        weigher.arg("--weigh").arg(command.get_program()).args(command.get_args()).output()?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

pub fn print_peak(program: &OsStr, words: &[OsString]) -> Result<()> {
    let usage = Command::new(program).args(words).stdout(Stdio::null()).spawn()?.wait4()?;
    ensure!(matches!(usage.status.code(), Some(0 | 1)), "it failed: {}", usage.status);
    println!("{}", usage.rusage.maxrss.div_ceil(1_000_000));
    Ok(())
}
