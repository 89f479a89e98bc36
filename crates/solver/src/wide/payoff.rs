//! When a group gets a filter or all its values: once searching without them has cost as much as
//! making them would. So the choice never costs more than about twice the better one.

use super::filter::Filter;
use super::groups::{Id, Split};
use super::search::Search;
use super::set::VALUE_BYTES;
use crate::GaveUp;

/// The work of making and filing the result of one step.
pub(super) const STEP_WORK: u64 = 3;
const SMALL_GROUP: u8 = 3;

impl Search<'_> {
    /// Notes `work` that a group's values would have saved.
    #[inline]
    pub fn note_spent(&mut self, id: Id, work: u64) -> Result<(), GaveUp> {
        let group = &mut self.memo.groups[id];
        group.spent += work;
        if group.spent > group.review_at { self.review(id) } else { Ok(()) }
    }

    #[cold]
    fn review(&mut self, id: Id) -> Result<(), GaveUp> {
        let spent = self.memo.groups[id].spent;
        self.memo.groups[id].review_at = match self.make_what_pays(id, spent) {
            Ok(Some(price)) => price,
            Ok(None) => 2 * spent,
            // What only saves time must not end the search.
            Err(GaveUp::Memory) => u64::MAX,
            Err(why) => return Err(why),
        };
        Ok(())
    }

    /// Gives the price of the next thing to make, if that is known and there is room for it.
    fn make_what_pays(&mut self, id: Id, spent: u64) -> Result<Option<u64>, GaveUp> {
        // A whole hand is often asked about just once.
        if self.memo.groups[id].review_at == 0 && self.memo.groups[id].size > SMALL_GROUP {
            return Ok(None);
        }
        let fits =
            |search: &Self, steps: u64, bytes| steps <= (search.spare_bytes() / bytes) as u64;
        let Some(steps) = self.steps_to_build_sides(id)? else { return Ok(None) };
        if steps * STEP_WORK > spent {
            return Ok(Some(steps * STEP_WORK));
        } else if !fits(self, steps, VALUE_BYTES) {
            return Ok(None);
        }
        self.build_sides(id)?;
        let Some(steps) = self.steps_to_build(id)? else { return Ok(None) };
        let has_filter = self.memo.groups[id].filter.is_some();
        let price = match (has_filter, self.memo.groups[id].size) {
            (true, _) => steps * STEP_WORK,
            // Many hands share a small group, so its filter is made early.
            (false, ..=SMALL_GROUP) => steps / 4,
            (false, _) => steps,
        };
        if price > spent {
            return Ok(Some(price));
        } else if has_filter && fits(self, steps, VALUE_BYTES) {
            self.values(id)?;
        } else if !has_filter && fits(self, steps, Filter::ENTRY_BYTES) {
            self.build_filter(id, steps as usize)?;
            return Ok(Some(steps * STEP_WORK));
        }
        Ok(None)
    }

    /// The number of steps that making a group's values takes, if those of its sides are known.
    pub fn steps_to_build(&mut self, id: Id) -> Result<Option<u64>, GaveUp> {
        self.sum_over_splits(id, |search, Split { small, large, side }| {
            let len = |id: Id| search.memo.groups[id].values.as_ref().map(|it| it.len() as u64);
            Ok(len(small).zip(len(large)).map(|(a, b)| a * b * search.memo.steps(side).count()))
        })
    }

    /// The same for all the sides whose values are not known.
    fn steps_to_build_sides(&mut self, id: Id) -> Result<Option<u64>, GaveUp> {
        self.sum_over_splits(id, |search, split| {
            let mut steps = |id: Id| match search.memo.groups[id].values {
                Some(_) => Ok(Some(0)),
                None => search.steps_to_build(id),
            };
            Ok(steps(split.large)?.zip(steps(split.small)?).map(|(a, b)| a + b))
        })
    }

    fn sum_over_splits(
        &mut self,
        id: Id,
        term: impl Fn(&mut Self, Split) -> Result<Option<u64>, GaveUp>,
    ) -> Result<Option<u64>, GaveUp> {
        let (mut sum, mut place) = (0, 0);
        while let Some(split) = self.split(id, place)? {
            let Some(term) = term(self, split)? else { return Ok(None) };
            (sum, place) = (sum + term, place + 1);
        }
        Ok(Some(sum))
    }
}
