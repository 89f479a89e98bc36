//! What a sweep keeps: the whole numbers in a range, or the value nearest to a target.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use frac_core::Frac;
use hashbrown::HashSet;
use make24_expr::Op;

use super::operators::{keeps_size_or_roots, may_be_whole};
use super::search::Search;
use super::set::work;
use super::sweep::{ERROR, Sink, estimate};
use crate::GaveUp;
use crate::dp::remoteness;
use crate::walk::{Halt, Walk};

/// The most targets, from the first on, that have a bit each.
const MOST_BITS: usize = 1 << 22;
const MARK_BYTES: usize = 48;

/// The whole numbers of a range that have been made.
pub(super) struct Marks {
    targets: RangeInclusive<i64>,
    /// The least and the greatest number that can be a target, or become one without a root.
    bounds: [f64; 2],
    has_roots: bool,
    bits: Vec<u64>,
    /// The marks beyond the bits.
    others: HashSet<i64>,
    marked: Vec<i64>,
    /// A sweep is satisfied with this many marks.
    enough: i128,
}

impl Marks {
    pub fn new(
        targets: RangeInclusive<i64>,
        enough: i128,
        search: &mut Search,
    ) -> Result<Self, GaveUp> {
        let (unary, [start, end]) =
            (&search.memo.unary.ops, [*targets.start() as f64, *targets.end() as f64]);
        let size = match unary.iter().all(|&op| keeps_size_or_roots(op)) {
            true => start.abs().max(end.abs()).max(2.0),
            false => f64::INFINITY,
        };
        let bounds = if unary.is_empty() { [start, end] } else { [-size, size] };
        let has_roots = unary.contains(&Op::Root);
        let bits = targets.size_hint().0.min(MOST_BITS).min(search.spare_bytes());
        let bits = vec![0; bits.div_ceil(64)];
        let marks = Self {
            targets,
            bounds,
            has_roots,
            bits,
            others: HashSet::new(),
            marked: Vec::new(),
            enough,
        };
        search.other_bytes += marks.bytes();
        search.hold(0).map(|()| marks)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.bits) + MARK_BYTES * self.marked.len()
    }

    /// The word and the bit of a number, if it has them.
    #[inline(always)]
    fn bit_of(&self, number: i64) -> Option<(usize, u64)> {
        let offset = usize::try_from(number.checked_sub(*self.targets.start())?).ok()?;
        (offset / 64 < self.bits.len()).then_some((offset / 64, 1 << (offset % 64)))
    }

    #[inline(always)]
    pub fn has(&self, number: i64) -> bool {
        match self.bit_of(number) {
            Some((word, bit)) => self.bits[word] & bit != 0,
            None => self.others.contains(&number),
        }
    }

    /// Marks a target that has no mark yet.
    pub fn mark(&mut self, target: i64) {
        match self.bit_of(target) {
            Some((word, bit)) => self.bits[word] |= bit,
            None => _ = self.others.insert(target),
        }
        self.marked.push(target);
    }

    /// Whether square roots may take a number beyond the bounds to a whole one within them. A root
    /// has no greater relative error than the number.
    fn may_have_root(&self, mut size: f64, error: f64) -> bool {
        let relative = error / size;
        while size * (1.0 - relative) > self.bounds[1] {
            size = size.sqrt();
            if !nearest_whole(size, size * (relative + ERROR)).1 {
                return false;
            }
        }
        true
    }

    pub fn into_sorted(mut self) -> Vec<i64> {
        self.marked.sort_unstable();
        self.marked
    }
}

/// The nearest whole number, and false only if `estimate` is farther from it than `error`.
#[inline(always)]
fn nearest_whole(estimate: f64, error: f64) -> (f64, bool) {
    /// Adding this drops the fraction of any number whose error leaves it one.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let whole = estimate + ROUNDER - ROUNDER;
    (whole, (estimate - whole).abs().partial_cmp(&error) != Some(Ordering::Greater))
}

impl Sink for Marks {
    /// All that a marked number can be turned into was marked with it.
    #[inline(always)]
    fn wants(&self, estimate: f64, error: f64) -> bool {
        let (whole, is_near) = nearest_whole(estimate, error);
        if !is_near {
            false
        } else if (estimate + error < self.bounds[0]) | (estimate - error > self.bounds[1]) {
            self.has_roots && self.may_have_root(estimate.abs(), error)
        } else {
            !(error < 0.25 && self.has(whole as i64))
        }
    }

    #[inline(always)]
    fn wants_step(&self, op: Op, left: &Frac, right: &Frac) -> bool {
        may_be_whole(op, left, right)
    }

    #[inline(always)]
    fn take(&mut self, search: &mut Search, value: &Frac) -> Walk {
        if !value.is_integer() {
            return Ok(());
        }
        search.each_after(value, &mut |search, value| {
            let is_new = |number: &i64| self.targets.contains(number) && !self.has(*number);
            let Some(target) = value.to_i64().filter(is_new) else { return Ok(()) };
            self.mark(target);
            search.other_bytes += MARK_BYTES;
            search.hold(0)?;
            if self.marked.len() as i128 >= self.enough { Err(Halt::Satisfied) } else { Ok(()) }
        })
    }
}

/// The value nearest to a target so far.
pub(super) struct Nearest<'a> {
    target: &'a Frac,
    goal: f64,
    /// Whether no step of one operand can follow.
    is_last: bool,
    /// The value, after its [`remoteness`].
    best: Option<((Frac, Frac, bool), Frac)>,
    /// No nearer value is farther from the `goal` than this.
    reach: f64,
}

impl<'a> Nearest<'a> {
    pub fn new(target: &'a Frac, search: &Search) -> Self {
        let is_last = search.memo.unary.ops.is_empty();
        Self { target, goal: target.to_f64(), is_last, best: None, reach: f64::INFINITY }
    }

    pub fn into_value(self) -> Option<Frac> {
        self.best.map(|(_, value)| value)
    }

    #[inline(always)]
    fn is_far(&self, estimate: f64, error: f64) -> bool {
        (estimate - self.goal).abs() > self.reach + error
    }
}

impl Sink for Nearest<'_> {
    #[inline(always)]
    fn wants(&self, estimate: f64, error: f64) -> bool {
        !(self.is_last & self.is_far(estimate, error))
    }

    #[inline(always)]
    fn wants_step(&self, _: Op, _: &Frac, _: &Frac) -> bool {
        true
    }

    #[inline(always)]
    fn take(&mut self, search: &mut Search, value: &Frac) -> Walk {
        search.each_after(value, &mut |search, value| {
            if self.is_far(estimate(value), ERROR * estimate(value).abs()) {
                return Ok(());
            }
            let key = remoteness(value, self.target);
            search.meter.charge(4 * work(&key.0))?;
            if self.best.as_ref().is_none_or(|(best, _)| key < *best) {
                let distance = key.0.to_f64();
                self.reach = distance + ERROR * (distance + self.goal.abs());
                self.best = Some((key, value.clone()));
            }
            Ok(())
        })
    }
}
