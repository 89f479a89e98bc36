//! Powers, roots and factorials, which are exact or refused.

use std::sync::LazyLock;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, Signed};

use crate::Frac;

impl Frac {
    /// The value to a whole power, or `None` for a negative power of zero.
    pub fn checked_pow(&self, exponent: i32) -> Option<Self> {
        let times = exponent.unsigned_abs();
        let small = self.to_pair().and_then(|(above, below)| {
            Some(Self::from_reduced(
                above.checked_pow(times)?.into(),
                below.checked_pow(times)?.into(),
            ))
        });
        let power =
            small.unwrap_or_else(|| Self::from_reduced_big(Pow::pow(&*self.to_big(), times)));
        if exponent < 0 { Self::ONE.checked_div(&power) } else { Some(power) }
    }

    /// The root of this degree, if the value is not negative and the root is rational.
    pub fn exact_root(&self, degree: u32) -> Option<Self> {
        if self.is_negative() || degree == 0 {
            return None;
        }
        let root = |whole: &BigInt| {
            let root = whole.nth_root(degree);
            (Pow::pow(&root, degree) == *whole).then_some(root)
        };
        let big = self.to_big();
        Some(Self::from_reduced_big(BigRational::new_raw(root(big.numer())?, root(big.denom())?)))
    }

    /// `1 * 2 * ... * n`.
    pub fn factorial(n: u32) -> Self {
        (2..=n).fold(Self::ONE, |product, factor| &product * &Self::from(factor))
    }

    /// Whether the numerator and the denominator each have at most this many digits.
    pub fn fits_digits(&self, digits: u8) -> bool {
        static LIMITS: LazyLock<Vec<BigInt>> =
            LazyLock::new(|| (0..=u8::MAX).map(|it| BigInt::from(10).pow(it)).collect());
        match self.to_pair() {
            Some((above, below)) => {
                let limit = 10_u64.checked_pow(digits.into()).unwrap_or(u64::MAX);
                above.unsigned_abs().max(below.unsigned_abs()) < limit
            }
            None => {
                let (big, limit) = (self.to_big(), &LIMITS[usize::from(digits)]);
                big.numer().abs() < *limit && big.denom() < limit
            }
        }
    }
}
