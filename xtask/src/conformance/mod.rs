//! `cargo xtask conformance`: the product against figures from outside it.

mod counts;
mod distinct;
mod replies;
mod wide;

use std::fmt::Debug;
use std::path::Path;

use anyhow::Result;
use make24_cli::{Status, print_line};

pub fn run(folder: Option<&Path>, is_quick: bool) -> Result<Status> {
    let mut report = Report::default();
    if let Some(folder) = folder {
        distinct::check(folder, &mut report)?;
        replies::check(folder, &mut report)?;
    } else {
        print_line("skipped the published data, as no folder was given")?;
    }
    if !is_quick {
        counts::check(&mut report)?;
        wide::check(&mut report)?;
    }
    print_line(format_args!("{} checks, {} failed", report.checks, report.failures))?;
    Ok(if report.failures == 0 { Status::Yes } else { Status::No })
}

/// Prints a line for each check, and counts them.
#[derive(Default)]
struct Report {
    checks: usize,
    failures: usize,
}

impl Report {
    fn compare<T: PartialEq + Debug>(&mut self, name: &str, found: T, expected: T) -> Result<()> {
        self.checks += 1;
        if found == expected {
            return print_line(format_args!("ok      {name}: {found:?}"));
        }
        self.failures += 1;
        print_line(format_args!("FAILED  {name}: found {found:?}, expected {expected:?}"))
    }
}
