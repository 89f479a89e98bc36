//! One thread's notes on the multisets that it has met, kept from hand to hand.

use std::mem::replace;
use std::sync::{Arc, OnceLock};

use frac_core::search::Number;
use hashbrown::HashTable;

use super::bounds::ceiling;
use super::filter::Filter;
use super::goals::Goals;
use super::note::{Kept, Note};
use super::search::{Join, Lead};
use super::set::ValueSet;
use super::shelf::{Cell, Shelf};
use super::wholes::Wholes;
use crate::budget::Meter;
use crate::hand::{Subset, places};
use crate::{MAX_CARDS, Rules};

/// Between hands, the shelf is emptied once it holds more bytes than this.
const KEPT_ON_SHELF: usize = 128 << 20;
/// Between hands, the notes are dropped once they take more bytes than this.
const KEPT_IN_NOTES: usize = 12 << 20;

/// The bits of a card's number in a [`Note::key`], which holds up to 20 of them.
const CARD_BITS: u32 = 6;
/// The notes are dropped when there is no number left for a new card. Hands from so wide a deck
/// share little anyway.
const MOST_IN_DECK: usize = (1 << CARD_BITS) - 1;

/// A clone shares the shelf, and starts its own notes.
pub(super) struct Store<N> {
    pub notes: Vec<Note<N>>,
    /// The values of the small multisets.
    pub numbers: Vec<N>,
    /// The filters of the small multisets.
    pub words: Vec<u64>,
    pub goals: Goals<N>,
    /// Working memory for values and for filters. Asking the system anew each time stalls threads.
    pub spare: Option<Box<(ValueSet<N>, Vec<u64>)>>,
    /// The joins found and not yet taken, as a stack.
    pub found: Vec<Join<N>>,
    /// The same for the leads of a listing.
    pub leads: Vec<Lead<N>>,
    /// For each subset of the hand in play, its place in `notes` plus one, or 0 if not yet met.
    slots: Vec<u32>,
    /// The rules of the hand in play.
    rules: Rules,
    /// The different cards met, with their fingerprints. A card's number is its place here plus one.
    deck: Vec<(u64, N)>,
    /// The number of each card of the hand in play.
    card_numbers: [u8; MAX_CARDS],
    /// The notes of earlier hands. It is filled late, so that a first hand never pays for it.
    index: HashTable<u32>,
    shelf: OnceLock<Arc<Shelf<N>>>,
    /// How many times the shelf had been emptied when these notes were begun.
    clearings: usize,
    /// The bytes that the current call has put on the shelf.
    pub added: usize,
    /// The bytes of all that the notes share with the shelf.
    linked: usize,
    /// The number of the current call.
    call: u64,
}

impl<N: Number> Store<N> {
    /// Gets ready for a new hand.
    #[inline]
    pub fn begin(&mut self, cards: &[N], rules: Rules, meter: &Meter) {
        if self.slots.is_empty() {
            // This is room for four cards. A new store never trims the shelf, as it may be joining
            // a search that still needs it.
            self.clearings = self.shelf.get().map_or(0, |shelf| shelf.trim(usize::MAX));
            self.notes.reserve(14);
            self.numbers.reserve(48);
            self.words.reserve(160);
            self.found.reserve(16);
        } else {
            self.tidy(cards.len(), meter);
        }
        self.call = meter.calls;
        self.found.clear();
        self.leads.clear();
        // In a table, most hands begin like the one before, and its slots for those cards still hold.
        let is_same = |(number, card): &(&u8, &N)| {
            let known = self.deck.get(usize::from(**number).wrapping_sub(1));
            known.is_some_and(|known| known.1.same(card))
        };
        let same = self.card_numbers.iter().zip(cards).take_while(is_same).count();
        self.slots.truncate(if replace(&mut self.rules, rules) == rules { 1 << same } else { 0 });
        self.slots.resize(1 << cards.len(), 0);
        for (number, card) in self.card_numbers.iter_mut().zip(cards).skip(same) {
            let hash = card.fingerprint();
            let known = self.deck.iter().position(|known| known.0 == hash && known.1.same(card));
            *number = 1 + known.unwrap_or_else(|| {
                self.deck.push((hash, card.clone()));
                self.deck.len() - 1
            }) as u8;
        }
    }

    /// Drops the notes, and empties the shelf if it holds more than is kept between calls.
    pub fn forget(&mut self, meter: &Meter) {
        *self = self.clone();
        self.shelf().trim(KEPT_ON_SHELF.min(meter.budget.memory / 8));
    }

