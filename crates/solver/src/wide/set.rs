//! The values that a group makes, in the order in which they were first made.

use std::hint::black_box;
use std::ops::Deref;

use frac_core::Frac;

use super::filter::Size;

/// The bytes for a value, with the room that growing leaves unused or needs for a moment.
pub(super) const VALUE_BYTES: usize = 72;
/// Fewer slots than these stay in the cache by themselves.
const COLD_SLOTS: usize = 1 << 15;

/// A hash table with linear probing, as no library's can fetch the slots of a batch ahead.
pub(super) struct Set {
    values: Vec<Frac>,
    /// A hash and one more than a place in `values`, or zeros. They are 2^n, and half are free.
    slots: Vec<(u32, u32)>,
    bytes: usize,
}

impl Set {
    pub fn with_capacity(capacity: usize) -> Self {
        let slots = vec![(0, 0); (2 * capacity + 2).next_power_of_two()];
        Self { values: Vec::with_capacity(capacity), slots, bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Brings the slots of these values into the cache.
    pub fn warm(&self, values: &[Frac]) {
        if self.slots.len() >= COLD_SLOTS {
            let slot = |value| self.slots[hash(value) as usize & (self.slots.len() - 1)].1;
            black_box(values.iter().map(slot).fold(0, u32::max));
        }
    }

    /// The slot that holds `value`, or else the free one where it belongs.
    #[inline(always)]
    fn find(&self, hash: u32, value: Option<&Frac>) -> Result<usize, usize> {
        let mut slot = hash as usize;
        loop {
            slot &= self.slots.len() - 1;
            match self.slots[slot] {
                (_, 0) => return Err(slot),
                (filed, place) if filed == hash && Some(&self[place as usize - 1]) == value => {
                    return Ok(slot);
                }
                _ => slot += 1,
            }
        }
    }

    /// Adds `value`, and says if it is new.
    #[inline(always)]
    pub fn insert(&mut self, value: &Frac) -> bool {
        let hash = hash(value);
        let Err(slot) = self.find(hash, Some(value)) else { return false };
        self.values.push(value.clone());
        self.slots[slot] = (hash, self.len() as u32);
        self.bytes += VALUE_BYTES + heap_bytes(value);
        if 2 * self.len() > self.slots.len() {
            self.grow();
        }
        true
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![(0, 0); 2 * self.slots.len()];
        for filed in std::mem::replace(&mut self.slots, larger).into_iter().filter(|it| it.1 != 0) {
            let (Ok(slot) | Err(slot)) = self.find(filed.0, None);
            self.slots[slot] = filed;
        }
    }

    #[inline]
    pub fn contains(&self, value: &Frac) -> bool {
        self.find(hash(value), Some(value)).is_ok()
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
fn hash(value: &Frac) -> u32 {
    let Size(hash) = Size::of(value);
    (hash >> 32 ^ hash) as u32 ^ u32::from(value.is_negative())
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
