//! What threads share: the filters and values of multisets that are costly to work out.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use frac_core::search::Number;
use hashbrown::HashTable;

use super::wholes::Wholes;
use crate::Rules;

pub(super) struct Shelf<N> {
    places: Mutex<HashTable<Arc<Place<N>>>>,
    bytes: AtomicUsize,
    clearings: AtomicUsize,
}

/// An item that is worked out once, and its bytes.
pub(super) type Cell<T> = OnceLock<(Arc<T>, usize)>;

/// All that is shared about one multiset under one set of rules.
pub(super) struct Place<N> {
    hash: u64,
    rules: Rules,
    cards: Box<[N]>,
    /// The work that all threads have lost for want of the filter.
    pub rent: AtomicU64,
    /// Set when a thread starts on the filter, so that the others can do something else.
    pub claimed: AtomicBool,
    pub filter: Cell<[u64]>,
    pub values: Cell<[N]>,
    pub wholes: Cell<Wholes>,
}

impl<N: Number> Shelf<N> {
    /// The place for a multiset, made if need be.
    pub fn place<'a>(
        &self,
        rules: Rules,
        cards: impl Iterator<Item = &'a N> + Clone,
    ) -> Arc<Place<N>> {
        let hash = cards.clone().fold(0_u64, |hash, card| hash.rotate_left(5) ^ card.fingerprint());
        let is_it = |place: &Arc<Place<N>>| {
            place.rules == rules
                && place.cards.len() == cards.clone().count()
                && place.cards.iter().zip(cards.clone()).all(|(own, card)| own.same(card))
        };
        let new = || {
            let cards: Box<[N]> = cards.clone().cloned().collect();
            self.bytes.fetch_add(size_of::<Place<N>>() + size_of_val(&*cards) + 96, Relaxed);
            let (rent, claimed, filter, values, wholes) = Default::default();
            Arc::new(Place { hash, rules, cards, rent, claimed, filter, values, wholes })
        };
        let mut places = self.places.lock().unwrap_or_else(PoisonError::into_inner);
        places.entry(hash, is_it, |place| place.hash).or_insert_with(new).get().clone()
    }

    /// Fills a cell of a place with `item`, which takes `bytes`, unless another thread was quicker.
    pub fn put<T: ?Sized>(&self, cell: &Cell<T>, item: Arc<T>, bytes: usize) -> Arc<T> {
        let fill = || {
            self.bytes.fetch_add(bytes, Relaxed);
            (item, bytes)
        };
        cell.get_or_init(fill).0.clone()
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// Empties the shelf if it holds more than `most` bytes, and says how often that has happened.
    pub fn trim(&self, most: usize) -> usize {
        if self.bytes() > most {
            self.places.lock().unwrap_or_else(PoisonError::into_inner).clear();
            self.bytes.store(0, Relaxed);
            self.clearings.fetch_add(1, Relaxed);
        }
        self.clearings.load(Relaxed)
    }
}

impl<N> Default for Shelf<N> {
    fn default() -> Self {
        Self { places: Mutex::default(), bytes: 0.into(), clearings: 0.into() }
    }
}
