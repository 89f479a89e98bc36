//! The rows of a set: as values, and as a file.

use std::collections::VecDeque;
use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use rand::RngCore;
use rand_chacha::ChaCha8Rng;

use super::pool::{Kind, Pool, Scan};
use super::{GenerateError, PuzzleSet, verl};
use crate::{Encoder, Fields, Format, Record, RowWriter, Summary, Value};

/// A stream works ahead until it reaches either bound.
const MOST_ROWS_AHEAD: u64 = 4096;
const TIME_AHEAD: Duration = Duration::from_millis(50);
const BYTES_IN_WRITE: usize = 1 << 16;

/// One puzzle of a [`PuzzleSet`].
#[derive(Clone, Debug, PartialEq)]
pub struct Generated {
    /// Its place in the set, from 0.
    pub id: u64,
    /// The puzzle with its solutions and its difficulty.
    pub record: Record,
}

impl Fields for Generated {
    #[inline]
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        field("id", Value::Count(self.id));
        self.record.fields(field);
    }
}

impl PuzzleSet {
    /// The rows in order, ending after the first error. No thread runs between calls, so the
    /// iterator may be dropped or left waiting at any time.
    pub fn rows(self) -> impl Iterator<Item = Result<Generated, GenerateError>> + Send + Sync {
        let Self { pool } = self;
        let mut streams = Kind::BOTH.map(|kind| Stream::new(&pool, kind));
        let mut random = pool.random.clone();
        let mut ids = 0..pool.options.count;
        std::iter::from_fn(move || {
            let id = ids.next()?;
            // Drawing the kinds without replacement gives the exact share, spread at random.
            let [solvable, unsolvable] = &mut streams;
            let is_solvable = below(solvable.left + unsolvable.left, &mut random) < solvable.left;
            let record = if is_solvable { solvable } else { unsolvable }.next(&pool);
            if record.is_err() {
                ids = 0..0;
            }
            Some(record.map(|record| Generated { id, record }))
        })
    }

    /// Streams the set to `out`, and tells `progress` how many rows are done.
    pub fn write(
        self,
        format: Format,
        out: impl Write,
        progress: impl FnMut(u64),
    ) -> Result<(), GenerateError> {
        let columns = ["id"].into_iter().chain(self.pool.options.query.columns());
        let encoder = Encoder::new(format, columns.collect());
        self.write_with(&encoder, out, progress, |row, text| encoder.write(row, text))
    }

    /// Like [`write`](Self::write), as JSON Lines of prompts for the verl trainer.
    pub fn write_verl(
        mut self,
        out: impl Write,
        progress: impl FnMut(u64),
    ) -> Result<(), GenerateError> {
        self.pool.options.query = self.pool.filter_query();
        let prompts = verl::Prompts::new(&self.pool);
        let encoder = Encoder::new(Format::Jsonl, Vec::new());
        self.write_with(&encoder, out, progress, |row, text| prompts.write(row, text))
    }

    fn write_with(
        self,
        encoder: &Encoder,
        out: impl Write,
        mut progress: impl FnMut(u64),
        write_row: impl Fn(&Generated, &mut String),
    ) -> Result<(), GenerateError> {
        let (hands, solvable) = (self.pool.options.count, self.pool.wanted(Kind::Solvable));
        let mut writer = RowWriter::new(out, encoder, &self)?;
        let (mut text, mut written) = (String::new(), Instant::now());
        for row in self.rows() {
            let row = row?;
            write_row(&row, &mut text);
            if text.len() >= BYTES_IN_WRITE || written.elapsed() >= TIME_AHEAD {
                writer.write(&text)?;
                text.clear();
                written = Instant::now();
                progress(row.id + 1);
            }
        }
        writer.write(&text)?;
        Ok(writer.finish(&Summary { hands, solvable, gave_up: 0 })?)
    }
}

/// Unlike the range methods of `rand`, this cannot change with a release of it.
fn below(bound: u64, random: &mut ChaCha8Rng) -> u64 {
    ((u128::from(random.next_u64()) * u128::from(bound)) >> 64) as u64
}

/// The puzzles of one kind that are still to come.
struct Stream {
    scan: Scan,
    ready: VecDeque<Box<Record>>,
    left: u64,
}

impl Stream {
    fn new(pool: &Pool, kind: Kind) -> Self {
        let scan = pool.scan(kind, pool.options.query);
        Self { scan, ready: VecDeque::new(), left: pool.wanted(kind) }
    }

    fn next(&mut self, pool: &Pool) -> Result<Record, GenerateError> {
        loop {
            if let Some(record) = self.ready.pop_front() {
                self.left -= 1;
                return Ok(*record);
            }
            if self.scan.place == pool.total() {
                return Err(pool.too_few(self.scan.kind, pool.wanted(self.scan.kind) - self.left));
            }
            let (ready, enough) = (&mut self.ready, self.left.min(MOST_ROWS_AHEAD));
            pool.advance(&mut self.scan, Instant::now() + TIME_AHEAD, |record| {
                ready.extend(record);
                if ready.len() as u64 == enough { Break(()) } else { Continue(()) }
            })?;
        }
    }
}
