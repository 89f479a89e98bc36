//! The complete search of a large hand, which meets in the middle.
//!
//! Every solution has a last part that holds more than half the cards, and whose two operands do
//! not. So three sets meet there: the values of either operand, and the values that the part *needs*
//! to have for the other cards to finish the job. None is about more than half the cards. The two
//! smallest are combined, and the results are looked up in the largest.

use std::sync::Arc;

use frac_core::search::Number;
use hashbrown::HashMap;

use super::filter::{self, Filter, first_partner};
use super::search::{Join, Search, Task, Want};
use super::set::{Block, ValueSet};
use super::ways::{WAYS, Way, WayMask};
use crate::GaveUp;
use crate::hand::{Split, Subset};

/// For each set of cards spent on the last steps, the values that the other cards need to make.
type Needs<N> = HashMap<Subset, Arc<[N]>>;

/// What became of one set of spent cards.
enum Outcome<N> {
    Missed(Arc<[N]>),
    /// The other cards make this value, by these joins. With none, they are still to be found.
    Met(N, Vec<Join<N>>),
}

impl<N: Number> Search<'_, N> {
    /// Stacks the joins of a solution over `all`, for a target that the rules permit, if it has one.
    #[cold]
    pub fn meet_in_the_middle(&mut self, all: Subset, target: &N) -> Result<bool, GaveUp> {
        let (mut needs, mut held) = (Needs::new(), 0);
        let most_spent = (all.count_ones() - 1) / 2;
        for size in 0..=most_spent {
            let spents: Vec<Subset> = self.hand.parts(all, size).collect();
            let is_met = |it: &Outcome<N>| matches!(it, Outcome::Met(..));
            let outcomes = self.spread((spents.len(), held), is_met, &|search, number| {
                let mut needed = ValueSet::default();
                needed.reset(256);
                let mut block = Block::new();
                block.offer((target.clone(), size == 0), false, &mut needed);
                let made =
                    search.gather_needs(all, spents[number], &needs, &mut block, &mut needed)?;
                if let Some(value) = made {
                    return Ok(Some(Outcome::Met(value, Vec::new())));
                }
                needed.absorb(&mut block);
                search.meter.hold(search.store.memory() + needed.memory())?;
                let part = search.hand.without(all, spents[number]);
                Ok(Some(match search.meet_at(part, all.count_ones() / 2, &mut needed)? {
                    Some(value) => Outcome::Met(value, std::mem::take(&mut search.store.found)),
                    None if size == most_spent => Outcome::Missed(Arc::default()),
                    None => Outcome::Missed(needed.finish()),
                }))
            })?;
            for (spent, outcome) in spents.into_iter().zip(outcomes) {
                match outcome {
                    Outcome::Missed(needed) => {
                        held +=
                            size_of_val(&*needed) + needed.iter().map(N::heap_size).sum::<usize>();
                        needs.insert(spent, needed);
                    }
                    Outcome::Met(value, joins) => {
                        let continued = !joins.is_empty();
                        self.store.found.extend(joins);
                        return self.climb(all, spent, value, continued, &needs).map(|()| true);
                    }
                }
            }
            self.meter.hold(self.store.memory() + held)?;
        }
        Ok(false)
    }

    /// Adds the values that `all` less `spent` needs, by undoing one more step in every way.
    ///
    /// It stops at one that those cards are known to make, if that is too large to search for.
    fn gather_needs(
        &mut self,
        all: Subset,
        spent: Subset,
        needs: &Needs<N>,
        block: &mut Block<N>,
        needed: &mut ValueSet<N>,
    ) -> Result<Option<N>, GaveUp> {
        let (hand, rules) = (self.hand, self.rules);
        let part = hand.without(all, spent);
        let note = self.note(part);
        let ceiling = self.store.notes[note].ceiling;
        for operand in (1..=spent.count_ones()).flat_map(|size| hand.parts(spent, size)) {
            let results = &needs[&hand.without(spent, operand)];
            if results.is_empty() {
                continue;
            }
            let note = self.with_values(operand)?;
            for way in Way::all(rules.ops) {
                let mut is_absorbed = false;
                for known in self.store.values(note) {
                    self.meter.charge(results.len() as u64 * N::COST)?;
                    for result in results.iter() {
                        if !way.inverts(known, result) {
                            is_absorbed |= way.takes_any(known, result);
                            continue;
                        }
                        let value = way.needed(known, result);
                        let is_hopeless = rules.faults_of(&value).any() | value.exceeds(ceiling);
                        block.offer((value, !is_hopeless), false, needed);
                    }
                    self.meter.hold(self.store.memory() + needed.memory())?;
                }
                // Any value would do, so one that the part does make stands for them all.
                if is_absorbed {
                    for value in self.any_values(part, way, Want::First)? {
                        if self.too_large(part, &value).is_some() {
                            return Ok(Some(value));
                        }
                        block.offer((value, true), false, needed);
                    }
                }
            }
        }
        Ok(None)
    }

    /// A `needed` value that `part` makes from operands of at most `half` cards. It stacks the joins.
    fn meet_at(
        &mut self,
        part: Subset,
        half: u32,
        needed: &mut ValueSet<N>,
    ) -> Result<Option<N>, GaveUp> {
        if needed.values().is_empty() {
            return Ok(None);
        }
        needed.prepare();
        let mut words = vec![0; (2 * needed.values().len()).next_power_of_two()];
        needed.values().iter().for_each(|value| filter::add(&mut words, value));
        for split in self.hand.splits(part).filter(|split| split.large.count_ones() <= half) {
            let large = self.with_values(split.large)?;
            if needed.values().len() > self.store.values(large).len() {
                if let found @ Some(_) = self.join_forward(split, needed, Filter(&words))? {
                    return Ok(found);
                }
                continue;
            }
            self.buy_filter(split.large, u64::MAX)?;
            for value in needed.values() {
                if self.run_task(Task::whole(split), value, Want::First)? {
                    return Ok(Some(value.clone()));
                }
            }
        }
        Ok(None)
    }

    /// Combines the values of both sides until one result is `needed`, and stacks that join.
    fn join_forward(
        &mut self,
        split: Split,
        needed: &ValueSet<N>,
        filter: Filter<'_>,
    ) -> Result<Option<N>, GaveUp> {
        let (small, large) = (self.with_values(split.small)?, self.with_values(split.large)?);
        for known in self.store.values(small) {
            let mut others = self.store.values(large);
            self.meter.charge(others.len() as u64 * N::COST)?;
            // Undoing the six ways gives the same sizes as doing them.
            while let Some((skipped, _)) = first_partner(filter, others, known, WayMask::MAX) {
                let other = &others[skipped];
                others = &others[skipped + 1..];
                for way in WAYS {
                    if let (value, true) = way.result(self.rules, known, other)
                        && needed.contains(&value)
                    {
                        let (known, other) = (known.clone(), other.clone());
                        self.store.found.push(Join { split, way, known, other, continued: false });
                        return Ok(Some(value));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Stacks the joins by which the `spent` cards lead from a needed `value` to the target. If
    /// `continued`, the last step of that value is on top of the stack.
    fn climb(
        &mut self,
        all: Subset,
        spent: Subset,
        value: N,
        continued: bool,
        needs: &Needs<N>,
    ) -> Result<(), GaveUp> {
        let hand = self.hand;
        for small in (1..=spent.count_ones()).flat_map(|size| hand.parts(spent, size)) {
            let (note, rest) = (self.with_values(small)?, hand.without(spent, small));
            for known in self.store.values(note) {
                for way in WAYS {
                    if let (result, true) = way.result(self.rules, known, &value)
                        && needs[&rest].iter().any(|it| it.same(&result))
                    {
                        let split = Split { small, large: hand.without(all, spent) };
                        let (known, other) = (known.clone(), value);
                        self.store.found.push(Join { split, way, known, other, continued });
                        return self.climb(all, rest, result, true, needs);
                    }
                }
            }
        }
        debug_assert_eq!(spent, 0, "a needed value leads to the target");
        Ok(())
    }
}
