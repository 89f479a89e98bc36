//! The first pass of a listing: down from the target, to the goals and steps that a solution can use.

use std::ops::Range;

use frac_core::Frac;
use frac_core::search::Number;
use make24_expr::Basic;

use super::Stop;
use super::goals::{Goal, Key, NO_GOAL, Step};
use super::list::Lister;
use super::search::{Lead, Want};
use super::ways::{WAYS, Way, each_way};
use crate::hand::{Split, Subset, places, single};
use crate::listing::{Ends, Place, Stand};

/// Goals of up to this many cards serve so many steps that they get all their trees at once.
const MOST_CARDS_IN_FULL: u32 = 3;

impl<N: Number> Lister<'_, '_, N> {
    /// Gives the goal of a whole solution. No other goal can look it up, as it keeps no trees.
    pub fn explore(&mut self, subset: Subset, value: &Frac, classed: bool) -> Result<usize, Stop> {
        let key = Key { note: u32::MAX, classed, value: N::from_frac(value) };
        let whole = self.search.store.goals.add(Goal::new(key));
        self.widen(whole, subset, Ends::ALL).map(|()| whole)
    }

    /// The goal of a value of `subset`, which will have its trees with these `ends`.
    #[inline(always)]
    fn goal(&mut self, subset: Subset, value: &N, classed: bool, ends: Ends) -> Result<u32, Stop> {
        match single(subset) {
            Some(place) if self.card_goals[place] == NO_GOAL => Ok(self.card_goal(place)),
            Some(place) => Ok(self.card_goals[place]),
            None => self.look_up(subset, value, classed, ends).map(|goal| goal as u32),
        }
    }

    #[inline(never)]
    fn card_goal(&mut self, place: usize) -> u32 {
        let (leaf, card) = (self.listing.leaf(place), &self.search.hand.cards[place]);
        let key = self.key(1 << place, &N::from_frac(card), false);
        let goals = &mut self.search.store.goals;
        let goal = goals.find(&key).unwrap_or_else(|| {
            let (exact, stand) = (Some(card.clone()), Stand::card(card));
            goals.add(Goal { exact, stand, trees: leaf..leaf + 1, ..Goal::new(key) })
        });
        self.card_goals[place] = goal as u32;
        goal as u32
    }

    #[inline(always)]
    fn key(&mut self, subset: Subset, value: &N, classed: bool) -> Key<N> {
        // Different multisets may have the same residues, and so the same note.
        let note = if N::EXACT { self.search.note(subset) as u32 } else { subset };
        Key { note, classed, value: value.clone() }
    }

    fn look_up(
        &mut self,
        subset: Subset,
        value: &N,
        classed: bool,
        ends: Ends,
    ) -> Result<usize, Stop> {
        let key = self.key(subset, value, classed);
        let goals = &mut self.search.store.goals;
        let goal = goals.find(&key).unwrap_or_else(|| goals.add(Goal::new(key)));
        if !goals.all[goal].ends.cover(ends) {
            self.widen(goal, subset, ends)?;
        }
        Ok(goal)
    }

    /// Follows those last steps of a goal that make its trees with these `ends`.
    #[inline(never)]
    fn widen(&mut self, goal: usize, subset: Subset, mut ends: Ends) -> Result<(), Stop> {
        let (before, old) = (self.search.searched, &self.search.store.goals.all[goal]);
        let (is_new, had) = (old.steps.is_none(), old.ends);
        // One that was built for an earlier hand is built again, and then for good.
        if is_new && had != Ends::NONE || subset.count_ones() <= MOST_CARDS_IN_FULL {
            ends = Ends::ALL;
        }
        let steps = old.steps.clone().map_or_else(|| self.last_steps(goal, subset), Ok)?;
        self.search.store.goals.all[goal].ends = had.with(ends);
        for place in steps {
            let step = &self.search.store.goals.steps[place as usize];
            if (step.other == NO_GOAL) & ends.reach(step.way.op, step.least_end) {
                self.follow(goal, place as usize)?;
            }
        }
        if is_new && self.search.store.goals.all[goal].exact.is_none() {
            self.search.pay_rent(subset, before);
        }
        Ok(())
    }

