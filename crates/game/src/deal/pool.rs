//! All the puzzles of one size that a set may draw on, in the order of its seed.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use frac_core::Frac;
use make24_solver::{GaveUp, Puzzle};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smallvec::SmallVec;
use web_time::Instant;

use super::shuffle::{Shuffle, mix};
use super::{Attempt, Crew, DealOptions, Dealt, GenerateError, Split};
use crate::deck::{HandIndex, Hands, divide};
use crate::{Aim, Deck, Detail, Preset, Query, Ruleset, Searcher, Targets, Trace};

pub(super) struct Pool {
    pub options: DealOptions,
    pub ruleset: Ruleset,
    pub deck: Deck,
    pub aim: Aim,
    pub query: Query,
    /// The most steps in a trace, if rows have one.
    pub trace: Option<usize>,
    /// What is left of the seed's random numbers.
    pub random: ChaCha8Rng,
    wanted: [u64; 2],
    excluded: Arc<HashSet<Vec<Frac>>>,
    /// Whether the target is a further card of the deck.
    draws_target: bool,
    /// It numbers the hands, unless their order counts.
    index: HandIndex,
    hand_count: u128,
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
    /// Whether it only counts the puzzles that fit, and so finds out no more than the filters ask.
    pub is_sample: bool,
    /// The number of puzzles passed.
    pub place: u128,
}

fn is_large(card: &Frac) -> bool {
    matches!(card.to_i64(), Some(25 | 50 | 75 | 100))
}

impl Pool {
    pub fn new(
        options: DealOptions,
        deck: Deck,
        wanted: [u64; 2],
        excluded: Arc<HashSet<Vec<Frac>>>,
        query: Query,
        trace: Option<usize>,
    ) -> Result<Self, GenerateError> {
        let (rules, ruleset) = (&options.common.rules, options.common.rules.over(None));
        let mut aim = rules.aim(options.targets)?;
        let mut draws_target =
            ruleset.preset == Preset::Krypto && options.targets.is_none() && rules.target.is_none();
        let ends = [0, deck.value_count() - 1].map(|it| deck.value(it).to_i64());
        match ends {
            [Some(first), Some(last)] if draws_target => {
                aim = Aim::Targets(Targets { first, last })
            }
            _ => draws_target = false,
        }
        if let Some(large) = options.large {
            let tiles: usize =
                deck.values().filter(|(value, _)| is_large(value)).map(|it| it.1).sum();
            if large > tiles.min(deck.size()) {
                return Err(GenerateError::Large(large));
            }
        }
        let index = HandIndex::new(&deck);
        let ordered = ruleset.rules.in_order;
        let hand_count =
            if ordered { Hands { deck: &deck, ordered }.count() } else { index.count() };
        let total = hand_count.saturating_mul(match aim {
            _ if draws_target => deck.value_count().into(),
            Aim::Targets(Targets { first, last }) => u128::from(last.abs_diff(first)) + 1,
            Aim::Target(_) => 1,
        });
        if total == u128::MAX {
            return Err(GenerateError::TooManyPuzzles);
        }
        let mut random = ChaCha8Rng::seed_from_u64(options.seed.unwrap_or(0));
        let (order, card_order_key) = (Shuffle::new(total, &mut random), random.next_u64());
        Ok(Self {
            options,
            ruleset,
            deck,
            aim,
            query,
            trace,
            random,
            wanted,
            excluded,
            draws_target,
            index,
            hand_count,
            order,
            card_order_key,
        })
    }

    /// The number of puzzles, before any filter.
    pub fn total(&self) -> u128 {
        self.order.len()
    }

    /// How many puzzles of a kind the set takes from here.
    pub fn wanted(&self, kind: Kind) -> u64 {
        self.wanted[kind as usize]
    }

    /// The error for a kind of which only `exist` puzzles pass the filters.
    pub fn too_few(&self, kind: Kind, exist: u64) -> GenerateError {
        GenerateError::TooFew { solvable: kind == Kind::Solvable, wanted: self.wanted(kind), exist }
    }

