//! Every class of solutions, built from the leaves up, for the values that lead to the target only.
//!
//! A goal is a multiset and a value. For each class of the ways to reach it, a goal keeps only the
//! trees that could be part of a simplest solution, so the work follows the number of classes and
//! not the far greater number of trees.

use frac_core::Frac;
use frac_core::search::Number;
use make24_expr::Basic;

use super::Stop;
use super::goals::{Goal, Key};
use super::search::{Join, Search, Want};
use crate::hand::{Subset, single};
use crate::listing::{Cross, Fronts, LastStep, Listing, Need, Slot};
use crate::{MAX_CARDS, Rules};

/// Working memory, reused from hand to hand.
#[derive(Default)]
pub(super) struct Scratch {
    /// The last steps of the goals in progress, as a stack.
    steps: Vec<LastStep>,
    fronts: Fronts,
}

pub(super) struct Lister<'a, 'b, N> {
    search: &'a mut Search<'b, N>,
    /// The rules in force. An inexact search runs on looser ones.
    rules: Rules,
    listing: &'a mut Listing,
    scratch: &'a mut Scratch,
    /// The goal of each card, or `u32::MAX` until it is known.
    card_goals: [u32; MAX_CARDS],
    /// Whether steps that no flat tree takes are passed over. An inexact search must check them all.
    prunes: bool,
}

