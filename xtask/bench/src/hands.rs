//! Inputs.

use std::ops::RangeInclusive;

use make24_solver::{Puzzle, Rules};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub fn puzzle(cards: impl IntoIterator<Item = i64>, target: i64) -> Puzzle {
    Puzzle::new(cards, target).expect("the benchmark's hands are within the limits")
}

/// The cards 1 to `size`, between spaces.
pub fn up_to(size: usize) -> String {
    (1..=size).map(|card| card.to_string()).collect::<Vec<_>>().join(" ")
}

/// Every multiset of `size` of the values, in lexicographic order.
pub fn every(size: usize, values: RangeInclusive<i64>, target: i64) -> Vec<Puzzle> {
    let mut hands = vec![Vec::new()];
    for _ in 0..size {
        let longer = |hand: Vec<i64>| {
            let least = *hand.last().unwrap_or(values.start());
            (least..=*values.end()).map(move |card| [&hand[..], &[card]].concat())
        };
        hands = hands.into_iter().flat_map(longer).collect();
    }
    hands.into_iter().map(|hand| puzzle(hand, target)).collect()
}

/// Seeded random inputs. Every card is uniform, so hands are weighted as dealt, not as multisets.
pub struct Dealer(ChaCha8Rng);

impl Dealer {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn number(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0.random_range(range)
    }

    /// A thousand hands of independent cards.
    pub fn hands(&mut self, size: usize, values: RangeInclusive<i64>, target: i64) -> Vec<Puzzle> {
        let mut hand = |_| puzzle((0..size).map(|_| self.number(values.clone())), target);
        (0..1_000).map(&mut hand).collect()
    }

    /// `size` cards of `deck`, without putting any back.
    pub fn draw(&mut self, size: usize, deck: impl IntoIterator<Item = i64>) -> Vec<i64> {
        let mut deck: Vec<_> = deck.into_iter().collect();
        deck.partial_shuffle(&mut self.0, size).0.to_vec()
    }

    pub fn countdown(&mut self) -> Puzzle {
        let cards = self.draw(6, (1..=10).chain(1..=10).chain([25, 50, 75, 100]));
        puzzle(cards, self.number(101..=999)).with_rules(Rules::COUNTDOWN)
    }

    /// `count` numbers of `digits` digits, between spaces.
    pub fn words(&mut self, count: usize, digits: usize) -> String {
        let mut word = |_| (0..digits).map(|_| self.number(1..=9).to_string()).collect::<String>();
        (0..count).map(&mut word).collect::<Vec<_>>().join(" ")
    }
}
