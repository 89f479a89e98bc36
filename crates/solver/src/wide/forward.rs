//! From the cards up: every value that a group makes.

use std::sync::Arc;

use frac_core::Frac;
use smallvec::SmallVec;

use super::card::each_spelled;
use super::filter::{Filter, Size};
use super::groups::Id;
use super::payoff::STEP_WORK;
use super::search::{Search, Steps};
use super::set::{Set, work};
use crate::GaveUp;
use crate::walk::{Walk, satisfied};

/// A set is sized in advance for at most this many values.
const MOST_RESERVED: u64 = 1 << 12;
/// Results are filed this many at a time, so that their misses of the cache overlap.
const BATCH: usize = 64;

impl Search<'_> {
    /// All the values of a group, which are then kept.
    #[inline]
    pub fn values(&mut self, id: Id) -> Result<Arc<Set>, GaveUp> {
        match &self.memo.groups[id].values {
            Some(values) => Ok(values.clone()),
            None => self.build(id),
        }
    }

    /// One of the [`values`](Self::values), without the cost of sharing them all.
    #[inline(always)]
    pub fn value_at(&mut self, id: Id, place: usize) -> Result<Option<Frac>, GaveUp> {
        match &self.memo.groups[id].values {
            Some(values) => Ok(values.get(place).cloned()),
            None => Ok(self.build(id)?.get(place).cloned()),
        }
    }

    /// Makes the values of both sides of each split of a group.
    pub fn build_sides(&mut self, id: Id) -> Result<(), GaveUp> {
        let mut place = 0;
        while let Some(split) = self.split(id, place)? {
            self.values(split.small)?;
            self.values(split.large)?;
            place += 1;
        }
        Ok(())
    }

    #[inline(never)]
    fn build(&mut self, id: Id) -> Result<Arc<Set>, GaveUp> {
        self.build_sides(id)?;
        let steps = self.steps_to_build(id)?.unwrap_or(0);
        let mut set = Set::with_capacity((steps * 3 / 4).min(MOST_RESERVED) as usize);
        self.add_values(id, &mut set)?;
        let mut filter = Filter::with_capacity(set.len());
        set.iter().for_each(|value| filter.add(Size::of(value)));
        self.memo.value_bytes += set.bytes();
        self.memo.groups[id].filter = Some(filter);
        Ok(self.memo.groups[id].values.insert(Arc::new(set)).clone())
    }

    /// Makes the filter of a group whose sides take this many `steps`.
    pub fn build_filter(&mut self, id: Id, steps: usize) -> Result<(), GaveUp> {
        let mut filter = Filter::with_capacity(steps);
        self.hold(filter.bytes())?;
        let add = |filter: &mut Filter, value: &Frac| {
            filter.add(Size::of(value));
            Ok(())
        };
        satisfied(self.each_numeral(id, &mut |_, value| add(&mut filter, value)))?;
        for split in self.splits(id)? {
            let (small, steps) = (self.values(split.small)?, self.memo.steps(split.side));
            let wider = steps.filter(|_| false);
            for large in self.values(split.large)?.iter() {
                for small in small.iter() {
                    let sizes = Size::of_steps(small, large);
                    if let Some(sizes) = &sizes {
                        sizes.iter().for_each(|&size| filter.add(size));
                    }
                    let rest = if sizes.is_some() { wider } else { steps };
                    satisfied(
                        self.each_step(rest, small, large, &mut |_, it| add(&mut filter, it)),
                    )?;
                }
            }
        }
        self.memo.value_bytes += filter.bytes();
        self.memo.groups[id].filter = Some(filter);
        Ok(())
    }

    /// Adds the values of a group to `set`, which holds all that its values can be turned into.
    pub fn add_values(&mut self, id: Id, set: &mut Set) -> Result<(), GaveUp> {
        let mut batch = SmallVec::<[Frac; BATCH]>::new();
        satisfied(self.each_result(id, &mut |search, value| {
            batch.push(value.clone());
            if batch.len() == BATCH {
                search.file(&batch, set)?;
                batch.clear();
            }
            Ok(())
        }))?;
        self.file(&batch, set)
    }

    fn file(&mut self, batch: &[Frac], set: &mut Set) -> Result<(), GaveUp> {
        set.warm(batch);
        for value in batch {
            if set.insert(value) && !self.memo.unary.ops.is_empty() {
                self.memo.unary.after(value)[1..].iter().for_each(|it| _ = set.insert(&it.value));
                self.meter.charge(STEP_WORK * work(value))?;
            }
        }
        self.hold(set.bytes())
    }

    /// Visits the values of a group without keeping them. If they are not known some come up more
    /// than once, but the order in which each first comes up is the same.
    pub fn each_value(&mut self, id: Id, visit: &mut dyn FnMut(&mut Self, &Frac) -> Walk) -> Walk {
        if let Some(values) = self.memo.groups[id].values.clone() {
            return values.iter().try_for_each(|value| visit(self, value));
        }
        let before = self.meter.spent;
        self.each_result(id, &mut |search, value| search.each_after(value, visit))?;
        // The first walk is free, as nothing shows yet that there will be another.
        let is_first = self.memo.groups[id].spent == 0;
        Ok(self.note_spent(id, if is_first { 1 } else { self.meter.spent - before })?)
    }

    /// Visits `value`, and all that steps of one operand turn it into.
    #[inline(always)]
    pub fn each_after<V>(&mut self, value: &Frac, visit: &mut V) -> Walk
    where
        V: FnMut(&mut Self, &Frac) -> Walk + ?Sized,
    {
        if self.memo.unary.ops.is_empty() {
            return visit(self, value);
        }
        self.meter.charge(STEP_WORK * work(value))?;
        self.memo.unary.after(value).iter().try_for_each(|link| visit(self, &link.value))
    }

    /// Visits what a group makes before any last step of one operand.
    #[inline(always)]
    fn each_result(&mut self, id: Id, visit: &mut impl FnMut(&mut Self, &Frac) -> Walk) -> Walk {
        self.each_numeral(id, visit)?;
        let mut place = 0;
        while let Some(split) = self.split(id, place)? {
            let (small, steps) = (self.values(split.small)?, self.memo.steps(split.side));
            self.each_value(split.large, &mut |search, large| {
                small.iter().try_for_each(|small| search.each_step(steps, small, large, visit))
            })?;
            place += 1;
        }
        Ok(())
    }

    /// Visits the numbers that a group is without any calculation: a card, or joined digits.
    pub fn each_numeral(
        &mut self,
        id: Id,
        visit: &mut dyn FnMut(&mut Self, &Frac) -> Walk,
    ) -> Walk {
        if self.memo.groups[id].size == 1 {
            visit(self, &self.memo.groups.cards(id)[0].value)
        } else if self.memo.joins(id) {
            each_spelled(None, &self.memo.groups.cards(id), self.memo.pass.rules, &mut |number| {
                self.meter.charge(8 * STEP_WORK)?;
                number.map_or(Ok(()), |number| visit(self, number))
            })
        } else {
            Ok(())
        }
    }

    /// Visits the result of each of the `steps` that is legal.
    #[inline(always)]
    pub fn each_step(
        &mut self,
        steps: Steps,
        small: &Frac,
        large: &Frac,
        visit: &mut impl FnMut(&mut Self, &Frac) -> Walk,
    ) -> Walk {
        let pairs = [[large.clone(), small.clone()], [small.clone(), large.clone()]];
        let (mut spent, each) = (0, work(small).max(work(large)));
        for (op, is_small_left) in steps.iter() {
            spent += each;
            if let Ok(result) = self.memo.pass.rules.step(op, &pairs[usize::from(is_small_left)]) {
                spent += (STEP_WORK - 1) * work(&result);
                visit(self, &result)?;
            }
        }
        Ok(self.meter.charge(spent + 1)?)
    }
}
