//! Questions about all the values of a hand. They need sizes, so they run on exact types only.

use frac_core::Frac;
use frac_core::search::{Exact, Quick};

use super::Dp;
use super::search::Search;
use super::ways::each_way;
use crate::budget::Meter;
use crate::hand::{Hand, single};
use crate::{GaveUp, Rules};

/// Runs `$body` on a search over the fastest exact type that holds the hand.
macro_rules! exactly {
    ($dp:ident, $hand:ident, $rules:ident, $meter:ident, $search:ident => $body:expr) => {
        if Quick::holds(&$hand.cards) {
            let $search = &mut Search::new($hand, $rules, &mut $dp.quick, $meter, false);
            $body
        } else {
            let $search = &mut Search::new($hand, $rules, &mut $dp.big, $meter, false);
            $body
        }
    };
}

impl Dp {
    /// Every value that the hand makes, ascending.
    pub fn values(
        &mut self,
        hand: &Hand,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<Vec<Frac>, GaveUp> {
        exactly!(self, hand, rules, meter, search => values(search, rules))
    }

    /// The whole numbers that the hand makes among `length` of them from `start` on.
    pub fn wholes_in(
        &mut self,
        hand: &Hand,
        rules: Rules,
        (start, length): (i32, usize),
        meter: &mut Meter,
    ) -> Result<Vec<i64>, GaveUp> {
        let natural = |card: &Frac| card.is_integer() && !card.is_negative();
        let end = i64::from(start) + length as i64 - 1;
        // The method for whole steps marks from 0 on, however far out the range begins.
        let is_near_zero = (0..=4 * length as i64 + 4_096).contains(&end);
        if rules == rules.whole()
            && hand.cards.iter().all(natural)
            && Quick::holds(&hand.cards)
            && is_near_zero
        {
            let search = &mut Search::new(hand, rules, &mut self.quick, meter, false);
            return search.wholes_in(start.max(0).into(), end, rules.any_subset);
        }
        let mut marks = vec![false; length + 1];
        exactly!(self, hand, rules, meter, search => {
            let mut subsets = hand.playable(rules.any_subset);
            subsets.try_for_each(|subset| search.mark(subset, start, &mut marks))
        })?;
        // Of whole numbers, the rules can only forbid those up to 0.
        for (mark, value) in marks.iter_mut().zip(start..=0) {
            *mark &= rules.permits(&Frac::from(value)).is_ok();
        }
        for card in hand.cards.iter().filter(|_| rules.any_subset || hand.len() == 1) {
            marks[card.offset(start, length as u32) as usize] = true;
        }
        Ok((start.into()..=end).zip(marks).filter_map(|(it, made)| made.then_some(it)).collect())
    }

    /// The value nearest to `target`; of two, the one nearer to zero, then the positive one.
    pub fn nearest(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<Option<Frac>, GaveUp> {
        exactly!(self, hand, rules, meter, search => nearest(search, target, rules))
    }
}

fn values<N: Exact>(search: &mut Search<'_, N>, rules: Rules) -> Result<Vec<Frac>, GaveUp> {
    let mut values = Vec::new();
    for subset in search.hand.playable(rules.any_subset) {
        let note = search.with_values(subset)?;
        let count = values.len() + search.store.values(note).len();
        search.meter.hold(search.store.memory() + count * size_of::<(f64, Frac)>())?;
        for block in search.store.values(note).chunks(256) {
            search.meter.charge(16 * block.len() as u64)?;
            values.extend(block.iter().map(|value| (value.to_f64(), value.to_frac())));
        }
    }
    // The floats decide unless they are within rounding of each other.
    values.sort_unstable_by(|(x, a), (y, b)| {
        if (x - y).abs() > margin(x.abs() + y.abs()) { x.total_cmp(y) } else { a.cmp(b) }
    });
    values.dedup_by(|a, b| a.1 == b.1);
    Ok(values.into_iter().map(|(_, value)| value).collect())
}

/// Far more than the rounding error of a few float operations on numbers of this size.
fn margin(size: f64) -> f64 {
    size * 1e-12 + f64::MIN_POSITIVE
}

fn nearest<N: Exact>(
    search: &mut Search<'_, N>,
    target: &Frac,
    rules: Rules,
) -> Result<Option<Frac>, GaveUp> {
    let aim = target.to_f64();
    let mut best: Option<((Frac, Frac, bool), Frac)> = None;
    // Keeps the nearer value, and returns a distance beyond which no value can win.
    let mut offer = |value: Frac| {
        let order = ((&value - target).abs(), value.abs(), value.is_negative());
        let (best, _) = match best.take() {
            Some(old) if old.0 <= order => best.insert(old),
            _ => best.insert((order, value)),
        };
        let distance = best.0.to_f64();
        distance + margin(distance + aim.abs())
    };
    let mut radius = f64::INFINITY;
    // A float stands for a value only where it has neither overflowed nor underflowed.
    let rough =
        |it: &N| Some(it.to_f64()).filter(|x| x.is_normal() || it.is_zero()).unwrap_or(f64::NAN);
    for subset in search.hand.playable(rules.any_subset) {
        if let Some(place) = single(subset) {
            radius = offer(search.hand.cards[place].clone());
        }
        search.each_block(subset, |known, others| {
            let x = rough(known);
            for other in others {
                let y = rough(other);
                each_way!(way => {
                    let (estimate, size) = way.estimate(x, y);
                    let is_far = (estimate - aim).abs() - margin(size) > radius;
                    if !is_far && let (value, true) = way.result(rules, known, other) {
                        radius = offer(value.to_frac());
                    }
                });
            }
            0
        })?;
    }
    Ok(best.map(|(_, value)| value))
}
