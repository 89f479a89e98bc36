//! Why a set cannot be made.

use make24_solver::{GaveUp, Unsupported};

use crate::{AimError, DeckError};

/// Why a set cannot be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The deck is not valid.
    #[error(transparent)]
    Deck(#[from] DeckError),
    /// The options give no target, or two.
    #[error(transparent)]
    Aim(#[from] AimError),
    /// The engine does not take the rules.
    #[error(transparent)]
    Engine(#[from] Unsupported),
    /// No hand of the deck has this many large tiles.
    #[error("no hand of this deck has {0} of the large tiles 25, 50, 75 and 100")]
    Large(usize),
    /// The puzzles cannot be numbered.
    #[error("the deck is too large: the limit is 2^128 different puzzles")]
    TooManyPuzzles,
    /// The share of unsolvable puzzles is not a share.
    #[error("the share of unsolvable puzzles must be from 0 to 1, not {0}")]
    Share(f64),
    /// All puzzles were tried, and too few pass the filters.
    #[error("asked for {wanted} {} puzzles, but only {exist} exist that fit; lower --count, loosen the filters, or widen --values or --targets", adjective(*.solvable))]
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
        "asked for {wanted} {} puzzles, but {}; lower --count, loosen the filters, or raise --timeout to look longer",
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
