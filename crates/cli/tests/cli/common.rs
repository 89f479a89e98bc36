//! Runs the real binary.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_make24");

/// What a finished process left.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The command `make24 WORDS`, with `words` split at spaces.
pub fn command(words: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(words.split_whitespace());
    command
}

/// Runs `make24 WORDS`.
pub fn make24(words: &str) -> Run {
    piped(words, "")
}

/// Runs `make24 WORDS` with `input` on its standard input.
pub fn piped(words: &str, input: impl AsRef<[u8]>) -> Run {
    run(&mut command(words), input.as_ref())
}

/// Runs a shell script in `folder`, with `make24` on the path.
pub fn shell(folder: &Path, script: &str) -> Run {
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    run(Command::new("sh").args(["-c", script]).current_dir(folder).env("PATH", path), b"")
}

/// Runs a command to its end. A process that a signal ended has the status -1.
pub fn run(command: &mut Command, input: &[u8]) -> Run {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The process may end without reading all of it.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code().unwrap_or(-1),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.stderr);
        self
    }

    /// Asserts exit status 2, no results, and a message that holds `cause`.
    #[track_caller]
    pub fn refuses(self, cause: &str) {
        assert!(self.stderr.contains(cause), "{cause:?} is not in {:?}", self.stderr);
        assert_eq!(self.exits(2).stdout, "");
    }

    /// The output as one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The output as JSON Lines.
    pub fn rows(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
