//! Every class of solutions, for the values that lead to the target only.
//!
//! A goal is a multiset and a value. A first pass goes down from the target, and finds the goals and
//! the last steps that a solution can take. A second builds their trees from the leaves up. For each
//! class of the ways to reach it, a goal keeps only the trees that could be part of a simplest
//! solution, so the work follows the number of classes and not the far greater number of trees.

use std::ops::Range;

use frac_core::Frac;
use frac_core::search::Number;
use make24_expr::Basic;

use super::Stop;
use super::goals::{Goal, Key, NO_GOAL, Step};
use super::search::{Join, Search, Want};
use super::store::Store;
use crate::hand::{Subset, single};
use crate::listing::{Cross, Ends, Fronts, LastStep, Listing, Place, Stand};
use crate::{MAX_CARDS, Rules};

/// Working memory, reused from hand to hand.
#[derive(Default)]
pub(super) struct Scratch {
    /// The goals of the small sides of the steps in hand, and whether they have classes, as a stack.
    knowns: Vec<(u32, bool)>,
    /// The last steps of the goal that is being built.
    steps: Vec<LastStep>,
    fronts: Fronts,
}

pub(super) struct Lister<'a, 'b, N> {
    search: &'a mut Search<'b, N>,
    /// The rules in force. An inexact search runs on looser ones.
    rules: Rules,
    listing: &'a mut Listing,
    scratch: &'a mut Scratch,
    /// The goal of each card, once it is known.
    card_goals: [u32; MAX_CARDS],
    /// Whether steps that no flat tree takes are passed over. An inexact search must check them all.
    prunes: bool,
}

/// Goals of up to this many cards serve so many steps that they get all their trees at once.
const MOST_CARDS_IN_FULL: u32 = 3;

impl<'a, 'b, N: Number> Lister<'a, 'b, N> {
    #[inline]
    pub fn new(
        search: &'a mut Search<'b, N>,
        rules: Rules,
        listing: &'a mut Listing,
        scratch: &'a mut Scratch,
    ) -> Self {
        if scratch.fronts.memory() > 1 << 22 {
            *scratch = Scratch::default();
        }
        scratch.knowns.clear();
        search.store.goals.begin(listing.edition());
        let prunes = N::EXACT && listing.shortcuts().flat_only;
        Self { search, rules, listing, scratch, card_goals: [NO_GOAL; MAX_CARDS], prunes }
    }

    /// Offers the listing every solution that uses just the cards of `subset`.
    pub fn solve(&mut self, subset: Subset, target: &Frac) -> Result<(), Stop> {
        if let Some(place) = single(subset) {
            if self.search.hand.cards[place] == *target {
                self.listing.offer_planted(self.listing.leaf(place));
            }
            return Ok(());
        }
        let whole = self.explore(subset, target, self.listing.level().is_some())?;
        if self.search.store.goals.all[whole].exact.as_ref().is_some_and(|it| it != target) {
            return Err(Stop::Inexact);
        }
        let mut open = std::mem::take(&mut self.search.store.goals.open);
        open.sort_unstable();
        let built = open.iter().try_for_each(|&(_, goal)| self.build(goal as usize, whole));
        self.search.store.goals.open = open;
        built.map(|()| self.search.store.goals.close())
    }

    /// Fails if some expression over `subset` is zero to the number type, but not in truth.
    pub fn confirm_zeros(&mut self, subset: Subset) -> Result<(), Stop> {
        self.explore(subset, &Frac::ZERO, false).map(drop)
    }

    /// The first pass. No other goal can look up the one that it gives, as that keeps no trees.
    fn explore(&mut self, subset: Subset, value: &Frac, classed: bool) -> Result<usize, Stop> {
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
        let Key { classed, value, .. } = self.search.store.goals.all[goal].key.clone();
        if self.search.too_large(subset, &value).is_some() {
            return Err(Stop::Inexact);
        }
        let mark = self.search.store.found.len();
        self.search.joins(subset, &value, Want::All)?;
        // The small sides come first, so that their own steps do not come between these.
        let first = self.scratch.knowns.len();
        for place in mark..self.search.store.found.len() {
            let Join { split, way, ref known, .. } = self.search.store.found[place];
            let classed = classed && !self.listing.is_plain_zero(way.op, value.is_zero());
            let known = self.goal(split.small, &known.clone(), classed, Ends::ALL)?;
            self.scratch.knowns.push((known, classed));
        }
        let Store { found, goals, .. } = &mut *self.search.store;
        let start = goals.steps.len() as u32;
        let knowns = self.scratch.knowns.drain(first..);
        goals.steps.extend(found[mark..].iter().zip(knowns).map(|(join, (known, classed))| {
            let (&Join { split, way, .. }, stand) = (join, &goals.all[known as usize].stand);
            let (least_end, ends) = match self.prunes {
                true => stand.beside(way.op, way.is_known_left(), may_lead(join)),
                false => (Place::FIRST, Ends::ALL),
            };
            let (large, value, is_even) =
                (split.large, join.other.clone(), split.small == split.large);
            let (other, is_taken) = (NO_GOAL, false);
            Step { way, known, other, large, value, classed, ends, least_end, is_even, is_taken }
        }));
        found.truncate(mark);
        Ok(goals.open(goal, subset.count_ones(), start))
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

    /// The second pass, for one goal: it makes whole solutions, or else the trees of the goal.
    fn build(&mut self, goal: usize, whole: usize) -> Result<(), Stop> {
        let Self { search, listing, scratch: Scratch { steps, fronts, .. }, .. } = self;
        let (other_bytes, goals) = (search.store.memory(), &mut search.store.goals);
        let Goal { key, exact: Some(value), ends, steps: Some(range), .. } = &goals.all[goal]
        else {
            return Ok(());
        };
        steps.clear();
        for step in &goals.steps[range.start as usize..range.end as usize] {
            if !step.is_taken {
                continue;
            }
            let (op, (left, right)) = (step.way.op, step.way.order(step.known, step.other));
            let [left, right] = [left, right].map(|goal| goals.all[goal as usize].trees.clone());
            let mirror = LastStep { op, left: right.clone(), right: left.clone() };
            let last = LastStep { op, left, right };
            // Two equal halves give each step twice.
            let is_same = |it: &LastStep| *it == last || op.is_commutative() && *it == mirror;
            if step.is_even && steps.iter().any(is_same) {
                continue;
            }
            if op.is_commutative() && listing.wants_mirrors() && mirror != last {
                steps.push(mirror);
            }
            steps.push(last);
        }
        fronts.clear();
        let (start, classed, ends) = (listing.forest.trees.len() as u32, key.classed, *ends);
        let (meter, rivals) = (&mut *search.meter, (goal != whole).then_some(&mut *fronts));
        Cross { listing, value, classed, ends, fronts: rivals, meter, other_bytes }.run(steps)?;
        fronts.for_each(|class, tree| listing.plant_classed(class, tree));
        goals.all[goal].trees = start..listing.forest.trees.len() as u32;
        Ok(())
    }
}

/// Whether the small side may be a sum or a product that the large side goes on with. One of up to
/// three cards ends in a card, and only a sum worth 1 comes after a card.
#[inline(always)]
fn may_lead<N: Number>(join: &Join<N>) -> bool {
    let more = join.split.small & (join.split.small - 1);
    more != 0
        && (more.count_ones() >= 3
            || join.way.op == Basic::Mul && join.other.same(&N::from_frac(&Frac::ONE)))
}
