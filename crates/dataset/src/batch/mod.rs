//! Answering every row of a file with a line of JSON.

mod scores;

use std::io::{self, ErrorKind, Write};

use make24_game::{
    Call, CommonOptions, Datum, FieldOptions, Frac, Hand, Json, JudgeOptions, Outcome, Row,
    RowError, RowReader, Ruleset, Searcher, SolveOptions, Verdict,
};
use smallvec::SmallVec;

pub use scores::{LevelScores, Scores};

use crate::format::{Encoder, write_json, write_line};
use crate::memo::{Memo, normalise};
use crate::read::{Cell, Entry};
use crate::{Format, LineError, ReadError, Source};

/// Enough for every four-card hand with all its solutions, and small enough to stay quick.
const MEMO_KEYS: u128 = 1 << 13;
const MEMO_BYTES: usize = 4 << 20;

/// The rows of a file, to be answered in order. Lines are flushed as they are ready. A row that
/// cannot be read gets its `line` and the `error`, and the others still run.
pub struct Batch<'a> {
    source: Source<'a>,
    common: &'a CommonOptions,
}

/// Why a batch could not go on. A bad row is no such reason, and nor is a closed pipe.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The input could not be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output could not be written.
    #[error(transparent)]
    Write(io::Error),
}

/// The totals of a batch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatchSummary {
    /// The number of rows.
    pub rows: u64,
    /// The number of rows that were bad.
    pub errors: u64,
    /// The line and the cause of the first of them.
    pub first_error: Option<(u64, LineError)>,
    /// The number of rows on which the budget ran out.
    pub gave_up: u64,
}

/// The cards in their normal order, the target and the rules: all that an answer depends on.
type Key = (SmallVec<[Frac; 6]>, Frac, Ruleset);

/// A row whose hand has been read. The line that answers it is appended to `text`.
struct Question<'a> {
    searcher: &'a mut Searcher,
    reader: RowReader<'a>,
    row: &'a Row<Cell<'a>>,
    hand: &'a Hand,
    text: &'a mut Vec<u8>,
}

impl<'a> Batch<'a> {
    /// Reads enough of `input` to tell its format.
    pub fn open(
        input: impl io::Read + Send + 'a,
        common: &'a CommonOptions,
        fields: &'a FieldOptions,
    ) -> Result<Self, ReadError> {
        Ok(Self { source: Source::open(input, &common.rules, fields)?, common })
    }

    /// Asks `call` about each hand.
    pub fn ask(self, call: &impl Call, out: impl Write + Send) -> Result<BatchSummary, BatchError> {
        self.run(out, || {
            |Question { searcher, hand, text, .. }| {
                let (record, outcome) = call.record(searcher, hand)?;
                write_line(&record, text);
                Ok(outcome)
            }
        })
    }

    /// Like [`ask`](Self::ask), but a hand that has come recently is not searched again.
    pub fn solve(
        self,
        options: &SolveOptions,
        out: impl Write + Send,
    ) -> Result<BatchSummary, BatchError> {
        // Steps show the cards in their order.
        if options.steps {
            return self.ask(options, out);
        }
        let encoder = &Encoder::new(Format::Jsonl, &());
        self.run(out, || {
            let mut memo = Memo::new(MEMO_KEYS, MEMO_BYTES);
            move |Question { searcher, hand, text, .. }| {
                if memo.is_full() {
                    memo = Memo::new(MEMO_KEYS, MEMO_BYTES);
                }
                let puzzle = options.common.puzzle(hand)?;
                let key = key(hand, puzzle.target());
                let make = || {
                    let answer = searcher.answer(puzzle, options.query_under(hand.ruleset));
                    let rest = encoder.rest(answer.record(hand.ruleset));
                    let bytes = rest.len();
                    ((rest, answer.outcome()), bytes)
                };
                Ok(memo.with(&key, make, |(rest, outcome)| {
                    encoder.write_start(&hand.cards, text);
                    text.extend_from_slice(rest);
                    *outcome
                }))
            }
        })
    }

    /// Judges the reply of each row.
    pub fn check(
        self,
        options: &JudgeOptions,
        out: impl Write + Send,
    ) -> Result<BatchSummary, BatchError> {
        // Most answers with a value get one of a few verdicts, and each of those is worded once.
        let lines = Memo::new(MEMO_KEYS / 4, MEMO_BYTES);
        self.run(out, || {
            |Question { searcher, reader, row, hand, text }| {
                let judged = options.judge(searcher, hand, &reader.reply(row)?)?;
                let make = || {
                    let mut line = Vec::with_capacity(128);
                    write_line(&judged, &mut line);
                    let bytes = 2 * line.capacity();
                    (line, bytes)
                };
                match judged.only() {
                    Some(verdict @ Verdict { value: Some(_), steps: None, .. }) => {
                        lines.with(verdict, make, |line| text.extend_from_slice(line));
                    }
                    _ => write_line(&judged, text),
                }
                Ok(judged.outcome())
            }
        })
    }

