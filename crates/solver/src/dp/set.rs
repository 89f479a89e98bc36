//! Collects values without repeats.

use std::hint::black_box;
use std::sync::Arc;

use frac_core::search::Number;

/// Distinct values in the order in which they came, which no hash or thread changes.
pub(super) struct ValueSet<N> {
    values: Vec<N>,
    /// Open addressing. A slot holds the top half of a fingerprint and, below it, a place in
    /// `values` plus one. It is 0 when free.
    slots: Vec<u64>,
    heap: usize,
}

const PLACE: u64 = u32::MAX as u64;

impl<N: Number> ValueSet<N> {
    /// Empties the set, and makes room for about `capacity` values.
    pub fn reset(&mut self, capacity: usize) {
        self.values.clear();
        self.slots.clear();
        self.slots.resize((2 * capacity).next_power_of_two().max(4), 0);
        self.heap = 0;
    }

    /// Takes in a block of values and their fingerprints, and leaves it empty.
    #[inline]
    pub fn absorb(&mut self, block: &mut Vec<(u64, N)>) {
        while 2 * (self.values.len() + block.len()) > self.slots.len() {
            self.grow();
        }
        let mask = self.slots.len() - 1;
        if mask >= 1 << 16 {
            // Touching every slot, and then its value, lets the cache misses overlap.
            let slots = || block.iter().map(|(hash, _)| self.slots[(hash >> 32) as usize & mask]);
            black_box(slots().fold(0, |all, slot| all ^ slot));
            let value = |slot: u64| self.values.get(((slot & PLACE) as usize).saturating_sub(1));
            black_box(slots().filter_map(value).filter(|value| value.is_zero()).count());
        }
        for (hash, value) in block.drain(..) {
            if let Err(slot) = self.find(hash, &value) {
                self.push(slot, hash, value);
            }
        }
    }

    /// Takes in one value, and returns its place among [`Self::values`].
    #[inline(always)]
    pub fn insert(&mut self, value: N) -> usize {
        let hash = value.fingerprint();
        self.find(hash, &value).unwrap_or_else(|slot| {
            self.push(slot, hash, value);
            if 2 * self.values.len() > self.slots.len() {
                self.grow();
            }
            self.values.len() - 1
        })
    }

    #[inline]
    pub fn contains(&self, value: &N) -> bool {
        self.find(value.fingerprint(), value).is_ok()
    }

    #[inline]
    pub fn values(&self) -> &[N] {
        &self.values
    }

    /// The place of a value, or else the free slot where it belongs.
    #[inline(always)]
    fn find(&self, hash: u64, value: &N) -> Result<usize, usize> {
        let (mask, mut at) = (self.slots.len() - 1, (hash >> 32) as usize);
        loop {
            let slot = self.slots[at & mask];
            if slot == 0 {
                return Err(at & mask);
            }
            let place = (slot & PLACE) as usize - 1;
            if slot ^ hash <= PLACE && self.values[place].same(value) {
                return Ok(place);
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn push(&mut self, slot: usize, hash: u64, value: N) {
        self.heap += value.heap_size();
        self.values.push(value);
        self.slots[slot] = hash & !PLACE | self.values.len() as u64;
    }

    #[cold]
    fn grow(&mut self) {
        let mask = 2 * self.slots.len() - 1;
        self.slots.clear();
        self.slots.resize(mask + 1, 0);
        for (value, place) in self.values.iter().zip(1..) {
            let hash = value.fingerprint();
            let mut at = (hash >> 32) as usize;
            while self.slots[at & mask] != 0 {
                at += 1;
            }
            self.slots[at & mask] = hash & !PLACE | place;
        }
    }

    /// The bytes that the set holds, with those that it needs to grow once more.
    pub fn memory(&self) -> usize {
        2 * size_of_val(&*self.values) + 2 * size_of_val(&*self.slots) + self.heap
    }

    /// See [`Number::prepare`].
    pub fn prepare(&mut self) {
        N::prepare(&mut self.values);
    }

    /// Takes the values out.
    pub fn finish(&mut self) -> Arc<[N]> {
        self.prepare();
        self.values.drain(..).collect()
    }
}

impl<N> Default for ValueSet<N> {
    fn default() -> Self {
        Self { values: Vec::new(), slots: Vec::new(), heap: 0 }
    }
}
