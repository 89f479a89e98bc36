//! A forward pass that keeps few values. Floats pass over the last steps that cannot give one.

use std::ops::RangeInclusive;
use std::sync::Arc;

use frac_core::Frac;
use make24_expr::Op;

use super::groups::{Id, Split};
use super::search::{Search, Steps};
use super::set::{Set, VALUE_BYTES};
use crate::GaveUp;
use crate::walk::Walk;

/// A large side whose values take more steps than this is swept instead of kept.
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
                self.splits(part)?
                    .into_iter()
                    .rev()
                    .try_for_each(|it| self.sweep_split(it, sink))?;
            }
        }
        Ok(())
    }

    /// The side that lacks one card has most of all the values, and each is used only a few times,
    /// so it is swept in turn. Keeping them still pays under whole steps, where very many steps
    /// give the same value, and where each repeat would be put through steps of one operand.
    fn sweep_split(&mut self, split: Split, sink: &mut impl Sink) -> Walk {
        self.build_sides(split.large)?;
        let most_steps = match self.memo.unary.ops.is_empty() {
            true => MOST_STEPS_TO_KEEP,
            false => (self.spare_bytes() / VALUE_BYTES) as u64,
        };
        let is_kept = self.memo.groups[split.small].size > 1
            || !self.memo.pass.rules.fractions
            || self.steps_to_build(split.large)? <= Some(most_steps);
        if is_kept {
            return self.sweep_pairs(split, sink);
        }
        let last = &mut self.last_step(split, sink)?;
        self.each_numeral(split.large, &mut |search, value| last.take(search, value))?;
        self.splits(split.large)?.into_iter().try_for_each(|inner| self.sweep_pairs(inner, last))
    }

    fn sweep_pairs(&mut self, split: Split, sink: &mut impl Sink) -> Walk {
        let mut last = self.last_step(split, sink)?;
        self.values(split.large)?.iter().try_for_each(|large| last.pair(self, large))
    }

    fn last_step<'a, S>(
        &mut self,
        split: Split,
        sink: &'a mut S,
    ) -> Result<LastStep<'a, S>, GaveUp> {
        let (small, steps) = (self.values(split.small)?, self.memo.steps(split.side));
        let (estimates, wider) = (small.iter().map(estimate).collect(), steps.filter(|_| false));
        let is_basic = wider.0 == 0 && self.memo.unary.ops.is_empty();
        Ok(LastStep { small, estimates, steps, wider, is_basic, sink })
    }
}

/// The steps over one split. It is itself a sink for the values of the large side.
struct LastStep<'a, S> {
    small: Arc<Set>,
    estimates: Vec<f64>,
    steps: Steps,
    /// Those of the `steps` that floats say nothing about.
    wider: Steps,
    /// Whether only `+ - * /` can follow a value of the large side.
    is_basic: bool,
    sink: &'a mut S,
}

impl<S: Sink> LastStep<'_, S> {
    /// The steps, less those of `+ - * /` whose result the sink has no use for.
    #[inline(always)]
    fn wanted(&self, a: f64, b: f64, error: f64) -> Steps {
        self.steps.filter(
            #[inline(always)]
            |step| {
                let result = [a + b, a - b, b - a, a * b, a / b, b / a][step];
                self.sink
                    .wants(result, error * if step < 3 { a.abs() + b.abs() } else { result.abs() })
            },
        )
    }

    /// Feeds the sink the steps of `large` with each value of the small side.
    #[inline(always)]
    fn pair(&mut self, search: &mut Search, large: &Frac) -> Walk {
        let b = estimate(large);
        for (small, &a) in self.small.iter().zip(&self.estimates) {
            let mut open = self.wanted(a, b, ERROR);
            for (op, is_small_left) in self.wider.iter() {
                let (left, right) = if is_small_left { (small, large) } else { (large, small) };
                open.0 ^= u32::from(!self.sink.wants_step(op, left, right))
                    * Steps::bit(op, is_small_left);
            }
            if open.0 != 0 {
                search
                    .each_step(open, small, large, &mut |search, it| self.sink.take(search, it))?;
            }
        }
        Ok(search.meter.charge(self.small.len() as u64 * if self.is_basic { 1 } else { 2 })?)
    }
}

impl<S: Sink> Sink for LastStep<'_, S> {
    /// An estimate that has lost most of its precision to cancelling says nothing.
    #[inline(always)]
    fn wants(&self, estimate: f64, error: f64) -> bool {
        let is_precise = error < 100.0 * ERROR * estimate.abs();
        let is_wanted = |&a: &f64| self.wanted(a, estimate, 400.0 * ERROR).0 != 0;
        !(self.is_basic && is_precise) || self.estimates.iter().any(is_wanted)
    }

    #[inline(always)]
    fn wants_step(&self, _: Op, _: &Frac, _: &Frac) -> bool {
        true
    }

    #[inline]
    fn take(&mut self, search: &mut Search, value: &Frac) -> Walk {
        search.each_after(value, &mut |search, large| self.pair(search, large))
    }
}
