//! A Bloom filter of the sizes of values: it can say that a group makes neither `x` nor `-x`.
//!
//! A fraction whose parts fit floats is known by their quotient. Division rounds correctly, so
//! that is the same whether or not the fraction is in lowest terms, and the filter needs no gcd.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use frac_core::Frac;

/// A float holds any whole number of up to this many bits.
const FLOAT_BITS: u64 = 53;

/// Its words are 2^n.
pub(super) struct Filter(Vec<u64>);

impl Filter {
    /// The most bytes for each entry that there is room for.
    pub const ENTRY_BYTES: usize = 4;

    pub fn with_capacity(entries: usize) -> Self {
        Self(vec![0; (entries / 4).next_power_of_two()])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    #[inline(always)]
    fn bits_of(&self, Size(hash): Size) -> (usize, u64) {
        (hash as usize & (self.0.len() - 1), 1 << (hash >> 58) | 1 << (hash >> 52 & 63))
    }

    #[inline(always)]
    pub fn add(&mut self, size: Size) {
        let (word, bits) = self.bits_of(size);
        self.0[word] |= bits;
    }

    #[inline(always)]
    pub fn may_have(&self, size: Size) -> bool {
        let (word, bits) = self.bits_of(size);
        self.0[word] & bits == bits
    }
}

/// A hash of a value without its sign.
#[derive(Clone, Copy)]
pub(super) struct Size(pub u64);

impl Size {
    #[inline(always)]
    pub fn of(value: &Frac) -> Self {
        match value.to_pair() {
            Some((above, below)) if (above.abs() | below) >> FLOAT_BITS == 0 => {
                Self::of_quotient(above as f64, below as f64)
            }
            Some((above, below)) => Self(mix(mix(above.unsigned_abs()) ^ below as u64)),
            None => Self::of_big(value),
        }
    }

    #[cold]
    fn of_big(value: &Frac) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(value.abs()))
    }

    #[inline(always)]
    fn of_quotient(above: f64, below: f64) -> Self {
        let bits = (above / below).abs().to_bits();
        Self(mix(bits ^ bits >> 32))
    }

    /// Those of `x + y`, `x - y`, `x * y`, `x / y` and `y / x`, if floats hold every product.
    #[inline(always)]
    pub fn of_steps(x: &Frac, y: &Frac) -> Option<[Self; 5]> {
        let ((a, b), (c, d)) = (x.to_pair()?, y.to_pair()?);
        let [a, b, c, d] = [a as f64, b as f64, c as f64, d as f64];
        let (ad, bc, bd, ac) = (a * d, b * c, b * d, a * c);
        (ad.abs() + bc.abs() + bd + ac.abs() < (1_u64 << (FLOAT_BITS - 1)) as f64).then(|| {
            let of = Self::of_quotient;
            [of(ad + bc, bd), of(ad - bc, bd), of(ac, bd), of(ad, bc), of(bc, ad)]
        })
    }
}

/// Spreads every bit over the whole word, by folding a wide product.
#[inline(always)]
fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
