//! Hands read from a file or a pipe: plain lines, CSV, TSV, JSON Lines or a JSON array.

mod columns;
mod frames;
mod json;
mod layout;
mod number;
mod row;
mod window;

use std::fmt::Display;
use std::io::{self, Read, Write};

use make24_expr::Faces;
use make24_solver::Puzzle;

pub use row::{BatchRow, Hand, RowError};

use self::frames::Frames;
use self::layout::Layout;
use self::row::RawRow;
use self::window::Window;
use crate::{JsonObject, Outcome, Settings, Threads, Value, in_order};

/// The most bytes in one row.
const MOST_BYTES: usize = 4 << 20;

/// A stream of rows, in any of the formats. It is read as it is needed, in constant memory.
pub struct Batch<R> {
    window: Window<R>,
    layout: Layout,
}

/// Why a batch could not go on. A bad row is no such reason.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The input could not be read.
    #[error(transparent)]
    Read(io::Error),
    /// The output could not be written.
    #[error(transparent)]
    Write(io::Error),
    /// The header at this line names no column of cards.
    #[error("line {0}: the header needs a column named cards, numbers, nums or Puzzles")]
    NoCardsColumn(u64),
    /// The input is not text.
    #[error("it is not text in UTF-8 or UTF-16: save it as plain lines, CSV or JSON Lines")]
    NotText,
}

/// The totals of a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BatchSummary {
    /// The number of rows.
    pub rows: u64,
    /// The number of rows that were answered with an error.
    pub errors: u64,
    /// The number of rows on which the budget ran out.
    pub gave_up: u64,
}

impl<R: Read> Batch<R> {
    /// Reads enough of `input` to tell its format.
    pub fn new(input: R) -> Result<Self, BatchError> {
        let mut window = Window::new(input);
        let layout = Layout::detect(&mut window)?;
        Ok(Self { window, layout })
    }

    /// The line number and the hand of each row.
    pub fn hands(
        mut self,
        faces: Faces,
    ) -> impl Iterator<Item = io::Result<(u64, Result<Hand, RowError>)>> {
        let mut scratch = self.layout.scratch();
        std::iter::from_fn(move || {
            loop {
                let frames = match Frames::take(&mut self.window, &self.layout, 1) {
                    Ok(frames) => frames?,
                    Err(error) => return Some(Err(error)),
                };
                let (line, frame) = frames.iter().next()?;
                let mut row = RawRow::default();
                match frame.and_then(|it| self.layout.read(it, faces, &mut scratch, &mut row)) {
                    Ok(false) => {}
                    read => return Some(Ok((line, read.map(|_| row.hand)))),
                }
            }
        })
    }

    /// Answers every row with a line of JSON, in order. Lines are flushed as they are ready.
    ///
    /// Each thread calls `start` for a job, which adds the fields of its answer to the object that
    /// it is given. A row that cannot be read, or whose job fails, gets `line` and `error`.
    pub fn run<Job, E>(
        self,
        settings: &Settings,
        threads: Threads,
        mut out: impl Write + Send,
        start: impl Fn() -> Job + Sync,
    ) -> Result<BatchSummary, BatchError>
    where
        R: Send,
        Job: FnMut(BatchRow<'_>, &mut JsonObject<'_>) -> Result<Outcome, E>,
        E: Display,
    {
        let Self { mut window, layout } = self;
        let (mut failure, mut summary) = (None, BatchSummary::default());
        let take = |rows| match failure {
            Some(_) => None,
            None => {
                Frames::take(&mut window, &layout, rows).map_err(|it| failure = Some(it)).ok()?
            }
        };
        let start = || {
            let (mut job, mut scratch, layout) = (start(), layout.scratch(), &layout);
            move |frames: Frames, (text, totals): &mut (String, BatchSummary)| {
                for (line, frame) in frames.iter() {
                    let mut row = RawRow::default();
                    let read = frame
                        .and_then(|it| layout.read(it, settings.faces, &mut scratch, &mut row));
                    if !matches!(read, Ok(false)) {
                        let outcome = answer(line, read.map(drop), row, settings, &mut job, text);
                        totals.rows += 1;
                        totals.errors += u64::from(outcome.is_none());
                        totals.gave_up += u64::from(outcome == Some(Outcome::GaveUp));
                    }
                }
            }
        };
        let deliver = |(text, totals): &mut (String, BatchSummary)| {
            summary.rows += totals.rows;
            summary.errors += totals.errors;
            summary.gave_up += totals.gave_up;
            out.write_all(text.as_bytes()).and_then(|()| out.flush())
        };
        in_order(threads, take, start, deliver).map_err(BatchError::Write)?;
        failure.map_or(Ok(summary), |error| Err(BatchError::Read(error)))
    }
}

/// Appends the line for one row. It is `None` if that line is an error.
#[inline]
fn answer<E: Display>(
    line: u64,
    read: Result<(), RowError>,
    RawRow { id, hand, answer }: RawRow<'_>,
    settings: &Settings,
    job: &mut impl FnMut(BatchRow<'_>, &mut JsonObject<'_>) -> Result<Outcome, E>,
    text: &mut String,
) -> Option<Outcome> {
    let write_id = |object: &mut JsonObject<'_>| id.iter().for_each(|it| it.write(object));
    let start = text.len();
    let attempt = |puzzle: Puzzle| {
        let mut object = JsonObject::open(text);
        write_id(&mut object);
        let row = BatchRow { line, puzzle, answer: answer.as_deref() };
        let outcome = job(row, &mut object).map_err(|error| error.to_string())?;
        object.close();
        Ok(outcome)
    };
    let puzzle = read.and_then(|()| hand.puzzle(settings));
    let result = puzzle.map_err(|error| error.to_string()).and_then(attempt);
    if let Err(message) = &result {
        text.truncate(start);
        let mut object = JsonObject::open(text);
        object.field("line", Value::Count(line));
        object.field("error", Value::Text(message));
        write_id(&mut object);
        object.close();
    }
    text.push('\n');
    result.ok()
}
