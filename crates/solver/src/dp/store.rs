//! One thread's notes on the multisets that it has met, kept from hand to hand.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use frac_core::search::Number;
use hashbrown::HashTable;

use super::filter::Filter;
use super::goals::Goals;
use super::search::Join;
use super::set::ValueSet;
use super::shelf::{Place, Shelf, same_cards};
use super::wholes::Wholes;
use crate::hand::{Subset, places};
use crate::{MAX_CARDS, Rules};

/// Between hands, the shelf is emptied once it holds more bytes than this.
const KEPT_ON_SHELF: usize = 128 << 20;
/// Between hands, the notes are dropped once they take more bytes than this.
const KEPT_IN_NOTES: usize = 12 << 20;

/// Small hands from a wide deck share little, and then a look-up in many notes costs more than it
/// saves. It pays while a hand makes no more new notes than this.
const USEFUL_NEW_NOTES: usize = 2;
/// While the surplus of new notes is in this range, none is kept. After it, keeping is tried again.
const FORGETFUL: Range<usize> = 8_192..1 << 20;

/// A clone shares the shelf, and starts its own notes.
pub(super) struct Store<N> {
    pub notes: Vec<Note<N>>,
    /// The cards of every note, and the values of the small multisets.
    pub numbers: Vec<N>,
    /// The filters of the small multisets.
    pub words: Vec<u64>,
    pub goals: Goals<N>,
    /// Working memory for values and for filters. Asking the system anew each time stalls threads.
    pub spare: Option<Box<(ValueSet<N>, Vec<u64>)>>,
    /// The joins found and not yet taken, as a stack.
    pub found: Vec<Join<N>>,
    /// For each subset of the hand in play, its place in `notes` plus one, or 0 if not yet met.
    slots: Vec<u32>,
    /// The hash of each card of the hand in play.
    hashes: [u64; MAX_CARDS],
    /// The notes of earlier hands. It is filled late, so that a first hand never pays for it.
    index: HashTable<u32>,
    shelf: OnceLock<Arc<Shelf<N>>>,
    /// How many times the shelf had been emptied when these notes were begun.
    clearings: usize,
    /// How many more notes small hands have made than [`USEFUL_NEW_NOTES`] a hand.
    surplus: usize,
}

pub(super) struct Note<N> {
    hash: u64,
    rules: Rules,
    pub cards: Range<u32>,
    pub filter: Kept<u64>,
    pub values: Kept<N>,
    pub wholes: Option<Arc<Wholes>>,
    /// About how many values the multiset has, or 0 if that is not known yet.
    pub count: u32,
    /// The work lost searching this multiset for want of a filter, since it was last considered.
    pub rent: u32,
    /// The rent at which making the filter is next considered.
    pub due: u32,
    /// See [`Number::ceiling`].
    pub ceiling: f64,
}

pub(super) enum Kept<T> {
    Missing,
    /// Places in the store's own vector, for what is cheaper to make than to share.
    Own(Range<u32>),
    Shared(Arc<[T]>),
}

impl<N: Number> Store<N> {
    /// Gets ready for a new hand.
    #[inline]
    pub fn begin(&mut self, cards: &[N], max_memory: usize) {
        if self.slots.is_empty() {
            // This is room for four cards. A new store never trims the shelf, as it may be joining
            // a search that still needs it.
            self.clearings = self.shelf.get().map_or(0, |shelf| shelf.trim(usize::MAX));
            self.notes.reserve(14);
            self.numbers.reserve(64);
            self.words.reserve(160);
            self.found.reserve(16);
        } else {
            self.tidy(cards.len(), max_memory / 4);
        }
        self.found.clear();
        self.slots.clear();
        self.slots.resize(1 << cards.len(), 0);
        self.hashes.iter_mut().zip(cards).for_each(|(hash, card)| *hash = card.fingerprint() | 1);
    }