    /// Tries puzzles, and shows `visit` each in order: its row if it fits. It says if `visit` broke.
    ///
    /// It also stops when the pool ends or `until` has come, and can go on from there.
    pub fn advance(
        &self,
        scan: &mut Scan,
        crew: &mut impl Crew,
        until: Instant,
        mut visit: impl FnMut(Option<Box<Dealt>>) -> ControlFlow<()> + Send,
    ) -> Result<bool, GaveUp> {
        if self.options.common.search.interrupt.0.is_raised() {
            return Err(GaveUp::Interrupted);
        }
        let (kind, is_sample, mut end) = (scan.kind, scan.is_sample, Ok(false));
        let attempt =
            |searcher: &mut Searcher, place| self.attempt(searcher, place, kind, is_sample);
        crew.scan(scan.place..self.total(), until, &attempt, &mut |tried| {
            scan.place += 1;
            end = tried.map(|dealt| visit(dealt).is_break());
            if end == Ok(false) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        end
    }

    /// The row of the puzzle at `place`, if it is of this kind and passes the filters.
    fn attempt(
        &self,
        searcher: &mut Searcher,
        place: u128,
        kind: Kind,
        is_sample: bool,
    ) -> Attempt {
        let Some(puzzle) = self.deal(place) else { return Ok(None) };
        let DealOptions { difficulty: levels, solutions, .. } = &self.options;
        let (solver, solvable) = (searcher.next_hand(), kind == Kind::Solvable);
        // Most puzzles of a wide deck fall at this first and cheapest hurdle. For larger hands it
        // costs as much as the one solution that the row needs anyway.
        let is_quick = puzzle.cards().len() <= 4 || self.query.detail == Detail::All || !solvable;
        if is_quick && solver.is_solvable(&puzzle)? != solvable {
            return Ok(None);
        }
        if let Some(counts) = solutions.filter(|_| solvable)
            && !counts.range().contains(&(solver.count(&puzzle, self.query.distinct)? as i64))
        {
            return Ok(None);
        }
        let least =
            Query { detail: Detail::Solvable, rate: !levels.is_empty(), ..Query::default() };
        let query = if is_sample { least } else { self.query };
        let answer = searcher.answer(self.shuffled(&puzzle, place), query);
        if let Some(reason) = answer.gave_up {
            return Err(reason);
        }
        let level = answer.difficulty.as_ref().map(|it| it.level);
        let has_level = levels.is_empty() || level.is_none_or(|level| levels.contains(&level));
        if answer.solvable != Some(solvable) || !has_level {
            return Ok(None);
        }
        let seed = mix(!self.card_order_key ^ place as u64);
        let search = |most| Trace::search(searcher.solver(), &answer.puzzle, seed, most);
        let trace = self.trace.filter(|_| !is_sample).map(search).transpose()?;
        Ok(Some(Box::new(Dealt { id: 0, ruleset: self.ruleset, answer, trace })))
    }

    /// The puzzle at `place`, unless it is ruled out.
    fn deal(&self, place: u128) -> Option<Puzzle> {
        let (aim, hand) = divide(self.order.at(place), self.hand_count);
        let ordered = self.ruleset.rules.in_order;
        let picks = if ordered {
            Hands { deck: &self.deck, ordered }.at(hand)
        } else {
            self.index.at(hand)
        };
        let target = match &self.aim {
            _ if self.draws_target => {
                self.deck.has_spare(&picks, aim as u32).then(|| self.deck.value(aim as u32))?
            }
            Aim::Targets(targets) => targets.first.wrapping_add_unsigned(aim as u64).into(),
            Aim::Target(target) => target.clone(),
        };
        let cards = self.deck.hand(&picks);
        self.admits(&cards).then(|| cards.aim_at(target).with_rules(self.ruleset.rules))
    }

    /// The puzzle with its cards in the order that its row shows.
    fn shuffled(&self, puzzle: &Puzzle, place: u128) -> Puzzle {
        let mut cards = SmallVec::<[Frac; 6]>::from(puzzle.cards());
        let mut bits = self.card_order_key ^ place as u64;
        for last in (1..cards.len()).filter(|_| !puzzle.rules().in_order) {
            bits = mix(bits);
            cards.swap(last, (bits % (last as u64 + 1)) as usize);
        }
        let shuffled = Puzzle::new(cards, puzzle.target()).expect("it was a puzzle");
        shuffled.with_rules(puzzle.rules())
    }

    /// Whether a hand passes the filters that take no search.
    fn admits(&self, cards: &[Frac]) -> bool {
        let DealOptions { split, large, .. } = self.options;
        if large.is_some_and(|large| cards.iter().filter(|card| is_large(card)).count() != large) {
            return false;
        }
        if split.is_none() && self.excluded.is_empty() {
            return true;
        }
        let mut sorted = SmallVec::<[Frac; 8]>::from(cards);
        sorted.sort_unstable();
        split.is_none_or(|split| split == Split::of(&sorted))
            && !self.excluded.contains(&sorted[..])
    }
}
