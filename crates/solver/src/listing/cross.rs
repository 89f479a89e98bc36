//! Joins every tree of one goal with every tree of another: the inner loop of a listing.

use std::ops::Range;

use frac_core::Frac;
use make24_expr::{Basic, Distinct};

use super::forest::Outcome;
use super::order::Rough;
use super::{Context, Fronts, Listing, Tree};
use crate::GaveUp;
use crate::budget::Meter;

/// An operator, and the places in the forest of the trees on each side of it.
pub(crate) struct LastStep {
    pub op: Basic,
    pub left: Range<u32>,
    pub right: Range<u32>,
}

/// The making of the trees of one value.
pub(crate) struct Cross<'a> {
    pub listing: &'a mut Listing,
    pub value: &'a Frac,
    /// Whether the trees are told apart by class.
    pub classed: bool,
    pub context: &'a Context,
    /// Where the trees compete, unless they are whole solutions. One that is alone in its class is
    /// planted at once.
    pub fronts: Option<&'a mut Fronts>,
    pub meter: &'a mut Meter,
    /// The bytes that the search holds besides.
    pub other_bytes: usize,
}

impl Listing {
    /// Whether a step is a product worth 0, whose class is plain 0 whatever its operands are.
    #[inline]
    pub fn is_plain_zero(&self, op: Basic, is_zero: bool) -> bool {
        is_zero && !op.is_additive() && self.level == Some(Distinct::Essential)
    }
}

impl Cross<'_> {
    /// Makes and keeps the trees of `steps`.
    pub fn run(mut self, steps: impl Iterator<Item = LastStep>) -> Result<(), GaveUp> {
        let outcome = self.listing.forest.outcome(self.value);
        for step in steps {
            self.meter.charge(1 + step.left.len() as u64 * step.right.len() as u64 / 4)?;
            // A copy for each operator has no branch on it.
            match step.op {
                _ if !self.listing.shortcuts.flat_only => self.join_all(&step, outcome),
                Basic::Add => self.join_flat(Basic::Add, &step, outcome),
                Basic::Sub => self.join_flat(Basic::Sub, &step, outcome),
                Basic::Mul => self.join_flat(Basic::Mul, &step, outcome),
                Basic::Div => self.join_flat(Basic::Div, &step, outcome),
            }?;
        }
        Ok(())
    }

    fn join_all(&mut self, step: &LastStep, outcome: Outcome) -> Result<(), GaveUp> {
        let LastStep { op, left, right } = step;
        let is_symmetric = left == right && op.is_commutative() && !self.listing.wants_mirrors();
        for a in left.clone() {
            for b in if is_symmetric { a } else { right.start }..right.end {
                self.keep(*op, &self.listing.forest.join(*op, a, b, outcome))?;
            }
        }
        Ok(())
    }

    /// Appends each member on the right to each chain on the left that it is in order after.
    #[inline(always)]
    fn join_flat(&mut self, op: Basic, step: &LastStep, outcome: Outcome) -> Result<(), GaveUp> {
        let LastStep { left: chains, right: members, .. } = step;
        // The trees of one value that can be a member all have one place.
        let trees = &self.listing.forest.trees;
        let Some(first) = members.clone().find(|&b| !trees[b as usize].is_kin(op as u8)) else {
            return Ok(());
        };
        let place = trees[first as usize].place.inverted_if(!op.is_commutative());
        let is_padding = op == Basic::Div
            && place.size(false) == Rough::ONE
            && self.listing.level == Some(Distinct::Essential)
            && *self.value > Frac::ONE;
        for a in chains.clone() {
            let chain = &self.listing.forest.trees[a as usize];
            let last = chain.last_member(op.op());
            if last > place || is_padding && self.context.prefers_factor(chain) {
                continue;
            }
            // Of the two orders of members with one place, only one is made.
            let is_tied = op.is_commutative() && last == place && !chain.is_kin(op as u8);
            for b in first..members.end {
                let forest = &self.listing.forest;
                if !(forest.trees[b as usize].is_kin(op as u8)
                    || is_tied && forest.compare_shapes(b, a).is_lt())
                {
                    self.keep(op, &forest.append(op, a, b, outcome))?;
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn keep(&mut self, op: Basic, tree: &Tree) -> Result<(), GaveUp> {
        let Self { listing, classed, value, .. } = self;
        if !listing.admits(tree) {
            return Ok(());
        }
        let is_alone = *classed && listing.is_alone(tree);
        let class = if is_alone || !*classed {
            None
        } else if listing.is_plain_zero(op, value.is_zero()) {
            Some(listing.forms.number(value))
        } else {
            let (left, right) = (listing.class_of(tree.left), listing.class_of(tree.right));
            Some(listing.forms.join(op, left, right, value))
        };
        match &mut self.fronts {
            None => _ = listing.offer(class, *tree),
            Some(_) if is_alone => _ = listing.forest.plant(*tree),
            Some(fronts) => {
                _ = fronts.offer(class, *tree, |a, b| listing.forest.dominates(a, b, self.context))
            }
        }
        listing.made = listing.made.wrapping_add(1);
        if listing.made == 0 {
            let fronts = self.fronts.as_ref().map_or(0, |fronts| fronts.memory());
            self.meter.charge(8 * 256)?;
            self.meter.hold(self.other_bytes + fronts + listing.memory())?;
        }
        Ok(())
    }
}