    fn tidy(&mut self, cards: usize, most: usize) {
        let clearings = self.shelf.get().map_or(0, |shelf| shelf.trim(KEPT_ON_SHELF.min(most)));
        self.spare.take_if(|spare| spare.0.memory() + 8 * spare.1.capacity() > KEPT_IN_NOTES);
        let new = self.notes.len() - self.index.len();
        self.surplus = match self.surplus + new {
            surplus if cards <= 4 && surplus < FORGETFUL.end => {
                surplus.saturating_sub(USEFUL_NEW_NOTES)
            }
            _ => 0,
        };
        if FORGETFUL.contains(&self.surplus)
            || clearings != self.clearings
            || self.own_memory() > KEPT_IN_NOTES.min(most)
        {
            self.clearings = clearings;
            self.notes.clear();
            self.numbers.clear();
            self.words.clear();
            self.index.clear();
            self.goals.clear();
        }
        let hash = |&note: &u32| self.notes[note as usize].hash;
        for note in self.index.len() as u32..self.notes.len() as u32 {
            self.index.insert_unique(hash(&note), note, hash);
        }
    }

    /// The place in `notes` of a subset of `cards`, the hand in play.
    #[inline(always)]
    pub fn note(&mut self, subset: Subset, cards: &[N], rules: Rules) -> usize {
        match self.slots[subset as usize] {
            0 => self.meet(subset, cards, rules),
            slot => slot as usize - 1,
        }
    }

    #[inline(never)]
    fn meet(&mut self, subset: Subset, cards: &[N], rules: Rules) -> usize {
        let hash = places(subset).fold(0_u64, |sum, place| sum.wrapping_add(self.hashes[place]));
        let cards = places(subset).map(|place| &cards[place]);
        let is_it = |&note: &u32| {
            let note = &self.notes[note as usize];
            note.rules == rules && same_cards(part(&self.numbers, &note.cards), cards.clone())
        };
        let note = self.index.find(hash, is_it).map(|&note| note as usize).unwrap_or_else(|| {
            let start = self.numbers.len() as u32;
            cards.clone().for_each(|card| self.numbers.push(card.clone()));
            self.notes.push(Note {
                hash,
                rules,
                cards: start..self.numbers.len() as u32,
                filter: Kept::Missing,
                values: Kept::Missing,
                wholes: None,
                count: 0,
                rent: 0,
                due: 0,
                ceiling: N::ceiling(cards),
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

    /// The place on the shelf for a note's multiset.
    pub fn place(&self, note: usize) -> Arc<Place<N>> {
        let note = &self.notes[note];
        self.shelf().place(note.hash, note.rules, part(&self.numbers, &note.cards))
    }

    /// The bytes of these notes and of the shelf.
    #[inline]
    pub fn memory(&self) -> usize {
        self.own_memory() + self.shelf.get().map_or(0, |shelf| shelf.bytes())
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
        let (notes, numbers, words, goals, spare, found, slots, index, shelf) = Default::default();
        Self {
            notes,
            numbers,
            words,
            goals,
            spare,
            found,
            slots,
            index,
            shelf,
            clearings: 0,
            surplus: 0,
            hashes: [0; MAX_CARDS],
        }
    }
}

impl<N> Clone for Store<N> {
    fn clone(&self) -> Self {
        Self { shelf: self.shelf().clone().into(), ..Self::default() }
    }
}

impl<T> Kept<T> {
    #[inline(always)]
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing)
    }

    #[inline(always)]
    pub fn get<'a>(&'a self, own: &'a [T]) -> Option<&'a [T]> {
        match self {
            Self::Missing => None,
            Self::Own(range) => Some(part(own, range)),
            Self::Shared(items) => Some(items),
        }
    }

    #[inline(always)]
    pub fn expect<'a>(&'a self, own: &'a [T]) -> &'a [T] {
        self.get(own).expect("values are worked out before they are read")
    }
}

#[inline(always)]
pub(super) fn part<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}
