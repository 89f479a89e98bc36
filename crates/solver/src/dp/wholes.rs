//! A range of targets where all cards and steps are whole and not negative, as in Countdown.
//!
//! Each multiset keeps its values sorted, and the small ones as a bit set too. Adding a known value
//! to a whole side is then a shift, and the other ways visit only the values that land in range.

use std::sync::Arc;

use frac_core::search::{Exact, Number, Quick};
use make24_expr::Basic;

use super::build::combine;
use super::search::Search;
use crate::hand::{Subset, single};
use crate::{GaveUp, Ops};

/// Values below this are in the bit set.
const LOW: i64 = 4_096;

pub(super) struct Wholes {
    low: [u64; LOW as usize / 64],
    /// Ascending. Whole floats are exact here, and divide faster than integers.
    sorted: Box<[f64]>,
}

/// The targets made so far.
struct Marks {
    start: f64,
    end: f64,
    /// A bit for each whole number from 0 to `end` and a little beyond.
    words: Vec<u64>,
    /// The same for marks that come one by one, which would queue up on a shared word.
    flags: Vec<bool>,
}

impl Search<'_, Quick> {
    /// The whole numbers from `start` to `end` that the hand makes.
    pub fn wholes_in(
        &mut self,
        start: i64,
        end: i64,
        any_subset: bool,
    ) -> Result<Vec<i64>, GaveUp> {
        let words = vec![0; end as usize / 64 + 1];
        let mut marks = Marks {
            start: start as f64,
            end: end as f64,
            words,
            flags: vec![false; end as usize + 1],
        };
        let all = self.hand.all();
        for split in self.hand.splits(all) {
            let (small, large) = (self.with_wholes(split.small)?, self.with_wholes(split.large)?);
            let [small, large] = [small, large].map(|note| {
                self.store.notes[note].wholes.as_deref().expect("both sides were just worked out")
            });
            for &known in &small.sorted {
                self.meter.charge(4 + large.sorted.len() as u64 / 16)?;
                marks.join(self.rules.ops, known, large);
            }
            if any_subset {
                marks.shifted(small, 0.0);
                marks.shifted(large, 0.0);
            }
        }
        let zero = Quick::from_frac(&0.into());
        let lone_card = |card: &Quick| (any_subset || single(all).is_some()).then(|| card.to_f64());
        if self.rules.permits(&zero).is_err() {
            marks.words[0] &= !1;
            marks.flags[0] = false;
        }
        self.cards.iter().filter_map(lone_card).for_each(|card| marks.set(card));
        let (mut made, mut count) = (vec![0; (end - start + 1) as usize], 0);
        for whole in start as usize..=end as usize {
            made[count] = whole as i64;
            count += usize::from(
                marks.flags[whole] | (marks.words[whole / 64] >> (whole % 64) & 1 == 1),
            );
        }
        made.truncate(count);
        Ok(made)
    }

    /// The note of `subset`, with its sorted values worked out.
    fn with_wholes(&mut self, subset: Subset) -> Result<usize, GaveUp> {
        let note = self.note(subset);
        if self.store.notes[note].wholes.is_none() {
            let place = self.place(subset);
            self.store.notes[note].wholes = Some(match self.store.take(&place.wholes) {
                Some(wholes) => wholes,
                None => {
                    let wholes = self.make_wholes(subset)?;
                    let bytes = size_of::<Wholes>() + size_of_val(&*wholes.sorted);
                    self.store.put(&place.wholes, Arc::new(wholes), bytes)
                }
            });
        }
        Ok(note)
    }

    fn make_wholes(&mut self, subset: Subset) -> Result<Wholes, GaveUp> {
        let (mut low, mut high) = ([0; LOW as usize / 64], Vec::new());
        let mut keep = |value: Quick| {
            match value.to_f64() as i64 {
                whole @ ..LOW => low[whole as usize / 64] |= 1 << (whole % 64),
                whole => high.push(whole),
            }
            24 * high.len()
        };
        let mut held = single(subset).map_or(0, |place| keep(self.cards[place]));
        let rules = self.rules;
        self.each_block(subset, |known, others| {
            others.iter().for_each(|other| combine(rules, known, other, |it| held = keep(it)));
            held
        })?;
        high.sort_unstable();
        high.dedup();
        let mut sorted = Vec::with_capacity(ones(&low).count() + high.len());
        ones(&low).chain(high).for_each(|whole| sorted.push(whole as f64));
        Ok(Wholes { low, sorted: sorted.into() })
    }
}

impl Marks {
    /// Marks what `known` makes with each value of `side`.
    #[inline]
    fn join(&mut self, ops: Ops, known: f64, side: &Wholes) {
        let (start, end, values) = (self.start, self.end, &*side.sorted);
        if ops.contains(Basic::Add) && known <= end {
            self.shifted(side, known);
        }
        if ops.contains(Basic::Sub) {
            self.shifted(side, -known);
            if known >= start {
                self.each(side.from(known - end), |it| it <= known - start, |it| known - it);
            }
        }
        if ops.contains(Basic::Mul) {
            self.each(values, |it| known * it <= end, |it| known * it);
        }
        if ops.contains(Basic::Div) {
            let divisors = values.iter().take_while(|&&it| it * start <= known);
            divisors.filter(|&&it| it != 0.0).for_each(|it| self.set_if_whole(known / it));
            if known != 0.0 && values.last().is_some_and(|&it| it >= start * known) {
                let dividends =
                    side.from(start * known).iter().take_while(|&&it| it <= end * known);
                dividends.for_each(|it| self.set_if_whole(it / known));
            }
        }
    }

    /// Marks each value of `side` plus `shift`.
    #[inline]
    fn shifted(&mut self, side: &Wholes, shift: f64) {
        let end = self.end;
        if end - shift >= LOW as f64 {
            return self.each(side.from(-shift), |it| it + shift <= end, |it| it + shift);
        }
        let (first, bit) = ((-shift as i64).div_euclid(64), (-shift as i64).rem_euclid(64));
        let word = |place: i64| u128::from(side.low.get(place as usize).copied().unwrap_or(0));
        let mut below = word(first);
        for (mark, place) in self.words.iter_mut().zip(first + 1..) {
            let above = word(place);
            *mark |= ((above << 64 | below) >> bit) as u64;
            below = above;
        }
    }

    #[inline(always)]
    fn each(&mut self, values: &[f64], fits: impl Fn(f64) -> bool, result: impl Fn(f64) -> f64) {
        values.iter().take_while(|&&it| fits(it)).for_each(|&it| self.set(result(it)));
    }

    #[inline(always)]
    fn set(&mut self, whole: f64) {
        if let Some(flag) = self.flags.get_mut(whole as i64 as usize) {
            *flag = true;
        }
    }

    #[inline(always)]
    fn set_if_whole(&mut self, value: f64) {
        let whole = value as i64;
        if let Some(flag) = self.flags.get_mut(whole as usize) {
            *flag |= whole as f64 == value;
        }
    }
}

impl Wholes {
    /// The values from `least` up.
    #[inline]
    fn from(&self, least: f64) -> &[f64] {
        &self.sorted[self.sorted.partition_point(|&it| it < least)..]
    }
}

/// The places of the set bits, ascending.
fn ones(words: &[u64]) -> impl Iterator<Item = i64> {
    words.iter().zip((0..).step_by(64)).flat_map(|(&word, base)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| base + i64::from(rest.trailing_zeros()))
    })
}
