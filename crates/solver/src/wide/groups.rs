//! The groups of cards that have come up, and the ways to cut each in two.

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::card::{Card, Row};
use super::filter::Filter;
use super::set::Set;
use crate::puzzle::Origin;

/// A group's place among the [`Groups`].
pub(super) type Id = u32;

/// The cards of a group, as places in the deck counted from 1, with the first card highest.
type Key = u128;
const CARD_BITS: u32 = 6;
/// The most different cards that keys tell apart.
const MOST_IN_DECK: usize = (1 << CARD_BITS) - 1;
const GROUP_BYTES: usize = 3 * (size_of::<Group>() + size_of::<(Key, Id)>());

/// Some cards in the order of a [`Row`].
pub(super) struct Group {
    key: Key,
    pub size: u8,
    /// The sum of [`Card::most_bits`].
    pub most_bits: u32,
    /// Whether there are several cards, and all could take part in joining.
    pub may_join: bool,
    splits: Vec<Split>,
    /// The size of the small side of the last of `splits`.
    tier: u8,
    /// All that the group makes, once that is known.
    pub values: Option<Arc<Set>>,
    /// Holds all the `values` where they are known, and else those that need no last step of one
    /// operand.
    pub filter: Option<Filter>,
    /// The work spent on this group for want of its values or a filter.
    pub spent: u64,
    /// What `spent` must reach before making either is considered again.
    pub review_at: u64,
}

/// A group cut in two. The small side has at most as many cards as the large one.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub small: Id,
    pub large: Id,
    pub side: Side,
}

/// Where the small side may stand in a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
    Either,
}

/// Groups are known by their cards, so hands that share cards share groups.
#[derive(Default)]
pub(super) struct Groups {
    pub in_order: bool,
    deck: Vec<Card>,
    groups: Vec<Group>,
    ids: HashMap<Key, Id>,
    pub bytes: usize,
}

impl Groups {
    /// The group of all the cards, unless the deck has no room for them.
    pub fn of_row(&mut self, row: &[Card]) -> Option<Id> {
        let mut key = 0;
        for card in row {
            let place = self.deck.iter().position(|it| it == card).or_else(|| {
                (self.deck.len() < MOST_IN_DECK).then(|| {
                    self.deck.push(card.clone());
                    self.deck.len() - 1
                })
            })?;
            key = key << CARD_BITS | (place + 1) as Key;
        }
        Some(self.of_key(key))
    }

    fn of_key(&mut self, key: Key) -> Id {
        *self.ids.entry(key).or_insert_with(|| {
            let places = unpack(key);
            let cards = || places.iter().map(|&place| &self.deck[usize::from(place) - 1]);
            self.bytes += GROUP_BYTES;
            self.groups.push(Group {
                key,
                size: places.len() as u8,
                most_bits: cards().map(Card::most_bits).sum::<u64>() as u32,
                may_join: places.len() > 1 && cards().all(|card| card.origin != Origin::Other),
                splits: Vec::new(),
                tier: 0,
                values: None,
                filter: None,
                spent: 0,
                review_at: 0,
            });
            self.groups.len() as Id - 1
        })
    }

    pub fn cards(&self, id: Id) -> Row {
        unpack(self[id].key).iter().map(|&it| self.deck[usize::from(it) - 1].clone()).collect()
    }

    /// The different groups of `size` of the cards of a group.
    pub fn parts(&mut self, id: Id, size: u8) -> Vec<Id> {
        let mut parts = Vec::new();
        choose(&unpack(self[id].key), size, (0, 0), &mut |part, _| parts.push(self.of_key(part)));
        parts
    }

    /// A group's split at this place, the most uneven first. They are worked out a size at a time,
    /// as a large hand has very many and needs few.
    #[inline]
    pub fn split(&mut self, id: Id, place: usize) -> Option<Split> {
        if place == self[id].splits.len() && 2 * (self[id].tier + 1) <= self[id].size {
            self.add_tier(id);
        }
        self[id].splits.get(place).copied()
    }

    fn add_tier(&mut self, id: Id) {
        self[id].tier += 1;
        let Group { key, size, tier, .. } = self[id];
        let (mut splits, is_even) = (std::mem::take(&mut self[id].splits), 2 * tier == size);
        let (in_order, before) = (self.in_order, splits.capacity());
        splits.reserve(8);
        let mut add = |small, large, side| {
            splits.push(Split { small: self.of_key(small), large: self.of_key(large), side });
        };
        if in_order {
            let cut = |right: u8| {
                let bits = CARD_BITS * u32::from(right);
                (key >> bits, key & ((1 << bits) - 1))
            };
            add(cut(size - tier).0, cut(size - tier).1, Side::Left);
            if !is_even {
                add(cut(tier).1, cut(tier).0, Side::Right);
            }
        } else {
            // An even split comes up twice. Keys depend on the deck, so they must not pick which.
            let cards = unpack(key);
            let mut seen = hashbrown::HashSet::new();
            choose(&cards, tier, (0, 0), &mut |small, large| {
                if !is_even || !seen.contains(&small) {
                    add(small, large, if small == large { Side::Left } else { Side::Either });
                    seen.extend(is_even.then_some(large));
                }
            });
        }
        self.bytes += (splits.capacity() - before) * size_of::<Split>();
        self[id].splits = splits;
    }
}

impl std::ops::Index<Id> for Groups {
    type Output = Group;

    #[inline(always)]
    fn index(&self, id: Id) -> &Group {
        &self.groups[id as usize]
    }
}

impl std::ops::IndexMut<Id> for Groups {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Group {
        &mut self.groups[id as usize]
    }
}

fn unpack(key: Key) -> SmallVec<[u8; 24]> {
    let size = (Key::BITS - key.leading_zeros()).div_ceil(CARD_BITS);
    (0..size).rev().map(|at| (key >> (at * CARD_BITS)) as u8 & MOST_IN_DECK as u8).collect()
}

/// Visits each different way to take `count` more of the `cards`: those taken, and those left.
fn choose(cards: &[u8], count: u8, keys: (Key, Key), visit: &mut impl FnMut(Key, Key)) {
    let (taken, mut left) = keys;
    let append = |key: Key, card: &u8| key << CARD_BITS | Key::from(*card);
    if count == 0 {
        return visit(taken, cards.iter().fold(left, append));
    }
    for (place, card) in cards[..=cards.len() - usize::from(count)].iter().enumerate() {
        if !cards[..place].contains(card) {
            choose(&cards[place + 1..], count - 1, (append(taken, card), left), visit);
        }
        left = append(left, card);
    }
}
