//! Every class of solutions, for the values that lead to the target only.
//!
//! A goal is a multiset and a value. A first pass goes down from the target, and finds the goals and
//! the last steps that a solution can take. A second builds their trees from the leaves up. For each
//! class of the ways to reach it, a goal keeps only the trees that could be part of a simplest
//! solution, so the work follows the number of classes and not the far greater number of trees.

use frac_core::Frac;
use frac_core::search::Number;

use super::Stop;
use super::goals::{Goal, NO_GOAL};
use super::search::Search;
use crate::hand::{Subset, single};
use crate::listing::{Cross, Fronts, LastStep, Listing};
use crate::{MAX_CARDS, Rules};

/// Working memory, reused from hand to hand.
#[derive(Default)]
pub(super) struct Scratch {
    /// For each lead in hand, the goal of its small side in a product and in a sum, as a stack.
    pub knowns: Vec<[u32; 2]>,
    /// The last steps of the goal that is being built.
    steps: Vec<LastStep>,
    fronts: Fronts,
}

pub(super) struct Lister<'a, 'b, N> {
    pub search: &'a mut Search<'b, N>,
    /// The rules in force. An inexact search runs on looser ones.
    pub rules: Rules,
    pub listing: &'a mut Listing,
    pub scratch: &'a mut Scratch,
    /// The goal of each card, once it is known.
    pub card_goals: [u32; MAX_CARDS],
    /// Whether steps that no flat tree takes are passed over. An inexact search must check them all.
    pub prunes: bool,
}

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
        open.sort_unstable_by_key(|&(cards, _)| cards);
        let built = open.iter().try_for_each(|&(_, goal)| self.build(goal as usize, whole));
        self.search.store.goals.open = open;
        built.map(|()| self.search.store.goals.close())
    }

    /// Fails if some expression over `subset` is zero to the number type, but not in truth.
    pub fn confirm_zeros(&mut self, subset: Subset) -> Result<(), Stop> {
        self.explore(subset, &Frac::ZERO, false).map(drop)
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
