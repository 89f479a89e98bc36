//! Seeded sets of different puzzles.
//!
//! Every pair of a hand and a target has a number, and the seed shuffles those numbers. A set is
//! the first puzzles in that order that pass its filters. So nothing has to be remembered to avoid
//! repeats, and the search ends when the numbers do.

mod crew;
mod error;
mod pool;
mod shuffle;
mod split;
mod stream;
mod supply;

use std::sync::Arc;

use frac_core::Frac;
use make24_solver::MAX_CARDS;

pub use crew::{Attempt, Crew};
pub use error::GenerateError;
pub use split::Split;

use self::pool::{Kind, Pool};
use self::stream::Streams;
use crate::{
    Answer, CommonOptions, Deck, DeckOptions, Detail, Internal, Level, Query, QueryOptions, Record,
    Ruleset, Searcher, Targets, Trace, USUAL_TRACE_STEPS,
};

crate::options! {
    /// Which puzzles to deal. The default is solvable hands of the classic game.
    pub struct DealOptions in "Puzzles" {
        /// The same seed and flags give the same puzzles [default: 0; in play, a new one each time]
        seed: Option<u64> as "N",
        /// Cards in a hand; a range such as 3..4 gives equal shares [default: the preset's, 4]
        size: Option<Targets> as "N",
        /// The deck
        deck: DeckOptions,
        /// Deal hands with this many of the large tiles 25, 50, 75 and 100
        large: Option<usize> as "N",
        /// Deal each puzzle a target from A to B [default: the preset's]
        targets: Option<Targets> as "A..B",
        /// Keep to some of easy, medium, hard and expert, with commas [default: any]
        difficulty: Vec<Level> as "LEVELS",
        /// Keep to puzzles with this many distinct solutions, such as 1 or 2..5
        solutions: Option<Targets> as "A..B",
        /// The share of puzzles that are proven to have no solution, such as 0.1 or 10%
        unsolvable: f64 as "SHARE",
        /// Keep to one of two parts of all hands, which never meet; test is a fifth
        split: Option<Split> as "PART",
        /// Hands that never come up, in any order and for any target
        exclude: Internal<Vec<Vec<Frac>>>,
        /// The rules, the language and the budget
        common: CommonOptions,
    }
}

crate::options! {
    /// A set as a user asks for it.
    pub struct GenerateOptions in "Puzzles" {
        /// The number of puzzles [default: 100, or 8 on a worksheet]
        count: Option<u64> as "N",
        /// Which puzzles to deal
        deal: DealOptions,
        /// What each row tells about its puzzle; rows are rated unless `unrated` is set
        query: QueryOptions,
        /// Add the working of the first solution to each row
        steps: bool,
        /// Add the lines of a depth-first search, with its dead ends, to each row
        trace: bool,
        /// The most steps in a trace
        max_steps: Option<usize> as "N",
        /// Whether rows may go without a difficulty, for a layout that shows none
        unrated: Internal<bool>,
    }
}

/// Puzzles that all differ. They are computed as they are asked for, in bounded memory, and the
/// iterator ends after an error.
///
/// ```
/// use make24_game::{GenerateOptions, PuzzleSet};
///
/// let options = GenerateOptions { count: Some(5), ..Default::default() };
/// for dealt in PuzzleSet::new(options)? {
///     assert_eq!(dealt?.answer.solvable, Some(true));
/// }
/// # Ok::<(), make24_game::GenerateError>(())
/// ```
pub struct PuzzleSet<C = Searcher> {
    /// One for each size of hand. They take turns.
    sizes: Vec<(Pool, Streams)>,
    crew: C,
    ids: std::ops::Range<u64>,
}

/// One puzzle of a [`PuzzleSet`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dealt {
    /// Its place in the set, from 0.
    pub id: u64,
    /// The rules that it was dealt under.
    pub ruleset: Ruleset,
    /// The puzzle with its solutions and its difficulty.
    pub answer: Answer,
    /// A search for its solution, if that was asked for.
    pub trace: Option<Trace>,
}

impl GenerateOptions {
    /// The number of puzzles.
    pub fn count(&self) -> u64 {
        self.count.unwrap_or(100)
    }
}

impl Dealt {
    /// The row of a set.
    pub fn record(&self) -> Record {
        let trace = self.trace.as_ref().map(|trace| trace.lines.clone());
        Record { id: Some(self.id), trace, ..self.answer.record(self.ruleset) }
    }
}

