//! The fast exact number type.

use super::{Exact, Number, mix};
use crate::Frac;

/// An unreduced fraction whose two integers are held exactly in `f64`s.
///
/// Any operation keeps `|numerator| + |denominator|` within the product of the operands' sums.
/// So while [`Quick::holds`] the inputs and each is used at most once, nothing is ever rounded and
/// no gcd is needed. Equal fractions then have the same rounded quotient, which serves as a hash.
#[derive(Clone, Copy, Debug)]
pub struct Quick {
    numerator: f64,
    denominator: f64,
}

impl Quick {
    /// Whether every expression that uses each of `values` at most once is computed exactly: the
    /// product of `|p| + q` over all values `p/q` is below 2^53.
    pub fn holds<'a>(values: impl IntoIterator<Item = &'a Frac>) -> bool {
        // Floats are exact below the bound, and no rounding brings a greater product under it.
        let bound = values.into_iter().try_fold(1.0, |bound, value| {
            value.to_pair().map(|(p, q)| bound * ((p as f64).abs() + q as f64))
        });
        bound.is_some_and(|bound| bound < (1_u64 << 53) as f64)
    }

    #[cold]
    #[inline(never)]
    fn same_in_full(self, other: Self) -> bool {
        let wide = |a: f64, b: f64| i128::from(a as i64) * i128::from(b as i64);
        wide(self.numerator, other.denominator) == wide(other.numerator, self.denominator)
    }

    #[inline]
    fn quotient(&self) -> f64 {
        self.numerator / self.denominator
    }
}

impl Number for Quick {
    const EXACT: bool = true;
    const COST: u64 = 1;

    #[inline]
    fn from_frac(value: &Frac) -> Self {
        let (p, q) = value.to_pair().unwrap_or_default();
        Self { numerator: p as f64, denominator: q as f64 }
    }

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        let numerator = self.numerator * other.denominator + other.numerator * self.denominator;
        Self { numerator, denominator: self.denominator * other.denominator }
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        let numerator = self.numerator * other.denominator - other.numerator * self.denominator;
        Self { numerator, denominator: self.denominator * other.denominator }
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        let numerator = self.numerator * other.numerator;
        Self { numerator, denominator: self.denominator * other.denominator }
    }

    #[inline]
    fn over(&self, other: &Self) -> Self {
        self.times(&Self { numerator: other.denominator, denominator: other.numerator })
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.numerator == 0.0
    }

    #[inline]
    fn is_negative(&self) -> bool {
        self.numerator * self.denominator < 0.0
    }

    /// A fraction `n/d` that is not whole lies at least `1/d` from any integer. With `n` below
    /// 2^53 that is more than the rounding error, so its quotient is not whole either.
    #[inline]
    fn is_fractional(&self) -> bool {
        let quotient = self.quotient();
        quotient as i64 as f64 != quotient
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        let (left, right) =
            (self.numerator * other.denominator, other.numerator * self.denominator);
        // Products below 2^53 are exact. Larger ones may only have been rounded to the same float.
        if left.abs() < (1_u64 << 53) as f64 {
            left == right
        } else {
            left == right && self.same_in_full(*other)
        }
    }

    #[inline]
    fn fingerprint(&self) -> u64 {
        // The shift drops the sign, also that of -0.0.
        mix(self.quotient().to_bits() << 1)
    }

    #[inline]
    fn to_whole(&self) -> Option<i64> {
        (!self.is_fractional()).then(|| self.quotient() as i64)
    }

    #[inline]
    fn ceiling<'a>(inputs: impl Iterator<Item = &'a Self>) -> f64 {
        inputs.map(|input| input.numerator.abs() + input.denominator.abs()).product()
    }

    #[inline]
    fn too_large_for<'a>(&self, inputs: impl Iterator<Item = &'a Self>) -> Option<Frac> {
        let bound = Self::ceiling(inputs) * (self.numerator.abs() + self.denominator.abs());
        (bound >= (1_u64 << 53) as f64).then(|| self.to_frac())
    }

    /// Rounding cannot matter: a product below 2^53 is exact, and a larger one is never exceeded.
    #[inline]
    fn exceeds(&self, ceiling: f64) -> bool {
        let (above, below) = (self.numerator.abs(), self.denominator.abs());
        (above > below * ceiling) | (above != 0.0) & (below > above * ceiling)
    }
}

impl Exact for Quick {
    const ROUNDS_TO_NEAREST: bool = true;

    #[inline]
    fn to_frac(&self) -> Frac {
        match (self.numerator as i64, self.denominator as i64) {
            (whole, 1) => whole.into(),
            (above, below) => Frac::new(above, below).unwrap_or_default(),
        }
    }

    #[inline]
    fn to_f64(&self) -> f64 {
        self.quotient()
    }

    /// Has no branch and no float-to-integer conversion, so that loops over it vectorise.
    #[inline]
    fn offset(&self, start: i32, length: u32) -> u32 {
        // Adding this rounds a value below 2^51 in size to an integer, kept in the low bits.
        const SHIFT: f64 = (3_u64 << 51) as f64;
        let quotient = self.quotient();
        let shifted = quotient + SHIFT;
        let first = SHIFT.to_bits().wrapping_add_signed(start.into());
        let distance = shifted.to_bits().wrapping_sub(first).min(length.into());
        if shifted - SHIFT == quotient { distance as u32 } else { length }
    }
}
