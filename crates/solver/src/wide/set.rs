//! The values that a group makes, in the order in which they were first made.

use std::hash::BuildHasher;
use std::ops::Deref;

use frac_core::Frac;
use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};

/// The bytes for a value, with the room that growing leaves unused or needs for a moment.
pub(super) const VALUE_BYTES: usize = 64;
/// A float holds any whole number of up to this many bits.
pub(super) const FLOAT_BITS: u64 = 53;

/// A fraction whose parts fit floats is filed under their quotient. Division rounds correctly, so
/// that is the same whether or not the fraction is in lowest terms, and the filter needs no gcd.
#[derive(Default)]
pub(super) struct Set {
    values: Vec<Frac>,
    places: HashTable<u32>,
    /// Once the set is sealed, a bit for the size of each such quotient. The words are 2^n.
    filter: Vec<u64>,
    hasher: DefaultHashBuilder,
    bytes: usize,
}

impl Set {
    pub fn with_capacity(capacity: usize) -> Self {
        let (values, places) = (Vec::with_capacity(capacity), HashTable::with_capacity(capacity));
        Self { values, places, ..Self::default() }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds `value`, and says if it is new.
    #[inline(always)]
    pub fn insert(&mut self, value: &Frac) -> bool {
        let Self { values, places, hasher, bytes, .. } = self;
        let is_same = |&place: &u32| values[place as usize] == *value;
        let rehash = |&place: &u32| hash(&values[place as usize], hasher);
        let Entry::Vacant(entry) = places.entry(hash(value, hasher), is_same, rehash) else {
            return false;
        };
        entry.insert(values.len() as u32);
        values.push(value.clone());
        *bytes += VALUE_BYTES + heap_bytes(value);
        true
    }

    #[inline]
    pub fn contains(&self, value: &Frac) -> bool {
        let is_same = |&place: &u32| self.values[place as usize] == *value;
        self.places.find(hash(value, &self.hasher), is_same).is_some()
    }

    /// Ends the adding of values, and makes the filter.
    pub fn seal(&mut self) {
        self.filter = vec![0; (self.len() / 2).next_power_of_two()];
        for value in self.values.iter().filter(|value| value.bits() <= FLOAT_BITS) {
            let (word, bit) = self.bit_of(value.to_f64());
            self.filter[word] |= bit;
        }
    }

    /// False only if a sealed set lacks both signs of the fraction with this quotient.
    #[inline(always)]
    pub fn may_have_size(&self, quotient: f64) -> bool {
        let (word, bit) = self.bit_of(quotient);
        self.filter[word] & bit != 0
    }

    #[inline(always)]
    fn bit_of(&self, quotient: f64) -> (usize, u64) {
        let hash = hash_float(quotient.abs());
        (hash as usize & (self.filter.len() - 1), 1 << (hash >> 58))
    }

    pub fn into_values(self) -> Vec<Frac> {
        self.values
    }
}

impl Deref for Set {
    type Target = [Frac];

    #[inline]
    fn deref(&self) -> &[Frac] {
        &self.values
    }
}

#[inline(always)]
fn hash(value: &Frac, hasher: &DefaultHashBuilder) -> u64 {
    if value.bits() <= FLOAT_BITS { hash_float(value.to_f64()) } else { hasher.hash_one(value) }
}

#[inline(always)]
fn hash_float(float: f64) -> u64 {
    let bits = float.to_bits();
    let product = u128::from(bits ^ bits >> 32) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// The bytes that `value` owns on the heap.
#[inline(always)]
pub(super) fn heap_bytes(value: &Frac) -> usize {
    if value.to_pair().is_some() { 0 } else { 160 + value.bits() as usize / 3 }
}

/// The work of a step that takes or makes `value`.
#[inline(always)]
pub(super) fn work(value: &Frac) -> u64 {
    if value.to_pair().is_some() { 1 } else { 16 + value.bits() / 8 }
}
