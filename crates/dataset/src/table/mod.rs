//! Every hand of a deck, solved.

mod run;
mod shard;

use std::ops::Range;

use make24_game::plumbing::{Hands, orderings};
use make24_game::{
    Aim, AimError, Call, Cards, CommonOptions, Deck, DeckError, DeckOptions, Detail, Hand, Query,
    QueryOptions, ReachOptions, Record, Ruleset, Searcher, Targets,
};
use make24_solver::Unsupported;

pub use shard::{ParseShardError, Shard};

use crate::Summary;
use crate::head::{Head, Source};

const MOST_ROWS: u128 = 100_000_000;

make24_game::options! {
    /// A table as a user asks for it. The default is every ordered hand of the classic game.
    pub struct TableOptions in "Deck" {
        /// The deck
        deck: DeckOptions,
        /// One row for each set of cards, not for each order of them
        unordered: bool,
        /// Make only part I of N, counted from 1; shards of JSON Lines concatenate to the whole
        shard: Shard as "I/N",
        /// List which whole numbers from A to B each hand makes, in place of solutions
        targets: Option<Targets> as "A..B",
        /// What each row tells about its hand
        query: QueryOptions,
        /// The rules, the language and the budget
        common: CommonOptions,
    }
}

/// Every hand of a deck in lexicographic order. Rows are computed as they are asked for.
#[derive(Clone, Debug)]
pub struct Table {
    options: TableOptions,
    ruleset: Ruleset,
    deck: Deck,
    aim: Aim,
    query: Query,
    ranks: Range<u128>,
    searcher: Searcher,
}

/// Why options are not a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The deck is not valid.
    #[error(transparent)]
    Deck(#[from] DeckError),
    /// The target is not valid.
    #[error(transparent)]
    Aim(#[from] AimError),
    /// The engine does not take the rules.
    #[error(transparent)]
    Engine(#[from] Unsupported),
    /// The query asks for more than which targets a hand makes.
    #[error("a table for a range of targets holds no solutions or ratings: give it one target")]
    NeedsOneTarget,
    /// A row would stand for orders that have different answers.
    #[error("with --in-order each order of the cards is its own puzzle: leave --unordered out")]
    NeedsOrders,
    /// The table or shard has this many rows, or more if it is `u128::MAX`.
    #[error(
        "too many rows ({}): the limit is 100 million rows in one table or shard, so make it \
         unordered, use a smaller deck or cut it into more shards",
        if *.0 == u128::MAX { "over 10^38".to_owned() } else { .0.to_string() }
    )]
    TooManyRows(u128),
}

impl Table {
    /// Checks the options. No hand is solved yet.
    pub fn new(options: TableOptions) -> Result<Self, TableError> {
        let CommonOptions { rules, lang, search } = &options.common;
        let (ruleset, aim) = (rules.over(None), rules.aim(options.targets)?);
        let deck = options.deck.resolve(ruleset)?;
        search.engine.check(ruleset.rules)?;
        let asked = options.query.query(Detail::Solvable, *lang);
        if matches!(aim, Aim::Targets(_))
            && (asked.rate || asked.closest || asked.detail != Detail::Solvable)
        {
            return Err(TableError::NeedsOneTarget);
        } else if options.unordered && ruleset.rules.in_order {
            return Err(TableError::NeedsOrders);
        }
        let rows = Hands { deck: &deck, ordered: !options.unordered }.count();
        let ranks = if rows == u128::MAX { 0..rows } else { options.shard.ranks(rows) };
        if ranks.end - ranks.start > MOST_ROWS {
            return Err(TableError::TooManyRows(ranks.end - ranks.start));
        }
        let (query, searcher) =
            (options.query.query(Detail::for_size(deck.size()), *lang), search.searcher());
        Ok(Self { options, ruleset, deck, aim, query, ranks, searcher })
    }

    /// The number of rows.
    pub fn row_count(&self) -> u64 {
        (self.ranks.end - self.ranks.start) as u64
    }

    #[inline]
    fn hands(&self) -> Hands<'_> {
        Hands { deck: &self.deck, ordered: !self.options.unordered }
    }

    fn head(&self) -> Head<'_> {
        let TableOptions { unordered, shard, .. } = self.options;
        let query = matches!(self.aim, Aim::Target(_)).then_some(self.query);
        Head {
            ruleset: self.ruleset,
            deck: &self.deck,
            aim: &self.aim,
            query,
            source: Source::Table { unordered, shard },
        }
    }

    /// A record with every field that a row may have.
    fn sample(&self) -> Record {
        let cards = Cards::new([self.deck.widest()]).expect("the deck is within the limits");
        let mut sample = Record::new(cards.clone(), self.ruleset);
        match &self.aim {
            Aim::Target(target) => sample = self.query.sample(cards, target, self.ruleset),
            Aim::Targets(targets) => {
                (sample.reachable, sample.targets) =
                    (Some(Some(vec![self.aim.widest()])), Some(*targets));
            }
        }
        sample.orderings = self.options.unordered.then_some(1);
        sample
    }

    /// The totals of a hand's row, without the work of making the row.
    #[inline]
    fn totals(&self, searcher: &mut Searcher, picks: &[u32]) -> Summary {
        let (cards, rules, solver) =
            (self.deck.hand(picks), self.ruleset.rules, searcher.next_hand());
        Summary::of_hand(match &self.aim {
            Aim::Targets(targets) => {
                solver.reachable_in(&cards, rules, targets.range()).ok().map(|it| it.len() as u64)
            }
            Aim::Target(target) => solver
                .is_solvable(&cards.aim_at(target.clone()).with_rules(rules))
                .ok()
                .map(u64::from),
        })
    }

    #[inline]
    fn row(&self, searcher: &mut Searcher, picks: &[u32]) -> Record {
        let cards = self.deck.hand(picks);
        let mut record = match &self.aim {
            Aim::Target(target) => {
                let puzzle = cards.aim_at(target.clone()).with_rules(self.ruleset.rules);
                searcher.answer(puzzle, self.query).record(self.ruleset)
            }
            &Aim::Targets(targets) => {
                let reach = ReachOptions { targets: Some(targets), ..ReachOptions::default() };
                let reached = reach.record(searcher, &Hand::new(cards, self.ruleset));
                let (mut record, _) = reached.expect("the usual engine takes any rules");
                record.targets = Some(targets);
                record
            }
        };
        record.orderings = self.options.unordered.then(|| orderings(picks));
        record
    }
}
