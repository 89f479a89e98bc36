//! Every class of solutions, built from the leaves up, for the values that lead to the target only.
//!
//! A goal is a multiset and a value. For each class of the ways to reach it, a goal keeps only the
//! trees that could be part of a simplest solution, so the work follows the number of classes and
//! not the far greater number of trees.

use std::ops::Range;

use frac_core::Frac;
use frac_core::search::Number;
use make24_expr::{Basic, Distinct};

use super::Stop;
use super::goals::{Goal, Key};
use super::search::{Search, Want};
use super::store::part;
use crate::hand::{Subset, single};
use crate::listing::{Class, Fronts, Listing, Tree};
use crate::{MAX_CARDS, Rules};

/// Working memory, reused from hand to hand.
#[derive(Default)]
pub(super) struct Scratch {
    /// The last steps of the goals in progress, as a stack.
    steps: Vec<LastStep>,
    fronts: Fronts,
}

/// An operator and the entries of its operands' goals.
#[derive(PartialEq, Eq)]
struct LastStep {
    op: Basic,
    left: Range<u32>,
    right: Range<u32>,
}

pub(super) struct Lister<'a, 'b, N> {
    search: &'a mut Search<'b, N>,
    /// The rules in force. An inexact search runs on looser ones.
    rules: Rules,
    listing: &'a mut Listing,
    scratch: &'a mut Scratch,
    /// The goal of each card, unclassed and classed, or `u32::MAX` until it is known.
    card_goals: [[u32; 2]; MAX_CARDS],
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
        scratch.steps.clear();
        search.store.goals.begin(listing.edition());
        Self { search, rules, listing, scratch, card_goals: [[u32::MAX; 2]; MAX_CARDS] }
    }

    /// Offers the listing every solution that uses just the cards of `subset`.
    pub fn solve(&mut self, subset: Subset, target: &Frac) -> Result<(), Stop> {
        if let Some(place) = single(subset) {
            if self.search.hand.cards[place] == *target {
                let (class, leaf) = self.listing.card(place, true);
                self.listing.offer(class, self.listing.forest.trees[leaf as usize]);
            }
            return Ok(());
        }
        let classed = self.listing.level().is_some();
        match self.last_steps(subset, &N::from_frac(target), classed)? {
            Some(exact) if exact != *target => Err(Stop::Collision),
            Some(exact) => self.combine(0, &exact, classed, true, |listing, _, class, tree| {
                listing.offer(class, tree);
            }),
            None => Ok(()),
        }
    }

    /// Fails if some expression over `subset` is zero to the number type, but not in truth.
    pub fn confirm_zeros(&mut self, subset: Subset) -> Result<(), Stop> {
        let mark = self.scratch.steps.len();
        self.last_steps(subset, &N::from_frac(&Frac::ZERO), false)?;
        self.scratch.steps.truncate(mark);
        Ok(())
    }

    /// The place among the goals of a value of `subset`.
    #[inline(always)]
    fn goal(&mut self, subset: Subset, value: N, classed: bool) -> Result<usize, Stop> {
        let Some(place) = single(subset) else { return self.look_up(subset, value, classed) };
        if self.card_goals[place][usize::from(classed)] == u32::MAX {
            self.card_goals[place][usize::from(classed)] =
                self.look_up(subset, value, classed)? as u32;
        }
        Ok(self.card_goals[place][usize::from(classed)] as usize)
    }

    fn look_up(&mut self, subset: Subset, value: N, classed: bool) -> Result<usize, Stop> {
        // Different multisets may have the same residues, and so the same note.
        let note = if N::EXACT { self.search.note(subset) as u32 } else { subset };
        let key = Key { note, classed, value };
        self.search.store.goals.find(&key).map_or_else(|| self.work_out(subset, key), Ok)
    }

    #[inline(never)]
    fn work_out(&mut self, subset: Subset, key: Key<N>) -> Result<usize, Stop> {
        let mark = self.scratch.steps.len();
        let exact = match single(subset) {
            Some(place) => Some(self.search.hand.cards[place].clone()),
            None => self.last_steps(subset, &key.value, key.classed)?,
        };
        self.scratch.fronts.clear();
        let start = self.search.store.goals.entries.len() as u32;
        if let Some(place) = single(subset) {
            self.search.store.goals.entries.reserve(32);
            self.search.store.goals.entries.push(self.listing.card(place, key.classed));
        } else if let Some(exact) = &exact {
            self.combine(mark, exact, key.classed, false, |listing, fronts, class, tree| {
                if key.classed && listing.is_alone(&tree) {
                    fronts.add(class, tree);
                } else {
                    fronts.offer(class, tree, |a, b| listing.forest.dominates(a, b));
                }
            })?;
        }
        let (goals, forest) = (&mut self.search.store.goals, &mut self.listing.forest);
        self.scratch.fronts.for_each(|class, tree| goals.entries.push((class, forest.plant(tree))));
        let place = goals.add(Goal { key, exact, entries: start..goals.entries.len() as u32 });
        if place % 256 == 255 {
            self.search.meter.hold(self.search.store.memory() + self.listing.memory())?;
        }
        Ok(place)
    }

    /// Works out the operands of every last step to `value`, and stacks the legal steps. It returns
    /// the exact value, unless there is no step at all.
    #[inline(always)]
    fn last_steps(
        &mut self,
        subset: Subset,
        value: &N,
        classed: bool,
    ) -> Result<Option<Frac>, Stop> {
        let mark = self.search.store.found.len();
        self.search.joins(subset, value, Want::All)?;
        let (mut exact, first_step) = (None, self.scratch.steps.len());
        for place in mark..self.search.store.found.len() {
            let join = self.search.store.found[place].clone();
            let op = join.way.op;
            let classed = classed && !self.is_plain_zero(op, value.is_zero());
            let other = self.goal(join.split.large, join.other, classed)?;
            let known = self.goal(join.split.small, join.known, classed)?;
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
            let (left, right) = (left.entries.clone(), right.entries.clone());
            let mirror = LastStep { op, left: right.clone(), right: left.clone() };
            let (step, steps) = (LastStep { op, left, right }, &mut self.scratch.steps);
            // Two equal halves give each step twice.
            let is_same = |it: &LastStep| *it == step || op.is_commutative() && *it == mirror;
            if join.split.small == join.split.large && steps[first_step..].iter().any(is_same) {
                continue;
            }
            steps.reserve(16);
            if op.is_commutative() && self.listing.wants_mirrors() && mirror != step {
                steps.push(mirror);
            }
            steps.push(step);
        }
        self.search.store.found.truncate(mark);
        Ok(exact)
    }

    /// Whether a step is a product worth 0, whose class is plain 0 whatever its operands are.
    #[inline]
    fn is_plain_zero(&self, op: Basic, is_zero: bool) -> bool {
        is_zero && !op.is_additive() && self.listing.level() == Some(Distinct::Essential)
    }

    /// Unstacks the last steps from `mark` on, and passes on each tree that they make. If it
    /// `is_whole`, a tree that is alone in its class gets a meaningless one.
    #[inline(always)]
    fn combine(
        &mut self,
        mark: usize,
        value: &Frac,
        classed: bool,
        is_whole: bool,
        mut take: impl FnMut(&mut Listing, &mut Fronts, Class, Tree),
    ) -> Result<(), Stop> {
        let plain_zero = classed && self.is_plain_zero(Basic::Mul, value.is_zero());
        let Self { search, listing, scratch: Scratch { steps, fronts }, .. } = self;
        let zero = plain_zero.then(|| listing.forms.number(value));
        let outcome = listing.forest.outcome(value);
        let flat_only = listing.shortcuts().flat_only;
        let entries = &search.store.goals.entries;
        let mut unpaid = 0;
        for LastStep { op, left, right } in steps.drain(mark..) {
            let is_symmetric = left == right && op.is_commutative() && !listing.wants_mirrors();
            let right = part(entries, &right);
            // Trees of one class lie together, so the last class worked out often serves again.
            let mut last = (None, None, zero);
            for (place, &(left_class, a)) in part(entries, &left).iter().enumerate() {
                for &(right_class, b) in &right[if is_symmetric { place } else { 0 }..] {
                    if flat_only && !listing.forest.joins_flat(op, a, b) {
                        continue;
                    }
                    let tree = listing.forest.join(op, a, b, outcome);
                    if !listing.admits(&tree) {
                        continue;
                    }
                    let needs_class = !(is_whole && listing.is_alone(&tree));
                    if needs_class && (last.0, last.1) != (left_class, right_class) {
                        let class = listing.joined_class(op, left_class, right_class, value);
                        last = (left_class, right_class, class);
                    }
                    take(listing, fronts, last.2, tree);
                }
                unpaid += 8 * right.len() as u64;
                if unpaid > 256 {
                    search.meter.charge(std::mem::take(&mut unpaid))?;
                    search
                        .meter
                        .hold(search.store.memory() + fronts.memory() + listing.memory())?;
                }
            }
        }
        Ok(())
    }
}
