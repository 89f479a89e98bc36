//! Number types for a search that combines each of a few values at most once.
//!
//! Write the search once over [`Number`]. Run it on [`Quick`] when [`Quick::holds`] the values, on
//! [`Residue`] to rule answers out among larger ones, and on [`Frac`] otherwise.

mod quick;
mod residue;

pub use quick::Quick;
pub use residue::Residue;

use crate::frac::{Frac, Repr};

/// The arithmetic that a search needs.
pub trait Number: Clone + Send + Sync + 'static {
    /// Whether values that are the [`same`](Number::same) are certain to be equal.
    const EXACT: bool;
    /// The rough cost of an operation, where [`Quick`] costs 1.
    const COST: u64;

    /// Converts a value that this type holds.
    fn from_frac(value: &Frac) -> Self;
    /// `self + other`.
    fn plus(&self, other: &Self) -> Self;
    /// `self - other`.
    fn minus(&self, other: &Self) -> Self;
    /// `self * other`.
    fn times(&self, other: &Self) -> Self;
    /// `self / other`. Dividing by zero gives a meaningless value, but never panics.
    fn over(&self, other: &Self) -> Self;
    /// Whether the value is zero.
    fn is_zero(&self) -> bool;
    /// Whether the value is known to be below zero.
    fn is_negative(&self) -> bool;
    /// Whether the value is known not to be whole.
    fn is_fractional(&self) -> bool;
    /// Whether this type cannot tell the two values apart.
    fn same(&self, other: &Self) -> bool;
    /// A well-mixed hash of the value without its sign, so `a - b` and `b - a` need only one.
    fn fingerprint(&self) -> u64;

    /// The value, if it is known to be whole and fits.
    fn to_whole(&self) -> Option<i64> {
        None
    }

    /// A size that no value made from `inputs` exceeds, and whose reciprocal none but 0 is below.
    fn ceiling<'a>(_inputs: impl Iterator<Item = &'a Self>) -> f64 {
        f64::INFINITY
    }

    /// Whether the value is known to lie beyond what a [`ceiling`](Number::ceiling) allows.
    fn exceeds(&self, _ceiling: f64) -> bool {
        false
    }

    /// The value as a [`Frac`], if this type could round when it combines it with all of `inputs`.
    fn too_large_for<'a>(&self, _inputs: impl Iterator<Item = &'a Self>) -> Option<Frac> {
        None
    }

    /// The bytes that the value owns on the heap.
    fn heap_size(&self) -> usize {
        0
    }

    /// Readies values that are about to be divided by many times.
    fn prepare(_values: &mut [Self]) {}
}

/// A [`Number`] that knows its value.
pub trait Exact: Number {
    /// Whether [`to_f64`](Exact::to_f64) is the nearest float, so that it keeps values in order.
    const ROUNDS_TO_NEAREST: bool;

    /// The value in lowest terms.
    fn to_frac(&self) -> Frac;
    /// An approximation, good to a few units in the last place.
    fn to_f64(&self) -> f64;
    /// How far the value lies above `start`, if that is whole and in `0..length`; else `length`.
    fn offset(&self, start: i32, length: u32) -> u32;
}

/// The arithmetic is not inlined: a search holds hundreds of uses, which would be slow to compile.
impl Number for Frac {
    const EXACT: bool = true;
    const COST: u64 = 32;

    fn from_frac(value: &Frac) -> Self {
        value.clone()
    }

    #[inline(never)]
    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    #[inline(never)]
    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    #[inline(never)]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    #[inline(never)]
    fn over(&self, other: &Self) -> Self {
        self.checked_div(other).unwrap_or_default()
    }

    #[inline]
    fn is_zero(&self) -> bool {
        Frac::is_zero(self)
    }

    #[inline]
    fn is_negative(&self) -> bool {
        Frac::is_negative(self)
    }

    #[inline]
    fn is_fractional(&self) -> bool {
        !self.is_integer()
    }

    #[inline(never)]
    fn same(&self, other: &Self) -> bool {
        self == other
    }

    #[inline(never)]
    fn fingerprint(&self) -> u64 {
        match &self.0 {
            Repr::Small(n, d) => mix(mix(n.unsigned_abs()) ^ d.get() as u64),
            Repr::Big(big) => (big.numer().iter_u64_digits().chain(big.denom().iter_u64_digits()))
                .fold(1, |hash, digit| mix(hash ^ digit)),
        }
    }

    #[inline]
    fn to_whole(&self) -> Option<i64> {
        self.to_i64()
    }

    fn ceiling<'a>(inputs: impl Iterator<Item = &'a Self>) -> f64 {
        let weight = |(p, q): (i64, i64)| p.abs() as f64 + q as f64;
        inputs.map(|input| input.to_pair().map_or(f64::INFINITY, weight)).product()
    }

    /// The slack covers all rounding, here and in the ceiling.
    #[inline(never)]
    fn exceeds(&self, ceiling: f64) -> bool {
        let above = |(p, q): (i64, i64)| p.abs().max(q) as f64 > ceiling * (1.0 + 1e-9);
        self.to_pair().is_some_and(above)
    }

    fn heap_size(&self) -> usize {
        match &self.0 {
            Repr::Small(..) => 0,
            // Three allocations with their headers, and room for spare capacity.
            Repr::Big(big) => 160 + (big.numer().bits() + big.denom().bits()) as usize / 6,
        }
    }
}

impl Exact for Frac {
    const ROUNDS_TO_NEAREST: bool = false;

    fn to_frac(&self) -> Frac {
        self.clone()
    }

    fn to_f64(&self) -> f64 {
        Frac::to_f64(self)
    }

    fn offset(&self, start: i32, length: u32) -> u32 {
        let distance = self.to_i64().and_then(|whole| whole.checked_sub(start.into()));
        distance.and_then(|d| u32::try_from(d).ok()).map_or(length, |d| d.min(length))
    }
}

/// Spreads every input bit over the whole word, by folding a wide product.
#[inline]
fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
