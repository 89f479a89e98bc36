//! A quick, incomplete attempt at a large hand.
//!
//! It spends cards one or two at a time to keep the value still needed small, and then solves the
//! few cards that are left.

use frac_core::Frac;
use make24_expr::Expr;

use super::Dp;
use super::bounds::is_rising;
use super::plan::MOST_SUBSETS;
use super::ways::{WAYS, Way};
use crate::budget::Meter;
use crate::hand::{Hand, count_subsets};
use crate::{GaveUp, Rules};

/// A needed value up to this height is left to single cards.
const SMALL: f64 = 50.0;

/// One or two cards spent, and what the others must then make.
struct Move {
    first: usize,
    second: Option<(usize, Way)>,
    way: Way,
    needed: Frac,
}

impl Dp {
    /// A solution, if one of a fixed series of attempts finds it.
    #[inline(never)]
    pub fn peel(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<Option<Expr>, GaveUp> {
        if rules.permits(target).is_err() {
            return Ok(None);
        }
        // The attempts stay a small part of what the complete search would cost.
        let is_vast =
            count_subsets(&hand.cards) > MOST_SUBSETS && !is_rising(&hand.cards, rules.ops);
        let attempts = if is_vast { 2_048 } else { 4_u64.pow(hand.len().clamp(9, 12) as u32 - 8) };
        for attempt in 0..attempts {
            let core = if hand.len() > 10 && attempt % 4 == 3 { 7 } else { 6 };
            let (mut cards, mut needed) = (hand.cards.to_vec(), target.clone());
            let mut spent = Vec::new();
            while !(is_few(&cards, core) || rules.any_subset && cards.contains(&needed)) {
                meter.charge(32 * (cards.len() * cards.len()) as u64)?;
                let Some(best) = best_move(&cards, &needed, rules, attempt) else { break };
                let second =
                    best.second.map(|(place, way)| (Expr::number(cards.remove(place)), way));
                let first = Expr::number(cards.remove(best.first));
                spent.push((
                    second.into_iter().fold(first, |a, (b, way)| apply(way, a, b)),
                    best.way,
                ));
                needed = best.needed;
            }
            let rest = if is_few(&cards, core) {
                let rules = rules.narrowed(cards.iter().chain([&needed]));
                self.first(&Hand::new(&cards), &needed, &[rules], meter)?
            } else {
                (rules.any_subset && cards.contains(&needed)).then(|| Expr::number(needed))
            };
            if let Some(rest) = rest {
                let wrap = |rest, (known, way)| apply(way, known, rest);
                return Ok(Some(spent.into_iter().rev().fold(rest, wrap)));
            }
        }
        Ok(None)
    }
}

/// Whether these sorted cards are no more work to search than `count` different ones.
fn is_few(cards: &[Frac], count: usize) -> bool {
    cards.len() <= count
        || cards.len() <= count + 4 && count_subsets(cards) << (cards.len() - count) <= 3 << count
}

/// The move that leaves the simplest value to make. Each attempt weighs the moves differently.
fn best_move(cards: &[Frac], target: &Frac, rules: Rules, attempt: u64) -> Option<Move> {
    let mut noise = attempt.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ cards.len() as u64;
    let mut best: Option<(f64, Move)> = None;
    let mut consider = |known: &Frac, first, second: Option<_>| {
        for way in WAYS {
            if !rules.ops.contains(way.op) || !way.inverts(known, target) {
                continue;
            }
            let needed = way.needed(known, target);
            noise = noise.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            let weight = if attempt == 0 { 1.0 } else { 1.0 + (noise >> 61) as f64 };
            // A zero is no help later on, so it goes first.
            let is_idle = second.is_none() && known.is_zero();
            let score = if is_idle { 0.0 } else { height(&needed) * weight };
            if best.as_ref().is_none_or(|it| score < it.0) && rules.permits(&needed).is_ok() {
                best = Some((score, Move { first, second, way, needed }));
            }
        }
    };
    let use_pairs = height(target) > SMALL || attempt % 2 == 1;
    // Of equal cards, only the first is tried, or the first two together.
    let is_new = |place: usize, from: usize| place == from || cards[place] != cards[place - 1];
    for (first, a) in cards.iter().enumerate().rev().filter(|it| is_new(it.0, 0)) {
        consider(a, first, None);
        for (second, b) in cards
            .iter()
            .enumerate()
            .skip(first + 1)
            .filter(|it| use_pairs && is_new(it.0, first + 1))
        {
            for way in WAYS {
                if let (known, true) = way.result(rules, a, b) {
                    consider(&known, first, Some((second, way)));
                }
            }
        }
    }
    best.map(|(_, best)| best)
}

/// A rough measure of how hard a value is to make.
fn height(value: &Frac) -> f64 {
    match value.to_pair() {
        Some((whole, 1)) => whole.abs() as f64 + 1.0,
        Some((above, below)) => 4.0 * above.abs() as f64 * below as f64,
        None => value.to_f64().abs().max(1e40),
    }
}

fn apply(way: Way, known: Expr, other: Expr) -> Expr {
    let (left, right) =
        if way.op.is_commutative() { (other, known) } else { way.order(known, other) };
    Expr::binary(way.op, left, right)
}
