//! The calls that ask what a hand can make: all values, those in a range, and the nearest.

use std::cell::Cell;
use std::ops::RangeInclusive;

use frac_core::Frac;
use hashbrown::HashSet;
use make24_expr::Op;

use super::Deal;
use super::groups::{Id, Split};
use super::operators::may_be_whole;
use super::search::{Halt, Search, Walk, satisfied};
use super::set::{Set, work};
use crate::{Cards, Closest, Engine, GaveUp, Puzzle, Rules, Solver};

/// A large side whose values take more steps than this is walked through instead of kept.
const MOST_STEPS_TO_KEEP: u64 = 1 << 18;
const MARK_BYTES: usize = 40;

impl Solver {
    fn deal_cards(&mut self, cards: &Cards, rules: Rules) -> Deal {
        self.deal(&cards.clone().to_make(0).expect("zero is within the limits").with_rules(rules))
    }

    pub(crate) fn wide_reachable(
        &mut self,
        cards: &Cards,
        rules: Rules,
    ) -> Result<Vec<Frac>, GaveUp> {
        let deal = self.deal_cards(cards, rules);
        let (mut search, all) = self.wide.search(deal.full_pass(), &deal.row, &mut self.meter);
        let mut set = Set::default();
        search.build_sides(all)?;
        for size in deal.sizes() {
            search
                .parts(all, size)?
                .into_iter()
                .try_for_each(|it| search.add_values(it, &mut set))?;
        }
        let mut values = set.into_values();
        search.meter.charge(values.iter().map(work).sum::<u64>() * 8)?;
        values.sort_unstable();
        Ok(values)
    }

    /// Marks what a forward pass makes, until so few targets are left that a search for each is
    /// quicker.
    pub(crate) fn wide_reachable_in(
        &mut self,
        cards: &Cards,
        rules: Rules,
        targets: RangeInclusive<i64>,
    ) -> Result<Vec<i64>, GaveUp> {
        let deal = self.deal_cards(cards, rules);
        let length = i128::from(*targets.end()) - i128::from(*targets.start()) + 1;
        let enough = length - self.few_targets(&deal)?;
        let (mut search, all) = self.wide.search(deal.full_pass(), &deal.row, &mut self.meter);
        let mut reached = HashSet::new();
        let mut mark = |search: &mut Search, value: &Frac| {
            if value.to_i64().is_some_and(|it| targets.contains(&it) && reached.insert(it)) {
                search.other_bytes += MARK_BYTES;
                search.hold(0)?;
                if reached.len() as i128 >= enough {
                    return Err(Halt::Satisfied);
                }
            }
            Ok(())
        };
        let mut visit = |search: &mut Search, value: &Frac| match value.is_integer() {
            true => search.each_after(value, &mut mark),
            false => Ok(()),
        };
        if enough <= 0 || satisfied(search.sweep(all, deal.sizes(), may_be_whole, &mut visit))? {
            let engine = std::mem::replace(&mut self.engine, Engine::Dp);
            let searched = targets.into_iter().try_for_each(|target| {
                if !reached.contains(&target) && self.wide_makes(&deal, &target.into())? {
                    reached.insert(target);
                }
                self.meter.charge(1)?;
                self.meter.hold(self.wide.bytes() + MARK_BYTES * reached.len())
            });
            self.engine = engine;
            searched?;
        }
        let mut reached: Vec<_> = reached.into_iter().collect();
        reached.sort_unstable();
        Ok(reached)
    }

    /// About how many searches cost as much as a forward pass. Over an even split a search goes
    /// through one side, and the pass through the other too, whose size is guessed from a sample.
    fn few_targets(&mut self, deal: &Deal) -> Result<i128, GaveUp> {
        let half = deal.row.len().div_ceil(2);
        let sample = &deal.row[..half.min(4)];
        let (mut search, sample_id) = self.wide.search(deal.full_pass(), sample, &mut self.meter);
        let values = search.values(sample_id)?.len() as i128;
        Ok(values * 16_i128.pow((half - sample.len()) as u32) / 8)
    }

