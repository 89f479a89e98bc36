//! Questions about all the values of a hand. They need sizes, so they run on exact types only.

use frac_core::Frac;
use frac_core::search::{Exact, Quick};

use super::search::Search;
use super::{Dp, wholes};
use crate::budget::Meter;
use crate::hand::Hand;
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
        if rules == rules.whole()
            && hand.cards.iter().all(natural)
            && Quick::holds(&hand.cards)
            && (0..=wholes::MOST).contains(&end)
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
    // Floats give nearly the right order cheaply, which the exact sort then confirms in one pass.
    values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut values: Vec<Frac> = values.into_iter().map(|(_, value)| value).collect();
    values.sort();
    values.dedup();
    Ok(values)
}

fn nearest<N: Exact>(
    search: &mut Search<'_, N>,
    target: &Frac,
    rules: Rules,
) -> Result<Option<Frac>, GaveUp> {
    let aim = target.to_f64();
    let mut best: Option<((Frac, Frac, bool), Frac)> = None;
    // No value further than this can win. The margin is far wider than any rounding error.
    let mut reach = f64::INFINITY;
    for subset in search.hand.playable(rules.any_subset) {
        search.each_value(subset, |value| {
            if (value.to_f64() - aim).abs() > reach {
                return 0;
            }
            let value = value.to_frac();
            let order = ((&value - target).abs(), value.abs(), value.is_negative());
            if best.as_ref().is_none_or(|best| order < best.0) {
                let distance = order.0.to_f64();
                reach = distance + (distance + aim.abs()) * 1e-12 + f64::MIN_POSITIVE;
                best = Some((order, value));
            }
            0
        })?;
    }
    Ok(best.map(|(_, value)| value))
}
