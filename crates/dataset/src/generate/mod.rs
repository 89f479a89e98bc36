//! Seeded sets of different puzzles.
//!
//! Every pair of a hand and a target has a number, and the seed shuffles those numbers. A set is
//! the first puzzles in that order that pass its filters. So nothing has to be remembered to avoid
//! repeats, and the search ends when the numbers do.

mod pool;
mod rows;
mod shuffle;
mod split;
mod supply;
mod verl;

use std::io;
use std::time::Duration;

use frac_core::Frac;
use make24_game::Level;
use make24_solver::{GaveUp, PuzzleError};

pub use rows::Generated;
pub use split::Split;
pub use verl::rules_in_words;

use self::pool::{Kind, Pool};
use crate::{
    Deck, DeckError, DeckOptions, Detail, Fields, NoTarget, Query, Searcher, Settings, Targets,
    Threads, Value,
};

/// A set as a user asks for it. The default is 100 solvable hands of the classic game.
#[derive(Clone, Debug)]
pub struct GenerateOptions {
    /// The number of puzzles.
    pub count: u64,
    /// The same seed and options give the same set.
    pub seed: u64,
    /// The rules and the target.
    pub settings: Settings,
    /// The deck.
    pub deck: DeckOptions,
    /// Deals each puzzle one of these targets. It defaults to the targets that the preset deals,
    /// if `settings` has no target.
    pub targets: Option<Targets>,
    /// The levels that a solvable puzzle may have. None means any.
    pub levels: Vec<Level>,
    /// The numbers of distinct solutions that a solvable puzzle may have.
    pub solutions: Option<Targets>,
    /// The share of puzzles, from 0 to 1, that are proven to have no solution.
    pub unsolvable: f64,
    /// The part of all hands to keep to.
    pub split: Option<Split>,
    /// Hands that never come up, in any order and for any target.
    pub exclude: Vec<Vec<Frac>>,
    /// It replaces the detail of `query`. The default is all solutions for up to four cards, else one.
    pub detail: Option<Detail>,
    /// What each row tells about its puzzle. Rows are always rated.
    pub query: Query,
    /// How long to look for puzzles that hardly ever turn up, in a deck too large to go through.
    pub patience: Duration,
    /// The engine and the limits for each hand.
    pub searcher: Searcher,
    /// The threads to use. The rows do not depend on it.
    pub threads: Threads,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            count: 100,
            seed: 0,
            settings: Settings::default(),
            deck: DeckOptions::default(),
            targets: None,
            levels: Vec::new(),
            solutions: None,
            unsolvable: 0.0,
            split: None,
            exclude: Vec::new(),
            detail: None,
            query: Query::default(),
            patience: Duration::from_secs(20),
            searcher: Searcher::default(),
            threads: Threads::default(),
        }
    }
}

/// Puzzles that all differ. They are computed as they are asked for, in bounded memory.
///
/// ```
/// use make24_dataset::{GenerateOptions, PuzzleSet};
///
/// let set = PuzzleSet::new(GenerateOptions { count: 5, seed: 7, ..Default::default() })?;
/// for row in set.rows() {
///     assert_eq!(row?.record.solvable(), Some(true));
/// }
/// # Ok::<(), make24_dataset::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzleSet {
    pool: Pool,
}

/// Why a set cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The deck is not valid.
    #[error(transparent)]
    Deck(#[from] DeckError),
    /// There is no target.
    #[error(transparent)]
    NoTarget(#[from] NoTarget),
    /// The target is past the limits.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The puzzles cannot be numbered.
    #[error("the deck is too large: the limit is 2^128 different puzzles")]
    TooManyPuzzles,
    /// The share of unsolvable puzzles is not a share.
    #[error("the share of unsolvable puzzles must be from 0 to 1, not {0}")]
    Share(f64),
    /// All puzzles were tried, and too few pass the filters.
    #[error("asked for {wanted} {} puzzles, but only {exist} exist that fit", adjective(*.solvable))]
    TooFew {
        /// Whether it is the solvable puzzles that run short.
        solvable: bool,
        /// How many of them the set needs.
        wanted: u64,
        /// How many of them there are.
        exist: u64,
    },
    /// There are too many puzzles to try, and too few of a random sample pass the filters.
    #[error(
        "asked for {wanted} {} puzzles, but {}",
        adjective(*.solvable),
        estimate(*.found, *.tried, *.total)
    )]
    TooRare {
        /// Whether it is the solvable puzzles that run short.
        solvable: bool,
        /// How many of them the set needs.
        wanted: u64,
        /// How many the sample holds.
        found: u64,
        /// The size of the sample.
        tried: u64,
        /// The number of all puzzles.
        total: u128,
    },
    /// The budget ran out on a puzzle. Passing over it would make the set depend on the machine.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// The output could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

fn adjective(solvable: bool) -> &'static str {
    if solvable { "solvable" } else { "unsolvable" }
}

fn estimate(found: u64, tried: u64, total: u128) -> String {
    let sample = format!("a random sample of {tried} of the {total} puzzles");
    if found == 0 {
        return format!("none fits in {sample}");
    }
    let about = (found as f64 / tried as f64 * total as f64).round();
    format!("only about {about} exist that fit, going by {found} in {sample}")
}

impl PuzzleSet {
    /// Checks the options, and tries enough puzzles to tell that the set can be filled.
    pub fn new(options: GenerateOptions) -> Result<Self, GenerateError> {
        if !(0.0..=1.0).contains(&options.unsolvable) {
            return Err(GenerateError::Share(options.unsolvable));
        }
        let pool = Pool::new(options)?;
        Kind::BOTH.into_iter().try_for_each(|kind| supply::ensure(&pool, kind))?;
        Ok(Self { pool })
    }

    /// The deck that the hands are dealt from.
    pub fn deck(&self) -> &Deck {
        &self.pool.deck
    }
}

/// The settings that the head of a JSON set states.
impl Fields for PuzzleSet {
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        let options = &self.pool.options;
        options.settings.fields(field);
        self.deck().fields(field);
        match options.targets {
            Some(targets) => field("targets", Value::Text(&targets.to_string())),
            None => field("target", Value::Number(&self.pool.target)),
        }
        field("detail", Value::Text(options.query.detail.name()));
        field("distinct", Value::Text(options.query.distinct.name()));
        field("notation", Value::Text(options.query.notation.name()));
        field("seed", Value::Number(&options.seed.into()));
        if let Some(split) = options.split {
            field("split", Value::Text(split.name()));
        }
    }
}
