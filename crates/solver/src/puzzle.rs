//! What is to be solved.

use std::ops::Deref;
use std::sync::LazyLock;

use frac_core::{BigInt, Frac};
use make24_expr::{MAX_DIGITS, Op};
use smallvec::SmallVec;

use crate::Rules;

/// The most cards that a hand may hold.
pub const MAX_CARDS: usize = 20;

/// A hand within the limits, in the order given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cards(SmallVec<[Frac; 6]>);

/// Cards, a target and the rules in force, within the limits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    cards: SmallVec<[Frac; 6]>,
    target: Frac,
    rules: Rules,
    /// In mid-game under `join`, a bit for each number that is the result of a step.
    results: u32,
    /// Those of `results` that are joined digits.
    joined: u32,
}

/// Where a number on the table comes from, as far as joining cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A one-digit card.
    Digit,
    /// Digits that were joined, after which more may follow.
    Joined,
    Other,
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

impl Cards {
    /// Checks the limits. It reads at most one card past them.
    #[inline]
    pub fn new(cards: impl IntoIterator<Item = impl Into<Frac>>) -> Result<Self, PuzzleError> {
        Self::from_list(cards.into_iter().take(MAX_CARDS + 1).map(Into::into).collect())
    }

    /// Like [`new`](Self::new), without a copy.
    #[doc(hidden)]
    #[inline]
    pub fn from_list(cards: SmallVec<[Frac; 6]>) -> Result<Self, PuzzleError> {
        if cards.is_empty() {
            Err(PuzzleError::NoCards)
        } else if cards.len() > MAX_CARDS {
            Err(PuzzleError::TooManyCards)
        } else if cards.iter().any(is_too_long) {
            Err(PuzzleError::TooManyDigits)
        } else {
            Ok(Self(cards))
        }
    }

    /// The puzzle of making `target` from these cards, under [`Rules::CLASSIC`].
    #[inline]
    pub fn to_make(self, target: impl Into<Frac>) -> Result<Puzzle, PuzzleError> {
        let target = target.into();
        if is_too_long(&target) {
            return Err(PuzzleError::TooManyDigits);
        }
        Ok(self.aim_at(target))
    }

    /// Like [`to_make`](Self::to_make), for a value that the cards reach, however long it is.
    #[doc(hidden)]
    #[inline]
    pub fn aim_at(self, target: Frac) -> Puzzle {
        Puzzle { cards: self.0, target, rules: Rules::CLASSIC, results: 0, joined: 0 }
    }
}

impl From<&Puzzle> for Cards {
    #[inline]
    fn from(puzzle: &Puzzle) -> Self {
        Self(puzzle.cards.clone())
    }
}

impl Deref for Cards {
    type Target = [Frac];

    #[inline]
    fn deref(&self) -> &[Frac] {
        &self.0
    }
}

impl Puzzle {
    /// A puzzle under [`Rules::CLASSIC`].
    #[inline]
    pub fn new(
        cards: impl IntoIterator<Item = impl Into<Frac>>,
        target: impl Into<Frac>,
    ) -> Result<Self, PuzzleError> {
        Cards::new(cards)?.to_make(target)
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

    pub(crate) fn origin(&self, place: usize) -> Origin {
        let is_digit = matches!(self.cards[place].to_i64(), Some(0..=9));
        match (self.results >> place & 1, self.joined >> place & 1) {
            (_, 1) => Origin::Joined,
            (0, _) if is_digit && self.rules.ops.contains(Op::Join) => Origin::Digit,
            _ => Origin::Other,
        }
    }

    /// Removes the numbers whose places are `taken`, and then puts `result` at `place`.
    pub(crate) fn replace(
        &mut self,
        taken: impl Fn(usize) -> bool,
        place: usize,
        result: &Frac,
        origin: Origin,
    ) {
        let below = |place: usize| (1_u32 << place) - 1;
        for place in (0..self.cards.len()).rev().filter(|&it| taken(it)) {
            self.cards.remove(place);
            for bits in [&mut self.results, &mut self.joined] {
                *bits = *bits & below(place) | *bits >> 1 & !below(place);
            }
        }
        self.cards.insert(place, result.clone());
        let marks = [self.rules.ops.contains(Op::Join), origin == Origin::Joined];
        for (bits, mark) in [&mut self.results, &mut self.joined].into_iter().zip(marks) {
            *bits = *bits & below(place) | (*bits & !below(place)) << 1 | u32::from(mark) << place;
        }
    }
}

#[inline]
fn is_too_long(number: &Frac) -> bool {
    number.to_pair().is_none() && is_past_limit(number)
}

#[cold]
fn is_past_limit(number: &Frac) -> bool {
    static LIMIT: LazyLock<BigInt> = LazyLock::new(|| BigInt::from(10).pow(MAX_DIGITS as u32));
    // A decimal with the most places allowed has the limit itself as its denominator.
    let big = number.to_big();
    big.numer().magnitude() >= LIMIT.magnitude() || *big.denom() > *LIMIT
}
