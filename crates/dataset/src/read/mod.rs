//! The one reader of files: plain lines, CSV, TSV, JSON Lines, JSON or Parquet.

mod cell;
mod columns;
mod frames;
mod layout;
#[cfg(feature = "parquet")]
mod parquet;
mod record;
mod window;
mod wrapper;

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use make24_game::{FieldOptions, Frac, Head, Json, Record, Row, RowError, RowReader, RuleOptions};
use serde::Deserialize;

pub(crate) use self::cell::Cell;
use self::frames::Frames;
use self::layout::Layout;
use self::window::Window;
use self::wrapper::Wrapper;
use crate::head::VERSION;
use crate::parallel::{Block, in_order};

/// The most bytes in one row.
const MOST_BYTES: usize = 4 << 20;

/// A stream of rows, in any of the formats. It is read as it is needed, in constant memory.
pub struct Source<'a> {
    window: Window<'a>,
    layout: Layout,
    wrapper: Option<Wrapper>,
    head: Head,
    /// Whether any row has left its rules or its target to the head.
    needs_head: AtomicBool,
    rules: &'a RuleOptions,
    fields: &'a FieldOptions,
}

/// A row of a file, or why it is bad.
pub(crate) struct Entry<'a> {
    pub reader: RowReader<'a>,
    pub line: u64,
    pub row: Result<&'a Row<Cell<'a>>, LineError>,
}

/// Why a file cannot be read on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is not text.
    #[error("it is not text in UTF-8 or UTF-16: save it as plain lines, CSV or JSON Lines")]
    NotText,
    /// The input is Parquet, which this build leaves out.
    #[error("this build is without Parquet: turn on the parquet feature")]
    Parquet,
    /// The header names no column of cards.
    #[error(
        "line {line}: no column is named cards, numbers, nums or Puzzles; the columns are {names}: \
         name that of the cards with --cards-field, which can also gather several"
    )]
    NoCardsColumn {
        /// The line of the header.
        line: u64,
        /// The names in it.
        names: String,
    },
    /// The input is no JSON object with a list at this path.
    #[error("there is no list of rows under {path:?}; the fields are {names}: check --rows-field")]
    NoRows {
        /// What was looked for.
        path: String,
        /// The names that are there.
        names: String,
    },
    /// The fields beside the rows cannot be read.
    #[error("beside its rows, {0}")]
    Head(#[from] RowError),
    /// The file is in a later format.
    #[error("format {0} needs a newer make24")]
    Version(u64),
    /// The rows were read before the rules or the target that they stand under.
    #[error(
        "it states its rules or its target after its rows: put them first, or give them as flags"
    )]
    LateHead,
    /// The file ends in the middle of a row or of a table.
    #[error("it is cut off: line {0} lacks its end or its line break")]
    CutOff(u64),
    /// Something follows the object that holds the rows.
    #[error("more follows the end of its table: join files as JSON Lines")]
    Trailing,
    /// A row cannot be read, where every row is needed.
    #[error("line {0}: {1}")]
    Line(u64, LineError),
    /// The file is not a table, for this reason.
    #[error("it is not a table that this make24 can open: {0}")]
    Foreign(String),
}

/// Why one row of a file is bad.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// Its fields are not a puzzle.
    #[error(transparent)]
    Row(#[from] RowError),
    /// It is past the limit.
    #[error("the row is too long: the limit is 4 MiB; --rows-field names a list of rows within it")]
    TooLong,
    /// It is not valid text.
    #[error("the row is not valid UTF-8: save the file as UTF-8")]
    NotUtf8,
    /// A JSON array has no end.
    #[error(
        "the input ends before the JSON array is closed, so it is cut off and rows may be missing"
    )]
    OpenArray,
    /// A CSV cell begins with a quote but does not end with one.
    #[error("a quoted cell is not closed")]
    OpenQuote,
    /// A CSV row is wider than the header.
    #[error(
        "the row has {cells} cells but the header has {columns}: put quotes around a cell that \
         holds the separator"
    )]
    TooManyCells {
        /// The cells in the row.
        cells: usize,
        /// The cells in the header.
        columns: usize,
    },
    /// Some cards of a CSV row may stand apart from the others.
    #[error(
        "column {column} has no heading and may hold a card: name it, or put it right after {name:?}"
    )]
    NoHeading {
        /// The column, counted from 1.
        column: usize,
        /// The heading of the cards.
        name: String,
    },
    /// A cell of a table is missing or is not what its column holds.
    #[error("cannot read the cell under {0}")]
    Cell(String),
}

