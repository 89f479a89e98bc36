//! The three ways to take a table's rows: as a file, as totals and as values.

use std::convert::Infallible;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use make24_game::plumbing::{Hands, Picks, orderings};
use make24_game::{Record, Searcher};

use super::{Shard, Table};
use crate::format::{Encoder, RowWriter};
use crate::memo::{Memo, normalise};
use crate::parallel::{Block, in_order};
use crate::{Format, Summary};

/// The most that an ordered table keeps of the answers that its orders share.
const MEMO_BYTES: usize = 256 << 20;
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
        let encoder = Encoder::new(format, &self.sample());
        let mut writer = RowWriter::new(out, &encoder, &self.head())?;
        // All orders of a hand share the text that follows the cards.
        let memo = self.memo::<(Box<[u8]>, Summary)>();
        let each =
            |searcher: &mut Searcher, picks: &[u32], (text, totals): &mut (Vec<u8>, Summary)| {
                let Some(memo) = &memo else {
                    let record = self.row(searcher, picks);
                    encoder.write(&record, text);
                    return *totals += Summary::of_record(&record);
                };
                encoder.write_start(&self.deck.hand(picks), text);
                let key = self.key(picks);
                let make = || {
                    let record = self.row(searcher, &key);
                    let (summary, rest) = (Summary::of_record(&record), encoder.rest(record));
                    let bytes = rest.len();
                    ((rest, summary), bytes)
                };
                memo.with(&key, make, |(rest, summary)| {
                    text.extend_from_slice(rest);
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
        writer.finish(summary)?;
        Ok(summary)
    }

    /// The totals alone, which take less work than the rows.
    pub fn summary(&self, mut progress: impl FnMut(u64) + Send) -> Summary {
        // A whole ordered table is its unordered hands, each counted once for each order.
        let weighted = self.shares_answers() && self.options.shard == Shard::WHOLE;
        let hands = Hands { ordered: self.hands().ordered && !weighted, ..self.hands() };
        let (mut cursor, memo) = match weighted {
            true => (Cursor::new(hands, 0, hands.count()), None),
            false => (self.cursor(), self.memo()),
        };
        let each = |searcher: &mut Searcher,
                    picks: &[u32],
                    (_, totals): &mut (Vec<u8>, Summary)| {
            *totals += match &memo {
                Some(memo) => {
                    memo.with(&self.key(picks), || (self.totals(searcher, picks), 0), |it| *it)
                }
                None => self.totals(searcher, picks) * if weighted { orderings(picks) } else { 1 },
            };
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
    pub fn chunks(self) -> impl Iterator<Item = Vec<Record>> + Send + Sync {
        let (mut cursor, memo) = (self.cursor(), self.memo::<Record>());
        std::iter::from_fn(move || {
            let each = |searcher: &mut Searcher, picks: &[u32], rows: &mut Vec<Record>| {
                let Some(memo) = &memo else { return rows.push(self.row(searcher, picks)) };
                let make = || {
                    let record = self.row(searcher, picks);
                    let values = record.reachable.iter().flatten().map(|it| size_of_val(&it[..]));
                    let bytes = record
                        .solutions
                        .iter()
                        .flatten()
                        .map(|it| it.len() + 32)
                        .chain(values)
                        .sum();
                    (record, bytes)
                };
                let mut record = memo.with(&self.key(picks), make, Record::clone);
                record.cards = self.deck.hand(picks);
                rows.push(record);
            };
            let (began, mut taken) = (Instant::now(), 0);
            let mut chunk = Vec::with_capacity(cursor.left.min(MOST_ROWS_IN_CHUNK));
            let take = |rows| {
                let is_full =
                    taken >= MOST_ROWS_IN_CHUNK || taken > 0 && began.elapsed() > CHUNK_TIME;
                let rows = (MOST_ROWS_IN_CHUNK - taken).min(rows);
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
            let (mut searcher, each) = (self.searcher.clone(), &each);
            move |Cursor { mut picks, left }, block: &mut B| {
                for _ in 0..left {
                    each(&mut searcher, &picks, block);
                    hands.advance(&mut picks);
                }
            }
        };
        in_order(self.options.common.search.threads, take, start, deliver)
    }

    fn cursor(&self) -> Cursor {
        Cursor::new(self.hands(), self.ranks.start, self.ranks.end)
    }

    /// Whether several rows have the same answer.
    fn shares_answers(&self) -> bool {
        !self.options.unordered && !self.ruleset.rules.in_order && self.deck.size() > 1
    }

    fn memo<T>(&self) -> Option<Memo<Picks, T>> {
        let keys = || Hands { ordered: false, ..self.hands() }.count().min(self.row_count().into());
        let bytes = MEMO_BYTES.min(self.options.common.search.memory() / 4);
        self.shares_answers().then(|| Memo::new(keys(), bytes))
    }

    #[inline]
    fn key(&self, picks: &[u32]) -> Picks {
        let mut key = Picks::from_slice(picks);
        normalise(&mut key, self.ruleset.rules);
        key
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
    #[inline]
    fn take(&mut self, hands: Hands<'_>, rows: usize) -> Option<Self> {
        let piece = Self { picks: self.picks.clone(), left: rows.min(self.left) };
        (0..piece.left).for_each(|_| hands.advance(&mut self.picks));
        self.left -= piece.left;
        (piece.left > 0).then_some(piece)
    }
}
