//! All the puzzles that a set may draw on, in the order of its seed.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::time::Instant;

use frac_core::Frac;
use make24_solver::{GaveUp, Puzzle};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smallvec::SmallVec;

use super::shuffle::{Shuffle, mix};
use super::{GenerateError, GenerateOptions, Split};
use crate::deck::HandIndex;
use crate::{Deck, Detail, Query, Record, Searcher, Threads, in_order};

#[derive(Clone, Debug)]
pub(super) struct Pool {
    /// With the defaults of `targets` and of `query` filled in, and `exclude` moved out.
    pub options: GenerateOptions,
    pub deck: Deck,
    /// The target, unless `options` deals them.
    pub target: Frac,
    /// What is left of the seed's random numbers.
    pub random: ChaCha8Rng,
    excluded: HashSet<Vec<Frac>>,
    hands: HandIndex,
    order: Shuffle,
    card_order_key: u64,
}

/// A set is two streams of puzzles, mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Solvable,
    Unsolvable,
}

impl Kind {
    pub const BOTH: [Self; 2] = [Self::Solvable, Self::Unsolvable];
}

/// A pass through the pool for one kind of puzzle.
pub(super) struct Scan {
    pub kind: Kind,
    query: Query,
    /// One for each thread. They are kept between calls for what they remember.
    searchers: Vec<Mutex<Searcher>>,
    /// The number of puzzles passed.
    pub place: u128,
}

impl Pool {
    pub fn new(mut options: GenerateOptions) -> Result<Self, GenerateError> {
        let deck = options.deck.resolve(&options.settings)?;
        let target;
        (options.targets, target) = options.settings.targets_or(options.targets)?;
        Puzzle::new([0], &target)?;
        let detail = options.detail.unwrap_or(options.query.usual_detail(deck.size()));
        options.query = Query { detail, rate: true, ..options.query };

        let mut excluded = std::mem::take(&mut options.exclude);
        excluded.iter_mut().for_each(|cards| cards.sort());
        let hands = HandIndex::new(&deck);
        let targets = options.targets.map(|it| it.range());
        let target_count = targets.map_or(1, |it| u128::from(it.end().abs_diff(*it.start())) + 1);
        let total = hands.count().saturating_mul(target_count);
        if total == u128::MAX {
            return Err(GenerateError::TooManyPuzzles);
        }
        let mut random = ChaCha8Rng::seed_from_u64(options.seed);
        let (order, card_order_key) = (Shuffle::new(total, &mut random), random.next_u64());
        let excluded = excluded.into_iter().collect();
        Ok(Self { options, deck, target, random, excluded, hands, order, card_order_key })
    }

    /// The number of puzzles, before any filter.
    pub fn total(&self) -> u128 {
        self.order.len()
    }

    /// How many puzzles of a kind the set holds.
    pub fn wanted(&self, kind: Kind) -> u64 {
        let GenerateOptions { count, unsolvable, .. } = self.options;
        let unsolvable = ((count as f64 * unsolvable).round() as u64).min(count);
        if kind == Kind::Solvable { count - unsolvable } else { unsolvable }
    }

    /// The error for a kind of which only `exist` puzzles pass the filters.
    pub fn too_few(&self, kind: Kind, exist: u64) -> GenerateError {
        GenerateError::TooFew { solvable: kind == Kind::Solvable, wanted: self.wanted(kind), exist }
    }

    /// The least that has to be found out about a puzzle to filter it.
    pub fn filter_query(&self) -> Query {
        Query {
            detail: Detail::Solvable,
            rate: !self.options.levels.is_empty(),
            ..Query::default()
        }
    }

    /// Begins a pass that answers `query` about each puzzle.
    pub fn scan(&self, kind: Kind, query: Query) -> Scan {
        let searchers = (0..self.options.threads.count()).map(|_| self.options.searcher.clone());
        Scan { kind, query, searchers: searchers.map(Mutex::new).collect(), place: 0 }
    }

