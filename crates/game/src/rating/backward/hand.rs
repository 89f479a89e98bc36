//! The cards as the backward search sees them. A set of cards is a bit for each place.

use frac_core::Frac;
use smallvec::SmallVec;

/// The search uses the whole cards from 1 to below this, so that the product of two fits a `u32`.
const CARD_LIMIT: u32 = 1 << 16;
const SLOTS: usize = 1024;
/// Values of up to this many cards are noted.
const NOTED: usize = 3;

pub(super) struct Hand {
    /// All the cards, ascending.
    pub cards: SmallVec<[Frac; 6]>,
    /// Those that the search uses.
    pub usable: u32,
    values: [u32; 32],
    /// Those that equal the card before them.
    twins: u32,
    /// By the last bits of a value, the cards that help to make it from one, two or three cards.
    makers: [[u32; NOTED]; SLOTS],
}

pub(super) fn positive(number: &Frac) -> Option<u32> {
    u32::try_from(number.to_i64()?).ok().filter(|&it| it > 0)
}

impl Hand {
    pub fn new(cards: &[Frac]) -> Self {
        let mut cards: SmallVec<[Frac; 6]> = cards.into();
        cards.sort_unstable();
        let (values, usable, twins, makers) = ([0; 32], 0, 0, [[0; NOTED]; SLOTS]);
        let mut hand = Self { cards, usable, values, twins, makers };
        for (place, card) in hand.cards.iter().enumerate() {
            if let Some(value) = positive(card).filter(|&it| it < CARD_LIMIT) {
                hand.twins |= u32::from(hand.values.contains(&value)) << place;
                hand.values[place] = value;
                hand.usable |= 1 << place;
            }
        }
        hand.note_makers();
        hand
    }

    fn note_makers(&mut self) {
        let cards = self.values.iter().zip(0..).filter(|(value, _)| **value > 0);
        let cards: SmallVec<[(u32, u32); 6]> = cards.map(|(&it, place)| (it, 1 << place)).collect();
        let mut note = |value: u32, count: usize, cards| {
            self.makers[value as usize % SLOTS][count - 1] |= cards;
        };
        // A product that wraps keeps its last bits.
        let results = |a: u32, b: u32| {
            let quotient = (a > 0 && a.is_multiple_of(b)).then(|| a / b);
            [a.wrapping_add(b), a.abs_diff(b), a.wrapping_mul(b), quotient.unwrap_or(0)]
        };
        for (place, &(large, first)) in cards.iter().enumerate() {
            note(large, 1, first);
            for &(small, second) in &cards[..place] {
                for value in results(large, small).into_iter().filter(|&it| it > 0) {
                    let pair = first | second;
                    note(value, 2, pair);
                    for &(card, third) in cards.iter().filter(|it| it.1 & pair == 0) {
                        results(value, card).into_iter().for_each(|it| note(it, 3, pair | third));
                    }
                }
            }
        }
    }

    /// The places and values of the different cards among `free`, from a place on.
    #[inline]
    pub fn distinct(&self, free: u32, from: u32) -> impl Iterator<Item = (u32, u32)> {
        let mut left = free & !(self.twins & free << 1) & u32::MAX << from;
        std::iter::from_fn(move || {
            let place = (left != 0).then(|| left.trailing_zeros())?;
            left &= left - 1;
            Some((place, self.values[place as usize % 32]))
        })
    }

    /// It is `false` only if no `count` of the `free` cards make `value`.
    #[inline]
    pub fn may_make(&self, value: u32, free: u32, count: u32) -> bool {
        let Some(makers) = self.makers[value as usize % SLOTS].get(count as usize - 1) else {
            return true;
        };
        (1..count).fold(makers & free, |cards, _| cards & cards.wrapping_sub(1)) != 0
    }
}
