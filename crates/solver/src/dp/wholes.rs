//! The values of a multiset where all cards and steps are whole and not negative, as in Countdown.

use std::sync::Arc;

use frac_core::search::{Number, Quick};
use make24_expr::Basic;

use super::search::Search;
use super::vector::vectorised;
use crate::hand::{Subset, single};
use crate::listing::allows_flat;
use crate::{GaveUp, Ops};

/// Values below this are also kept as bits.
pub(super) const LOW: u64 = 2_048;
/// The empty words on either side of those bits, so that a shift needs no special case.
pub(super) const MARGIN: usize = 17;

pub(super) type Bits = [u64; LOW as usize / 64 + 2 * MARGIN];

/// If cards may be left unused, it lacks most values that fewer of the cards make too. A solution
/// with the fewest cards uses none of those.
pub(super) struct Wholes {
    /// The values that fit in 32 bits, which nearly all do. A table waits for memory more than it
    /// computes.
    pub sorted: Box<[u32]>,
    /// The others, ascending too.
    pub great: Box<[u64]>,
    pub low: Bits,
    /// The same bits from `LOW - 1` down.
    pub reversed: Bits,
    /// Of a few cards: the values whose last step is `*` or `/`, and those where it is `+` or `-`.
    members: Option<[Box<[u32]>; 2]>,
}

/// Collects values. Most are small, and a bit for each both sorts them and drops the repeats.
pub(super) struct Collector {
    pub words: Vec<u64>,
    /// The values past the last word.
    pub past: Vec<u64>,
}

impl Search<'_, Quick> {
    /// The note of `subset`, with its [`Wholes`] worked out.
    #[inline]
    pub fn with_wholes(&mut self, subset: Subset, any_subset: bool) -> Result<usize, GaveUp> {
        let note = self.note(subset);
        if self.store.notes[note].wholes[usize::from(any_subset)].is_none() {
            let wholes = self.fetch_wholes(subset, any_subset)?;
            self.store.notes[note].wholes[usize::from(any_subset)] = Some(wholes);
        }
        Ok(note)
    }

    #[inline(never)]
    fn fetch_wholes(&mut self, subset: Subset, any_subset: bool) -> Result<Arc<Wholes>, GaveUp> {
        let entry = self.entry(subset);
        let cell = &entry.wholes[usize::from(any_subset)];
        if let Some(wholes) = self.store.take(cell) {
            return Ok(wholes);
        }
        let ops = self.rules.ops;
        let mut wholes = Wholes::new(self.collect_wholes(subset, any_subset, ops)?);
        let mut bytes =
            size_of::<Wholes>() + size_of_val(&*wholes.sorted) + size_of_val(&*wholes.great);
        if allows_flat(ops) && (2..=3).contains(&subset.count_ones()) {
            let [terms, factors] = [false, true].map(|adds| {
                let last = ops.basic().filter(|op| op.is_additive() == adds);
                self.collect_wholes(subset, any_subset, last.map(Basic::op).collect())
            });
            wholes.members = Some([terms?, factors?].map(|it| it.finish().0.into()));
            bytes += 2 * size_of_val(&*wholes.sorted);
        }
        Ok(self.store.put(cell, Arc::new(wholes), bytes))
    }

    /// The notes of both sides of each split of `subset`, with their [`Wholes`] worked out.
    pub fn whole_sides(&mut self, subset: Subset, any: bool) -> Result<Vec<[usize; 2]>, GaveUp> {
        let mut sides = Vec::with_capacity(32);
        for split in self.hand.splits(subset) {
            sides.push([self.with_wholes(split.small, any)?, self.with_wholes(split.large, any)?]);
        }
        Ok(sides)
    }

    /// The values whose last step is one of the `last` operators.
    fn collect_wholes(
        &mut self,
        subset: Subset,
        any_subset: bool,
        last: Ops,
    ) -> Result<Collector, GaveUp> {
        if let Some(card) = single(subset) {
            let past = self.cards[card].to_whole().into_iter().map(|it| it as u64).collect();
            return Ok(Collector { words: Vec::new(), past });
        }
        let (sides, note) = (self.whole_sides(subset, any_subset)?, self.note(subset));
        let (store, meter) = (&*self.store, &mut *self.meter);
        let side = |note| store.wholes(note, any_subset);
        let pairs: u64 = sides.iter().map(|&[a, b]| side(a).count() * side(b).count()).sum();
        let words = (store.notes[note].ceiling as u64 / 64).min(pairs).min(1 << 20) as usize + 1;
        let held = store.memory() + 8 * words;
        meter.hold(held)?;
        let mut collector = Collector::new(words);
        for [small, large] in sides.iter().map(|it| it.map(side)) {
            meter.charge(2)?;
            for known in small.values() {
                meter.charge(large.count() / 2)?;
                meter.hold(held + 16 * collector.past.len() + 64 * large.count() as usize)?;
                collector.join(last, known, large);
            }
        }
        if self.rules.permits(&Quick::from_frac(&0.into())).is_err() {
            collector.remove(0);
        }
        for &note in sides.as_flattened().iter().filter(|_| any_subset) {
            side(note).values().for_each(|value| collector.remove(value));
        }
        Ok(collector)
    }
}

