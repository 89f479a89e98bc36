//! The goals that a listing has worked out. Later hands reuse them.

use std::ops::Range;

use frac_core::Frac;
use frac_core::search::Number;
use hashbrown::HashTable;

use crate::listing::Need;

/// A value of a multiset, with the trees that make it.
pub(super) struct Goal<N> {
    pub key: Key<N>,
    /// It is `None` if the multiset does not make the value after all.
    pub exact: Option<Frac>,
    /// Places in the listing's forest, those of one class together.
    pub trees: Range<u32>,
    /// `true` if the trees are all sums, and `false` if they are all products.
    pub is_only: Option<bool>,
}

pub(super) struct Key<N> {
    /// The multiset's place in the store's notes.
    pub note: u32,
    pub need: Need,
    pub value: N,
}

pub(super) struct Goals<N> {
    pub all: Vec<Goal<N>>,
    index: HashTable<u32>,
    /// The edition of the listing that the trees belong to.
    edition: u64,
}

impl<N: Number> Goals<N> {
    /// Gets ready to serve a listing, keeping the goals that were made for the same edition of it.
    #[inline]
    pub fn begin(&mut self, edition: u64) {
        if std::mem::replace(&mut self.edition, edition) != edition || !N::EXACT {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        if self.memory() > 1 << 22 {
            (self.all, self.index) = Default::default();
        }
        self.all.clear();
        self.index.clear();
    }

    #[inline]
    pub fn find(&self, key: &Key<N>) -> Option<usize> {
        let is_it = |&place: &u32| {
            let known = &self.all[place as usize].key;
            known.note == key.note && known.need == key.need && known.value.same(&key.value)
        };
        self.index.find(key.hash(), is_it).map(|&place| place as usize)
    }

    #[inline]
    pub fn add(&mut self, goal: Goal<N>) -> usize {
        if self.all.capacity() == 0 {
            self.all.reserve(112);
            self.index = HashTable::with_capacity(112);
        }
        let rehash = |&place: &u32| self.all[place as usize].key.hash();
        self.index.insert_unique(goal.key.hash(), self.all.len() as u32, rehash);
        self.all.push(goal);
        self.all.len() - 1
    }

    #[inline]
    pub fn memory(&self) -> usize {
        size_of_val(&*self.all) + self.index.len() * 10
    }
}

impl<N> Default for Goals<N> {
    fn default() -> Self {
        Self { all: Vec::new(), index: HashTable::new(), edition: 0 }
    }
}

impl<N: Number> Key<N> {
    #[inline]
    fn hash(&self) -> u64 {
        self.value.fingerprint() ^ u64::from(self.note).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}
