//! What is to be solved.

use std::sync::LazyLock;

use frac_core::{BigInt, Frac};
use make24_expr::MAX_DIGITS;
use smallvec::SmallVec;

use crate::Rules;

/// The most cards that a hand may hold.
pub const MAX_CARDS: usize = 20;

/// Cards, a target and the rules in force, within the limits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    cards: SmallVec<[Frac; 6]>,
    target: Frac,
    rules: Rules,
}

/// Why cards and a target are not a [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The hand is empty.
    #[error("a hand needs at least one card")]
    NoCards,
    /// The hand has more than [`MAX_CARDS`] cards.
    #[error("too many cards: the limit is {MAX_CARDS} cards in a hand")]
    TooManyCards,
    /// A number has more than [`MAX_DIGITS`] digits.
    #[error("a number is too long: the limit is {MAX_DIGITS} digits")]
    TooManyDigits,
}

impl Puzzle {
    /// A puzzle under [`Rules::CLASSIC`].
    pub fn new(
        cards: impl IntoIterator<Item = impl Into<Frac>>,
        target: impl Into<Frac>,
    ) -> Result<Self, PuzzleError> {
        let cards: SmallVec<_> = cards.into_iter().take(MAX_CARDS + 1).map(Into::into).collect();
        let target = target.into();
        if cards.is_empty() {
            Err(PuzzleError::NoCards)
        } else if cards.len() > MAX_CARDS {
            Err(PuzzleError::TooManyCards)
        } else if cards.iter().chain([&target]).any(is_too_long) {
            Err(PuzzleError::TooManyDigits)
        } else {
            Ok(Self { cards, target, rules: Rules::CLASSIC })
        }
    }

    /// The same cards and target under other rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The cards, in the order given.
    pub fn cards(&self) -> &[Frac] {
        &self.cards
    }

    /// The number to make.
    pub fn target(&self) -> &Frac {
        &self.target
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}

#[inline]
fn is_too_long(number: &Frac) -> bool {
    static LIMIT: LazyLock<BigInt> = LazyLock::new(|| BigInt::from(10).pow(MAX_DIGITS as u32));
    number.to_pair().is_none() && {
        // A decimal with the most places allowed has the limit itself as its denominator.
        let big = number.to_big();
        big.numer().magnitude() >= LIMIT.magnitude() || *big.denom() > *LIMIT
    }
}
