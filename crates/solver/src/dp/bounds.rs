//! What cards cannot make, as their signs, sizes and common factors show without a search.

use frac_core::Frac;
use frac_core::search::Number;
use make24_expr::Basic;

use super::ways::{ADD, MUL, WayMask};
use crate::hand::{Hand, Split, Subset, places};
use crate::{Ops, Rules, Sign};

/// `rules`, but forbidding also the steps that the operators could not make from `cards` anyway.
#[inline]
pub(super) fn tightened(mut rules: Rules, cards: &[Frac]) -> Rules {
    if !rules.ops.contains(Basic::Div) && cards.iter().all(Frac::is_integer) {
        rules.fractions = false;
    }
    if !rules.ops.contains(Basic::Sub) && !cards.iter().any(Frac::is_negative) {
        let sign = if cards.iter().any(Frac::is_zero) { Sign::NotNegative } else { Sign::Positive };
        rules.sign = rules.sign.max(sign);
    }
    rules
}

/// Whether it is plain that no expression over `cards` makes `target`.
#[cold]
pub(super) fn rules_out(cards: &[Frac], target: &Frac, rules: Rules) -> bool {
    let rules = tightened(rules, cards);
    let out_of_range =
        |(least, most): (i128, i128)| *target < least.into() || *target > most.into();
    whole_range(cards, rules).is_some_and(out_of_range)
        || is_too_heavy(cards, target)
        || !rules.ops.contains(Basic::Div) && !is_on_grid(cards, target)
}

fn is_too_heavy(cards: &[Frac], target: &Frac) -> bool {
    // The last few cards usually settle it.
    let is_within = |count: usize| weight(target) <= greatest_weight(&cards[cards.len() - count..]);
    !(is_within(cards.len().min(4)) || is_within(cards.len()))
}

/// No value of `cards` has a greater [`weight`].
#[cold]
pub(super) fn greatest_weight(cards: &[Frac]) -> Frac {
    cards.iter().fold(Frac::ONE, |product, card| product * weight(card))
}

/// `|p| + q` for the fraction `p/q`. No step's is greater than the product of its operands'.
#[inline(never)]
fn weight(value: &Frac) -> Frac {
    (value.abs() + Frac::ONE) * denominator(value)
}

fn denominator(value: &Frac) -> Frac {
    value.to_pair().map_or_else(|| value.to_big().denom().clone().into(), |(_, q)| q.into())
}

/// Without `/`, a common factor of whole cards stays, and no new denominator comes.
#[cold]
fn is_on_grid(cards: &[Frac], target: &Frac) -> bool {
    let gcd = |mut a: u64, mut b: u64| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    };
    let factor = cards.iter().try_fold(0, |it, card| Some(gcd(it, card.to_i64()?.unsigned_abs())));
    match factor {
        Some(factor) => {
            target.checked_div(&factor.into()).map_or(target.is_zero(), |it| it.is_integer())
        }
        None => cards.iter().fold(target.clone(), |it, card| it * denominator(card)).is_integer(),
    }
}

/// Bounds on the values of `cards`, if they and all the steps are whole.
#[cold]
pub(super) fn whole_range(cards: &[Frac], rules: Rules) -> Option<(i128, i128)> {
    if rules.fractions || cards.iter().any(|card| card.to_i64().is_none()) {
        return None;
    }
    let wholes = cards.iter().filter_map(Frac::to_i64);
    let most = greatest_size(wholes.clone(), rules)?;
    let least = match (is_rising(cards, rules.ops), rules.any_subset) {
        (true, false) => Sums::of(wholes).least(),
        (true, true) => wholes.min()?.into(),
        (false, _) => -most,
    };
    Some((least, most))
}

/// See [`Number::ceiling`]. Fewer operators can make it far lower.
#[inline]
pub(super) fn ceiling<'a, N: Number>(
    cards: impl Iterator<Item = &'a N> + Clone,
    rules: Rules,
) -> f64 {
    let is_whole = || cards.clone().all(|card| card.to_whole().is_some());
    let lower = (rules.ops != Ops::BASIC && !rules.fractions && is_whole())
        .then(|| greatest_size(cards.clone().filter_map(N::to_whole), rules));
    N::ceiling(cards)
        .min(lower.flatten().map_or(f64::INFINITY, |size| (size.max(1) as f64).next_up()))
}