impl<'a> Source<'a> {
    /// Reads enough of `input` to tell its format. `rules` override those that it states.
    pub fn open(
        input: impl Read + Send + 'a,
        rules: &'a RuleOptions,
        fields: &'a FieldOptions,
    ) -> Result<Self, ReadError> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }

        let mut window = Window::new(Box::new(input));
        let (layout, wrapper) = match Layout::detect(&mut window, fields) {
            #[cfg(feature = "parquet")]
            Err(ReadError::Parquet) => {
                window = Window::new(Box::new(parquet::Lines::new(window.into_rest())?));
                (Layout::Lines, None)
            }
            detected => detected?,
        };
        let json = wrapper.as_ref().map_or("{}".into(), Wrapper::json);
        match serde_json::from_str(&json) {
            Ok(Version { format }) if format > VERSION && fields.rows_field.is_none() => {
                Err(ReadError::Version(format))
            }
            _ => Ok(Self {
                head: Head::read(Json(&json), rules)?,
                needs_head: false.into(),
                window,
                layout,
                wrapper,
                rules,
                fields,
            }),
        }
    }

    /// The cards of every row. A row that cannot be read is an error, as its hand would be missed.
    pub fn hands(mut self) -> Result<Vec<Vec<Frac>>, ReadError> {
        let mut hands = Vec::new();
        self.for_each(|reader, row| {
            hands.push(reader.hand(&Row::new(row)?)?.cards.to_vec());
            Ok(())
        })?;
        Ok(hands)
    }

    /// Shows `visit` each row of a table or a set, with the rules in force and any range of
    /// targets filled in. It gives the fields beside the rows as a JSON object, if there are any.
    pub fn records(
        mut self,
        mut visit: impl FnMut(Record) -> Result<(), LineError>,
    ) -> Result<Option<String>, ReadError> {
        let columns = record::columns();
        let read = self.for_each(|reader, row| {
            let mut record = record::read(row, &columns)?;
            record.rules = reader.rules.over(record.rules.or(reader.head.ruleset)).stated();
            record.targets =
                record.targets.or(reader.head.targets.filter(|_| record.target.is_none()));
            visit(record)
        });
        // A cut within the last cell would leave a row that looks sound.
        let is_csv = matches!(self.layout, Layout::Columns(_));
        if self.window.is_unfinished && (is_csv || read.is_err()) {
            return Err(ReadError::CutOff(self.window.line));
        }
        read.map(|()| self.wrapper.as_ref().map(Wrapper::json))
    }

    /// Visits the rows on this thread, up to the first bad one.
    fn for_each(
        &mut self,
        mut visit: impl FnMut(RowReader<'_>, Cell<'_>) -> Result<(), LineError>,
    ) -> Result<(), ReadError> {
        let reader = RowReader { rules: self.rules, fields: self.fields, head: &self.head };
        let mut scratch = self.layout.scratch();
        while let Some(frames) = Frames::take(&mut self.window, &self.layout, 1)? {
            for (line, frame) in frames.iter() {
                let row = frame.and_then(|it| self.layout.read(it, &mut scratch));
                row.iter()
                    .flatten()
                    .for_each(|&row| note_need(&self.needs_head, self.wrapper.as_ref(), row));
                let visited = row.and_then(|row| row.map_or(Ok(()), |row| visit(reader, row)));
                visited.map_err(|error| ReadError::Line(line, error))?;
            }
        }
        self.close()
    }

    /// Visits the rows on many threads, as [`in_order`] does.
    pub(crate) fn spread<B: Block, Worker: FnMut(Entry<'_>, &mut B), E: Send>(
        mut self,
        threads: usize,
        start: impl Fn() -> Worker + Sync,
        deliver: impl FnMut(&mut B) -> Result<(), E> + Send,
    ) -> Result<Result<(), E>, ReadError> {
        let reader = RowReader { rules: self.rules, fields: self.fields, head: &self.head };
        let (window, layout, mut failure) = (&mut self.window, &self.layout, None);
        let (needs_head, wrapper) = (&self.needs_head, self.wrapper.as_ref());
        let take = |rows| match failure {
            Some(_) => None,
            None => Frames::take(window, layout, rows).map_err(|it| failure = Some(it)).ok()?,
        };
        let start = || {
            let (mut worker, mut scratch) = (start(), layout.scratch());
            move |frames: Frames, block: &mut B| {
                for (line, frame) in frames.iter() {
                    match frame.and_then(|it| layout.read(it, &mut scratch)) {
                        Ok(None) => {}
                        Ok(Some(row)) => {
                            note_need(needs_head, wrapper, row);
                            let row = Row::new(row);
                            let row = row.as_ref().map_err(|it| it.clone().into());
                            worker(Entry { reader, line, row }, block);
                        }
                        Err(error) => worker(Entry { reader, line, row: Err(error) }, block),
                    }
                }
            }
        };
        match (in_order(threads, take, start, deliver), failure) {
            (Err(error), _) => Ok(Err(error)),
            (Ok(()), Some(error)) => Err(error.into()),
            (Ok(()), None) => self.close().map(Ok),
        }
    }

    /// Reads what follows the rows, which must not change what they meant.
    fn close(&mut self) -> Result<(), ReadError> {
        let Some(wrapper) = &mut self.wrapper else { return Ok(()) };
        wrapper.close(&mut self.window)?;
        let whole = Head::read(Json(&wrapper.json()), self.rules)?;
        let meaning = |head: &Head| {
            let ruleset = self.rules.over(head.ruleset);
            (
                ruleset.rules,
                ruleset.faces,
                self.rules.target.clone().or(head.target.clone()).or(ruleset.preset.target()),
            )
        };
        if meaning(&whole) == meaning(&self.head) || !self.needs_head.load(Relaxed) {
            Ok(())
        } else {
            Err(ReadError::LateHead)
        }
    }
}

/// Notes whether a row within a `wrapper` leaves anything to it. Once one has, none is looked at.
#[inline]
fn note_need(needs_head: &AtomicBool, wrapper: Option<&Wrapper>, row: Cell<'_>) {
    if wrapper.is_some()
        && !needs_head.load(Relaxed)
        && !Row::new(row).is_ok_and(|it| it.states_its_game())
    {
        needs_head.store(true, Relaxed);
    }
}