    pub(crate) fn wide_closest(&mut self, puzzle: &Puzzle) -> Result<Option<Closest>, GaveUp> {
        self.engine.check(puzzle.rules()).or(Err(GaveUp::Work))?;
        let (deal, target) = (self.deal(puzzle), puzzle.target());
        let closest =
            |value: Frac, solution| Closest { distance: (&value - target).abs(), value, solution };
        if let Some(solution) = self.wide_one(&deal, target)? {
            return Ok(Some(closest(target.clone(), solution)));
        }
        let (mut search, all) = self.wide.search(deal.full_pass(), &deal.row, &mut self.meter);
        let Some(value) = search.nearest(all, deal.sizes(), target)? else { return Ok(None) };
        Ok(self.wide_one(&deal, &value)?.map(|solution| closest(value, solution)))
    }
}

impl Search<'_> {
    /// Visits what the parts of a hand make before any last step of one operand, but for the steps
    /// that `is_wanted` rules out. The splits whose sides are quickest to make come first.
    #[inline(always)]
    fn sweep(
        &mut self,
        all: Id,
        sizes: RangeInclusive<u8>,
        is_wanted: impl Fn(Op, &Frac, &Frac) -> bool + Copy,
        visit: &mut impl FnMut(&mut Self, &Frac) -> Walk,
    ) -> Walk {
        for size in sizes {
            for part in self.parts(all, size)? {
                self.each_numeral(part, visit)?;
                let mut splits = Vec::new();
                while let Some(split) = self.split(part, splits.len())? {
                    splits.push(split);
                }
                for &split in splits.iter().rev() {
                    self.ready_large_side(split)?;
                    self.each_step(split, is_wanted, visit)?;
                }
            }
        }
        Ok(())
    }

    /// The side that lacks one card has most of all the values, and each is used only a few times.
    /// Under whole steps, though, so many steps give the same value that keeping them still pays.
    fn ready_large_side(&mut self, Split { small, large, .. }: Split) -> Result<(), GaveUp> {
        self.build_sides(large)?;
        let is_walked = self.memo.groups[small].size == 1
            && self.memo.pass.rules.fractions
            && self.steps_to_build(large)? > Some(MOST_STEPS_TO_KEEP);
        if is_walked { Ok(()) } else { self.values(large).map(drop) }
    }

    fn nearest(
        &mut self,
        all: Id,
        sizes: RangeInclusive<u8>,
        target: &Frac,
    ) -> Result<Option<Frac>, GaveUp> {
        // Floats pass over what is farther than the best so far by much more than their error.
        let (goal, reach) = (target.to_f64(), Cell::new(f64::INFINITY));
        let is_far = |value: f64, size: f64| {
            (value - goal).abs() > reach.get() + 1e-12 * (size + goal.abs() + reach.get())
        };
        let is_last = self.memo.unary.ops.is_empty();
        let is_wanted = |op, left: &Frac, right: &Frac| {
            let (a, b) = (left.to_f64(), right.to_f64());
            let (value, size) = match op {
                _ if !is_last || left.to_pair().and(right.to_pair()).is_none() => return true,
                Op::Add => (a + b, a.abs() + b.abs()),
                Op::Sub => (a - b, a.abs() + b.abs()),
                Op::Mul => (a * b, (a * b).abs()),
                Op::Div => (a / b, (a / b).abs()),
                _ => return true,
            };
            !is_far(value, size)
        };
        let mut best: Option<(Frac, Frac, bool, Frac)> = None;
        let mut offer = |_: &mut Self, value: &Frac| {
            if !is_far(value.to_f64(), value.to_f64().abs()) {
                let key = ((value - target).abs(), value.abs(), value.is_negative(), value.clone());
                if best.as_ref().is_none_or(|best| key < *best) {
                    // A distance too small for a float must not pass for none at all.
                    reach.set(key.0.to_f64() + f64::MIN_POSITIVE);
                    best = Some(key);
                }
            }
            Ok(())
        };
        let mut visit = |search: &mut Self, value: &Frac| search.each_after(value, &mut offer);
        satisfied(self.sweep(all, sizes, is_wanted, &mut visit))?;
        Ok(best.map(|(.., value)| value))
    }
}