impl Wholes {
    fn new(collector: Collector) -> Self {
        let (sorted, great) = collector.finish();
        let (mut low, mut reversed) = ([0; _], [0; _]);
        for &value in sorted.iter().take_while(|&&value| u64::from(value) < LOW) {
            low[MARGIN + value as usize / 64] |= 1 << (value % 64);
        }
        for (word, mirror) in reversed.iter_mut().zip(low.iter().rev()) {
            *word = u64::reverse_bits(*mirror);
        }
        Self { sorted: sorted.into(), great: great.into(), low, reversed, members: None }
    }

    pub fn count(&self) -> u64 {
        (self.sorted.len() + self.great.len()) as u64
    }

    fn values(&self) -> impl Iterator<Item = u64> {
        widened(&self.sorted).chain(self.great.iter().copied())
    }

    /// The values that can be a term of a flat sum, and those that can be a factor of a flat product.
    #[inline]
    pub fn members(&self) -> [&[u32]; 2] {
        self.members.as_ref().map_or([&self.sorted; 2], |[terms, factors]| [terms, factors])
    }

    /// The sorted values from `least` to `most`.
    #[inline]
    pub fn between(&self, least: u64, most: u64) -> &[u32] {
        let from = &self.sorted[self.sorted.partition_point(|&it| u64::from(it) < least)..];
        &from[..from.partition_point(|&it| u64::from(it) <= most)]
    }
}

#[inline(always)]
pub(super) fn widened(values: &[u32]) -> impl DoubleEndedIterator<Item = u64> + Clone {
    values.iter().map(|&value| value.into())
}

impl Collector {
    /// One with a bit for each value in so many `words`.
    pub fn new(words: usize) -> Self {
        Self { words: vec![0; words], past: Vec::new() }
    }

    /// Takes in what `known` makes with each value of `side`. Every value is below 2^53.
    pub fn join(&mut self, ops: Ops, known: u64, side: &Wholes) {
        self.join_each(ops, known, widened(&side.sorted));
        self.join_each(ops, known, side.great.iter().copied());
    }

    #[inline(always)]
    fn join_each(&mut self, ops: Ops, known: u64, others: impl Iterator<Item = u64> + Clone) {
        if ops.contains(Basic::Add) {
            others.clone().for_each(|other| self.add(known + other));
        }
        if ops.contains(Basic::Sub) {
            others.clone().for_each(|other| self.add(known.abs_diff(other)));
        }
        if ops.contains(Basic::Mul) {
            others.clone().for_each(|other| self.add(known * other));
        }
        if ops.contains(Basic::Div) {
            for other in others {
                let (less, more) = (known.min(other), known.max(other));
                // Zero is divided by the other operand instead. Floats are exact here, and quick.
                let (above, below) = if less == 0 { (0, more) } else { (more, less) };
                let quotient = (above as i64 as f64 / below.max(1) as i64 as f64) as i64 as u64;
                let is_whole = (quotient * below == above) & (below != 0);
                if let Some(word) = self.word(quotient) {
                    *word |= u64::from(is_whole) << (quotient % 64);
                } else if is_whole {
                    self.past.push(quotient);
                }
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, value: u64) {
        match self.word(value) {
            Some(word) => *word |= 1 << (value % 64),
            None => self.past.push(value),
        }
    }

    /// Drops `value`, unless it is past the last word.
    #[inline(always)]
    fn remove(&mut self, value: u64) {
        if let Some(word) = self.word(value) {
            *word &= !(1 << (value % 64));
        }
    }

    #[inline(always)]
    fn word(&mut self, value: u64) -> Option<&mut u64> {
        self.words.get_mut(usize::try_from(value / 64).ok()?)
    }

    /// The values that fit in 32 bits, and the others.
    fn finish(mut self) -> (Vec<u32>, Vec<u64>) {
        self.past.sort_unstable();
        self.past.dedup();
        let great = self.past.split_off(self.past.partition_point(|&it| it <= u32::MAX.into()));
        let mut sorted = ones(&self.words, self.past.len());
        sorted.extend(self.past.iter().map(|&it| it as u32));
        (sorted, great)
    }
}

/// The places of the set bits, ascending, with room for `spare` more.
pub(super) fn ones(words: &[u64], spare: usize) -> Vec<u32> {
    vectorised::<Quick, _>(
        #[inline(always)]
        || {
            let count: u32 = words.iter().map(|word| word.count_ones()).sum();
            let mut places = Vec::with_capacity(count as usize + spare);
            for (&(mut word), base) in words.iter().zip((0..).step_by(64)) {
                places.extend((0..word.count_ones()).map(|_| {
                    let place = base + word.trailing_zeros();
                    word &= word - 1;
                    place
                }));
            }
            places
        },
    )
}