    /// Tries puzzles on all threads, and shows `visit` each in order: its record if it fits.
    ///
    /// It stops when `visit` breaks, the pool ends or `until` has come, and can go on from there.
    pub fn advance<T: Send>(
        &self,
        scan: &mut Scan,
        until: Instant,
        mut visit: impl FnMut(Option<Box<Record>>) -> ControlFlow<T> + Send,
    ) -> Result<Option<T>, GaveUp> {
        if self.options.searcher.is_interrupted() {
            return Err(GaveUp::Interrupted);
        }
        let Scan { kind, query, ref searchers, place: first } = *scan;
        let mut next = first;
        let take = |puzzles: usize| {
            let places = next..self.total().min(next + puzzles as u128);
            next = places.end;
            let has_time = places.start == first || Instant::now() < until;
            (has_time && !places.is_empty()).then_some(places)
        };
        let start = || {
            let free = searchers.iter().find_map(|searcher| searcher.try_lock().ok());
            let mut searcher = free.expect("there is a searcher for each thread");
            move |places: Range<u128>, tried: &mut Vec<_>| {
                for place in places {
                    tried.push(self.attempt(&mut searcher, place, kind, query));
                }
            }
        };
        let deliver = |tried: &mut Vec<Result<Option<Box<Record>>, GaveUp>>| {
            tried.drain(..).try_for_each(|record| {
                let record = record.map_err(Err)?;
                scan.place += 1;
                visit(record).break_value().map_or(Ok(()), |value| Err(Ok(value)))
            })
        };
        in_order(Threads(searchers.len()), take, start, deliver).err().transpose()
    }

    /// The record of the puzzle at `place`, if it is of this kind and passes the filters.
    fn attempt(
        &self,
        searcher: &mut Searcher,
        place: u128,
        kind: Kind,
        query: Query,
    ) -> Result<Option<Box<Record>>, GaveUp> {
        let Some(puzzle) = self.deal(place) else { return Ok(None) };
        let GenerateOptions { levels, solutions, .. } = &self.options;
        let (solver, solvable) = (searcher.next_hand(), kind == Kind::Solvable);
        // Most puzzles of a wide deck fall at this first and cheapest hurdle.
        if solver.is_solvable(&puzzle)? != solvable {
            return Ok(None);
        }
        if let Some(counts) = solutions.filter(|_| solvable) {
            let count = solver.count(&puzzle, self.options.query.distinct)?;
            if !counts.range().contains(&(count as i64)) {
                return Ok(None);
            }
        }
        let record = searcher.record(puzzle, query);
        if let Some(reason) = record.gave_up {
            return Err(reason);
        }
        let level = record.difficulty.as_ref().map(|it| it.level);
        let fits = levels.is_empty() || level.is_none_or(|level| levels.contains(&level));
        Ok(fits.then(|| Box::new(record)))
    }

    /// The puzzle at `place` with its cards shuffled, unless its hand is ruled out.
    fn deal(&self, place: u128) -> Option<Puzzle> {
        let (number, hands) = (self.order.at(place), self.hands.count());
        let picks = self.hands.at(number % hands);
        let mut cards: SmallVec<[Frac; 8]> = picks.iter().map(|&it| self.deck.value(it)).collect();
        let is_of_split = self.options.split.is_none_or(|split| split == Split::of(&cards));
        if !is_of_split || self.excluded.contains(&cards[..]) {
            return None;
        }
        let mut bits = self.card_order_key ^ place as u64;
        for last in 1..cards.len() {
            bits = mix(bits);
            cards.swap(last, (bits % (last as u64 + 1)) as usize);
        }
        let target = self.options.targets.map_or_else(
            || self.target.clone(),
            |it| it.range().start().wrapping_add_unsigned((number / hands) as u64).into(),
        );
        let puzzle = Puzzle::new(cards, target).expect("the deck and the target are within limits");
        Some(puzzle.with_rules(self.options.settings.rules))
    }
}
