//! The three ways to take a table's rows: as a file, as totals and as values.

use std::convert::Infallible;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use frac_core::Frac;
use smallvec::SmallVec;

use super::memo::Memo;
use super::{Shard, Summary, Table, TableRow};
use crate::deck::{Hands, Picks, orderings};
use crate::{Block, Encoder, Format, RowWriter, Searcher, in_order};

/// [`Table::chunks`] ends a chunk at either bound.
const MOST_ROWS_IN_CHUNK: usize = 1 << 13;
const CHUNK_TIME: Duration = Duration::from_millis(50);

impl Table {
    /// Streams the table to `out`, and tells `progress` how many rows are done.
    pub fn write(
        &self,
        format: Format,
        out: impl Write + Send,
        mut progress: impl FnMut(u64) + Send,
    ) -> io::Result<Summary> {
        let encoder = Encoder::new(format, self.columns());
        let mut writer = RowWriter::new(out, &encoder, self)?;
        let write_row = |searcher: &mut Searcher, picks: &[u32], text: &mut String| {
            let row = self.row(searcher, picks);
            encoder.write(&row, text);
            row.summary()
        };
        let write_start = |picks: &[u32], text: &mut String| {
            let cards: SmallVec<[Frac; 8]> = picks.iter().map(|&it| self.deck.value(it)).collect();
            encoder.write_start(&cards, text);
        };
        // All orders of a hand share the text that follows the cards.
        let memo = self.memo::<(Box<str>, Summary)>();
        let each = |searcher: &mut Searcher, picks: &[u32], block: &mut (String, Summary)| {
            let (text, totals) = block;
            if self.options.unordered {
                return *totals += write_row(searcher, picks, text);
            }
            let make = |sorted: &[u32]| {
                let mut row = String::with_capacity(256);
                write_start(sorted, &mut row);
                let start = row.len();
                row.clear();
                let summary = write_row(searcher, sorted, &mut row);
                ((row[start..].into(), summary), row.len())
            };
            memo.with(picks, make, |(rest, summary)| {
                write_start(picks, text);
                text.push_str(rest);
                *totals += *summary;
            });
        };

        let (mut cursor, mut summary) = (self.cursor(), Summary::default());
        self.run(
            self.hands(),
            |rows| cursor.take(self.hands(), rows),
            each,
            |(text, totals)| {
                summary += *totals;
                writer.write(text).map(|()| progress(summary.hands))
            },
        )?;
        writer.finish(&summary)?;
        Ok(summary)
    }

    /// The totals alone, which take less work than the rows.
    pub fn summary(&self, mut progress: impl FnMut(u64) + Send) -> Summary {
        // A whole ordered table is its unordered hands, each counted once for each order.
        let weighted = !self.options.unordered && self.options.shard == Shard::WHOLE;
        let hands = Hands { ordered: self.hands().ordered && !weighted, ..self.hands() };
        let mut cursor =
            if weighted { Cursor::new(hands, 0, hands.count()) } else { self.cursor() };
        let memo = self.memo();
        let each = |searcher: &mut Searcher, picks: &[u32], (_, totals): &mut (String, Summary)| {
            let mut solve = |sorted: &[u32]| self.totals(searcher, sorted);
            if hands.ordered {
                memo.with(picks, |sorted| (solve(sorted), 0), |summary| *totals += *summary);
            } else {
                *totals += solve(picks) * if weighted { orderings(picks) } else { 1 };
            }
        };
        let mut summary = Summary::default();
        let Ok(()) = self.run(
            hands,
            |rows| cursor.take(hands, rows),
            each,
            |(_, totals)| {
                summary += *totals;
                progress(summary.hands);
                Ok::<_, Infallible>(())
            },
        );
        summary
    }

    /// The rows in order, in chunks that each take a moment to compute. No thread runs between
    /// chunks, so the iterator may be dropped or left waiting at any time.
    pub fn chunks(self) -> impl Iterator<Item = Vec<TableRow>> + Send + Sync {
        let (mut cursor, memo) = (self.cursor(), self.memo::<TableRow>());
        std::iter::from_fn(move || {
            let each = |searcher: &mut Searcher, picks: &[u32], rows: &mut Vec<TableRow>| {
                let mut solve = |sorted: &[u32]| self.row(searcher, sorted);
                if self.options.unordered {
                    return rows.push(solve(picks));
                }
                let make = |sorted: &[u32]| {
                    let row = solve(sorted);
                    let bytes = row.bytes();
                    (row, bytes)
                };
                memo.with(picks, make, |row| rows.push(row.reordered(self.puzzle(picks))));
            };
            let (began, mut taken, mut chunk) = (Instant::now(), 0, Vec::new());
            let take = |rows| {
                let is_full =
                    taken >= MOST_ROWS_IN_CHUNK || taken > 0 && began.elapsed() > CHUNK_TIME;
                taken += rows;
                if is_full { None } else { cursor.take(self.hands(), rows) }
            };
            let Ok(()) = self.run(self.hands(), take, each, |rows| {
                chunk.append(rows);
                Ok::<_, Infallible>(())
            });
            (!chunk.is_empty()).then_some(chunk)
        })
    }

    /// Calls `each` for every hand of the pieces that `take` gives.
    fn run<B: Block, E: Send>(
        &self,
        hands: Hands<'_>,
        take: impl FnMut(usize) -> Option<Cursor> + Send,
        each: impl Fn(&mut Searcher, &[u32], &mut B) + Sync,
        deliver: impl FnMut(&mut B) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let start = || {
            let (mut searcher, each) = (self.options.searcher.clone(), &each);
            move |Cursor { mut picks, left }, block: &mut B| {
                for _ in 0..left {
                    each(&mut searcher, &picks, block);
                    hands.advance(&mut picks);
                }
            }
        };
        in_order(self.options.threads, take, start, deliver)
    }

    fn cursor(&self) -> Cursor {
        Cursor::new(self.hands(), self.ranks.start, self.ranks.end)
    }

    fn memo<T>(&self) -> Memo<T> {
        Memo::new(
            self.deck.value_count(),
            if self.options.unordered { 0 } else { self.deck.size() },
        )
    }
}

/// Consecutive hands: the first, and how many there are.
struct Cursor {
    picks: Picks,
    left: usize,
}

impl Cursor {
    fn new(hands: Hands<'_>, start: u128, end: u128) -> Self {
        let picks = if start < end { hands.at(start) } else { Picks::new() };
        Self { picks, left: (end - start) as usize }
    }

    /// Cuts off up to `rows` hands.
    fn take(&mut self, hands: Hands<'_>, rows: usize) -> Option<Self> {
        let piece = Self { picks: self.picks.clone(), left: rows.min(self.left) };
        (0..piece.left).for_each(|_| hands.advance(&mut self.picks));
        self.left -= piece.left;
        (piece.left > 0).then_some(piece)
    }
}
