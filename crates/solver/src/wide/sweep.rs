//! A forward pass that keeps few values. Floats pass over the last steps that cannot give one.

use std::ops::RangeInclusive;

use frac_core::Frac;
use make24_expr::Op;

use super::groups::{Id, Split};
use super::search::{Search, Steps, Walk};
use crate::GaveUp;

/// A large side whose values take more steps than this is walked through instead of kept.
const MOST_STEPS_TO_KEEP: u64 = 1 << 18;
/// One step on floats errs by far less than this part of the size of what it adds or makes.
pub(super) const ERROR: f64 = 1e-14;

/// What a sweep feeds: the values of a hand before any last step of one operand.
pub(super) trait Sink {
    /// False only if no number within `error` of `estimate` is of use. Either may be NaN.
    fn wants(&self, estimate: f64, error: f64) -> bool;
    /// False only if the result of this step, which is not one of `+ - * /`, is of no use.
    fn wants_step(&self, op: Op, left: &Frac, right: &Frac) -> bool;
    fn take(&mut self, search: &mut Search, value: &Frac) -> Walk;
}

/// NaN for a number so long that steps on it could leave the range of floats.
#[inline(always)]
pub(super) fn estimate(value: &Frac) -> f64 {
    value.to_pair().map_or(f64::NAN, |(above, below)| above as f64 / below as f64)
}

impl Search<'_> {
    /// Sweeps the parts of a hand. The splits whose sides are quickest to make come first.
    pub fn sweep(&mut self, all: Id, sizes: RangeInclusive<u8>, sink: &mut impl Sink) -> Walk {
        for size in sizes {
            for part in self.parts(all, size)? {
                self.each_numeral(part, &mut |search, value| sink.take(search, value))?;
                let mut splits = Vec::new();
                while let Some(split) = self.split(part, splits.len())? {
                    splits.push(split);
                }
                splits.into_iter().rev().try_for_each(|split| self.sweep_split(split, sink))?;
            }
        }
        Ok(())
    }

    fn sweep_split(&mut self, split: Split, sink: &mut impl Sink) -> Walk {
        self.ready_large_side(split)?;
        let (small, steps) = (self.values(split.small)?, self.memo.steps(split.side));
        let estimates: Vec<_> = small.iter().map(estimate).collect();
        let wider = steps.filter([false; 6]);
        self.each_value(split.large, &mut |search, large| {
            let b = estimate(large);
            for (small, &a) in small.iter().zip(&estimates) {
                let sum = |sum: f64| sink.wants(sum, ERROR * (a.abs() + b.abs()));
                let product = |product: f64| sink.wants(product, ERROR * product.abs());
                let sums = [sum(a + b), sum(a - b), sum(b - a)];
                let products = [product(a * b), product(a / b), product(b / a)];
                let mut open = steps.filter([
                    sums[0],
                    sums[1],
                    sums[2],
                    products[0],
                    products[1],
                    products[2],
                ]);
                for (op, is_small_left) in wider.iter() {
                    let (left, right) = if is_small_left { (small, large) } else { (large, small) };
                    open.0 ^= u32::from(!sink.wants_step(op, left, right))
                        * Steps::bit(op, is_small_left);
                }
                if open.0 != 0 {
                    search
                        .each_step(open, small, large, &mut |search, it| sink.take(search, it))?;
                }
            }
            Ok(search.meter.charge(small.len() as u64)?)
        })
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
}
