//! The values that one multiset of cards makes.

use frac_core::search::Number;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use smallvec::{SmallVec, smallvec};

use super::ways::each_way;

/// Distinct values in the order in which they were found, which no hash or thread changes.
pub(super) struct ValueSet<N> {
    values: SmallVec<[N; TINY]>,
    /// Places in `values`. It is empty while the set is tiny.
    index: HashTable<u32>,
    /// A Bloom filter of a power of two words. Nearly all look-ups miss, and they end here.
    filter: SmallVec<[u64; 2]>,
    heap: usize,
}

/// Two cards make at most this many values, which need no allocation.
const TINY: usize = 6;

impl<N: Number> ValueSet<N> {
    pub fn with_capacity(capacity: usize) -> Self {
        let index = HashTable::with_capacity(if capacity > TINY { capacity } else { 0 });
        Self { values: SmallVec::with_capacity(capacity), index, filter: SmallVec::new(), heap: 0 }
    }

    #[inline]
    pub fn values(&self) -> &[N] {
        &self.values
    }

    #[inline]
    pub fn insert(&mut self, value: N) {
        let values = self.values.as_slice();
        if self.index.capacity() == 0 {
            if values.iter().any(|known| known.same(&value)) {
                return;
            }
        } else {
            let same = |&place: &u32| values[place as usize].same(&value);
            let hash = |&place: &u32| values[place as usize].fingerprint();
            let Entry::Vacant(entry) = self.index.entry(value.fingerprint(), same, hash) else {
                return;
            };
            entry.insert(values.len() as u32);
        }
        self.heap += value.heap_size();
        self.values.push(value);
    }

    /// Readies the set for look-ups, once every value is in.
    pub fn seal(&mut self) {
        if self.values.spilled() {
            self.values.shrink_to_fit();
            self.index.shrink_to_fit(|&place| self.values[place as usize].fingerprint());
        }
        N::prepare(&mut self.values);
        self.filter = smallvec![0; (self.values.len() / 3).max(2).next_power_of_two()];
        let filter = self.filter.as_mut_slice();
        for value in &self.values {
            let (word, bits) = locate(value, filter.len());
            filter[word] |= bits;
        }
    }

    #[inline]
    pub fn contains(&self, value: &N) -> bool {
        let values = self.values();
        may_hold(&self.filter, value)
            && if self.index.is_empty() {
                values.iter().any(|known| known.same(value))
            } else {
                self.index.find(value.fingerprint(), |&i| values[i as usize].same(value)).is_some()
            }
    }

    /// The first of `knowns` that some value of this set may join to make `target`.
    #[inline]
    pub fn first_partner(&self, knowns: &[N], target: &N) -> Option<usize> {
        let filter = self.filter.as_slice();
        knowns.iter().position(|known| {
            let mut maybe = false;
            each_way!(way => { maybe |= may_hold(filter, &way.needed(known, target)) });
            maybe
        })
    }

    /// The bytes that the set holds.
    pub fn memory(&self) -> usize {
        self.values.capacity() * size_of::<N>()
            + self.index.allocation_size()
            + self.filter.len() * 8
            + self.heap
    }
}

#[inline(always)]
fn may_hold<N: Number>(filter: &[u64], value: &N) -> bool {
    let (word, bits) = locate(value, filter.len());
    filter.get(word).is_some_and(|word| word & bits == bits)
}

/// The word of the filter that stands for `value`, and the bits in it.
#[inline(always)]
fn locate<N: Number>(value: &N, words: usize) -> (usize, u64) {
    let hash = value.fingerprint();
    ((hash >> 32) as usize & (words - 1), 1 << (hash & 63) | 1 << (hash >> 6 & 63))
}