    fn tidy(&mut self, cards: usize, meter: &Meter) {
        // The searches of one call build on each other, so it keeps all that fits.
        let is_new = self.call != meter.calls || self.memory() > meter.most_bytes() / 4 * 3;
        let (most_shared, most_own) = match is_new {
            true => {
                (KEPT_ON_SHELF.min(meter.budget.memory / 8), KEPT_IN_NOTES.min(meter.share() / 2))
            }
            false => (usize::MAX, KEPT_IN_NOTES),
        };
        let clearings = self.shelf.get().map_or(0, |shelf| shelf.trim(most_shared));
        self.added = if is_new { 0 } else { self.added };
        self.spare.take_if(|spare| spare.0.memory() + 8 * spare.1.capacity() > most_own);
        if clearings != self.clearings
            || self.deck.len() + cards > MOST_IN_DECK
            || self.own_memory() > most_own
        {
            self.deck.clear();
            (self.clearings, self.linked) = (clearings, 0);
            self.notes.clear();
            self.numbers.clear();
            self.words.clear();
            self.index.clear();
            self.goals.clear();
        }
        let rehash = |&note: &u32| hash(self.notes[note as usize].key);
        for note in self.index.len() as u32..self.notes.len() as u32 {
            self.index.insert_unique(rehash(&note), note, rehash);
        }
    }

    /// The place in `notes` of a subset of `cards`, the hand in play.
    #[inline(always)]
    pub fn note(&mut self, subset: Subset, cards: &[N]) -> usize {
        match self.slots[subset as usize] {
            0 => self.meet(subset, cards),
            slot => slot as usize - 1,
        }
    }

    #[inline(never)]
    fn meet(&mut self, subset: Subset, cards: &[N]) -> usize {
        let rules = self.rules;
        let numbers = places(subset).map(|place| u128::from(self.card_numbers[place]));
        let key = numbers.fold(0, |key, number| key << CARD_BITS | number);
        let is_it = |&note: &u32| {
            let note = &self.notes[note as usize];
            note.key == key && note.rules == rules
        };
        let note =
            self.index.find(hash(key), is_it).map(|&note| note as usize).unwrap_or_else(|| {
                self.notes.push(Note {
                    key,
                    rules,
                    size: (key.ilog2() / CARD_BITS + 1) as u8,
                    filter: Kept::Missing,
                    values: Kept::Missing,
                    wholes: [None, None],
                    count: 0,
                    rent: 0,
                    due: 0,
                    ceiling: ceiling(places(subset).map(|place| &cards[place]), rules),
                });
                self.notes.len() - 1
            });
        self.slots[subset as usize] = note as u32 + 1;
        note
    }

    #[inline(always)]
    pub fn filter(&self, note: usize) -> Option<Filter<'_>> {
        self.notes[note].filter.get(&self.words).map(Filter)
    }

    /// The values of a note whose values have been worked out.
    #[inline(always)]
    pub fn values(&self, note: usize) -> &[N] {
        self.notes[note].values.expect(&self.numbers)
    }

    /// The [`Wholes`] of a note, once they have been worked out.
    #[inline(always)]
    pub fn wholes(&self, note: usize, any_subset: bool) -> &Wholes {
        let wholes = self.notes[note].wholes[usize::from(any_subset)].as_deref();
        wholes.expect("values are worked out before they are read")
    }

    /// The bytes that the current call answers for: the notes, and what it has put on the shelf. If
    /// another thread has emptied that, the notes alone keep all that they link to.
    #[inline]
    pub fn memory(&self) -> usize {
        let is_cleared = self.shelf.get().is_some_and(|it| it.trim(usize::MAX) != self.clearings);
        self.own_memory() + if is_cleared { self.added.max(self.linked) } else { self.added }
    }

    /// Takes an item from its `cell` on the shelf, if it is there.
    pub fn take<T: ?Sized>(&mut self, cell: &Cell<T>) -> Option<Arc<T>> {
        let (item, bytes) = cell.get()?;
        self.linked += bytes;
        Some(item.clone())
    }

    /// Puts an `item` of so many `bytes` in its `cell` on the shelf, unless another thread was
    /// quicker, and takes what is there.
    pub fn put<T: ?Sized>(&mut self, cell: &Cell<T>, item: Arc<T>, bytes: usize) -> Arc<T> {
        (self.added, self.linked) = (self.added + bytes, self.linked + bytes);
        self.shelf().put(cell, item, bytes)
    }

    fn own_memory(&self) -> usize {
        let heap = self.numbers.last().map_or(0, N::heap_size) * self.numbers.len();
        size_of_val(&*self.notes)
            + size_of_val(&*self.numbers)
            + size_of_val(&*self.words)
            + heap
            + self.goals.memory()
    }
}

impl<N> Store<N> {
    pub fn shelf(&self) -> &Arc<Shelf<N>> {
        self.shelf.get_or_init(Arc::default)
    }
}

impl<N> Default for Store<N> {
    fn default() -> Self {
        Self {
            notes: Vec::new(),
            numbers: Vec::new(),
            words: Vec::new(),
            goals: Goals::default(),
            spare: None,
            found: Vec::new(),
            leads: Vec::new(),
            slots: Vec::new(),
            rules: Rules::CLASSIC,
            deck: Vec::new(),
            card_numbers: [0; MAX_CARDS],
            index: HashTable::new(),
            shelf: OnceLock::new(),
            clearings: 0,
            added: 0,
            linked: 0,
            call: 0,
        }
    }
}

impl<N> Clone for Store<N> {
    fn clone(&self) -> Self {
        Self { shelf: self.shelf().clone().into(), ..Self::default() }
    }
}

#[inline]
fn hash(key: u128) -> u64 {
    let spread = (key as u64 ^ (key >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ spread >> 32
}