impl PuzzleSet {
    /// Checks the options, and tries enough puzzles to tell that the set can be filled.
    pub fn new(options: GenerateOptions) -> Result<Self, GenerateError> {
        let searcher = options.deal.common.search.searcher();
        Self::with_crew(options, searcher)
    }
}

impl<C: Crew> PuzzleSet<C> {
    /// Like [`new`](PuzzleSet::new), where `crew` does the searching. The rows do not depend on it.
    pub fn with_crew(options: GenerateOptions, mut crew: C) -> Result<Self, GenerateError> {
        let count = options.count();
        let GenerateOptions {
            mut deal,
            query,
            steps,
            trace,
            max_steps,
            unrated: Internal(unrated),
            ..
        } = options;
        if !(0.0..=1.0).contains(&deal.unsolvable) {
            return Err(GenerateError::Share(deal.unsolvable));
        }
        let clamp = |size: &i64| *size.clamp(&0, &(MAX_CARDS as i64 + 1)) as usize;
        let sizes = match deal.size.map(Targets::range) {
            Some(sizes) => (clamp(sizes.start())..=clamp(sizes.end())).map(Some).collect(),
            None => vec![deal.deck.size],
        };
        let ruleset = deal.common.rules.over(None);
        deal.common.search.engine.check(ruleset.rules)?;
        let deck = |size| DeckOptions { size, ..deal.deck.clone() }.resolve(ruleset);
        let decks = sizes.into_iter().map(deck).collect::<Result<Vec<_>, _>>()?;
        let usual = Detail::for_size(decks[decks.len() - 1].size());
        // The filter on levels goes by the rating, whether or not the rows show it.
        let rate = !unrated || !deal.difficulty.is_empty();
        let query = Query { rate, steps, ..query.query(usual, deal.common.lang) };
        let trace = max_steps.or(trace.then_some(USUAL_TRACE_STEPS));

        let mut excluded = std::mem::take(&mut deal.exclude.0);
        excluded.iter_mut().for_each(|cards| cards.sort());
        let excluded = Arc::new(excluded.into_iter().collect());
        let turns = decks.len() as u64;
        let unsolvable = ((count as f64 * deal.unsolvable).round() as u64).min(count);
        let mut sizes = Vec::new();
        for (turn, deck) in (0..).zip(decks) {
            let share = |total: u64| total / turns + u64::from(turn < total % turns);
            let wanted = [share(count) - share(unsolvable), share(unsolvable)];
            let pool = Pool::new(deal.clone(), deck, wanted, Arc::clone(&excluded), query, trace)?;
            Kind::BOTH.into_iter().try_for_each(|kind| supply::ensure(&pool, kind, &mut crew))?;
            let streams = Streams::new(&pool);
            sizes.push((pool, streams));
        }
        Ok(Self { sizes, crew, ids: 0..count })
    }
}

impl<C> PuzzleSet<C> {
    /// The options, without the excluded hands.
    pub fn options(&self) -> &DealOptions {
        &self.pool().options
    }

    /// The deck that the hands are dealt from, at the largest size.
    pub fn deck(&self) -> &Deck {
        &self.pool().deck
    }

    /// The rules in force.
    pub fn ruleset(&self) -> Ruleset {
        self.pool().ruleset
    }

    /// What each row tells.
    pub fn query(&self) -> Query {
        self.pool().query
    }

    /// Whether each row has a trace.
    pub fn has_traces(&self) -> bool {
        self.pool().trace.is_some()
    }

    /// The one target, or the range that they are dealt from.
    pub fn aim(&self) -> &crate::Aim {
        &self.pool().aim
    }

    /// The numbers of solvable and of unsolvable puzzles in the whole set.
    pub fn counts(&self) -> [u64; 2] {
        Kind::BOTH.map(|kind| self.sizes.iter().map(|(pool, _)| pool.wanted(kind)).sum())
    }

    fn pool(&self) -> &Pool {
        &self.sizes[self.sizes.len() - 1].0
    }
}

impl<C: Crew> Iterator for PuzzleSet<C> {
    type Item = Result<Dealt, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        let id = self.ids.next()?;
        let turn = id % self.sizes.len() as u64;
        let (pool, streams) = &mut self.sizes[turn as usize];
        let dealt = streams.next(pool, &mut self.crew);
        if dealt.is_err() {
            self.ids = 0..0;
        }
        Some(dealt.map(|dealt| Dealt { id, ..*dealt }))
    }
}
