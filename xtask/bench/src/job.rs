//! What is timed, and how.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use make24_solver::{Distinct, Expr, Frac, Puzzle, Solver};
use tempfile::NamedTempFile;

use crate::memory::peak_megabytes;
use crate::peer::Peer;

/// One line of the report.
pub struct Row {
    pub name: String,
    pub job: Job,
    pub peer: Option<Rc<Peer>>,
    pub goal: Goal,
    pub most_megabytes: u64,
}

pub enum Goal {
    None,
    /// The peer's time over ours is at least this.
    Ratio(f64),
    /// Our time over the peer's is at most this.
    Yardsticks(f64),
}

pub enum Job {
    /// Calls to the library that end in text. The solutions must number `expected`, where known.
    Library { puzzles: Vec<Puzzle>, call: Call, expected: Option<usize> },
    /// The whole `make24` process. Its output must hold `expected.0` just `expected.1` times.
    Command { words: String, input: Option<Input>, expected: (&'static str, usize) },
}

/// Makes the text of a batch.
pub type Input = Box<dyn Fn(&mut dyn std::io::Write) -> std::io::Result<()>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    /// All solutions, from one solver.
    All,
    /// One solution, from one solver.
    One,
    /// One solution, from a new solver each time.
    Cold,
    /// The closest value, from a new solver each time.
    ColdClosest,
}

impl Row {
    pub fn library(name: &str, puzzles: Vec<Puzzle>, call: Call, expected: Option<usize>) -> Self {
        Self::new(format!("{name}, library"), Job::Library { puzzles, call, expected })
    }