    /// Opens a goal: finds the steps that may end in its value, and the goals of their small sides.
    #[inline(always)]
    fn last_steps(&mut self, goal: usize, subset: Subset) -> Result<Range<u32>, Stop> {
        if goal % 256 == 255 {
            self.search.meter.hold(self.search.store.memory() + self.listing.memory())?;
        }
        let Key { classed, mut value, .. } = self.search.store.goals.all[goal].key.clone();
        N::prepare(std::slice::from_mut(&mut value));
        if self.search.too_large(subset, &value).is_some() {
            return Err(Stop::Inexact);
        }
        let mark = self.search.store.leads.len();
        self.search.joins(subset, &value, Want::All)?;
        let has_classes = |op| classed && !self.listing.is_plain_zero(op, value.is_zero());
        let classed = [Basic::Mul, Basic::Add].map(has_classes);
        // The small sides come first, so that their own steps do not come between these.
        let (first, leads) = (self.scratch.knowns.len(), mark..self.search.store.leads.len());
        for place in leads.clone() {
            let Lead { split, known, .. } = self.search.store.leads[place].clone();
            let mut goals = [self.goal(split.small, &known, classed[0], Ends::ALL)?; 2];
            if classed[1] != classed[0] {
                goals[1] = self.goal(split.small, &known, classed[1], Ends::ALL)?;
            }
            self.scratch.knowns.push(goals);
        }
        let start = self.search.store.goals.steps.len() as u32;
        for (place, stacked) in leads.zip(first..) {
            let Lead { split, known, ways } = self.search.store.leads[place].clone();
            let goals = self.scratch.knowns[stacked];
            let mut open = 0;
            each_way!(way => {
                let (is_wanted, kind) = (ways & way.bit_if(true) != 0, usize::from(way.op.is_additive()));
                if is_wanted && way.inverts(&known, &value) {
                    self.add_step(split, way, (goals[kind], classed[kind]), way.needed(&known, &value));
                } else if is_wanted {
                    open |= way.bit_if(way.takes_any(&known, &value));
                }
            });
            for way in places(open).map(|place| WAYS[place]) {
                for other in self.search.any_values(split.large, way, Want::All)? {
                    self.add_step(split, way, (goals[0], classed[0]), other);
                }
            }
        }
        self.scratch.knowns.truncate(first);
        self.search.store.leads.truncate(mark);
        Ok(self.search.store.goals.open(goal, subset.count_ones(), start))
    }

    /// Adds the step from the goal `known` and a `value` of the large side, if a tree can take it.
    #[inline(always)]
    fn add_step(&mut self, split: Split, way: Way, (known, classed): (u32, bool), value: N) {
        let (goals, Split { small, large }) = (&mut self.search.store.goals, split);
        let stand = &goals.all[known as usize].stand;
        let (least_end, ends) = match self.prunes {
            true => stand.beside(way.op, way.is_known_left(), may_lead(small, way, &value)),
            false => (Place::FIRST, Ends::ALL),
        };
        // The rules on steps do not hold for cards.
        let is_legal = single(large).is_some() || !self.search.rules.faults_of(&value).any();
        if Ends::ALL.reach(way.op, least_end) & is_legal {
            let (other, is_even, is_taken) = (NO_GOAL, small == large, false);
            let step = Step {
                way,
                known,
                other,
                large,
                value,
                classed,
                ends,
                least_end,
                is_even,
                is_taken,
            };
            goals.steps.push(step);
        }
    }

    /// Works out the large side of one step, and so whether the step can be taken.
    #[inline(always)]
    fn follow(&mut self, goal: usize, place: usize) -> Result<(), Stop> {
        let Step { way, known, large, value, classed, ends, .. } =
            self.search.store.goals.steps[place].clone();
        let other = self.goal(large, &value, classed, ends)?;
        let goals = &mut self.search.store.goals;
        goals.steps[place].other = other;
        let (left, right) = way.order(known, other);
        let [left, right] = [left, right].map(|goal| &goals.all[goal as usize].exact);
        let (Some(a), Some(b)) = (left, right) else { return Ok(()) };
        let Goal { key, exact, .. } = &goals.all[goal];
        let mut is_legal = true;
        if !N::EXACT || exact.is_none() {
            let made = way.op.apply(a, b).ok_or(Stop::Inexact)?;
            if made.is_zero() != key.value.is_zero() || exact.as_ref().is_some_and(|it| *it != made)
            {
                return Err(Stop::Inexact);
            }
            is_legal = N::EXACT || self.rules.permits(&made).is_ok();
            goals.all[goal].exact = Some(made);
        }
        if let (true, Goal { exact: Some(exact), stand, .. }) = (is_legal, &mut goals.all[goal]) {
            stand.add(way.op, exact);
            goals.steps[place].is_taken = true;
        }
        Ok(())
    }
}

/// Whether the small side may be a sum or a product that the large side goes on with. One of up to
/// three cards ends in a card, and only a sum worth 1 comes after a card.
#[inline(always)]
fn may_lead<N: Number>(small: Subset, way: Way, other: &N) -> bool {
    let more = small & (small - 1);
    more != 0
        && (more.count_ones() >= 3 || way.op == Basic::Mul && other.same(&N::from_frac(&Frac::ONE)))
}
