//! Intervals of floats that are sure to hold some exact values. They only point at candidates.

use std::hint::select_unpredictable;
use std::ops::Range;

use frac_core::search::Exact;
use make24_expr::Basic;

use super::ways::Way;

/// From `low` to `high`, both included.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
}

/// Floats are trusted between this size and its reciprocal.
const HUGE: f64 = 1e300;

/// Far more than the rounding error of a few float operations on numbers of this size.
#[inline]
pub(super) fn margin(size: f64) -> f64 {
    size * 1e-14 + 1.0 / HUGE
}

/// The float `key` of a value, or NaN where it has overflowed or underflowed.
#[inline]
pub(super) fn trusted<N: Exact>(value: &N, key: f64) -> f64 {
    if key.is_normal() || value.is_zero() { key } else { f64::NAN }
}

impl Span {
    pub const ALL: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    /// A little more than the span between two rounded ends. Their errors are relative to their own
    /// sizes plus `size`.
    #[inline]
    pub fn around(a: f64, b: f64, size: f64) -> Self {
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        let (low, high) =
            (if low < HUGE { low } else { HUGE }, if high > -HUGE { high } else { -HUGE });
        Self { low: low - margin(low.abs() + size), high: high + margin(high.abs() + size) }
    }

    /// Where the other operand must lie for `way` to give a result in this span. Only a divisor has
    /// a second place: it may be positive or negative. `known` is [`trusted`].
    #[inline(always)]
    pub fn operands(self, way: Way, known: f64) -> [Option<Self>; 2] {
        let Self { low, high } = self;
        if known.is_nan() {
            return [Some(Self::ALL), None];
        } else if known == 0.0 && !way.op.is_additive() {
            return [(way.absorbs() && low <= 0.0 && 0.0 <= high).then_some(Self::ALL), None];
        }
        let span = match (way.op, way.is_known_left()) {
            (Basic::Add, _) => Self::around(low - known, high - known, known.abs()),
            (Basic::Sub, true) => Self::around(known - high, known - low, known.abs()),
            (Basic::Sub, false) => Self::around(low + known, high + known, known.abs()),
            (Basic::Mul, _) => Self::around(low / known, high / known, 0.0),
            (Basic::Div, false) => Self::around(low * known, high * known, 0.0),
            (Basic::Div, true) => {
                return Self::around(low / known, high / known, 0.0).reciprocals();
            }
        };
        [Some(span), None]
    }

    #[inline]
    fn reciprocals(self) -> [Option<Self>; 2] {
        let side = |near: f64, far: f64| {
            (far > 0.0).then(|| (1.0 / far, if near > 0.0 { 1.0 / near } else { f64::INFINITY }))
        };
        [
            side(self.low, self.high).map(|(a, b)| Self::around(a, b, 0.0)),
            side(-self.high, -self.low).map(|(a, b)| Self::around(-a, -b, 0.0)),
        ]
    }

    /// The places of the ascending `keys` that lie in the span.
    #[inline]
    pub fn find(self, keys: &[f64]) -> Range<usize> {
        if self.is_outside(keys) {
            return 0..0;
        }
        let [places] = Self::find_each([self], keys);
        places
    }

    /// [`Self::find`] for several spans. Binary searches in step wait for memory only once.
    #[inline(always)]
    pub fn find_each<const COUNT: usize>(
        spans: [Self; COUNT],
        keys: &[f64],
    ) -> [Range<usize>; COUNT] {
        let (mut places, mut length) = ([(0, 0); COUNT], keys.len());
        while length > 0 {
            // The last round steps over the one key that is left.
            let (half, step) = (length / 2, (length / 2).max(1));
            for ((start, end), span) in places.iter_mut().zip(&spans) {
                *start += select_unpredictable(keys[*start + half] < span.low, step, 0);
                *end += select_unpredictable(keys[*end + half] <= span.high, step, 0);
            }
            length -= step;
        }
        places.map(|(start, end)| start..end)
    }

    /// Whether any of the ascending `keys` lies in the span.
    #[inline]
    pub fn holds_any(self, keys: &[f64]) -> bool {
        let first = || keys.get(keys.partition_point(|&key| key < self.low));
        !self.is_outside(keys) && first().is_some_and(|&key| key <= self.high)
    }

    #[inline]
    fn is_outside(self, keys: &[f64]) -> bool {
        keys.last().is_none_or(|&last| last < self.low) || keys[0] > self.high
    }
}