/// From this many cards on, a goal next to the target builds only the trees that its step takes.
/// Smaller goals serve many steps.
const FEWEST_CARDS_FOR_SLOT: u32 = 5;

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
        scratch.steps.clear();
        search.store.goals.begin(listing.edition());
        let prunes = N::EXACT && listing.shortcuts().flat_only;
        Self { search, rules, listing, scratch, card_goals: [u32::MAX; MAX_CARDS], prunes }
    }

    /// Offers the listing every solution that uses just the cards of `subset`.
    pub fn solve(&mut self, subset: Subset, target: &Frac) -> Result<(), Stop> {
        if let Some(place) = single(subset) {
            if self.search.hand.cards[place] == *target {
                self.listing.offer_planted(self.listing.leaf(place));
            }
            return Ok(());
        }
        let need = Need { classed: self.listing.level().is_some(), slot: None };
        match self.last_steps(subset, &N::from_frac(target), need)? {
            Some(exact) if exact != *target => Err(Stop::Collision),
            Some(exact) => self.combine(0, &exact, need, true),
            None => Ok(()),
        }
    }

    /// Fails if some expression over `subset` is zero to the number type, but not in truth.
    pub fn confirm_zeros(&mut self, subset: Subset) -> Result<(), Stop> {
        let mark = self.scratch.steps.len();
        self.last_steps(subset, &N::from_frac(&Frac::ZERO), Need::default())?;
        self.scratch.steps.truncate(mark);
        Ok(())
    }

    /// The place among the goals of a value of `subset`.
    #[inline(always)]
    fn goal(&mut self, subset: Subset, value: &N, need: Need) -> Result<usize, Stop> {
        let Some(place) = single(subset) else { return self.look_up(subset, value, need) };
        if self.card_goals[place] == u32::MAX {
            self.card_goals[place] = self.look_up(subset, value, Need::default())? as u32;
        }
        Ok(self.card_goals[place] as usize)
    }

    fn look_up(&mut self, subset: Subset, value: &N, need: Need) -> Result<usize, Stop> {
        // Different multisets may have the same residues, and so the same note.
        let note = if N::EXACT { self.search.note(subset) as u32 } else { subset };
        let key = Key { note, need, value: value.clone() };
        self.search.store.goals.find(&key).map_or_else(|| self.work_out(subset, key), Ok)
    }

    #[inline(never)]
    fn work_out(&mut self, subset: Subset, key: Key<N>) -> Result<usize, Stop> {
        if let Some(place) = single(subset) {
            let (leaf, exact) = (self.listing.leaf(place), self.search.hand.cards[place].clone());
            let card = Goal { key, exact: Some(exact), trees: leaf..leaf + 1, is_only: None };
            return Ok(self.search.store.goals.add(card));
        }
        let (mark, need) = (self.scratch.steps.len(), key.need);
        let exact = self.last_steps(subset, &key.value, need)?;
        let steps = &self.scratch.steps[mark..];
        let is_only = steps.first().map(|step| step.op.is_additive());
        let is_only = is_only.filter(|&it| steps.iter().all(|step| step.op.is_additive() == it));
        let start = self.listing.forest.trees.len() as u32;
        self.scratch.fronts.clear();
        if let Some(exact) = &exact {
            self.combine(mark, exact, need, false)?;
        }
        self.scratch.fronts.for_each(|class, tree| self.listing.plant_classed(class, tree));
        let trees = start..self.listing.forest.trees.len() as u32;
        let place = self.search.store.goals.add(Goal { key, exact, trees, is_only });
        if place % 256 == 255 {
            self.search.meter.hold(self.search.store.memory() + self.listing.memory())?;
        }
        Ok(place)
    }

    /// Works out the operands of every last step to `value`, and stacks the legal steps. It returns
    /// the exact value, unless there is no step at all.
    #[inline(always)]
    fn last_steps(&mut self, subset: Subset, value: &N, need: Need) -> Result<Option<Frac>, Stop> {
        let (mark, first_step) = (self.search.store.found.len(), self.scratch.steps.len());
        self.search.joins(subset, value, Want::All)?;
        let mut exact = None;
        for place in mark..self.search.store.found.len() {
            let join = self.search.store.found[place].clone();
            let op = join.way.op;
            if need.slot.is_some_and(|slot| !slot.may_take(op)) {
                continue;
            }
            let classed = need.classed && !self.listing.is_plain_zero(op, value.is_zero());
            let known = self.goal(join.split.small, &join.known, Need { classed, slot: None })?;
            if self.prunes && self.is_never_flat(&join, known) {
                continue;
            }
            let slot = self.slot(subset, &join);
            let other = self.goal(join.split.large, &join.other, Need { classed, slot })?;
            let (left, right) = join.way.order(known, other);
            let [left, right] = [left, right].map(|goal| &self.search.store.goals.all[goal]);
            let (Some(a), Some(b)) = (&left.exact, &right.exact) else { continue };
            if N::EXACT {
                exact = exact.or_else(|| op.apply(a, b));
            } else {
                let made = op.apply(a, b).ok_or(Stop::Collision)?;
                if made.is_zero() != value.is_zero() || exact.as_ref().is_some_and(|it| *it != made)
                {
                    return Err(Stop::Collision);
                }
                if self.rules.permits(exact.insert(made)).is_err() {
                    continue;
                }
            }
            let (left, right) = (left.trees.clone(), right.trees.clone());
            let mirror = LastStep { op, left: right.clone(), right: left.clone() };
            let (step, steps) = (LastStep { op, left, right }, &mut self.scratch.steps);
            // Two equal halves give each step twice.
            let is_same = |it: &LastStep| *it == step || op.is_commutative() && *it == mirror;
            if join.split.small == join.split.large && steps[first_step..].iter().any(is_same) {
                continue;
            }
            if op.is_commutative() && self.listing.wants_mirrors() && mirror != step {
                steps.push(mirror);
            }
            steps.push(step);
        }
        self.search.store.found.truncate(mark);
        Ok(exact)
    }

    /// Whether the `known` goal is a sum within a sum, or a product within a product, that cannot
    /// lead it. One of up to three cards ends in a card, and only a sum worth 1 comes after a card.
    #[inline(always)]
    fn is_never_flat(&self, join: &Join<N>, known: usize) -> bool {
        let op = join.way.op;
        self.search.store.goals.all[known].is_only == Some(op.is_additive())
            && match op {
                Basic::Sub | Basic::Div => join.way.order(false, true).0,
                Basic::Mul if join.other.same(&N::from_frac(&Frac::ONE)) => false,
                _ => join.split.small.count_ones() < 4,
            }
    }

    /// Where the large side stands, if its goal is to hold only the trees that can stand there.
    #[inline(always)]
    fn slot(&self, subset: Subset, join: &Join<N>) -> Option<Slot> {
        let is_near =
            subset == self.search.hand.all() && subset.count_ones() > FEWEST_CARDS_FOR_SLOT;
        let card = single(join.split.small).filter(|_| self.prunes && is_near)?;
        let card = &self.listing.forest.trees[self.listing.leaf(card) as usize];
        Some(Slot::beside(card, join.way.op, join.way.order(true, false).0))
    }

    /// Unstacks the last steps from `mark` on, and makes their trees: whole solutions, or else
    /// those of a goal.
    fn combine(&mut self, mark: usize, value: &Frac, need: Need, whole: bool) -> Result<(), Stop> {
        let Self { search, listing, scratch: Scratch { steps, fronts }, .. } = self;
        let (other_bytes, fronts) = (search.store.memory(), (!whole).then_some(fronts));
        Cross { listing, value, need, fronts, meter: search.meter, other_bytes }
            .run(&steps[mark..])?;
        steps.truncate(mark);
        Ok(())
    }
}
