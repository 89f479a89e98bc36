//! Every class of solutions, built from the leaves up, for the values that lead to the target only.
//!
//! A goal is a subset and a value. For each class of the ways to reach it, a goal keeps only the
//! trees that could be part of a simplest solution, so the work follows the number of classes and
//! not the far greater number of trees.

use std::ops::Range;

use frac_core::Frac;
use frac_core::search::Number;
use hashbrown::HashTable;
use make24_expr::{Distinct, Op};

use super::Stop;
use super::search::{Search, Want};
use crate::Rules;
use crate::hand::{Subset, single};
use crate::listing::{Class, Fronts, Listing, Tree};

/// Working memory, reused from hand to hand.
#[derive(Default)]
pub(super) struct Scratch {
    /// The classes and trees of every goal, end to end.
    entries: Vec<(Class, u32)>,
    /// The last steps of the goals in progress, as a stack.
    steps: Vec<LastStep>,
    fronts: Fronts,
}

struct LastStep {
    op: Op,
    left: Range<u32>,
    right: Range<u32>,
}

struct Goal<N> {
    subset: Subset,
    value: N,
    classed: bool,
    /// It is `None` if the subset does not make the value after all.
    exact: Option<Frac>,
    entries: Range<u32>,
}

pub(super) struct Lister<'a, 'b, N> {
    search: &'a mut Search<'b, N>,
    /// The rules in force. An inexact search runs on looser ones.
    rules: Rules,
    listing: &'a mut Listing,
    scratch: &'a mut Scratch,
    goals: Vec<Goal<N>>,
    /// The places of the goals, once there are too many to look through.
    index: HashTable<u32>,
}

const FEW_GOALS: usize = 24;

impl<'a, 'b, N: Number> Lister<'a, 'b, N> {
    pub fn new(
        search: &'a mut Search<'b, N>,
        rules: Rules,
        listing: &'a mut Listing,
        scratch: &'a mut Scratch,
    ) -> Self {
        if scratch.entries.len() > 1 << 20 {
            *scratch = Scratch::default();
        }
        scratch.entries.clear();
        scratch.steps.clear();
        Self { search, rules, listing, scratch, goals: Vec::new(), index: HashTable::new() }
    }

