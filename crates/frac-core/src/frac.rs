//! How a fraction is stored, converted and compared.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::num::NonZeroI64;
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

/// An exact fraction of any size, always in lowest terms.
#[derive(Clone)]
pub struct Frac(pub(crate) Repr);

/// A value is `Big` only when it does not fit `Small`, so each value has one representation.
#[derive(Clone)]
pub(crate) enum Repr {
    /// The denominator is positive. The numerator is never `i64::MIN`, so it can be negated.
    Small(i64, NonZeroI64),
    Big(Arc<BigRational>),
}

pub(crate) const UNIT: NonZeroI64 = NonZeroI64::new(1).unwrap();

impl Frac {
    /// The number 0.
    pub const ZERO: Self = Self(Repr::Small(0, UNIT));
    /// The number 1.
    pub const ONE: Self = Self(Repr::Small(1, UNIT));

    /// `numerator / denominator`, or `None` when the denominator is zero.
    pub fn new(numerator: i64, denominator: i64) -> Option<Self> {
        Self::from(numerator).checked_div(&Self::from(denominator))
    }

    /// Takes a pair in lowest terms with a positive denominator.
    #[inline]
    pub(crate) fn from_reduced(numerator: i128, denominator: i128) -> Self {
        Self::small(numerator.try_into().ok(), denominator.try_into().ok())
            .unwrap_or_else(|| Self::widen(numerator, denominator))
    }

    #[cold]
    fn widen(numerator: i128, denominator: i128) -> Self {
        Self(Repr::Big(Arc::new(BigRational::new_raw(numerator.into(), denominator.into()))))
    }

    /// Takes a ratio in lowest terms with a positive denominator.
    pub(crate) fn from_reduced_big(ratio: BigRational) -> Self {
        Self::small(ratio.numer().to_i64(), ratio.denom().to_i64())
            .unwrap_or_else(|| Self(Repr::Big(Arc::new(ratio))))
    }

    #[inline]
    fn small(numerator: Option<i64>, denominator: Option<i64>) -> Option<Self> {
        let numerator = numerator.filter(|&n| n != i64::MIN)?;
        Some(Self(Repr::Small(numerator, NonZeroI64::new(denominator?)?)))
    }

    /// The numerator and the positive denominator, when both are below 2^63 in size.
    #[inline]
    pub fn to_pair(&self) -> Option<(i64, i64)> {
        match self.0 {
            Repr::Small(numerator, denominator) => Some((numerator, denominator.get())),
            Repr::Big(_) => None,
        }
    }

    /// The value as an `i64`, when it is whole and fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match &self.0 {
            Repr::Small(numerator, denominator) => (*denominator == UNIT).then_some(*numerator),
            Repr::Big(big) => big_to_i64(big),
        }
    }

    /// The value as an `i64`, when it is whole and below 2^53 in size, so that no reader of JSON
    /// rounds it.
    #[inline]
    pub fn to_safe_integer(&self) -> Option<i64> {
        self.to_i64().filter(|integer| integer.unsigned_abs() < 1 << 53)
    }

    /// An approximation, good to a few units in the last place.
    #[inline]
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Small(numerator, denominator) => *numerator as f64 / denominator.get() as f64,
            Repr::Big(big) => big.to_f64().unwrap_or(f64::NAN),
        }
    }

    /// The value as num-rational's big type.
    pub fn to_big(&self) -> Cow<'_, BigRational> {
        match &self.0 {
            Repr::Small(n, d) => Cow::Owned(BigRational::new_raw((*n).into(), d.get().into())),
            Repr::Big(big) => Cow::Borrowed(big),
        }
    }

    /// Whether the value is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Small(0, _))
    }

    /// Whether the value is 1.
    #[inline]
    pub fn is_one(&self) -> bool {
        matches!(self.0, Repr::Small(1, UNIT))
    }

    /// Whether the value is a whole number.
    #[inline]
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Small(_, denominator) => *denominator == UNIT,
            Repr::Big(big) => big.is_integer(),
        }
    }

    /// Whether the value is below 0.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(numerator, _) => *numerator < 0,
            Repr::Big(big) => big.is_negative(),
        }
    }

    /// The value without its sign.
    #[inline]
    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    #[cold]
    fn cmp_big(&self, other: &Self) -> Ordering {
        let (a, b) = (self.to_big(), other.to_big());
        (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
    }
}

impl Default for Frac {
    fn default() -> Self {
        Self::ZERO
    }
}

impl PartialEq for Frac {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Repr::Small(a, b), Repr::Small(c, d)) => a == c && b == d,
            (Repr::Big(x), Repr::Big(y)) => are_equal(x, y),
            _ => false,
        }
    }
}

impl Eq for Frac {}

/// Only `i64::MIN` is big and fits.
#[cold]
#[inline(never)]
fn big_to_i64(big: &BigRational) -> Option<i64> {
    big.is_integer().then(|| big.numer().to_i64())?
}

/// `Ratio` compares and hashes a continued fraction, which lowest terms do not need.
#[cold]
fn are_equal(x: &BigRational, y: &BigRational) -> bool {
    x.numer() == y.numer() && x.denom() == y.denom()
}

impl Ord for Frac {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.to_pair(), other.to_pair()) {
            (Some((a, b)), Some((c, d))) if b == d => a.cmp(&c),
            (Some((a, b)), Some((c, d))) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => self.cmp_big(other),
        }
    }
}

impl PartialOrd for Frac {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Frac {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Repr::Small(numerator, denominator) => (numerator, denominator).hash(state),
            Repr::Big(big) => (big.numer(), big.denom()).hash(state),
        }
    }
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Frac {
            #[inline]
            fn from(value: $integer) -> Self {
                Self::from_reduced(value as i128, 1)
            }
        }
    )*};
}
from_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);

impl From<&Frac> for Frac {
    #[inline]
    fn from(value: &Frac) -> Self {
        value.clone()
    }
}

impl From<BigInt> for Frac {
    fn from(value: BigInt) -> Self {
        Self::from_reduced_big(value.into())
    }
}

impl From<BigRational> for Frac {
    fn from(value: BigRational) -> Self {
        Self::from_reduced_big(value.reduced())
    }
}
