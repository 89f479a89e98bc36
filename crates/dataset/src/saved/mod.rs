//! A table that is read back from a file.

mod csv;
mod json;

use std::collections::{BTreeMap, btree_map};
use std::convert::Infallible;
use std::io::{self, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use frac_core::Frac;
use make24_expr::Distinct;
use make24_game::Difficulty;
use make24_solver::{Puzzle, Rules};
use memchr::memmem;
use serde::Deserialize;

use crate::{Detail, Query, Searcher, Summary, Targets, Threads, in_order};

/// The bytes that are looked at to tell the format.
const SAMPLE: u64 = 1 << 16;

/// A table in any format that [`Table`](crate::Table) writes. It holds each set of cards once,
/// however many rows give it in some order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SavedTable {
    /// The rules. Only JSON states them.
    pub rules: Option<Rules>,
    /// What counts as a different solution. Only JSON states it.
    pub distinct: Option<Distinct>,
    /// The target, unless the table is for a range of them.
    pub target: Option<Frac>,
    /// That range. Only JSON states it.
    pub targets: Option<Targets>,
    /// The totals over all rows.
    pub summary: Summary,
    /// The sets of cards, ascending. There is at least one, and all have the same size.
    pub hands: Vec<SavedHand>,
}

/// What a table says about one set of cards.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(expecting = "a row of a table")]
#[non_exhaustive]
pub struct SavedHand {
    /// The cards, ascending.
    pub cards: Vec<Frac>,
    target: Option<Frac>,
    /// Whether the hand makes the target. It is `None` if the budget ran out.
    pub solvable: Option<bool>,
    /// The number of distinct solutions.
    pub count: Option<u64>,
    /// Whether every solution has a fractional step.
    pub needs_fractions: Option<bool>,
    /// The solutions, as the table writes them.
    #[serde(default)]
    pub solutions: Vec<String>,
    /// In a table for a range of targets, those that the hand makes.
    pub reachable: Option<Vec<Frac>>,
    /// How hard the hand is.
    pub difficulty: Option<Difficulty>,
}

/// Why a file is not a [`SavedTable`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SavedTableError {
    /// The file could not be read.
    #[error(transparent)]
    Read(#[from] io::Error),
    /// The file ends in the middle of a row or of the table.
    #[error("it is cut off: line {0} lacks its end or its line break")]
    CutOff(u64),
    /// The file is something else, for this reason.
    #[error("it is not a table that this make24 can open: {0}")]
    Foreign(String),
}

fn foreign(reason: impl ToString) -> SavedTableError {
    SavedTableError::Foreign(reason.to_string())
}

impl SavedTable {
    /// Reads JSON, JSON Lines or CSV, and tells which from the text.
    pub fn read(input: impl Read) -> Result<Self, SavedTableError> {
        let mut input = DecodeReaderBytesBuilder::new().strip_bom(true).build(input);
        let mut sample = Vec::new();
        input.by_ref().take(SAMPLE).read_to_end(&mut sample)?;
        let whole = BufReader::with_capacity(SAMPLE as usize, Cursor::new(&sample).chain(input));
        let place = |key: &str| memmem::find(&sample, key.as_bytes()).unwrap_or(usize::MAX);
        let table = match sample.trim_ascii_start().first() {
            None => return Err(foreign("it is empty")),
            Some(b'{') if place("\"cards\"") < place("\"hands\"") => json::read_lines(whole)?,
            Some(b'{') => json::read_object(whole)?,
            Some(_) => csv::read(whole, &sample)?,
        };
        if table.summary.gave_up == table.summary.hands {
            return Err(foreign("no row says whether a hand is solvable"));
        }
        Ok(table)
    }

    /// Works out what the solvable hands lack: a rating, solutions and, for up to four cards, their
    /// number. It tells `progress` how many hands are done.
    ///
    /// A hand stays as it is if the budget runs out, or if it has no solution under `rules`.
    pub fn complete(
        &mut self,
        rules: Rules,
        searcher: &Searcher,
        threads: Threads,
        mut progress: impl FnMut(u64) + Send,
    ) {
        let query = Query { distinct: self.distinct.unwrap_or_default(), ..Query::default() };
        let (mut rest, mut done) = (&mut self.hands[..], 0);
        let take =
            |hands: usize| rest.split_off_mut(..hands.min(rest.len())).filter(|it| !it.is_empty());
        let start = || {
            let mut searcher = searcher.clone();
            move |hands: &mut [SavedHand], (_, count): &mut (String, u64)| {
                hands.iter_mut().for_each(|hand| hand.complete(rules, query, &mut searcher));
                *count = hands.len() as u64;
            }
        };
        let Ok(()) = in_order(threads, take, start, |(_, count)| {
            done += *count;
            progress(done);
            Ok::<_, Infallible>(())
        });
    }
}

impl SavedHand {
    fn complete(&mut self, rules: Rules, query: Query, searcher: &mut Searcher) {
        let (Some(target), Some(true)) = (&self.target, self.solvable) else { return };
        let Ok(puzzle) = Puzzle::new(&self.cards, target) else { return };
        let detail = match query.usual_detail(self.cards.len()) {
            Detail::All if self.count.is_none() => Detail::All,
            _ if self.solutions.is_empty() => Detail::One,
            _ => Detail::Solvable,
        };
        let query = Query { detail, rate: self.difficulty.is_none(), ..query };
        let record = searcher.record(puzzle.with_rules(rules), query);
        if !record.solutions().is_empty() {
            self.solutions = record.solutions().iter().map(ToString::to_string).collect();
            if let Some(all) = record.all() {
                self.count = Some(all.count() as u64);
                self.needs_fractions = Some(all.needs_fractions());
            }
        }
        self.difficulty = self.difficulty.take().or(record.difficulty);
    }
}

/// The rows that have been read so far.
#[derive(Default)]
struct Rows {
    hands: BTreeMap<Vec<Frac>, SavedHand>,
    summary: Summary,
}

/// Why a row does not belong in a table.
#[derive(Debug, thiserror::Error)]
enum Misfit {
    #[error("{0}")]
    Limits(#[from] make24_solver::PuzzleError),
    #[error("its rows differ in their target or their number of cards")]
    Mixed,
    #[error("a difficulty score is not from 0 to 1")]
    Score,
}

impl Rows {
    fn add(&mut self, mut row: SavedHand) -> Result<(), Misfit> {
        Puzzle::new(&row.cards, row.target.clone().unwrap_or_default())?;
        let first = self.hands.values().next().unwrap_or(&row);
        if (&first.target, first.cards.len()) != (&row.target, row.cards.len()) {
            return Err(Misfit::Mixed);
        }
        if row.difficulty.as_ref().is_some_and(|it| !(0.0..=1.0).contains(&it.score)) {
            return Err(Misfit::Score);
        }
        let reached = row.reachable.as_ref().map(|targets| targets.len() as u64);
        let solvable = reached.or(row.solvable.map(u64::from));
        row.solvable = solvable.map(|count| count > 0);
        let gave_up = solvable.is_none().into();
        self.summary += Summary { hands: 1, solvable: solvable.unwrap_or(0), gave_up };
        row.cards.sort();
        if let btree_map::Entry::Vacant(entry) = self.hands.entry(row.cards.clone()) {
            entry.insert(row);
        }
        Ok(())
    }

    fn into_table(self) -> SavedTable {
        let hands: Vec<SavedHand> = self.hands.into_values().collect();
        let target = hands.first().and_then(|hand| hand.target.clone());
        SavedTable { target, summary: self.summary, hands, ..SavedTable::default() }
    }
}
