//! Powers, roots, logarithms and factorials, which are exact or refused.

use std::sync::LazyLock;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::Pow;

use crate::frac::{Frac, Repr};

impl Frac {
    /// The value to a whole power, or `None` for a negative power of zero.
    #[inline]
    pub fn checked_pow(&self, exponent: i32) -> Option<Self> {
        let times = exponent.unsigned_abs();
        let small = self.to_pair().and_then(|(above, below)| {
            let below = if below == 1 { 1 } else { below.checked_pow(times)? };
            Some(Self::from_reduced(above.checked_pow(times)?.into(), below.into()))
        });
        let power =
            small.unwrap_or_else(|| Self::from_reduced_big(Pow::pow(&*self.to_big(), times)));
        if exponent < 0 { power.checked_recip() } else { Some(power) }
    }

    /// The root of this degree, if the value is not negative and the root is rational.
    #[inline]
    pub fn exact_root(&self, degree: u32) -> Option<Self> {
        if self.is_negative() || degree == 0 {
            return None;
        }
        let Some((above, below)) = self.to_pair() else { return self.big_root(degree) };
        Some(Self::from_reduced(
            small_root(above, degree)?.into(),
            small_root(below, degree)?.into(),
        ))
    }

    #[cold]
    fn big_root(&self, degree: u32) -> Option<Self> {
        let root = |whole: &BigInt| {
            if whole.trailing_zeros()? % u64::from(degree) != 0 {
                return None;
            }
            let root = whole.nth_root(degree);
            (Pow::pow(&root, degree) == *whole).then_some(root)
        };
        let big = self.to_big();
        Some(Self::from_reduced_big(BigRational::new_raw(root(big.numer())?, root(big.denom())?)))
    }

    /// The only rational exponent that can take `base` to this value, signs aside. It is a
    /// candidate, which the caller must try. Neither number may be 0, 1 or -1.
    #[doc(hidden)]
    #[inline]
    pub fn likely_logarithm(&self, base: &Self) -> Option<Self> {
        let ((above, below), is_inverted) = match (self.to_pair(), base.to_pair()) {
            (Some((a, b)), Some((c, d))) => {
                let (a, c) = (a.abs(), c.abs());
                (exponents(a.max(b), c.max(d))?, (a < b) != (c < d))
            }
            _ => {
                let (power, base) = (self.to_big(), base.to_big());
                let height = |it: &BigRational| -> (BigUint, bool) {
                    let (above, below) = (it.numer().magnitude(), it.denom().magnitude());
                    (above.max(below).clone(), above < below)
                };
                let (power, base) = (height(&power), height(&base));
                (exponents(power.0, base.0)?, power.1 != base.1)
            }
        };
        Self::new(if is_inverted { -above } else { above }, below)
    }

    /// `1 * 2 * ... * n`.
    pub fn factorial(n: u32) -> Self {
        const MOST_IN_A_WORD: u32 = 20;
        let start: i64 = (2..=i64::from(n.min(MOST_IN_A_WORD))).product();
        match n {
            ..=MOST_IN_A_WORD => start.into(),
            _ => (MOST_IN_A_WORD + 1..=n).fold(BigInt::from(start), |all, it| all * it).into(),
        }
    }

    /// The `n` from 2 on whose factorial this is.
    #[doc(hidden)]
    #[inline]
    pub fn inverse_factorial(&self) -> Option<u32> {
        match self.to_pair() {
            Some((whole, 1)) => divisions_to_one(whole),
            None if self.is_integer() => divisions_to_one(self.to_big().numer().clone()),
            _ => None,
        }
    }

    /// The bits of the numerator or of the denominator, whichever has more.
    #[inline(always)]
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(above, below) => (64 - (above.abs() | below.get()).leading_zeros()).into(),
            Repr::Big(big) => bits_of_big(big),
        }
    }

    /// Whether the numerator and the denominator each have at most this many digits.
    #[inline(always)]
    pub fn fits_digits(&self, digits: u8) -> bool {
        const LIMITS: [u64; 20] = {
            let (mut limits, mut digits) = ([1; 20], 1);
            while digits < 20 {
                limits[digits] = 10 * limits[digits - 1];
                digits += 1;
            }
            limits
        };
        match &self.0 {
            Repr::Small(above, below) => {
                above.abs().max(below.get()).unsigned_abs() < LIMITS[usize::from(digits.min(19))]
            }
            Repr::Big(big) => digits >= 19 && big_fits_digits(big, digits),
        }
    }
}

#[cold]
fn bits_of_big(big: &BigRational) -> u64 {
    big.numer().bits().max(big.denom().bits())
}

#[cold]
fn big_fits_digits(big: &BigRational, digits: u8) -> bool {
    static LIMITS: LazyLock<Vec<BigUint>> =
        LazyLock::new(|| (0..=u8::MAX).map(|it| BigUint::from(10_u8).pow(it)).collect());
    big.numer().magnitude().max(big.denom().magnitude()) < &LIMITS[usize::from(digits)]
}

/// A float points at the root, which is below 2^32 and so well within its precision.
#[inline]
fn small_root(whole: i64, degree: u32) -> Option<i64> {
    let root = match degree {
        _ if whole <= 1 || degree == 1 => return Some(whole),
        _ if whole >> degree.min(63) == 0 || !whole.trailing_zeros().is_multiple_of(degree) => {
            return None;
        }
        2 => (whole as f64).sqrt(),
        _ => (whole as f64).powf(f64::from(degree).recip()),
    };
    let root = (root + 0.5) as i64;
    (root.checked_pow(degree) == Some(whole)).then_some(root)
}

/// Divides by 2, 3 and so on, and gives the divisor that leaves 1.
#[inline]
fn divisions_to_one<T: Integer + From<u32>>(mut rest: T) -> Option<u32> {
    for divisor in 2.. {
        let (quotient, remainder) = rest.div_rem(&divisor.into());
        if !remainder.is_zero() || quotient.is_zero() {
            break;
        } else if quotient.is_one() {
            return Some(divisor);
        }
        rest = quotient;
    }
    None
}

/// The `m` and `n` without a common factor for which `a` is `r ^ m` and `b` is `r ^ n`. Dividing
/// one by the other is Euclid's algorithm on the exponents. Both are above 1.
#[inline]
fn exponents<T: Integer>(mut a: T, mut b: T) -> Option<(i64, i64)> {
    // The first `a` is `a ^ m.0 * b ^ m.1` throughout, and the first `b` likewise.
    let (mut m, mut n) = ((1, 0), (0, 1));
    while a != b {
        if a < b {
            (a, b, m, n) = (b, a, (m.1, m.0), (n.1, n.0));
        }
        let (quotient, remainder) = a.div_rem(&b);
        if !remainder.is_zero() {
            return None;
        }
        (a, m.1, n.1) = (quotient, m.0 + m.1, n.0 + n.1);
    }
    Some((m.0 + m.1, n.0 + n.1))
}
