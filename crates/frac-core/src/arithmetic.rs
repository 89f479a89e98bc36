//! The four operations. Products of two small values fit an `i128`, so nothing can wrap.

use std::num::NonZeroI64;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::frac::{Frac, Repr, UNIT};

impl Frac {
    /// `self / divisor`, or `None` when the divisor is zero. There is no other way to fail.
    #[inline]
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        Some(self * &divisor.checked_recip()?)
    }

    /// The value, if it is so small and whole that a step on two such needs no check.
    #[inline(always)]
    fn to_short(&self) -> Option<i64> {
        self.to_pair().filter(|&(p, q)| (q == 1) & (p == i64::from(p as i32))).map(|it| it.0)
    }

    #[inline]
    pub(crate) fn checked_recip(&self) -> Option<Self> {
        Some(match self.to_pair() {
            Some((n, d)) => Self(Repr::Small(d * n.signum(), NonZeroI64::new(n.abs())?)),
            None => Self::from_reduced_big(self.to_big().recip()),
        })
    }
}

impl Add for &Frac {
    type Output = Frac;

    #[inline]
    fn add(self, other: Self) -> Frac {
        if let (Some(a), Some(b)) = (self.to_short(), other.to_short()) {
            return Frac(Repr::Small(a + b, UNIT));
        }
        let (Some((a, b)), Some((c, d))) = (self.to_pair(), other.to_pair()) else {
            return add_big(&self.to_big(), &other.to_big());
        };
        // Only a factor that the denominators share can cancel (Knuth, TAOCP 4.5.1).
        let shared = gcd(b, d);
        if shared == 1 {
            return Frac::from_reduced(wide(a, d) + wide(c, b), wide(b, d));
        }
        let sum = wide(a, d / shared) + wide(c, b / shared);
        let (sum, common) = match i64::try_from(sum) {
            Ok(sum) => {
                let common = gcd(sum % shared, shared);
                ((sum / common).into(), common)
            }
            Err(_) => {
                let common = gcd((sum % i128::from(shared)) as i64, shared);
                (sum / i128::from(common), common)
            }
        };
        Frac::from_reduced(sum, wide(b / shared, d / common))
    }
}

impl Mul for &Frac {
    type Output = Frac;

    #[inline]
    fn mul(self, other: Self) -> Frac {
        if let (Some(a), Some(b)) = (self.to_short(), other.to_short()) {
            return Frac(Repr::Small(a * b, UNIT));
        }
        let (Some((a, b)), Some((c, d))) = (self.to_pair(), other.to_pair()) else {
            return mul_big(&self.to_big(), &other.to_big());
        };
        let ((a, d), (c, b)) = (cancel(a, d), cancel(c, b));
        Frac::from_reduced(wide(a, c), wide(b, d))
    }
}

impl Sub for &Frac {
    type Output = Frac;

    #[inline]
    fn sub(self, other: Self) -> Frac {
        self + &-other
    }
}

impl Neg for &Frac {
    type Output = Frac;

    #[inline]
    fn neg(self) -> Frac {
        match &self.0 {
            Repr::Small(numerator, denominator) => Frac(Repr::Small(-numerator, *denominator)),
            Repr::Big(big) => Frac::from_reduced_big(-&**big),
        }
    }
}

impl Neg for Frac {
    type Output = Frac;

    #[inline]
    fn neg(self) -> Frac {
        -&self
    }
}

macro_rules! by_value {
    ($($operation:ident $method:ident),*) => {$(
        impl $operation for Frac {
            type Output = Frac;

            #[inline]
            fn $method(self, other: Self) -> Frac {
                (&self).$method(&other)
            }
        }
    )*};
}
by_value!(Add add, Sub sub, Mul mul);

#[inline]
fn wide(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

/// The gcd of each two numbers below 64.
static SMALL_GCDS: [[u8; 64]; 64] = {
    let (mut table, mut index) = ([[0; 64]; 64], 0);
    while index < 64 * 64 {
        let (a, b) = (index / 64, index % 64);
        table[a][b] = if a == 0 { b as u8 } else { table[b % a][a] };
        index += 1;
    }
    table
};

/// Euclid's algorithm. One side is mostly small, and then one division leads into the table.
#[inline]
fn gcd(a: i64, positive: i64) -> i64 {
    let (a, b) = (a.unsigned_abs(), positive.unsigned_abs());
    let (mut a, mut b) = (a.max(b), a.min(b));
    while b > 1 {
        (a, b) = (b, a % b);
        if a < 64 {
            return SMALL_GCDS[a as usize][b as usize % 64].into();
        }
    }
    if b == 1 { 1 } else { a as i64 }
}

#[inline]
fn cancel(numerator: i64, denominator: i64) -> (i64, i64) {
    match gcd(numerator, denominator) {
        1 => (numerator, denominator),
        common => (numerator / common, denominator / common),
    }
}

/// num-rational's own operators take the gcd of the whole result, even of integers. Taking it of
/// the operands' parts is many times faster.
#[cold]
fn add_big(x: &BigRational, y: &BigRational) -> Frac {
    let shared = gcd_big(x.denom(), y.denom());
    if shared.is_one() {
        let sum = x.numer() * y.denom() + y.numer() * x.denom();
        return Frac::from_reduced_big(BigRational::new_raw(sum, x.denom() * y.denom()));
    }
    let x_rest = x.denom() / &shared;
    let sum = x.numer() * (y.denom() / &shared) + y.numer() * &x_rest;
    let common = gcd_big(&sum, &shared);
    Frac::from_reduced_big(BigRational::new_raw(sum / &common, x_rest * (y.denom() / &common)))
}

#[cold]
fn mul_big(x: &BigRational, y: &BigRational) -> Frac {
    let (first, second) = (gcd_big(x.numer(), y.denom()), gcd_big(y.numer(), x.denom()));
    Frac::from_reduced_big(if first.is_one() && second.is_one() {
        BigRational::new_raw(x.numer() * y.numer(), x.denom() * y.denom())
    } else {
        BigRational::new_raw(
            (x.numer() / &first) * (y.numer() / &second),
            (x.denom() / &second) * (y.denom() / &first),
        )
    })
}

/// Lehmer's gcd (Knuth, TAOCP 4.5.2, algorithm L). It removes half a word in each pass over the
/// digits, where num-bigint's binary gcd removes about a bit.
fn gcd_big(x: &BigInt, y: &BigInt) -> BigInt {
    if x.is_one() || y.is_one() {
        return BigInt::one();
    }
    let (mut u, mut v) = (x.abs(), y.abs());
    if u < v {
        (u, v) = (v, u);
    }
    while !v.is_zero() {
        if let (Some(u), Some(v)) = (u.to_u128(), v.to_u128()) {
            return u.gcd(&v).into();
        }
        let shift = u.bits() - 61;
        let leading = |n: &BigInt| (n >> shift).to_i64().unwrap_or_default();
        let (mut high, mut low) = (leading(&u), leading(&v));
        let (mut a, mut b, mut c, mut d) = (1, 0, 0, 1);
        while low + c != 0 && low + d != 0 {
            let quotient = (high + a) / (low + c);
            if quotient != (high + b) / (low + d) {
                break;
            }
            (a, b, c, d) = (c, d, a - quotient * c, b - quotient * d);
            (high, low) = (low, high - quotient * low);
        }
        (u, v) = if b == 0 {
            let remainder = &u % &v;
            (v, remainder)
        } else {
            (&u * a + &v * b, u * c + v * d)
        };
    }
    u
}
