//! A fixed-size stand-in for fractions of any size.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{Number, mix};
use crate::Frac;

/// A fraction modulo [`Residue::MODULUS`], so a 100-digit value costs as much as a small one.
///
/// Equal fractions have the same residue, but so may unequal ones: a match only points at a
/// candidate. A residue has no sign and no size.
#[derive(Clone, Copy, Debug)]
pub struct Residue {
    /// In Montgomery form, that is, multiplied by 2^64.
    value: u64,
    /// The inverse of `value` in the same form, or 0 where it has not been worked out.
    inverse: u64,
}

const P: u64 = Residue::MODULUS;
const ONE: u64 = ((1_u128 << 64) % P as u128) as u64;
/// The inverse of `P` modulo 2^64. Each Newton step doubles the number of right bits.
const P_INVERSE: u64 = {
    let mut inverse = P;
    while P.wrapping_mul(inverse) != 1 {
        inverse = inverse.wrapping_mul(2_u64.wrapping_sub(P.wrapping_mul(inverse)));
    }
    inverse
};

impl Residue {
    /// A prime that is far from any power of two or ten, so that round numbers do not collide.
    pub const MODULUS: u64 = 3_141_592_653_589_793_239;

    /// Whether each of `values` has a residue, and one that is zero only if the value is.
    pub fn holds<'a>(values: impl IntoIterator<Item = &'a Frac>) -> bool {
        values.into_iter().all(|value| {
            let (numerator, denominator) = reduce(value);
            denominator != 0 && (numerator != 0 || value.is_zero())
        })
    }

    #[inline]
    fn new(value: u64) -> Self {
        Self { value, inverse: 0 }
    }

    #[inline]
    fn lacks_inverse(&self) -> bool {
        self.inverse == 0 && self.value != 0
    }
}

impl Number for Residue {
    const EXACT: bool = false;
    const COST: u64 = 2;

    fn from_frac(value: &Frac) -> Self {
        let (numerator, denominator) = reduce(value);
        Self::new(if denominator == ONE { numerator } else { mul(numerator, invert(denominator)) })
    }

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        Self::new(sub(self.value, P - other.value))
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        Self::new(sub(self.value, other.value))
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        Self { value: mul(self.value, other.value), inverse: mul(self.inverse, other.inverse) }
    }

    #[inline]
    fn over(&self, other: &Self) -> Self {
        let inverse = if other.lacks_inverse() { invert(other.value) } else { other.inverse };
        self.times(&Self { value: inverse, inverse: other.value })
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.value == 0
    }

    #[inline]
    fn is_negative(&self) -> bool {
        false
    }

    #[inline]
    fn is_fractional(&self) -> bool {
        false
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        self.value == other.value
    }

    #[inline]
    fn fingerprint(&self) -> u64 {
        mix(self.value.min(P - self.value))
    }

    /// Finds all the missing inverses with one inversion, that of the values' product.
    fn prepare(values: &mut [Self]) {
        let mut product = ONE;
        let mut pending = Vec::new();
        for residue in values.iter_mut().filter(|residue| residue.lacks_inverse()) {
            residue.inverse = product;
            product = mul(product, residue.value);
            pending.push(residue);
        }
        let mut inverse = if pending.is_empty() { ONE } else { invert(product) };
        for residue in pending.into_iter().rev() {
            residue.inverse = mul(residue.inverse, inverse);
            inverse = mul(inverse, residue.value);
        }
    }
}

/// The residues of the numerator and the denominator.
fn reduce(value: &Frac) -> (u64, u64) {
    let form = |remainder: u64| ((u128::from(remainder) << 64) % u128::from(P)) as u64;
    let small = |n: i64| form(n.rem_euclid(P as i64) as u64);
    let big = |n: &BigInt| form(n.mod_floor(&P.into()).to_u64().unwrap_or_default());
    match value.to_pair() {
        Some((numerator, denominator)) => (small(numerator), small(denominator)),
        None => (big(value.to_big().numer()), big(value.to_big().denom())),
    }
}

#[inline]
fn sub(a: u64, b: u64) -> u64 {
    let difference = a.wrapping_sub(b);
    difference.min(difference.wrapping_add(P))
}

#[inline]
fn mul(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    let multiple = u128::from((product as u64).wrapping_mul(P_INVERSE)) * u128::from(P);
    sub((product >> 64) as u64, (multiple >> 64) as u64)
}

/// Raises to the power `P - 2`, which inverts by Fermat's little theorem.
#[cold]
fn invert(mut base: u64) -> u64 {
    let mut power = ONE;
    for bit in 0..=P.ilog2() {
        if (P - 2) >> bit & 1 == 1 {
            power = mul(power, base);
        }
        base = mul(base, base);
    }
    power
}
