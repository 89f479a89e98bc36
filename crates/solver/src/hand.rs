//! A sorted hand, and its sub-multisets.

use std::hint::select_unpredictable;
use std::iter::successors;

use frac_core::Frac;
use smallvec::SmallVec;

use crate::{MAX_CARDS, Rules};

/// Some cards of a [`Hand`], a bit for each. Of equal cards it always holds the first ones, so
/// each sub-multiset has one mask.
pub(crate) type Subset = u32;

/// Cards in ascending order.
pub(crate) struct Hand {
    pub cards: SmallVec<[Frac; 8]>,
    /// For each card, all the cards that equal it.
    equals: [Subset; MAX_CARDS],
    /// The cards that equal some other.
    repeated: Subset,
}

/// A subset cut in two. The small side has at most as many cards as the large one.
#[derive(Clone, Copy)]
pub(crate) struct Split {
    pub small: Subset,
    pub large: Subset,
}

impl Hand {
    pub fn new(cards: &[Frac]) -> Self {
        let mut hand = Self { cards: SmallVec::new(), equals: [0; MAX_CARDS], repeated: 0 };
        hand.cards.extend(cards.iter().cloned());
        hand.cards.sort_unstable();
        let (cards, mut run) = (&hand.cards[..], 0);
        // Forwards, each card gets those before it that equal it. Backwards, it gets the rest.
        for (place, card) in cards.iter().enumerate() {
            let is_repeat = place > 0 && cards[place - 1] == *card;
            run = select_unpredictable(is_repeat, run, 0) | 1 << place;
            hand.equals[place] = run;
        }
        for (place, equals) in hand.equals[..cards.len()].iter_mut().enumerate().rev() {
            run = select_unpredictable(run >> place & 1 == 1, run, *equals);
            *equals = run;
            hand.repeated |= select_unpredictable(run == 1 << place, 0, run);
        }
        hand
    }

    pub fn len(&self) -> usize {
        self.cards.len()
    }

    pub fn all(&self) -> Subset {
        (1 << self.len()) - 1
    }

    /// The place of the first card that equals the one at `place`.
    pub fn first_equal(&self, place: usize) -> usize {
        self.equals[place].trailing_zeros() as usize
    }

    /// Whether a card on its own is a solution.
    #[inline]
    pub fn shows(&self, target: &Frac, rules: Rules) -> bool {
        (rules.any_subset || self.len() == 1) && self.cards.contains(target)
    }

    /// The subsets that a solution may use, fewest cards first.
    pub fn playable(&self, any_subset: bool) -> impl Iterator<Item = Subset> {
        self.playable_sizes(any_subset).flat_map(|size| self.parts(self.all(), size))
    }

    /// The numbers of cards that a solution may use.
    pub fn playable_sizes(&self, any_subset: bool) -> std::ops::Range<u32> {
        let count = self.len() as u32;
        (if any_subset { 1 } else { count })..count + 1
    }

    /// The different subsets of `subset` with `size` cards.
    pub fn parts(&self, subset: Subset, size: u32) -> impl Iterator<Item = Subset> {
        successors(Some(lowest(subset, size)), move |&part| self.next_part(subset, part))
    }

    /// How many different subsets `subset` has, of all sizes.
    #[inline]
    pub fn count_parts(&self, subset: Subset) -> usize {
        count_subsets(places(subset).map(|place| self.first_equal(place)))
    }

    /// Every way to cut `subset` in two, the most uneven first.
    #[inline]
    pub fn splits(&self, subset: Subset) -> Splits<'_> {
        Splits { hand: self, subset, size: subset.count_ones(), small_size: 0, small: 0 }
    }

    /// Moves one card up to the next free place among greater cards, and packs the rest back down.
    #[inline]
    fn next_part(&self, subset: Subset, part: Subset) -> Option<Subset> {
        let equals = |cards: Subset| self.equals.get(cards.trailing_zeros() as usize).copied();
        let least = equals(part)?;
        let free = subset & !part & !(least | (least - 1));
        let new = free & free.wrapping_neg();
        let group = equals(new)?;
        let mut moved = part & (group & group.wrapping_neg()).wrapping_sub(1);
        let (mut next, mut spare) = (part ^ moved | new, subset);
        loop {
            moved &= moved - 1;
            if moved == 0 {
                return Some(next);
            }
            next |= spare & spare.wrapping_neg();
            spare &= spare - 1;
        }
    }

    /// `subset` less the cards of `part`.
    #[inline]
    pub fn without(&self, subset: Subset, part: Subset) -> Subset {
        if part & self.repeated == 0 {
            return subset ^ part;
        }
        places(part).fold(subset, |rest, place| {
            let equals = rest & self.equals[place];
            rest ^ (equals & !(equals >> 1))
        })
    }
}

/// How many different sub-multisets these sorted cards have.
pub(crate) fn count_subsets<T: PartialEq>(cards: impl IntoIterator<Item = T>) -> usize {
    let (mut count, mut run, mut last) = (1, 1, None);
    for card in cards.into_iter().map(Some) {
        run = if card == last { run + 1 } else { 1 };
        (count, last) = (count / run * (run + 1), card);
    }
    count
}

pub(crate) struct Splits<'a> {
    hand: &'a Hand,
    subset: Subset,
    size: u32,
    small_size: u32,
    small: Subset,
}

impl Iterator for Splits<'_> {
    type Item = Split;

    #[inline]
    fn next(&mut self) -> Option<Split> {
        loop {
            self.small = match self.hand.next_part(self.subset, self.small) {
                Some(next) => next,
                None if 2 * (self.small_size + 1) > self.size => return None,
                None => {
                    self.small_size += 1;
                    lowest(self.subset, self.small_size)
                }
            };
            let large = self.hand.without(self.subset, self.small);
            // An even split would otherwise come up twice.
            if 2 * self.small_size < self.size || self.small <= large {
                return Some(Split { small: self.small, large });
            }
        }
    }
}

/// The places of a subset's cards, ascending.
#[inline]
pub(crate) fn places(mut subset: Subset) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (subset != 0).then(|| subset.trailing_zeros() as usize)?;
        subset &= subset - 1;
        Some(place)
    })
}

/// The place of a subset's card, if it has only one.
#[inline]
pub(crate) fn single(subset: Subset) -> Option<usize> {
    (subset & (subset - 1) == 0).then(|| subset.trailing_zeros() as usize)
}

#[inline]
fn lowest(subset: Subset, count: u32) -> Subset {
    subset ^ (0..count).fold(subset, |rest, _| rest & (rest - 1))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn splits_cover_each_pair_of_multisets_once() {
        for pattern in 0..128_u32 {
            // Each bit of the pattern says whether the next card is greater.
            let cards: Vec<Frac> =
                (0..8).map(|i| (pattern % (1 << i)).count_ones().into()).collect();
            let hand = Hand::new(&cards);
            let values = |subset| places(subset).map(|i| cards[i].clone()).collect::<Vec<_>>();
            let pair = |a, b| BTreeSet::from([values(a), values(b)]);
            for subset in hand.playable(true) {
                let cuts = (1..subset).filter(|part| part & !subset == 0);
                let expected: BTreeSet<_> = cuts.map(|part| pair(part, subset ^ part)).collect();
                let found: Vec<_> =
                    hand.splits(subset).map(|it| pair(it.small, it.large)).collect();
                assert_eq!(found.len(), expected.len());
                assert_eq!(BTreeSet::from_iter(found), expected);
            }
        }
    }
}
