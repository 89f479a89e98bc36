//! Where value sets are kept, so that hands and threads share them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use frac_core::search::Number;
use hashbrown::HashTable;
use smallvec::SmallVec;

use super::set::ValueSet;
use crate::Rules;
use crate::hand::{Subset, places};

/// Between hands, sets are dropped once they take more bytes than this.
const KEPT_BYTES: usize = 160 << 20;
/// Between hands, notes are dropped once there are more than this.
const KEPT_NOTES: usize = 1 << 16;

/// One thread's notes on the multisets that it has met. A clone shares the sets, not the notes.
pub(super) struct Store<N> {
    pub notes: Vec<Note<N>>,
    /// For each subset of the hand in play, its place in `notes` plus one, or 0 if not yet met.
    slots: Vec<u32>,
    /// The notes of earlier hands. It is filled late, so that a first hand never pays for it.
    index: HashTable<u32>,
    shelf: OnceLock<Arc<Shelf<N>>>,
    /// How many times the shelf had been emptied when these notes were begun.
    clearings: usize,
}

pub(super) struct Note<N> {
    pub key: Key<N>,
    pub set: Held<N>,
    /// The work spent searching this multiset backward for want of its set.
    pub rent: u64,
    /// The rent at which building the set is next considered.
    pub due: u64,
    /// See [`Number::ceiling`].
    pub ceiling: f64,
}

pub(super) enum Held<N> {
    Missing,
    /// A set of one or two cards, which is cheaper to build than to share.
    Own(ValueSet<N>),
    Shared(Arc<ValueSet<N>>),
}

#[derive(Clone)]
pub(super) struct Key<N> {
    hash: u64,
    rules: Rules,
    pub cards: SmallVec<[N; 4]>,
}

/// The sets of all threads.
struct Shelf<N> {
    places: Mutex<HashTable<Arc<Place<N>>>>,
    bytes: AtomicUsize,
    clearings: AtomicUsize,
}

/// The place of one set on the shelf.
pub(super) struct Place<N> {
    key: Key<N>,
    /// Set when a thread starts to build the set, so that the others can do something else.
    pub claimed: AtomicBool,
    pub set: OnceLock<Arc<ValueSet<N>>>,
}

impl<N: Number> Store<N> {
    /// Gets ready for a hand of `count` cards.
    pub fn begin(&mut self, count: usize, max_memory: usize) {
        let mut stale = self.notes.len() > KEPT_NOTES;
        if let Some(shelf) = self.shelf.get() {
            // A fresh clone may be joining a search that still needs the sets.
            let is_fresh = self.slots.is_empty();
            if !is_fresh && shelf.bytes.load(Relaxed) > KEPT_BYTES.min(max_memory / 4) {
                shelf.places.lock().unwrap_or_else(PoisonError::into_inner).clear();
                shelf.bytes.store(0, Relaxed);
                shelf.clearings.fetch_add(1, Relaxed);
            }
            let clearings = shelf.clearings.load(Relaxed);
            stale |= std::mem::replace(&mut self.clearings, clearings) != clearings;
        }
        if stale {
            self.notes.clear();
            self.index.clear();
        }
        let hash = |&note: &u32| self.notes[note as usize].key.hash;
        for note in self.index.len() as u32..self.notes.len() as u32 {
            self.index.insert_unique(hash(&note), note, hash);
        }
        self.notes.reserve(16);
        self.slots.clear();
        self.slots.resize(1 << count, 0);
    }

    /// The place in `notes` of a subset of `cards`, the hand in play.
    #[inline]
    pub fn note(&mut self, subset: Subset, cards: &[N], rules: Rules) -> usize {
        match self.slots[subset as usize] {
            0 => self.meet(subset, cards, rules),
            slot => slot as usize - 1,
        }
    }

    fn meet(&mut self, subset: Subset, cards: &[N], rules: Rules) -> usize {
        let cards = places(subset).map(|place| &cards[place]);
        let hash = cards.clone().fold(0_u64, |sum, card| sum.wrapping_add(card.fingerprint()));
        let known = |&note: &u32| self.notes[note as usize].key.is(hash, rules, cards.clone());
        let note = self.index.find(hash, known).map(|&note| note as usize).unwrap_or_else(|| {
            let ceiling = N::ceiling(cards.clone());
            let key = Key { hash, rules, cards: cards.cloned().collect() };
            self.notes.push(Note { key, set: Held::Missing, rent: 0, due: 0, ceiling });
            self.notes.len() - 1
        });
        self.slots[subset as usize] = note as u32 + 1;
        note
    }

    #[inline]
    pub fn set(&self, note: usize) -> Option<&ValueSet<N>> {
        match &self.notes[note].set {
            Held::Missing => None,
            Held::Own(set) => Some(set),
            Held::Shared(set) => Some(set),
        }
    }

    /// The values of a set that has been built.
    #[inline]
    pub fn values(&self, note: usize) -> &[N] {
        self.set(note).expect("the set was built before it was read").values()
    }

    /// The place on the shelf for a note's set, made if need be.
    pub fn place(&self, note: usize) -> Arc<Place<N>> {
        let key = &self.notes[note].key;
        let mut places = self.shelf().places.lock().unwrap_or_else(PoisonError::into_inner);
        let same = |place: &Arc<Place<N>>| place.key.is(key.hash, key.rules, key.cards.iter());
        let new = || {
            self.shelf().bytes.fetch_add(size_of::<(Place<N>, ValueSet<N>)>(), Relaxed);
            Arc::new(Place { key: key.clone(), claimed: false.into(), set: OnceLock::new() })
        };
        places.entry(key.hash, same, |place| place.key.hash).or_insert_with(new).get().clone()
    }

    /// Puts a set in its place, unless another thread was quicker.
    pub fn shelve(&self, place: &Place<N>, set: ValueSet<N>) -> Arc<ValueSet<N>> {
        let stored = place.set.get_or_init(|| {
            self.shelf().bytes.fetch_add(set.memory(), Relaxed);
            Arc::new(set)
        });
        stored.clone()
    }

    /// The bytes of these notes and of every thread's sets.
    pub fn memory(&self) -> usize {
        size_of_val(&*self.notes) + self.shelf.get().map_or(0, |shelf| shelf.bytes.load(Relaxed))
    }
}

impl<N> Store<N> {
    fn shelf(&self) -> &Arc<Shelf<N>> {
        self.shelf.get_or_init(|| {
            Arc::new(Shelf { places: Mutex::default(), bytes: 0.into(), clearings: 0.into() })
        })
    }
}

impl<N> Default for Store<N> {
    fn default() -> Self {
        let (index, shelf) = (HashTable::new(), OnceLock::new());
        Self { notes: Vec::new(), slots: Vec::new(), index, shelf, clearings: 0 }
    }
}

impl<N> Clone for Store<N> {
    fn clone(&self) -> Self {
        Self { shelf: self.shelf().clone().into(), ..Self::default() }
    }
}

impl<N: Number> Key<N> {
    #[inline]
    fn is<'a>(&self, hash: u64, rules: Rules, mut cards: impl Iterator<Item = &'a N>) -> bool {
        self.hash == hash
            && self.rules == rules
            && self.cards.iter().all(|own| cards.next().is_some_and(|card| card.same(own)))
            && cards.next().is_none()
    }
}