    pub fn command(name: &str, words: &str, expected: (&'static str, usize)) -> Self {
        Self::new(name.into(), Job::Command { words: words.into(), input: None, expected })
    }

    pub fn batch(name: &str, words: &str, input: Input, expected: (&'static str, usize)) -> Self {
        Self::new(name.into(), Job::Command { words: words.into(), input: Some(input), expected })
    }

    fn new(name: String, job: Job) -> Self {
        Self { name, job, peer: None, goal: Goal::None, most_megabytes: u64::MAX }
    }

    pub fn beside(self, peer: &Rc<Peer>, ratio: Option<f64>) -> Self {
        Self { peer: Some(peer.clone()), goal: ratio.map_or(Goal::None, Goal::Ratio), ..self }
    }

    pub fn within(self, most: f64, yardstick: &Rc<Peer>) -> Self {
        Self { goal: Goal::Yardsticks(most), peer: Some(yardstick.clone()), ..self }
    }

    pub fn in_megabytes(self, most_megabytes: u64) -> Self {
        Self { most_megabytes, ..self }
    }
}

impl Job {
    pub fn has_threads(&self) -> bool {
        matches!(self, Self::Command { .. })
    }

    /// The median time less any start-up, with the answers checked outside it.
    pub fn time(&self, threads: usize) -> Result<Duration> {
        match self {
            Self::Library { puzzles, call, expected } => {
                let mut count = 0;
                solve(puzzles, *call, |puzzle, value, solution| {
                    count += 1;
                    assert!(is_right(puzzle, value, &solution), "{solution} for {puzzle:?}");
                })?;
                ensure!(count == expected.unwrap_or(count), "{count} solutions, not {expected:?}");
                median(|| self.run_once())
            }
            Self::Command { words, input, expected: (text, count) } => {
                let mut run = Run::new(words, input.as_ref(), threads)?;
                let time = median(|| run.once())?;
                let found =
                    String::from_utf8_lossy(&fs::read(run.output.path())?).matches(text).count();
                ensure!(found == *count, "`{words}` wrote {text} {found} times, not {count}");
                Ok(time.saturating_sub(start_up()?))
            }
        }
    }

    pub fn run_once(&self) -> Result<()> {
        let Self::Library { puzzles, call, .. } = self else { return self.time(1).map(drop) };
        solve(puzzles, *call, |_, _, solution| drop(std::hint::black_box(solution.to_string())))
    }

    /// The peak megabytes of a process that does this job alone. `flags` and `name` find its row.
    pub fn peak_memory(&self, name: &str, flags: &[String]) -> Result<u64> {
        match self {
            Self::Library { .. } => peak_megabytes(
                Command::new(std::env::current_exe()?).args(flags).args(["--once", name]),
            ),
            Self::Command { words, input, .. } => {
                peak_megabytes(&Run::new(words, input.as_ref(), 1)?.command)
            }
        }
    }
}

fn solve(puzzles: &[Puzzle], call: Call, mut take: impl FnMut(&Puzzle, &Frac, Expr)) -> Result<()> {
    let mut solver = Solver::new();
    for puzzle in puzzles {
        let mut exact = |solution| take(puzzle, puzzle.target(), solution);
        match call {
            Call::All => solver.solve_all(puzzle, Distinct::Essential)?.into_iter().for_each(exact),
            Call::One => solver.solve(puzzle)?.into_iter().for_each(&mut exact),
            Call::Cold => Solver::new().solve(puzzle)?.into_iter().for_each(&mut exact),
            Call::ColdClosest => {
                let closest = Solver::new().closest(puzzle)?.context("no closest value")?;
                take(puzzle, &closest.value, closest.solution);
            }
        }
    }
    Ok(())
}

fn is_right(puzzle: &Puzzle, value: &Frac, solution: &Expr) -> bool {
    let mut unused = puzzle.cards().to_vec();
    let mut spend =
        |card| unused.iter().position(|it| it == card).map(|place| unused.remove(place));
    solution.numbers().all(|card| spend(card).is_some())
        && (unused.is_empty() || puzzle.rules().any_subset)
        && solution.try_fold(Frac::clone, |op, it| puzzle.rules().step(op, &it)).as_ref()
            == Ok(value)
}

/// A `make24` command that is ready to run. `{output}` among its words names its output file;
/// without that, standard output goes to the file.
struct Run {
    command: Command,
    output: NamedTempFile,
    redirects: bool,
    _input: NamedTempFile,
}

impl Run {
    fn new(words: &str, input: Option<&Input>, threads: usize) -> Result<Self> {
        let program = format!("make24{}", std::env::consts::EXE_SUFFIX);
        let mut command = Command::new(std::env::current_exe()?.with_file_name(program));
        let (output, file) = (NamedTempFile::new()?, NamedTempFile::new()?);
        for word in words.split(' ') {
            command.arg(if word == "{output}" { output.path().as_os_str() } else { word.as_ref() });
        }
        if let Some(write) = input {
            write(&mut std::io::BufWriter::new(file.as_file()))?;
            command.arg("--input").arg(file.path());
        }
        command.arg(format!("--threads={threads}")).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { command, output, redirects: !words.contains("{output}"), _input: file })
    }

    fn once(&mut self) -> Result<()> {
        // Replacing a file would also time the disk, which has to drop the old one.
        fs::remove_file(self.output.path())?;
        if self.redirects {
            self.command.stdout(File::create(self.output.path())?);
        }
        let status = self.command.status()?;
        ensure!(matches!(status.code(), Some(0 | 1)), "{:?} failed: {status}", self.command);
        Ok(())
    }
}

/// The time of a process that does nothing. It is measured just after each command, and taken off.
pub fn start_up() -> Result<Duration> {
    let mut run = Run::new("solve 24", None, 1)?;
    median(|| run.once())
}

/// The median of as many runs as fit in half a second: at least 3, unless one takes seconds.
pub fn median(mut run: impl FnMut() -> Result<()>) -> Result<Duration> {
    let (begun, mut times) = (Instant::now(), Vec::new());
    while begun.elapsed().as_millis() < if times.len() < 3 { 3_000 } else { 500 } {
        let start = Instant::now();
        run()?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2])
}
