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
use super::uses::Uses;
use crate::hand::{Subset, single};
use crate::listing::{Cross, Fronts, Listing};
use crate::{MAX_CARDS, Rules};

/// The goals of a larger hand are built for its own solutions alone, as few would serve the next.
const MOST_CARDS_TO_REUSE: u32 = 6;

/// Working memory, reused from hand to hand.
#[derive(Default)]
pub(super) struct Scratch {
    /// For each lead in hand, the goal of its small side in a product and in a sum, as a stack.
    pub knowns: Vec<[u32; 2]>,
    uses: Uses,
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
        if scratch.fronts.memory() + scratch.uses.memory() > 1 << 22 {
            *scratch = Scratch::default();
        }
        scratch.knowns.clear();
        search.store.goals.begin(listing.edition(), search.hand.len());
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
        let is_last = self.prunes
            && subset == self.search.hand.all()
            && subset.count_ones() > MOST_CARDS_TO_REUSE;
        let goals = &mut self.search.store.goals;
        self.scratch.uses.trace(goals, is_last.then_some(whole), self.listing);
        self.build(whole)?;
        // Goals that stay open serve no later listing.
        if !is_last {
            self.search.store.goals.close();
        }
        Ok(())
    }

    /// Fails if some expression over `subset` is zero to the number type, but not in truth.
    pub fn confirm_zeros(&mut self, subset: Subset) -> Result<(), Stop> {
        self.explore(subset, &Frac::ZERO, false).map(drop)
    }

    /// The second pass: it makes the trees of the goals, and at last the whole solutions.
    fn build(&mut self, whole: usize) -> Result<(), Stop> {
        let Self { search, listing, scratch: Scratch { uses, fronts, .. }, .. } = self;
        let other_bytes = search.store.memory() + uses.memory();
        let goals = &mut search.store.goals.all;
        for (goal, places) in uses.in_order() {
            let Goal { key, exact: Some(value), .. } = &goals[goal] else { continue };
            let (steps, context) = (uses.last_steps(places, goals), uses.context(goal));
            fronts.clear();
            let (start, classed) = (listing.forest.trees.len() as u32, key.classed);
            let (meter, rivals) = (&mut *search.meter, (goal != whole).then_some(&mut *fronts));
            Cross { listing, value, classed, context, fronts: rivals, meter, other_bytes }
                .run(steps)?;
            fronts.for_each(|class, tree| listing.plant_classed(class, tree));
            goals[goal].trees = start..listing.forest.trees.len() as u32;
        }
        Ok(())
    }
}
