//! Answers a hand that has come before, in any order, without a second search.

use frac_core::Frac;
use hashbrown::HashMap;
use make24_solver::Puzzle;
use smallvec::SmallVec;

use crate::{Query, Record, Searcher};

/// Enough for every four-card hand with all its solutions, and small enough to stay quick.
const MOST_BYTES: usize = 4 << 20;

/// A [`Searcher`] for one [`Query`] that remembers its latest records, in bounded memory.
/// Long batches of small hands are mostly repeats.
#[derive(Clone, Debug)]
pub struct RecentRecords {
    searcher: Searcher,
    query: Query,
    /// For each puzzle with its cards sorted, its place in `records`.
    places: HashMap<Puzzle, usize>,
    records: Vec<Record>,
    bytes: usize,
}

impl RecentRecords {
    /// Starts with nothing remembered.
    pub fn new(searcher: Searcher, query: Query) -> Self {
        Self { searcher, query, places: HashMap::new(), records: Vec::new(), bytes: 0 }
    }

    /// What [`Searcher::record`] gives for `puzzle`.
    #[inline]
    pub fn record(&mut self, puzzle: Puzzle) -> &Record {
        if self.bytes > MOST_BYTES {
            self.places.clear();
            self.records.clear();
            self.bytes = 0;
        }
        let place = *self.places.entry(sorted(&puzzle)).or_insert_with_key(|sorted| {
            let record = self.searcher.record(sorted.clone(), self.query);
            self.bytes += size_of::<Puzzle>() + record.bytes();
            self.records.push(record);
            self.records.len() - 1
        });
        let record = &mut self.records[place];
        record.puzzle = puzzle;
        record
    }
}

#[inline]
fn sorted(puzzle: &Puzzle) -> Puzzle {
    let mut cards: SmallVec<[&Frac; 8]> = puzzle.cards().iter().collect();
    cards.sort_unstable();
    let sorted =
        Puzzle::new(cards, puzzle.target()).expect("the same numbers are within the limits");
    sorted.with_rules(puzzle.rules())
}