    /// Offers the listing every solution that uses just the cards of `subset`.
    pub fn solve(&mut self, subset: Subset, target: &Frac) -> Result<(), Stop> {
        if let Some(place) = single(subset) {
            if self.search.hand.cards[place] == *target {
                let class = self.listing.card_class(target);
                self.listing.offer(class, self.listing.forest.trees[place]);
            }
            return Ok(());
        }
        let classed = self.listing.level.is_some();
        match self.last_steps(subset, &N::from_frac(target), classed)? {
            Some(exact) if exact != *target => Err(Stop::Collision),
            Some(exact) => self.combine(0, &exact, classed, |listing, _, class, tree| {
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

    /// The place in `goals` of a value of `subset`.
    fn goal(&mut self, subset: Subset, value: &N, classed: bool) -> Result<usize, Stop> {
        let is =
            |it: &Goal<N>| it.subset == subset && it.classed == classed && it.value.same(value);
        let known = if self.index.is_empty() {
            self.goals.iter().position(is)
        } else {
            let is_at = |&place: &u32| is(&self.goals[place as usize]);
            self.index.find(hash(subset, value), is_at).map(|&place| place as usize)
        };
        if let Some(place) = known {
            return Ok(place);
        }
        let (exact, entries) = self.work_out(subset, value, classed)?;
        self.goals.reserve(if self.goals.is_empty() { FEW_GOALS / 2 } else { 1 });
        self.goals.push(Goal { subset, value: value.clone(), classed, exact, entries });
        if self.goals.len() > FEW_GOALS {
            let goals = &self.goals;
            let rehash = |&i: &u32| hash(goals[i as usize].subset, &goals[i as usize].value);
            for place in self.index.len() as u32..goals.len() as u32 {
                self.index.insert_unique(rehash(&place), place, rehash);
            }
        }
        Ok(self.goals.len() - 1)
    }

    fn work_out(
        &mut self,
        subset: Subset,
        value: &N,
        classed: bool,
    ) -> Result<(Option<Frac>, Range<u32>), Stop> {
        let (exact, start);
        if let Some(place) = single(subset) {
            (exact, start) = (self.search.hand.cards[place].clone(), self.scratch.entries.len());
            let class = if classed { self.listing.card_class(&exact) } else { None };
            self.scratch.entries.reserve(32);
            self.scratch.entries.push((class, place as u32));
        } else {
            let mark = self.scratch.steps.len();
            let Some(made) = self.last_steps(subset, value, classed)? else {
                return Ok((None, 0..0));
            };
            exact = made;
            self.scratch.fronts.clear();
            self.combine(mark, &exact, classed, |listing, fronts, class, tree| {
                fronts.offer(class, tree, |a, b| listing.forest.dominates(a, b));
            })?;
            let Scratch { entries, fronts, .. } = &mut *self.scratch;
            start = entries.len();
            fronts.for_each(|class, tree| entries.push((class, self.listing.forest.plant(tree))));
        }
        Ok((Some(exact), start as u32..self.scratch.entries.len() as u32))
    }

    /// Works out the operands of every last step to `value`, and stacks the legal steps. It returns
    /// the exact value, unless there is no step at all.
    fn last_steps(
        &mut self,
        subset: Subset,
        value: &N,
        classed: bool,
    ) -> Result<Option<Frac>, Stop> {
        let mark = self.search.store.found.len();
        self.search.joins(subset, value, Want::All)?;
        let mut exact = None;
        for place in mark..self.search.store.found.len() {
            let join = self.search.store.found[place].clone();
            let op = join.way.op;
            let classed = classed && !self.is_plain_zero(op, value.is_zero());
            let other = self.goal(join.split.large, &join.other, classed)?;
            let known = self.goal(join.split.small, &join.known, classed)?;
            let (left, right) = join.way.order(&self.goals[known], &self.goals[other]);
            let (Some(a), Some(b)) = (&left.exact, &right.exact) else { continue };
            if exact.is_none() || !N::EXACT {
                let made = op.apply(a, b).ok_or(Stop::Collision)?;
                if made.is_zero() != value.is_zero() || exact.is_some_and(|it| it != made) {
                    return Err(Stop::Collision);
                }
                exact = Some(made);
            }
            if N::EXACT || exact.as_ref().is_some_and(|it| self.rules.permits(it).is_ok()) {
                let (left, right) = (left.entries.clone(), right.entries.clone());
                self.scratch.steps.push(LastStep { op, left, right });
            }
        }
        self.search.store.found.truncate(mark);
        Ok(exact)
    }

    /// Whether a step is a product worth 0, whose class is plain 0 whatever its operands are.
    fn is_plain_zero(&self, op: Op, is_zero: bool) -> bool {
        is_zero && !op.is_additive() && self.listing.level == Some(Distinct::Essential)
    }

    /// Unstacks the last steps from `mark` on, and passes on each tree that they make.
    #[inline]
    fn combine(
        &mut self,
        mark: usize,
        value: &Frac,
        classed: bool,
        mut take: impl FnMut(&mut Listing, &mut Fronts, Class, Tree),
    ) -> Result<(), Stop> {
        let outcome = self.listing.forest.outcome(value);
        let mirrors = classed && self.listing.wants_mirrors();
        let plain_zero = classed && self.is_plain_zero(Op::Mul, value.is_zero());
        let zero = if plain_zero { self.listing.card_class(value) } else { None };
        let Scratch { entries, steps, fronts } = &mut *self.scratch;
        let held = self.search.store.memory() + size_of_val(&**entries) + size_of_val(&*self.goals);
        let classes = |range: &Range<u32>| {
            entries[range.start as usize..range.end as usize].chunk_by(|a, b| a.0 == b.0)
        };
        for LastStep { op, left, right } in steps.drain(mark..) {
            let orders = [(&left, &right), (&right, &left)];
            for &(left, right) in &orders[..1 + usize::from(mirrors && op.is_commutative())] {
                for lefts in classes(left) {
                    self.search.meter.charge(4 * (lefts.len() * right.len()) as u64)?;
                    self.search.meter.hold(held + fronts.memory() + self.listing.memory())?;
                    for rights in classes(right) {
                        let class = self.listing.joined_class(op, lefts[0].0, rights[0].0, value);
                        for (_, a) in lefts {
                            for (_, b) in rights {
                                let tree = self.listing.forest.join(op, *a, *b, outcome, !mirrors);
                                take(self.listing, fronts, class.or(zero), tree);
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

#[inline]
fn hash<N: Number>(subset: Subset, value: &N) -> u64 {
    value.fingerprint() ^ u64::from(subset).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
