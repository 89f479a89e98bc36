//! Building value sets, and choosing which to build.
//!
//! A set that is not stored is searched backward instead. Once that has cost about as much as the
//! set would, the set is built. So one hand, a whole table and any rules each get the sets that pay.

use std::sync::atomic::Ordering::Relaxed;

use frac_core::search::Number;

use super::search::Search;
use super::set::ValueSet;
use super::store::Held;
use super::ways::each_way;
use crate::hand::{Subset, single};
use crate::{GaveUp, Rules};

/// The work of combining two values every way and storing the results, where a look-up is 1.
const PAIR_WORK: u64 = 2;
/// The rent at which a set of three cards is first considered. It doubles with each further card.
const FIRST_DUE: u64 = 40;
/// About how many times more values each further card makes.
const GROWTH: u64 = 6;

impl<N: Number> Search<'_, N> {
    /// The note of `subset`, with its set built.
    #[inline]
    pub fn built(&mut self, subset: Subset) -> Result<usize, GaveUp> {
        let note = self.note(subset);
        if self.store.set(note).is_none() {
            self.build(subset, note)?;
        }
        Ok(note)
    }

    /// The note of `subset`, with its set built if that now pays.
    #[inline]
    pub fn built_if_due(&mut self, subset: Subset) -> Result<usize, GaveUp> {
        let note = self.note(subset);
        let entry = &self.store.notes[note];
        if matches!(entry.set, Held::Missing) && entry.rent >= entry.due {
            self.consider(subset, note)?;
        }
        Ok(note)
    }

    fn consider(&mut self, subset: Subset, note: usize) -> Result<(), GaveUp> {
        let entry = &mut self.store.notes[note];
        let (size, rent) = (entry.key.cards.len() as u64, entry.rent);
        if size <= 2 {
            return self.build(subset, note);
        }
        // Working out the price takes a pass over the splits, which must have been paid for too.
        entry.due = (2 * rent).max(FIRST_DUE << (size - 3));
        if rent == 0 {
            return Ok(());
        }
        let pairs = self.pairs(subset);
        let price = pairs.saturating_mul(PAIR_WORK);
        if rent < price {
            self.store.notes[note].due = price.min(2 * rent);
            return Ok(());
        }
        let room = (self.meter.budget.memory / 4 * 3).saturating_sub(self.store.memory());
        let place = self.store.place(note);
        if place.set.get().is_some()
            || pairs < room as u64 / 256 && !place.claimed.swap(true, Relaxed)
        {
            // The set is optional, so a lack of memory only means searching on without it.
            return self.build(subset, note).or_else(|why| match why {
                GaveUp::Memory => Ok(()),
                _ => {
                    place.claimed.store(false, Relaxed);
                    Err(why)
                }
            });
        }
        self.store.notes[note].due = rent + rent / 8;
        Ok(())
    }

    /// How many pairs of values the set of `subset` comes from, guessing at sets not yet built.
    fn pairs(&mut self, subset: Subset) -> u64 {
        self.hand.splits(subset).fold(0, |total: u64, split| {
            let [small, large] = [split.small, split.large].map(|side| {
                let note = self.note(side);
                let guess = || GROWTH.pow(side.count_ones() - 1);
                self.store.set(note).map_or_else(guess, |set| set.values().len() as u64)
            });
            total.saturating_add(small.saturating_mul(large))
        })
    }

    fn build(&mut self, subset: Subset, note: usize) -> Result<(), GaveUp> {
        self.store.notes[note].set = if self.store.notes[note].key.cards.len() <= 2 {
            Held::Own(self.tiny_set(subset))
        } else {
            let place = self.store.place(note);
            Held::Shared(match place.set.get() {
                Some(set) => set.clone(),
                None => {
                    let set = self.large_set(subset)?;
                    self.store.shelve(&place, set)
                }
            })
        };
        Ok(())
    }

    #[inline]
    fn tiny_set(&self, subset: Subset) -> ValueSet<N> {
        let mut set = ValueSet::with_capacity(0);
        let first = &self.cards[subset.trailing_zeros() as usize];
        match single(subset) {
            Some(_) => set.insert(first.clone()),
            None => combine(self.rules, first, &self.cards[subset.ilog2() as usize], |it| {
                set.insert(it)
            }),
        }
        set.seal();
        set
    }

    fn large_set(&mut self, subset: Subset) -> Result<ValueSet<N>, GaveUp> {
        for split in self.hand.splits(subset) {
            self.meter.charge(N::COST)?;
            self.built(split.small)?;
            self.built(split.large)?;
        }
        let expected = self.pairs(subset).clamp(16, 1 << 20) as usize;
        let mut set = ValueSet::with_capacity(expected.min(self.meter.budget.memory >> 8).max(16));
        for split in self.hand.splits(subset) {
            let (small, large) = (self.note(split.small), self.note(split.large));
            for known in self.store.values(small) {
                for others in self.store.values(large).chunks(256) {
                    self.meter.charge(others.len() as u64 * PAIR_WORK * N::COST)?;
                    // A growing set is briefly held twice.
                    self.meter.hold(self.store.memory() + 2 * set.memory())?;
                    for other in others {
                        combine(self.rules, known, other, |value| set.insert(value));
                    }
                }
            }
        }
        set.seal();
        Ok(set)
    }
}

/// Passes on the result of each legal step on two values.
#[inline(always)]
pub(super) fn combine<N: Number>(rules: Rules, known: &N, other: &N, mut take: impl FnMut(N)) {
    each_way!(way => {
        let (left, right) = way.order(known, other);
        if let Ok(value) = rules.step(way.op, left, right) {
            take(value);
        }
    });
}