    /// Each thread calls `start` for a job, which answers its rows.
    fn run<Job: FnMut(Question<'_>) -> Result<Outcome, RowError>>(
        self,
        mut out: impl Write + Send,
        start: impl Fn() -> Job + Sync,
    ) -> Result<BatchSummary, BatchError> {
        let (searcher, mut summary) = (self.common.search.searcher(), BatchSummary::default());
        let start = || {
            let (mut job, mut searcher) = (start(), searcher.clone());
            move |Entry { reader, line, row }: Entry<'_>,
                  (text, totals): &mut (Vec<u8>, BatchSummary)| {
                let start = text.len();
                let mut answer = |row: &Row<Cell<'_>>| {
                    let passed = write_passed(row, &reader.fields.keep, text);
                    let (record, hand) = (text.len(), &reader.hand(row)?);
                    let outcome =
                        job(Question { searcher: &mut searcher, reader, row, hand, text })?;
                    if passed {
                        text[start] = b'{';
                        text[record] = b',';
                        rename_clashes(&reader.fields.keep, start, record, text);
                    }
                    Ok::<_, RowError>(outcome)
                };
                let outcome = row.clone().and_then(|row| Ok(answer(row)?));
                if let Err(error) = &outcome {
                    text.truncate(start);
                    text.extend(format!("{{\"line\":{line},\"error\":").bytes());
                    write_json(&error.to_string(), text);
                    row.iter().for_each(|row| _ = write_passed(row, &reader.fields.keep, text));
                    text.extend_from_slice(b"}\n");
                }
                totals.add_row(line, outcome);
            }
        };
        let deliver = |(text, totals): &mut (Vec<u8>, BatchSummary)| {
            summary.add(totals);
            out.write_all(text).and_then(|()| out.flush())
        };
        match self.source.spread(self.common.search.threads, start, deliver)? {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(BatchError::Write(error)),
            _ => Ok(summary),
        }
    }
}

impl BatchSummary {
    #[inline]
    fn add_row(&mut self, line: u64, outcome: Result<Outcome, LineError>) {
        self.rows += 1;
        self.gave_up += u64::from(matches!(outcome, Ok(Outcome::GaveUp(_))));
        if let Err(error) = outcome {
            self.errors += 1;
            self.first_error.get_or_insert((line, error));
        }
    }

    fn add(&mut self, later: &mut Self) {
        self.rows += later.rows;
        self.errors += later.errors;
        self.gave_up += later.gave_up;
        self.first_error = self.first_error.take().or(later.first_error.take());
    }
}

#[inline]
fn key(hand: &Hand, target: &Frac) -> Key {
    let mut cards = SmallVec::from(&hand.cards[..]);
    normalise(&mut cards, hand.ruleset.rules);
    (cards, target.clone(), hand.ruleset)
}

/// Appends the `id` and the fields to `keep` as they are, each after a comma. It says if it wrote any.
#[inline]
fn write_passed(row: &Row<Cell<'_>>, keep: &[String], text: &mut Vec<u8>) -> bool {
    let start = text.len();
    let mut write = |name: &str, value: Option<Cell<'_>>| {
        text.push(b',');
        write_json(name, text);
        text.push(b':');
        match value {
            // In JSON a line end can only be white space, and the answer must stay one line.
            Some(Cell::Json(json)) => {
                text.extend(json.0.bytes().filter(|it| !matches!(it, b'\n' | b'\r')))
            }
            Some(Cell::Text(cell, _)) => write_json(cell.trim(), text),
            _ => text.extend_from_slice(b"null"),
        }
    };
    if let Some(id) = row.id().filter(|id| !id.is_empty()) {
        write("id", Some(*id));
    }
    for path in keep.iter().map(|it| it.trim()).filter(|it| !it.eq_ignore_ascii_case("id")) {
        write(path, row.field(path).ok().flatten());
    }
    text.len() > start
}

/// A kept field that the answer has too becomes `input_NAME`, so that neither is lost.
#[inline]
fn rename_clashes(keep: &[String], start: usize, record: usize, text: &mut Vec<u8>) {
    if keep.is_empty() {
        return;
    }
    let line = String::from_utf8_lossy(&text[start..]).into_owned();
    let answer = format!("{{{}", &line[record - start + 1..]);
    let Ok(answer) = Row::new(Json(answer.trim_end())) else { return };
    text.truncate(start);
    let mut gap = b'{';
    let _ = Json(&format!("{}}}", &line[..record - start])).fields(|name, value| {
        text.push(std::mem::replace(&mut gap, b','));
        let clashes = answer.field(name)?.is_some();
        write_json(&format!("{}{name}", if clashes { "input_" } else { "" }), text);
        text.extend(b":".iter().chain(value.0.as_bytes()));
        Ok(())
    });
    text.extend_from_slice(&line.as_bytes()[record - start..]);
}