/// A size that no value of whole `cards` exceeds, where all the steps are whole.
fn greatest_size(cards: impl Iterator<Item = i64> + Clone, rules: Rules) -> Option<i128> {
    let mut sizes = cards.clone().map(|card| i128::from(card).abs());
    let has = |op| rules.ops.contains(op);
    let is_natural = rules.sign != Sign::Any && cards.clone().all(|card| card >= 0);
    let can_add = has(Basic::Add) || has(Basic::Sub) && !is_natural;
    match (has(Basic::Mul), can_add) {
        (false, false) => sizes.max(),
        (false, true) => Some(sizes.sum()),
        (true, false) => sizes.try_fold(1, |product: i128, size| product.checked_mul(size.max(1))),
        // Two sizes above 1 make no more than their product, and a 1 adds at most a half.
        (true, true) => {
            let ones = sizes.clone().filter(|&size| size == 1).count();
            let factor = |size: i128| if size == 1 { 3 } else { size.max(1) };
            let product = sizes.try_fold(1, |it: i128, size| it.checked_mul(factor(size)))?;
            Some(product >> ones)
        }
    }
}

/// Whether the operators are `+` and `*` and the cards whole and positive, so that no step is less
/// than an operand.
#[inline]
pub(super) fn is_rising(cards: &[Frac], ops: Ops) -> bool {
    !(ops.contains(Basic::Sub) || ops.contains(Basic::Div))
        && ops.contains(Basic::Add)
        && ops.contains(Basic::Mul)
        && cards.iter().all(|card| card.to_i64().is_some_and(|whole| whole > 0))
}

/// The ways in which a split of a [rising](is_rising) hand may make `target`.
///
/// With `is_one_enough`, a sum is only split at the term that holds the greatest card.
pub(super) fn rising_ways(
    hand: &Hand,
    split: Split,
    target: i128,
    rules: Rules,
    is_one_enough: bool,
) -> WayMask {
    let cards = |side: Subset| places(side).filter_map(|place| hand.cards[place].to_i64());
    let [a, b] = [split.small, split.large].map(|side| Sums::of(cards(side)));
    let least_sum = match is_one_enough {
        true => [(a, b), (b, a)]
            .into_iter()
            .filter(|(term, rest)| term.greatest >= rest.greatest)
            .fold(i128::MAX, |it, (term, rest)| {
                it.min(term.least_term().saturating_add(rest.least()))
            }),
        false => a.least() + b.least(),
    };
    let (may_add, may_multiply) =
        (least_sum <= target, a.least().saturating_mul(b.least()) <= target);
    if !(may_add || may_multiply) {
        return 0;
    }
    let [a, b] = [split.small, split.large]
        .map(|side| greatest_size(cards(side), rules).unwrap_or(i128::MAX));
    ADD.bit_if(may_add && target <= a.saturating_add(b))
        | MUL.bit_if(may_multiply && target <= a.saturating_mul(b))
}

/// What bounds the values of a rising hand from below.
#[derive(Clone, Copy)]
struct Sums {
    ones: u32,
    /// The sum, the least and the greatest of the other cards.
    sum: i128,
    least: i64,
    greatest: i64,
}

impl Sums {
    fn of(cards: impl Iterator<Item = i64>) -> Self {
        let mut sums = Self { ones: 0, sum: 0, least: i64::MAX, greatest: 1 };
        for card in cards {
            if card == 1 {
                sums.ones += 1;
            } else {
                sums.sum += i128::from(card);
                (sums.least, sums.greatest) = (sums.least.min(card), sums.greatest.max(card));
            }
        }
        sums
    }

    /// The least value: multiply by the ones, and add the rest.
    fn least(self) -> i128 {
        self.sum.max(1)
    }

    /// The least value of one term of a sum, once each factor of 1 has been moved next to a card.
    /// It is then a card, or a product of factors above 1.
    fn least_term(self) -> i128 {
        if self.sum <= self.greatest.into() {
            return self.least();
        }
        let product = (self.sum - i128::from(self.least)).saturating_mul(self.least.into());
        if self.ones >= 2 { product.min(2 * self.sum) } else { product }
    }
}
