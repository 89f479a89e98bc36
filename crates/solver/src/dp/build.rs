//! Working out the values and the filter of a multiset, and choosing when a filter pays.
//!
//! A multiset without a filter is searched for each value asked of it. Once that has cost about as
//! much as the filter would, the filter is made. So one hand, a whole table and any rules each get
//! the filters that pay. Values are only worked out where a small side or a filter needs them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use frac_core::search::Number;

use super::filter;
use super::note::Kept;
use super::search::Search;
use super::set::Block;
use super::shelf::Entry;
use super::store::Store;
use super::ways::each_way;
use crate::hand::{Subset, places};
use crate::{GaveUp, Rules};

/// How many values of a large side are taken at a time.
pub(super) const BLOCK: usize = 128;
/// The words in the filter of two and of three cards. These are made on first use.
const SMALL_FILTERS: [usize; 2] = [4, 32];
/// The rent at which a filter of four cards is first considered. It doubles with each further card.
const FIRST_DUE: u64 = 64;

impl<N: Number> Search<'_, N> {
    /// The note of `subset`, with its values worked out.
    #[inline(always)]
    pub fn with_values(&mut self, subset: Subset) -> Result<usize, GaveUp> {
        let note = self.note(subset);
        if self.store.notes[note].values.is_missing() {
            self.store.notes[note].values = self.make_values(subset, note)?;
        }
        Ok(note)
    }

    /// Passes on each value of each small side, with the large side's values a block at a time.
    /// `take` returns the bytes that it holds.
    #[inline]
    pub fn each_block(
        &mut self,
        subset: Subset,
        mut take: impl FnMut(&N, &[N]) -> usize,
    ) -> Result<(), GaveUp> {
        for split in self.hand.splits(subset) {
            let (small, large) = (self.with_values(split.small)?, self.with_values(split.large)?);
            let held = self.store.memory();
            self.meter.charge(N::COST)?;
            for others in self.store.values(large).chunks(BLOCK) {
                for known in self.store.values(small) {
                    self.meter.charge(others.len() as u64 * N::COST)?;
                    self.meter.hold(held + take(known, others))?;
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn make_values(&mut self, subset: Subset, note: usize) -> Result<Kept<N>, GaveUp> {
        let (size, rules) = (self.store.notes[note].size, self.rules);
        if size <= 2 {
            let numbers = &mut self.store.numbers;
            let start = numbers.len();
            let [a, b] = [subset.trailing_zeros(), subset.ilog2()].map(|i| &self.cards[i as usize]);
            match size {
                1 => numbers.push(a.clone()),
                _ => combine(rules, a, b, |value| {
                    if !numbers[start..].iter().any(|known| known.same(&value)) {
                        numbers.push(value);
                    }
                }),
            }
            N::prepare(&mut numbers[start..]);
            return Ok(Kept::Own(start as u32..numbers.len() as u32));
        }
        let entry = self.entry(subset);
        if let Some(values) = self.store.take(&entry.values) {
            return Ok(Kept::Shared(values));
        }
        let expected = (2 * self.pairs(subset)?).min(1 << 16).min(self.meter.most_bytes() >> 8);
        let mut spare = self.store.spare.take().unwrap_or_default();
        let set = &mut spare.0;
        set.reset(expected);
        let mut block = Block::new();
        self.each_block(subset, |known, others| {
            for other in others {
                each_way!(way => { block.offer(way.result(rules, known, other), false, set) });
            }
            set.memory()
        })?;
        set.absorb(&mut block);
        let values = set.finish();
        self.store.spare = Some(spare);
        let bytes = size_of_val(&*values) + values.iter().map(N::heap_size).sum::<usize>();
        Ok(Kept::Shared(self.store.put(&entry.values, values, bytes)))
    }

    /// The entry of `subset` on the shelf that threads share.
    pub fn entry(&self, subset: Subset) -> Arc<Entry<N>> {
        self.store.shelf().entry(self.rules, places(subset).map(|place| &self.cards[place]))
    }

    /// How many pairs of values the values of `subset` come from.
    fn pairs(&mut self, subset: Subset) -> Result<usize, GaveUp> {
        self.hand.splits(subset).try_fold(0_usize, |total, split| {
            let (small, large) = (self.with_values(split.small)?, self.with_values(split.large)?);
            let [small, large] = [small, large].map(|note| self.store.values(note).len());
            Ok(total.saturating_add(small.saturating_mul(large)))
        })
    }

    /// Gives `subset` a filter if that now pays.
    #[inline(always)]
    pub fn filter_if_due(&mut self, subset: Subset, note: usize) -> Result<(), GaveUp> {
        let kept = &self.store.notes[note];
        if kept.filter.is_missing() && kept.rent >= kept.due {
            self.buy_filter(subset, 0)?;
        }
        Ok(())
    }

    /// Makes the filter of `subset` if its rent or `funds` cover the price, and says if it has one.
    #[inline(never)]
    pub fn buy_filter(&mut self, subset: Subset, funds: u64) -> Result<bool, GaveUp> {
        let note = self.note(subset);
        let kept = &mut self.store.notes[note];
        let size = usize::from(kept.size);
        if !kept.filter.is_missing() {
            return Ok(true);
        }
        if let Some(&words) = SMALL_FILTERS.get(size.saturating_sub(2)) {
            return self.make_small_filter(subset, note, words).map(|()| true);
        }
        // Working out the price takes a pass over the splits, which must be paid for too.
        let first_due = FIRST_DUE << (size - 4);
        if funds.max(kept.rent.into()) < first_due {
            kept.due = kept.due.max(first_due as u32);
            return Ok(false);
        }
        let (rent, entry) = (u64::from(std::mem::take(&mut kept.rent)), self.entry(subset));
        let rent = rent + entry.rent.fetch_add(rent, Relaxed);
        self.store.notes[note].due = (first_due + rent / 4).try_into().unwrap_or(u32::MAX);
        let funds = funds.max(rent);
        let mut filter = self.store.take(&entry.filter);
        if filter.is_none() {
            let room = (self.meter.most_bytes() / 2).saturating_sub(self.store.memory());
            let affordable = funds.min(room as u64 / 32);
            if !self.costs_at_most(subset, affordable)? || entry.claimed.swap(true, Relaxed) {
                return Ok(false);
            }
            match self.make_filter(subset) {
                Ok(words) => {
                    filter = Some(self.store.put(&entry.filter, words.clone(), 8 * words.len()));
                }
                // A filter is optional, so a lack of memory only means searching on without it.
                Err(GaveUp::Memory) => return Ok(false),
                Err(why) => {
                    entry.claimed.store(false, Relaxed);
                    return Err(why);
                }
            }
        }
        self.store.notes[note].filter = filter.map_or(Kept::Missing, Kept::Shared);
        Ok(true)
    }

    /// Whether the filter of `subset` comes from at most `most` pairs of values. The sides' own
    /// filters tell how many values they have, so it buys those first.
    fn costs_at_most(&mut self, subset: Subset, most: u64) -> Result<bool, GaveUp> {
        let mut pairs = 0_u64;
        for split in self.hand.splits(subset) {
            let mut product = 1_u64;
            for side in [split.small, split.large] {
                let Some(count) = self.count(side, most / 8)? else { return Ok(false) };
                product = product.saturating_mul(count);
            }
            pairs = pairs.saturating_add(product);
            if pairs > most {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// About how many values `subset` has, if that is known or `funds` buy its filter.
    fn count(&mut self, subset: Subset, funds: u64) -> Result<Option<u64>, GaveUp> {
        let note = self.note(subset);
        if !self.store.notes[note].values.is_missing() {
            return Ok(Some(self.store.values(note).len() as u64));
        }
        if !self.buy_filter(subset, funds)? {
            return Ok(None);
        }
        if self.store.notes[note].count == 0 {
            self.store.notes[note].count =
                self.store.filter(note).map_or(0, |it| it.count() as u32);
        }
        Ok(Some(self.store.notes[note].count.into()))
    }

    fn make_filter(&mut self, subset: Subset) -> Result<Arc<[u64]>, GaveUp> {
        let (rules, length) = (self.rules, self.pairs(subset)?.next_power_of_two());
        self.meter.hold(self.store.memory() + 16 * length)?;
        let mut spare = self.store.spare.take().unwrap_or_default();
        let words = &mut spare.1;
        words.clear();
        words.resize(length, 0);
        self.each_block(subset, |known, others| {
            filter::add_results(words, rules, known, others);
            0
        })?;
        filter::compact(words);
        let words = words.as_slice().into();
        self.store.spare = Some(spare);
        Ok(words)
    }

    fn make_small_filter(
        &mut self,
        subset: Subset,
        note: usize,
        length: usize,
    ) -> Result<(), GaveUp> {
        let start = self.store.words.len();
        self.store.words.resize(start + length, 0);
        if self.store.notes[note].size < 3 {
            self.with_values(subset)?;
            let Store { notes, numbers, words, .. } = &mut *self.store;
            let values = notes[note].values.expect(numbers);
            values.iter().for_each(|value| filter::add(&mut words[start..], value));
        } else {
            for split in self.hand.splits(subset) {
                let large = self.with_values(split.large)?;
                let Store { notes, numbers, words, .. } = &mut *self.store;
                let known = &self.cards[split.small.trailing_zeros() as usize];
                filter::add_results(
                    &mut words[start..],
                    self.rules,
                    known,
                    notes[large].values.expect(numbers),
                );
            }
        }
        self.store.notes[note].filter = Kept::Own(start as u32..(start + length) as u32);
        Ok(())
    }
}

/// Passes on the result of each legal step on two values.
#[inline(always)]
pub(super) fn combine<N: Number>(rules: Rules, known: &N, other: &N, mut take: impl FnMut(N)) {
    each_way!(way => {
        if let (value, true) = way.result(rules, known, other) {
            take(value);
        }
    });
}
