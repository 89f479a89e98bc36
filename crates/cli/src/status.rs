//! How a command ends.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use make24_game::{Limit, Outcome};

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Solved, correct or done.
    Yes = 0,
    /// No solution, or incorrect.
    No = 1,
    /// Bad input, or a failure.
    Failed = 2,
    /// The budget ran out.
    GaveUp = 3,
}

/// Prints the error, if any. A closed pipe is none: the reader has all that it wanted.
pub fn exit_code(result: anyhow::Result<Status>) -> ExitCode {
    let status = result.unwrap_or_else(|error| {
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe) {
            return Status::Yes;
        }
        note(format_args!("error: {error:#}"));
        Status::Failed
    });
    ExitCode::from(status as u8)
}

/// Prints a message on standard error. If that fails there is nowhere left to say so.
pub(crate) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// The status for one hand. If its search gave up, it says which flag lets it go on.
pub(crate) fn after_hand(outcome: Outcome) -> Status {
    match outcome {
        Outcome::Yes => return Status::Yes,
        Outcome::No => return Status::No,
        Outcome::GaveUp(Limit::Memory) => {
            note("gave up: the search reached its limit of memory (see --max-memory)")
        }
        Outcome::GaveUp(_) => note("gave up: the search reached its limit of time (see --timeout)"),
    }
    Status::GaveUp
}

/// The status of a table or a batch that gave up on `gave_up` of its `rows`.
pub(crate) fn after_rows(gave_up: u64, rows: u64) -> Status {
    if gave_up == 0 {
        return Status::Yes;
    }
    note(format_args!("gave up on {gave_up} of {rows} hands (see --timeout and --max-memory)"));
    Status::GaveUp
}
