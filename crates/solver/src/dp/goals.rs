//! The goals that a listing has worked out. Later hands reuse them.

use std::ops::Range;

use frac_core::Frac;
use frac_core::search::Number;
use hashbrown::HashTable;

use super::ways::Way;
use crate::hand::Subset;
use crate::listing::{Ends, Place, Stand};

/// A value of a multiset, with the trees that make it.
pub(super) struct Goal<N> {
    pub key: Key<N>,
    /// It is `None` until a step is known to make the value.
    pub exact: Option<Frac>,
    pub stand: Stand,
    /// Which trees it has, or will have once it is built.
    pub ends: Ends,
    /// Places among the steps, while it is open: between being asked for and being built.
    pub steps: Option<Range<u32>>,
    /// Places in the listing's forest, those of one class together.
    pub trees: Range<u32>,
}

#[derive(Clone)]
pub(super) struct Key<N> {
    /// The multiset's place in the store's notes.
    pub note: u32,
    /// Whether the trees are told apart by class.
    pub classed: bool,
    pub value: N,
}

/// What may be a last step of a goal.
#[derive(Clone)]
pub(super) struct Step<N> {
    pub way: Way,
    /// The goals of the small and the large side. The latter is [`NO_GOAL`] until it is needed.
    pub known: u32,
    pub other: u32,
    /// What the goal of the large side is made from.
    pub large: Subset,
    pub value: N,
    pub classed: bool,
    pub ends: Ends,
    /// None of its trees ends before this place.
    pub least_end: Place,
    /// Whether both sides have the same cards.
    pub is_even: bool,
    /// Whether both sides are known to make their values, and the step to be legal.
    pub is_taken: bool,
}

pub(super) const NO_GOAL: u32 = u32::MAX;

impl<N> Goal<N> {
    #[inline]
    pub fn new(key: Key<N>) -> Self {
        Self { key, exact: None, stand: Stand::NONE, ends: Ends::NONE, steps: None, trees: 0..0 }
    }
}

pub(super) struct Goals<N> {
    pub all: Vec<Goal<N>>,
    index: HashTable<u32>,
    /// The goals that are open, each after its number of cards, and their steps.
    pub open: Vec<(u32, u32)>,
    pub steps: Vec<Step<N>>,
    /// The edition of the listing that the trees belong to.
    edition: u64,
}

impl<N: Number> Goals<N> {
    /// Gets ready to serve a listing of so many `cards`, keeping the goals that were made for the
    /// same edition of it.
    #[inline]
    pub fn begin(&mut self, edition: u64, cards: usize) {
        let is_whole = N::EXACT && self.open.is_empty() && self.steps.is_empty();
        if std::mem::replace(&mut self.edition, edition) != edition || !is_whole {
            self.clear();
        }
        if self.all.capacity() == 0 {
            // Growing step by step would copy them, and fault in the pages of each copy.
            let (goals, steps) = if cards > 6 { (896, 8_192) } else { (112, 256) };
            self.all.reserve(goals);
            self.steps.reserve(steps);
            self.index = HashTable::with_capacity(goals);
        }
    }

    pub fn clear(&mut self) {
        if self.memory() > 1 << 22 {
            *self = Self { edition: self.edition, ..Self::default() };
        }
        self.open.clear();
        self.steps.clear();
        self.all.clear();
        self.index.clear();
    }

    #[inline(always)]
    pub fn find(&self, key: &Key<N>) -> Option<usize> {
        let is_it = |&place: &u32| {
            let known = &self.all[place as usize].key;
            known.note == key.note && known.classed == key.classed && known.value.same(&key.value)
        };
        self.index.find(key.hash(), is_it).map(|&place| place as usize)
    }

    #[inline]
    pub fn add(&mut self, goal: Goal<N>) -> usize {
        let rehash = |&place: &u32| self.all[place as usize].key.hash();
        self.index.insert_unique(goal.key.hash(), self.all.len() as u32, rehash);
        self.all.push(goal);
        self.all.len() - 1
    }

    /// Gives a goal the steps from `start` on.
    #[inline]
    pub fn open(&mut self, goal: usize, cards: u32, start: u32) -> Range<u32> {
        self.open.push((cards, goal as u32));
        self.all[goal].steps.insert(start..self.steps.len() as u32).clone()
    }

    /// Drops the steps, once all the open goals are built.
    pub fn close(&mut self) {
        self.open.drain(..).for_each(|(_, goal)| self.all[goal as usize].steps = None);
        self.steps.clear();
    }

    #[inline]
    pub fn memory(&self) -> usize {
        size_of_val(&*self.all) + self.index.len() * 18 + size_of_val(&*self.steps)
    }
}

impl<N> Default for Goals<N> {
    fn default() -> Self {
        let (all, index, open, steps, edition) = Default::default();
        Self { all, index, open, steps, edition }
    }
}

impl<N: Number> Key<N> {
    #[inline]
    fn hash(&self) -> u64 {
        self.value.fingerprint() ^ u64::from(self.note).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}
