//! What threads share: the filters and values of multisets that are costly to work out.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use frac_core::search::Number;
use hashbrown::HashTable;

use super::wholes::Wholes;
use crate::Rules;

pub(super) struct Shelf<N> {
    entries: Mutex<HashTable<Arc<Entry<N>>>>,
    bytes: AtomicUsize,
    clearings: AtomicUsize,
}

/// An item that is worked out once, and its bytes.
pub(super) type Cell<T> = OnceLock<(Arc<T>, usize)>;

/// All that is shared about one multiset under one set of rules.
pub(super) struct Entry<N> {
    hash: u64,
    rules: Rules,
    cards: Box<[N]>,
    /// The work that all threads have lost for want of the filter.
    pub rent: AtomicU64,
    /// Set when a thread starts on the filter, so that the others can do something else.
    pub claimed: AtomicBool,
    pub filter: Cell<[u64]>,
    pub values: Cell<[N]>,
    pub wholes: [Cell<Wholes>; 2],
}

impl<N: Number> Shelf<N> {
    /// The entry for a multiset, made if need be.
    pub fn entry<'a>(
        &self,
        rules: Rules,
        cards: impl Iterator<Item = &'a N> + Clone,
    ) -> Arc<Entry<N>> {
        let hash = cards.clone().fold(0_u64, |hash, card| hash.rotate_left(5) ^ card.fingerprint());
        let is_it = |entry: &Arc<Entry<N>>| {
            entry.rules == rules
                && entry.cards.len() == cards.clone().count()
                && entry.cards.iter().zip(cards.clone()).all(|(own, card)| own.same(card))
        };
        let new = || {
            let cards: Box<[N]> = cards.clone().cloned().collect();
            self.bytes.fetch_add(size_of::<Entry<N>>() + size_of_val(&*cards) + 96, Relaxed);
            let (rent, claimed, filter, values, wholes) = Default::default();
            Arc::new(Entry { hash, rules, cards, rent, claimed, filter, values, wholes })
        };
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        entries.entry(hash, is_it, |entry| entry.hash).or_insert_with(new).get().clone()
    }

    /// Fills a cell of an entry with `item`, which takes `bytes`, unless another thread was quicker.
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
            self.entries.lock().unwrap_or_else(PoisonError::into_inner).clear();
            self.bytes.store(0, Relaxed);
            self.clearings.fetch_add(1, Relaxed);
        }
        self.clearings.load(Relaxed)
    }
}

impl<N> Default for Shelf<N> {
    fn default() -> Self {
        Self { entries: Mutex::default(), bytes: 0.into(), clearings: 0.into() }
    }
}
