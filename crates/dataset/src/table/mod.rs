//! Every hand of a deck, solved.

mod memo;
mod row;
mod run;
mod shard;

use std::ops::Range;

use frac_core::Frac;
use make24_solver::{Puzzle, PuzzleError};

pub use row::{Summary, TableRow};
pub use shard::{ParseShardError, Shard};

use crate::deck::{Hands, orderings};
use crate::{
    Deck, DeckError, DeckOptions, Detail, Fields, NoTarget, Query, Searcher, Settings, Targets,
    Threads, Value,
};

const MOST_ROWS: u128 = 100_000_000;

/// A table as a user asks for it. The default is every ordered hand of the classic game.
#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    /// The rules and the target.
    pub settings: Settings,
    /// The deck.
    pub deck: DeckOptions,
    /// Whether each set of cards has one row, and not one for each order.
    pub unordered: bool,
    /// Asks which of these each hand makes, in place of the one target. It defaults to the
    /// targets that the preset deals, if `settings` has no target.
    pub targets: Option<Targets>,
    /// It replaces the detail of `query`. The default is all solutions for up to four cards, else one.
    pub detail: Option<Detail>,
    /// What each row tells about its hand.
    pub query: Query,
    /// The part of the table to make.
    pub shard: Shard,
    /// The engine and the limits for each hand.
    pub searcher: Searcher,
    /// The threads to use. The rows do not depend on it.
    pub threads: Threads,
}

/// Every hand of a deck in lexicographic order. Rows are computed as they are asked for.
#[derive(Clone, Debug)]
pub struct Table {
    /// With the defaults of `targets` and of the detail in `query` filled in.
    options: TableOptions,
    deck: Deck,
    target: Frac,
    ranks: Range<u128>,
}

/// Why options are not a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The deck is not valid.
    #[error(transparent)]
    Deck(#[from] DeckError),
    /// There is no target.
    #[error(transparent)]
    NoTarget(#[from] NoTarget),
    /// The query asks for more than which targets a hand makes.
    #[error("a table for a range of targets holds no solutions or ratings: give it one target")]
    NeedsOneTarget,
    /// The target is past the limits.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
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
    pub fn new(mut options: TableOptions) -> Result<Self, TableError> {
        let settings = &options.settings;
        let deck = options.deck.resolve(settings)?;
        let target;
        (options.targets, target) = settings.targets_or(options.targets)?;
        Puzzle::new([0], &target)?;

        let Query { rate, closest, .. } = options.query;
        if options.targets.is_some() && (rate || closest || options.detail == Some(Detail::All)) {
            return Err(TableError::NeedsOneTarget);
        }
        options.query.detail = options.detail.unwrap_or(options.query.usual_detail(deck.size()));
        // Steps show the cards in their order, and rows in any order share one answer.
        options.query.steps = false;

        let rows = Hands { deck: &deck, ordered: !options.unordered }.count();
        let ranks = if rows == u128::MAX { 0..rows } else { options.shard.ranks(rows) };
        if ranks.end - ranks.start > MOST_ROWS {
            return Err(TableError::TooManyRows(ranks.end - ranks.start));
        }
        Ok(Self { options, deck, target, ranks })
    }

    /// The number of rows.
    pub fn row_count(&self) -> u64 {
        (self.ranks.end - self.ranks.start) as u64
    }

    fn hands(&self) -> Hands<'_> {
        Hands { deck: &self.deck, ordered: !self.options.unordered }
    }

    fn columns(&self) -> Vec<&'static str> {
        let mut columns = match self.options.targets {
            Some(_) => vec!["cards", "reachable"],
            None => self.options.query.columns(),
        };
        columns.extend(self.options.unordered.then_some("orderings"));
        columns
    }

    #[inline]
    fn puzzle(&self, picks: &[u32]) -> Puzzle {
        Puzzle::new(picks.iter().map(|&pick| self.deck.value(pick)), &self.target)
            .expect("the deck and the target are within the limits")
            .with_rules(self.options.settings.rules)
    }

    /// The totals of a hand's row, without the work of making the row.
    #[inline]
    fn totals(&self, searcher: &mut Searcher, picks: &[u32]) -> Summary {
        let (puzzle, solver) = (self.puzzle(picks), searcher.next_hand());
        Summary::of_hand(match self.options.targets {
            Some(targets) => solver
                .reachable_in(
                    &make24_solver::Cards::new(puzzle.cards()).unwrap(),
                    puzzle.rules(),
                    targets.range(),
                )
                .ok()
                .map(|it| it.len()),
            None => solver.is_solvable(&puzzle).ok().map(usize::from),
        })
    }

    /// Solves the hand of ascending `picks`.
    #[inline]
    fn row(&self, searcher: &mut Searcher, picks: &[u32]) -> TableRow {
        let puzzle = self.puzzle(picks);
        let orderings = self.options.unordered.then(|| orderings(picks));
        if self.options.targets.is_some() {
            let mut reach = searcher.reach(puzzle, self.options.targets);
            reach.orderings = orderings;
            TableRow::Reach(reach)
        } else {
            let mut record = searcher.record(puzzle, self.options.query);
            record.orderings = orderings;
            TableRow::Record(record)
        }
    }
}

/// The settings that the head of a JSON table states: all that its rows depend on.
impl Fields for Table {
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        let TableOptions { settings, unordered, targets, query, shard, .. } = &self.options;
        settings.fields(field);
        self.deck.fields(field);
        field("unordered", Value::Bool(*unordered));
        if let Some(targets) = targets {
            field("targets", Value::Text(&targets.to_string()));
        } else {
            field("target", Value::Number(&self.target));
            field("detail", Value::Text(query.detail.name()));
            field("distinct", Value::Text(query.distinct.name()));
            field("notation", Value::Text(query.notation.name()));
            if let Some(limit) = query.limit {
                field("limit", Value::Count(limit as u64));
            }
        }
        if *shard != Shard::WHOLE {
            field("shard", Value::Text(&shard.to_string()));
        }
    }
}
